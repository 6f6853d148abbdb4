package scheme

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
)

// The inks that only drawing uses, after those of a doc.
const (
	pickedLabel = doc.Inks + iota                 // on a chart
	roleInks                                      // one for each chart.Role
	fieldInks   = roleInks + doc.Ink(chart.Roles) // one for each shade of a field, from −3 to 3
	tileInks    = fieldInks + 7                   // likewise for a correlation
	inks        = tileInks + 7
)

// Ink is the ink of a role, on the ground that charts have.
func Ink(role chart.Role) doc.Ink { return roleInks + doc.Ink(role) }

// FieldInk is the ink of a field's shade, from −3 to 3.
func FieldInk(shade int) doc.Ink { return fieldInks + doc.Ink(shade+3) }

// TileInk is the ink of a correlation's depth, from −3 to 3.
func TileInk(depth int) doc.Ink { return tileInks + doc.Ink(depth+3) }

// Scheme is the styles and glyphs for one terminal. It never changes.
type Scheme struct {
	Look  display.Look
	ASCII bool
	// Present asks for heavy lines and full contrast, for a projector.
	Present bool

	Glyphs  *Glyphs
	Styles  [inks]display.Style
	palette *palette       // nil without colour
	Paper   display.Colour // the ground of charts
	tints   [3]display.Colour
}

// New makes the scheme for a terminal.
func New(look display.Look, present bool) *Scheme {
	t := &Scheme{Look: look, ASCII: look.Glyphs == display.ASCII, Present: present}
	t.Glyphs, t.palette = glyphsFor(look.Glyphs), paletteFor(look)
	if t.Look.Colours != display.NoStyle {
		t.setAttributes()
	}
	if t.palette != nil {
		t.setTextColours()
		t.setChartColours()
		t.setTileColours()
	}
	return t
}

// HasHues reports whether groups are told apart by colour alone, rather than by letters.
func (t *Scheme) HasHues() bool { return t.palette != nil && !t.ASCII }

// HasTints reports whether areas can be shown as a ground behind the points.
func (t *Scheme) HasTints() bool { return t.Look.Colours == display.Colours256 }

func (t *Scheme) setAttributes() {
	set := func(attributes display.Attributes, inks ...doc.Ink) {
		for _, ink := range inks {
			t.Styles[ink].Attributes = attributes
		}
	}
	set(display.Bold, doc.Strong, doc.Key, doc.Warn, doc.Good, doc.Picked, pickedLabel)
	set(display.Bold, Ink(chart.Selected), Ink(chart.Noteworthy), Ink(chart.MeanPoint),
		Ink(chart.Target), Ink(chart.Cursor))
	set(display.Bold, TileInk(-3), TileInk(3))
	set(display.Bold|display.Reverse, doc.Reversed, Ink(chart.Held))
	if t.ASCII || t.palette == nil { // where a glyph alone would not stand out among the points
		set(display.Bold|display.Reverse, Ink(chart.Selected), Ink(chart.Cursor))
	}
	switch {
	case t.Present:
		set(display.Bold, doc.Accent, doc.PointInk, doc.FitInk, doc.OtherFitInk)
	case !t.HasTints():
		set(display.Faint, doc.Muted, Ink(chart.Guide), Ink(chart.Trail), Ink(chart.Ghost))
		set(display.Faint, FieldInk(-3), FieldInk(-2), FieldInk(-1), FieldInk(1), FieldInk(2), FieldInk(3))
	}
	if t.palette == nil && !t.Present {
		set(display.Faint, Ink(chart.Faint), Ink(chart.ConfidenceBand), Ink(chart.PredictionBand))
	}
}

func (t *Scheme) setTextColours() {
	text := t.palette.text
	for ink, colour := range map[doc.Ink]uint8{
		doc.Accent: text.accent, doc.Key: text.accent, doc.PointInk: text.accent, doc.Warn: text.warn,
		doc.Good: text.good, doc.Picked: text.picked,
		doc.FitInk: text.fit, doc.OtherFitInk: text.contrast,
	} {
		t.Styles[ink].Foreground = display.Indexed(colour)
	}
	if t.HasTints() && !t.Present {
		t.Styles[doc.Muted].Foreground = display.Indexed(text.muted)
	}
}

