package dataset

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
)

// IsComputed reports whether a column comes from a formula.
func (s Snapshot) IsComputed(column int) bool { return column >= len(s.Source.Table.Columns) }

// Inputs lists the source's columns from which some columns come: themselves, unless they are computed.
func (s Snapshot) Inputs(columns ...int) []int { return s.formulas.inputs(columns...) }

// FilterInputs lists the columns that the filter names.
func (s Snapshot) FilterInputs() []int {
	if s.formulas.filter == nil {
		return nil
	}
	return s.formulas.filter.Inputs
}

// Filter is the test that the rows on show have passed, safe to show; or "".
func (s Snapshot) Filter() string {
	own, earlier := format.Clean(s.Analysis.Where), s.Source.Filter
	if own != "" && earlier != "" {
		return "(" + earlier + ") and (" + own + ")"
	}
	return own + earlier
}

// DataTitle names the source, and the filter if there is one.
func (s Snapshot) DataTitle() string {
	if filter := s.Filter(); filter != "" {
		return s.Source.Title() + " where " + filter
	}
	return s.Source.Title()
}

// editedRows gives each row that an edit wrote, as formulas see it.
func (s Snapshot) editedRows() map[int]formula.Row {
	cells := map[int]map[int]float64{}
	for row, c := range s.written() {
		if cells[row] == nil {
			cells[row] = map[int]float64{}
		}
		if _, newer := cells[row][c.Column]; !newer {
			cells[row][c.Column] = c.Value
		}
	}
	rows := make(map[int]formula.Row, len(cells))
	for row, edited := range cells {
		rows[row] = s.formulas.row(row, edited)
	}
	return rows
}

// editedRow is one row as formulas see it.
func (s Snapshot) editedRow(row int) formula.Row {
	edited := map[int]float64{}
	for at, c := range s.written() {
		if _, newer := edited[c.Column]; at == row && !newer {
			edited[c.Column] = c.Value
		}
	}
	return s.formulas.row(row, edited)
}

// Categories is a column to take groups from, with the edits to it or to its inputs.
func (s Snapshot) Categories(column int) *table.Column {
	if !s.IsComputed(column) {
		return s.editedColumn(column)
	}
	c := s.Column(column)
	edited := s.editedRows()
	if len(edited) == 0 {
		return c
	}
	f := s.formulas.computed[column-s.formulas.own]
	current := computeColumn(context.Background(), f, s.Set.Len(), func(row int) formula.Row {
		r := edited[row]
		r.Index = row
		return r
	})
	current.Name, current.Formula = c.Name, c.Formula
	return current
}

// Groups is [table.Column.Groups] for the rows that pass the filter and are not deleted.
func (s Snapshot) Groups(column int) (codes []int32, names []string) {
	codes, all := s.Categories(column).Groups()
	if s.Set.FilteredCount()+s.Set.DeletedCount() == 0 {
		return codes, all
	}
	renumbered := slices.Repeat([]int32{-1}, len(all))
	for row, code := range codes {
		if code < 0 {
			continue
		}
		if renumbered[code] < 0 && s.Set.Includes(row) {
			renumbered[code], names = int32(len(names)), append(names, all[code])
		}
		codes[row] = renumbered[code]
	}
	return codes, names
}

// NonePass is an error if the filter leaves out every row.
func (s Snapshot) NonePass() error {
	set := s.Set
	if set.FilteredCount() == 0 || set.FilteredCount() < set.Len()-set.DeletedCount() {
		return nil
	}
	return errors.New("no row passes the filter " + s.Filter())
}

// verdict tests a row as it stands. An added row has only x and y, so of the tests of other columns it passes only
// its own.
func (s Snapshot) verdict(r formula.Row) points.Verdict {
	if withheld := s.Source.Withheld; r.Index < len(withheld) && withheld[r.Index] != points.Passes {
		return withheld[r.Index]
	}
	if s.formulas.filter == nil {
		return points.Passes
	}
	verdict := verdictOf(s.formulas.filter.Number(r))
	if verdict == points.Unknown && s.AddedUnder(r.Index) == s.Analysis.Where {
		return points.Passes
	}
	return verdict
}

// AddedUnder is the filter under which a row was added, or "".
func (s Snapshot) AddedUnder(row int) string {
	if saved := &s.Source.Table.Saved; row < s.Source.Table.Rows {
		if filter, ok := saved.AddedUnder[row]; ok {
			return filter
		}
		if points.Rows(saved.Added).Has(row) && !points.Rows(saved.AddedOutside).Has(row) {
			return saved.Analysis.Get("where")
		}
		return ""
	}
	adds := func(e Edit) bool { return e.Op == Add && e.Rows[0] == row }
	if s.trial != nil && adds(*s.trial) {
		return s.trial.Filter
	}
	for _, e := range slices.Backward(s.edits) {
		if adds(e) {
			return e.Filter
		}
	}
	return ""
}

// loadedVerdicts tests every row of the source.
func (s Snapshot) loadedVerdicts() []points.Verdict {
	verdicts, added := s.formulas.verdicts, s.Source.Table.Saved.Added
	if verdicts == nil {
		return s.Source.Withheld
	}
	if s.Source.Withheld != nil || added != nil {
		verdicts = slices.Clone(verdicts)
	}
	for _, row := range added {
		if verdicts[row] == points.Unknown && s.AddedUnder(row) == s.formulas.where {
			verdicts[row] = points.Passes
		}
	}
	for row, withheld := range s.Source.Withheld {
		if withheld != points.Passes {
			verdicts[row] = withheld
		}
	}
	return verdicts
}

// WhyHidden says why a user may not make an edit that would take its point off the chart; nil if it would not.
func (s Snapshot) WhyHidden(e Edit) error {
	weights := s.Analysis.WeightColumn()
	if s.formulas.filter == nil && weights == table.None || len(e.Cells) == 0 || e.check(s) != nil {
		return nil
	}
	s.trial = &e
	if !points.Usable(s.Set.Model().Weights, s.weightAt(e.Rows[0])) {
		return errors.New("a point there would be left out for its value of " + format.Name(s.Column(weights).Name))
	}
	if s.verdict(s.editedRow(e.Rows[0])) != points.Passes {
		return errors.New("a point there would not pass the filter " + s.Filter())
	}
	return nil
}

func errComputed(c *table.Column) error {
	return fmt.Errorf("%s is computed as %s, so it follows its inputs; plot one of them to change it",
		format.Name(c.Name), format.Clean(c.Formula))
}
