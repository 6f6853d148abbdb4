package display

import "math"

// Look is what a terminal can show. The zero look is the richest, on an unknown ground.
type Look struct {
	Glyphs  Glyphs
	Colours Colours
	Ground  Ground
}

// Glyphs is a set of characters to draw with, from the richest to the plainest.
type Glyphs uint8

// The sets of characters.
const (
	Braille Glyphs = iota
	Blocks         // what the Linux console and the oldest fonts have
	ASCII
)

// Colours is a range of styles, from the richest to the plainest.
type Colours uint8

// The ranges of styles.
const (
	Colours256 Colours = iota
	Colours16
	NoColour // bold, faint and reverse only
	NoStyle  // a file or a pipe
)

// Shade is the kind of a terminal's background.
type Shade uint8

// The shades. A background that is neither dark nor light counts as unknown.
const (
	Unknown Shade = iota
	Dark
	Light
)

// The names of each value, in order, as the user sees them and as they are stored.
var (
	GlyphsNames  = []string{"braille", "blocks", "ascii"}
	ColoursNames = []string{"256", "16", "none"}
	ShadeNames   = []string{"auto", "dark", "light"}
)

// Ground is a terminal's background. A model gets one as a message when the terminal reports it.
type Ground struct {
	Shade Shade
	// Grey is the level, from 0 to 255, of the grey that is as light.
	Grey uint8
}

// The lightest ground that counts as dark, and the darkest that counts as light.
// The palettes keep their contrast up to these.
const LightestDark, DarkestLight = 56, 238

// Usual is a common ground of this shade, for when only the shade is known.
func (s Shade) Usual() Ground { return Ground{s, [...]uint8{Dark: 26, Light: 255}[s]} }

// GroundOf is the ground of an sRGB colour whose parts run from 0 to 1.
func GroundOf(red, green, blue float64) Ground {
	const gamma = 2.2
	luminance := 0.2126*math.Pow(red, gamma) + 0.7152*math.Pow(green, gamma) + 0.0722*math.Pow(blue, gamma)
	grey := uint8(math.Round(255 * math.Pow(luminance, 1/gamma)))
	switch {
	case grey <= LightestDark:
		return Ground{Dark, grey}
	case grey >= DarkestLight:
		return Ground{Light, grey}
	}
	return Ground{}
}

// Choice is what a user has asked for. The zero choice takes the terminal as it is.
type Choice struct {
	Glyphs  Glyphs  `cbor:"glyphs"`
	Colours Colours `cbor:"colours"`
	Shade   Shade   `cbor:"shade"`
	Still   bool    `cbor:"still"` // lines jump to their new places
	// Unicode says that a terminal which was taken to have only ASCII has more.
	Unicode bool `cbor:"unicode"`
}

// With applies a choice, which can make a look plainer, and richer only by undoing ASCII.
func (l Look) With(c Choice) Look {
	if c.Unicode && l.Glyphs == ASCII {
		l.Glyphs = Braille
	}
	l.Glyphs, l.Colours = max(l.Glyphs, c.Glyphs), max(l.Colours, c.Colours)
	if c.Shade != Unknown && c.Shade != l.Ground.Shade {
		l.Ground = c.Shade.Usual()
	}
	return l
}

// Questions is what to ask a terminal. Its background comes back as a [Ground], and wrong widths as [Garbled].
type Questions struct{ Ground, Widths bool }

// Garbled is the message that the terminal does not draw our characters one to a cell.
type Garbled struct{}

// Repaint is the message that what the terminal shows can no longer be trusted.
type Repaint struct{}

// SlowLink is the message that the link to the terminal has become slow, or quick again.
type SlowLink bool

// Clipboard is the message that asks the user's terminal to put text on their clipboard.
type Clipboard string

// MaxCopied bounds a Clipboard, in bytes. Encoded, that is the 100,000 that several terminals stop at.
const MaxCopied = 74_994
