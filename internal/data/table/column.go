package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"

	"fulcrum/internal/data/table/cell"
)

// Kind is what a column holds.
type Kind = cell.Kind

// The kinds.
const (
	Text   = cell.Text
	Number = cell.Number
	Date   = cell.Date
)

// Column is one column of a Table.
type Column struct {
	// Name is unique and never empty. It may hold control characters.
	Name string
	Kind Kind
	// Unit is that of the cells, such as kg in "5 kg", or of a row of units; or "".
	Unit string
	// Rows is the table's, unless the column was not kept and holds only [Table.Head].
	Rows int
	// Values has one value for each row, NaN where the cell is missing or stray. It is nil for Text.
	Values []float64
	// Written holds every cell of a text column and, of others, those that Values cannot give back.
	Written Cells
	// Formula is what the column is computed from, or "".
	Formula string

	// The rest is set by the reader.
	Unnamed  bool      // the header has no name for it
	Hidden   bool      // in its sheet
	Form     cell.Form // how its cells were read
	Settled  []Setting // the settings that would give that form whatever the cells
	Codes    []float64 // the values that the user named as standing for a missing one
	Question *Question // what must be answered before Values can be used
	Notes    []Note
	// Spellings has the numbers that are written with a last zero, and Marks the missing cells that are not blank.
	// Zone is how far ahead of UTC a row's time is written. Each is nil if there are none, and may read the source.
	Spellings, Marks func() Cells
	Zone             func(row int) time.Duration
	// Added lists the rows of a saved file that were added by hand, whose empty cells nobody left so.
	Added []int
	// Notated says that most cells are fractions, or have feet or an uncertainty.
	Notated bool
	// Altered says that a saved file's formula names the column, and that edits may have removed some of its words.
	Altered bool
	// NotNumeric, after the column's name, says why it is text.
	NotNumeric string
	Nearness   Nearness
}

// Nearness ranks text columns by how likely they were meant to be numeric.
type Nearness uint8

// The ranks, rising.
const (
	OnlyWords Nearness = iota
	Empty
	HasDigits
	HasNumbers
	Uncomputed // its cells are formulas with no stored value
)

var idName = regexp.MustCompile(`(?i)^id(\PL|$)|\PLid\PL*$|(?-i:\p{Ll}I[dD]$)|^(unnamed: 0|\.\.\.1|rownames|row\.names|rowid)$`)

// IsIDName matches id, user_id and PassengerId, but not acid or COVID, and the
// names that R and pandas give to an index that had none.
func IsIDName(name string) bool { return idName.MatchString(name) }

// Numbers makes a numeric column that shares values. NaN is a missing value.
func Numbers(name string, values []float64) *Column {
	return &Column{Name: name, Kind: Number, Values: values, Rows: len(values)}
}

// Texts makes a text column. An empty cell is missing.
func Texts(name string, cells []string) *Column {
	var b PieceBuilder
	for _, text := range cells {
		b.Add([]byte(text))
	}
	return &Column{Name: name, Rows: len(cells), Written: Cells{b.Finish(0)}}
}

// Value is NaN for a row that the column does not have, and for text.
func (c *Column) Value(row int) float64 {
	if row < len(c.Values) {
		return c.Values[row]
	}
	return math.NaN()
}

// Text returns a cell for a label or a group's name, or "" if it is missing.
// Numbers and dates come as FormatValue gives them, unless that would say less
// than the cell does, as with 007 or 5 kg.
func (c *Column) Text(row int) string {
	if text, ok := c.Written.At(row); ok {
		return text
	}
	return FormatValue(c.Kind, c.Value(row))
}

// Code is [Column.Text] for a cell that names something, where 1.10 is not 1.1. It may read the source.
func (c *Column) Code(row int) string {
	if _, written := c.Written.At(row); !written && c.Spellings != nil && !math.IsNaN(c.Value(row)) {
		if text, ok := c.Spellings().At(row); ok {
			return text
		}
	}
	return c.Text(row)
}

