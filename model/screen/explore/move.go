package explore

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/model/ui"
)

// movingPoint is a point being moved. Its moves are trials, and one edit when it is put down.
type movingPoint struct {
	Row      int
	From, At chart.XY
	Moved    bool
	Trail    []dataset.Headline // the figures along the way; never changed in place
}

// traceLength is the most figures in the trace, of edits and again of one move.
const traceLength = 60

// heldPoint is the point that is being moved or is walking, or nil.
func (e *Screen) heldPoint() *movingPoint {
	return ui.Either(e.isHolding(), &e.held, nil)
}

func (e *Screen) isHolding() bool { return e.kind == moving || e.kind == walking }

// pickUp starts to move the selected point, if it may be.
func (e *Screen) pickUp() {
	p, one := e.bench.Only()
	if one && !e.bench.Refuses(dataset.Edit{Op: dataset.Move, Rows: points.Rows{p.Row}}) {
		at := chart.XY{X: p.X, Y: p.Y}
		e.gesture = gesture{kind: moving, held: movingPoint{Row: p.Row, From: at, At: at}}
	}
}

// putDown ends the gesture, and says what any move did.
func (e *Screen) putDown() {
	row, revision := e.held.Row, e.bench.Data.Revision()
	e.EndGesture()
	if e.bench.Data.Revision() != revision {
		e.bench.SayEdited("moved " + e.bench.Study.Name(row))
	}
}

func (e *Screen) moveTo(to chart.XY, traced bool) {
	g, data := &e.held, e.bench.Data
	if !e.bench.Try(data.Settled().Place(g.Row, to.X, to.Y)) {
		return
	}
	g.At, g.Moved, e.Cursor = to, true, to
	if traced {
		g.Trail = slices.Concat(g.Trail[max(0, len(g.Trail)-traceLength):], data.Trace(1))
	}
}

func (e *Screen) carry(s ui.Step) {
	x, y := s.Times(10)
	at, view := e.held.At, e.scatter.View
	e.walk.Frame = walkFrames
	e.moveTo(chart.XY{X: shifted(at.X, float64(x)*view.X.FineStep()), Y: shifted(at.Y, float64(y)*view.Y.FineStep())},
		true)
}

func (e *Screen) commitMove(row int) {
	e.resetGesture() // first, since a class's plot may change under the commit
	if e.bench.Data.Settled().Set.At(row) == e.bench.Study.Set.At(row) {
		e.bench.Data.Abandon()
	}
	e.bench.Commit()
}

func (e *Screen) putBack() {
	if e.kind == walking {
		e.Window, e.Residuals = e.walk.Window, e.walk.Residuals
	}
	if e.held.Moved {
		e.bench.Before = nil
	}
	e.resetGesture()
	e.cursorOn = 0
	e.bench.Data.Abandon()
}

// shifted moves v by a distance, and leaves it exactly as it is for none.
func shifted(v, by float64) float64 {
	if by == 0 {
		return v
	}
	if sum := v + by; math.Abs(sum) > 1e-12*math.Abs(by) {
		return chart.Tidy(sum)
	}
	return 0
}

// roundShifted moves a place by a distance that is rounded to suit the view.
func roundShifted(from, by chart.XY, view chart.Viewport) chart.XY {
	return chart.XY{X: shifted(from.X, view.X.Round(by.X)), Y: shifted(from.Y, view.Y.Round(by.Y))}
}

// trace is the figures after each edit, and then along the present move.
func (e *Screen) trace() []dataset.Headline {
	trace, held := e.bench.Data.Trace(traceLength), e.heldPoint()
	if held == nil || len(held.Trail) == 0 {
		return trace
	}
	now := len(trace) - 1
	return slices.Concat(trace[:now], held.Trail[:len(held.Trail)-1], trace[now:])
}

// walk takes the held point outward.
type walk struct {
	To    chart.XY
	Frame int
	// The axes from before they made room, for when the point is put back.
	Window    chart.Window
	Residuals chart.Range
}

const walkFrames = 90

// startWalk picks up the selected point, or else the last in x, and widens the axes to where it will end.
func (e *Screen) startWalk(inX bool) {
	set := e.bench.Study.Set
	if p, _ := e.bench.Only(); !p.InFit() {
		for p = set.At(-1); !p.InFit(); {
			p, _ = set.Neighbour(p, -1)
		}
		e.bench.Select(p.Row)
	}
	if e.pickUp(); !e.isHolding() {
		return
	}
	fit, from := e.bench.Study.Fit, e.held.From
	var by chart.XY
	if inX {
		by.X = math.Copysign(1.5*(fit.X.Max-fit.X.Min), from.X-fit.MeanX.V)
	} else {
		// Away from the line on its own side; from on the line, against the slope.
		side := cmp.Or(fit.Residual(from.X, from.Y).V, (fit.MeanX.V-from.X)*math.Copysign(1, fit.Line.Slope))
		by.Y = math.Copysign(1.8*e.Window.Y.Length(), side)
	}
	e.kind, e.walk = walking, walk{To: roundShifted(from, by, e.scatter.View), Window: e.Window, Residuals: e.Residuals}
	e.moveTo(e.walk.To, false)
	e.fitAxes()
	e.Window, e.Residuals = e.Window.Union(e.walk.Window), e.Residuals.Union(e.walk.Residuals)
	e.moveTo(from, false)
}

// Animating implements [ui.Animator].
func (e *Screen) Animating() bool { return e.kind == walking && e.walk.Frame < walkFrames }

// Advance implements [ui.Animator].
func (e *Screen) Advance() {
	g := &e.walk
	g.Frame++
	share, from := float64(g.Frame)/walkFrames, e.held.From
	by := chart.XY{X: share * (g.To.X - from.X), Y: share * (g.To.Y - from.Y)}
	e.moveTo(roundShifted(from, by, e.scatter.View), g.Frame%5 == 0)
}
