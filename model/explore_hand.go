package model

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/points"
)

// hand is a point being moved. Its moves are trials, and one edit when it is put down.
type hand struct {
	row   int
	at    chart.XY
	moved bool
	trail []dataset.Headline // the figures along the way
	walk  *walk
}

// walk sends a point outward by itself.
type walk struct {
	from, to chart.XY
	frame    int
	// The axes from before they made room, for when the point is put back.
	window    chart.Window
	residuals chart.Range
}

const (
	walkFrames  = 90
	traceLength = 60
)

func (h *hand) walks() bool { return h != nil && h.walk != nil }

// traceAfter is the figures after each edit, and then along the present move.
func (h *hand) traceAfter(data *dataset.Dataset) []dataset.Headline {
	trace := data.Trace(traceLength)
	if h == nil || len(h.trail) == 0 {
		return trace
	}
	now := len(trace) - 1
	return slices.Concat(trace[:now], h.trail[:len(h.trail)-1], trace[now:])
}

func (e *explore) pickUp() bool {
	p, one := e.m.only()
	if !one || e.m.refuses(dataset.Edit{Op: dataset.Move, Rows: points.Rows{p.Row}}) {
		return false
	}
	e.hand = &hand{row: p.Row, at: chart.XY{X: p.X, Y: p.Y}}
	return true
}

func (e *explore) moveHand(to chart.XY, traced bool) {
	m, h := e.m, e.hand
	if !m.try(m.data.Settled().Place(h.row, to.X, to.Y)) {
		return
	}
	h.at, h.moved, e.cursor = to, true, to
	if traced {
		h.trail = append(h.trail[max(0, len(h.trail)-traceLength):], m.data.Trace(1)...)
	}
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

func (e *explore) carry(s step) {
	x, y := s.times(10)
	view, h := e.scatter.View, e.hand
	if h.walks() {
		h.walk.frame = walkFrames
	}
	e.moveHand(chart.XY{X: shifted(h.at.X, float64(x)*view.X.FineStep()), Y: shifted(h.at.Y, float64(y)*view.Y.FineStep())}, true)
}

// settle puts down a held point and finishes a box.
func (e *explore) settle() {
	e.closeBox()
	if e.pressed = nil; e.hand == nil {
		return
	}
	m, row := e.m, e.hand.row
	e.hand = nil
	if m.data.Settled().Set.At(row) == m.study.Set.At(row) {
		m.data.Abandon()
	}
	m.commit()
	m.refresh()
}

func (e *explore) putDown() {
	m, row, revision := e.m, e.hand.row, e.m.data.Revision()
	if e.settle(); m.data.Revision() != revision {
		m.sayEdited("moved " + m.study.Name(row))
	}
}

func (e *explore) putBack() {
	if w := e.hand.walk; w != nil {
		e.window, e.residuals = w.window, w.residuals
	}
	if e.hand.moved {
		e.m.before = nil
	}
	e.hand, e.pressed, e.cursorOn = nil, nil, nil
	e.m.data.Abandon()
}

// walk picks up the selected point, or else the last in x, and makes room for its journey.
func (e *explore) walk(inX bool) {
	m := e.m
	if p, _ := m.only(); !p.InFit() {
		for p, _ = m.study.Set.Neighbour(m.study.Set.At(-1), -1); !p.InFit(); {
			p, _ = m.study.Set.Neighbour(p, -1)
		}
		m.choose(p.Row)
	}
	if !e.pickUp() {
		return
	}
	fit, from, view := m.study.Fit, e.hand.at, e.scatter.View
	to := from
	if inX {
		to.X = shifted(from.X, view.X.Round(math.Copysign(1.5*(fit.X.Max-fit.X.Min), from.X-fit.MeanX.V)))
	} else {
		// Away from the line on its own side; from on the line, against the slope.
		side := cmp.Or(fit.Residual(from.X, from.Y).V, (fit.MeanX.V-from.X)*math.Copysign(1, fit.Slope.V))
		to.Y = shifted(from.Y, view.Y.Round(math.Copysign(1.8*e.window.Y.Length(), side)))
	}
	e.hand.walk = &walk{from: from, to: to, window: e.window, residuals: e.residuals}
	e.moveHand(to, false)
	e.fitAxes()
	e.window = chart.Window{X: e.window.X.Union(e.hand.walk.window.X), Y: e.window.Y.Union(e.hand.walk.window.Y)}
	e.residuals = e.residuals.Union(e.hand.walk.residuals)
	e.moveHand(from, false)
}

func (e *explore) animating() bool { return e.hand.walks() && e.hand.walk.frame < walkFrames }

func (e *explore) advance() {
	w, view := e.hand.walk, e.scatter.View
	w.frame++
	share := float64(w.frame) / walkFrames
	e.moveHand(chart.XY{
		X: shifted(w.from.X, view.X.Round(share*(w.to.X-w.from.X))),
		Y: shifted(w.from.Y, view.Y.Round(share*(w.to.Y-w.from.Y))),
	}, w.frame%5 == 0)
}
