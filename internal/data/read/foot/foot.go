// Package foot is the reader's stage that finds where a table ends. It cuts only
// what the file itself marks as something else: a second table with names of its
// own, and rows that are called totals and are. Anything less sure is a question.
package foot

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Foot looks at a text that has been scanned.
type Foot struct {
	Scanner *scan.Scanner
	Report  *scan.Report
	Rows    int
}

// Cut ends a table after a line.
type Cut struct {
	LastLine int
	Note     table.Note
}

// entry is a record with its place in the text.
type entry struct {
	line, row int
	fields    []cell.Field
	role      table.Role
	lastRow   int // the line of the row before, or 0
}

// entries reads the records from one line to another.
func (f Foot) entries(from, to int) (entries []entry) {
	lastRow := 0
	for line, err := range f.Scanner.Lines(max(from, f.Scanner.Layout.StartLine)) {
		if err != nil || line.Number > to || line.Role == table.BelowLine {
			break
		}
		fields := slices.Clone(line.Fields)
		for j := range fields {
			fields[j].Text = slices.Clone(fields[j].Text)
		}
		entries = append(entries, entry{line.Number, line.Row, fields, line.Role, lastRow})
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
	return entries, slices.IndexFunc(entries, func(e entry) bool { return e.line == line })
}

func (f Foot) at(line int) string { return f.Scanner.Layout.Text.Place.At(line) }

// doubt asks whether the table ends above e, if the rows from there on could be in the fit and matters agrees.
func doubt(e entry, cause string, matters func(x, y *table.Column) bool) table.Doubt {
	q := &table.Question{
		Ask: "Where does the table end?", Cause: cause,
		Answers: []table.Answer{
			table.LastLine.Answer(strconv.Itoa(e.lastRow), "only the rows above"),
			table.LastLine.Answer("end", "every row as data"),
		},
	}
	return func(x, y *table.Column) *table.Question {
		row := e.row
		for row < len(x.Values) && math.IsNaN(x.Values[row]+y.Values[row]) {
			row++
		}
		if e.lastRow == 0 || row >= len(x.Values) || matters != nil && !matters(x, y) {
			return nil
		}
		return q
	}
}

// SecondTable looks for a line of new names with values under it.
func (f Foot) SecondTable() (*Cut, []table.Doubt) {
	l := f.Scanner.Layout
	var doubts []table.Doubt
	for _, line := range f.Report.Names.First {
		entries, at := f.around(line)
		if at < 0 || at+1 == len(entries) || entries[at].lastRow == 0 {
			continue
		}
		names, below := entries[at], entries[at+1:]
		if len(below) > 1 && !mostlyValues(below[0].fields) && below[0].role != table.BlankLine { // units, or a rule
			below = below[1:]
		}
		if !mostlyValues(below[0].fields) || !l.Text.Typed && len(below[0].fields) != len(names.fields) {
			continue
		}
		// Under a column of labels, "Bo,ill,absent" has the shape of names too.
		sure := l.Holds[0] != layout.Words || names.role == table.TextLine || sharesAName(names.fields, l.Header)
		switch above := entries[at-1].role; {
		case !above.IsRow() && (sure || above != table.BlankLine):
			note := table.Warningf("Left out a second table, whose header is %s, and all below it; "+
				"--header-row %d reads it.",
				f.at(line), line)
			return &Cut{names.lastRow, note}, doubts
		case !above.IsRow() || sure:
			doubts = append(doubts, doubt(names,
				fmt.Sprintf("the words %s could be the header of a second table", f.at(line)), nil))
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

// Blocks doubts the rows under a gap in the table, if there are few gaps and those rows are unlike the ones above.
func (f Foot) Blocks() (doubts []table.Doubt) {
	const maxGaps = 3
	var breaks scan.LineSet
	for _, role := range []table.Role{table.BlankLine, table.CommentLine, table.TextLine} {
		breaks.Merge(f.Report.Roles[role])
	}
	for _, line := range breaks.First {
		entries, at := f.around(line)
		if at < 0 || at+1 == len(entries) || !entries[at+1].role.IsRow() {
			continue
		}
		e := entries[at+1]
		cause := fmt.Sprintf("the rows from the one %s are set apart and unlike those above, "+
			"so they could be results or a second table", f.at(e.line))
		doubts = append(doubts, doubt(e, cause, func(x, y *table.Column) bool {
			return areUnlike(x.Values[:e.row], x.Values[e.row:]) || areUnlike(y.Values[:e.row], y.Values[e.row:])
		}))
	}
	if len(doubts) > maxGaps {
		return nil
	}
	return doubts
}

// areUnlike reports whether the values below have two more decimal places than
// those above, as computed results do, or lie several times their range away.
func areUnlike(above, below []float64) bool {
	const fewestRows, enough = 3, 1000
	a, b := present(above[max(0, len(above)-enough):]), present(below[:min(len(below), enough)])
	if len(a) < fewestRows || len(b) == 0 {
		return false
	}
	span, gap := slices.Max(a)-slices.Min(a), max(slices.Min(b)-slices.Max(a), slices.Min(a)-slices.Max(b))
	return len(b) < len(a) && lastPlace(b) < lastPlace(a)/50 || span > 0 && gap > 3*span
}

func present(values []float64) []float64 { return slices.DeleteFunc(slices.Clone(values), math.IsNaN) }

// lastPlace is the last decimal place that the values use: 0.01 for 1.25.
func lastPlace(values []float64) float64 {
	scale := 1.0
	for _, v := range values {
		for scale < 1e9 && math.Abs(v*scale-math.Round(v*scale)) > 1e-4 {
			scale *= 10
		}
	}
	return 1 / scale
}
