package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
)

// Op is a kind of edit.
type Op string

// The kinds of edit.
const (
	Drop    Op = "drop"
	Restore Op = "restore"
	Delete  Op = "delete"
	Move    Op = "move" // writes Cells in one row
	Add     Op = "add"  // a new last row with Cells
	Reset   Op = "reset"
)

// Edit is one undoable step, as data. It speaks of the table and not of the
// chart, so it still holds after a change of columns, a swap or a log.
type Edit struct {
	Op    Op          `json:"op"`
	Rows  points.Rows `json:"rows,omitempty"`
	Cells []Cell      `json:"cells,omitempty"`
	// Filter is the one under which a row was added. The row passes it even without the cells that it tests.
	Filter string `json:"filter,omitempty"`
}

// Cell is a new value for a column, in the table's own units.
type Cell struct {
	Column int     `json:"column"`
	Value  float64 `json:"value"`
}

// String describes the edit: "drop of row 3".
func (e Edit) String() string {
	switch e.Op {
	case Reset:
		return "reset"
	case Add:
		return "addition of " + NameRows(e.Rows)
	case Delete:
		return "deletion of " + NameRows(e.Rows)
	case Restore:
		return "return of " + NameRows(e.Rows)
	}
	return string(e.Op) + " of " + NameRows(e.Rows)
}

// NameRows names a few rows by their numbers, and counts more: "rows 3 and 11", "40 rows".
func NameRows(rows points.Rows) string {
	if len(rows) == 0 || len(rows) > 5 {
		return format.Plural(len(rows), "row")
	}
	numbers := make([]string, len(rows))
	for i, row := range rows {
		numbers[i] = fmt.Sprint(row + 1)
	}
	if len(rows) == 1 {
		return "row " + numbers[0]
	}
	return "rows " + format.List(numbers, len(rows))
}

// check reports why the edit cannot be made to the data.
func (e Edit) check(s Snapshot) error {
	t, set := s.Table, s.Set
	for _, c := range e.Cells {
		if c.Column < 0 || c.Column >= len(t.Columns) || t.Columns[c.Column].Kind == table.Text {
			return fmt.Errorf("there is no numeric column %d", c.Column+1)
		}
		if s.IsComputed(c.Column) {
			return errComputed(t.Columns[c.Column])
		}
		if math.IsNaN(c.Value) || math.IsInf(c.Value, 0) {
			return errors.New("a value is out of range")
		}
		if _, ok := format.Time(c.Value); !ok && t.Columns[c.Column].Kind == table.Date {
			return errors.New("a date is out of range")
		}
	}
	switch {
	case e.Op == Reset, e.Op == Add && slices.Equal(e.Rows, points.Rows{set.Len()}):
		return nil
	case !slices.Contains([]Op{Drop, Restore, Delete, Move}, e.Op), e.Op == Move &&
		len(e.Rows) != 1, !slices.IsSorted(e.Rows):
		return fmt.Errorf("cannot make a %s", e)
	}
	for _, row := range e.Rows {
		if set.At(row).State == points.Deleted {
			return fmt.Errorf("there is no row %d: the data have %s", row+1, format.Plural(set.Len(), "row"))
		}
	}
	return nil
}

// with is the data, which must have no edit on trial, with this one on trial.
func (s Snapshot) with(e Edit) Snapshot {
	s.trial = &e
	switch e.Op {
	case Reset:
		s.Set = s.Loaded
	case Drop:
		s.Set = s.Set.WithState(e.Rows, points.Dropped)
	case Restore:
		s.Set = s.Set.WithState(e.Rows, points.Active)
	case Delete:
		s.Set = s.Set.WithState(e.Rows, points.Deleted)
	default:
		s.Set = s.placed(e)
	}
	return s
}

// placed is the set after a move or an addition.
func (s Snapshot) placed(e Edit) *points.Set {
	a, p := s.Analysis, s.Set.At(e.Rows[0])
	if a.HasFormulas() || s.Source.Withheld != nil || a.WeightColumn() != table.None {
		x, y := plotted(s.Value(a.X, p.Row), a.LogX), plotted(s.Value(a.Y, p.Row), a.LogY)
		return s.Set.WithPoint(p.Row, x, y, s.weightAt(p.Row), s.verdict(p.Row))
	}
	for _, c := range e.Cells { // this spares a walk through the history
		if c.Column == a.X {
			p.X = plotted(c.Value, a.LogX)
		}
		if c.Column == a.Y {
			p.Y = plotted(c.Value, a.LogY)
		}
	}
	return s.Set.WithPoint(p.Row, p.X, p.Y, 1, points.Passes)
}

// plotted puts a value on its axis: NaN where it has no logarithm.
func plotted(v float64, log bool) float64 {
	switch {
	case !log:
		return v
	case !(v > 0):
		return math.NaN()
	}
	// math.Log10 misses some exact powers of ten by a rounding.
	exponent := math.Log10(v)
	if whole := math.Round(exponent); math.Pow10(int(whole)) == v {
		return whole
	}
	return exponent
}
