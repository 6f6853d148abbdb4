package table

import (
	"math"
	"slices"

	"fulcrum/internal/data/table/cell"
)

// Spread gives some columns in every row or, if there are more, in about most rows spread over
// the table. Of a column that a lean read did not keep, it reads those rows again. Its time is bounded.
func (t *Table) Spread(columns []int, most int) (rows []int, parts []*Column) {
	texts, values := make([][]string, len(columns)), make([][]float64, len(columns))
	take := func(row int, source *Line) {
		rows = append(rows, row)
		for i, j := range columns {
			if c := t.Columns[j]; c.Kind == Text {
				texts[i] = append(texts[i], t.textAt(j, row, source))
			} else {
				values[i] = append(values[i], t.valueAt(j, row, source))
			}
		}
	}
	if slices.ContainsFunc(columns, func(j int) bool { return t.Columns[j].Rows < t.Rows }) {
		for line := range t.Reading.Origin.Spread(most) {
			take(line.Row, line)
		}
	} else {
		const stretches = 64 // of neighbouring rows, as a file is read again
		for i := range stretches {
			first, next := i*t.Rows/stretches, (i+1)*t.Rows/stretches
			for row := first; row < next && (t.Rows <= most || row < first+most/stretches); row++ {
				take(row, nil)
			}
		}
	}
	for i, j := range columns {
		part := Numbers(t.Columns[j].Name, values[i])
		if t.Columns[j].Kind == Text {
			part = Texts(part.Name, texts[i])
		}
		part.Kind, parts = t.Columns[j].Kind, append(parts, part)
	}
	return rows, parts
}

func (t *Table) textAt(j, row int, source *Line) string {
	if c := t.Columns[j]; row < c.Rows {
		return c.Text(row)
	}
	if f := t.fieldOf(j, source); !cell.IsMissingText(f.Text) {
		return f.String()
	}
	return ""
}

func (t *Table) valueAt(j, row int, source *Line) float64 {
	c := t.Columns[j]
	if row < len(c.Values) {
		return c.Values[row]
	}
	if source == nil {
		return math.NaN()
	}
	return c.Form.ValueOf(t.fieldOf(j, source))
}

func (t *Table) fieldOf(j int, source *Line) cell.Field {
	if index := slices.Index(t.Reading.Style.Columns, j); index < len(source.Fields) {
		return source.Fields[index]
	}
	return cell.Field{}
}
