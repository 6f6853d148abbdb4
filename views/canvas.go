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
		for _, spot := range []chart.Cell{{Col: at.Col + 2, Row: at.Row}, {Col: at.Col - 1 - width, Row: at.Row}, {Col: centred, Row: at.Row - 1}, {Col: centred, Row: at.Row + 1}} {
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

func (c *canvas) drawBackdrop() {
	field, zones := c.plot.Chart.Field, c.plot.Chart.Zones
	for col := 0; col < c.area.W && (field != nil || zones != nil); col++ {
		x := c.view.X.Value(float64(col) + 0.5)
		outside := false
		for _, zone := range zones {
			outside = outside || zone.Holds(c.view.X.Value(float64(col))) && zone.Holds(c.view.X.Value(float64(col+1)))
		}
		for row := range c.area.H {
			at := chart.Cell{Col: col, Row: row}
			if field != nil {
				sample := shadeSample(field.Shade(x, c.view.Y.Value(float64(c.area.H-row)-0.5)))
				c.set(at, rune(sample.Text[(col+row)%2]), sample.Ink, unused)
			} else if outside && (col+row*2)%6 == 0 {
				c.set(at, c.glyphs.zone, Muted, unused)
			}
		}
	}
	c.drawBars()
}

// drawBars raises each column to the bar that covers its middle, in eighths of a cell.
func (c *canvas) drawBars() {
	floor := int(max(0, c.view.Y.Position(0)))
	for _, bar := range c.plot.Chart.Bars {
		if bar.Height <= 0 {
			continue
		}
		within := func(position float64) int { return int(max(0, min(math.Round(position), float64(c.area.W)))) }
		from, to := within(c.view.X.Position(bar.Span.Min)), within(c.view.X.Position(bar.Span.Max))
		if to-from > 2 {
			to-- // a gap between wide bars
		}
		top := max(c.view.Y.Position(bar.Height), float64(floor)+0.125)
		for col := from; col < max(to, from+1); col++ {
			for row := floor; row < c.area.H && float64(row) < top-0.06; row++ {
				char := c.column(min(1, top-float64(row)))
				if bar.Role == chart.Chosen && !c.colour { // it stands among other bars
					char = c.glyphs.several[chart.Chosen]
				}
				c.set(chart.Cell{Col: col, Row: c.area.H - 1 - row}, char, inkOf(bar.Role), byPoint)
			}
		}
	}
}

// column is a cell filled from the bottom by a share above 0.
func (t *Theme) column(share float64) rune {
	if t.ASCII {
		return rune("_o#"[int(share*2.9)])
	}
	return runes.LowerBlockElementFromFloat64(max(share, 0.125))
}
