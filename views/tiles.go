package views

import (
	"fmt"
	"strconv"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/views/scheme"
)

// TileGrid is a box of correlations, scrolled so that the cursor's tile shows.
type TileGrid struct {
	Box         Rect
	Title, Note string
	Key         string // for the bottom border
	Tiles       *chart.Tiles
	Cursor      chart.Cell
	// First is the top left tile on show. Lay brings it up to date.
	First chart.Cell
	// Beside, if set, gives words for the right of each row.
	Beside func(row int) string
	// Concealed keeps the figures back.
	Concealed bool

	area     Rect // of the tiles
	width    int  // of a tile
	headings []string
	numbered bool
}

const (
	narrowestTile = 6 // as in "-0.58!"
	widestTile    = 19
)

// TileGridWidth is the width of a box that shows every tile, at its narrowest.
func (t *Theme) TileGridWidth(tiles *chart.Tiles) int {
	return 2 + t.widest(tiles.Rows) + 4 + narrowestTile*len(tiles.Columns)
}

func (t *Theme) widest(names []string) (width int) {
	for _, name := range names {
		width = max(width, t.width(name))
	}
	return width
}

// Lay works out the places of the tiles. It is called before drawing and picking.
func (g *TileGrid) Lay(t *Theme) {
	in, columns := g.Box.Inset(1, 1), len(g.Tiles.Columns)
	gutter := min(t.widest(g.Tiles.Rows)+1, max(in.W/3, in.W-narrowestTile*columns-3))
	if g.Beside != nil {
		gutter = min(gutter, in.W/2)
	}
	g.width = max(narrowestTile, min(t.widest(g.Tiles.Columns)+1, widestTile, (in.W-gutter)/columns))
	g.headings, g.numbered = g.Tiles.Headings(func(name string) bool { return t.width(name) < g.width })
	if g.numbered {
		gutter += len(strconv.Itoa(columns)) + 1
		g.width = max(narrowestTile, min(narrowestTile+2, (in.W-gutter)/columns))
	} else if g.Beside != nil {
		g.width = narrowestTile + 1
	}
	g.area = Rect{in.X + gutter, in.Y + 1, max(0, in.W-gutter), max(0, in.H-1)}
	follow := func(first, cursor, shown, all int) int {
		return max(0, min(max(first, cursor-shown+1), cursor, all-shown))
	}
	g.First.Col = follow(g.First.Col, g.Cursor.Col, max(1, g.area.W/g.width), columns)
	g.First.Row = follow(g.First.Row, g.Cursor.Row, max(1, g.area.H), len(g.Tiles.Rows))
}

// TileAt finds the tile at a place on the screen.
func (g *TileGrid) TileAt(x, y int) (at chart.Cell, ok bool) {
	at = chart.Cell{Col: g.First.Col + max(0, x-g.area.X)/g.width, Row: g.First.Row + y - g.area.Y}
	return at, g.area.Holds(x, y) && at.Col < len(g.Tiles.Columns) && at.Row < len(g.Tiles.Rows)
}

func (g *TileGrid) draw(f *Frame) {
	if g.Box.W < 4 || g.Box.H < 3 {
		return
	}
	lastColumn := min(len(g.Tiles.Columns), g.First.Col+g.area.W/g.width)
	lastRow := min(len(g.Tiles.Rows), g.First.Row+g.area.H)
	more := ""
	for i, hidden := range []bool{g.First.Col > 0, g.First.Row > 0, lastRow < len(g.Tiles.Rows),
		lastColumn < len(g.Tiles.Columns)} {
		if hidden {
			more += []string{"←", "↑", "↓", "→"}[i]
		}
	}
	if more != "" {
		more = "more " + more
	}
	f.box(g.Box, doc.Muted)
	f.caption(g.Box, g.Box.Y, doc.Span{g.Title, doc.Strong}, g.Note, "")
	f.caption(g.Box, g.Box.Y+g.Box.H-1, doc.Span{g.Key, doc.Muted}, more)
	xOf := func(column int) int { return g.area.X + (column-g.First.Col)*g.width }
	for column := g.First.Col; column < lastColumn; column++ {
		text, x := g.headings[column], xOf(column)
		f.write(x+max(0, g.width-1-f.width(text)), g.area.Y-1, g.area.X+g.area.W-x,
			doc.Span{text, focusInk(column == g.Cursor.Col)})
	}
	for row := g.First.Row; row < lastRow; row++ {
		x, y := g.Box.X+1, g.area.Y+row-g.First.Row
		name := doc.Span{g.Tiles.Rows[row], doc.Plain}
		if row == g.Cursor.Row {
			name.Ink = doc.Accent
		}
		if g.numbered {
			number := fmt.Sprintf("%*s ", len(g.headings[len(g.headings)-1]), g.headings[row])
			x = f.write(x, y, g.area.X-x, doc.Span{number, focusInk(row == g.Cursor.Row)})
		}
		f.write(x, y, g.area.X-x-1, name)
		for column := g.First.Col; column < lastColumn; column++ {
			g.drawTile(f, xOf(column), y, chart.Cell{Col: column, Row: row})
		}
		x = xOf(lastColumn) + 1
		if g.Beside != nil && !g.Concealed {
			f.write(x, y, g.area.X+g.area.W-x, doc.Span{g.Beside(row), doc.Muted})
		}
	}
}

func (g *TileGrid) drawTile(f *Frame, x, y int, at chart.Cell) {
	tile := g.Tiles.At(at.Col, at.Row)
	ink := scheme.TileInk(tile.Depth())
	switch {
	case tile.Text == "":
		tile.Text, ink = ".", doc.Muted
	case g.Concealed:
		tile, ink = chart.Tile{Text: "?"}, doc.Plain
	}
	if at == g.Cursor {
		ink = doc.Reversed
	}
	text := spaces(g.width-1-f.width(tile.Text)) + tile.Text + (tile.Mark + " ")[:1]
	f.write(x, y, g.width, doc.Span{text, ink})
}
