package table

import (
	"fmt"
	"slices"
	"strings"
)

// Losses says in plain sentences what the source holds and the table does not.
// A clean text file has none.
func (t *Table) Losses() (losses []string) {
	l := t.layout
	if l == nil {
		return nil
	}
	lost := func(format string, args ...any) { losses = append(losses, fmt.Sprintf(format, args...)) }
	if line := t.lines.undecodable; line > 0 {
		lost("Text that is not UTF-8, first %s, is saved as U+FFFD; to keep it, reopen with --encoding, such as windows-1252.", l.origin.place(line))
	} else if l.decoded && slices.ContainsFunc(t.Columns, (*Column).hasReplacement) {
		lost("Text that could not be decoded is saved as U+FFFD; to keep it, reopen with another --encoding.")
	}
	if l.above > 0 {
		lost("The CSV omits %s above the table.", plural(l.above, "line"))
	}
	comments := t.lines.roles[commentLine]
	comments.first = slices.Clone(comments.first)
	comments.merge(l.comments)
	for _, kind := range []struct {
		lines      lineSet
		noun, what string
	}{
		{l.units, "line", " of units or text under the header"},
		{comments, "comment", ""},
		{t.lines.roles[textLine], "line", " of text"},
		{t.lines.roles[totalLine], "row", " of totals"},
	} {
		if kind.lines.count > 0 {
			lost("The CSV omits %s%s, %s.", plural(kind.lines.count, kind.noun), kind.what, l.origin.places(kind.lines))
		}
	}
	if l.second > 0 {
		lost("The CSV omits a second table, whose header is %s, and all below it.", l.origin.place(l.second))
	}
	var signed []string
	for _, c := range t.Columns {
		if signs := &c.evidence.signs; signs[percentSign].count+signs[currencySign].count > 0 {
			signed = append(signed, c.Name)
		}
	}
	if len(signed) > 0 {
		lost("The CSV omits the currency or percent signs in %s.", quoteList(signed))
	}
	if l.partial {
		lost("The CSV omits the JSON's lists within records, and anything around the records.")
	}
	if others := slices.DeleteFunc(slices.Clone(t.Sheets), func(name string) bool { return name == t.Sheet }); len(others) > 0 {
		lost("The CSV omits the workbook's %s: %s.", plural(len(others), "other sheet"), quoteList(others))
	}
	if l.origin == fromWorkbook {
		lost("The CSV omits any formulas, formatting and charts in the workbook.")
	}
	return losses
}

func (c *Column) hasReplacement() bool {
	return strings.Contains(c.Name, replacement) ||
		slices.ContainsFunc(c.written, func(p piece) bool { return strings.Contains(p.text, replacement) })
}
