// Package foot is the reader's stage that finds which rows are data. It cuts only
// what the file itself marks as something else: a second table with names of its
// own, and rows that are called totals and are. Other rows at an edge that are unlike the rest are a question.
package foot

import (
	"fmt"
	"slices"
	"strconv"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Foot looks at a text that has been scanned.
type Foot struct {
	*scan.Scanner
	Missing []string // the user's marks for a missing value
}

// Cut ends a table after a line.
type Cut struct {
	LastLine int
	Note     table.Note
}

// entry is a record with its place in the text.
type entry struct {
	layout.Record
	row     int
	role    table.Role
	lastRow int // the line of the row before, or 0
	gaps    int // counts the breaks above it, from the first row that was read
}

func newEntry(line *table.Line, lastRow int) entry {
	fields := slices.Clone(line.Fields)
	for j := range fields {
		fields[j].Text = slices.Clone(fields[j].Text)
	}
	record := layout.Record{Fields: fields, Line: line.Number}
	return entry{Record: record, row: line.Row, role: line.Role, lastRow: lastRow}
}

// entries reads the records from one line to another.
func (f Foot) entries(from, to int) (entries []entry) {
	lastRow := 0
	for line, err := range f.Lines(max(from, f.Layout.StartLine)) {
		if err != nil || line.Number > to || line.Role == table.BelowLine {
			break
		}
		entries = append(entries, newEntry(line, lastRow))
		if line.Role.IsRow() {
			lastRow = line.Number
		}
	}
	return entries
}

// around is the records near a line, and the line's place among them.
func (f Foot) around(line int) (entries []entry, at int) {
	const above, below = 50, 4
	entries = f.entries(line-above, line+below)
	return entries, slices.IndexFunc(entries, func(e entry) bool { return e.Line == line })
}

func (f Foot) at(line int) string { return f.Layout.Text.Place.At(line) }

// doubt asks whether the table ends above e, if a row from there on would be fitted.
func (f Foot) doubt(e entry, cause string) table.Doubt {
	q := endQuestion(cause, e.lastRow)
	q.Matters = anyOf(e.row, f.Rows)
	return func(*table.Column, *table.Column, table.Fitted) *table.Question { return q }
}

func endQuestion(cause string, lastLine int) *table.Question {
	return &table.Question{Ask: "Where does the table end?", Cause: cause, Answers: []table.Answer{
		table.LastLine.Answer(strconv.Itoa(lastLine), "only the rows above"),
		table.LastLine.Answer("end", "every row as data"),
	}}
}

// anyOf reports whether one of the rows in [from, to) is fitted.
func anyOf(from, to int) func(table.Fitted) bool {
	return func(fitted table.Fitted) bool {
		for row := from; row < to; row++ {
			if fitted(row) {
				return true
			}
		}
		return false
	}
}

// SecondTable looks for a line of new names with values under it.
func (f Foot) SecondTable() (*Cut, []table.Doubt) {
	l := f.Layout
	var doubts []table.Doubt
	for _, line := range f.Names.First {
		entries, at := f.around(line)
		if at < 0 || at+1 == len(entries) || entries[at].lastRow == 0 {
			continue
		}
		names, below := entries[at], entries[at+1:]
		if len(below) > 1 && !mostlyValues(below[0].Fields) && below[0].role != table.BlankLine { // units, or a rule
			below = below[1:]
		}
		if !mostlyValues(below[0].Fields) || !l.Text.Typed && len(below[0].Fields) != len(names.Fields) {
			continue
		}
		// Under a column of labels, "Bo,ill,absent" has the shape of names too.
		sure := l.Holds[0] != layout.Words || names.role == table.TextLine || sharesAName(names.Fields, l.Header)
		switch above := entries[at-1].role; {
		case !above.IsRow() && (sure || above != table.BlankLine):
			note := table.Warningf("Left out a second table, whose header is %s, and all below it; "+
				"--header-row %d reads it.",
				f.at(line), line)
			return &Cut{names.lastRow, note}, doubts
		case !above.IsRow() || sure:
			doubts = append(doubts, f.doubt(names,
				fmt.Sprintf("the words %s could be the header of a second table", f.at(line))))
		}
	}
	return nil, doubts
}

func sharesAName(a, b []cell.Field) bool {
	return slices.ContainsFunc(a, func(f cell.Field) bool {
		return !f.IsBlank() && slices.ContainsFunc(b,
			func(other cell.Field) bool { return string(f.Text) == string(other.Text) })
	})
}

func mostlyValues(fields []cell.Field) bool {
	values, filled := 0, 0
	for _, f := range fields {
		if !f.IsBlank() {
			filled++
		}
		if cell.Classify(f).IsValue() {
			values++
		}
	}
	return values > 0 && 2*values >= filled
}
