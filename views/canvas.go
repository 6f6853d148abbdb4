package views

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
	"fulcrum/views/scheme"
)

// use says what a cell of a plot shows, so that nothing hides a point.
type use uint8

const (
	unused use = iota
	byFaintLine
	byLine
	byPoint
)

// spot is what is known of one cell of a plot.
type spot struct {
	ground [2]display.Colour // by chart.Half
	trace  scheme.Trace
	use    use
}

// canvas is the data area of a plot while it is drawn, from the back to the
// front: areas, bars, lines, points, marks and labels.
type canvas struct {
	*Frame
	plot   *Plot
	area   Rect
	view   chart.Viewport
	shades *shades
	spots  []spot
}

func newCanvas(f *Frame, p *Plot) *canvas {
	c := &canvas{Frame: f, plot: p, area: p.Area, view: p.View, shades: p.shades,
		spots: make([]spot, p.Area.W*p.Area.H)}
	if c.shades == nil {
		c.shades = f.shadesFor([]*Plot{p})
	}
	for i := range c.spots {
		c.spots[i].ground = [2]display.Colour{f.Paper, f.Paper}
	}
	return c
}

func (c *canvas) holds(at chart.Cell) bool {
	return at.Col >= 0 && at.Col < c.area.W && at.Row >= 0 && at.Row < c.area.H
}

// spot returns a cell's record, or a blank one for a cell outside the area.
func (c *canvas) spot(at chart.Cell) *spot {
	if !c.holds(at) {
		return &spot{}
	}
	return &c.spots[at.Row*c.area.W+at.Col]
}

func (c *canvas) cellAt(index int) chart.Cell {
	return chart.Cell{Col: index % c.area.W, Row: index / c.area.W}
}

// paint sets a cell's character and its whole style.
func (c *canvas) paint(at chart.Cell, char rune, style display.Style, as use) {
	if c.holds(at) {
		c.grid.Put(c.area.X+at.Col, c.area.Y+at.Row, char, style)
		c.spot(at).use = as
	}
}

// set draws a character over the ground of its cell.
func (c *canvas) set(at chart.Cell, char rune, ink doc.Ink, as use) {
	c.paint(at, char, c.over(at, ink), as)
}

// over is an ink on the ground of a cell.
func (c *canvas) over(at chart.Cell, ink doc.Ink) display.Style {
	style := c.Styles[ink]
	if style.Attributes&display.Reverse == 0 {
		style.Background = c.spot(at).ground[chart.Upper]
	}
	return style
}

// paintHalves gives each half of a cell a colour. The half in front is the one that the character draws.
func (c *canvas) paintHalves(at chart.Cell, colours [2]display.Colour, front chart.Half, as use) {
	style := display.Style{Foreground: colours[front], Background: colours[1-front]}
	c.paint(at, [...]rune{chart.Lower: '▄', chart.Upper: '▀'}[front], style, as)
}

// isFree reports whether a block of cells lies in the area and shows nothing above the given use.
func (c *canvas) isFree(block Rect, upTo use) bool {
	if block.X < 0 || block.Y < 0 || block.X+block.W > c.area.W || block.Y+block.H > c.area.H {
		return false
	}
	for row := block.Y; row < block.Y+block.H; row++ {
		for col := block.X; col < block.X+block.W; col++ {
			if c.spots[row*c.area.W+col].use > upTo {
				return false
			}
		}
	}
	return true
}
