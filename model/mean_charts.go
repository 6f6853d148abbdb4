package model

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/sim"
	"fulcrum/views"
)

// The charts are drawn in standard deviations, and their axes labelled in the story's units.
func (u units) axis(r chart.Range) chart.Axis {
	return chart.Axis{Name: u.name, Range: r, Signed: u.mean == 0, Centre: -u.mean / u.sd, Spread: 1 / u.sd}
}

func between(from, to, t float64) float64 { return from + t*(to-from) }

func (x *mean) composeCharts(b *body, area views.Rect, g *chosenGroup) {
	switch x.stage {
	case stageTest, stageChoose:
		b.add(views.NewPlot(area, x.histogram(g)))
		return
	case stageRepeat:
		x.composeEstimates(b, area)
		return
	}
	if x.stage == stageControl {
		x.composeArms(b, area, g)
		return
	}
	left, right := views.Beside(area)
	journey := x.journeyChart(g, "the "+x.groupName(g), g.chosen)
	if left.W > 0 {
		c := x.scatterChart(g)
		if x.stage == stageLuck {
			c = x.luckChart(g)
		}
		if x.own && x.m.theme.Overflows(c.Title, left) && x.stage != stageGuess {
			c.Title = map[bool]string{false: "y against x", true: "x against y"}[x.stage == stageBackwards]
		}
		x.scatter = views.NewPlot(left, c)
		x.bins.fill(x.m, x.scatter, meanClouds{g, int(x.stage), x.frame}, len(g.First) <= quickToWalk)
		b.add(x.scatter)
	}
	b.add(x.journeyPlot(right, journey, len(g.chosen)))
}

// followed is how many people get a line: all of them if they can be told apart at this height.
func (x *mean) followed(people int) int {
	if people <= x.m.page.Height {
		return people
	}
	return x.m.page.Height / 2
}

func (x *mean) journeyPlot(box views.Rect, journey chart.Chart, people int) *views.Plot {
	p := views.NewPlot(box, journey).Count()
	if people > x.followed(people) {
		p.Notes = []string{format.Count(x.followed(people)) + " drawn"}
	}
	return p
}

// composeArms shows the treated beside the untreated, on one scale.
func (x *mean) composeArms(b *body, area views.Rect, g *chosenGroup) {
	treated, untreated := x.journeyChart(g, "treated", g.trial.Treated), x.journeyChart(g, "untreated", g.trial.Controls)
	treated.Y.Range = treated.Y.Range.Union(untreated.Y.Range)
	untreated.Y.Range = treated.Y.Range
	boxes := area.Grid(2, 1)
	b.add(x.journeyPlot(boxes[0], treated, len(g.trial.Treated)), x.journeyPlot(boxes[1], untreated, len(g.trial.Controls)))
}

func (g *chosenGroup) span() chart.Range {
	return chart.Range{Min: min(g.fit.X.Min, g.fit.Y.Min), Max: max(g.fit.X.Max, g.fit.Y.Max)}.Padded(0.01)
}

// histogram piles up the first scores.
func (x *mean) histogram(g *chosenGroup) chart.Chart {
	u := x.units(false)
	c := chart.Chart{Title: u.name, X: u.axis(chart.NoRange()), Y: chart.Axis{Name: "people", Counts: true}}
	c.Paths = []chart.Path{chart.Upright(chart.Guide, 0)}
	for _, bar := range g.bars {
		c.X.Range, c.Y.Range = c.X.Range.Union(bar.Span), c.Y.Range.With(bar.Height)
		if x.stage == stageTest {
			bar.Role, bar.Height = chart.Point, math.Ceil(bar.Height*x.progress())
		}
		c.Bars = append(c.Bars, bar)
	}
	if x.stage == stageChoose {
		c.Legend = []chart.Key{{Role: chart.Chosen, Text: x.groupName(g)}}
	}
	return c
}

// cloudOf places some people. It reads nothing that changes.
func (g *chosenGroup) cloudOf(role chart.Role, people []int, place func(person int) chart.XY) chart.Cloud {
	return chart.Generated(role, len(people), func(i int) (int, chart.XY) {
		if g.rows == nil {
			return chart.NoRow, place(people[i])
		}
		return g.rows[people[i]], place(people[i])
	})
}

// outcome is a person's other score, with the remedy's effect if they had it.
func (x *mean) outcome(g *chosenGroup) (after []float64) {
	_, after = g.scores(x.stage == stageBackwards)
	if !x.inTrial() {
		return after
	}
	treated := g.trial.Chosen
	if x.stage == stageControl {
		treated = g.trial.Treated
	}
	after = append([]float64{}, after...)
	for _, person := range treated {
		after[person] += x.design().Better() * x.trueEffect()
	}
	return after
}

func (x *mean) revealed() float64 {
	if x.stage == stageGuess {
		return 0
	}
	return x.progress()
}

