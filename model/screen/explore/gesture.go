package explore

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/model/job"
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

// resetGesture goes back to the gesture that the others start from.
func (e *Screen) resetGesture() {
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
func (idle) commit(e *Screen)       { e.resetGesture() }
func (idle) cancel(e *Screen)       { e.resetGesture() }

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
		e.resetGesture()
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

// box is the box being drawn, or nil.
func (e *Screen) box() *boxing {
	g, _ := e.gesture.(*boxing)
	return g
}

func (e *Screen) startBox(corner chart.XY) {
	g := &boxing{corner}
	e.gesture, e.Cursor, e.CursorShown = g, corner, true
	e.boxed.Forget()
	e.bench.Select()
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
	g.selectPoints(e, job.AtOnce)
	e.resetGesture()
}

func (*boxing) cancel(e *Screen) {
	e.bench.Select()
	e.resetGesture()
}

func (g *boxing) stretch(e *Screen) { g.selectPoints(e, e.bench.Cost(job.Pick)) }

// sync takes on a selection that has come from the background, and asks for the next.
func (g *boxing) sync(e *Screen) {
	if !e.bench.Cost(job.Pick).Quick() && !e.bench.ViewOnly {
		g.stretch(e)
	}
}

// boxKey is all that a box's selection depends on.
type boxKey struct {
	set    *points.Set
	view   chart.Viewport
	xs, ys chart.Range // in cells
}

// selectPoints selects those in every cell that the box touches: at once, or else as it last stood.
func (g *boxing) selectPoints(e *Screen, cost job.Cost) {
	// Hidden points cannot be clicked either, and a copy of the teacher's box may never have been drawn.
	if !e.bench.Shown().Points || e.scatter == nil {
		return
	}
	cells := func(scale chart.Scale, a, b float64) chart.Range {
		return chart.Range{Min: math.Floor(scale.Position(min(a, b))), Max: math.Floor(scale.Position(max(a, b))) + 1}
	}
	view := e.scatter.View
	key := boxKey{e.bench.Study.Set, view, cells(view.X, g.Corner.X, e.Cursor.X), cells(view.Y, g.Corner.Y, e.Cursor.Y)}
	rows, _ := e.boxed.Get(e.host.Jobs, key, cost, func() points.Rows {
		return key.set.Where(func(p points.Point) bool {
			x, y := view.X.Position(p.X), view.Y.Position(p.Y)
			return x >= key.xs.Min && x < key.xs.Max && y >= key.ys.Min && y < key.ys.Max
		})
	})
	if old := e.bench.Selection(); len(old) != len(rows) || len(rows) > 0 && &old[0] != &rows[0] {
		e.bench.Select(rows...)
	}
	e.cursorOn = e.bench.SelectionID()
}
