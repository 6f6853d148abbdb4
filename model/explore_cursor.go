package model

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/points"
)

// fitAxes makes both charts show every point.
func (e *explore) fitAxes() {
	s := e.m.study
	e.window, e.predicted = chart.DataWindow(s.Set), math.NaN()
	e.residuals = chart.ResidualRange(s, e.window.Y)
	if e.eye != nil {
		e.residuals = e.eye.residualRange(s)
	}
	if !e.window.X.Holds(e.cursor.X) || !e.window.Y.Holds(e.cursor.Y) {
		e.cursor = chart.XY{X: e.window.X.Middle(), Y: e.window.Y.Middle()}
	}
}

// refitAxes fits the axes or, if they already show every point, leaves the dropped ones out.
func (e *explore) refitAxes() {
	s, old := e.m.study, e.window
	if e.fitAxes(); e.window != old || s.Set.DroppedCount() == 0 || s.Fit.N == 0 || e.eye != nil {
		return
	}
	kept := *s
	kept.Set = s.Set.WithState(s.Set.Dropped(), points.Deleted)
	e.window = chart.DataWindow(kept.Set)
	e.residuals, e.cursor = chart.ResidualRange(&kept, e.window.Y), chart.XY{X: e.window.X.Middle(), Y: e.window.Y.Middle()}
	e.m.say("The axes now fit the points in the fit. Press " + e.m.keyFor("fit-axes") + " again to include the dropped ones.")
}

// zoom goes in by some notches, or out, keeping a place where it is.
func (e *explore) zoom(notches int, about chart.XY) {
	factor := math.Pow(1.5, -float64(notches))
	e.window = chart.Window{X: e.window.X.Zoomed(factor, about.X), Y: e.window.Y.Zoomed(factor, about.Y)}
	e.residuals = e.residuals.Zoomed(factor, 0)
	if e.pressed != nil { // a drag cannot go on over another scale
		e.settle()
	}
}

// reveal moves the window, if it must, to show a place.
func (e *explore) reveal(at chart.XY) {
	shown := e.window
	if e.scatter != nil && e.scatter.Chart.X.Range == e.window.X && e.scatter.Chart.Y.Range == e.window.Y {
		shown = chart.Window{X: e.scatter.View.X.Range(), Y: e.scatter.View.Y.Range()}
	}
	// Zoomed in, it slides. Showing every point, it grows, so that none is lost.
	whole := e.scatter != nil && e.scatter.Bins != nil && e.scatter.Bins.Hidden() == 0
	slide := func(wanted *chart.Range, shown chart.Range, v float64) {
		moved := *wanted
		if margin := wanted.Length() / 5; v < shown.Min {
			moved = wanted.Shifted(v - margin - wanted.Min)
		} else if v > shown.Max {
			moved = wanted.Shifted(v + margin - wanted.Max)
		}
		if whole {
			moved = moved.Union(*wanted)
		}
		*wanted = moved
	}
	slide(&e.window.X, shown.X, at.X)
	slide(&e.window.Y, shown.Y, at.Y)
}

// cursorPlace is the round place in the cursor's cell, where a point would be added.
func (e *explore) cursorPlace() chart.XY {
	if e.scatter == nil {
		return e.cursor
	}
	return chart.XY{X: e.scatter.View.X.Round(e.cursor.X), Y: e.scatter.View.Y.Round(e.cursor.Y)}
}

func (e *explore) moveCursor(s step) {
	m, view := e.m, e.scatter.View
	cell, _, _ := view.Locate(e.cursor)
	x, y := s.x, s.y
	if s.large {
		x, y = x*max(4, view.X.Cells/8), y*max(2, view.Y.Cells/5)
	}
	cell = chart.Cell{Col: cell.Col + x, Row: cell.Row - y}
	e.cursor, e.cursorShown = view.Centre(cell), true
	e.reveal(e.cursor)

	row, onPoint := chart.NoRow, false
	if e.scatter.Bins != nil {
		row, onPoint = e.scatter.Bins.Pick(cell, 0)
	}
	switch {
	case e.corner != nil:
		e.stretchBox()
	case len(m.selection.rows) > 1:
	case onPoint && m.study.Set.At(row).Visible():
		m.choose(row)
	default:
		m.choose()
	}
}

func (e *explore) addAtCursor() {
	at := e.cursorPlace()
	e.cursorShown = true
	e.m.addPoint(at.X, at.Y)
}

func (e *explore) startBox() {
	corner := e.cursor
	e.corner, e.cursorShown = &corner, true
	e.stretchBox()
}

// quickToBox is the most rows for which a box's selection follows every step.
const quickToBox = 200_000

func (e *explore) stretchBox() {
	if e.m.within(quickToBox) {
		e.selectBox()
	} else {
		e.m.choose()
	}
}

func (e *explore) closeBox() {
	if e.corner != nil && !e.m.within(quickToBox) {
		e.selectBox()
	}
	e.corner = nil
}

// selectBox selects the points in every cell that the box touches.
func (e *explore) selectBox() {
	view := e.scatter.View
	cells := func(scale chart.Scale, a, b float64) chart.Range {
		return chart.Range{Min: math.Floor(scale.Position(min(a, b))), Max: math.Floor(scale.Position(max(a, b))) + 1}
	}
	xs, ys := cells(view.X, e.corner.X, e.cursor.X), cells(view.Y, e.corner.Y, e.cursor.Y)
	e.m.choose(e.m.study.Set.Where(func(p points.Point) bool {
		x, y := view.X.Position(p.X), view.Y.Position(p.Y)
		return x >= xs.Min && x < xs.Max && y >= ys.Min && y < ys.Max
	})...)
	e.cursorOn = e.m.selection
}
