package dataset

import (
	"maps"
	"math"
	"slices"

	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/table"
)

// This file gives cells and columns as the edits leave them.

// inForce yields the edits since the last reset, newest first.
func (s Snapshot) inForce(yield func(Edit) bool) {
	if s.trial != nil && (s.trial.Op == Reset || !yield(*s.trial)) {
		return
	}
	for _, e := range slices.Backward(s.edits) {
		if e.Op == Reset || !yield(e) {
			return
		}
	}
}

// editedRows gives each row that an edit wrote, or only some of them, as formulas see it.
func (s Snapshot) editedRows(only ...int) map[int]formula.Row {
	var rows map[int]formula.Row // nil spares most calls an allocation
	for e := range s.inForce {
		if len(e.Cells) == 0 || only != nil && !slices.Contains(only, e.Rows[0]) {
			continue
		}
		if rows == nil {
			rows = map[int]formula.Row{}
		}
		edited := map[int]float64{}
		for _, c := range e.Cells {
			edited[c.Column] = c.Value
		}
		maps.Copy(edited, rows[e.Rows[0]].Edited) // these are newer
		rows[e.Rows[0]] = formula.Row{Edited: edited}
	}
	for row, r := range rows {
		rows[row] = s.formulas.row(row, r.Edited)
	}
	return rows
}

// Changes returns the edited values of a column, by row.
func (s Snapshot) Changes(column int) map[int]float64 {
	changes := map[int]float64{}
	for row, r := range s.editedRows() {
		if v, isEdited := r.Edited[column]; isEdited {
			changes[row] = v
		}
	}
	return changes
}

// Value is one cell of a numeric column, with its edits: NaN if it is missing.
func (s Snapshot) Value(column, row int) float64 {
	if v, isEdited := s.editedRows(row)[row].Edited[column]; isEdited {
		return v
	}
	return s.Column(column).Value(row)
}

// Values returns a numeric column with its edits, one value for each row of the set. It must not be changed.
func (s Snapshot) Values(column int) []float64 {
	if c := s.Categories(column); len(c.Values) == s.Set.Len() {
		return c.Values
	}
	return padded(s.Column(column).Values, s.Set.Len())
}

func padded(values []float64, rows int) []float64 {
	return slices.Concat(values, slices.Repeat([]float64{math.NaN()}, rows-len(values)))
}

// Categories is a column with the edits to it or to its inputs.
func (s Snapshot) Categories(column int) *table.Column {
	return withEdits(s.Column(column), column, s.editedRows(), s.Set.Len())
}

// withEdits gives the column itself if it has none, and otherwise a copy of so many rows.
func withEdits(c *table.Column, index int, edited map[int]formula.Row, rows int) *table.Column {
	texts := map[int]string{}
	for row, r := range edited {
		if text, isEdited := editedText(c, index, r); isEdited {
			texts[row] = text
		}
	}
	if len(texts) == 0 {
		return c
	}
	c = new(*c)
	c.Rows, c.Written = rows, c.Written.With(texts)
	if c.Kind != table.Text {
		c.Values = padded(c.Values, rows)
		for row := range texts {
			c.Values[row] = edited[row].Edited[index]
		}
	}
	return c
}

func editedText(c *table.Column, index int, r formula.Row) (text string, isEdited bool) {
	if v, isEdited := r.Edited[index]; isEdited {
		return c.EditedText(v), true
	}
	text, isEdited = r.EditedText[index]
	return text, isEdited
}

// Label is a row's label, with its edits; or "".
func (s Snapshot) Label(row int) string {
	column := s.Analysis.Label
	if column == table.None {
		return ""
	}
	c := s.Column(column)
	if c.Kind != table.Text || s.IsComputed(column) { // no edit writes the source's text, so that needs no search
		if text, isEdited := editedText(c, column, s.editedRows(row)[row]); isEdited {
			return text
		}
	}
	if row >= c.Rows && row < s.Table.Rows {
		return s.labelAgain(row)
	}
	return c.Code(row)
}
