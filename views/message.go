package views

import (
	"regexp"
	"slices"
	"strings"

	"fulcrum/internal/format"
)

var (
	figureChange = regexp.MustCompile(`from ([-+]?\d\S*) to ([-+]?\d)`)
	clauseEnd    = regexp.MustCompile(`[.;] |,? and | \(`)
)

// fitMessage wraps text into so many rows. If it is too long, "from 0.93 to 0.65" becomes "0.93 → 0.65".
// What still does not fit is cut after a clause, or else between words, so that no figure or claim is left in part.
func (t *Theme) fitMessage(text string, width, rows int) []string {
	if lines := t.wrap(text, width); len(lines) <= rows {
		return lines
	}
	text = figureChange.ReplaceAllString(text, "$1 → $2")
	lines := t.wrap(text, width)
	if len(lines) <= rows {
		return lines
	}
	for _, end := range slices.Backward(clauseEnd.FindAllStringIndex(text, -1)) {
		if kept := t.wrap(strings.TrimRight(text[:end[0]+1], ";, ")+" …", width); len(kept) == rows {
			return kept
		}
	}
	lines[rows-1] = format.Wrap(lines[rows-1], width-t.width(t.glyphs.ellipsis)-1)[0] + " " + t.glyphs.ellipsis
	return lines[:rows]
}
