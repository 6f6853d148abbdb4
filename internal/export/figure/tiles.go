package figure

import (
	"image/color"
	"math"

	"fulcrum/internal/chart"
)

// maxTiles is the most rows of tiles whose names can still be read.
const maxTiles = 50

// tileInk runs from white to blue for a positive value, and to orange for a negative one. Black can be read on all
// of it.
func tileInk(v float64) color.NRGBA {
	full := rgb(0x4FA3DC)
	if v < 0 {
		full = rgb(0xF08A2C)
	}
	mix := func(c uint8) uint8 { return uint8(255 - math.Abs(v)*float64(255-c)) }
	return color.NRGBA{mix(full.R), mix(full.G), mix(full.B), 255}
}

// drawTiles names the rows at the left. Where the columns' names would not fit, both are numbered.
func (g *page) drawTiles() {
	area, tiles := g.drawHeadings(), g.sheet.Tiles
	height := min(60, area.Y.Length()/float64(len(tiles.Rows)+1))
	label := g.plain(min(16, 0.8*height), black)
	gutter := 0.0
	for _, name := range tiles.Rows {
		gutter = max(gutter, min(220, label.width(name)/lineFill))
	}
	room := area.X.Length() - gutter - 3*label.size
	width := min(170, room/float64(len(tiles.Columns)))
	left := area.X.Max - room + (room-width*float64(len(tiles.Columns)))/2
	heading, figure := g.plain(min(label.size, max(13, width/11)), black),
		g.plain(min(18, 0.7*height, width/3.4), black)
	headings, numbered := tiles.Headings(func(name string) bool { return heading.width(name) <= width*lineFill })
	if numbered {
		heading = g.plain(min(label.size, width/1.4), slate)
	}
	middleOf := func(column, row int) spot {
		return spot{left + (float64(column)+0.5)*width, area.Y.Max - (float64(row)+1.5)*height}
	}
	for column, text := range headings {
		at := spot{middleOf(column, 0).X, area.Y.Max - height + heading.size*0.7}
		heading.put(at, middle, heading.cut(text, max(width, room/float64(len(headings)))))
	}
	for row, name := range tiles.Rows {
		at := spot{left - 6, middleOf(0, row).Y}
		if numbered {
			heading.put(at, end, headings[row])
			at.X -= 1.8 * label.size
		}
		label.put(at, end, label.cut(name, gutter))
		for column := range tiles.Columns {
			g.drawTile(tiles.At(column, row), around(middleOf(column, row), width/2-0.5, height/2-0.5), figure)
		}
	}
}

func (g *page) drawTile(tile chart.Tile, b box, figure lettering) {
	ink := hairline
	if !math.IsNaN(tile.Value) {
		ink = tileInk(tile.Value)
	}
	g.fill(rectangle(b), ink)
	if tile.Mark != "" {
		figure = g.strong(figure.size)
		g.stroke(rectangle(b), solid(black, 1))
	}
	figure.put(b.Middle(), middle, tile.Text+tile.Mark)
}
