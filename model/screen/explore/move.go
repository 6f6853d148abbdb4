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
	if w := e.walk(); w != nil {
		return &w.Point
	}
	g, _ := e.gesture.(*movingPoint)
	return g
}

// pickUp starts to move the selected point, and reports whether it could.
func (e *Screen) pickUp() bool {
	p, one := e.bench.Only()
	if !one || e.bench.Refuses(dataset.Edit{Op: dataset.Move, Rows: points.Rows{p.Row}}) {
		return false
	}
	at := chart.XY{X: p.X, Y: p.Y}
	e.gesture = &movingPoint{Row: p.Row, From: at, At: at}
	return true
}

// putDown commits a move, and says what it did.
func (e *Screen) putDown() {
	row, revision := e.heldPoint().Row, e.bench.Data.Revision()
	e.EndGesture()
	if e.bench.Data.Revision() != revision {
		e.bench.SayEdited("moved " + e.bench.Study.Name(row))
	}
}

func (g *movingPoint) moveTo(e *Screen, to chart.XY, traced bool) {
	data := e.bench.Data
	if !e.bench.Try(data.Settled().Place(g.Row, to.X, to.Y)) {
		return
	}
	g.At, g.Moved, e.Cursor = to, true, to
	if traced {
		g.Trail = slices.Concat(g.Trail[max(0, len(g.Trail)-traceLength):], data.Trace(1))
	}
}

func (g *movingPoint) steer(e *Screen, s ui.Step) {
	x, y := s.Times(10)
	view := e.scatter.View
	g.moveTo(e, chart.XY{X: shifted(g.At.X, float64(x)*view.X.FineStep()),
		Y: shifted(g.At.Y, float64(y)*view.Y.FineStep())}, true)
}

// drag moves the point by the distance dragged, so that it never jumps to the middle of a cell.
func (g *movingPoint) drag(e *Screen, p *pointer) {
	if to := roundShifted(g.From, p.distance(), p.view); to != g.At {
		g.moveTo(e, to, true)
	}
}

func (g *movingPoint) commit(e *Screen) {
	e.resetGesture()
	if e.bench.Data.Settled().Set.At(g.Row) == e.bench.Study.Set.At(g.Row) {
		e.bench.Data.Abandon()
	}
	e.bench.Commit()
}

func (g *movingPoint) cancel(e *Screen) {
	if g.Moved {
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

// walking is a point that moves outward by itself, until an arrow takes over.
type walking struct {
	Point movingPoint
	To    chart.XY
	Frame int
	// The axes from before they made room, for when the point is put back.
	Window    chart.Window
	Residuals chart.Range
}

const walkFrames = 90

// walk is the walk in progress, or nil.
func (e *Screen) walk() *walking {
	g, _ := e.gesture.(*walking)
	return g
}

// startWalk picks up the selected point, or else the last in x, and widens the axes to where it will end.
func (e *Screen) startWalk(inX bool) {
	set := e.bench.Study.Set
	if p, _ := e.bench.Only(); !p.InFit() {
		for p = set.At(-1); !p.InFit(); {
			p, _ = set.Neighbour(p, -1)
		}
		e.bench.Select(p.Row)
	}
	if !e.pickUp() {
		return
	}
	g := &walking{Point: *e.heldPoint(), Window: e.Window, Residuals: e.Residuals}
	fit, from := e.bench.Study.Fit, g.Point.From
	var by chart.XY
	if inX {
		by.X = math.Copysign(1.5*(fit.X.Max-fit.X.Min), from.X-fit.MeanX.V)
	} else {
		// Away from the line on its own side; from on the line, against the slope.
		side := cmp.Or(fit.Residual(from.X, from.Y).V, (fit.MeanX.V-from.X)*math.Copysign(1, fit.Line.Slope))
		by.Y = math.Copysign(1.8*e.Window.Y.Length(), side)
	}
	e.gesture, g.To = g, roundShifted(from, by, e.scatter.View)
	g.Point.moveTo(e, g.To, false)
	e.fitAxes()
	e.Window = chart.Window{X: e.Window.X.Union(g.Window.X), Y: e.Window.Y.Union(g.Window.Y)}
	e.Residuals = e.Residuals.Union(g.Residuals)
	g.Point.moveTo(e, from, false)
}

func (g *walking) steer(e *Screen, s ui.Step) {
	g.Frame = walkFrames
	g.Point.steer(e, s)
}

func (*walking) drag(*Screen, *pointer) {}

func (g *walking) commit(e *Screen) { g.Point.commit(e) }

func (g *walking) cancel(e *Screen) {
	e.Window, e.Residuals = g.Window, g.Residuals
	g.Point.cancel(e)
}

// Animating implements [ui.Animator].
func (e *Screen) Animating() bool { return e.walk() != nil && e.walk().Frame < walkFrames }

// Advance implements [ui.Animator].
func (e *Screen) Advance() {
	g := e.walk()
	g.Frame++
	share, from := float64(g.Frame)/walkFrames, g.Point.From
	by := chart.XY{X: share * (g.To.X - from.X), Y: share * (g.To.Y - from.Y)}
	g.Point.moveTo(e, roundShifted(from, by, e.scatter.View), g.Frame%5 == 0)
}
