package format

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/unicode/norm"
)

// widths ignores the locale, so that box-drawing characters are one cell wide for everyone.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// isDrawing reports whether r is a box or block character, of which frames are full.
func isDrawing(r rune) bool { return r >= 0x2500 && r <= 0x259F }

// RuneWidth is the number of terminal cells that r takes.
func RuneWidth(r rune) int {
	switch {
	case r < 0x300, isDrawing(r):
		return 1
	case unicode.In(r, unicode.Mn, unicode.Me):
		return 0
	}
	return widths.RuneWidth(r)
}

// Width is the number of terminal cells that clean text takes.
func Width(s string) (cells int) {
	for _, r := range s {
		cells += RuneWidth(r)
	}
	return cells
}

// Cut shortens text to at most width cells, ending it with the ellipsis.
func Cut(s string, width int, ellipsis string) string {
	if Width(s) <= width {
		return s
	}
	room := width - Width(ellipsis)
	if room < 1 {
		room, ellipsis = width, ""
	}
	for i, r := range s {
		room -= RuneWidth(r)
		if room < 0 {
			return s[:i] + ellipsis
		}
	}
	return s
}

// Clean makes text safe for a terminal, on one line. White space becomes a
// space and a control character U+FFFD. Invisible characters that reorder or
// join their neighbours, or change their width, are left out.
func Clean(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return (r < ' ' || r > '~') && !isDrawing(r) }) {
		return s
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector), r >= 0x1F3FB && r <= 0x1F3FF: // skin tones
			return -1
		case !unicode.IsGraphic(r):
			return unicode.ReplacementChar
		}
		return r
	}, s))
}

// Name is a user's column name, label or file name, cleaned and of bounded length.
func Name(s string) string { return Cut(Clean(s[:min(len(s), 1000)]), 120, "…") }

// ShortName is [Name], cut to a width.
func ShortName(s string, width int) string { return Cut(Name(s), width, "…") }

var spelledOut = strings.NewReplacer(
	"ŷ", "y-hat", "x̄", "x-bar", "ȳ", "y-bar", "²", "^2", "³", "^3", "⁻¹", "^-1", "Ω", "ohm", "μ", "u",
	"√", "sqrt", "Σ", "sum", "×", "x", " · ", " | ", "·", "*",
	"→", "->", "←", "<-", "↑", "^", "↓", "v", "…", "...", "–", "-", "—", "-", "−", "-", "±", "+/-", "≈", "~",
	"‘", "'", "’", "'", "“", `"`, "”", `"`, "≤", "<=", "≥", ">=", "✓", "*", "•", "*", "▸", ">", "°", "deg",
	"ß", "ss", "æ", "ae", "Æ", "AE", "ø", "o", "Ø", "O", "ł", "l", "Ł", "L", "µ", "u", "€", "EUR", "£", "GBP",
)

// ASCII rewrites clean text in seven bits: symbols are spelled out, accents
// are left off, and anything else becomes a question mark.
func ASCII(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case unicode.IsMark(r):
			return -1
		}
		return '?'
	}, norm.NFKD.String(spelledOut.Replace(s)))
}

// Sentence gives a phrase of ours its capital letter and full stop.
func Sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	if first := phrase[0]; first >= 'a' && first <= 'z' {
		phrase = string(first-'a'+'A') + phrase[1:]
	}
	if strings.ContainsAny(phrase[len(phrase)-1:], ".?!") {
		return phrase
	}
	return phrase + "."
}
