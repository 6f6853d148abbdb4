package chart

import (
	"slices"
	"strconv"
)

// Sheet is charts that belong together on one page.
type Sheet struct {
	Title, Subtitle, Credit string
	// Notes is what a reader needs in order to trust the charts: rows left out, and how marks and bands were made.
	Notes   []string
	Charts  []Chart
	Columns int
	// Stacked is two charts that share x, the lower one smaller.
	Stacked bool
	// Tiles, if set, is drawn in place of charts.
	Tiles *Tiles
}

// Note adds the notes that are not empty.
func (sheet *Sheet) Note(texts ...string) {
	for _, text := range texts {
		if text != "" {
			sheet.Notes = append(sheet.Notes, text)
		}
	}
}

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
func (t Tile) Depth() int { return shadeOf(t.Value, [3]float64{0.2, 0.5, 0.8}) }

// MaxMultiples is the most groups that one sheet shows side by side.
const MaxMultiples = 24
