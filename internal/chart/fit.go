package chart

import (
	"math"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// AddLine draws a fit's line across the chart, if it has one.
func (c *Chart) AddLine(role Role, fit *stats.Fit, name string) {
	if fit.Exists() {
		c.AddFunction(role, fit.Line.At, name)
	}
}

// AddFit draws a fit's line, solid over its data and broken beyond them.
func (c *Chart) AddFit(fit *stats.Fit, name string) {
	if !fit.Exists() {
		return
	}
	c.AddCurve(Curve{Extrapolated, fit.Line.At, Range{math.Inf(-1), fit.X.Min}}, "")
	c.AddCurve(Curve{Extrapolated, fit.Line.At, Range{fit.X.Max, math.Inf(1)}}, "")
	c.AddCurve(Curve{Fit, fit.Line.At, Range{fit.X.Min, fit.X.Max}}, name)
}

// AddErrors joins points to a line, by segments or by what are squares in the view.
func (c *Chart) AddErrors(sample []XY, line stats.Line, view Viewport, squares bool) {
	const cellAspect = 2 // a cell is about twice as high as it is wide
	for _, p := range sample {
		foot := XY{p.X, line.At(p.X)}
		path := []XY{p, foot}
		if squares {
			side := math.Abs(p.Y-foot.Y) / view.Y.CellSize() * cellAspect * view.X.CellSize()
			far := p.X - math.Copysign(side, p.X-line.X0)
			path = append(path, XY{far, foot.Y}, XY{far, p.Y}, p)
		}
		c.AddPath(Error, path...)
	}
}

// Padding is the share of an axis left free at each end of the data.
const Padding = 0.03

// DataWindow holds a set's visible points, with padding. It walks the dropped ones.
func DataWindow(set *points.Set) Window {
	w, m := noWindow(), set.Moments()
	if set.DroppedCount() > 0 {
		w = Extent(DroppedOf(set, nil))
	}
	if m.N > 0 {
		w = Window{w.X.With(m.X.Min, m.X.Max), w.Y.With(m.Y.Min, m.Y.Max)}
	}
	return w.Padded(Padding)
}

// WithPrediction widens the window, if it must, to show a prediction and its interval.
func (w Window) WithPrediction(p stats.Prediction) Window {
	return w.WidenedTo(Window{w.X.With(p.X), w.Y.With(p.Y.V, p.Prediction.Low, p.Prediction.High)})
}

// WithSolutions widens the window, if it must, to show solutions. An interval far wider than the window is left to
// run off it, and so is a solution so far away that the data would be a speck.
func (w Window) WithSolutions(solutions []stats.Solution) Window {
	const maxLengths = 100
	wider := w
	for _, at := range solutions {
		if math.Abs(at.X.V-w.X.Middle()) > maxLengths*w.X.Length() ||
			math.Abs(at.Y-w.Y.Middle()) > maxLengths*w.Y.Length() {
			continue
		}
		wider = Window{wider.X.With(at.X.V), wider.Y.With(at.Y)}
		if at.Interval.High-at.Interval.Low < 3*w.X.Length() {
			wider.X = wider.X.With(at.Interval.Low, at.Interval.High)
		}
	}
	return w.WidenedTo(wider)
}

// WidenedTo pads a wider window, and leaves the same one as it is.
func (w Window) WidenedTo(wider Window) Window {
	if wider == w {
		return w
	}
	return wider.Padded(Padding)
}