func (x *mean) scatterChart(g *chosenGroup) chart.Chart {
	backwards, t := x.stage == stageBackwards, x.revealed()
	before, _ := g.scores(backwards)
	after, across, up := x.outcome(g), x.units(backwards), x.units(!backwards)
	c := chart.Chart{Title: up.name + " against " + across.name, X: across.axis(g.span()), Y: up.axis(g.span())}
	if x.inTrial() {
		c.Y.Range = c.Y.Range.With(after...)
	}
	place := func(i int) chart.XY { return chart.XY{X: before[i], Y: between(before[i], after[i], t)} }
	c.AddCloud(g.cloudOf(chart.Faint, g.others, place), "")
	c.AddCloud(g.cloudOf(chart.Chosen, g.chosen, place), x.groupName(g))

	diagonal := chart.Diagonal()
	diagonal.Role = chart.Resistant
	if x.own && !x.inSD {
		c.AddCurve(diagonal, "as extreme")
	} else {
		c.AddCurve(diagonal, "y = x")
	}
	if x.stage == stageGuess {
		c.Title = "if they were as extreme again"
	} else if !x.inTrial() {
		line := g.fit.Line
		c.AddCurve(chart.Curve{Role: chart.Fit, At: func(z float64) float64 { return between(z, line.At(z), t) }, Span: chart.Everywhere()}, "fitted")
	}
	if p, one := x.m.only(); x.own && one && p.InFit() && !backwards {
		fit := &x.m.study.Fit
		z := (p.X - fit.MeanX.V) / fit.SDX.V
		c.Marks = []chart.Mark{{Role: chart.Selected, XY: chart.XY{X: z, Y: between(z, (p.Y-fit.MeanY.V)/fit.SDY.V, t)}, Label: x.m.study.Name(p.Row)}}
	}
	return c
}

func (x *mean) luckChart(g *chosenGroup) chart.Chart {
	t, u, story := x.progress(), x.units(false), x.theStory()
	u.mean = 0
	c := chart.Chart{Title: "luck against " + story.Skill, X: u.axis(chart.NoRange().With(g.Skill...).With(-1, 1)), Y: u.axis(g.luckRange())}
	c.X.Name, c.Y.Name = story.Skill, "luck"
	c.Title += ": " + x.units(t > 0.5).name
	place := func(i int) chart.XY {
		return chart.XY{X: g.Skill[i], Y: between(g.First[i], g.Second[i], t) - g.Skill[i]}
	}
	c.Clouds = []chart.Cloud{g.cloudOf(chart.Faint, g.others, place), g.cloudOf(chart.Chosen, g.chosen, place)}
	c.Curves, c.Legend = []chart.Curve{chart.Level(chart.Guide, 0)}, []chart.Key{{Role: chart.Chosen, Text: x.groupName(g)}}
	return c
}

func (g *chosenGroup) luckRange() chart.Range {
	r := chart.Range{Min: -0.5, Max: 0.5}
	for i, skill := range g.Skill {
		r = r.With(g.First[i]-skill, g.Second[i]-skill)
	}
	return r
}

// journeyChart follows each chosen person from one occasion to the other.
func (x *mean) journeyChart(g *chosenGroup, title string, people []int) chart.Chart {
	backwards, t := x.stage == stageBackwards, x.revealed()
	before, _ := g.scores(backwards)
	after, from, to := x.outcome(g), x.units(backwards), x.units(!backwards)
	j := chart.Journey{Title: title, From: from.name, To: to.name, Y: to.axis(chart.Range{}), Progress: t}
	if x.own {
		j.From, j.To, j.Y = "x", "y", units{name: "SD", sd: 1}.axis(chart.Range{})
		if j.Title += ", in SD"; backwards {
			j.From, j.To = j.To, j.From
		}
	}
	beforeOf, afterOf := func(i int) float64 { return before[i] }, func(i int) float64 { return after[i] }
	meanBefore, meanAfter := g.chosenBy, g.other
	if x.inTrial() {
		meanBefore, meanAfter = sim.MeanOf(before, people), sim.MeanOf(after, people)
	}
	if x.stage == stageLuck {
		beforeOf, afterOf = func(i int) float64 { return before[i] - g.Skill[i] }, func(i int) float64 { return after[i] - g.Skill[i] }
		skill := sim.MeanOf(g.Skill, g.chosen)
		meanBefore, meanAfter, to.mean = meanBefore-skill, meanAfter-skill, 0
		j.Title, j.Y = "their luck", to.axis(chart.Range{})
	}

	c := j.Chart(people, x.followed(len(people)), beforeOf, afterOf)
	show := to.show
	if x.own || x.stage == stageLuck {
		show = func(z float64) string { return format.Signed(format.Digits(z/j.Y.Spread, 2)) }
	}
	j.AddMean(&c, meanBefore, meanAfter, show)
	if x.stage == stageGuess {
		j.AddMark(&c, chart.Target, "guess", x.guessFor(g))
	} else if x.answers(g) {
		j.AddMark(&c, chart.Target, "guess", x.guessed)
	}
	if x.stage != stageLuck && !x.inTrial() && t == 1 && (!x.m.narrated || x.stage == stagePlay) {
		j.AddMark(&c, chart.MeanPoint, "r·z", g.r*g.chosenBy)
	}
	return c
}

func (x *mean) composeEstimates(b *body, area views.Rect) {
	e := x.currentEstimates()
	if e == nil {
		b.add(views.Notice(area, "Running the trials"+views.Pending))
		return
	}
	u := x.units(true)
	u.mean, u.name = 0, "estimated effect"
	span := chart.NoRange().With(e.Naive...).With(e.Controlled...).With(x.trueEffect()-0.2, x.trueEffect()+0.2)
	width := chart.RoundBelow(span.Length() / 20)
	var charts [2]chart.Chart
	for i, values := range [][]float64{e.Naive, e.Controlled} {
		c := chart.Chart{X: u.axis(span), Y: chart.Axis{Name: "trials", Counts: true}}
		c.Title = []string{"estimates from before and after", "estimates from the control group"}[i]
		c.AddHistogram(chart.Group(1-i), values, width)
		c.Bars = nil
		c.AddHistogram(chart.Group(1-i), values[:int(x.progress()*trials)], width)
		c.X.Range = span.Padded(0.05)
		c.Paths = []chart.Path{chart.Upright(chart.Own, x.trueEffect())}
		charts[i] = c
	}
	charts[0].Legend = []chart.Key{{Role: chart.Own, Text: "true effect"}}
	upper, lower := views.NewEvenStack(area, charts[0], charts[1])
	b.add(upper, lower)
}
