package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// origin is the format that a table came in.
type origin uint8

const (
	fromText origin = iota
	fromWorkbook
	fromJSON
)

// layout says where the table lies in the text, and what its first rows hold.
type layout struct {
	origin    origin
	sheet     string
	sheets    []string
	separator separator
	shown     separator // the separator as the user sees it
	decoded   bool      // a decoder came first, and put U+FFFD for what it could not read
	partial   bool      // the JSON holds more than the cells of its records

	header     []string // the names as written, with "" over row names; nil if there are none
	headerRow  []field  // the header as it would look if repeated
	headerLine int
	above      int     // lines of titles and comments
	units      lineSet // lines between the header and the data
	comments   lineSet // likewise

	start, startLine int    // the offset and line at which the data start
	width            int    // columns
	fields           int    // the fields of a usual row, counting one after a trailing separator
	holdsValues      []bool // for each column, whether its first rows are mostly values
	total            int    // the line of the sample's first row that is called a total, or 0
	second           int    // the line of the header of a second table, or 0
	verbatim         bool   // every line but a blank one is a row
	rows             []record
}

// findLayout looks for the first row of data, and from there up for the header.
func findLayout(m *sample, headerRow int) (*layout, error) {
	if len(m.records) == 0 && headerRow <= 0 {
		return nil, errEmpty
	}
	l := &layout{separator: m.separator, shown: m.separator, holdsValues: m.valueColumns()}
	if m.wasAligned {
		l.shown = spaces
	}
	var header *record
	var first int
	switch {
	case headerRow == NoHeader:
		_, first = l.findHeader(m)
		for first > 0 && len(m.records[first-1].fields) == m.width && !m.records[first-1].comment {
			first--
		}
	case headerRow <= 1 && len(m.records) > 0 && isSaved(m.records[0], m):
		header, first, l.verbatim = &m.records[0], 1, true
	case headerRow > 0:
		if len(m.records) == 0 || m.records[0].line != headerRow {
			return nil, fmt.Errorf("--header-row %d: there are no names on that line", headerRow)
		}
		header, first = m.withoutMark(m.records[0]), 1
		for first < min(4, len(m.records)) && l.namesValues(m.records[first]) {
			first++
		}
	default:
		header, first = l.findHeader(m)
	}

	l.start, l.startLine = m.end, m.endLine
	if first < len(m.records) {
		l.start, l.startLine = m.records[first].offset, m.records[first].line
	}
	for _, r := range m.records[first:] {
		if len(r.fields) == m.width && !r.comment {
			l.width = max(l.width, filled(r.fields))
		}
	}
	if header != nil {
		l.setHeader(*header, m.records[first:])
	}
	for _, r := range m.records[:first] {
		if header == nil || r.line < header.line {
			l.above++
		} else if r.line > header.line && r.comment {
			l.comments.add(r.line)
		} else if r.line > header.line && !isRule(r) {
			l.units.add(r.line)
		}
	}
	if l.width == 0 {
		return nil, errEmpty
	}
	l.fields = max(l.width, m.width)
	return l, l.widen(l.width, m.records[first:])
}

// widen sets the number of columns, and keeps the sample's rows of data.
func (l *layout) widen(width int, records []record) error {
	if width > maxColumns {
		return errManyColumns
	}
	l.width, l.fields = width, max(l.fields, width)
	l.holdsValues = append(l.holdsValues, make([]bool, width)...)[:width]
	l.rows = slices.DeleteFunc(records, func(r record) bool {
		return l.role(r.fields) > shortRow
	})
	for _, r := range slices.Backward(l.rows) {
		if _, total := summaryName(r.fields); total {
			l.total = r.line
		}
	}
	return nil
}

// saved reports whether fulcrum wrote the file.
func (l *layout) saved() bool { return l != nil && l.verbatim && l.origin == fromText }

// isSaved recognises the header of a file that fulcrum saved.
func isSaved(r record, m *sample) bool {
	return r.line == 1 && m.separator == ',' && len(r.fields) == m.width && len(r.fields) > 2 &&
		slices.ContainsFunc(r.fields[2:], func(f field) bool { return string(f.text) == droppedName }) &&
		!slices.ContainsFunc(m.records[1:], func(row record) bool { return !slices.ContainsFunc(row.fields, isTruth) })
}

// valueColumns finds the columns in which a fair share of rows have a value.
func (m *sample) valueColumns() []bool {
	values, words, rows := make([]int, m.width), make([]int, m.width), 0
	for _, r := range m.records {
		if len(r.fields) != m.width || r.comment || r.values == 0 {
			continue
		}
		rows++
		for j, c := range r.classes {
			if c.isValue() {
				values[j]++
			} else if c == word {
				words[j]++
			}
		}
	}
	holds := make([]bool, m.width)
	for j := range holds {
		holds[j] = values[j] > 0 && values[j] >= words[j] && 10*values[j] >= rows
	}
	return holds
}

func (l *layout) setHeader(header record, data []record) {
	l.headerRow, l.headerLine = header.fields[:filled(header.fields)], header.line
	if len(header.fields) == l.width-1 && hasRowNames(data, l.width) {
		l.header = []string{""}
	}
	for _, f := range l.headerRow {
		l.header = append(l.header, string(unguard(f.text)))
	}
	l.width = max(l.width, len(l.header))
}

// hasRowNames reports whether the first column could be R's row names, which
// are all different.
func hasRowNames(data []record, width int) bool {
	seen := map[string]bool{}
	for _, r := range data {
		if len(r.fields) != width || r.values == 0 {
			continue
		}
		name := r.fields[0]
		if seen[string(name.text)] {
			return false
		}
		seen[string(name.text)] = true
	}
	return true
}

// names gives each column a name that is unique and not empty.
func (l *layout) names() []string {
	names := make([]string, l.width)
	written := map[string]bool{}
	for j, name := range l.header {
		names[j] = strings.ToValidUTF8(name, replacement)
		written[names[j]] = true
	}
	uses := map[string]int{}
	for j, base := range names {
		if base == "" {
			base = fmt.Sprintf("column %d", j+1)
		}
		name := base
		for uses[base]++; uses[base] > 1 || name != names[j] && written[name]; uses[base]++ {
			if name = fmt.Sprintf("%s_%d", base, uses[base]); !written[name] {
				break
			}
		}
		names[j], written[name] = name, true
	}
	return names
}

// replacement stands for bytes that are not UTF-8.
const replacement = "\ufffd"

// isRule recognises a line drawn under a header, as in Markdown.
func isRule(r record) bool {
	drawn := 0
	for _, f := range r.fields {
		if len(bytes.Trim(f.text, "-=_+:|#% ")) > 0 {
			return false
		}
		drawn = max(drawn, len(f.text))
	}
	return drawn >= 3
}
