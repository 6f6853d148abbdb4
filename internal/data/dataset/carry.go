package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// History is edits that were made to some table.
type History struct {
	Rows  int // that the table had
	Edits []Edit
	Done  int // how many are in force
}

// Match says where one table's rows and columns are in another.
type Match struct {
	Row     func(old int) (row int, found bool)
	Columns []int // for each old column, the new one or table.None
	Width   int   // the number of new columns
	// Cell reports whether a cell still means what it did, so that a value written over it still holds. nil says yes.
	Cell func(oldRow, oldColumn int) bool
}

// SameRows matches each row with itself, and columns by their names.
func SameRows(oldNames []string, t *table.Table) Match {
	m, names := Match{Row: func(old int) (int, bool) { return old, true }, Width: len(t.Columns)}, t.Names()
	for _, name := range oldNames {
		j := slices.Index(names, name)
		if j == table.None { // a name once kept Markdown's bold
			j = slices.Index(names, string(cell.Trim([]byte(name))))
		}
		m.Columns = append(m.Columns, j)
	}
	return m
}

// Analysis gives the same roles to the new columns. ok is false if x or y is gone.
func (m Match) Analysis(a Analysis) (_ Analysis, ok bool) {
	for _, role := range Roles {
		switch column := a.Of(role); {
		case *column < 0 || *column >= len(m.Columns)+len(a.Definitions()):
			*column = table.None
		case *column < len(m.Columns):
			*column = m.Columns[*column]
		default: // computed
			*column += m.Width - len(m.Columns)
		}
	}
	return a, a.X != table.None && a.Y != table.None
}

// Carried says what became of the edits in force. They are given as they were first made.
type Carried struct{ Kept, Lost []Edit }

// Carry makes a history's edits to d, which must have none. An edit whose rows
// are partly gone is made to the rest. What can be redone stays so if nothing is lost.
func (d *Dataset) Carry(h History, m Match) (carried Carried) {
	done := 0
	for i, old := range h.Edits {
		if i >= h.Done && len(carried.Lost) > 0 {
			break
		}
		e, kept, lost := d.translate(old, h.Rows, m)
		made := (len(e.Rows) > 0 || e.Op == Reset) && d.Do(e) == nil
		if i >= h.Done && (!made || len(lost) > 0) {
			break
		}
		if i >= h.Done {
			continue
		}
		if !made {
			carried.Lost = append(carried.Lost, old)
			continue
		}
		done++
		carried.Kept = append(carried.Kept, Edit{Op: old.Op, Rows: kept})
		if len(lost) > 0 {
			carried.Lost = append(carried.Lost, Edit{Op: old.Op, Rows: lost})
		}
	}
	d.seek(done)
	return carried
}

// translate gives an edit in the new table's terms, and divides its old rows into those found and those not.
func (d *Dataset) translate(old Edit, oldRows int, m Match) (e Edit, kept, lost points.Rows) {
	e.Op, e.Filter = old.Op, old.Filter
	for _, c := range old.Cells {
		if c.Column < 0 || c.Column >= len(m.Columns) || len(old.Rows) != 1 ||
			m.Cell != nil && !m.Cell(old.Rows[0], c.Column) {
			return e, nil, old.Rows
		}
		e.Cells = append(e.Cells, Cell{m.Columns[c.Column], c.Value})
	}
	for _, was := range old.Rows {
		row, found := d.source.Table.Rows+was-oldRows, true // an added row
		if was < oldRows {
			row, found = m.Row(was)
		}
		if found {
			e.Rows, kept = append(e.Rows, row), append(kept, was)
		} else {
			lost = append(lost, was)
		}
	}
	e.Rows = points.RowsOf(e.Rows...)
	return e, kept, lost
}

