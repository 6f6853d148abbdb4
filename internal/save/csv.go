package save

import (
	"errors"
	"io"
	"iter"
	"math"
	"slices"

	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
)

// CSV writes the data as they stand: every original column with its edits, a
// dropped column and, if withFit, fitted values and residuals. Opening the result
// with no flags gives the same fit. A file that already has this package's
// fitted values gets them brought up to date, whatever withFit says.
func CSV(w io.Writer, s *study.Study, withFit bool) error {
	t := s.Source.Table
	if t.Rows > 0 && slices.ContainsFunc(t.Columns, func(c *table.Column) bool { return c.Kind != table.Text && c.Values == nil }) {
		return errors.New("only some of the columns were read")
	}
	count := len(t.Columns)
	if endsWithOwnFit(s) {
		count, withFit = count-2, true
	}
	var columns []column
	for index := range count {
		columns = append(columns, original(s, index))
	}
	if lines := t.Unplaced(); lines != nil {
		columns = append(columns, column{freeName(columns, unplacedName), func(row int) table.Cell { return table.Cell{Text: lines.Text(row)} }})
	}
	// The reader knows the marks by their name, so it is the user's column that gives way.
	if own := indexOf(columns, droppedName); own != table.None {
		columns[own].name = freeName(columns, droppedName)
	}
	columns = arrange(s, append(columns, droppedMarks(s.Set)))
	if withFit {
		columns = append(columns, fitColumns(s.Set, columns)...)
	}
	return write(w, columns, remaining(s.Set))
}

// Losses says in plain sentences what the source holds and [CSV] would not
// write. A clean file has none.
func Losses(s *study.Study) []string {
	losses := s.Source.Table.Losses()
	if s.Source.Table.Unplaced() != nil {
		losses = append(losses, "Rows whose cells do not match the columns are saved without values; their text is in an added column, "+unplacedName+".")
	}
	return losses
}

// remaining yields the rows that are not deleted.
func remaining(set *points.Set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := range set.Len() {
			if set.At(row).State != points.Deleted && !yield(row) {
				return
			}
		}
	}
}

func write(w io.Writer, columns []column, rows iter.Seq[int]) error {
	header := make([]string, len(columns))
	for i, c := range columns {
		header[i] = c.name
	}
	return table.WriteCSV(w, header, func(yield func([]table.Cell) bool) {
		cells := make([]table.Cell, len(columns))
		for row := range rows {
			for i, c := range columns {
				cells[i] = c.cell(row)
			}
			if !yield(cells) {
				return
			}
		}
	})
}

// Table writes a table as it was loaded, with its columns in order and the
// dropped column last.
func Table(w io.Writer, t *table.Table) error {
	var columns []column
	for _, c := range t.Columns {
		columns = append(columns, column{c.Name, func(row int) table.Cell { return loadedCell(c, row) }})
	}
	columns = append(columns, marks(points.Rows(t.Dropped).Has))
	return write(w, columns, func(yield func(int) bool) {
		for row := 0; row < t.Rows && yield(row); {
			row++
		}
	})
}

func loadedCell(c *table.Column, row int) table.Cell {
	return table.Cell{Text: c.Text(row), Numeric: c.Values != nil && !math.IsNaN(c.Values[row]), Ambiguous: isUnsettled(c)}
}

func isUnsettled(c *table.Column) bool { return c.Kind == table.Number && c.Ambiguous() }
