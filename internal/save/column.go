package save

import (
	"slices"
	"strconv"

	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
)

const droppedName, unplacedName = "dropped", "unplaced"

// column is one column of a saved file.
type column struct {
	name string
	cell func(row int) table.Cell
}

// original is a column of the source with its edits. Added rows are blank in it
// unless an edit gave them a value.
func original(s *study.Study, index int) column {
	c, changes, loaded := s.Column(index), s.Changes(index), s.Source.Table.Rows
	return column{c.Name, func(row int) table.Cell {
		if v, changed := changes[row]; changed {
			return table.Cell{Text: table.FormatValue(c.Kind, v), Numeric: true}
		}
		if row >= loaded {
			return table.Cell{Ambiguous: isUnsettled(c)}
		}
		return loadedCell(c, row)
	}}
}

func numbers(name string, value func(row int) float64) column {
	return column{name, func(row int) table.Cell {
		return table.Cell{Text: table.FormatValue(table.Number, value(row)), Numeric: true}
	}}
}

func droppedMarks(set *points.Set) column {
	return marks(func(row int) bool { return set.At(row).State == points.Dropped })
}

func marks(dropped func(row int) bool) column {
	return column{droppedName, func(row int) table.Cell {
		if dropped(row) {
			return table.Cell{Text: "TRUE"}
		}
		return table.Cell{Text: "FALSE"}
	}}
}

func indexOf(columns []column, name string) int {
	return slices.IndexFunc(columns, func(c column) bool { return c.name == name })
}

// freeName numbers a name that is taken, as the reader does: fitted_2.
func freeName(columns []column, name string) string {
	free := name
	for n := 2; indexOf(columns, free) != table.None; n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	return free
}