func (t *Scheme) setChartColours() {
	p, ground := t.palette, t.Look.Ground
	if ground.Shade == display.Unknown {
		t.Paper, ground = display.Indexed(p.paper), display.Dark.Usual()
	}
	t.tints = greyTints(ground)
	for role := range chart.Roles {
		style := &t.Styles[Ink(role)]
		style.Foreground, style.Background = display.Indexed(p.colourOf(role)), t.Paper
	}
	t.Styles[pickedLabel].Foreground = display.Indexed(p.picked)
	for depth := 1; depth <= 3; depth++ {
		up, down := &t.Styles[FieldInk(depth)], &t.Styles[FieldInk(-depth)]
		switch {
		case !t.HasTints():
			up.Foreground, down.Foreground = display.Indexed(p.colourOf(chart.Positive)),
				display.Indexed(p.colourOf(chart.Negative))
		default:
			up.Background, down.Background = display.Indexed(p.up[depth-1]), t.tints[depth-1]
		}
	}
}

// setTileColours gives blue for a positive r and orange for a negative one. A tile sets
// both its colours, so that it can be read on any ground.
func (t *Scheme) setTileColours() {
	grounds, figures := [7]uint8{166, 124, 52, 0, 17, 19, 26}, uint8(231)
	if t.Look.Ground.Shade == display.Light {
		grounds, figures = [7]uint8{215, 223, 230, 0, 195, 153, 75}, 16
	}
	for _, depth := range []int{-3, -2, -1, 1, 2, 3} {
		style := &t.Styles[TileInk(depth)]
		switch {
		case t.HasTints():
			style.Foreground, style.Background = display.Indexed(figures), display.Indexed(grounds[depth+3])
		case depth > 1:
			style.Foreground = t.Styles[doc.PointInk].Foreground
		case depth < -1:
			style.Foreground = t.Styles[doc.FitInk].Foreground
		}
	}
}

// HasColour reports whether the terminal shows any colours.
func (t *Scheme) HasColour() bool { return t.palette != nil }

// Beneath is the colour of a role's points, faded toward the ground so that a line shows over them. There must be
// tints.
func (t *Scheme) Beneath(role chart.Role) display.Colour {
	const cube, greys = 16, 232 // where the 6×6×6 colours begin and end
	colour := t.palette.colourOf(role)
	if colour < cube || colour >= greys {
		return t.tints[1]
	}
	faded := uint8(cube)
	for _, place := range [...]uint8{36, 6, 1} {
		level := (colour - cube) / place % 6
		if t.Look.Ground.Shade == display.Light {
			faded += place * (5 - (5-level)/3)
		} else {
			faded += place * (level / 3)
		}
	}
	return display.Indexed(faded)
}

// OnPoints is the colour of a line where it crosses a bar, or a cloud without tints. There must be colour.
func (t *Scheme) OnPoints() display.Colour { return display.Indexed(t.palette.onPoints) }

// Ramp is the colours of a role's marks, from the lightest weight. There must be colour.
// Plain points have a longer ramp on a chart where they are alone.
func (t *Scheme) Ramp(role chart.Role, alone bool) []uint8 {
	if role == chart.Point && alone {
		return t.palette.points
	}
	return t.palette.rampOf(role)
}

// TintOf is the ground of a band or an area.
func (t *Scheme) TintOf(role chart.Role) display.Colour {
	if role == chart.PredictionBand || role == chart.Chosen {
		return t.tints[0]
	}
	return t.tints[1]
}

// LabelInk is the ink of the name of a mark, which is never reversed as the mark may be.
func LabelInk(role chart.Role) doc.Ink {
	if role == chart.Selected || role == chart.Held || role == chart.Dropped {
		return pickedLabel
	}
	return Ink(role)
}
