package explore

import (
	"fmt"
	"math"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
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
	e.lower, card.Before = nil, nil
	if stage == nil {
		e.addSearching(body, upper, lower)
	} else {
		e.addStage(body, stage, upper, lower)
		card.Other, card.OtherName, items = &stage.Line, "without", panel.TippingItems(e.currentTipping(), stage)
	}
	e.scatter.Notes = e.notes(card, folded)
	var caution []doc.Block
	if found := e.currentTipping(); found != nil && !e.isHolding() {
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
		body.Plot(lower, trustchart.TippingTrace(last)).Pending = true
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
	body.Bins.Fill(e.scatter, e.bench.Cost(job.Walk), stage.Rest, stage.Goal, len(stage.Waiting))
}

func (e *Screen) addStage(body *ui.Body, stage *tipping.Stage, upper, lower views.Rect) {
	e.addTippingScatter(body, stage, upper)
	if lower.H > 0 || e.bench.IsEnlarged() {
		trace := body.Plot(lower, trustchart.TippingTrace(stage))
		out := fmt.Sprintf("%s of %s out", format.Count(len(stage.Out)), format.Count(len(stage.Rows)))
		trace.Notes = []string{"rows removed →, " + out, out}
		body.OnMouse(func(event tea.MouseEvent) { // takes out as many rows as lie under it
			if e.pointer == nil && event.Button == tea.MouseButtonLeft && trace.Area.Holds(event.X, event.Y) {
				e.takeOut(int(math.Round(trace.View.Centre(trace.Cell(event.X, event.Y)).X)))
			}
		})
	}
	body.Tell(tippingtext.StageText(stage))
	switch caution := tippingtext.MethodCaution(e.currentTipping()); {
	case stage.ConclusionStands():
		body.Message.Ink = doc.Warn
	case stage.Goal == tipping.Significance && len(stage.Out) == 0 && caution != "":
		body.Warn(caution)
	}
}

func (e *Screen) tippingHints() []ui.Hint {
	if e.isHolding() {
		return e.hints()
	}
	other := []string{"tip p", "tip the sign"}[e.Tipping.Goal]
	return []ui.Hint{
		actTippingStep.Across("rows out"), actTippingStep.UpDown(other), actTippingSelect.As("select"),
		actTippingAll.As("all out"),
		actLeaveTipping.As("leave"), e.bench.UndoHint(),
	}
}
