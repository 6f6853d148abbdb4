package mean

import (
	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// chosenKey is all that the scatter plot's clouds depend on.
type chosenKey struct {
	study    *explain.Study
	question beforeafter.Question
}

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
		body.Add(m.chosenPlot(body, left, result))
	}
	switch {
	case !bench.Shown().Conclusions:
		body.Add(views.Notice(right, "Predict first."))
	case result != nil:
		room := right.H - 2 // within the border
		if bench.IsEnlarged() {
			room = trustchart.Roomy
		}
		body.Add(body.Plot(right, trustchart.Split(result, room)))
	default:
		body.Add(views.Notice(right, notice))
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

func (m *Screen) chosenPlot(body *ui.Body, box views.Rect, r *changetext.Result) *views.Plot {
	s, q := m.bench.Study, m.question()
	c := trustchart.ChosenScatter(s, q, r)
	if !m.bench.Shown().Conclusions {
		return body.Plot(box, trustchart.FirstScores(s, q))
	}
	if _, one := m.bench.Only(); one {
		charts.MarkSelection(&c, s, s.Set, m.bench.Selection(), nil)
	}
	if m.host.Theme.Overflows(c.Title, box) {
		c.Title = "second against first"
	}
	m.scatter = body.Plot(box, c)
	m.chosenBins.Fill(m.host.Jobs, m.scatter, chosenKey{s, q}, m.bench.Cost(job.Walk))
	return m.scatter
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

func (m *Screen) addChangeFacts(f lesson.Facts) {
	add := func(name string, fact func(*changetext.Result) lesson.Fact) {
		f[name] = lesson.Later(m.currentAnswer, func(found *answer) lesson.Fact {
			if found.err != nil {
				return lesson.Figure(lesson.NoValue(), format.Number)
			}
			return fact(found.result)
		})
	}
	add("from_regression", func(r *changetext.Result) lesson.Fact { // as the bars have it, so that the parts add up
		parts := r.Parts()
		return lesson.Fact{Value: r.FromRegression.Estimate.V, Text: parts[len(parts)-2].Figure}
	})
	end := func(i stats.Interval, v float64) stats.Value { return stats.Value{V: v, Why: i.Why} }
	first := func(r *changetext.Result) stats.Difference {
		if len(r.Comparisons) == 0 {
			none := stats.Coefficient{Estimate: lesson.NoValue()}
			return stats.Difference{Plain: none, Adjusted: none}
		}
		return r.Comparisons[0].Difference
	}
	for name, gap := range map[string]func(*changetext.Result) stats.Value{
		"change":              func(r *changetext.Result) stats.Value { return stats.Defined(r.Change) },
		"rest":                func(r *changetext.Result) stats.Value { return stats.Defined(r.Rest()) },
		"shift":               func(r *changetext.Result) stats.Value { return r.Shift.Estimate },
		"shift_low":           func(r *changetext.Result) stats.Value { return end(r.Shift.CI, r.Shift.CI.Low) },
		"shift_high":          func(r *changetext.Result) stats.Value { return end(r.Shift.CI, r.Shift.CI.High) },
		"own":                 func(r *changetext.Result) stats.Value { return r.Own().Estimate },
		"own_low":             func(r *changetext.Result) stats.Value { return end(r.Own().CI, r.Own().CI.Low) },
		"own_high":            func(r *changetext.Result) stats.Value { return end(r.Own().CI, r.Own().CI.High) },
		"naive_difference":    func(r *changetext.Result) stats.Value { return first(r).Plain.Estimate },
		"adjusted_difference": func(r *changetext.Result) stats.Value { return first(r).Adjusted.Estimate },
	} {
		add(name, func(r *changetext.Result) lesson.Fact { return lesson.Figure(gap(r), r.Gap) })
	}
	add("chosen_rows", func(r *changetext.Result) lesson.Fact { return lesson.Number(float64(r.Chosen)) })
}
