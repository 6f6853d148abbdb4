package views

import (
	"math"

	ntcanvas "github.com/NimbleMarkets/ntcharts/canvas"
	"github.com/NimbleMarkets/ntcharts/canvas/graph"

	"fulcrum/internal/chart"
	"fulcrum/internal/terminal/display"
	"fulcrum/views/scheme"
)

const dotsAcross, dotsDown = scheme.DotsAcross, scheme.DotsDown

// useOf says how much a line matters: a label may cover a faint one, and it passes behind bars.
func useOf(role chart.Role) use {
	if role < chart.Ghost {
		return byFaintLine
	}
	return byLine
}

func (c *canvas) drawLines() {
	if !c.HasTints() {
		c.traceEdges()
	}
	for _, curve := range c.plot.Chart.Curves {
		if swing, still := c.plot.Swing, curve.At; swing != nil && c.plot.Swings(curve) {
			curve.At = func(x float64) float64 { return still(x) + swing(x) }
		}
		c.traceCurve(curve)
	}
	for _, path := range c.plot.Chart.Paths {
		c.tracePath(path)
	}
	for i := range c.spots {
		if c.spots[i].trace.Dots != 0 {
			c.drawTrace(c.cellAt(i), &c.spots[i])
		}
	}
}

func (c *canvas) drawTrace(at chart.Cell, spot *spot) {
	t := spot.trace
	style := c.over(at, scheme.Ink(t.Role))
	if t.Dots&0x0f == 0 && !c.ASCII { // it lies in the lower half
		style.Background = spot.ground[chart.Lower]
	}
	switch beneath := c.grid.At(c.area.X+at.Col, c.area.Y+at.Row); {
	case spot.use != byPoint:
		c.paint(at, c.TraceGlyph(t), style, useOf(t.Role))
	case useOf(t.Role) == byFaintLine:
	case beneath.Rune == '█' && c.HasColour(): // a bar, which keeps its colour
		style.Foreground, style.Background = c.OnPoints(), beneath.Foreground
		fallthrough
	default:
		c.paint(at, c.TraceGlyph(t), style, byPoint)
	}
}

func (c *canvas) tracePath(path chart.Path) {
	for i := 1; i < len(path.Points); i++ {
		c.traceSegment(path.Role, c.toDots(path.Points[i-1]), c.toDots(path.Points[i]))
	}
}

// toDots measures from the bottom left. An infinite y becomes the edge.
func (c *canvas) toDots(at chart.XY) chart.XY {
	y := c.view.Y.Position(at.Y) * dotsDown
	if math.IsInf(y, 0) {
		y = max(-1, min(y, float64(c.area.H*dotsDown+1)))
	}
	return chart.XY{c.view.X.Position(at.X) * dotsAcross, y}
}

// traceCurve takes the curve's height at the middle of each column of dots.
func (c *canvas) traceCurve(curve chart.Curve) {
	span := curve.Span.Within(c.view.X.Range())
	if span.IsEmpty() {
		return
	}
	at := func(x float64) chart.XY { return c.toDots(chart.XY{x, curve.At(x)}) }
	from, end := at(span.Min), at(span.Max)
	ceiling := float64(c.area.H * dotsDown)
	for dot := math.Floor(from.X) + 0.5; dot < end.X+1; dot++ {
		to := at(max(span.Min, min(c.view.X.Value(dot/dotsAcross), span.Max)))
		if rise := to.Y - from.Y; !(math.Abs(rise) <= 1) {
			c.traceSegment(curve.Role, from, to)
		} else if dot < end.X+0.5 && dot > from.X-0.5 && to.Y >= 0 && to.Y < ceiling {
			c.traceDot(curve.Role, int(dot), int(to.Y), 1, rise)
		}
		from = to
	}
}

func (c *canvas) traceSegment(role chart.Role, from, to chart.XY) {
	dx, dy := to.X-from.X, to.Y-from.Y
	// ntcharts does not clip, and a far or NaN end would exhaust memory.
	from, to, visible := chart.Window{
		X: chart.Range{Max: float64(c.area.W*dotsAcross) - 1e-6},
		Y: chart.Range{Max: float64(c.area.H*dotsDown) - 1e-6},
	}.Clip(from, to)
	if !visible {
		return
	}
	for _, dot := range graph.GetLinePoints(ntcanvas.Point{X: int(from.X), Y: int(from.Y)},
		ntcanvas.Point{X: int(to.X), Y: int(to.Y)}) {
		c.traceDot(role, dot.X, dot.Y, dx, dy)
	}
}

// traceDot sets a dot of a line that runs in the direction (dx, dy), if its stroke is on there.
func (c *canvas) traceDot(role chart.Role, x, y int, dx, dy float64) {
	style, steep := c.StrokeOf(role), math.Abs(dy) > math.Abs(dx)
	along := x
	if steep {
		along = y
	}
	if along%(style.On+style.Off) >= style.On {
		return
	}
	var lean rune
	switch slope := math.Abs(dy / dx); {
	case slope > 5:
		lean = c.Glyphs.Upright
	case slope > 1.4 && dx*dy > 0:
		lean = '/'
	case slope > 1.4:
		lean = '\\'
	}
	c.setDot(role, x, y, lean)
	switch {
	case !style.Thick || c.Look.Glyphs != display.Braille:
	case steep:
		c.setDot(role, x^1, y, lean)
	case c.Present && role == chart.Own: // every other line is thick too
		c.setDot(role, x, y-1, lean)
		fallthrough
	default: // within the cell, so that it covers no more of a cloud
		c.setDot(role, x, y+1-y%dotsDown/(dotsDown-1)*2, lean)
	}
}

func (c *canvas) setDot(role chart.Role, x, y int, lean rune) {
	at := chart.Cell{Col: x / dotsAcross, Row: c.area.H - 1 - y/dotsDown}
	if x < 0 || y < 0 || !c.holds(at) {
		return
	}
	// A cell has one ink: that of its topmost line. Lesser lines are left out
	// of the cell, and the main ones share the cell.
	t := &c.spot(at).trace
	if role > t.Role && t.Role < chart.Fit {
		t.Dots = 0
	}
	t.Role = max(t.Role, role)
	if role == t.Role || role >= chart.Fit {
		t.Dots, t.Lean = t.Dots|1<<(2*(dotsDown-1-y%dotsDown)+x%dotsAcross), lean
	}
}
