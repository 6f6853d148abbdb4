package simchart

import (
	"slices"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
)

// Journey follows the people from one occasion to the other, or drawn of them spread evenly if there are more.
func (r Retest) Journey(title string, people []int, drawn int) chart.Chart {
	g, backwards, t := r.Group, r.Backwards(), r.revealed()
	before, _ := g.Scores(backwards)
	after, from, to := r.Outcome(g), r.Units(backwards), r.Units(!backwards)
	occasions := [2]string{from.Name, to.Name}
	if r.OnData() {
		title, occasions, to = title+", in SD", [2]string{"x", "y"}, simtext.Units{Name: "SD", SD: 1}
		if backwards {
			slices.Reverse(occasions[:])
		}
	}
	meanBefore, meanAfter := g.ChosenBy, g.Other
	if r.Stage.InTrial() {
		meanBefore, meanAfter = sim.MeanOf(before, people), sim.MeanOf(after, people)
	}
	skillOf := func(int) float64 { return 0 }
	if r.Stage == sim.StageLuck {
		skill := sim.MeanOf(g.Skill, g.Chosen)
		skillOf = func(person int) float64 { return g.Skill[person] }
		title, meanBefore, meanAfter, to.Mean = "their luck", meanBefore-skill, meanAfter-skill, 0
	}

	c := chart.Chart{
		Title: title, Y: axis(to, chart.Range{}), Curves: []chart.Curve{chart.Level(chart.Guide, 0)},
		X: chart.Axis{Range: chart.RangeOf(-0.2, 1.6),
			Named: []chart.Tick{{Label: occasions[0]}, {Value: 1, Label: occasions[1]}}},
	}
	var x, y []float64
	drawn = min(len(people), drawn)
	for i := range drawn {
		person := people[(2*i+1)*len(people)/(2*drawn)]
		start, end := before[person]-skillOf(person), after[person]-skillOf(person)
		c.AddPath(chart.Trail, chart.XY{0, start}, chart.XY{t, between(start, end, t)})
		c.Y.Range, x, y = c.Y.Range.With(start, end), append(x, 0), append(y, start)
		if t > 0 {
			x, y = append(x, t), append(y, between(start, end, t))
		}
	}
	c.Y.Range = c.Y.Range.Padded(chart.Padding)
	c.AddCloud(chart.Dots(chart.Chosen, x, y, nil), "")

	show := to.Show
	if r.OnData() || r.Stage == sim.StageLuck {
		show = func(z float64) string { return format.Signed(format.Digits(z/c.Y.Spread, 2)) }
	}
	if now := between(meanBefore, meanAfter, t); t > 0 {
		c.AddPath(chart.Own, chart.XY{0, meanBefore}, chart.XY{t, now})
		c.AddKey(chart.Own, "mean "+show(meanBefore)+" → "+show(now))
	}
	markBeside := func(role chart.Role, y float64, label string) {
		c.AddMark(role, chart.XY{1.12, y}, label)
		c.Y.Range = c.Y.Range.With(y)
	}
	if r.Guess != nil {
		markBeside(chart.Target, *r.Guess, "guess")
	}
	if r.ShowPrediction && r.Stage != sim.StageLuck && !r.Stage.InTrial() && t == 1 {
		markBeside(chart.MeanPoint, g.R*g.ChosenBy, "r·z")
	}
	return c
}
