package model

import (
	"fmt"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

func (e *explore) actions() []action {
	m := e.m
	holding, boxing := func() bool { return e.hand != nil }, func() bool { return e.corner != nil }
	predicting := func() bool { return m.predict != nil && len(m.selection.rows) == 0 }
	toggle := func(flag func() *bool) func() { return func() { *flag() = !*flag() } }
	needsOne := func() string {
		if _, one := m.only(); !one {
			return fmt.Sprintf("select one point first: click it, or press %s", m.keyFor("next"))
		}
		return ""
	}
	return slices.Concat(e.eyeActions(), []action{
		{id: "carry", help: "Move the held point, in steps finer than a cell", steer: e.carry, when: holding, holds: true},
		{id: "put-down", keys: keys("enter"), help: "Put the held point down", run: e.putDown, when: holding, holds: true},
		{id: "put-back", keys: keys("esc"), help: "Put the held point back", run: e.putBack, when: holding, holds: true},
		{id: "close-box", keys: keys("enter", "v"), help: "Finish the box", run: e.settle, when: boxing, holds: true},
		{id: "cancel-box", keys: keys("esc"), help: "Cancel the box", run: func() { e.corner = nil; m.choose() }, when: boxing, holds: true},
		{id: "slide", help: "Slide the prediction along the line", steer: e.slidePrediction, when: func() bool { return predicting() && !boxing() }},
		{id: "stop-predicting", keys: keys("esc"), help: "Stop predicting", run: func() { m.predict = nil }, when: predicting},

		{id: "cursor", help: "Move the cursor; on a point, it selects it", steer: e.moveCursor, holds: true},
		{id: "add", keys: keys("a", " "), help: "Add a point at the cursor", run: e.addAtCursor},
		{id: "pick-up", keys: keys("enter"), help: "Pick the selected point up, to move it", run: func() { e.pickUp() }, whyNot: needsOne},
		{id: "box", keys: keys("v"), help: "Select a box of points", run: e.startBox},
		{id: "deselect", keys: keys("esc"), help: "Select nothing, and hide the cursor", run: func() { m.choose(); e.cursorShown = false }},
		{id: "zoom-in", keys: keys("+", "="), help: "Zoom in", run: func() { e.zoom(1, e.cursor) }, holds: true},
		{id: "zoom-out", keys: keys("-", "_"), help: "Zoom out", run: func() { e.zoom(-1, e.cursor) }, holds: true},
		{id: "fit-axes", keys: keys("f"), help: "Fit the axes to the data; again, to the points in the fit alone", run: e.refitAxes, holds: true},

		{id: "map", keys: keys("m"), help: "Influence map: for the slope, for r, off", run: e.cycleMap, whyNot: e.whyNoLine, holds: true},
		{id: "trace", keys: keys("t"), help: "Trace r, the slope and R² over the edits", run: toggle(func() *bool { return &e.trace }), holds: true},
		{id: "walk-y", keys: keys("w"), help: "Outlier walk: send a point outward in y", run: func() { e.walk(false) }, whyNot: e.whyNoLine},
		{id: "walk-x", keys: keys("W"), help: "Outlier walk: send a point outward in x", run: func() { e.walk(true) }, whyNot: e.whyNoLine},
		{id: "resistant", keys: keys("T"), help: "Resistant line (Theil–Sen) and Spearman's rank correlation", run: toggle(func() *bool { return &e.resistant }), holds: true},
		{id: "lowess", keys: keys("~"), help: "LOWESS smooth", run: toggle(func() *bool { return &e.lowess }), holds: true},
		{id: "bands", keys: keys("b"), help: "Confidence and prediction bands", run: toggle(func() *bool { return &e.bands }), holds: true},
		{id: "eye", keys: keys("y"), help: "Fit by eye: hide the line and place your own", run: e.startEye, whyNot: e.whyNoLine},
		{id: "signs", keys: keys("S"), help: "Why r has its sign: mark points by their z-scores", run: toggle(func() *bool { return &e.signs }), holds: true},
		{id: "standardise", keys: keys("z"), help: "Standardise the axes, so that the slope is r", run: toggle(func() *bool { return &e.standardised })},
		{id: "swap", keys: keys("x"), help: "Swap x and y", run: e.swap},
		{id: "log-x", keys: keys("X"), help: "Take the log of x, or undo that", run: func() { axes := m.study.Analysis; axes.LogX = !axes.LogX; m.setAxes(axes) }},
		{id: "log-y", keys: keys("Y"), help: "Take the log of y, or undo that", run: func() { axes := m.study.Analysis; axes.LogY = !axes.LogY; m.setAxes(axes) }},
		{id: "alone", keys: keys("F"), help: "Give the scatter plot the residuals' room", run: toggle(func() *bool { return &e.alone }), holds: true},
	})
}

func (e *explore) whyNoLine() string {
	if fit := &e.m.study.Fit; !fit.Slope.OK() {
		return "there is " + e.m.study.Missing(fit)
	}
	return ""
}

func (e *explore) cycleMap() {
	e.influence = map[chart.Quantity]chart.Quantity{"": chart.OfSlope, chart.OfSlope: chart.OfR}[e.influence]
}

func (e *explore) swap() {
	m, old := e.m, e.m.study.Fit
	m.setAxes(m.study.Analysis.Swapped())
	if now := m.study.Fit; old.R.OK() && now.R.OK() && !old.Exact && stats.Defined(1/old.Slope.V).OK() && !m.hidden.numbers {
		m.say(fmt.Sprintf("Swapped. r stays at %s, but the line is another: its slope is %s, where the old line turned on its side would have %s.",
			format.Unit(now.R.V), format.Number(now.Slope.V), format.Number(1/old.Slope.V)))
	}
}

func (e *explore) slidePrediction(s step) {
	m := e.m
	x, _ := s.times(5)
	if x == 0 || e.scatter == nil {
		return
	}
	scale := e.scatter.View.X
	stride := chart.RoundBelow(2 * scale.CellSize())
	moved := m.study.Place(m.study.Set.Len(), chart.Tidy(m.study.PlottedX(*m.predict)+float64(x)*stride), 1)
	m.predict = &moved.Cells[0].Value
}
