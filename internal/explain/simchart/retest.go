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
	// ShowPrediction marks r·z once the animation has ended.
	ShowPrediction bool
}

func axis(u simtext.Units, r chart.Range) chart.Axis {
	return chart.Axis{Name: u.Name, Range: r, Signed: u.Mean == 0, Centre: -u.Mean / u.SD, Spread: 1 / u.SD}
}

func between(from, to, t float64) float64 { return from + t*(to-from) }

// revealed is how far the second scores have moved from the first.
func (r Retest) revealed() float64 {
	if r.Stage == sim.StageGuess {
		return 0
	}
	return r.Progress
}

// Histogram piles up the first scores.
func (r Retest) Histogram() chart.Chart {
	u := r.Units(false)
	c := chart.Chart{Title: u.Name, X: axis(u, chart.NoRange()), Y: chart.Axis{Name: "people", Counts: true}}
	c.AddUpright(chart.Guide, 0)
	for _, bin := range r.Group.Bins {
		bar := chart.Bar{Role: chart.Point, Span: chart.RangeOf(bin.Edges[:]...), Height: float64(bin.Count)}
		c.X.Range, c.Y.Range = c.X.Range.Union(bar.Span), c.Y.Range.With(bar.Height)
		if r.Stage == sim.StageTest {
			bar.Height = math.Ceil(bar.Height * r.Progress)
		} else if bin.Chosen {
			bar.Role = chart.Chosen
		}
		c.Bars = append(c.Bars, bar)
	}
	if r.Stage == sim.StageChoose {
		c.AddKey(chart.Chosen, r.GroupName(r.Group))
	}
	return c
}

// addPeople draws the chosen over the others. place must read nothing that changes, since it may run in the background.
func (r Retest) addPeople(c *chart.Chart, place func(person int) chart.XY) {
	g := r.Group
	cloud := func(role chart.Role, people []int) chart.Cloud {
		return chart.Generated(role, len(people), func(i int) (int, chart.XY) {
			if g.Rows == nil {
				return chart.NoRow, place(people[i])
			}
			return int(g.Rows[people[i]]), place(people[i])
		})
	}
	c.AddCloud(cloud(chart.Faint, g.Others), "")
	c.AddCloud(cloud(chart.Chosen, g.Chosen), r.GroupName(g))
}

// Scatter is the other score against the one chosen by.
func (r Retest) Scatter() chart.Chart {
	g, t := r.Group, r.revealed()
	before, _ := g.Scores(r.Backwards())
	after, across, up := r.Outcome(g), r.Units(r.Backwards()), r.Units(!r.Backwards())
	span := chart.Range{Min: min(g.Fit.X.Min, g.Fit.Y.Min), Max: max(g.Fit.X.Max, g.Fit.Y.Max)}.Padded(0.01)
	c := chart.Chart{Title: up.Name + " against " + across.Name, X: axis(across, span), Y: axis(up, span)}
	if r.Stage.InTrial() {
		c.Y.Range = c.Y.Range.With(after...)
	}
	place := func(i int) chart.XY { return chart.XY{before[i], between(before[i], after[i], t)} }
	r.addPeople(&c, place)
	c.Areas = chosenArea(g, before)

	if r.OnData() && !r.InSD {
		c.AddFunction(chart.Resistant, chart.Diagonal, "as extreme")
	} else {
		c.AddFunction(chart.Resistant, chart.Diagonal, "y = x")
	}
	if r.Stage == sim.StageGuess {
		c.Title = "if they were as extreme again"
	} else if !r.Stage.InTrial() {
		fitted := func(z float64) float64 { return between(z, g.Fit.Line.At(z), t) }
		c.AddFunction(chart.Fit, fitted, "fitted")
	}
	return c
}

// chosenArea reaches from the least extreme of the chosen out to the edge.
func chosenArea(g *sim.Group, scores []float64) []chart.Area {
	span := chart.NoRange()
	for _, person := range g.Chosen {
		span = span.With(scores[person])
	}
	if span.IsEmpty() {
		return nil
	}
	span = span.With(math.Inf(int(math.Copysign(1, g.ChosenBy))))
	return []chart.Area{{Role: chart.Chosen, Window: chart.Window{X: span, Y: chart.Everywhere()}}}
}

// Selected marks a point of the study on the Scatter.
func (r Retest) Selected(p points.Point) chart.Mark {
	fit := &r.Study.Fit
	zx, zy := (p.X-fit.MeanX.V)/fit.SDX.V, (p.Y-fit.MeanY.V)/fit.SDY.V
	return chart.Mark{Role: chart.Selected, XY: chart.XY{zx, between(zx, zy, r.revealed())},
		Label: explain.Of(r.Study).Name(p.Row)}
}

// Luck is each person's luck against their skill, as it changes from one occasion to the other.
func (r Retest) Luck() chart.Chart {
	g, t, u := r.Group, r.Progress, r.Units(false)
	u.Mean = 0
	luck := chart.RangeOf(-0.5, 0.5)
	for i, skill := range g.Skill {
		luck = luck.With(g.First[i]-skill, g.Second[i]-skill)
	}
	c := chart.Chart{
		Title: "luck against " + r.Story.Skill + ": " + r.Units(t > 0.5).Name,
		X:     axis(u, chart.RangeOf(g.Skill...).With(-1, 1)), Y: axis(u, luck),
		Curves: []chart.Curve{chart.Level(chart.Guide, 0)},
	}
	c.X.Name, c.Y.Name = r.Story.Skill, "luck"
	place := func(i int) chart.XY {
		return chart.XY{g.Skill[i], between(g.First[i], g.Second[i], t) - g.Skill[i]}
	}
	r.addPeople(&c, place)
	return c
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
