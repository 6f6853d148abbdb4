package explore

import (
	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// pointer is a mouse button that is down. It keeps the viewport in which it was
// pressed, so that a drag means the same after the axes or the layout change.
type pointer struct {
	x, y        int // where it was pressed, on the screen
	cell        chart.Cell
	view        chart.Viewport
	inResiduals bool
	right, up   int         // the cells that it has moved since
	onPoint     bool        // it was pressed on one
	line        *stats.Line // the user's own as it then was, if that is what it drags
}

// start is the middle of the cell in which it was pressed, and place that of the cell it is in now.
func (p *pointer) start() chart.XY { return p.view.Centre(p.cell) }

func (p *pointer) place() chart.XY {
	return p.view.Centre(chart.Cell{Col: p.cell.Col + p.right, Row: p.cell.Row - p.up})
}

// distance is how far it has moved, in the chart's units.
func (p *pointer) distance() chart.XY {
	return chart.XY{X: float64(p.right) * p.view.X.CellSize(), Y: float64(p.up) * p.view.Y.CellSize()}
}

func (e *Screen) mouse(event tea.MouseEvent) {
	switch event.Action {
	case tea.MouseActionMotion:
		e.dragTo(event)
	case tea.MouseActionRelease:
		e.dragTo(event)
		e.release()
	case tea.MouseActionPress:
		for _, plot := range []*views.Plot{e.scatter, e.lower} {
			if plot != nil && plot.Area.Holds(event.X, event.Y) {
				e.press(plot, event)
				return
			}
		}
	}
}

func (e *Screen) press(plot *views.Plot, event tea.MouseEvent) {
	p := &pointer{x: event.X, y: event.Y, cell: plot.Cell(event.X, event.Y), view: plot.View,
		inResiduals: plot == e.lower}
	switch {
	case ui.Wheel(event) != 0:
		about := p.start()
		if p.inResiduals {
			about.Y = e.Window.Y.Middle()
		}
		e.zoom(ui.Wheel(event), about)
	case e.isFittingLine() && ui.IsClick(event):
		if !p.inResiduals {
			p.line, e.pointer = new(e.Manual.Line), p
		}
	default:
		wasBoxing := e.isBoxing()
		e.EndGesture()
		p.onPoint = !wasBoxing && e.bench.PickOn(plot, event)
		if !ui.IsClick(event) {
			return
		}
		if e.pointer = p; wasBoxing && !p.inResiduals {
			e.startBox(p.start())
		}
	}
}

func (e *Screen) dragTo(event tea.MouseEvent) {
	p := e.pointer
	if p == nil {
		return
	}
	p.right, p.up = event.X-p.x, p.y-event.Y
	switch { // a press becomes a move or a box once it leaves its cell
	case p.line != nil:
		e.dragLine(p)
	case e.kind != resting || p.right == 0 && p.up == 0:
	case p.onPoint:
		e.pickUp()
	case p.inResiduals:
		e.resetGesture()
	default:
		e.startBox(p.start())
	}
	if e.isBoxing() {
		e.Cursor = p.place()
		e.stretchBox()
	} else if to := roundShifted(e.held.From, p.distance(), p.view); e.kind == moving && to != e.held.At {
		e.moveTo(to, true) // by the distance dragged, so that it never jumps to the middle of a cell
	}
}

// release ends a drag. A click on an empty place adds a point there.
func (e *Screen) release() {
	p, kind, fit := e.pointer, e.kind, &e.bench.Study.Fit
	if p == nil {
		return
	}
	e.putDown()
	switch at := p.start(); {
	case kind == boxing:
		e.CursorShown = false
	case kind != resting || p.onPoint || p.line != nil:
	case !p.inResiduals:
		e.bench.AddPoint(at.X, at.Y)
	case fit.Exists():
		e.bench.AddPoint(at.X, p.view.Y.Round(fit.Line.At(at.X)+at.Y))
	}
}
