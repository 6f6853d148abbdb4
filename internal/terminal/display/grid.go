// Package display is what the views and the terminal agree on: a grid of styled
// cells, and what a terminal can show.
package display

import (
	"strings"
	"sync"
	"unicode/utf8"

	"fulcrum/internal/format"
)

// Cell is one column of a line. The zero cell is empty.
type Cell struct {
	Rune  rune
	Marks [2]rune // combining marks that follow Rune
	Style
	Width Width
}

// Width says how many columns a cell's character takes.
type Width uint8

// The widths.
const (
	Narrow Width = iota
	Wide
	Spill // the second column of a wide character
)

// AppendText appends the cell's characters.
func (c *Cell) AppendText(out []byte) []byte {
	out = utf8.AppendRune(out, max(c.Rune, ' '))
	for _, mark := range c.Marks {
		if mark != 0 {
			out = utf8.AppendRune(out, mark)
		}
	}
	return out
}

// Grid is a whole screen. Whatever is put outside it is left out.
type Grid struct {
	Width, Height int
	cells         []Cell
}

// NewGrid makes an empty grid.
func NewGrid(width, height int) *Grid {
	width, height = max(width, 0), max(height, 0)
	g := spareGrids.Get().(*Grid)
	g.Width, g.Height, g.cells = width, height, append(g.cells[:0], make([]Cell, width*height)...)
	return g
}

// spareGrids saves a large allocation for each frame, which a class makes a thousand times a second.
var spareGrids = sync.Pool{New: func() any { return new(Grid) }}

// Release lets the grid's memory be used again. Nothing may hold the grid afterwards.
func (g *Grid) Release() { spareGrids.Put(g) }

// Clear empties so many cells of a line, from x.
func (g *Grid) Clear(x, y, width int) {
	from, to := max(x, 0), min(x+width, g.Width)
	if y < 0 || y >= g.Height || from >= to {
		return
	}
	g.Put(from, y, 0, Style{}) // either end may be half of a wide character
	g.Put(to-1, y, 0, Style{})
	clear(g.cells[y*g.Width+from : y*g.Width+to])
}

// Row is the cells of a line, up to the last that is not empty.
func (g *Grid) Row(y int) []Cell {
	if y < 0 || y >= g.Height {
		return nil
	}
	row := g.cells[y*g.Width : (y+1)*g.Width]
	for len(row) > 0 && row[len(row)-1] == (Cell{}) {
		row = row[:len(row)-1]
	}
	return row
}

// At is the cell at a place.
func (g *Grid) At(x, y int) *Cell {
	if x < 0 || x >= g.Width || y < 0 || y >= g.Height {
		return &Cell{}
	}
	return &g.cells[y*g.Width+x]
}

// Put sets one narrow character, and empties what is left of a wide one beneath it.
func (g *Grid) Put(x, y int, char rune, style Style) {
	c := g.At(x, y)
	switch c.Width {
	case Spill:
		*g.At(x-1, y) = Cell{}
	case Wide:
		*g.At(x+1, y) = Cell{}
	}
	if char <= ' ' && !style.ShowsInSpace() {
		*c = Cell{}
		return
	}
	*c = Cell{Rune: max(char, ' '), Style: style}
}

// Write sets a line of text, and returns the column after it. Text is cleaned
// here, so no control character reaches a terminal.
func (g *Grid) Write(x, y int, text string, style Style) int {
	last := &Cell{}
	for _, r := range format.Clean(text) {
		width := format.RuneWidth(r)
		if width == 0 {
			last.addMark(r)
			continue
		}
		if x+width > g.Width {
			break
		}
		g.Put(x, y, r, style)
		last = g.At(x, y)
		if width == 2 && x >= 0 {
			g.Put(x+1, y, ' ', style)
			last.Width, *g.At(x+1, y) = Wide, Cell{Style: style, Width: Spill}
		}
		x += width
	}
	return x
}

// addMark drops a mark that has no character before it, or no room.
func (c *Cell) addMark(mark rune) {
	for i := range c.Marks {
		if c.Rune != 0 && c.Marks[i] == 0 {
			c.Marks[i] = mark
			return
		}
	}
}

// String is the grid as lines of text and SGR sequences, for printing. Each line ends unstyled.
func (g *Grid) String() string {
	lines := make([]string, g.Height)
	var out []byte
	for y := range lines {
		var pen Style
		out = out[:0]
		for _, c := range g.Row(y) {
			if c.Width == Spill {
				continue
			}
			if !pen.Suits(&c) {
				out, pen = pen.AppendChange(out, c.Style), c.Style
			}
			out = c.AppendText(out)
		}
		if pen != (Style{}) {
			out = pen.AppendChange(out, Style{})
		}
		lines[y] = string(out)
	}
	return strings.Join(lines, "\n")
}
