package views

import (
	"math"
	"math/bits"

	ntcanvas "github.com/NimbleMarkets/ntcharts/canvas"
	"github.com/NimbleMarkets/ntcharts/canvas/graph"
	"github.com/NimbleMarkets/ntcharts/canvas/runes"

	"fulcrum/internal/chart"
	"fulcrum/internal/display"
)

// Lines are drawn in braille dots, two across and four down in a cell.
const dotsAcross, dotsDown = 2, 4

// trace is the lines that cross one cell.
type trace struct {
	dots uint8      // bit 2·row + column
	role chart.Role // the topmost
	lean rune       // its stroke without braille, where it is steep; else 0
}

// useOf says how much a line matters: a label may cover a faint one, and it passes behind bars.
func useOf(role chart.Role) use {
	if role < chart.Ghost {
		return byFaintLine
	}
	return byLine
}

func (c *canvas) drawLines() {
	if !c.hasTints() {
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
		if c.spots[i].trace.dots != 0 {
			c.drawTrace(c.cellAt(i), &c.spots[i])
		}
	}
}

func (c *canvas) drawTrace(at chart.Cell, spot *spot) {
	t := spot.trace
	style := c.over(at, inkOf(t.role))
	if t.dots&0x0f == 0 && !c.ASCII { // it lies in the lower half
		style.Background = spot.ground[chart.Lower]
	}
	switch beneath := c.grid.At(c.area.X+at.Col, c.area.Y+at.Row); {
	case spot.use != byPoint:
		c.paint(at, c.traceGlyph(t), style, useOf(t.role))
	case useOf(t.role) == byFaintLine:
	case beneath.Rune == '█' && c.palette != nil: // a bar, which keeps its colour
		style.Foreground, style.Background = display.Indexed(c.palette.onPoints), beneath.Foreground
		fallthrough
	default:
		c.paint(at, c.traceGlyph(t), style, byPoint)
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
	for _, dot := range graph.GetLinePoints(ntcanvas.Point{X: int(from.X), Y: int(from.Y)}, ntcanvas.Point{X: int(to.X), Y: int(to.Y)}) {
		c.traceDot(role, dot.X, dot.Y, dx, dy)
	}
}

// traceDot sets a dot of a line that runs in the direction (dx, dy), if its stroke is on there.
func (c *canvas) traceDot(role chart.Role, x, y int, dx, dy float64) {
	style, steep := c.strokeOf(role), math.Abs(dy) > math.Abs(dx)
	along := x
	if steep {
		along = y
	}
	if along%(style.on+style.off) >= style.on {
		return
	}
	var lean rune
	switch slope := math.Abs(dy / dx); {
	case slope > 5:
		lean = c.glyphs.upright
	case slope > 1.4 && dx*dy > 0:
		lean = '/'
	case slope > 1.4:
		lean = '\\'
	}
	c.setDot(role, x, y, lean)
	switch {
	case !style.thick || c.Look.Glyphs != display.Braille:
	case steep:
		c.setDot(role, x^1, y, lean)
	case c.Present && role == chart.Own: // every other line is thick too
		c.setDot(role, x, y-1, lean)
		fallthrough
	default:
		c.setDot(role, x, y+1, lean)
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
	if role > t.role && t.role < chart.Fit {
		t.dots = 0
	}
	t.role = max(t.role, role)
	if role == t.role || role >= chart.Fit {
		t.dots, t.lean = t.dots|1<<(2*(dotsDown-1-y%dotsDown)+x%dotsAcross), lean
	}
}

func (t *Theme) traceGlyph(tr trace) rune {
	if t.Look.Glyphs == display.Braille {
		var pattern runes.PatternDots
		for bit, number := range [8]int{0, 3, 1, 4, 2, 5, 6, 7} { // braille's own numbering
			pattern[number] = tr.dots>>bit&1 == 1
		}
		return runes.BraillePatternFromPatternDots(pattern)
	}
	if own := t.strokeOf(tr.role).plain; own != 0 {
		return own
	}
	if tr.lean != 0 {
		return tr.lean
	}
	top, bottom := bits.TrailingZeros8(tr.dots)/2, (bits.Len8(tr.dots)-1)/2
	return t.glyphs.heights[[...]int{0, 0, 1, 1, 1, 2, 2}[top+bottom]]
}

// lineSample is a short stretch of a role's line, for a legend.
func (t *Theme) lineSample(role chart.Role) string {
	style := t.strokeOf(role)
	// A band shows both its edges, which tells it from a line of the same stroke.
	double := style.thick || role.IsBand()
	var sample []rune
	for cell := range 3 {
		tr := trace{role: role}
		for column := range dotsAcross {
			if (cell*dotsAcross+column)%(style.on+style.off) < style.on {
				tr.dots |= 1 << (4 + column)
				if double {
					tr.dots |= 1 << (2 + column)
				}
			}
		}
		sample = append(sample, ' ')
		if tr.dots != 0 {
			sample[cell] = t.traceGlyph(tr)
		}
	}
	return string(sample)
}
