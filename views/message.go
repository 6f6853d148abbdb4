package views

import (
	"regexp"
	"slices"
	"strings"

	"fulcrum/internal/doc"
	"fulcrum/internal/doc/layout"
)

var clauseEnd = regexp.MustCompile(`[.;] |,? and | \(`)

// fitMessage wraps a message, or else its short form, into so many rows.
// What still does not fit is cut after a clause, or else between words, so that no figure or claim is left in part.
func (t *Theme) fitMessage(m doc.Message, width, rows int) []string {
	if lines := t.wrap(m.Text, width); len(lines) <= rows {
		return lines
	}
	text := m.Phrase().Short
	lines := t.wrap(text, width)
	if len(lines) <= rows {
		return lines
	}
	for _, end := range slices.Backward(clauseEnd.FindAllStringIndex(text, -1)) {
		if kept := t.wrap(strings.TrimRight(text[:end[0]+1], ";, ")+" …", width); len(kept) == rows {
			return kept
		}
	}
	lines[rows-1] = layout.Wrap(lines[rows-1], width-t.width(t.Glyphs.Ellipsis)-1)[0] + " " + t.Glyphs.Ellipsis
	return lines[:rows]
}
