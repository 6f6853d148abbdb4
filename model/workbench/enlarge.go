package workbench

import (
	"fulcrum/internal/chart"
	"fulcrum/views"
)

// Enlargement is the charts that a screen lays out while one of them has the whole body.
type Enlargement struct {
	Body  views.Rect
	Plots []*views.Plot
}

// IsEnlarged reports whether one chart has the whole body.
func (w *Workbench) IsEnlarged() bool { return w.Enlarged > 0 }

// Plot lays a chart out in its usual box, or in the whole body if it is the enlarged one.
// A screen that makes its charts with it, the main one first, needs nothing more to let them be enlarged.
func (w *Workbench) Plot(box views.Rect, c chart.Chart) *views.Plot {
	if !w.IsEnlarged() {
		return views.NewPlot(box, c)
	}
	if len(w.Enlargement.Plots)+1 == w.Enlarged {
		box = w.Enlargement.Body
	}
	p := views.NewPlot(box, c)
	w.Enlargement.Plots = append(w.Enlargement.Plots, p)
	return p
}

// Foot gives a line under some charts, and what is left of their area. It shares the status's line if that leaves it the width.
func (w *Workbench) Foot(area views.Rect, width int) (rest, foot views.Rect) {
	if w.SpareLine.W >= width {
		return area, w.SpareLine
	}
	return area.SplitY(area.H - 1)
}
