package table

import (
	"bytes"
	"slices"
)

// role is what a record below the header is.
type role uint8

const (
	dataRow   role = iota
	wordRow        // a row with several words and no values, which could be another header
	shortRow       // a row whose last cells are taken as missing
	brokenRow      // a row whose cells cannot be matched to columns: it keeps its number but has no values
	blankLine
	commentLine
	headerLine
	textLine // a footnote or a subheading
	totalLine
	roleCount
)

// role depends on nothing but the record and the layout, so neither the blocks
// nor the columns kept can change what counts as a row.
func (l *layout) role(fields []field) role {
	n := filled(fields)
	if n == 0 {
		return blankLine
	}
	fit := dataRow
	if n > l.width || len(fields) < l.width && l.separator.aligned() {
		fit = brokenRow
	} else if len(fields) < l.width && l.origin == fromText {
		fit = shortRow
	}
	if l.verbatim {
		return fit
	}
	if l.repeatsHeader(fields[:n]) {
		return headerLine
	}
	marked := hasCommentMark(fields)
	if marked && (l.holdsValues[0] || fit != dataRow) {
		return commentLine
	}
	values, words := 0, 0
	for j, f := range fields[:min(n, l.width)] {
		if !l.holdsValues[j] {
			continue
		}
		if c := classify(f.text); c == word {
			words++
		} else if c.isValue() {
			if values++; fit == dataRow {
				return dataRow
			}
		}
	}
	switch {
	case marked:
		return commentLine
	case fit != dataRow && words > values,
		n == 1 && l.width > 1 && values == 0 && (words > 0 || len(fields) == 1 || isFootnote(fields[0].text)):
		return textLine
	case fit == dataRow && words > 1:
		return wordRow
	}
	return fit
}

func (l *layout) repeatsHeader(fields []field) bool {
	return slices.EqualFunc(fields, l.headerRow, func(a, b field) bool {
		return bytes.Equal(a.text, b.text) && (a.quoted == b.quoted || !hasDigit(a.text))
	})
}

// isFootnote tells "Source: ..." from the label of a row that has no values.
func isFootnote(text []byte) bool {
	return bytes.Contains(text, []byte(": ")) || len(text) > 60 || text[0] == '*' && !isMissing(text)
}
