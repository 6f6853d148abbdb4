package simchart

import (
	"fmt"
	"math"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
)

// Piles is the central picture: everyone and the chosen on one occasion, over the same people on the other. The two
// share their axes, so the chosen's mean is seen to move while the whole pile keeps its width.
func (r Retest) Piles() (upper, lower chart.Chart) {
	g := r.Group
	upper, lower = r.pile(0, 1), r.pile(1, r.Progress)
	upper.X.Range = upper.X.Range.Union(lower.X.Range)
	upper.Y.Range.Max = 1.2 * max(upper.Y.Range.Max, lower.Y.Range.Max)
	upper.Y.Named = []chart.Tick{} // round counts would take rows from the piles
	lower.X, lower.Y = upper.X, upper.Y
	if r.Stage == sim.StageGuess { // nothing is known of the second occasion yet
		lower = chart.Chart{Title: r.Units(true).Name + ": not yet seen", X: upper.X, Y: upper.Y}
		lower.AddUpright(chart.Guide, 0)
		lower.AddUpright(chart.Guide, g.ChosenBy)
	}
	if r.Guess != nil {
		lower.AddMark(chart.Target, chart.XY{*r.Guess, 0.45 * lower.Y.Range.Max},
			"your guess "+r.Units(true).Show(*r.Guess))
	}
	for i, c := range []*chart.Chart{&upper, &lower} {
		if i == 0 || r.Stage != sim.StageGuess {
			r.markMean(c, i)
		}
	}
	return upper, lower
}

// Histogram is the upper pile by itself.
func (r Retest) Histogram() chart.Chart {
	c := r.pile(0, 1)
	if r.Stage != sim.StageTest {
		c.Y.Range.Max *= 1.1
		r.markMean(&c, 0)
	}
	return c
}

// unitsOf is those of the upper pile, 0, or the lower.
func (r Retest) unitsOf(i int) simtext.Units {
	u := r.Units(r.Backwards() != (i == 1) || r.Stage == sim.StageControl)
	if r.Stage == sim.StageLuck {
		u.Name, u.Mean = "luck in "+u.Name, 0
		u.Show = func(z float64) string { return format.Signed(u.Gap(z)) }
	}
	return u
}

func (r Retest) pickedName(i int) string {
	if r.Stage == sim.StageControl {
		return []string{"treated", "untreated"}[i]
	}
	return r.GroupName(r.Group)
}

// pile draws those picked out in front of everyone, on their way from where the upper pile has them.
func (r Retest) pile(i int, arrived float64) chart.Chart {
	g, u := r.Group, r.unitsOf(i)
	pile := &g.Piles[i]
	c := chart.Chart{X: axis(u, chart.NoRange()), Y: chart.Axis{Name: "people", Counts: true},
		Title: fmt.Sprintf("%s: mean %s, SD %s", u.Name, u.Show(pile.Mean), u.Gap(pile.SD))}
	if r.OnData() && r.Stage >= sim.StageGuess { // the two columns may differ in their units
		c.X = axis(simtext.Units{Name: "SDs from the mean", SD: 1}, chart.NoRange())
	}
	if r.Stage == sim.StageControl {
		c.Title = "the " + r.pickedName(i) + " in " + u.Name
	}
	c.AddUpright(chart.Guide, pile.Mean)
	for bin, count := range pile.All {
		span, picked := chart.RangeOf(g.Edges(bin)), float64(pile.Picked[bin])
		switch {
		case count == 0 && g.Piles[0].Picked[bin] == 0:
			continue
		case r.Stage == sim.StageTest:
			c.AddBar(chart.Point, span, float64(count))
			continue
		case r.Stage != sim.StageControl:
			picked = between(float64(g.Piles[0].Picked[bin]), picked, arrived)
			c.AddBar(chart.Faint, span, float64(count))
		}
		c.AddBar(chart.Chosen, span, picked)
	}
	return c
}

// markMean stands a line at the mean of those picked out, with a path from where that mean began.
func (r Retest) markMean(c *chart.Chart, i int) {
	pile, u, top := &r.Group.Piles[i], r.unitsOf(i), 0.93*c.Y.Range.Max
	at, label := pile.To, r.pickedName(i)+" average "+u.Show(pile.To)
	if i == 1 || r.Stage == sim.StageControl {
		at = between(pile.From, pile.To, r.Progress)
		label = r.pickedName(i) + " now " + u.Show(at)
		if r.Stage == sim.StageControl {
			label = u.Show(pile.From) + " → " + u.Show(at)
		} else if r.Backwards() || r.OnData() {
			label = "the same people " + u.Show(at)
		}
		c.AddUpright(chart.Guide, pile.From)
		c.AddPath(chart.Emphasis, chart.XY{pile.From, top}, chart.XY{at, top})
	}
	c.AddPath(chart.Emphasis, chart.XY{at, 0}, chart.XY{at, top})
	c.AddMark(chart.MeanPoint, chart.XY{at, top}, label)
	if r.Stage != sim.StageControl {
		away := math.Copysign(1.2*pile.SD, r.Group.ChosenBy) // on the other side from the chosen
		c.AddMark(chart.NoRole, chart.XY{pile.Mean - away, 0.75 * top}, "all "+format.Count(len(r.Group.First)))
	}
}
