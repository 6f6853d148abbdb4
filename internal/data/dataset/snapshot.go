package dataset

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
)

// Snapshot is the data at one moment. It never changes, so any goroutine may read it.
type Snapshot struct {
	Source   *Source
	Table    *table.Table // the source's, and then the computed columns
	formulas *formulas
	Analysis Analysis
	Set      *points.Set // x and y as plotted
	Loaded   *points.Set // the same before any edit
	edits    []Edit
	trial    *Edit
	kept     *groupings
}

// Edited reports whether some points are dropped, or the values that the analysis reads differ from the original data,
// through edits or as a saved file says. Rows that are filtered out count too, since an edit may have put them there.
func (s Snapshot) Edited() bool {
	if s.Set.DroppedCount() > 0 || s.Source.Kind == Drawn { // the points that were put there are the data
		return s.Set.DroppedCount() > 0
	}
	inUse := s.Analysis.Columns
	inUse.Label, inUse.Size = table.None, table.None
	read, all := s.Inputs(append(inUse.All(), s.FilterInputs()...)...), s.Alterations()
	isRead := func(m Moved) bool { return slices.Contains(read, m.Column) }
	return all.Deleted+len(all.Added) > 0 || slices.ContainsFunc(all.Moved, isRead)
}

// Column describes a column of the table.
func (s Snapshot) Column(index int) *table.Column { return s.Table.Columns[index] }

// Notes says in plain sentences what was read and what was left out.
func (s Snapshot) Notes() []string {
	notes := s.Table.Notes(s.numericColumns()...)
	lacking := 0
	x, y := s.Column(s.Analysis.X), s.Column(s.Analysis.Y)
	for row, v := range x.Values {
		if math.IsNaN(v+y.Values[row]) && s.Loaded.Verdict(row) == points.Passes {
			lacking++
		}
	}
	if lacking == 0 {
		return notes
	}
	return append(notes, fmt.Sprintf("In all, left out %s with no value for %s or %s.",
		format.Plural(lacking, "row"), table.Quote(x.Name), table.Quote(y.Name)))
}

// numericColumns lists the source's columns whose values the analysis reads, x and y first.
func (s Snapshot) numericColumns() (columns []int) {
	for _, role := range Roles {
		if role.Numeric {
			columns = append(columns, s.Inputs(*s.Analysis.Of(role))...)
		}
	}
	isText := func(j int) bool {
		isChosen := slices.ContainsFunc(Roles,
			func(role Role) bool { return role.Numeric && *s.Analysis.Of(role) == j })
		return s.Column(j).Kind == table.Text || !isChosen && s.formulas.readsWords(s.Column(j))
	}
	return slices.DeleteFunc(append(columns, s.Inputs(s.FilterInputs()...)...), isText)
}

// Warnings gives the notes that a user must not miss.
func (s Snapshot) Warnings() []string {
	warnings := s.Table.Warnings(s.numericColumns()...)
	if s.Source.Notice != "" {
		return append([]string{s.Source.Notice}, warnings...)
	}
	return warnings
}

// Place is the edit that puts a row at (x, y) on the chart, or adds it if row is
// the set's length. A coordinate that does not move keeps its exact value.
func (s Snapshot) Place(row int, x, y float64) Edit {
	e, old := Edit{Op: Move, Rows: points.Rows{row}}, s.Set.At(row)
	if row == s.Set.Len() {
		e.Op = Add
	}
	if x != old.X {
		e.Cells = append(e.Cells, s.cell(s.Analysis.X, x, s.Analysis.LogX))
	}
	if y != old.Y {
		e.Cells = append(e.Cells, s.cell(s.Analysis.Y, y, s.Analysis.LogY))
	}
	return e
}

func (s Snapshot) cell(column int, v float64, log bool) Cell {
	switch {
	case log:
		v, _ = strconv.ParseFloat(strconv.FormatFloat(math.Pow(10, v), 'g', 8, 64), 64)
		if v == 0 { // too small for a float, so the edit is refused
			v = math.NaN()
		}
	case s.Column(column).Kind == table.Date:
		v = math.Round(v*format.SecondsPerDay) / format.SecondsPerDay
	}
	return Cell{column, v}
}

// PlottedX puts a value of the x column on the chart: NaN where it has no logarithm.
func (s Snapshot) PlottedX(v float64) float64 { return plotted(v, s.Analysis.LogX) }
