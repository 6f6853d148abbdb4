package table

import (
	"slices"
	"sort"
)

// cellStore holds the text of a column's cells, as pieces in row order.
type cellStore []piece

// piece holds the cells from one block in a single string, so that ten million
// labels cost four bytes each beyond their text and nothing to the collector.
type piece struct {
	first int      // the block's first row
	rows  []int32  // each cell's row counted from first; nil if every row has a cell
	ends  []uint32 // where each cell ends in text
	text  string
}

func (p *piece) cell(i int) string {
	if i == 0 {
		return p.text[:p.ends[0]]
	}
	return p.text[p.ends[i-1]:p.ends[i]]
}

func (s cellStore) at(row int) (string, bool) {
	n := sort.Search(len(s), func(i int) bool { return s[i].first > row })
	if n == 0 {
		return "", false
	}
	p := &s[n-1]
	i := row - p.first
	found := i < len(p.ends)
	if p.rows != nil {
		i, found = slices.BinarySearch(p.rows, int32(i))
	}
	if !found {
		return "", false
	}
	return p.cell(i), true
}

// all yields each stored cell with its row, in order.
func (s cellStore) all(yield func(int, string) bool) {
	for _, p := range s {
		for i := range p.ends {
			row := i
			if p.rows != nil {
				row = int(p.rows[i])
			}
			if !yield(p.first+row, p.cell(i)) {
				return
			}
		}
	}
}

// pieceBuilder collects cells through either add or addAt.
type pieceBuilder struct {
	rows []int32
	ends []uint32
	text []byte
}

func (b *pieceBuilder) add(cell []byte) {
	b.text = append(b.text, cell...)
	b.ends = append(b.ends, uint32(len(b.text)))
}

func (b *pieceBuilder) addAt(row int, cell []byte) {
	b.rows = append(b.rows, int32(row))
	b.add(cell)
}

// finish copies out the cells and leaves the builder empty for reuse.
func (b *pieceBuilder) finish(first int) piece {
	p := piece{first: first, rows: slices.Clone(b.rows), ends: slices.Clone(b.ends), text: string(b.text)}
	b.rows, b.ends, b.text = b.rows[:0], b.ends[:0], b.text[:0]
	return p
}
