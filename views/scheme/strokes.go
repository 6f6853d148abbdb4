package scheme

import (
	"math/bits"

	"github.com/NimbleMarkets/ntcharts/canvas/runes"

	"fulcrum/internal/chart"
	"fulcrum/internal/terminal/display"
)

// Lines are drawn in braille dots, two across and four down in a cell.
const DotsAcross, DotsDown = 2, 4

// Trace is the lines that cross one cell.
type Trace struct {
	Dots uint8      // bit 2·row + column
	Role chart.Role // the topmost
	Lean rune       // its stroke without braille, where it is steep; else 0
}

// Stroke is how a line is drawn: on dots, then off dots, over and over.
type Stroke struct {
	On, Off int
	Thick   bool
	// plain stands for the line where there is no braille. With 0 it follows the line's height and slope.
	plain rune
}

// StrokeOf is the stroke of a role's line.
func (t *Scheme) StrokeOf(role chart.Role) Stroke {
	s := Stroke{On: 1, Thick: role == chart.Fit || t.Present && role >= chart.Extrapolated}
	switch role {
	case chart.Guide:
		s.Off = 1
	case chart.Ghost:
		s.On, s.Off, s.plain = 2, 2, ','
	case chart.PredictionBand:
		s.Off, s.plain = 3, ';'
	case chart.ConfidenceBand:
		s.Off, s.plain = 1, '"'
	case chart.Contrast:
		s.Off, s.plain = 1, ':'
	case chart.Extrapolated:
		s.On, s.Off = 2, 2
	case chart.Resistant:
		s.On, s.Off, s.plain = 4, 2, '='
	case chart.Smooth:
		s.On, s.Off, s.Thick, s.plain = 6, 2, true, '~'
	case chart.Own, chart.Miss:
		s.Thick, s.plain = true, '='
	}
	if t.palette != nil && role < chart.Resistant { // colour tells these apart, and a stroke reads better as a line
		s.plain = 0
	}
	if t.Look.Glyphs != display.Braille && s.Off == 1 { // a gap must be a whole cell to show
		s.On, s.Off = 2, 2
	}
	return s
}

// TraceGlyph is the character that shows a trace.
func (t *Scheme) TraceGlyph(tr Trace) rune {
	if t.Look.Glyphs == display.Braille {
		var pattern runes.PatternDots
		for bit, number := range [8]int{0, 3, 1, 4, 2, 5, 6, 7} { // braille's own numbering
			pattern[number] = tr.Dots>>bit&1 == 1
		}
		return runes.BraillePatternFromPatternDots(pattern)
	}
	if own := t.StrokeOf(tr.Role).plain; own != 0 {
		return own
	}
	if tr.Lean != 0 {
		return tr.Lean
	}
	top, bottom := bits.TrailingZeros8(tr.Dots)/2, (bits.Len8(tr.Dots)-1)/2
	return t.Glyphs.heights[[...]int{0, 0, 1, 1, 1, 2, 2}[top+bottom]]
}

// LineSample is a short stretch of a role's line, for a legend.
func (t *Scheme) LineSample(role chart.Role) string {
	style := t.StrokeOf(role)
	// A band shows both its edges, which tells it from a line of the same stroke.
	double := style.Thick || role.IsBand()
	var sample []rune
	for cell := range 3 {
		tr := Trace{Role: role}
		for column := range DotsAcross {
			if (cell*DotsAcross+column)%(style.On+style.Off) < style.On {
				tr.Dots |= 1 << (4 + column)
				if double {
					tr.Dots |= 1 << (2 + column)
				}
			}
		}
		sample = append(sample, ' ')
		if tr.Dots != 0 {
			sample[cell] = t.TraceGlyph(tr)
		}
	}
	return string(sample)
}
