package table

import (
	"maps"
	"math"
	"slices"
	"sort"
)

// Cells holds the text of a column's cells, as pieces in row order.
type Cells []Piece

// Piece holds the cells from one block in a single string, so that ten million
// labels cost four bytes each beyond their text and nothing to the collector.
type Piece struct {
	First int      // the block's first row
	rows  []int32  // each cell's row counted from First; nil if every row has a cell
	ends  []uint32 // where each cell ends in text
	text  string
}

func (p *Piece) cell(i int) string {
	if i == 0 {
		return p.text[:p.ends[0]]
	}
	return p.text[p.ends[i-1]:p.ends[i]]
}

// At gives a row's cell, if it is stored.
func (s Cells) At(row int) (string, bool) {
	n := sort.Search(len(s), func(i int) bool { return s[i].First > row })
	if n == 0 {
		return "", false
	}
	p := &s[n-1]
	i := row - p.First
	found := i < len(p.ends)
	if p.rows != nil {
		i, found = slices.BinarySearch(p.rows, int32(i))
	}
	if !found {
		return "", false
	}
	return p.cell(i), true
}

// All yields each stored cell with its row, in order.
func (s Cells) All(yield func(int, string) bool) {
	for _, p := range s {
		for i := range p.ends {
			row := i
			if p.rows != nil {
				row = int(p.rows[i])
			}
			if !yield(p.First+row, p.cell(i)) {
				return
			}
		}
	}
}

// With gives the cells with other text in some rows.
func (s Cells) With(texts map[int]string) Cells {
	var b PieceBuilder
	rows := slices.Sorted(maps.Keys(texts))
	addBefore := func(end int) {
		for ; len(rows) > 0 && rows[0] < end; rows = rows[1:] {
			b.AddAt(rows[0], []byte(texts[rows[0]]))
		}
	}
	for row, text := range s.All {
		if addBefore(row); len(rows) == 0 || rows[0] != row {
			b.AddAt(row, []byte(text))
		}
	}
	addBefore(math.MaxInt)
	return Cells{b.Finish(0)}
}

// PieceBuilder collects cells through either Add or AddAt.
type PieceBuilder struct {
	rows []int32
	ends []uint32
	text []byte
}

// Add appends the next row's cell.
func (b *PieceBuilder) Add(cell []byte) {
	b.text = append(b.text, cell...)
	b.ends = append(b.ends, uint32(len(b.text)))
}

// AddAt appends the cell of a later row.
func (b *PieceBuilder) AddAt(row int, cell []byte) {
	b.rows = append(b.rows, int32(row))
	b.Add(cell)
}

// Finish copies out the cells and leaves the builder empty for reuse.
func (b *PieceBuilder) Finish(first int) Piece {
	p := Piece{First: first, rows: slices.Clone(b.rows), ends: slices.Clone(b.ends), text: string(b.text)}
	b.rows, b.ends, b.text = b.rows[:0], b.ends[:0], b.text[:0]
	return p
}

// Len counts the cells collected.
func (b *PieceBuilder) Len() int { return len(b.ends) }
