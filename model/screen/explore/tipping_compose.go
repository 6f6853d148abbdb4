package explore

import (
	"fmt"
	"strconv"

	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// composeTipping takes the place of the usual charts. The points can still be edited, and the search follows.
func (e *Screen) composeTipping(body *ui.Body, area views.Rect) {
	stage, card := e.currentStage(), e.fitCard()
	plots, side, folded := views.WithCard(area)
	upper, lower := plots.SplitY(plots.H - max(7, plots.H/3))
	if plots.H < 14 {
		upper, lower = plots.SplitY(plots.H)
	}
	body.Hints = e.tippingHints()
	var items []doc.Block
	e.lower, e.tipping.trace, card.Before = nil, nil, nil
	if stage == nil {
		e.addSearching(body, upper, lower)
	} else {
		e.addStage(body, stage, upper, lower)
		card.Other, card.OtherName, items = &stage.Line, "without", panel.TippingItems(e.currentTipping(), stage)
	}
	e.scatter.Notes = e.notes(card, folded)
	var caution []doc.Block
	if found := e.currentTipping(); found != nil && e.heldPoint() == nil {
		caution = doc.Section("Method", tippingtext.MethodCaution(found))
	}
	body.Add(views.CardSide(e.host.Theme, card.Card(), side, folded, items, caution,
		doc.Section("Fragility", tippingtext.Caveat)))
}

// addSearching shows the points as they now are, over the last trace or, once the search is slow, its progress.
func (e *Screen) addSearching(body *ui.Body, upper, lower views.Rect) {
	e.addTippingScatter(body, tipping.Untouched(&e.bench.Study.Study), upper)
	done, total, slow := e.tipping.search.Progress()
	if last := e.tipping.stage.Last(); last != nil && last.Study().Loaded == e.bench.Study.Loaded &&
		!slow && lower.H > 0 {
		trace := body.Plot(lower, trustchart.TippingTrace(last))
		trace.Pending = true
		body.Add(trace)
	} else {
		body.Add(views.Waiting(lower, "Searching", done, total, "rows out, at most"))
	}
	body.Say("Searching for the rows that carry the conclusion.")
}

func (e *Screen) addTippingScatter(body *ui.Body, stage *tipping.Stage, box views.Rect) {
	c := trustchart.TippingScatter(stage, e.Window)
	charts.MarkSelection(&c, e.bench.Study, e.bench.Study.Set, e.bench.Selection(), nil)
	e.scatter = body.Plot(box, c)
	e.scatter.LineOf = stage.Rest
	clouds := tippingClouds{stage.Rest, stage.Goal, len(stage.Waiting)}
	e.tipping.bins.Fill(e.host.Jobs, e.scatter, clouds, e.bench.Cost(job.Walk))
	body.Add(e.scatter)
}

func (e *Screen) addStage(body *ui.Body, stage *tipping.Stage, upper, lower views.Rect) {
	e.addTippingScatter(body, stage, upper)
	if lower.H > 0 || e.bench.IsEnlarged() {
		e.tipping.trace = body.Plot(lower, trustchart.TippingTrace(stage))
		out := fmt.Sprintf("%s of %s out", format.Count(len(stage.Out)), format.Count(len(stage.Rows)))
		e.tipping.trace.Notes = []string{"rows removed →, " + out, out}
		body.Add(e.tipping.trace)
	}
	body.Tell(tippingtext.StageText(stage))
	switch caution := tippingtext.MethodCaution(e.currentTipping()); {
	case stage.ConclusionStands():
		body.Message.Ink = doc.Warn
	case stage.Goal == tipping.Significance && len(stage.Out) == 0 && caution != "":
		body.Message = doc.Message{Text: caution, Ink: doc.Warn}
	}
}

func (e *Screen) tippingHints() []ui.Hint {
	if e.heldPoint() != nil {
		return e.hints()
	}
	other := []string{"tip p", "tip the sign"}[e.Tipping.Goal]
	return []ui.Hint{
		actTippingStep.Across("rows out"), actTippingStep.UpDown(other), actTippingSelect.As("select"),
		actTippingAll.As("all out"),
		actLeaveTipping.As("leave"), e.bench.UndoHint(),
	}
}

func (e *Screen) addTippingFacts(f lesson.Facts) {
	figure := func(name string, form func(float64) string, value func(*tipping.Stage) stats.Value) {
		f[name] = func() lesson.Fact {
			if !e.showsTipping() {
				return lesson.Figure(lesson.NoValue(), form)
			}
			return lesson.Later(e.currentStage,
				func(s *tipping.Stage) lesson.Fact { return lesson.Figure(value(s), form) })()
		}
	}
	whole := func(v float64) string { return strconv.Itoa(int(v)) }
	countIf := func(known bool, count int) stats.Value {
		if !known {
			return lesson.NoValue()
		}
		return stats.Defined(float64(count))
	}
	figure("tipping_rows", whole, func(s *tipping.Stage) stats.Value { return countIf(s.Found(), len(s.Rows)) })
	figure("tipping_usual", whole, func(s *tipping.Stage) stats.Value { return countIf(s.Usual > 0, s.Usual) })
	figure("tipping_out", whole, func(s *tipping.Stage) stats.Value { return countIf(true, len(s.Out)) })
	figure("tipping_slope", format.Number,
		func(s *tipping.Stage) stats.Value { return explain.Of(s.Study()).Rate(s.Fit.Slope) })
	figure("tipping_p", format.P, func(s *tipping.Stage) stats.Value { return s.P })
}
