package views

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"fulcrum/internal/format"
)

// Message is what a page says under its body. Short, if set, takes the place of a Text that is too long.
type Message struct {
	Text, Short string
	Ink         Ink
}

// MessageOf is a phrase as a message.
func MessageOf(p format.Phrase, ink Ink) Message { return Message{p.Long, p.Short, ink} }

// Phrase is the message's two forms.
func (m Message) Phrase() format.Phrase {
	return format.Phrase{Long: m.Text, Short: cmp.Or(m.Short, m.Text)}
}

var clauseEnd = regexp.MustCompile(`[.;] |,? and | \(`)

// fitMessage wraps a message, or else its short form, into so many rows.
// What still does not fit is cut after a clause, or else between words, so that no figure or claim is left in part.
func (t *Theme) fitMessage(m Message, width, rows int) []string {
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
	lines[rows-1] = format.Wrap(lines[rows-1], width-t.width(t.glyphs.ellipsis)-1)[0] + " " + t.glyphs.ellipsis
	return lines[:rows]
}

// WarnIf is text as a warning, or else plain.
func WarnIf(warns bool, text string) Message {
	if warns {
		return Message{Text: text, Ink: Warn}
	}
	return Message{Text: text, Ink: Plain}
}
