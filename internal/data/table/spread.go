package table

import (
	"slices"
)

// Spread gives some columns in every row or, if there are more, in about most rows spread over the table.
// The rows depend on nothing but their number. Its time is bounded.
func (t *Table) Spread(columns []int, most int) (rows []int, parts []*Column) {
	const stretches = 64 // of neighbouring rows, which are quick to read again
	for i := range stretches {
		first, next := i*t.Rows/stretches, (i+1)*t.Rows/stretches
		for row := first; row < next && (t.Rows <= most || row < first+most/stretches); row++ {
			rows = append(rows, row)
		}
	}
	return rows, t.Pick(columns, rows)
}

// Pick gives some columns in some rows, which rise, or in all if rows is nil. It reads again those that a lean read
// did not keep; if the source has changed, they have only their first rows.
func (t *Table) Pick(columns, rows []int) (parts []*Column) {
	var fields []int
	var partial []*Column
	for _, j := range columns {
		c := t.Columns[j]
		part := new(*c)
		if part.Rows = t.Rows; rows != nil {
			part = c.Pick(rows, false)
		}
		if c.Rows < t.Rows {
			fields, partial = append(fields, slices.Index(t.Reading.Style.Columns, j)), append(partial, part)
		}
		parts = append(parts, part)
	}
	if fields != nil {
		again, _ := t.Reading.Origin.Again(fields, rows)
		for i, c := range again {
			partial[i].Values, partial[i].Written = c.Values, c.Written
		}
	}
	return parts
}

// Pick gives the column in some rows, and if asCodes with the [Column.Code] of each.
func (c *Column) Pick(rows []int, asCodes bool) *Column {
	var written PieceBuilder
	part := *c
	part.Values, part.Spellings, part.Marks, part.Zone, part.Added = nil, nil, nil, nil, nil // they go by the old rows
	for i, row := range rows {
		if asCodes {
			written.AddAt(i, []byte(c.Code(row)))
		} else if text, ok := c.Written.At(row); ok {
			written.AddAt(i, []byte(text))
		}
		if c.Kind != Text {
			part.Values = append(part.Values, c.Value(row))
		}
	}
	part.Rows, part.Written = len(rows), Cells{written.Finish(0)}
	return &part
}
