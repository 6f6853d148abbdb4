package save

import (
	"bytes"
	"strings"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// line builds one line of cells.
type line struct {
	separator record.Separator
	aligned   bool
	end       string
	text      []byte
	cells     int
}

func newLine(style table.Style) line {
	l := line{separator: record.Named(style.Separator), end: style.LineEnd}
	if l.separator == 0 {
		l.separator = ','
	}
	l.aligned = l.separator.Aligned()
	return l
}

func (l *line) finish() []byte {
	text := append(l.text, l.end...)
	l.text, l.cells = text[:0], 0
	return text
}

// startCell writes the separator, and any padding that the cell had in the source.
func (l *line) startCell(padding []byte) {
	switch {
	case l.cells == 0:
	case !l.aligned:
		l.text = append(l.text, byte(l.separator))
	case len(padding) == 0:
		l.text = append(l.text, "  "...)
	}
	l.text = append(l.text, padding...)
	l.cells++
}

// appendField copies a cell of the source, unless a spreadsheet would run it, or other programs need it in quotes.
func (l *line) appendField(source *table.Line, index int) {
	if index >= len(source.Fields) {
		l.appendText("")
		return
	}
	f := &source.Fields[index]
	start := f.From
	for start > 0 && l.separator.Pads(source.Text[start-1]) {
		start--
	}
	l.startCell(source.Text[start:f.From])
	needsQuotes := bytes.ContainsRune(f.Text, '"')
	if l.aligned {
		needsQuotes = bytes.HasPrefix(f.Text, []byte{'"'}) || bytes.ContainsRune(f.Text, ' ')
	}
	if cell.IsFormula(f.Text) || !f.Quoted && needsQuotes {
		l.appendCell(guard(string(f.Text)), f.Quoted)
	} else {
		l.text = append(l.text, source.Text[f.From:min(f.To, len(source.Text))]...)
	}
}

// appendValue writes a number or a date.
func (l *line) appendValue(text string) {
	l.startCell(nil)
	l.appendCell(text, false)
}

// appendText writes any text.
func (l *line) appendText(text string) { l.appendValue(guard(text)) }

// appendName writes a column's name, in quotes if it could pass for a value, a comment or JSON.
func (l *line) appendName(name string) {
	l.startCell(nil)
	l.appendCell(guard(name), l.aligned && name == "" || name != "" && strings.ContainsAny(name[:1], "[{<%#0123456789"))
}

func (l *line) appendCell(text string, quoted bool) {
	switch {
	case text == "" && l.aligned && !quoted:
		l.text = append(l.text, "NA"...)
	case quoted || strings.ContainsAny(text, "\"\r\n\t") || strings.ContainsRune(text, rune(l.separator)),
		l.aligned && strings.Contains(text, " "):
		l.text = append(l.text, `"`+strings.ReplaceAll(text, `"`, `""`)+`"`...)
	default:
		l.text = append(l.text, text...)
	}
}

// guard puts an apostrophe before text that a spreadsheet would run. The reader removes it.
func guard(text string) string {
	if cell.IsFormula([]byte(text)) {
		return "'" + text
	}
	return text
}
