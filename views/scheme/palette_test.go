package scheme

import (
	"math"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"fulcrum/internal/terminal/display"
)

// rgb is xterm's colour n, from 16 up.
func rgb(n uint8) colorful.Color {
	if n >= 232 {
		return grey(8 + 10*(n-232))
	}
	levels := [6]float64{0, 95, 135, 175, 215, 255}
	n -= 16
	return colorful.Color{R: levels[n/36] / 255, G: levels[n/6%6] / 255, B: levels[n%6] / 255}
}

func grey(level uint8) colorful.Color {
	return colorful.Color{R: float64(level) / 255, G: float64(level) / 255, B: float64(level) / 255}
}

// contrast is the ratio that WCAG 2 defines.
func contrast(a, b colorful.Color) float64 {
	_, first, _ := a.Xyz()
	_, second, _ := b.Xyz()
	return (max(first, second) + 0.05) / (min(first, second) + 0.05)
}

// visions act on linear RGB: full vision, and the three dichromacies of Machado, Oliveira and Fernandes (2009).
var visions = map[string][9]float64{
	"full vision":  {1, 0, 0, 0, 1, 0, 0, 0, 1},
	"protanopia":   {0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998},
	"deuteranopia": {0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881},
	"tritanopia":   {1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900},
}

// leastDifference is the CIEDE2000 difference in the vision where it is least. About 2 is just noticeable.
func leastDifference(a, b uint8) (least float64, vision string) {
	least = math.Inf(1)
	for name, m := range visions {
		seen := func(n uint8) colorful.Color {
			r, g, b := rgb(n).LinearRgb()
			row := func(i int) float64 { return max(0, min(1, m[i]*r+m[i+1]*g+m[i+2]*b)) }
			return colorful.LinearRgb(row(0), row(3), row(6))
		}
		if d := 100 * seen(a).DistanceCIEDE2000(seen(b)); d < least {
			least, vision = d, name
		}
	}
	return least, vision
}

func (p *palette) solidRamps() []ramp {
	return append([]ramp{p.points, p.ungrouped, p.chosen}, p.groups[:]...)
}

func TestContrastOnEveryGroundThatCountsAsDarkOrLight(t *testing.T) {
	check := func(what string, colour uint8, ground colorful.Color, least float64) {
		t.Helper()
		if got := contrast(rgb(colour), ground); got < least {
			t.Errorf("%s: colour %d on %s has a contrast of %.2f, under %v", what, colour, ground.Hex(), got, least)
		}
	}
	words := func(c textColours) []uint8 {
		return []uint8{c.muted, c.accent, c.warn, c.good, c.picked, c.fit, c.contrast}
	}
	for _, ground := range []display.Ground{
		{Shade: display.Dark}, {Shade: display.Dark, Grey: display.LightestDark},
		{Shade: display.Light, Grey: display.DarkestLight}, {Shade: display.Light, Grey: 255},
	} {
		p, paper := paletteFor(display.Look{Ground: ground}), grey(ground.Grey)
		for _, colour := range words(p.text) {
			check("text", colour, paper, 4)
		}
		for _, colour := range []uint8{p.fit, p.resistant, p.smooth, p.contrast, p.errors, p.miss,
			p.guide, p.strong, p.picked} {
			check("a line or mark", colour, paper, 3)
		}
		forPoints := 3.0
		if ground.Grey == display.DarkestLight { // too few of the 256 colours reach 3 here to make six hues
			forPoints = 2.7
		}
		check("a faded point", p.faint[0], paper, 2)
		for _, shades := range p.solidRamps() {
			for _, colour := range shades {
				check("a point", colour, paper, forPoints)
				check("a line over points", p.onPoints, rgb(colour), 3)
			}
		}
		tints := greyTints(ground)
		for _, tint := range append(ramp{tints[0].Index(), tints[1].Index(), tints[2].Index()},
			p.up...) {
			check("a point on a tint", p.points[0], rgb(tint), 1.5)
		}
		check("the first tint", tints[0].Index(), paper, 1.14)
		check("the second tint", tints[1].Index(), rgb(tints[0].Index()), 1.09)
	}
	for _, colour := range words(eitherGround256) {
		check("text on an unknown ground", colour, grey(0), 3)
		check("text on an unknown ground", colour, grey(255), 3)
	}
}

func TestColourBlindReadersCanTellMarksApart(t *testing.T) {
	apart := func(what string, a, b uint8, least float64) {
		t.Helper()
		if got, vision := leastDifference(a, b); got < least {
			t.Errorf("%s: %d and %d differ by %.1f in %s, under %v", what, a, b, got, vision, least)
		}
	}
	for _, p := range []palette{dark256, light256} {
		for _, shades := range p.solidRamps() {
			for i := 1; i < len(shades); i++ {
				apart("steps of weight", shades[i-1], shades[i], 2)
			}
		}
		for i, group := range p.groups {
			for _, other := range p.groups[:i] {
				for step, colour := range group {
					apart("two groups at one weight", colour, other[step], 5)
					for _, otherColour := range other {
						if i < 3 {
							apart("the first three groups at any weights", colour, otherColour, 10)
						}
					}
				}
			}
		}
		for step := range p.chosen {
			apart("chosen and faded points", p.chosen[step], p.faint[0], 10)
		}
		apart("the line and a point", p.fit, p.points[0], 30)
		apart("the two lines", p.fit, p.contrast, 15)
		for _, tint := range p.up {
			apart("the map and a point", tint, p.points[0], 10)
		}
	}
}