// Reread carries the work over to another reading of the same content. Rows are matched by their lines.
func (d *Dataset) Reread(source *Source, request Request) (*Dataset, Carried, error) {
	old, t := d.source.Table, source.Table
	m := SameRows(old.Names(), t)
	for j := range m.Columns { // another header gives the same columns other names
		if m.Columns[j] == table.None && len(old.Columns) == len(t.Columns) {
			m.Columns[j] = j
		}
	}
	fresh, err := startLike(d.analysis, m, source, request)
	if err != nil {
		return nil, Carried{}, err
	}
	m.Row = matchLines(old, t)
	m.Cell = func(row, column int) bool {
		j := m.Columns[column]
		if j == table.None || old.Columns[column].Kind != t.Columns[j].Kind {
			return false
		}
		if row >= old.Rows {
			return old.Columns[column].Form == t.Columns[j].Form
		}
		now, found := m.Row(row)
		before := old.Columns[column].Values[row]
		return found && (before == t.Columns[j].Values[now] || math.IsNaN(before+t.Columns[j].Values[now]))
	}
	return fresh, fresh.Carry(History{old.Rows, d.edits, d.done}, m), nil
}

// startLike starts the same analysis if the new table allows it, and otherwise the default one.
func startLike(a Analysis, m Match, source *Source, request Request) (*Dataset, error) {
	a, _ = m.Analysis(a)
	f, mistake := a.outline(source.Table)
	if _, asks := errors.AsType[*table.Question](mistake); mistake != nil && !asks {
		return nil, fmt.Errorf("read in that way, the table does not suit its formulas: %w", mistake)
	}
	t := f.table
	for _, role := range Roles {
		if column := a.Of(role); *column != table.None && role.check(t.Columns[*column]) != nil {
			*column = table.None
		}
	}
	if a.X == table.None || a.Y == table.None {
		return Start(source, Request{})
	}
	a.LogX, a.LogY = a.LogX && t.Columns[a.X].Kind == table.Number, a.LogY && t.Columns[a.Y].Kind == table.Number
	if _, err := a.Targets(t); err != nil {
		a.Solve = ""
	}
	a, err := request.Override(a, source.Table)
	if err == nil {
		err = a.Check(source.Table)
	}
	if err != nil {
		return nil, err
	}
	return New(source, a), nil
}

func matchLines(old, t *table.Table) func(int) (int, bool) {
	turned := func(t *table.Table) bool { return t.Reading.Layout.Get(table.Transpose) == "true" }
	if old.Reading.Sheet != t.Reading.Sheet || turned(old) != turned(t) {
		return func(int) (int, bool) { return 0, false }
	}
	if old.Rows == t.Rows && slices.Equal(old.Reading.Layout, t.Reading.Layout) {
		return func(row int) (int, bool) { return row, true }
	}
	lines := func(t *table.Table) (numbers []int32) {
		for line, err := range t.Reading.Origin.Lines(1) {
			if err != nil {
				break
			}
			if line.Role.IsRow() {
				numbers = append(numbers, int32(line.Number))
			}
		}
		return numbers
	}
	before, after := lines(old), lines(t)
	return func(row int) (int, bool) {
		if row >= len(before) {
			return 0, false
		}
		return slices.BinarySearch(after, before[row])
	}
}

// Since gives d's later work as work on the file that was saved from it when it
// stood as saved does. ok is false if d has since gone back on what the file holds.
func (d *Dataset) Since(saved *Dataset, file *Source) (_ *Dataset, ok bool) {
	n := saved.done
	isReset := func(e Edit) bool { return e.Op == Reset }
	if d.done < n || !slices.EqualFunc(d.edits[:n], saved.edits[:n], Edit.Same) ||
		slices.ContainsFunc(d.edits[n:], isReset) {
		return nil, false
	}
	set := saved.Settled().Set
	var deleted points.Rows
	for _, e := range saved.edits[:n] {
		if e.Op == Delete {
			deleted = append(deleted, e.Rows...)
		}
	}
	deleted = slices.DeleteFunc(points.RowsOf(deleted...),
		func(row int) bool { return set.At(row).State != points.Deleted })
	m := SameRows(d.source.Table.Names(), file.Table)
	m.Row = func(row int) (int, bool) { return row - len(deleted.Below(row)), true }
	a, ok := m.Analysis(d.analysis)
	if !ok || a.Check(file.Table) != nil {
		return nil, false
	}
	later := New(file, a)
	return later, len(later.Carry(History{set.Len(), d.edits[n:], d.done - n}, m).Lost) == 0
}

// Same reports whether two edits are one and the same. It compares addresses, since a recorded edit never changes.
func (e Edit) Same(other Edit) bool {
	return e.Op == other.Op && sameSlice(e.Rows, other.Rows) && sameSlice(e.Cells, other.Cells)
}

func sameSlice[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
