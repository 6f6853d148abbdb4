package dataset

import (
	"cmp"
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
	t, all := s.Source.Table, Alterations{Deleted: s.Set.DeletedCount() + s.Source.Table.Saved.Deleted}
	isThere := func(row int) bool { return s.Set.At(row).State != points.Deleted }
	added := slices.Clone(t.Saved.Added)
	for row := t.Rows; row < s.Set.Len(); row++ {
		added = append(added, row)
	}
	for _, row := range added {
		if !isThere(row) {
			all.Deleted--
		} else if s.Source.Kind != Drawn {
			all.Added = append(all.Added, row)
		}
	}
	type place struct{ row, column int }
	edited, original := s.editedRows(), map[place]float64{}
	for row, r := range edited {
		for column := range r.Edited {
			if row < t.Rows && !s.IsComputed(column) {
				original[place{row, column}] = t.Columns[column].Value(row)
			}
		}
	}
	for _, m := range t.Saved.Moved {
		original[place{m.Row, m.Column}] = m.Old
	}
	for p, old := range original {
		now, isEdited := edited[p.row].Edited[p.column]
		if !isEdited {
			now = t.Columns[p.column].Value(p.row)
		}
		if now != old && !math.IsNaN(now) && isThere(p.row) && !all.Added.Has(p.row) {
			all.Moved = append(all.Moved, Moved{p.row, p.column, old, now})
		}
	}
	slices.SortFunc(all.Moved, func(a, b Moved) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	return all
}
