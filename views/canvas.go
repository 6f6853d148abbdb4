package views

import (
	"math"

	"github.com/NimbleMarkets/ntcharts/canvas/runes"

	"fulcrum/internal/chart"
)

// use says what a cell of a plot shows, so that nothing hides a point.
type use uint8

const (
	unused use = iota
	byLine
	byPoint
)

// canvas is the data area of a plot while it is drawn.
type canvas struct {
	*Frame
	plot   *Plot
	area   Rect
	view   chart.Viewport
	uses   []use
	traces []trace
}

func newCanvas(f *Frame, p *Plot) *canvas {
	size := p.Area.W * p.Area.H
	return &canvas{Frame: f, plot: p, area: p.Area, view: p.View, uses: make([]use, size), traces: make([]trace, size)}
}

func (c *canvas) holds(at chart.Cell) bool {
	return at.Col >= 0 && at.Col < c.area.W && at.Row >= 0 && at.Row < c.area.H
}

func (c *canvas) index(at chart.Cell) int { return at.Row*c.area.W + at.Col }

func (c *canvas) cellAt(index int) chart.Cell {
	return chart.Cell{Col: index % c.area.W, Row: index / c.area.W}
}

func (c *canvas) set(at chart.Cell, char rune, ink Ink, as use) {
	if c.holds(at) {
		c.put(c.area.X+at.Col, c.area.Y+at.Row, char, ink)
		c.uses[c.index(at)] = as
	}
}

// isFree reports whether a block of cells lies in the area and shows nothing above the given use.
func (c *canvas) isFree(block Rect, upTo use) bool {
	if block.X < 0 || block.Y < 0 || block.X+block.W > c.area.W || block.Y+block.H > c.area.H {
		return false
	}
	for row := block.Y; row < block.Y+block.H; row++ {
		for _, u := range c.uses[row*c.area.W+block.X:][:block.W] {
			if u > upTo {
				return false
			}
		}
	}
	return true
}

// label writes spans at a cell, and keeps later labels off them.
func (c *canvas) label(at chart.Cell, spans ...Span) {
	end := c.write(c.area.X+at.Col, c.area.Y+at.Row, c.area.W-at.Col, spans...)
	for col := at.Col; col < end-c.area.X; col++ {
		c.uses[at.Row*c.area.W+col] = byPoint
	}
}

// labelBeside writes text next to a cell, wherever it hides no point.
func (c *canvas) labelBeside(at chart.Cell, text Span) {
	width := c.width(text.Text)
	centred := max(0, min(at.Col-width/2, c.area.W-width))
	for _, upTo := range []use{unused, byLine} {
		for _, spot := range []chart.Cell{
			{Col: at.Col + 2, Row: at.Row}, {Col: at.Col - 1 - width, Row: at.Row}, {Col: centred, Row: at.Row - 1},
			{Col: centred, Row: at.Row + 1},
		} {
			if c.isFree(Rect{spot.Col, spot.Row, width, 1}, upTo) {
				c.label(spot, text)
				return
			}
		}
	}
}

// shadeSample is three cells of a field's shade. Sign and depth both show without colour.
func shadeSample(shade int) Span {
	ink := teal
	if shade < 0 {
		ink = gold
	}
	return Span{[...]string{"===", "---", "- -", "   ", "+ +", "+++", "###"}[shade+3], ink}
}

// drawField shades what the points and lines have left, and keeps a cell clear beside them.
func (c *canvas) drawField() {
	field := c.plot.Chart.Field
	for i := 0; field != nil && i < len(c.uses); i++ {
		at := c.cellAt(i)
		left, right := max(0, at.Col-1), min(c.area.W, at.Col+2)
		if c.isFree(Rect{left, at.Row, right - left, 1}, unused) {
			sample := shadeSample(field.Shade(c.view.X.Value(float64(at.Col)+0.5), c.view.Y.Value(float64(c.area.H-at.Row)-0.5)))
			c.set(at, rune(sample.Text[(at.Col+at.Row)%2]), sample.Ink, unused)
		}
	}
}

func (c *canvas) drawBackdrop() {
	for _, zone := range c.plot.Chart.Zones {
		c.drawZone(zone)
	}
	c.drawBars()
}

// drawZone hatches the floor of the columns that lie wholly in a zone, and names it if there is room.
func (c *canvas) drawZone(zone chart.Range) {
	from := int(max(0, min(math.Ceil(c.view.X.Position(zone.Min)), float64(c.area.W))))
	to := int(max(0, min(math.Floor(c.view.X.Position(zone.Max)), float64(c.area.W))))
	floor := Rect{c.area.X + from, c.area.Y + c.area.H - 1, to - from, 1}
	c.fill(floor, c.glyphs.zone, Muted)
	if name := " outside the data "; floor.W >= len(name)+2 {
		c.write(floor.Centred(len(name), 1).X, floor.Y, len(name), Span{name, Muted})
	}
}

// drawBars raises each column to the bar that covers its middle, in eighths of a cell.
func (c *canvas) drawBars() {
	for _, bar := range c.plot.Chart.Bars {
		if bar.Height <= 0 {
			continue
		}
		within := func(position float64) int { return int(max(0, min(math.Round(position), float64(c.area.W)))) }
		from, to := within(c.view.X.Position(bar.Span.Min)), within(c.view.X.Position(bar.Span.Max))
		if bar.Span.Length()/c.view.X.CellSize() >= 3 {
			to-- // a gap between wide bars
		}
		top := max(c.view.Y.Position(bar.Height), 0.125)
		for col := from; col < max(to, from+1); col++ {
			for row := 0; row < c.area.H && float64(row) < top-0.06; row++ {
				c.set(chart.Cell{
					Col: col, Row: c.area.H - 1 - row,
				}, c.barGlyph(bar.Role, min(1, top-float64(row))), inkOf(bar.Role), byPoint)
			}
		}
	}
}

// barGlyph gives chosen bars, which stand among others, a shape of their own where there is no colour.
func (t *Theme) barGlyph(role chart.Role, share float64) rune {
	if role == chart.Chosen && !t.colour {
		return t.glyphs.several[role]
	}
	return t.column(share)
}

// column is a cell filled from the bottom by a share above 0.
func (t *Theme) column(share float64) rune {
	if t.ASCII {
		return rune("_o#"[int(share*2.9)])
	}
	return runes.LowerBlockElementFromFloat64(max(share, 0.125))
}
