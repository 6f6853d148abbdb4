package explore

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/model/job"
	"fulcrum/model/ui"
)

// gesture is what the arrows and the mouse are doing. A follower gets it, but it is not stored.
type gesture struct {
	kind   gestureKind
	corner chart.XY // of the box; the cursor is the opposite one
	held   movingPoint
	walk   walk
}

type gestureKind int

const (
	resting gestureKind = iota // the arrows move the cursor, or the user's own line
	moving
	walking // moving by itself, until an arrow takes over
	boxing
)

// EndGesture implements [ui.Explorer].
func (e *Screen) EndGesture() {
	if e.isBoxing() {
		e.selectBox(job.AtOnce)
	} else if held := e.heldPoint(); held != nil {
		e.commitMove(held.Row)
	}
	e.resetGesture()
}

// MouseDown implements [ui.Explorer].
func (e *Screen) MouseDown() bool { return e.pointer != nil }

func (e *Screen) resetGesture() { e.gesture, e.pointer = gesture{}, nil }

// steerCursor stretches any box, and otherwise selects the point that the cursor lands on.
func (e *Screen) steerCursor(s ui.Step) {
	cell := e.moveCursor(s)
	if e.isBoxing() {
		e.stretchBox()
		return
	}
	if len(e.bench.Selection()) > 1 {
		return
	}
	e.bench.Select()
	if e.scatter.Bins == nil {
		return
	}
	if row, onPoint := e.scatter.Bins.Pick(cell, 0); onPoint && e.bench.Study.Set.At(row).Visible() {
		e.bench.Select(row)
		e.browsedTo = e.bench.SelectionID()
	}
}

func (e *Screen) isBoxing() bool { return e.kind == boxing }

func (e *Screen) startBox(corner chart.XY) {
	e.gesture, e.Cursor, e.CursorShown = gesture{kind: boxing, corner: corner}, corner, true
	e.boxed.Forget()
	e.bench.Select()
	e.stretchBox()
}

func (e *Screen) cancelBox() {
	e.bench.Select()
	e.resetGesture()
}

func (e *Screen) stretchBox() { e.selectBox(e.bench.Cost(job.Pick)) }

// boxKey is all that a box's selection depends on.
type boxKey struct {
	set    *points.Set
	view   chart.Viewport
	xs, ys chart.Range // in cells
}

// selectBox selects the points in every cell that the box touches: at once, or else as it last stood.
func (e *Screen) selectBox(cost job.Cost) {
	// Hidden points cannot be clicked either, and a copy of the teacher's box may never have been drawn.
	if !e.bench.Shown().Points || e.scatter == nil {
		return
	}
	cells := func(scale chart.Scale, a, b float64) chart.Range {
		return chart.Range{Min: math.Floor(scale.Position(min(a, b))), Max: math.Floor(scale.Position(max(a, b))) + 1}
	}
	view := e.scatter.View
	key := boxKey{e.bench.Study.Set, view, cells(view.X, e.corner.X, e.Cursor.X), cells(view.Y, e.corner.Y, e.Cursor.Y)}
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
