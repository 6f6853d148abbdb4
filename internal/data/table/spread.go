package table

import (
	"math"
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
		part := c.pick(rows)
		if c.Rows < t.Rows {
			fields, partial = append(fields, slices.Index(t.Reading.Style.Columns, j)), append(partial, part)
		}
		if parts = append(parts, part); rows == nil {
			part.Rows = t.Rows
		}
	}
	if fields != nil {
		again, _ := t.Reading.Origin.Again(fields, rows)
		for i, c := range again {
			partial[i].Values, partial[i].Written = c.Values, c.Written
		}
	}
	return parts
}

func (c *Column) pick(rows []int) *Column {
	if rows == nil {
		return new(*c)
	}
	var written PieceBuilder
	part := Column{Name: c.Name, Kind: c.Kind, Rows: len(rows), Question: c.Question}
	for i, row := range rows {
		if text, ok := c.Written.At(row); ok {
			written.AddAt(i, []byte(text))
		}
		if row < len(c.Values) {
			part.Values = append(part.Values, c.Values[row])
		} else if c.Kind != Text {
			part.Values = append(part.Values, math.NaN())
		}
	}
	part.Written = Cells{written.Finish(0)}
	return &part
}
