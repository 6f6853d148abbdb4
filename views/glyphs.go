package views

import (
	"github.com/charmbracelet/lipgloss"

	"fulcrum/internal/chart"
	"fulcrum/internal/display"
)

// glyphs is every character that is drawn rather than written. On a chart each has one meaning.
type glyphs struct {
	border       lipgloss.Border
	ellipsis     string
	yTick, xTick rune
	// marks is each role's glyphs, from one point to the most. In colour, the roles
	// that have a ramp are half cells instead.
	marks         map[chart.Role][]rune
	mixed         rune
	beyond        [chart.Right + 1]rune
	heights       []rune // a line at the top, middle and bottom of its cell, without braille
	upright       rune
	columns       []rune // a cell filled ever higher
	chosenBar     rune
	zone          rune
	filled, empty string // a gauge
	track, knob   string
}

func glyphsFor(set display.Glyphs) *glyphs {
	g := &glyphs{
		border: lipgloss.RoundedBorder(), ellipsis: "…", yTick: '┤', xTick: '┬', mixed: '&',
		beyond: [5]rune([]rune(" ↑↓←→")), heights: []rune("¯─_"), upright: '│', columns: []rune("▁▂▃▄▅▆▇█"), chosenBar: '▒', zone: '░',
		filled: "━", empty: "┄", track: "─", knob: "●",
	}
	marks := map[chart.Role]string{
		chart.Point: "•■█", chart.Dropped: "×", chart.Faint: "·", chart.Chosen: "○", chart.Noteworthy: "▲", chart.Selected: "●",
		chart.Held: "●", chart.MeanPoint: "¤", chart.Target: "♦", chart.Cursor: "┼",
	}
	switch set {
	case display.Blocks:
		g.border, g.columns, g.filled, g.empty = lipgloss.NormalBorder(), []rune("▄█"), "■", "·"
	case display.ASCII:
		g = &glyphs{
			border: lipgloss.ASCIIBorder(), ellipsis: "..", yTick: '+', xTick: '+', mixed: '&',
			beyond: [5]rune([]rune(" ^v<>")), heights: []rune("'-_"), upright: '|', columns: []rune("_=#"), chosenBar: '*', zone: '%',
			filled: "#", empty: ".", track: "-", knob: "O",
		}
		marks = map[chart.Role]string{
			chart.Point: "oO#", chart.Dropped: "x", chart.Faint: ".", chart.Chosen: "*", chart.Noteworthy: "!", chart.Selected: "@",
			chart.Held: "@", chart.MeanPoint: "M", chart.Target: "X", chart.Cursor: "+",
		}
	}
	// Kinds of point are letters, which every font has and no one takes for a count.
	g.marks = map[chart.Role][]rune{chart.Positive: {'p', 'P'}, chart.Negative: {'n', 'N'}, chart.Ungrouped: {'?'}}
	for i := range chart.GroupRoles {
		g.marks[chart.Group(i)] = []rune{'a' + rune(i), 'A' + rune(i)}
	}
	for role, shapes := range marks {
		g.marks[role] = []rune(shapes)
	}
	return g
}

// mark is a role's glyph at a step of weight.
func (g *glyphs) mark(role chart.Role, step int) rune {
	shapes := g.marks[role]
	return shapes[min(step, len(shapes)-1)]
}

// column is a cell filled from the bottom by a share above 0.
func (t *Theme) column(share float64) rune {
	all := t.glyphs.columns
	return all[max(0, min(int(share*float64(len(all))-0.5), len(all)-1))]
}

// stroke is how a line is drawn: on dots, then off dots, over and over.
type stroke struct {
	on, off int
	thick   bool
	// plain stands for the line where there is no braille. With 0 it follows the line's height and slope.
	plain rune
}

func (t *Theme) strokeOf(role chart.Role) stroke {
	s := stroke{on: 1, thick: t.Present && role >= chart.Extrapolated}
	switch role {
	case chart.Guide:
		s.off = 1
	case chart.Ghost:
		s.on, s.off, s.plain = 2, 2, ','
	case chart.PredictionBand:
		s.off, s.plain = 3, ';'
	case chart.ConfidenceBand:
		s.off, s.plain = 1, '"'
	case chart.Contrast:
		s.off, s.plain = 1, ':'
	case chart.Extrapolated:
		s.on, s.off = 2, 2
	case chart.Resistant:
		s.on, s.off, s.plain = 4, 2, '='
	case chart.Smooth:
		s.on, s.off, s.thick, s.plain = 6, 2, true, '~'
	case chart.Own, chart.Miss:
		s.thick, s.plain = true, '='
	}
	if t.palette != nil && role < chart.Resistant { // colour tells these apart, and a stroke reads better as a line
		s.plain = 0
	}
	if t.Look.Glyphs != display.Braille && s.off == 1 { // a gap must be a whole cell to show
		s.on, s.off = 2, 2
	}
	return s
}
