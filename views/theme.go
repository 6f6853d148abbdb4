// Package views draws screens. It turns plain structs into a grid of cells,
// keeps no state, and never walks the data.
package views

import (
	"fulcrum/internal/doc/layout"
	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
	"fulcrum/views/scheme"
)

// Theme draws on one terminal. It never changes.
type Theme struct{ *scheme.Scheme }

// NewTheme makes the theme for a terminal.
func NewTheme(look display.Look) *Theme { return &Theme{scheme.New(look, false)} }

// Presenting returns the theme with presentation turned on or off.
func (t *Theme) Presenting(on bool) *Theme { return &Theme{scheme.New(t.Look, on)} }

// PlainTheme draws with no styles, for files and pipes.
func PlainTheme(ascii bool) *Theme {
	look := display.Look{Colours: display.NoStyle}
	if ascii {
		look.Glyphs = display.ASCII
	}
	return NewTheme(look)
}

// Spell makes any string fit to be drawn.
func (t *Theme) Spell(s string) string {
	s = format.Clean(s)
	if t.ASCII {
		return format.ASCII(s)
	}
	return s
}

func (t *Theme) width(s string) int { return format.Width(t.Spell(s)) }

func (t *Theme) cut(s string, width int) string {
	return format.Cut(t.Spell(s), width, t.Glyphs.Ellipsis)
}

func (t *Theme) wrap(s string, width int) []string { return layout.Wrap(t.Spell(s), width) }
