package mean

import (
	"cmp"
	"fmt"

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
	study     *explain.Study
	question  beforeafter.Question
	concealed bool
}

func (m *Screen) composeChange(body *ui.Body, area views.Rect) {
	bench, s := m.bench, m.bench.Study
	settings := append(ui.ControlHints(m.Controls()), actAskValues.As("population mean"))
	body.Hints = append(settings, actPreviousStage.As("back"), actOwnData.As("simulate"), actNextStage.As("start over"))
	if err := changetext.Check(s); err != nil {
		body.Hints = []ui.Hint{actOwnData.As("simulate")}
		body.Add(bench.Refusal(area, err.Error()))
		return
	}
	title := fmt.Sprintf("Step %d of %d: Before and after", m.stepCount(), m.stepCount())
	if !bench.Shown().Guidance {
		title, body.Hints = "Before and after", settings
	}
	var result *changetext.Result
	var story string
	notice, found := "Working"+doc.Pending, m.currentAnswer()
	switch {
	case found == nil:
	case found.err != nil:
		notice = m.problem(found.err)
	default:
		result = found.result
		story = m.changeStory(result, area)
		body.Message = changeMessage(result)
	}
	note := s.Source.Title() + ", " + s.Count()
	layout := views.NewExperiment(m.host.Theme, area, title, note, story, bench.Shown().Guidance)
	body.Add(layout.Story)
	if !bench.Shown().Conclusions {
		body.Hints = nil
	} else {
		body.Add(m.Row.Compose(layout.Controls, m.Controls()))
	}
	left, right := layout.Charts.SplitX(layout.Charts.W / 2)
	if area.W < 60 {
		left, right = layout.Charts.SplitX(0)
	}
	if left.W > 0 || bench.IsEnlarged() {
		body.Add(m.chosenPlot(body, left))
	}
	switch {
	case !bench.Shown().Conclusions:
		body.Add(views.Notice(right, "Predict first."))
	case result != nil:
		room := right.H - 2 // within the border
		if bench.IsEnlarged() {
			room = trustchart.SplitRows
		}
		split := body.Plot(right, trustchart.Split(result, room))
		trustchart.CentreRows(&split.Chart, split.View)
		body.Add(split)
	default:
		body.Add(views.Notice(right, notice))
	}
}

// changeStory says more where there is room. A caution takes the message line, so the verdict then comes here.
func (m *Screen) changeStory(r *changetext.Result, area views.Rect) string {
	const roomy = 30
	parts := []string{explain.Join(r.Study.UnadjustedText(), r.SplitText())}
	if r.Caution() != "" || r.ComparisonText() != "" {
		parts = append(parts, r.Verdict())
	}
	switch {
	case area.H >= roomy && len(r.Comparisons) > 0:
		parts = append(parts, r.Basis(), changetext.Lord)
	case area.H >= roomy:
		parts = append(parts, r.Basis(), r.Meaning())
	case !r.HasPopulationMean && len(parts) == 1:
		parts = append(parts, "Only the chosen here? Press "+m.host.KeyFor(actAskValues)+".")
	}
	return explain.Join(parts...)
}

func changeMessage(r *changetext.Result) doc.Message {
	if caution := r.Caution(); caution != "" {
		return doc.Message{Text: caution, Ink: doc.Warn}
	}
	text := cmp.Or(r.ComparisonText(), r.Verdict())
	if r.Study.Edited() {
		text = explain.Join(panel.OnlyIllustrative, text)
	}
	return doc.Message{Text: text}
}

func (m *Screen) chosenPlot(body *ui.Body, box views.Rect) *views.Plot {
	s, q := m.bench.Study, m.question()
	c := trustchart.ChosenScatter(s, q, !m.bench.Shown().Conclusions)
	if _, one := m.bench.Only(); one {
		charts.MarkSelection(&c, s, s.Set, m.bench.Selection(), nil)
	}
	if m.host.Theme.Overflows(c.Title, box) {
		c.Title = "second against first"
	}
	m.scatter = body.Plot(box, c)
	m.chosenBins.Fill(m.host.Jobs, m.scatter, chosenKey{s, q, !m.bench.Shown().Conclusions}, m.bench.Cost(job.Walk))
	return m.scatter
}

func (m *Screen) changeResults() []doc.Result {
	change, fromRegression, rest := "?", "?", "?"
	if found := m.currentAnswer(); found != nil && found.err == nil {
		change, fromRegression, rest = found.result.Parts()
	}
	return []doc.Result{{Label: "change", Figure: change}, {Label: "to the mean", Figure: fromRegression},
		{Label: "rest", Figure: rest}}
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
	for i, name := range []string{"change", "from_regression", "rest"} {
		add(name, func(r *changetext.Result) lesson.Fact {
			change, fromRegression, rest := r.Parts()
			return lesson.Fact{Value: []float64{r.Change, r.FromRegression, r.Rest}[i],
				Text: []string{change, fromRegression, rest}[i]}
		})
	}
	end := func(r *changetext.Result, v float64) stats.Value { return stats.Value{V: v, Why: r.ShiftCI.Why} }
	first := func(r *changetext.Result) stats.Difference {
		if len(r.Comparisons) == 0 {
			none := stats.Coefficient{Estimate: lesson.NoValue()}
			return stats.Difference{Plain: none, Adjusted: none}
		}
		return r.Comparisons[0].Difference
	}
	for name, gap := range map[string]func(*changetext.Result) stats.Value{
		"shift":               func(r *changetext.Result) stats.Value { return r.Shift },
		"shift_low":           func(r *changetext.Result) stats.Value { return end(r, r.ShiftCI.Low) },
		"shift_high":          func(r *changetext.Result) stats.Value { return end(r, r.ShiftCI.High) },
		"naive_difference":    func(r *changetext.Result) stats.Value { return first(r).Plain.Estimate },
		"adjusted_difference": func(r *changetext.Result) stats.Value { return first(r).Adjusted.Estimate },
	} {
		add(name, func(r *changetext.Result) lesson.Fact { return lesson.Figure(gap(r), r.Gap) })
	}
	add("chosen_rows", func(r *changetext.Result) lesson.Fact { return lesson.Number(float64(r.Chosen)) })
}
