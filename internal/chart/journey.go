package chart

// Journey is a before-and-after chart: a line for each person between two occasions.
type Journey struct {
	Title, From, To string
	Y               Axis
	// Progress is how much of each line is drawn, from 0 to 1.
	Progress float64
}

// Chart follows the people or, if there are more than most, some spread evenly through them.
func (j Journey) Chart(people []int, most int, before, after func(person int) float64) Chart {
	c := Chart{Title: j.Title, Y: j.Y, X: Axis{Range: Range{-0.2, 1.6}, Named: []Tick{{0, j.From}, {1, j.To}}}}
	c.Curves = []Curve{Level(Guide, 0)}
	var x, y []float64
	shown := min(len(people), most)
	for i := range shown {
		person := people[(2*i+1)*len(people)/(2*shown)]
		path := j.path(Trail, before(person), after(person))
		c.Paths, c.Y.Range = append(c.Paths, path), c.Y.Range.With(before(person), after(person))
		x, y = append(x, 0), append(y, before(person))
		if j.Progress > 0 {
			x, y = append(x, j.Progress), append(y, path.Points[1].Y)
		}
	}
	c.Y.Range = c.Y.Range.Padded(Padding)
	c.Clouds = []Cloud{Dots(Chosen, x, y, nil)}
	return c
}

func (j Journey) path(role Role, before, after float64) Path {
	return Path{role, []XY{{0, before}, {j.Progress, before + j.Progress*(after-before)}}}
}

// AddMean draws a group's mean journey.
func (j Journey) AddMean(c *Chart, before, after float64, show func(float64) string) {
	if j.Progress > 0 {
		c.Paths = append(c.Paths, j.path(Own, before, after))
		c.Legend = append(c.Legend, Key{Own, "mean " + show(before) + " → " + show(before+j.Progress*(after-before))})
	}
}

// AddMark marks a height beside the second occasion.
func (Journey) AddMark(c *Chart, role Role, label string, y float64) {
	c.Marks, c.Y.Range = append(c.Marks, Mark{role, XY{1.12, y}, label}), c.Y.Range.With(y)
}
