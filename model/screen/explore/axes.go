package explore

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/model/ui"
)

// fitAxes makes both charts show every point.
func (e *Screen) fitAxes() {
	s := e.bench.Study
	e.Window, e.WidenedFor, e.SolvedFor = charts.FitWindow(s), math.NaN(), ""
	e.Residuals = charts.ResidualRange(s, e.Window.Y)
	if e.Manual != nil {
		e.Residuals = e.Manual.residualRange(s)
	} else if e.host.Theme.ASCII && e.loaded != s.Loaded { // it has no half cells, so an outlier would flatten the rest
		e.Residuals = charts.BulkResidualRange(s, e.Residuals)
	}
	if !e.Window.X.Holds(e.Cursor.X) || !e.Window.Y.Holds(e.Cursor.Y) {
		e.Cursor = e.Window.Middle()
	}
}

// refitAxes fits the axes or, if they already show every point, leaves the dropped ones out.
func (e *Screen) refitAxes() {
	s, old := e.bench.Study, e.Window
	e.fitAxes()
	if e.Window != old || s.Set.DroppedCount() == 0 || s.Fit.N == 0 || e.Manual != nil {
		return
	}
	kept := *s
	kept.Set = s.Set.WithState(s.Set.Dropped(), points.Deleted)
	e.Window = chart.DataWindow(kept.Set)
	e.Residuals, e.Cursor = charts.ResidualRange(&kept, e.Window.Y), e.Window.Middle()
	e.host.Sayf("The axes now fit the points in the fit. Press %s again to include the dropped ones.", ui.ActFitAxes)
}

// zoom goes in by some notches, or out, keeping a place where it is. It ends a
// drag, whose point would otherwise part from the mouse.
func (e *Screen) zoom(notches int, about chart.XY) {
	factor := math.Pow(1.5, -float64(notches))
	e.Window = chart.Window{X: e.Window.X.Zoomed(factor, about.X), Y: e.Window.Y.Zoomed(factor, about.Y)}
	e.Residuals = e.Residuals.Zoomed(factor, 0)
	if e.pointer != nil {
		e.EndGesture()
	}
}

// scrollTo moves the window, if it must, to show a place.
func (e *Screen) scrollTo(at chart.XY) {
	shown := e.Window
	if e.scatter != nil && e.scatter.Chart.X.Range == e.Window.X && e.scatter.Chart.Y.Range == e.Window.Y {
		shown = chart.Window{X: e.scatter.View.X.Range(), Y: e.scatter.View.Y.Range()}
	}
	// Zoomed in, it slides. Showing every point, it grows, so that none is lost.
	whole := e.scatter != nil && e.scatter.Bins != nil && e.scatter.Bins.Hidden() == 0
	slide := func(wanted, shown chart.Range, v float64) chart.Range {
		moved, margin := wanted, wanted.Length()/5
		if v < shown.Min {
			moved = wanted.Shifted(v - margin - wanted.Min)
		} else if v > shown.Max {
			moved = wanted.Shifted(v + margin - wanted.Max)
		}
		if whole {
			return moved.Union(wanted)
		}
		return moved
	}
	e.Window = chart.Window{X: slide(e.Window.X, shown.X, at.X), Y: slide(e.Window.Y, shown.Y, at.Y)}
}

// cursorPlace is the round place in the cursor's cell, where a point would be added.
func (e *Screen) cursorPlace() chart.XY {
	if e.scatter == nil {
		return e.Cursor
	}
	return chart.XY{X: e.scatter.View.X.Round(e.Cursor.X), Y: e.scatter.View.Y.Round(e.Cursor.Y)}
}

// moveCursor takes a step, and returns the cell that it leads to.
func (e *Screen) moveCursor(s ui.Step) chart.Cell {
	view := e.scatter.View
	cell, _, _ := view.Locate(e.Cursor)
	x, y := s.X, s.Y
	if s.Large {
		x, y = x*max(4, view.X.Cells/8), y*max(2, view.Y.Cells/5)
	}
	cell = chart.Cell{Col: cell.Col + x, Row: cell.Row - y}
	e.Cursor, e.CursorShown = view.Centre(cell), true
	e.scrollTo(e.Cursor)
	return cell
}

// BeginLive implements [ui.Explorer].
func (e *Screen) BeginLive() {
	e.source = nil // else a copy of the same data would lend its axes
	e.sync()
	e.autoWindow, e.CursorShown = e.Window, false
}

// LiveUpdate implements [ui.Explorer].
func (e *Screen) LiveUpdate(previous *explain.Study) {
	s := e.bench.Study
	if held := e.heldPoint(); held != nil && !s.Set.At(held.Row).Visible() {
		e.resetGesture()
	} else if held != nil {
		e.bench.MarkBefore()
	}
	if e.source != s.Source {
		return
	}
	e.loaded = s.Loaded // under a log or a swap it is new each time, though the axes are the same
	if e.Window == chart.DataWindow(previous.Set) {
		e.autoWindow = e.Window
	}
	if !e.isHolding() && e.pointer == nil && e.Window == e.autoWindow {
		e.followPoints()
	}
}

// HideOverlays implements [ui.Explorer].
func (e *Screen) HideOverlays() {
	e.Show, e.Tipping, e.Manual = overlays{}, tippingState{}, nil
	if !e.isHolding() {
		e.resetGesture()
	}
}

// followTyping keeps typed points in view. A chart that began empty has no axes worth keeping.
func (e *Screen) followTyping() {
	s := e.bench.Study
	if _, shared := e.bench.Policy().OwnRow(); e.typed == e.bench.Typed || shared {
		return
	}
	e.typed = e.bench.Typed
	if s.Source.Kind == dataset.Drawn && e.bench.Shown().Guidance {
		e.fitAxes()
		e.CursorShown = false
		return
	}
	if p, one := e.bench.Only(); one {
		e.scrollTo(chart.XY{X: p.X, Y: p.Y})
	}
	if e.scatter == nil || e.scatter.Bins == nil || e.scatter.Bins.Hidden() == 0 { // else the user has zoomed in
		all := chart.DataWindow(s.Set)
		e.Window = e.Window.Union(all)
		e.Residuals = e.Residuals.Union(charts.ResidualRange(s, e.Window.Y))
	}
}

// followPoints refits the axes when a point falls outside them, or when the points fill little of them.
func (e *Screen) followPoints() {
	all := chart.DataWindow(e.bench.Study.Set)
	suits := func(data, axis chart.Range) bool { return axis.Union(data) == axis && 2*data.Length() > axis.Length() }
	if !suits(all.X, e.Window.X) || !suits(all.Y, e.Window.Y) {
		e.fitAxes()
		e.autoWindow = e.Window
	}
	e.Residuals = e.Residuals.Union(charts.ResidualRange(e.bench.Study, e.Window.Y))
}
