package dataset

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"fulcrum/internal/data/points"
)

// Alterations is how the rows differ from the original data, through edits or as a saved file says.
type Alterations struct {
	Moved   []Moved // by row, then column
	Added   points.Rows
	Deleted int
}

// Moved is a cell whose value has changed. Old is NaN if it was missing.
type Moved struct {
	Row, Column int
	Old, New    float64
}

// Alterations leaves out rows that were added and then deleted, values that were moved back,
// and the points of a blank chart, which have no original.
func (s Snapshot) Alterations() Alterations {
	t, all := s.Source.Table, Alterations{Deleted: s.deleted()}
	isThere := func(row int) bool { return s.Set.At(row).State != points.Deleted }
	for _, row := range s.added() {
		if isThere(row) && s.Source.Kind != Drawn {
			all.Added = append(all.Added, row)
		}
	}
	type place struct{ row, column int }
	moved := map[place]Moved{}
	for row, c := range s.written() {
		if _, newer := moved[place{row, c.Column}]; !newer && row < t.Rows {
			moved[place{row, c.Column}] = Moved{row, c.Column, t.Columns[c.Column].Values[row], c.Value}
		}
	}
	for _, saved := range t.Saved.Moved {
		m, again := moved[place{saved.Row, saved.Column}]
		if values := t.Columns[saved.Column].Values; !again && saved.Row < len(values) {
			m.New = values[saved.Row]
		} else if !again {
			continue
		}
		moved[place{saved.Row, saved.Column}] = Moved{saved.Row, saved.Column, saved.Old, m.New}
	}
	for m := range maps.Values(moved) {
		if m.Old != m.New && !math.IsNaN(m.New) && isThere(m.Row) && !all.Added.Has(m.Row) {
			all.Moved = append(all.Moved, m)
		}
	}
	slices.SortFunc(all.Moved, func(a, b Moved) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	return all
}

// added lists the rows that the original data did not have, deleted or not.
func (s Snapshot) added() points.Rows {
	rows := slices.Clone(s.Source.Table.Saved.Added)
	for row := s.Source.Table.Rows; row < s.Set.Len(); row++ {
		rows = append(rows, row)
	}
	return rows
}

// deleted counts the rows of the original data that are gone.
func (s Snapshot) deleted() int {
	count := s.Set.DeletedCount()
	if count > 0 {
		for _, row := range s.added() {
			if s.Set.At(row).State == points.Deleted {
				count--
			}
		}
	}
	return count + s.Source.Table.Saved.Deleted
}
