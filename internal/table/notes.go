package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// remark is a sentence on what was read.
type remark struct {
	text    string
	warning bool
}

// Notes says in plain sentences what was read and what was left out.
// others are the numeric columns in use besides x and y, and may hold None.
func (t *Table) Notes(x, y int, others ...int) []string { return t.sentences(x, y, others, false) }

// Warnings gives the notes that a user must not miss. A clean file has none.
func (t *Table) Warnings(x, y int, others ...int) []string { return t.sentences(x, y, others, true) }

func (t *Table) sentences(x, y int, others []int, warningsOnly bool) (sentences []string) {
	var remarks []remark
	if t.layout != nil {
		remarks = append(t.layoutRemarks(), t.lineRemarks()...)
	}
	var chosen []*Column
	for _, j := range append([]int{x, y}, others...) {
		if j >= 0 && j < len(t.Columns) && !slices.Contains(chosen, t.Columns[j]) {
			chosen = append(chosen, t.Columns[j])
			remarks = append(remarks, t.Columns[j].remarks()...)
		}
	}
	if !warningsOnly && x >= 0 && y >= 0 && max(x, y) < len(t.Columns) {
		remarks = append(remarks, gapRemarks(t.Columns[x], t.Columns[y])...)
	}
	for _, remark := range remarks {
		if remark.warning || !warningsOnly {
			sentences = append(sentences, remark.text)
		}
	}
	return sentences
}

func note(format string, args ...any) remark    { return remark{fmt.Sprintf(format, args...), false} }
func warning(format string, args ...any) remark { return remark{fmt.Sprintf(format, args...), true} }

func (t *Table) layoutRemarks() []remark {
	l := t.layout
	read := "Read " + plural(t.Rows, "row") + " and " + plural(len(t.Columns), "column")
	header := "with no header"
	if l.header != nil {
		header = "with the header " + l.origin.place(l.headerLine)
	}
	var remarks []remark
	switch l.origin {
	case fromText:
		remarks = append(remarks, note("%s separated by %v, %s.", read, l.shown, header))
	case fromJSON:
		remarks = append(remarks, note("%s from JSON records.", read))
	case fromWorkbook:
		remarks = append(remarks, note("%s from sheet %s, %s.", read, quote(l.sheet), header))
		if len(l.sheets) > 1 {
			remarks = append(remarks, note("The sheets are %s; --sheet picks one.", quoteList(l.sheets)))
		}
	}
	remarks = append(remarks, note("Columns: %s.", t.columnList()))
	if l.above > 0 {
		remarks = append(remarks, note("Skipped %s above the table.", plural(l.above, "line")))
	}
	if units := l.units; units.count > 0 {
		remarks = append(remarks, note("Skipped %s of units or text under the header, %s.", plural(units.count, "line"), l.origin.places(units)))
	}
	if len(t.Dropped) > 0 {
		remarks = append(remarks, note("The column %s marks %s as dropped.", quote(droppedName), plural(len(t.Dropped), "row")))
	}
	return remarks
}

func (t *Table) lineRemarks() (remarks []remark) {
	roles := &t.lines.roles
	for _, kind := range []struct {
		lines        lineSet
		noun, format string
		warning      bool
	}{
		{roles[commentLine], "comment", "Skipped %s, %s.", false},
		{roles[headerLine], "repeated header", "Skipped %s, %s.", false},
		{roles[textLine], "line", "Skipped %s of text, %s.", t.lines.textAmid},
		{roles[totalLine], "row", "Left out %s of totals, %s.", true},
		{roles[brokenRow], "row", "Left out %s whose cells do not match the columns, %s.", true},
		{roles[shortRow], "row", "Took the last cells as missing in %s with too few, %s.", true},
		{t.lines.wrapped, "row", "Found a line break within quotes in %s, %s.", false},
	} {
		if kind.lines.count > 0 {
			text := fmt.Sprintf(kind.format, plural(kind.lines.count, kind.noun), t.layout.origin.places(kind.lines))
			remarks = append(remarks, remark{text, kind.warning})
		}
	}
	if line := t.layout.total; line > 0 && roles[totalLine].count == 0 {
		remarks = append(remarks, warning("Kept the row %s, which may be a total; drop it if it is one.", t.layout.origin.place(line)))
	}
	if line := t.layout.second; line > 0 {
		remarks = append(remarks, warning("Left out a second table, whose header is %s, and all below it; --header-row %d reads it.", t.layout.origin.place(line), line))
	}
	if n := roles[blankLine].count; n > 0 {
		remarks = append(remarks, note("Skipped %s.", plural(n, "blank row")))
	}
	if line := t.lines.undecodable; line > 0 {
		remarks = append(remarks, warning(
			"Some text is not UTF-8, first %s. If names look wrong, try --encoding windows-1252.", t.layout.origin.place(line)))
	}
	return remarks
}

func gapRemarks(x, y *Column) []remark {
	gaps := x.evidence.gaps + y.evidence.gaps
	if x.evidence.gaps > 0 && y.evidence.gaps > 0 {
		gaps = 0
		for i, v := range x.Values {
			if math.IsNaN(v) || math.IsNaN(y.Values[i]) {
				gaps++
			}
		}
	}
	if gaps == 0 {
		return nil
	}
	return []remark{note("In all, left out %s with no value for %s or %s.", plural(gaps, "row"), quote(x.Name), quote(y.Name))}
}

// place names a line as the format's users know it.
func (o origin) place(line int) string { return o.places(lineSet{1, []int{line}}) }

func (o origin) places(s lineSet) string {
	unit := [...]string{fromText: "on line", fromWorkbook: "in sheet row", fromJSON: "in record"}[o]
	if s.count > 1 {
		unit += "s"
	}
	numbers := make([]string, len(s.first))
	for i, line := range s.first {
		numbers[i] = strconv.Itoa(line)
	}
	return unit + " " + list(numbers, s.count)
}

func (t *Table) columnList() string {
	names := make([]string, len(t.Columns))
	for j, c := range t.Columns {
		names[j] = c.Name
	}
	return quoteList(names)
}

func quoteList(names []string) string {
	var quoted []string
	for i, length := 0, 0; i < len(names) && length < 400; i++ {
		quoted = append(quoted, quote(names[i]))
		length += len(quoted[i]) + 2
	}
	return list(quoted, len(names))
}

// list joins the first few of a total number of items.
func list(items []string, total int) string {
	if total > len(items) {
		items = append(items, fmt.Sprintf("%d more", total-len(items)))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// quote makes a user's text short and safe to show on one line.
func quote(text string) string {
	const limit = 80
	if runes := []rune(text); len(runes) > limit {
		text = string(runes[:limit]) + "..."
	}
	return strconv.QuoteToGraphic(text)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
