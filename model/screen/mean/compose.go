package mean

import (
	"fmt"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/chart/simchart"
	"fulcrum/internal/format"
	"fulcrum/internal/sim"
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

func (m *Screen) Compose(area views.Rect) ui.Body {
	bench, s, keyFor := m.bench, m.bench.Study, m.host.KeyFor
	m.scatter = nil
	if why := sim.WhyNoRetest(s); m.OnData && why != "" {
		text := fmt.Sprintf("These data cannot show regression to the mean (%s). "+
			"Open galton or baseball-1970 with %s, or press %s for simulated people.", why, keyFor(ui.ActOpen), keyFor(actOwnData))
		return ui.Body{
			Widgets: []views.Widget{views.Notice(area, text)}, Hints: []ui.Hint{actOwnData.As("simulate"), ui.ActOpen.As("open")},
		}
	}
	body, g := ui.Body{Hints: m.hints()}, m.currentGroup()
	if g == nil {
		body.Add(views.Working(area))
		return body
	}

	r := simchart.Retest{Retest: m.retest(), Group: g, Progress: m.progress(), Guess: m.shownGuess(g)}
	r.ShowPrediction = !bench.Narrated || m.Stage == sim.StagePlay
	title := fmt.Sprintf("Step %d of %d: %s", slices.Index(m.stages(), m.Stage)+1, len(m.stages()), r.Title())
	if bench.Narrated { // the lesson has its own steps
		title, body.Hints = r.Title(), []ui.Hint{ui.ActAdjust.As("settings")}
	}
	note := fmt.Sprintf("simulated, seed %d", bench.Seed)
	if m.OnData {
		note = s.Source.Title() + ", " + s.Count()
	}
	layout := views.NewExperiment(m.host.Theme, area, title, note, r.Narration(g, keyFor(actNextStage)), !bench.Narrated)
	body.Add(layout.Story)
	if !bench.Withholding {
		body.Add(m.Row.Compose(layout.Controls, m.Controls()))
	}
	if m.Stage == sim.StageRepeat {
		m.composeEstimates(&body, layout.Charts, r)
		return body
	}
	body.Add(m.charts(layout.Charts, r)...)
	if !m.Animating() && r.ShowPrediction {
		body.Say(r.Result(g, r.Guess))
	}
	return body
}

func (m *Screen) hints() []ui.Hint {
	next, data := "next", "your data"
	if stages := m.stages(); m.Stage == stages[len(stages)-1] {
		next = "start again"
	}
	if m.OnData {
		data = "simulate"
	}
	return []ui.Hint{
		actNextStage.As(next), ui.ActAdjust.As("settings"), actPreviousStage.As("back"), actOwnData.As(data),
		actNewSeed.As("rerun"), actStandardise.As("units"),
	}
}

func (m *Screen) charts(area views.Rect, r simchart.Retest) []views.Widget {
	switch m.Stage {
	case sim.StageTest, sim.StageChoose:
		return []views.Widget{views.NewPlot(area, r.Histogram())}
	case sim.StageControl:
		return m.trialArms(area, r)
	}
	left, right := views.Beside(area)
	chosen := r.Group.Chosen
	journey := m.journeyPlot(right, r.Journey("the "+r.GroupName(r.Group), chosen, m.drawn(chosen)), chosen)
	if left.W == 0 {
		return []views.Widget{journey}
	}
	m.scatter = views.NewPlot(left, m.scatterChart(left, r))
	m.bins.Fill(m.host.Jobs, m.scatter, cloudsKey{r.Group, m.Stage, m.Frame}, len(r.Group.First) <= job.QuickToWalk)
	return []views.Widget{m.scatter, journey}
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
	if len(people) <= m.host.Height {
		return len(people)
	}
	return m.host.Height / 2
}

func (m *Screen) journeyPlot(box views.Rect, journey chart.Chart, people []int) *views.Plot {
	p := views.NewPlot(box, journey).Count()
	if drawn := m.drawn(people); drawn < len(people) {
		p.Notes = []string{format.Count(drawn) + " drawn"}
	}
	return p
}

// trialArms shows the treated beside the untreated, on one scale.
func (m *Screen) trialArms(area views.Rect, r simchart.Retest) []views.Widget {
	trial, boxes := r.Group.Trial, area.Grid(2, 1)
	treated := r.Journey("treated", trial.Treated, m.drawn(trial.Treated))
	untreated := r.Journey("untreated", trial.Controls, m.drawn(trial.Controls))
	treated.Y.Range = treated.Y.Range.Union(untreated.Y.Range)
	untreated.Y.Range = treated.Y.Range
	return []views.Widget{m.journeyPlot(boxes[0], treated, trial.Treated), m.journeyPlot(boxes[1], untreated, trial.Controls)}
}

func (m *Screen) composeEstimates(body *ui.Body, area views.Rect, r simchart.Retest) {
	e := m.estimates.Current(m.host.Jobs, r.TrialSetup, false, r.Repeat)
	if e == nil {
		body.Add(views.Notice(area, "Running the trials"+views.Pending))
		return
	}
	naive, controlled := r.Estimates(e)
	body.Add(views.NewEvenStack(area, naive, controlled))
	if !m.Animating() {
		body.Say(r.RepeatResult(e))
	}
}
