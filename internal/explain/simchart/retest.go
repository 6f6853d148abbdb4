// Package simchart describes the charts of the simulations.
package simchart

import (
	"math"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/simtext"
)

// Retest draws a stage of the experiment on regression to the mean. Its charts are
// in standard deviations, and their axes are labelled in the story's units.
type Retest struct {
	simtext.Retest
	Group *sim.Group
	// Progress runs from 0 to 1 through the stage's animation.
	Progress float64
	Guess    *float64 // the user's, or nil
}

func axis(u simtext.Units, r chart.Range) chart.Axis {
	return chart.Axis{Name: u.Name, Range: r, Signed: u.Mean == 0, Centre: -u.Mean / u.SD, Spread: 1 / u.SD}
}

func between(from, to, t float64) float64 { return from + t*(to-from) }

// Scatter is the other score against the one chosen by.
func (r Retest) Scatter() chart.Chart {
	g := r.Group
	before, after := g.Scores(r.Backwards())
	across, up := r.Occasions()
	span := chart.Range{Min: min(g.Fit.X.Min, g.Fit.Y.Min), Max: max(g.Fit.X.Max, g.Fit.Y.Max)}.Padded(0.01)
	c := chart.Chart{Title: up.Name + " against " + across.Name, X: axis(across, span), Y: axis(up, span),
		Areas: chosenArea(g, before)}
	cloud := func(role chart.Role, people []int) chart.Cloud {
		return chart.Generated(role, len(people), func(i int) (int, chart.XY) {
			at := chart.XY{before[people[i]], after[people[i]]}
			if g.Rows == nil {
				return chart.NoRow, at
			}
			return int(g.Rows[people[i]]), at
		})
	}
	c.AddCloud(cloud(chart.Faint, g.Others), "")
	c.AddCloud(cloud(chart.Chosen, g.Chosen), r.GroupName(g))
	c.AddFunction(chart.Guide, chart.Diagonal, "as extreme")
	c.AddFunction(chart.Fit, g.Fit.Line.At, "fitted")
	return c
}

// chosenArea reaches from the least extreme of the chosen out to the edge.
func chosenArea(g *sim.Group, scores []float64) []chart.Area {
	span := chart.NoRange()
	for _, person := range g.Chosen {
		span = span.With(scores[person])
	}
	span = span.With(math.Inf(int(math.Copysign(1, g.ChosenBy))))
	return []chart.Area{{Role: chart.Chosen, Window: chart.Window{X: span, Y: chart.Everywhere()}}}
}

// Selected marks a point of the study on the Scatter.
func (r Retest) Selected(p points.Point) chart.Mark {
	fit := &r.Study.Fit
	zx, zy := (p.X-fit.MeanX.V)/fit.SDX.V, (p.Y-fit.MeanY.V)/fit.SDY.V
	return chart.Mark{Role: chart.Selected, XY: chart.XY{zx, zy},
		Label: explain.Of(r.Study).Name(p.Row)}
}

// Estimates piles up the trials' estimates of the effect, made in each of the two ways, on one scale.
func (r Retest) Estimates(e *sim.Estimates) (naive, controlled chart.Chart) {
	u := r.Units(true)
	u.Mean, u.Name = 0, "estimated effect"
	span := chart.RangeOf(e.Naive...).With(e.Controlled...).With(r.Effect-0.2, r.Effect+0.2)
	width := chart.RoundBelow(span.Length() / 20)
	histogram := func(title string, role chart.Role, values []float64) chart.Chart {
		c := chart.Chart{Title: title, X: axis(u, span), Y: chart.Axis{Name: "trials", Counts: true}}
		c.AddHistogram(role, values, nil, width) // sets the y axis for all of them, so that it holds still
		c.Bars = nil
		c.AddHistogram(role, values[:int(r.Progress*sim.Trials)], nil, width)
		c.X.Range = span.Padded(0.05)
		c.AddUpright(chart.Own, r.Effect)
		return c
	}
	naive = histogram("estimates from before and after", chart.Group(1), e.Naive)
	naive.AddKey(chart.Own, "true effect")
	return naive, histogram("estimates from the control group", chart.Group(0), e.Controlled)
}