// IsBlank reports whether a row's cell was left empty, and not marked as missing. It may read the source.
func (c *Column) IsBlank(row int) bool {
	isEmpty := c.Formula == "" && row < c.Rows && c.Text(row) == "" && !slices.Contains(c.Added, row)
	if isEmpty && c.Marks != nil {
		_, isMarked := c.Marks().At(row)
		return !isMarked
	}
	return isEmpty
}

// EditedText is [Column.Text] for a value that was typed over a cell, as a saved file gives it back.
func (c *Column) EditedText(v float64) string {
	if c.Form.Unit != "" || c.Form.Truth || c.Form.Times {
		return c.Form.Write(v, "")
	}
	return FormatValue(c.Kind, v)
}

// Stray gives a cell of a numeric column that is neither a value nor missing, such as "absent"; or "".
func (c *Column) Stray(row int) string {
	if row >= len(c.Values) || !math.IsNaN(c.Values[row]) {
		return ""
	}
	text, _ := c.Written.At(row)
	return text
}

// Strays yields each such cell with its row.
func (c *Column) Strays(yield func(int, string) bool) {
	for row, text := range c.Written.All {
		if row < len(c.Values) && math.IsNaN(c.Values[row]) && !yield(row, text) {
			return
		}
	}
}

// Groups returns the distinct cells in order of first appearance, and for each
// row the index of its cell among them, or -1 if it is missing.
func (c *Column) Groups() (codes []int32, names []string) {
	byName := map[string]int32{"": -1}
	code := func(name string) int32 {
		n, ok := byName[name]
		if !ok {
			n = int32(len(names))
			byName[name], names = n, append(names, name)
		}
		return n
	}
	codes = slices.Repeat([]int32{-1}, c.Rows)
	if c.Spellings != nil && len(c.Spellings()[0].ends) > 0 {
		for row := range codes {
			codes[row] = code(c.Code(row))
		}
		return codes, names
	}
	byBits := map[uint64]int32{} // spares formatting a value twice
	next := 0
	codeValuesBefore := func(end int) {
		for ; next < min(end, len(c.Values)); next++ {
			bits := math.Float64bits(c.Values[next] + 0) // -0 + 0 is 0
			n, ok := byBits[bits]
			if !ok {
				n = code(FormatValue(c.Kind, math.Float64frombits(bits)))
				byBits[bits] = n
			}
			codes[next] = n
		}
	}
	for row, text := range c.Written.All {
		codeValuesBefore(row)
		codes[row], next = code(text), row+1
	}
	codeValuesBefore(c.Rows)
	return codes, names
}

// Distinct gives the first few different cells of a text column, among its first rows.
func (c *Column) Distinct(most, rows int) (values []string) {
	for row, text := range c.Written.All {
		if row >= rows || len(values) == most {
			break
		}
		if text != "" && !slices.Contains(values, text) {
			values = append(values, text)
		}
	}
	return values
}

// Err returns the column's *Question, if it has one.
func (c *Column) Err() error {
	if c.Question == nil {
		return nil
	}
	return c.Question
}

// FormatValue gives the shortest plain text that reads back as v: a number with
// a decimal point, or an ISO 8601 date in UTC. NaN gives "".
func FormatValue(kind Kind, v float64) string { return cell.Format(kind, v) }

// ParseValue reads what a user typed: a plain number, or for Date an ISO date
// or a time. It refuses 1,234 and 03/04/2020 rather than guess.
func ParseValue(kind Kind, text string) (float64, error) {
	v, ok := cell.Typed(kind, text)
	switch {
	case ok:
		return v, nil
	case kind == Date:
		return 0, fmt.Errorf("%s is not a date such as 2024-01-31 or 2024-01-31 14:30", Quote(text))
	}
	return 0, fmt.Errorf("%s is not a number such as 12.5 or -3e4", Quote(text))
}
