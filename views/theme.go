// Package views draws screens. It turns plain structs into a frame of cells,
// keeps no state, and never walks the data.
package views

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"fulcrum/internal/format"
)

// Ink is a text style. Colour only repeats what shape or words already say.
type Ink uint8

// The inks.
const (
	Plain Ink = iota
	Strong
	Muted
	Accent
	Key
	Warn
	Good
	Reversed
	Picked
	blue
	strongBlue
	stacked
	orange
	teal
	purple
	gold
	red
	inks
)

// showsInSpace reports whether a space looks any different in the ink.
func (i Ink) showsInSpace() bool { return i == Reversed || i == stacked }

// Theme is how one terminal is drawn on. It never changes.
type Theme struct {
	ASCII bool
	// Present asks for heavy marks and full contrast, for a projector.
	Present bool

	profile termenv.Profile
	colour  bool
	codes   [inks]string // the escape sequence that starts each ink
	glyphs  *glyphs
}

// NewTheme makes the theme for a terminal. With termenv.Ascii, frames hold no
// escape sequences at all.
func NewTheme(profile termenv.Profile, colour, ascii bool) *Theme {
	t := Theme{ASCII: ascii, profile: profile, colour: colour}
	return t.Presenting(false)
}

// Presenting returns the theme with presentation turned on or off.
func (t Theme) Presenting(on bool) *Theme {
	t.Present, t.glyphs = on, newGlyphs(t.ASCII, on)
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(t.profile)
	plain := renderer.NewStyle()
	bold := plain.Bold(true)

	// Each colour has a contrast of at least 3:1 on both black and white, so
	// the terminal need not be asked which it has. Blue against orange is the
	// pair that every common colour blindness keeps apart.
	tinted := func(style lipgloss.Style, of256, of16 string) lipgloss.Style {
		if !t.colour {
			return style
		}
		return style.Bold(on || style.GetBold()).Foreground(lipgloss.CompleteColor{TrueColor: of256, ANSI256: of256, ANSI: of16})
	}
	muted := plain.Faint(true)
	if on {
		muted = plain
	} else if t.colour && t.profile < termenv.ANSI {
		muted = plain.Foreground(lipgloss.Color("244"))
	}
	for ink, style := range [inks]lipgloss.Style{
		Plain: plain, Strong: bold, Muted: muted, Reversed: bold.Reverse(true),
		Accent: tinted(plain, "33", "12"), Key: tinted(bold, "33", "12"),
		Warn: tinted(bold, "166", "3"), Good: tinted(bold, "30", "6"), Picked: tinted(bold, "169", "5"),
		blue: tinted(plain, "33", "12"), strongBlue: tinted(bold, "33", "12"), orange: tinted(plain, "166", "3"),
		stacked: tinted(plain.Reverse(true), "33", "12"),
		teal:    tinted(plain, "30", "6"), purple: tinted(plain, "169", "5"),
		gold: tinted(plain, "136", "2"), red: tinted(bold, "196", "1"),
	} {
		// Styling each run through Lip Gloss would cost milliseconds a frame, so
		// ask it once for each style's opening sequence.
		t.codes[ink], _, _ = strings.Cut(style.Render("|"), "|")
	}
	return &t
}

// text makes any string fit to be drawn.
func (t *Theme) text(s string) string {
	s = format.Clean(s)
	if t.ASCII {
		return format.ASCII(s)
	}
	return s
}

func (t *Theme) width(s string) int { return format.Width(t.text(s)) }

func (t *Theme) cut(s string, width int) string {
	return format.Cut(t.text(s), width, t.glyphs.ellipsis)
}

func (t *Theme) wrap(s string, width int) []string { return format.Wrap(t.text(s), width) }
