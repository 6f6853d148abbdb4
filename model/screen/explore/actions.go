package explore

import (
	"cmp"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/overlaytext"
	"fulcrum/model/ui"
	"fulcrum/stats"
)

// The actions that hints and sentences name.
const (
	actBands          ui.ActionID = "bands"
	actCancelBox      ui.ActionID = "cancel-box"
	actCloseBox       ui.ActionID = "close-box"
	actErrors         ui.ActionID = "errors"
	actEye            ui.ActionID = "eye"
	actLeaveEye       ui.ActionID = "leave-eye"
	actMap            ui.ActionID = "map"
	actRevealLine     ui.ActionID = "reveal-line"
	actSlide          ui.ActionID = "slide"
	actSteerLine      ui.ActionID = "steer-line"
	actStopPredicting ui.ActionID = "stop-predicting"
	actTypeLine       ui.ActionID = "type-line"
	actWalkY          ui.ActionID = "walk-y"
)

func (e *Screen) Actions() []ui.Action {
	return slices.Concat(e.gestureActions(), e.tippingActions(), e.cursorActions(), e.overlayActions())
}

// gestureActions come first, so that they take the arrows, Enter and Esc while they apply.
func (e *Screen) gestureActions() []ui.Action {
	holding := func() bool { return e.heldPoint() != nil }
	inBox := func() bool { return e.box() != nil }
	predicting := func() bool { return e.bench.Predicting && len(e.bench.Selection()) == 0 }
	sliding := func() bool { return predicting() && !inBox() }
	return []ui.Action{
		{ID: actSteerLine, Help: "Raise or lower your line; left and right tilt it", Steer: e.steer,
			When: e.isFittingLine},
		{
			ID: actRevealLine, Keys: ui.Keys("enter"), Help: "Reveal the least-squares line, or hide it",
			Run: func() { e.Manual.Revealed = !e.Manual.Revealed }, When: e.isFittingLine,
		},
		{
			ID: actErrors, Keys: ui.Keys("r"), Help: "Show your residuals as segments, as squares, or not",
			Run: func() { e.Manual.Errors = (e.Manual.Errors + 1) % errorStyles }, When: e.isFittingLine,
		},
		{ID: actTypeLine, Keys: ui.Keys("e"), Help: "Type your line as an equation", Run: e.typeLine,
			When: e.isFittingLine, Private: true},
		{ID: actLeaveEye, Keys: ui.Keys("esc", "y"), Help: "Stop fitting by eye", Run: e.cancel, When: e.isFittingLine},

		{ID: ui.ActCarry, Help: "Move the held point, in steps finer than a cell", Steer: e.steer,
			When: holding, KeepsGesture: true},
		{ID: ui.ActPutDown, Keys: ui.Keys("enter"), Help: "Put the held point down", Run: e.putDown,
			When: holding, KeepsGesture: true},
		{ID: ui.ActPutBack, Keys: ui.Keys("esc"), Help: "Put the held point back", Run: e.cancel,
			When: holding, KeepsGesture: true},
		{ID: actCloseBox, Keys: ui.Keys("enter", "v"), Help: "Finish the box", Run: e.EndGesture,
			When: inBox, KeepsGesture: true},
		{ID: actCancelBox, Keys: ui.Keys("esc"), Help: "Cancel the box", Run: e.cancel, When: inBox,
			KeepsGesture: true},
		{ID: actSlide, Help: "Slide the prediction along the line", Steer: e.slidePrediction, When: sliding},
		{ID: actStopPredicting, Keys: ui.Keys("esc"), Help: "Stop predicting", Run: e.bench.StopPredicting,
			When: predicting},
	}
}

func (e *Screen) cursorActions() []ui.Action {
	return []ui.Action{
		{ID: ui.ActCursor, Help: "Move the cursor; on a point, it selects it", Steer: e.steer, KeepsGesture: true},
		{ID: ui.ActAdd, Keys: ui.Keys("a", " "), Help: "Add a point at the cursor", Run: e.addAtCursor},
		{
			ID: ui.ActPickUp, Keys: ui.Keys("enter"), Help: "Pick the selected point up, to move it",
			Run: func() { e.pickUp() }, WhyNot: e.needsOne,
		},
		{ID: "box", Keys: ui.Keys("v"), Help: "Select a box of points", Run: func() { e.startBox(e.Cursor) }},
		{
			ID: ui.ActDeselect, Keys: ui.Keys("esc"), Help: "Select nothing, and hide the cursor", Run: e.deselect,
			When: func() bool { return !e.bench.IsEnlarged() || len(e.bench.Selection()) > 0 },
		},
		{ID: ui.ActZoomIn, Keys: ui.Keys("+", "="), Help: "Zoom in", Run: func() { e.zoom(1, e.Cursor) },
			KeepsGesture: true},
		{ID: ui.ActZoomOut, Keys: ui.Keys("-", "_"), Help: "Zoom out", Run: func() { e.zoom(-1, e.Cursor) },
			KeepsGesture: true},
		{
			ID: ui.ActFitAxes, Keys: ui.Keys("f"), Help: "Fit the axes to the data; again, without dropped points",
			Run: e.refitAxes, KeepsGesture: true,
		},
	}
}

