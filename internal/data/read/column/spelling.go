package column

import (
	"slices"
	"sync"
	"time"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// addSpelling lets a column recall what its values do not say. Few analyses ask, so the source is read again only then.
func (c *Column) addSpelling(out *table.Column, origin table.Origin) {
	form, index := c.form, c.index
	cells := func(yield func(int, cell.Field) bool) {
		for line, err := range origin.Lines(1) {
			if err == nil && line.Role.IsRow() && line.Row < out.Rows && index < len(line.Fields) &&
				line.Fields[index].Typed == cell.Blank && !yield(line.Row, line.Fields[index]) {
				return
			}
		}
	}
	those := func(wanted func(cell.Field) bool) func() table.Cells {
		return sync.OnceValue(func() table.Cells {
			var texts table.PieceBuilder
			for row, f := range cells {
				if wanted(f) {
					texts.AddAt(row, f.Text)
				}
			}
			return table.Cells{texts.Finish(0)}
		})
	}
	if form.Kind == cell.Number && c.Between(cell.DotDecimal, cell.OpenComma) > 0 {
		out.Spellings = those(func(f cell.Field) bool { return form.IsCode(f.Text) })
	}
	if c.Count(cell.Missing) > 0 || len(c.codes()) > 0 {
		out.Marks = those(func(f cell.Field) bool {
			return cell.Classify(f) == cell.Missing || slices.Contains(c.codes(), string(f.Text))
		})
	}
	if c.Has(cell.Zoned) && out.Rows > 0 {
		zones := sync.OnceValue(func() []time.Duration {
			zones := make([]time.Duration, out.Rows)
			for row, f := range cells {
				zones[row], _ = cell.ZoneOf(string(f.Text))
			}
			return zones
		})
		out.Zone = func(row int) time.Duration { return zones()[min(row, out.Rows-1)] }
	}
}
