// Package table is columns of numbers, dates and text, with an account of how
// they were read. Package read makes tables of files.
package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"fulcrum/internal/data/table/cell"
)

// None is the index of a column that is not there.
const None = -1

// Table is the content of a file. It is immutable and safe for concurrent use.
type Table struct {
	// Columns holds every column of the file, in order.
	Columns []*Column
	// Rows counts the rows of data. Row i from 0 is the user's row i+1.
	Rows int
	// Reading says how the table was read. It is zero for generated data.
	Reading Reading
	// Saved is what a file that fulcrum saved says of the work on it.
	Saved Saved
}

// New makes a table of generated columns, which must be equally long.
func New(columns ...*Column) *Table {
	t := &Table{Columns: columns}
	if len(columns) > 0 {
		t.Rows = columns[0].Rows
	}
	return t
}

// Find gives the index of the column with a name (case and outer spaces ignored)
// or a position from 1. A name wins over a position.
func (t *Table) Find(name string) (int, error) {
	if j := FindName(t.Names(), name); j != None {
		return j, nil
	}
	return None, fmt.Errorf("there is no column %s; the columns are %s", Quote(name), QuoteList(t.Names()))
}

// AtPosition, before a number, makes it a position even if a column has that number for a name.
const AtPosition = "#"

// FindName is [Table.Find] for a list of names.
func FindName(names []string, name string) int {
	if j := MatchName(names, name); j != None {
		return j
	}
	position, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(name), AtPosition))
	if err == nil && position >= 1 && position <= len(names) {
		return position - 1
	}
	return None
}

// MatchName is FindName without positions. It also finds a column that R's read.csv has renamed: "Time (s)" as
// "Time..s.".
func MatchName(names []string, name string) int {
	name = string(cell.Trim([]byte(name)))
	if j := slices.Index(names, name); j >= 0 || name == "" {
		return j
	}
	plain := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	if j := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(plain(other), plain(name)) }); j >= 0 {
		return j
	}
	if _, err := strconv.Atoi(name); err == nil && len(name) < len("2020") { // a position, and not R's X1
		return None
	}
	return slices.Index(names, nameInR(name))
}

var notInRName = regexp.MustCompile(`[^\pL\pN._]`)

// nameInR is what R's make.names gives.
func nameInR(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) && first != '.' {
		name = "X" + name
	}
	return notInRName.ReplaceAllString(name, ".")
}

// Names lists the columns' names.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for j, c := range t.Columns {
		names[j] = c.Name
	}
	return names
}

// Head is the number of first rows that every column holds, kept or not.
func (t *Table) Head() int {
	const generated = 1000
	if t.Reading.Origin == nil {
		return min(t.Rows, generated)
	}
	return min(t.Rows, t.Reading.SampleRows)
}
