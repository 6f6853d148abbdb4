package explore

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/points"
	"fulcrum/model/ui"
)

// gesture is what the arrows and the mouse are doing. The screen is in exactly
// one: idle, pressed, movingPoint, walking, boxing or fittingLine.
type gesture interface {
	// steer moves it by an arrow key, and drag to where the mouse now is.
	steer(*Screen, ui.Step)
	drag(*Screen, *pointer)
	// commit ends it and keeps what it did; cancel ends it and takes that back.
	commit(*Screen)
	cancel(*Screen)
}

func (e *Screen) steer(s ui.Step) { e.gesture.steer(e, s) }

func (e *Screen) cancel() { e.gesture.cancel(e) }

// EndGesture implements [ui.Gesturer].
func (e *Screen) EndGesture() { e.gesture.commit(e) }

// MouseDown implements [ui.Gesturer].
func (e *Screen) MouseDown() bool { return e.pointer != nil }

// rest goes back to the gesture that the others start from.
func (e *Screen) rest() {
	e.gesture, e.pointer = idle{}, nil
	if e.Manual != nil {
		e.gesture = &fittingLine{}
	}
}

// idle is no gesture: the arrows move the cursor.
type idle struct{}

func (idle) steer(e *Screen, s ui.Step) {
	cell := e.moveCursor(s)
	if len(e.bench.Selection()) > 1 {
		return
	}
	row, onPoint := chart.NoRow, false
	if e.scatter.Bins != nil {
		row, onPoint = e.scatter.Bins.Pick(cell, 0)
	}
	if onPoint && e.bench.Study.Set.At(row).Visible() {
		e.bench.Select(row)
		e.browsedTo = e.bench.SelectionID()
	} else {
		e.bench.Select()
	}
}

func (idle) drag(*Screen, *pointer) {}
func (idle) commit(e *Screen)       { e.rest() }
func (idle) cancel(e *Screen)       { e.rest() }

// pressed is a mouse button that is down and has not moved. It becomes a click, a move or a box.
type pressed struct {
	idle
	onPoint bool // else on an empty place
}

func (g *pressed) drag(e *Screen, p *pointer) {
	switch {
	case p.right == 0 && p.up == 0:
	case g.onPoint:
		if e.pickUp() {
			e.gesture.drag(e, p)
		}
	case p.inResiduals:
		e.rest()
	default:
		e.startBox(p.start())
		e.gesture.drag(e, p)
	}
}

// click adds a point at an empty place.
func (g *pressed) click(e *Screen, p *pointer) {
	at, fit := p.start(), &e.bench.Study.Fit
	switch {
	case g.onPoint:
	case !p.inResiduals:
		e.bench.AddPoint(at.X, at.Y)
	case fit.Exists():
		e.bench.AddPoint(at.X, p.view.Y.Round(fit.Line.At(at.X)+at.Y))
	}
}

// boxing selects the points between a corner and the cursor.
type boxing struct{ Corner chart.XY }

// quickToBox is the most rows for which a box's selection follows every step.
const quickToBox = 200_000

// box is the box being drawn, or nil.
func (e *Screen) box() *boxing {
	g, _ := e.gesture.(*boxing)
	return g
}

func (e *Screen) startBox(corner chart.XY) {
	g := &boxing{corner}
	e.gesture, e.Cursor, e.CursorShown = g, corner, true
	g.stretch(e)
}

func (g *boxing) steer(e *Screen, s ui.Step) {
	e.moveCursor(s)
	g.stretch(e)
}

func (g *boxing) drag(e *Screen, p *pointer) {
	e.Cursor = p.place()
	g.stretch(e)
}

func (g *boxing) commit(e *Screen) {
	if !e.bench.Within(quickToBox) {
		g.selectPoints(e)
	}
	e.rest()
}

func (*boxing) cancel(e *Screen) {
	e.bench.Select()
	e.rest()
}

func (g *boxing) stretch(e *Screen) {
	if e.bench.Within(quickToBox) {
		g.selectPoints(e)
	} else {
		e.bench.Select()
	}
}

// selectPoints selects those in every cell that the box touches.
func (g *boxing) selectPoints(e *Screen) {
	// Hidden points cannot be clicked either, and a copy of the teacher's box may never have been drawn.
	if e.bench.Hidden.Points || e.scatter == nil {
		return
	}
	view := e.scatter.View
	cells := func(scale chart.Scale, a, b float64) chart.Range {
		return chart.Range{Min: math.Floor(scale.Position(min(a, b))), Max: math.Floor(scale.Position(max(a, b))) + 1}
	}
	xs, ys := cells(view.X, g.Corner.X, e.Cursor.X), cells(view.Y, g.Corner.Y, e.Cursor.Y)
	e.bench.Select(e.bench.Study.Set.Where(func(p points.Point) bool {
		x, y := view.X.Position(p.X), view.Y.Position(p.Y)
		return x >= xs.Min && x < xs.Max && y >= ys.Min && y < ys.Max
	})...)
	e.cursorOn = e.bench.SelectionID()
}
