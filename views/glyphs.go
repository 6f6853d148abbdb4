package views

import (
	"github.com/charmbracelet/lipgloss"

	"fulcrum/internal/chart"
)

// glyphs is every character that is drawn rather than written.
type glyphs struct {
	border   lipgloss.Border
	ellipsis string
	yTick    rune
	xTick    rune
	// single and several are the marks of roles that have a shape of their own.
	single, several [chart.Roles]rune
	heights         []rune // a point at the top, middle and bottom of its cell
	mixed           rune
	whole           rune
	// dots and shades are a lone point, then ever more: for hundreds of points, and for thousands.
	dots, shades  []rune
	beyond        [chart.Right + 1]rune
	zone          rune
	filled, empty string // a gauge
	track, knob   string
}

func newGlyphs(ascii, present bool) *glyphs {
	g := &glyphs{
		border: lipgloss.RoundedBorder(), ellipsis: "…", yTick: '┤', xTick: '┴',
		heights: []rune("▀■▄"), whole: '█', mixed: '✱',
		dots: []rune("•●▓█"), shades: []rune("•░▒▓█"), beyond: [5]rune([]rune(" ↑↓←→")), zone: '╱',
		filled: "━", empty: "┄", track: "─", knob: "●",
	}
	if ascii {
		g = &glyphs{
			border: lipgloss.ASCIIBorder(), ellipsis: "..", yTick: '+', xTick: '+',
			heights: []rune("^*o"), whole: 'O', mixed: '&',
			dots: []rune("o*#B"), shades: []rune("o*%#B"), beyond: [5]rune([]rune(" ^v<>")), zone: '/',
			filled: "#", empty: ".", track: "-", knob: "O",
		}
	}
	// For each role: one point and several in Unicode, then the same in ASCII.
	for role, shapes := range map[chart.Role]string{
		chart.Dropped: "××xx", chart.Faint: "·•.:", chart.Small: "••oo", chart.Medium: "●●OO", chart.Large: "██##",
		chart.Positive: "+#+#", chart.Negative: "−=~=", chart.Chosen: "○●O@",
		chart.Group(0): "○●oO", chart.Group(1): "△▲vV", chart.Group(2): "□■zZ",
		chart.Group(3): "◇◆sS", chart.Group(4): "▽▼wW", chart.Group(5): "☆★cC",
		chart.Noteworthy: "▲▲!!", chart.Selected: "◉◉@@", chart.Held: "◈◈$$",
		chart.MeanPoint: "⊕⊕MM", chart.Target: "◆◆XX", chart.Cursor: "┼┼++",
	} {
		pair := []rune(shapes)
		if ascii {
			pair = pair[2:]
		}
		g.single[role], g.several[role] = pair[0], pair[1]
	}
	if present && !ascii {
		g.shades[0], g.single[chart.Faint], g.several[chart.Faint] = '●', '•', '●'
	}
	return g
}

// stroke is how a line is drawn: on dots, then off dots, over and over.
type stroke struct {
	on, off int
	thick   bool
	ascii   rune // 0 to follow the line's height and slope
}

func (t *Theme) strokeOf(role chart.Role) stroke {
	switch role {
	case chart.Guide:
		return stroke{on: 1, off: 1, ascii: '.'}
	case chart.Ghost:
		return stroke{on: 1, off: 3, ascii: ','}
	case chart.PredictionBand:
		return stroke{on: 1, off: 3, ascii: ';'}
	case chart.ConfidenceBand:
		return stroke{on: 1, off: 1, ascii: '"'}
	case chart.Contrast:
		return stroke{on: 1, off: 1, thick: t.Present, ascii: ':'}
	case chart.Extrapolated:
		return stroke{on: 2, off: 2, thick: t.Present}
	case chart.Resistant:
		return stroke{on: 4, off: 2, thick: t.Present, ascii: '='}
	case chart.Smooth:
		return stroke{on: 4, off: 2, thick: true, ascii: '~'}
	case chart.Own, chart.Miss:
		return stroke{on: 1, thick: true, ascii: '='}
	case chart.Trail, chart.Error:
		return stroke{on: 1}
	}
	return stroke{on: 1, thick: t.Present}
}

func inkOf(role chart.Role) Ink {
	switch role {
	case chart.Point, chart.Small, chart.Medium, chart.Large, chart.Group(0):
		return blue
	case chart.Positive:
		return strongBlue
	case chart.Fit, chart.Extrapolated, chart.Group(1):
		return orange
	case chart.Negative:
		return Warn
	case chart.Resistant, chart.ConfidenceBand, chart.PredictionBand, chart.Group(2):
		return teal
	case chart.Contrast, chart.Emphasis, chart.Group(3):
		return purple
	case chart.Selected, chart.Held, chart.Chosen:
		return Picked
	case chart.Smooth:
		return Good
	case chart.Error, chart.Group(4):
		return gold
	case chart.Miss, chart.Noteworthy:
		return red
	case chart.Own, chart.Group(5):
		return Plain
	case chart.Cursor, chart.MeanPoint, chart.Target:
		return Strong
	}
	return Muted
}