func (e *Screen) overlayActions() []ui.Action {
	show := &e.Show
	return []ui.Action{
		{
			ID: actMap, Keys: ui.Keys("m"), Help: "Influence map: for the slope, for r, off",
			Run: e.cycleMap, WhyNot: e.needsSlope, KeepsGesture: true,
		},
		{
			ID: "trace", Keys: ui.Keys("t"), Help: "Enlarge the traces of r, the slope and R²",
			Run: ui.Toggle(&show.Trace), KeepsGesture: true,
		},
		{
			ID: actWalkY, Keys: ui.Keys("w"), Help: "Outlier walk: send a point outward in y",
			Run: func() { e.startWalk(false) }, WhyNot: e.needsLine,
		},
		{
			ID: "walk-x", Keys: ui.Keys("W"), Help: "Outlier walk: send a point outward in x",
			Run: func() { e.startWalk(true) }, WhyNot: e.needsLine,
		},
		{
			ID: "resistant", Keys: ui.Keys("T"), Help: "Resistant line (Theil–Sen) and Spearman's rank correlation",
			Run: ui.Toggle(&show.Resistant), KeepsGesture: true,
		},
		{ID: "lowess", Keys: ui.Keys("O"), Help: "LOWESS smooth", Run: ui.Toggle(&show.Lowess), KeepsGesture: true},
		{ID: actBands, Keys: ui.Keys("b"), Help: "Confidence and prediction bands",
			Run: ui.Toggle(&show.Bands), KeepsGesture: true},
		{
			ID: actEye, Keys: ui.Keys("y"), Help: "Fit by eye: hide the line and place your own", Run: e.startManualFit,
			WhyNot: func() string { return cmp.Or(e.bench.Study.WhyPlainOnly("fitting by eye"), e.needsLine()) },
		},
		{
			ID: "signs", Keys: ui.Keys("S"), Help: "Why r has its sign: mark points by their z-scores",
			Run: ui.Toggle(&show.Signs), WhyNot: e.plainOnly("marking signs"), KeepsGesture: true,
		},
		{
			ID: "standardise", Keys: ui.Keys("z"), Help: "Standardise the axes, so that the slope is r",
			Run: ui.Toggle(&show.Standardised), WhyNot: e.plainOnly("standardising"),
		},
		{ID: "swap", Keys: ui.Keys("x"), Help: "Swap x and y", Run: e.swap},
		{ID: "log-x", Keys: ui.Keys("X"), Help: "Take the log of x, or undo that",
			Run: func() { e.toggleLogs(true, false) }},
		{ID: "log-y", Keys: ui.Keys("Y"), Help: "Take the log of y, or undo that",
			Run: func() { e.toggleLogs(false, true) }},
		{
			ID: "alone", Keys: ui.Keys("B"), Help: "Hide or reveal the residual plot",
			Run: ui.Toggle(&show.ScatterAlone), KeepsGesture: true,
		},
	}
}

func (e *Screen) needsOne() string {
	if _, one := e.bench.Only(); one {
		return ""
	}
	return "select one point first: click it, or press " + e.host.KeyFor(ui.ActNext)
}

func (e *Screen) needsLine() string {
	if s := e.bench.Study; !s.Fit.Exists() {
		return "there is " + s.Missing(&s.Fit)
	}
	return ""
}

func (e *Screen) needsSlope() string {
	if !e.bench.Study.Fit.Model.HasSlope() {
		return "the map shades by the slope, and " + explain.Reason(stats.CurveSlope)
	}
	return e.needsLine()
}

func (e *Screen) plainOnly(feature string) func() string {
	return func() string { return e.bench.Study.WhyPlainOnly(feature) }
}

func (e *Screen) addAtCursor() {
	at := e.cursorPlace()
	e.CursorShown = true
	e.bench.AddPoint(at.X, at.Y)
}

func (e *Screen) deselect() {
	e.bench.Select()
	e.CursorShown = false
}

func (e *Screen) cycleMap() {
	e.Show.Influence = map[charts.Quantity]charts.Quantity{"": charts.OfSlope,
		charts.OfSlope: charts.OfR}[e.Show.Influence]
}

func (e *Screen) toggleLogs(x, y bool) {
	a := e.bench.Study.Analysis
	a.LogX, a.LogY = a.LogX != x, a.LogY != y
	e.bench.SetAnalysis(a)
}

func (e *Screen) swap() {
	old := e.bench.Study
	e.bench.SetAnalysis(old.Analysis.Swapped())
	if text := overlaytext.SwapText(e.bench.Study, &old.Fit); text != "" && e.bench.Shown().Numbers {
		e.host.Say(text)
	}
}

func (e *Screen) slidePrediction(step ui.Step) {
	x, _ := step.Times(5)
	if x == 0 || e.scatter == nil {
		return
	}
	s, stride := e.bench.Study, chart.RoundBelow(2*e.scatter.View.X.CellSize())
	// Placing a new row turns a place on the chart into a value of the column.
	moved := s.Place(s.Set.Len(), chart.Tidy(s.PlottedX(e.bench.PredictX)+float64(x)*stride), 1)
	e.bench.PredictAt(moved.Cells[0].Value)
}
