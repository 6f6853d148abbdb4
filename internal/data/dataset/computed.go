package dataset

import (
	"errors"
	"fmt"
	"slices"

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
func (s Snapshot) verdict(row int) points.Verdict {
	if withheld := s.Source.Withheld; row < len(withheld) && withheld[row] != points.Passes {
		return withheld[row]
	}
	if s.formulas.filter == nil {
		return points.Passes
	}
	r := s.editedRows(row)[row]
	r.Index = row
	verdict := verdictOf(s.formulas.filter.Number(r))
	if verdict == points.Unknown && s.AddedUnder(row) == s.formulas.where {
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
	for e := range s.inForce {
		if e.Op == Add && e.Rows[0] == row {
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
		verdicts[row] = s.verdict(row)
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
	if s.verdict(e.Rows[0]) != points.Passes {
		return errors.New("a point there would not pass the filter " + s.Filter())
	}
	return nil
}

func errComputed(c *table.Column) error {
	return fmt.Errorf("%s is computed as %s, so it follows its inputs; plot one of them to change it",
		format.Name(c.Name), format.Clean(c.Formula))
}
