package dataset

import (
	"fmt"
	"iter"
	"maps"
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

// written yields each cell that an edit in force wrote, with its row, newest first.
func (s Snapshot) written() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		visit := func(e Edit) bool {
			for _, c := range slices.Backward(e.Cells) {
				if !yield(e.Rows[0], c) {
					return false
				}
			}
			return e.Op != Reset
		}
		if s.trial != nil && !visit(*s.trial) {
			return
		}
		for _, e := range slices.Backward(s.edits) {
			if !visit(e) {
				return
			}
		}
	}
}

// Changes returns the edited values of a column, by row.
func (s Snapshot) Changes(column int) map[int]float64 {
	changes := map[int]float64{}
	if s.IsComputed(column) {
		for row, r := range s.editedRows() {
			changes[row] = r.Edited[column]
		}
		return changes
	}
	for row, c := range s.written() {
		if _, newer := changes[row]; c.Column == column && !newer {
			changes[row] = c.Value
		}
	}
	return changes
}

// Values returns a numeric column with its edits, one value for each row of the
// set. It must not be changed.
func (s Snapshot) Values(column int) []float64 {
	values, changes := s.Column(column).Values, s.Changes(column)
	if len(changes) == 0 && len(values) == s.Set.Len() {
		return values
	}
	values = slices.Concat(values, slices.Repeat([]float64{math.NaN()}, s.Set.Len()-len(values)))
	for row, v := range changes {
		values[row] = v
	}
	return values
}

// Value is one cell of a numeric column, with its edits: NaN if it is missing.
func (s Snapshot) Value(column, row int) float64 {
	if s.IsComputed(column) {
		return s.editedRow(row).Edited[column]
	}
	for at, c := range s.written() {
		if at == row && c.Column == column {
			return c.Value
		}
	}
	if values := s.Column(column).Values; row < len(values) {
		return values[row]
	}
	return math.NaN()
}

// editedColumn is one of the source's columns with its edits.
func (s Snapshot) editedColumn(column int) *table.Column {
	c, changes := *s.Column(column), s.Changes(column)
	if len(changes) == 0 {
		return s.Column(column)
	}
	var texts table.PieceBuilder
	changed := slices.Sorted(maps.Keys(changes))
	addChangedBefore := func(end int) {
		for ; len(changed) > 0 && changed[0] < end; changed = changed[1:] {
			texts.AddAt(changed[0], []byte(c.EditedText(changes[changed[0]])))
		}
	}
	for row, text := range c.Written.All {
		addChangedBefore(row)
		if _, isChanged := changes[row]; !isChanged {
			texts.AddAt(row, []byte(text))
		}
	}
	addChangedBefore(s.Set.Len())
	c.Rows, c.Values, c.Written = s.Set.Len(), s.Values(column), table.Cells{texts.Finish(0)}
	return &c
}

// Label is a row's label, with its edits; or "".
func (s Snapshot) Label(row int) string {
	column := s.Analysis.Label
	if column == table.None {
		return ""
	}
	switch c := s.Column(column); {
	case s.IsComputed(column) && c.Kind == table.Text:
		return s.editedRow(row).EditedText[column]
	case s.IsComputed(column):
		return table.FormatValue(c.Kind, s.Value(column, row))
	case row >= c.Rows && row < s.Table.Rows:
		return s.labelAgain(row)
	case c.Kind == table.Text:
		return c.Text(row)
	default:
		if v := s.Value(column, row); !math.IsNaN(v) && (row >= len(c.Values) || v != c.Values[row]) {
			return c.EditedText(v)
		}
		return c.Code(row)
	}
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
