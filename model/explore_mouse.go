package model

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/views"
)

// press is a mouse button that is down.
type press struct {
	x, y    int
	lower   bool     // in the residual plot
	onPoint bool     // else on an empty place
	origin  chart.XY // where the point was
}

func (e *explore) mouse(ev tea.MouseEvent) {
	plots := []*views.Plot{e.scatter, e.lower}
	over := slices.IndexFunc(plots, func(p *views.Plot) bool { return p != nil && p.Area.Holds(ev.X, ev.Y) })
	switch {
	case ev.Action == tea.MouseActionMotion && e.pressed != nil:
		e.drag(ev.X-e.pressed.x, e.pressed.y-ev.Y)
	case ev.Action == tea.MouseActionRelease && e.pressed != nil:
		e.drag(ev.X-e.pressed.x, e.pressed.y-ev.Y)
		e.release()
	case ev.Action != tea.MouseActionPress || over < 0:
	case wheel(ev) != 0:
		about := e.scatter.View.Centre(e.scatter.Cell(ev.X, ev.Y))
		if over == 1 {
			about.Y = e.window.Y.Middle()
		}
		e.zoom(wheel(ev), about)
	case e.eye != nil && isClick(ev):
		if over == 0 {
			e.pressed = &press{x: ev.X, y: ev.Y}
			e.eye.grab(e.scatter, ev.X)
		}
	default:
		boxing := e.corner != nil
		e.settle()
		onPoint := !boxing && e.m.pickOn(plots[over], ev)
		if isClick(ev) {
			p, _ := e.m.only()
			e.pressed = &press{x: ev.X, y: ev.Y, lower: over == 1, onPoint: onPoint, origin: chart.XY{X: p.X, Y: p.Y}}
			if boxing && over == 0 {
				e.startBoxAtPress()
			}
		}
	}
}

func (e *explore) startBoxAtPress() {
	e.cursor = e.scatter.View.Centre(e.scatter.Cell(e.pressed.x, e.pressed.y))
	e.startBox()
}

// drag follows the mouse, which has gone some cells right and up from where it was pressed.
func (e *explore) drag(right, up int) {
	p, view := e.pressed, e.scatter.View
	if p.lower && e.lower != nil {
		view = e.lower.View
	}
	switch {
	case e.eye != nil:
		e.eye.drag(float64(up) * view.Y.CellSize())
	case right == 0 && up == 0 && e.hand == nil && e.corner == nil:
	case p.onPoint:
		if e.hand == nil && !e.pickUp() {
			return
		}
		// By the distance dragged, so that the point never jumps to the middle of a cell.
		to := chart.XY{
			X: shifted(p.origin.X, view.X.Round(float64(right)*view.X.CellSize())),
			Y: shifted(p.origin.Y, view.Y.Round(float64(up)*view.Y.CellSize())),
		}
		if to != e.hand.at {
			e.moveHand(to, true)
		}
	case p.lower:
		e.pressed = nil
	default:
		if e.corner == nil {
			e.startBoxAtPress()
		}
		e.cursor = view.Centre(e.scatter.Cell(p.x+right, p.y-up))
		e.stretchBox()
	}
}

func (e *explore) release() {
	p, fit := e.pressed, &e.m.study.Fit
	e.pressed = nil
	switch {
	case p == nil || e.eye != nil:
	case e.hand != nil:
		e.putDown()
	case e.corner != nil:
		e.closeBox()
		e.cursorShown = false
	case p.onPoint:
	case !p.lower:
		at := e.scatter.View.Centre(e.scatter.Cell(p.x, p.y))
		e.m.addPoint(at.X, at.Y)
	case e.lower != nil && fit.Slope.OK():
		at := e.lower.View.Centre(e.lower.Cell(p.x, p.y))
		e.m.addPoint(at.X, e.lower.View.Y.Round(fit.Line.At(at.X)+at.Y))
	}
}
