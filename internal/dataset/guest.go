package dataset

import (
	"math"
	"slices"
	"strings"

	"fulcrum/internal/points"
	"fulcrum/internal/table"
)

// ForGuests is the kind of a table that was made to be given to students. It has
// no path, no source text and no notes from the reader, so it cannot be read again.
const ForGuests Kind = "shared"

// SharedColumns lists, in the table's order, the columns that a guest may have: those
// in use apart from the label, which is usually a name, and the extra ones. A sample is shared whole.
func (s Snapshot) SharedColumns(extra []int) []int {
	inUse := s.Analysis.Columns
	inUse.Label = table.None
	shared := slices.Concat(inUse.All(), extra)
	var columns []int
	for column := range s.Table.Columns {
		if s.isPublic() && !s.IsComputed(column) || !s.isPublic() && slices.Contains(shared, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// isPublic reports whether a guest gets every row and column, and so the formulas too.
// Of other data, they get the values of a computed column, and only the rows that pass the filter.
func (s Snapshot) isPublic() bool { return s.Source.Kind == FromSample }

// Rewrites lists the edits in force that added, moved or deleted points. Without any,
// a guest's table differs from the source only in its columns and its dropped rows.
func (s Snapshot) Rewrites() []Edit {
	var rewrites []Edit
	for _, e := range s.edits {
		if e.Op == Reset {
			rewrites = nil
		} else if e.Op != Drop && e.Op != Restore {
			rewrites = append(rewrites, e)
		}
	}
	if s.trial != nil {
		rewrites = append(rewrites, *s.trial)
	}
	return rewrites
}

// GuestCopy is a new data set of some columns, which must include those that
// SharedColumns gives. It holds the rows as they stand, and has no history.
// Deleted rows are left out, so the rows after them get lower numbers.
func (s Snapshot) GuestCopy(columns []int) *Dataset {
	var rows, dropped []int
	for p := range s.Set.All() {
		if p.State == points.Dropped && (s.isPublic() || s.Set.Includes(p.Row)) {
			dropped = append(dropped, len(rows))
		}
		if p.State != points.Deleted {
			rows = append(rows, p.Row)
		}
	}
	source := s.guestSource(columns, rows)
	source.Table.Saved.Dropped = dropped
	return New(source, s.guestAnalysis(columns))
}

// GuestSource is the table of a [Snapshot.GuestView]. It keeps the rows' numbers, so that
// they match the teacher's screen, and a deleted row is blank. It holds while the columns, the formulas and Rewrites do.
func (s Snapshot) GuestSource(columns []int) *Source {
	rows := make([]int, s.Set.Len())
	for p := range s.Set.All() {
		rows[p.Row] = p.Row
		if p.State == points.Deleted {
			rows[p.Row] = blankRow
		}
	}
	return s.guestSource(columns, rows)
}

// GuestView is the data for a follower's screen, on the GuestSource of the same
// columns. Its only edits mark the deleted and the dropped rows.
func (s Snapshot) GuestView(source *Source, columns []int) *Dataset {
	view := New(source, s.guestAnalysis(columns))
	view.markAs(s)
	return view
}

// InColumns is the edit as it applies to a guest's table of these columns, which must include the edit's own.
func (e Edit) InColumns(columns []int) Edit {
	e.Cells = slices.Clone(e.Cells)
	for i := range e.Cells {
		e.Cells[i].Column = slices.Index(columns, e.Cells[i].Column)
	}
	return e
}

// WithoutPast is, for a source with no rows of its own, the same points with a
// history that holds no earlier value: each row is added as it stands, and a deleted one blank.
func (s Snapshot) WithoutPast() *Dataset {
	a := s.Analysis
	d, x, y := New(s.Source, a), s.Values(a.X), s.Values(a.Y)
	plottedX := slices.Repeat([]float64{math.NaN()}, len(x))
	plottedY := slices.Clone(plottedX)
	for p := range s.Set.All() {
		add := Edit{Op: Add, Rows: points.Rows{p.Row}}
		if p.State != points.Deleted {
			add.Cells = []Cell{{a.X, x[p.Row]}, {a.Y, y[p.Row]}}
		}
		if p.Visible() {
			plottedX[p.Row], plottedY[p.Row] = p.X, p.Y
		}
		d.edits = append(d.edits, add)
	}
	// Every step has the present figures. Only the last gets a set, since making each would take quadratic time.
	d.steps = append(d.steps, slices.Repeat([]step{{headline: headlineOf(s.Set)}}, len(d.edits))...)
	d.seek(len(d.edits))
	if d.done > 0 {
		fitting := points.Fitting{Model: a.Model()}
		if column := a.WeightColumn(); column != table.None {
			fitting.Weights = s.Values(column)
		}
		d.steps[d.done].set = points.NewFittedSet(plottedX, plottedY, nil, fitting)
	}
	d.markAs(s)
	return d
}

// DeletedRows walks the data to list them.
func (s Snapshot) DeletedRows() (deleted points.Rows) {
	for p := range s.Set.All() {
		if p.State == points.Deleted {
			deleted = append(deleted, p.Row)
		}
	}
	return deleted
}

// markAs deletes and drops the rows that are so in a snapshot of the same length.
func (d *Dataset) markAs(s Snapshot) {
	for _, e := range []Edit{{Op: Delete, Rows: s.DeletedRows()}, {Op: Drop, Rows: s.Set.Dropped()}} {
		if len(e.Rows) > 0 {
			_ = d.Do(e) // the rows are there
		}
	}
}

// blankRow stands for a row with no values.
const blankRow = -1

func (s Snapshot) guestSource(columns, rows []int) *Source {
	source := &Source{Kind: ForGuests, Name: s.Source.Name}
	if s.Source.Kind == FromSample {
		source.Kind, source.Sample = FromSample, s.Source.Sample
	}
	const edited = " (edited)"
	saved := &s.Source.Table.Saved
	savedEdited := saved.Deleted+len(saved.Added)+len(saved.Moved) > 0
	if s.Source.Table.Rows > 0 && (s.Rewrites() != nil || len(rows) < s.Set.Len() || savedEdited) {
		source.Name = strings.TrimSuffix(source.Name, edited) + edited
	}
	if !s.isPublic() && s.Filter() != "" {
		rows = s.withhold(source, columns, rows)
	}
	var copies []*table.Column
	for _, column := range columns {
		copies = append(copies, s.guestColumn(column, rows))
	}
	source.Table = table.New(copies...)
	return source
}

// withhold blanks the rows that the filter leaves out. Its text would tell of a column, so it is given only with that column.
func (s Snapshot) withhold(source *Source, columns, rows []int) []int {
	source.Filter = s.Filter()
	if slices.ContainsFunc(s.filterInputs(), func(j int) bool { return !slices.Contains(columns, j) }) {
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

func (s Snapshot) guestColumn(column int, rows []int) *table.Column {
	c := s.Categories(column)
	if s.isSharedAsText(column) {
		cells := make([]string, len(rows))
		for i, row := range rows {
			if row != blankRow {
				cells[i] = c.Text(row)
			}
		}
		return table.Texts(c.Name, cells)
	}
	current, values := s.Values(column), make([]float64, len(rows))
	for i, row := range rows {
		values[i] = math.NaN()
		if row != blankRow {
			values[i] = current[row]
		}
	}
	copied := table.Numbers(c.Name, values)
	copied.Kind, copied.Unit = c.Kind, c.Unit
	copied.Form.Times, copied.Form.Minutes = c.Form.Times, c.Form.Minutes
	return copied
}

// isSharedAsText reports whether a column's values would not do. That is so of
// text, of a column that could be read in two ways, and of a label or group with cells such as 007.
func (s Snapshot) isSharedAsText(column int) bool {
	c, a := s.Column(column), s.Analysis
	if c.Kind != table.Text && slices.ContainsFunc(Roles, func(role Role) bool { return role.Numeric && *a.Of(role) == column }) {
		return false
	}
	if c.Kind == table.Text || c.Question != nil {
		return true
	}
	if column == a.Label || column == a.Group {
		for row, v := range c.Values {
			if c.Text(row) != table.FormatValue(c.Kind, v) {
				return true
			}
		}
	}
	return false
}

// guestAnalysis is the analysis of a guest's table. A label that is not shared is none.
func (s Snapshot) guestAnalysis(columns []int) Analysis {
	a := s.Analysis
	if s.isPublic() {
		return a
	}
	a.Where, a.Computed = "", ""
	for _, role := range Roles {
		*a.Of(role) = slices.Index(columns, *a.Of(role)) // table.None if it is not there
	}
	return a
}
