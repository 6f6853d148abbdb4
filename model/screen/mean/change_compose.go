package mean

import (
	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

func (m *Screen) composeChange(body *ui.Body, area views.Rect) {
	bench, s := m.bench, m.bench.Study
	settings := append(ui.ControlHints(m.Controls()), actAskValues.As("type values"))
	body.Hints = append(settings, m.viewHint(), actPreviousStage.As("back"))
	if err := changetext.Check(s); err != nil {
		body.Hints = []ui.Hint{m.viewHint()}
		body.Add(bench.Refusal(area, err.Error()))
		return
	}
	if !bench.Shown().Guidance {
		body.Hints = settings
	}
	var result *changetext.Result
	story := format.Words("Did the chosen really change?")
	notice, found := "Working"+doc.Pending, m.currentAnswer()
	switch {
	case found == nil:
	case found.err != nil:
		notice = m.problem(found.err)
	default:
		result = found.result
		story.Long = m.changeStory(result, area)
		body.Message = changeMessage(result)
	}
	layout := m.layOut(body, area, "Before and after", story)
	if !bench.Shown().Conclusions {
		body.Hints = nil
	}
	left, right := layout.Charts.SplitX(layout.Charts.W / 2)
	if area.W < 60 {
		left, right = layout.Charts.SplitX(0)
	}
	if left.W > 0 || bench.IsEnlarged() {
		m.addChosen(body, left, result)
	}
	switch {
	case !bench.Shown().Conclusions:
		body.Notice(right, "Predict first.")
	case result != nil:
		room := right.H - 2 // within the border
		if bench.IsEnlarged() {
			room = trustchart.Roomy
		}
		body.Plot(right, trustchart.Split(result, room))
	default:
		body.Notice(right, notice)
	}
}

// changeStory says more where there is room. A caution takes the message line, so the verdict then comes here.
func (m *Screen) changeStory(r *changetext.Result, area views.Rect) string {
	const roomy = 30
	parts := []string{explain.Join(r.Study.UnadjustedText(), r.SplitText(),
		ui.Either(r.ExtraWithBend != nil && area.H < roomy, "", r.ShapeText()))}
	if r.Caution() != "" || r.ComparisonText().Long != "" && area.H >= roomy {
		parts = append(parts, r.VerdictText().Long)
	}
	switch {
	case area.H < roomy && r.HasPopulationMean:
		parts = append(parts, "The population's mean is taken as "+r.Study.X.PlainEstimate(r.Mean)+".")
	case area.H >= roomy && len(r.Comparisons) > 0:
		parts = append(parts, r.Basis(), changetext.Lord)
	case area.H >= roomy:
		parts = append(parts, r.Basis(), r.Meaning())
	}
	return explain.Join(parts...)
}

func changeMessage(r *changetext.Result) doc.Message {
	if caution := r.Caution(); caution != "" {
		return doc.Message{Text: caution, Ink: doc.Warn}
	}
	text := r.VerdictText()
	if compared := r.ComparisonText(); compared.Long != "" {
		text = compared
	}
	if r.Study.Edited() {
		text = format.Phrasef("%s %s", panel.OnlyIllustrative, text)
	}
	return doc.Plain.Message(text)
}

func (m *Screen) addChosen(body *ui.Body, box views.Rect, r *changetext.Result) {
	s, q := m.bench.Study, m.question()
	c := trustchart.ChosenScatter(s, q, r)
	if !m.bench.Shown().Conclusions {
		body.Plot(box, trustchart.FirstScores(s, q))
		return
	}
	if _, one := m.bench.Only(); one {
		charts.MarkSelection(&c, s, s.Set, m.bench.Selection(), nil)
	}
	if m.host.Theme.Overflows(c.Title, box) {
		c.Title = "second against first"
	}
	scatter := body.Plot(box, c)
	body.Bins.Fill(scatter, m.bench.Cost(job.Walk), s, q)
	body.OnMouse(func(e tea.MouseEvent) { m.dragCutOff(scatter, e) })
}

func (m *Screen) changeResults() (results []doc.Result) {
	found := m.currentAnswer()
	if found == nil || found.err != nil {
		return []doc.Result{{Label: "their own", Figure: "?"}}
	}
	parts := found.result.Parts()
	for _, part := range parts[:3] {
		results = append(results, doc.Result{Label: part.Name, Figure: part.Figure})
	}
	return results
}
