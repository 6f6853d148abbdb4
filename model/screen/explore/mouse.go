package explore

import (
	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// pointer is a mouse button that is down. It keeps the viewport in which it was
// pressed, so that a drag means the same after the axes or the layout change.
type pointer struct {
	x, y        int // where it was pressed, on the screen
	cell        chart.Cell
	view        chart.Viewport
	inResiduals bool
	right, up   int // the cells that it has moved since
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

func (e *Screen) Mouse(event tea.MouseEvent) {
	if e.scrubTipping(event) {
		return
	}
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
			e.grabLine(p.start().X)
			e.pointer = p
		}
	default:
		wasBoxing := e.box() != nil
		e.EndGesture()
		onPoint := !wasBoxing && e.bench.PickOn(plot, event)
		if !ui.IsClick(event) {
			return
		}
		e.gesture, e.pointer = &pressed{onPoint: onPoint}, p
		if wasBoxing && !p.inResiduals {
			e.startBox(p.start())
		}
	}
}

func (e *Screen) dragTo(event tea.MouseEvent) {
	if p := e.pointer; p != nil {
		p.right, p.up = event.X-p.x, p.y-event.Y
		e.gesture.drag(e, p)
	}
}

func (e *Screen) release() {
	p := e.pointer
	if p == nil {
		return
	}
	switch g := e.gesture.(type) {
	case *pressed:
		e.EndGesture()
		g.click(e, p)
	case *movingPoint:
		e.putDown()
	case *boxing:
		e.EndGesture()
		e.CursorShown = false
	default:
		e.EndGesture()
	}
}
