package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"fulcrum/internal/chart"
)

// The hues follow Okabe and Ito's palette for colour-blind readers, deepened where they are weak on white.
var (
	blue     = rgb(0x0072B2)
	deepBlue = rgb(0x004C8C)
	orange   = rgb(0xE06C00)
	teal     = rgb(0x009E86)
	purple   = rgb(0x8E4BA8)
	gold     = rgb(0xB8920A)
	red      = rgb(0xC4262E)
	rose     = rgb(0xC4507A)
	magenta  = rgb(0xD0368A)
	black    = rgb(0x1C2026)
	slate    = rgb(0x4A515B)
	grey     = rgb(0x7C838D)
	hairline = rgb(0xE6E8EB)
	white    = rgb(0xFFFFFF)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func faded(ink color.NRGBA, opacity float64) color.NRGBA {
	ink.A = uint8(math.Round(255 * opacity))
	return ink
}

func darkened(ink color.NRGBA, share float64) color.NRGBA {
	dim := func(v uint8) uint8 { return uint8(float64(v) * (1 - share)) }
	return color.NRGBA{dim(ink.R), dim(ink.G), dim(ink.B), ink.A}
}

func inkOf(role chart.Role) color.NRGBA {
	switch role {
	case chart.Point, chart.Group(0):
		return blue
	case chart.Positive, chart.Smooth:
		return deepBlue
	case chart.Fit, chart.Extrapolated:
		return orange
	case chart.Resistant, chart.ConfidenceBand, chart.PredictionBand, chart.Group(3):
		return teal
	case chart.Contrast, chart.Emphasis, chart.Group(4):
		return purple
	case chart.Selected, chart.Held, chart.Chosen:
		return magenta
	case chart.Group(2):
		return rose
	case chart.Group(5):
		return slate
	case chart.Error, chart.Group(1):
		return gold
	case chart.Miss, chart.Noteworthy, chart.Negative:
		return red
	case chart.Own, chart.Cursor, chart.MeanPoint, chart.Target:
		return black
	}
	return grey
}

// stroke is how a line is drawn.
type stroke struct {
	ink    color.NRGBA
	width  float64
	dashes []vg.Length
}

func solid(ink color.NRGBA, width float64) stroke { return stroke{ink: ink, width: width} }

// strokeOf gives lines that may meet on a chart different dashes as well as colours.
func strokeOf(role chart.Role, scale float64) stroke {
	s := solid(inkOf(role), 3)
	switch role {
	case chart.Guide:
		s.width, s.dashes = 1.25, []vg.Length{5, 4}
	case chart.Trail:
		s.width, s.ink = 1, faded(s.ink, 0.45)
	case chart.Error:
		s.width = 1.5
	case chart.PredictionBand:
		s.width, s.dashes = 1, []vg.Length{4, 4}
	case chart.ConfidenceBand:
		s.width = 0.75
	case chart.Ghost:
		s.width, s.dashes = 2, []vg.Length{8, 5}
	case chart.Extrapolated:
		s.width, s.dashes = 2.25, []vg.Length{5, 5}
	case chart.Contrast:
		s.width, s.dashes = 2.5, []vg.Length{2.5, 3.5}
	case chart.Resistant:
		s.dashes = []vg.Length{11, 5}
	case chart.Smooth:
		s.dashes = []vg.Length{13, 3, 3, 3}
	}
	s.width *= scale
	return s
}

// bandInk is translucent, so that nested bands and the grid show through.
func bandInk(role chart.Role) color.NRGBA {
	if role == chart.PredictionBand {
		return faded(inkOf(role), 0.1)
	}
	return faded(inkOf(role), 0.24)
}

// fieldInk is one coat of a field's shade; deeper shades have more coats.
func fieldInk(sign int) color.NRGBA {
	if sign < 0 {
		return faded(orange, 0.13)
	}
	return faded(blue, 0.13)
}

func barInk(role chart.Role) color.NRGBA { return faded(inkOf(role), 0.8) }
