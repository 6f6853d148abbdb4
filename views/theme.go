// Package views draws screens. It turns plain structs into a grid of cells,
// keeps no state, and never walks the data.
package views

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/display"
	"fulcrum/internal/doc"
	"fulcrum/internal/doc/layout"
	"fulcrum/internal/format"
)

// The inks that only drawing uses, after those of a doc.
const (
	pickedLabel = doc.Inks + iota                 // on a chart
	roleInks                                      // one for each chart.Role
	fieldInks   = roleInks + doc.Ink(chart.Roles) // one for each shade of a field, from −3 to 3
	tileInks    = fieldInks + 7                   // likewise for a correlation
	inks        = tileInks + 7
)

// inkOf is the ink of a role, on the ground that charts have.
func inkOf(role chart.Role) doc.Ink { return roleInks + doc.Ink(role) }

func fieldInk(shade int) doc.Ink { return fieldInks + doc.Ink(shade+3) }

func tileInk(depth int) doc.Ink { return tileInks + doc.Ink(depth+3) }

// Theme is how one terminal is drawn on. It never changes.
type Theme struct {
	Look  display.Look
	ASCII bool
	// Present asks for heavy lines and full contrast, for a projector.
	Present bool

	glyphs  *glyphs
	styles  [inks]display.Style
	palette *palette       // nil without colour
	paper   display.Colour // the ground of charts
	tints   [3]display.Colour
}

// NewTheme makes the theme for a terminal.
func NewTheme(look display.Look) *Theme { return Theme{Look: look}.Presenting(false) }

// PlainTheme draws with no styles, for files and pipes.
func PlainTheme(ascii bool) *Theme {
	look := display.Look{Colours: display.NoStyle}
	if ascii {
		look.Glyphs = display.ASCII
	}
	return NewTheme(look)
}

// Presenting returns the theme with presentation turned on or off.
func (t Theme) Presenting(on bool) *Theme {
	t = Theme{Look: t.Look, ASCII: t.Look.Glyphs == display.ASCII, Present: on}
	t.glyphs, t.palette = glyphsFor(t.Look.Glyphs), paletteFor(t.Look)
	if t.Look.Colours != display.NoStyle {
		t.setAttributes()
	}
	if t.palette != nil {
		t.setTextColours()
		t.setChartColours()
		t.setTileColours()
	}
	return &t
}

// HasHues reports whether groups are told apart by colour alone, rather than by letters.
func (t *Theme) HasHues() bool { return t.palette != nil && !t.ASCII }

// hasTints reports whether areas can be shown as a ground behind the points.
func (t *Theme) hasTints() bool { return t.Look.Colours == display.Colours256 }

func (t *Theme) setAttributes() {
	set := func(attributes display.Attributes, inks ...doc.Ink) {
		for _, ink := range inks {
			t.styles[ink].Attributes = attributes
		}
	}
	set(display.Bold, doc.Strong, doc.Key, doc.Warn, doc.Good, doc.Picked, pickedLabel)
	set(display.Bold, inkOf(chart.Selected), inkOf(chart.Noteworthy), inkOf(chart.MeanPoint), inkOf(chart.Target), inkOf(chart.Cursor))
	set(display.Bold, tileInk(-3), tileInk(3))
	set(display.Bold|display.Reverse, doc.Reversed, inkOf(chart.Held))
	if t.ASCII || t.palette == nil { // where a glyph alone would not stand out among the points
		set(display.Bold|display.Reverse, inkOf(chart.Selected), inkOf(chart.Cursor))
	}
	switch {
	case t.Present:
		set(display.Bold, doc.Accent, doc.PointInk, doc.FitInk, doc.OtherFitInk)
	case !t.hasTints():
		set(display.Faint, doc.Muted, inkOf(chart.Guide), inkOf(chart.Trail), inkOf(chart.Ghost))
		set(display.Faint, fieldInk(-3), fieldInk(-2), fieldInk(-1), fieldInk(1), fieldInk(2), fieldInk(3))
	}
	if t.palette == nil && !t.Present {
		set(display.Faint, inkOf(chart.Faint), inkOf(chart.ConfidenceBand), inkOf(chart.PredictionBand))
	}
}

func (t *Theme) setTextColours() {
	text := t.palette.text
	for ink, colour := range map[doc.Ink]uint8{
		doc.Accent: text.accent, doc.Key: text.accent, doc.PointInk: text.accent, doc.Warn: text.warn, doc.Good: text.good, doc.Picked: text.picked,
		doc.FitInk: text.fit, doc.OtherFitInk: text.contrast,
	} {
		t.styles[ink].Foreground = display.Indexed(colour)
	}
	if t.hasTints() && !t.Present {
		t.styles[doc.Muted].Foreground = display.Indexed(text.muted)
	}
}

func (t *Theme) setChartColours() {
	p, ground := t.palette, t.Look.Ground
	if ground.Shade == display.Unknown {
		t.paper, ground = display.Indexed(p.paper), display.Dark.Usual()
	}
	t.tints = greyTints(ground)
	for role := range chart.Roles {
		style := &t.styles[inkOf(role)]
		style.Foreground, style.Background = display.Indexed(p.colourOf(role)), t.paper
	}
	t.styles[pickedLabel].Foreground = display.Indexed(p.picked)
	for depth := 1; depth <= 3; depth++ {
		up, down := &t.styles[fieldInk(depth)], &t.styles[fieldInk(-depth)]
		switch {
		case !t.hasTints():
			up.Foreground, down.Foreground = display.Indexed(p.colourOf(chart.Positive)), display.Indexed(p.colourOf(chart.Negative))
		case p.down == nil:
			up.Background, down.Background = display.Indexed(p.up[depth-1]), t.tints[depth-1]
		default:
			up.Background, down.Background = display.Indexed(p.up[depth-1]), display.Indexed(p.down[depth-1])
		}
	}
}

// setTileColours gives blue for a positive r and orange for a negative one. A tile sets
// both its colours, so that it can be read on any ground.
func (t *Theme) setTileColours() {
	grounds, figures := [7]uint8{166, 124, 52, 0, 17, 19, 26}, uint8(231)
	if t.Look.Ground.Shade == display.Light {
		grounds, figures = [7]uint8{215, 223, 230, 0, 195, 153, 75}, 16
	}
	for _, depth := range []int{-3, -2, -1, 1, 2, 3} {
		style := &t.styles[tileInk(depth)]
		switch {
		case t.hasTints():
			style.Foreground, style.Background = display.Indexed(figures), display.Indexed(grounds[depth+3])
		case depth > 1:
			style.Foreground = t.styles[doc.PointInk].Foreground
		case depth < -1:
			style.Foreground = t.styles[doc.FitInk].Foreground
		}
	}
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

func (t *Theme) wrap(s string, width int) []string { return layout.Wrap(t.text(s), width) }
