package explore

import (
	"cmp"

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

func (e *Screen) Actions(menu ui.Menu) {
	e.gestureActions(menu)
	e.tippingActions(menu)
	e.cursorActions(menu)
	e.overlayActions(menu)
}

// gestureActions come first, so that they take the arrows, Enter and Esc while they apply.
func (e *Screen) gestureActions(menu ui.Menu) {
	fitting := menu.When(e.isFittingLine)
	holding := menu.When(e.isHolding).InGesture()
	inBox := menu.When(e.isBoxing).InGesture()
	predicting := func() bool { return e.bench.Predicting && len(e.bench.Selection()) == 0 }
	sliding := func() bool { return predicting() && !e.isBoxing() }
	fitting.Arrows(actSteerLine, "Raise or lower your line; left and right tilt it", e.steerLine)
	fitting.Add(actRevealLine, "enter", "Reveal the least-squares line, or hide it",
		func() { e.Manual.Revealed = !e.Manual.Revealed })
	fitting.Add(actErrors, "r", "Show your residuals as segments, as squares, or not",
		func() { e.Manual.Errors = (e.Manual.Errors + 1) % errorStyles })
	fitting.Private().Add(actTypeLine, "e", "Type your line as an equation", e.typeLine)
	fitting.Add(actLeaveEye, "esc y", "Stop fitting by eye", e.leaveManualFit)
	holding.Arrows(ui.ActCarry, "Move the held point, in steps finer than a cell", e.carry)
	holding.Add(ui.ActPutDown, "enter", "Put the held point down", e.putDown)
	holding.Add(ui.ActPutBack, "esc", "Put the held point back", e.putBack)
	inBox.Add(actCloseBox, "enter v", "Finish the box", e.EndGesture)
	inBox.Add(actCancelBox, "esc", "Cancel the box", e.cancelBox)
	menu.When(sliding).Arrows(actSlide, "Slide the prediction along the line", e.slidePrediction)
	menu.When(predicting).Add(actStopPredicting, "esc", "Stop predicting", e.bench.StopPredicting)
}

func (e *Screen) cursorActions(menu ui.Menu) {
	anyTime := menu.InGesture()
	anyTime.Arrows(ui.ActCursor, "Move the cursor; on a point, it selects it", e.steerCursor)
	menu.Add(ui.ActAdd, "a space", "Add a point at the cursor", e.addAtCursor)
	menu.Unless(e.needsOne).Add(ui.ActPickUp, "enter", "Pick the selected point up, to move it", e.pickUp)
	menu.Add("box", "v", "Select a box of points", func() { e.startBox(e.Cursor) })
	escIsFree := func() bool { return !e.bench.IsEnlarged() || len(e.bench.Selection()) > 0 }
	menu.When(escIsFree).Add(ui.ActDeselect, "esc", "Select nothing, and hide the cursor", e.deselect)
	anyTime.Add(ui.ActZoomIn, "+ =", "Zoom in", func() { e.zoom(1, e.Cursor) })
	anyTime.Add(ui.ActZoomOut, "- _", "Zoom out", func() { e.zoom(-1, e.Cursor) })
	anyTime.Add(ui.ActFitAxes, "f", "Fit the axes to the data; again, without dropped points", e.refitAxes)
}

func (e *Screen) overlayActions(menu ui.Menu) {
	show := &e.Show
	anyTime := menu.InGesture()
	anyTime.Unless(e.needsSlope).Add(actMap, "m", "Influence map: for the slope, for r, off", e.cycleMap)
	anyTime.Add("trace", "t", "Enlarge the traces of r, the slope and R²", ui.Toggle(&show.Trace))
	menu.Unless(e.needsLine).Add(actWalkY, "w", "Outlier walk: send a point outward in y",
		func() { e.startWalk(false) })
	menu.Unless(e.needsLine).Add("walk-x", "W", "Outlier walk: send a point outward in x", func() { e.startWalk(true) })
	anyTime.Add("resistant", "T", "Resistant line (Theil–Sen) and Spearman's rank correlation",
		ui.Toggle(&show.Resistant))
	anyTime.Add("lowess", "O", "LOWESS smooth", ui.Toggle(&show.Lowess))
	anyTime.Add(actBands, "b", "Confidence and prediction bands", ui.Toggle(&show.Bands))
	needsPlainLine := func() string { return cmp.Or(e.bench.Study.WhyPlainOnly("fitting by eye"), e.needsLine()) }
	menu.Unless(needsPlainLine).Add(actEye, "y", "Fit by eye: hide the line and place your own", e.startManualFit)
	anyTime.Unless(e.plainOnly("marking signs")).Add("signs", "S", "Why r has its sign: mark points by their z-scores",
		ui.Toggle(&show.Signs))
	menu.Unless(e.plainOnly("standardising")).Add("standardise", "z", "Standardise the axes, so that the slope is r",
		ui.Toggle(&show.Standardised))
	menu.Add("swap", "x", "Swap x and y", e.swap)
	menu.Add("log-x", "X", "Take the log of x, or undo that", func() { e.toggleLogs(true, false) })
	menu.Add("log-y", "Y", "Take the log of y, or undo that", func() { e.toggleLogs(false, true) })
	anyTime.Add("alone", "B", "Hide or reveal the residual plot", ui.Toggle(&show.ScatterAlone))
}

func (e *Screen) needsOne() string {
	if _, one := e.bench.Only(); one {
		return ""
	}
	return e.host.Sprintf("select one point first: click it, or press %s", ui.ActNext)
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
