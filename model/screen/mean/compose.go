package mean

import (
	"context"
	"fmt"
	"strings"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/simchart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// cloudsKey is all that the scatter plot's clouds depend on.
type cloudsKey struct {
	group *sim.Group
	stage sim.Stage
	frame int
}

func (m *Screen) Compose(body *ui.Body, area views.Rect) {
	bench, s, keyFor := m.bench, m.bench.Study, m.host.KeyFor
	m.scatter = nil
	if m.showsChange() {
		m.composeChange(body, area)
		return
	}
	if why := s.WhyPlainOnly("this experiment"); m.OnData && why != "" {
		body.Add(bench.Refusal(area, why))
		body.Hints = []ui.Hint{actOwnData.As("simulate")}
		return
	}
	if why := simtext.WhyNoRetest(s); m.OnData && why != "" {
		text := fmt.Sprintf("These data cannot show regression to the mean (%s). "+
			"Open galton or baseball-1970 with %s, or press %s for simulated people.", why,
			keyFor(ui.ActOpen), keyFor(actOwnData))
		body.Add(views.Notice(area, text))
		body.Hints = []ui.Hint{actOwnData.As("simulate"), ui.ActOpen.As("open")}
		return
	}
	body.Hints = m.hints()
	g := m.currentGroup()
	if g == nil {
		body.Add(views.Working(area))
		return
	}

	r := simchart.Retest{Retest: m.retest(), Group: g, Progress: m.progress(), Guess: m.shownGuess(g)}
	r.ShowPrediction = bench.Shown().Guidance || m.Stage == sim.StagePlay
	title := fmt.Sprintf("Step %d of %d: %s", m.step()+1, m.stepCount(), r.Title())
	if !bench.Shown().Guidance { // the lesson has its own steps
		title, body.Hints = r.Title(), ui.ControlHints(m.Controls())
	}
	note, shortNote := fmt.Sprintf("simulated, seed %d", bench.Seed), "simulated"
	if m.OnData {
		note, shortNote = s.Source.Title()+", "+s.Count(), s.Count()
	}
	layout := views.NewExperiment(m.host.Theme, area, title, note, r.Narration(g, keyFor(actNextStage)),
		bench.Shown().Guidance)
	body.Add(layout.Story)
	if bench.Shown().Conclusions {
		body.Add(m.Row.Compose(layout.Controls, m.Controls()))
	}
	if m.Stage == sim.StageRepeat {
		m.composeEstimates(body, layout.Charts, r)
	} else {
		body.Add(m.charts(body, layout.Charts, r)...)
	}
	if m.Stage != sim.StageRepeat && !m.Animating() && r.ShowPrediction {
		body.Say(r.Result(g, r.Guess))
	}
	// Where the story has no room to say where the numbers come from, the main chart does.
	if plots := views.Plots(body.Widgets); len(plots) > 0 && (!layout.HasNote || bench.IsEnlarged()) {
		main := plots[max(0, min(bench.Enlarged, len(plots))-1)]
		main.Notes = []string{strings.Join(append(main.Notes, note), ", "), note, shortNote}
	}
}

// Results implements [ui.Presenter].
func (m *Screen) Results(views.Rect) (results []doc.Result) {
	if m.showsChange() {
		return m.changeResults()
	}
	if m.OnData && simtext.WhyNoRetest(m.bench.Study) != "" {
		return nil
	}
	r, figures := m.retest(), []simtext.Figure{{}}
	if m.Stage == sim.StageRepeat {
		if e := m.currentEstimates(r.TrialSetup); e != nil && !m.Animating() {
			figures = r.RepeatFigures(e)
		}
	} else if g := m.currentGroup(); g != nil {
		figures = r.Figures(g, m.shownGuess(g), !m.Animating())
	}
	if !m.bench.Shown().Guidance && m.Stage != sim.StagePlay && !m.Stage.InTrial() {
		// The lesson has yet to bring in r·z.
		figures = figures[:min(len(figures), 2)]
	}
	for _, f := range figures {
		results = append(results, doc.Result{Label: f.Label, Figure: f.Text})
	}
	return results
}

func (m *Screen) hints() []ui.Hint {
	next, data := "next", "your data"
	if m.step() == m.stepCount()-1 {
		next = "start over"
	}
	if m.OnData {
		data = "simulate"
	}
	if m.OnData && m.step() == m.stepCount()-2 {
		next = "before and after"
	}
	return append(ui.ControlHints(m.Controls()),
		actNextStage.As(next), actPreviousStage.As("back"), actOwnData.As(data), actNewSeed.As("rerun"),
		actStandardise.As("units"))
}

func (m *Screen) charts(body *ui.Body, area views.Rect, r simchart.Retest) []views.Widget {
	switch m.Stage {
	case sim.StageTest, sim.StageChoose:
		return []views.Widget{body.Plot(area, r.Histogram())}
	case sim.StageControl:
		return m.trialArms(body, area, r)
	}
	left, right := views.Beside(area)
	var plots []views.Widget
	if m.bench.IsEnlarged() {
		left = area
	}
	if left.W > 0 {
		m.scatter = body.Plot(left, m.scatterChart(left, r))
		m.bins.Fill(m.host.Jobs, m.scatter, cloudsKey{r.Group, m.Stage, m.Frame}, job.Walk.Times(len(r.Group.First)))
		plots = append(plots, m.scatter)
	}
	chosen := r.Group.Chosen
	return append(plots, m.journeyPlot(body, right, r.Journey("the "+r.GroupName(r.Group), chosen, m.drawn(chosen)),
		chosen))
}

func (m *Screen) scatterChart(box views.Rect, r simchart.Retest) chart.Chart {
	if m.Stage == sim.StageLuck {
		return r.Luck()
	}
	c := r.Scatter()
	if !m.OnData {
		return c
	}
	if p, one := m.bench.Only(); one && p.InFit() && !r.Backwards() {
		c.Marks = []chart.Mark{r.Selected(p)}
	}
	if m.host.Theme.Overflows(c.Title, box) && m.Stage != sim.StageGuess {
		c.Title = "y against x"
		if r.Backwards() {
			c.Title = "x against y"
		}
	}
	return c
}

// drawn is how many of some people get a line: all of them if they can be told apart at this height.
func (m *Screen) drawn(people []int) int {
	if len(people) <= m.host.Height/2 {
		return len(people)
	}
	return m.host.Height / 3
}

func (m *Screen) journeyPlot(body *ui.Body, box views.Rect, journey chart.Chart, people []int) *views.Plot {
	p := body.Plot(box, journey).Count()
	if drawn := m.drawn(people); drawn < len(people) {
		p.Notes = []string{format.Count(drawn) + " drawn"}
	}
	return p
}

// trialArms shows the treated beside the untreated, on one scale.
func (m *Screen) trialArms(body *ui.Body, area views.Rect, r simchart.Retest) []views.Widget {
	trial, boxes := r.Group.Trial, area.Grid(2, 1)
	treated := r.Journey("treated", trial.Treated, m.drawn(trial.Treated))
	untreated := r.Journey("untreated", trial.Controls, m.drawn(trial.Controls))
	treated.Y.Range = treated.Y.Range.Union(untreated.Y.Range)
	untreated.Y.Range = treated.Y.Range
	return []views.Widget{m.journeyPlot(body, boxes[0], treated, trial.Treated),
		m.journeyPlot(body, boxes[1], untreated, trial.Controls)}
}

// currentEstimates is nil while they are pending.
func (m *Screen) currentEstimates(setup sim.TrialSetup) *sim.Estimates {
	repeat := func(ctx context.Context, _ job.Progress) (*sim.Estimates, error) { return setup.Repeat(ctx) }
	return job.Fresh(m.estimates.Run(m.host.Jobs, setup, job.Slow, repeat))
}

func (m *Screen) composeEstimates(body *ui.Body, area views.Rect, r simchart.Retest) {
	e := m.currentEstimates(r.TrialSetup)
	if e == nil {
		body.Add(views.Notice(area, "Running the trials"+doc.Pending))
		return
	}
	naive, controlled := r.Estimates(e)
	if m.bench.IsEnlarged() {
		body.Add(body.Plot(area, naive), body.Plot(area, controlled))
	} else {
		body.Add(views.NewEvenStack(area, naive, controlled))
	}
	if !m.Animating() {
		body.Say(r.RepeatResult(e))
	}
}
