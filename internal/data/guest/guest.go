// Package guest makes the part of some data that a student may have: some columns, and the rows as they stand.
package guest

import (
	"math"
	"slices"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

// Columns lists, in the table's order, the columns that a guest may have: those
// in use apart from the label, which is usually a name, and the extra ones. A sample is shared whole.
func Columns(s dataset.Snapshot, extra []int) []int {
	inUse := s.Analysis.Columns
	inUse.Label = table.None
	shared := slices.Concat(inUse.All(), extra)
	var columns []int
	for column := range s.Table.Columns {
		if isPublic(s) && !s.IsComputed(column) || !isPublic(s) && slices.Contains(shared, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// isPublic reports whether a guest gets every row and column, and so the formulas too.
// Of other data, they get the values of a computed column, and only the rows that pass the filter.
func isPublic(s dataset.Snapshot) bool { return s.Source.Kind == dataset.FromSample }

// Copy is a new data set of some columns, which must include those that
// Columns gives. It holds the rows as they stand, and has no history.
// Deleted rows are left out, so the rows after them get lower numbers.
func Copy(s dataset.Snapshot, columns []int) *dataset.Dataset {
	var rows, dropped []int
	for p := range s.Set.All() {
		if p.State == points.Dropped && (isPublic(s) || s.Set.Includes(p.Row)) {
			dropped = append(dropped, len(rows))
		}
		if p.State != points.Deleted {
			rows = append(rows, p.Row)
		}
	}
	source := newSource(s, columns, rows)
	source.Table.Saved.Dropped = dropped
	return dataset.New(source, analysis(s, columns))
}

// ViewSource is the table of a [View]. It keeps the rows' numbers, so that
// they match the teacher's screen, and a deleted row is blank. It holds while the columns, the formulas and
// Rewrites do.
func ViewSource(s dataset.Snapshot, columns []int) *dataset.Source {
	rows := make([]int, s.Set.Len())
	for p := range s.Set.All() {
		rows[p.Row] = p.Row
		if p.State == points.Deleted {
			rows[p.Row] = blankRow
		}
	}
	return newSource(s, columns, rows)
}

// View is the data for a follower's screen, on the ViewSource of the same
// columns. Its only edits mark the deleted and the dropped rows.
func View(s dataset.Snapshot, source *dataset.Source, columns []int) *dataset.Dataset {
	view := dataset.New(source, analysis(s, columns))
	view.MarkAs(s)
	return view
}

// EditIn is the edit as it applies to a guest's table of these columns, which must include the edit's own.
func EditIn(e dataset.Edit, columns []int) dataset.Edit {
	e.Cells = slices.Clone(e.Cells)
	for i := range e.Cells {
		e.Cells[i].Column = slices.Index(columns, e.Cells[i].Column)
	}
	return e
}

// blankRow is a row that no column has, and so has no values.
const blankRow = math.MaxInt32

func newSource(s dataset.Snapshot, columns, rows []int) *dataset.Source {
	source := &dataset.Source{Kind: dataset.Copied, Name: s.Source.Name}
	if s.Source.Kind == dataset.FromSample {
		source.Kind, source.Sample = dataset.FromSample, s.Source.Sample
	}
	const edited = " (edited)"
	saved := &s.Source.Table.Saved
	savedEdited := saved.Deleted+len(saved.Added)+len(saved.Moved) > 0
	if s.Source.Table.Rows > 0 && (s.Rewrites() != nil || len(rows) < s.Set.Len() || savedEdited) {
		source.Name = strings.TrimSuffix(source.Name, edited) + edited
	}
	if !isPublic(s) && s.Filter() != "" {
		rows = withhold(s, source, columns, rows)
	}
	var copies []*table.Column
	for _, column := range columns {
		copies = append(copies, copyColumn(s, column, rows))
	}
	source.Table = table.New(copies...)
	return source
}

// withhold blanks the rows that the filter leaves out. Its text would tell of a column, so it is given only with
// that column.
func withhold(s dataset.Snapshot, source *dataset.Source, columns, rows []int) []int {
	source.Filter = s.Filter()
	if slices.ContainsFunc(s.FilterInputs(), func(j int) bool { return !slices.Contains(columns, j) }) {
		source.Filter = "the teacher's filter holds"
	}
	rows, source.Withheld = slices.Clone(rows), make([]points.Verdict, len(rows))
	for i, row := range rows {
		if row != blankRow && s.Set.Verdict(row) != points.Passes {
			rows[i], source.Withheld[i] = blankRow, points.Fails
		}
	}
	return rows
}

func copyColumn(s dataset.Snapshot, column int, rows []int) *table.Column {
	c := s.Categories(column)
	if isSharedAsText(s, column) {
		cells := make([]string, len(rows))
		for i, row := range rows {
			cells[i] = c.Code(row)
		}
		return table.Texts(c.Name, cells)
	}
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = c.Value(row)
	}
	copied := table.Numbers(c.Name, values)
	copied.Kind, copied.Unit = c.Kind, c.Unit
	copied.Form.Times, copied.Form.Minutes = c.Form.Times, c.Form.Minutes
	return copied
}

// isSharedAsText reports whether a column's values would not do. That is so of
// text, of a column that could be read in two ways, and of a label, group or cluster with cells such as 007.
func isSharedAsText(s dataset.Snapshot, column int) bool {
	c, a := s.Column(column), s.Analysis
	if c.Kind != table.Text && slices.ContainsFunc(dataset.Roles,
		func(role dataset.Role) bool { return role.Numeric && *a.Of(role) == column }) {
		return false
	}
	if c.Kind == table.Text || c.Question != nil {
		return true
	}
	if column == a.Label || column == a.Group || column == a.Cluster {
		for row, v := range c.Values {
			if c.Code(row) != table.FormatValue(c.Kind, v) {
				return true
			}
		}
	}
	return false
}

// analysis is the analysis of a guest's table. A label that is not shared is none.
func analysis(s dataset.Snapshot, columns []int) dataset.Analysis {
	a := s.Analysis
	if isPublic(s) {
		return a
	}
	a.Where, a.Computed = "", ""
	for _, role := range dataset.Roles {
		*a.Of(role) = slices.Index(columns, *a.Of(role)) // table.None if it is not there
	}
	return a
}

// EveryColumn lists the indexes of a source's columns.
func EveryColumn(source *dataset.Source) []int {
	all := make([]int, len(source.Table.Columns))
	for i := range all {
		all[i] = i
	}
	return all
}
