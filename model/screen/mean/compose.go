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

func (m *Screen) Compose(body *ui.Body, area views.Rect) {
	area = m.composeViews(body, area)
	[]func(*ui.Body, views.Rect){m.composeExperiment, m.composeChange, m.composeLeague}[m.view()](body, area)
}

// note says where the numbers come from, in a long form and a short one.
func (m *Screen) note() (long, short string) {
	if s := m.bench.Study; m.OnData {
		return s.Source.Title() + ", " + s.Count(), s.Count()
	}
	if m.step() == 0 {
		return fmt.Sprintf("simulated: seed %d picks these people", m.bench.Seed), "simulated"
	}
	return fmt.Sprintf("simulated, seed %d", m.bench.Seed), "simulated"
}

// layOut adds the story and the controls.
func (m *Screen) layOut(body *ui.Body, area views.Rect, title string, story format.Phrase) views.Experiment {
	note, _ := m.note()
	controls := m.Controls()
	if len(controls) == 0 { // the charts take their row
		area.H++
	}
	layout := views.NewExperiment(m.host.Theme, area, title, note, story, m.bench.Shown().Guidance)
	body.Add(layout.Story)
	if m.bench.Shown().Conclusions && len(controls) > 0 {
		m.Row.Compose(&body.Layer, layout.Controls, controls)
	}
	return layout
}

func (m *Screen) composeExperiment(body *ui.Body, area views.Rect) {
	bench, s := m.bench, m.bench.Study
	if why := s.WhyPlainOnly("this experiment"); m.OnData && why != "" {
		body.Add(bench.Refusal(area, why))
		body.Hints = []ui.Hint{actOwnData.As("simulate")}
		return
	}
	if why := simtext.WhyNoRetest(s); m.OnData && why != "" {
		text := m.host.Sprintf("These data cannot show regression to the mean (%s). "+
			"Open galton or baseball-1970 with %s, or press %s for simulated people.", why, ui.ActOpen, actOwnData)
		body.Notice(area, text)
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
	title := fmt.Sprintf("Step %d of %d: %s", m.step()+1, m.stepCount(), r.Title())
	if !bench.Shown().Guidance { // the lesson has its own steps
		title, body.Hints = r.Title(), ui.ControlHints(m.Controls())
	}
	layout := m.layOut(body, area, title, r.Narration(g, m.host.KeyFor(actNextStage)))
	if m.Stage == sim.StageRepeat {
		m.composeEstimates(body, layout.Charts, r)
	} else {
		m.addCharts(body, layout.Charts, r)
	}
	if m.Stage != sim.StageRepeat && !m.Animating() && (bench.Shown().Guidance || m.Stage == sim.StagePlay) {
		body.Say(r.Result(g, r.Guess))
	}
	// Where the story has no room to say where the numbers come from, the main chart does.
	if plots := views.Plots(body.Widgets); len(plots) > 0 && (!layout.HasNote || bench.IsEnlarged()) {
		note, shortNote := m.note()
		main := plots[max(0, min(bench.Enlarged, len(plots))-1)]
		main.Notes = []string{strings.Join(append(main.Notes, note), ", "), note, shortNote}
	}
}

// Results implements [ui.Presenter].
func (m *Screen) Results(views.Rect) (results []doc.Result) {
	switch m.view() {
	case beforeAfter:
		return m.changeResults()
	case leagueTable:
		return nil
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
	other := actPreviousStage.As("back")
	if m.step() == 0 {
		other = m.viewHint()
	}
	return append(ui.ControlHints(m.Controls()),
		actNextStage.As(next), other, actOwnData.As(data), actNewSeed.As("rerun"),
		actStandardise.As("units"))
}

// addCharts adds the piles, and beside them the scatter plot where r is the subject or there is room for both.
func (m *Screen) addCharts(body *ui.Body, area views.Rect, r simchart.Retest) {
	const roomForBoth = 110
	if m.Stage <= sim.StageChoose {
		body.Plot(area, r.Histogram())
		return
	}
	hasScatter := m.Stage != sim.StageGuess && m.Stage.View() == sim.Scores &&
		(area.W >= roomForBoth || m.bench.IsEnlarged() || m.Stage == sim.StagePlay && area.W >= 76)
	box := views.Rect{}
	if hasScatter {
		area, box = views.Beside(area)
	}
	upper, lower := r.Piles()
	m.stack(body, area, upper, lower)
	if !hasScatter {
		return
	}
	c := r.Scatter()
	if p, one := m.bench.Only(); m.OnData && one && p.InFit() && !r.Backwards() {
		c.Marks = []chart.Mark{r.Selected(p)}
	}
	if m.OnData && body.Theme.Overflows(c.Title, box) {
		c.Title = ui.Either(r.Backwards(), "x against y", "y against x")
	}
	scatter := body.Plot(box, c)
	body.Bins.Fill(scatter, job.Walk.Times(len(r.Group.First)), r.Group)
	if m.OnData {
		m.bench.LetPick(body, scatter)
	}
}

func (m *Screen) stack(body *ui.Body, area views.Rect, upper, lower chart.Chart) {
	if m.bench.IsEnlarged() {
		body.Plot(area, upper)
		body.Plot(area, lower)
		return
	}
	a, b := views.NewEvenStack(area, upper, lower)
	if m.OnData {
		b.Notes = []string{lower.X.Name + " →"}
	}
	body.Add(a, b)
}

// currentEstimates is nil while they are pending.
func (m *Screen) currentEstimates(setup sim.TrialSetup) *sim.Estimates {
	repeat := func(ctx context.Context, _ job.Progress) (*sim.Estimates, error) { return setup.Repeat(ctx) }
	return job.Fresh(m.estimates.Run(m.host.Jobs, setup, job.Slow, repeat))
}

func (m *Screen) composeEstimates(body *ui.Body, area views.Rect, r simchart.Retest) {
	e := m.currentEstimates(r.TrialSetup)
	if e == nil {
		body.Notice(area, "Running the trials"+doc.Pending)
		return
	}
	naive, controlled := r.Estimates(e)
	m.stack(body, area, naive, controlled)
	if !m.Animating() {
		body.Say(r.RepeatResult(e))
	}
}
