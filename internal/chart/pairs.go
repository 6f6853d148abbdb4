package chart

import (
	"math"
	"slices"
	"strconv"

	"fulcrum/internal/analysis/pairs"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/pairtext"
)

// Tiles is a grid of correlations, each coloured by its value.
type Tiles struct {
	Rows, Columns []string
	At            func(column, row int) Tile
}

// Headings gives the columns' names or, if one of several does not fit, their numbers.
func (t *Tiles) Headings(fits func(name string) bool) (headings []string, numbered bool) {
	if len(t.Columns) == 1 || !slices.ContainsFunc(t.Columns, func(name string) bool { return !fits(name) }) {
		return t.Columns, false
	}
	for i := range t.Columns {
		headings = append(headings, strconv.Itoa(i+1))
	}
	return headings, true
}

// Tile is one correlation. Value is NaN if there is none.
type Tile struct {
	Value      float64
	Text, Mark string
}

// Depth is the strength of a tile's colour, from 0 to 3, with the correlation's sign.
func (t Tile) Depth() int {
	return (&Field{At: func(_, _ float64) float64 { return t.Value }, Steps: [3]float64{0.2, 0.5, 0.8}}).Shade(0, 0)
}

// tileOf is a pair's tile. A column against itself is blank.
func tileOf(p *pairs.Pair) Tile {
	if p.X == p.Y {
		return Tile{Value: math.NaN()}
	}
	tile := Tile{math.NaN(), pairtext.Short(p.R), pairtext.Sign(p.Mark.Kind)}
	if p.R.OK() {
		tile.Value = p.R.V
	}
	return tile
}

// PairTiles is the whole matrix, with x across and y down.
func PairTiles(m *pairtext.Matrix) *Tiles {
	return &Tiles{m.Names, m.Names, func(x, y int) Tile { return tileOf(m.At(x, y)) }}
}

// RankedTiles is one column of tiles: the other columns against y, the strongest first.
func RankedTiles(m *pairtext.Matrix, y int) *Tiles {
	ranked := m.Ranked(y)
	tiles := &Tiles{Columns: m.Names[y : y+1], At: func(_, row int) Tile { return tileOf(ranked[row]) }}
	for _, p := range ranked {
		tiles.Rows = append(tiles.Rows, m.Names[p.X])
	}
	return tiles
}

// PairsSheet is a figure of some of a matrix's tiles. It walks the data.
func PairsSheet(m *pairtext.Matrix, tiles *Tiles) Sheet {
	sheet := Sheet{
		Title: "Correlations of all pairs", Subtitle: m.Measure() + ", " + m.CountText(),
		Credit: TitledSheet(explain.New(m.Data)).Credit, Tiles: tiles, Notes: m.Notes(),
	}
	if len(tiles.Columns) == 1 {
		sheet.Title = "Correlations with " + tiles.Columns[0]
	}
	if m.Marked() != nil {
		sheet.Note("Marked where r misleads: ! one row decides it; g groups reverse it; ~ the data bend.")
	}
	return sheet
}
