package simchart

import "fulcrum/internal/chart"

// Journey is a before-and-after chart: a line for each person between two occasions.
type Journey struct {
	Title, From, To string
	Y               chart.Axis
	// Progress is how much of each line is drawn, from 0 to 1.
	Progress float64
}

// Chart follows the people or, if there are more than most, some spread evenly through them.
func (j Journey) Chart(people []int, most int, before, after func(person int) float64) chart.Chart {
	c := chart.Chart{Title: j.Title, Y: j.Y, X: chart.Axis{Range: chart.Range{Min: -0.2, Max: 1.6}, Named: []chart.Tick{{Value: 0, Label: j.From}, {Value: 1, Label: j.To}}}}
	c.Curves = []chart.Curve{chart.Level(chart.Guide, 0)}
	var x, y []float64
	shown := min(len(people), most)
	for i := range shown {
		person := people[(2*i+1)*len(people)/(2*shown)]
		path := j.path(chart.Trail, before(person), after(person))
		c.Paths, c.Y.Range = append(c.Paths, path), c.Y.Range.With(before(person), after(person))
		x, y = append(x, 0), append(y, before(person))
		if j.Progress > 0 {
			x, y = append(x, j.Progress), append(y, path.Points[1].Y)
		}
	}
	c.Y.Range = c.Y.Range.Padded(chart.Padding)
	c.Clouds = []chart.Cloud{chart.Dots(chart.Chosen, x, y, nil)}
	return c
}

func (j Journey) path(role chart.Role, before, after float64) chart.Path {
	return chart.Path{Role: role, Points: []chart.XY{{0, before}, {j.Progress, before + j.Progress*(after-before)}}}
}

// AddMean draws a group's mean journey.
func (j Journey) AddMean(c *chart.Chart, before, after float64, show func(float64) string) {
	if j.Progress > 0 {
		c.Paths = append(c.Paths, j.path(chart.Own, before, after))
		c.Legend = append(c.Legend, chart.Key{Role: chart.Own, Text: "mean " + show(before) + " → " + show(before+j.Progress*(after-before))})
	}
}

// AddMark marks a height beside the second occasion.
func (Journey) AddMark(c *chart.Chart, role chart.Role, label string, y float64) {
	c.Marks, c.Y.Range = append(c.Marks, chart.Mark{Role: role, XY: chart.XY{1.12, y}, Label: label}), c.Y.Range.With(y)
}
