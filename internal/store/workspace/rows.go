package workspace

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/fnv"
	"math"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// appendCell appends 0 for a missing cell, 1 and the bits of a value, or 2, a length and text.
func appendCell(b []byte, c *table.Column, row int) []byte {
	if c.Kind != table.Text && !math.IsNaN(c.Values[row]) {
		return binary.LittleEndian.AppendUint64(append(b, 1), math.Float64bits(c.Values[row]))
	}
	text := c.Text(row)
	if text == "" {
		return append(b, 0)
	}
	return append(binary.AppendUvarint(append(b, 2), uint64(len(text))), text...)
}

// rowsDigest is the SHA-256 of the first rows' cells, column by column.
func rowsDigest(columns []*table.Column, rows int) string {
	hash := sha256.New()
	w := bufio.NewWriterSize(hash, 64<<10)
	for _, c := range columns {
		for row := range rows {
			_, _ = w.Write(appendCell(w.AvailableBuffer(), c, row)) // a hash takes every write
		}
	}
	_ = w.Flush()
	return hex.EncodeToString(hash.Sum(nil))
}

// fingerprints recognise the edited rows in a file that has changed.
type fingerprints struct {
	Columns []int         `json:"columns"` // those that they cover; the first is numeric
	Rows    []fingerprint `json:"rows"`
}

type fingerprint struct {
	Row  int    `json:"row"`
	Hash uint64 `json:"hash"` // FNV-1a of the row's cells
	// Rows that are alike in these columns are told apart by their order, as long as their number stays the same.
	Nth int `json:"nth,omitempty"`
	Of  int `json:"of"`
}

// maxFingerprints bounds a record's size. Edits to more rows are not matched with a changed file.
const maxFingerprints = 100_000

func fingerprintsOf(d *dataset.Dataset) (f fingerprints) {
	t, a := d.Source().Table, d.Analysis()
	for _, j := range []int{a.X, a.Y, a.Label} {
		f.Columns = append(f.Columns, d.Settled().Inputs(j)...)
	}
	if len(f.Columns) == 0 {
		return f
	}
	edits, _ := d.History()
	var rows []int
	for _, e := range edits {
		if len(rows)+len(e.Rows) <= maxFingerprints {
			rows = append(rows, e.Rows.Below(t.Rows)...)
		}
	}
	slices.Sort(rows)
	columns := pick(t, f.Columns)
	// Most rows are ruled out by their x alone.
	var mayMatch [1 << 16]bool
	slot := func(row int) uint64 {
		if columns[0].Kind == table.Text {
			return 0
		}
		return math.Float64bits(columns[0].Values[row]) * 0x9e3779b97f4a7c15 >> 48
	}
	for _, row := range slices.Compact(rows) {
		f.Rows, mayMatch[slot(row)] = append(f.Rows, fingerprint{Row: row, Hash: hashRow(columns, row)}), true
	}
	alike := f.find(columns, t.Rows, func(row int) bool { return mayMatch[slot(row)] })
	for i, p := range f.Rows {
		f.Rows[i].Nth, _ = slices.BinarySearch(alike[p.Hash], p.Row)
		f.Rows[i].Of = len(alike[p.Hash])
	}
	return f
}

func pick(t *table.Table, indexes []int) (columns []*table.Column) {
	for _, j := range indexes {
		columns = append(columns, t.Columns[j])
	}
	return columns
}

func hashRow(columns []*table.Column, row int) uint64 {
	cells := make([]byte, 0, 64)
	for _, c := range columns {
		cells = appendCell(cells, c, row)
	}
	hash := fnv.New64a()
	hash.Write(cells)
	return hash.Sum64()
}

// find lists the rows that have each fingerprint's hash.
func (f fingerprints) find(columns []*table.Column, rows int, mayMatch func(row int) bool) map[uint64][]int {
	alike := map[uint64][]int{}
	for _, p := range f.Rows {
		alike[p.Hash] = nil
	}
	for row := 0; row < rows && len(alike) > 0; row++ {
		if !mayMatch(row) {
			continue
		}
		hash := hashRow(columns, row)
		if found, wanted := alike[hash]; wanted {
			alike[hash] = append(found, row)
		}
	}
	return alike
}

// match finds the fingerprinted rows in another table, whose columns m gives.
func (f fingerprints) match(t *table.Table, m dataset.Match) func(old int) (int, bool) {
	var indexes []int
	for _, j := range f.Columns {
		if j < 0 || j >= len(m.Columns) || m.Columns[j] == table.None {
			return func(int) (int, bool) { return 0, false }
		}
		indexes = append(indexes, m.Columns[j])
	}
	alike, rows := f.find(pick(t, indexes), t.Rows, func(int) bool { return true }), map[int]int{}
	for _, p := range f.Rows {
		if found := alike[p.Hash]; len(found) == p.Of && p.Nth >= 0 && p.Nth < p.Of {
			rows[p.Row] = found[p.Nth]
		}
	}
	return func(old int) (int, bool) {
		row, found := rows[old]
		return row, found
	}
}
