package scheme

import (
	"github.com/charmbracelet/lipgloss"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
)

// Glyphs is every character that is drawn rather than written. On a chart each has one meaning.
type Glyphs struct {
	Border       lipgloss.Border
	Ellipsis     string
	YTick, XTick rune
	// Marks is each role's glyphs, from one point to the most. In colour, the roles
	// that have a ramp are half cells instead.
	Marks         map[chart.Role][]rune
	Mixed         rune
	Beyond        [chart.Right + 1]rune
	heights       []rune // a line at the top, middle and bottom of its cell, without braille
	Upright       rune
	columns       []rune // a cell Filled ever higher
	chosenBar     rune
	Zone          rune
	Filled, Empty string // a gauge
}

func glyphsFor(set display.Glyphs) *Glyphs {
	g := &Glyphs{
		Border: lipgloss.RoundedBorder(), Ellipsis: "…", YTick: '┤', XTick: '┬', Mixed: '&',
		Beyond: [5]rune([]rune(" ↑↓←→")), heights: []rune("¯─_"), Upright: '│', columns: []rune("▁▂▃▄▅▆▇█"),
		chosenBar: '▒', Zone: '░',
		Filled: "█", Empty: "░",
	}
	marks := map[chart.Role]string{
		chart.Point: "•■█", chart.Dropped: "×", chart.Faint: "·", chart.Chosen: "○",
		chart.Noteworthy: "▲", chart.Selected: "●",
		chart.Held: "●", chart.MeanPoint: "¤", chart.Target: "♦", chart.Cursor: "┼",
	}
	switch set {
	case display.Blocks:
		g.Border, g.columns = lipgloss.NormalBorder(), []rune("▄█")
	case display.ASCII:
		g = &Glyphs{
			Border: lipgloss.ASCIIBorder(), Ellipsis: "..", YTick: '+', XTick: '+', Mixed: '&',
			Beyond: [5]rune([]rune(" ^v<>")), heights: []rune("'-_"), Upright: '|',
			columns: []rune("__====##"), chosenBar: '*', Zone: '%',
			Filled: "#", Empty: ".",
		}
		marks = map[chart.Role]string{
			chart.Point: "oO#", chart.Dropped: "x", chart.Faint: ".", chart.Chosen: "*",
			chart.Noteworthy: "!", chart.Selected: "@",
			chart.Held: "@", chart.MeanPoint: "M", chart.Target: "X", chart.Cursor: "+",
		}
	}
	// Kinds of point are letters, which every font has and no one takes for a count.
	g.Marks = map[chart.Role][]rune{chart.Positive: {'p', 'P'}, chart.Negative: {'n', 'N'}, chart.Ungrouped: {'?'}}
	for i := range chart.GroupRoles {
		g.Marks[chart.Group(i)] = []rune{'a' + rune(i), 'A' + rune(i)}
	}
	for role, shapes := range marks {
		g.Marks[role] = []rune(shapes)
	}
	return g
}

// Mark is a role's glyph at a step of weight.
func (g *Glyphs) Mark(role chart.Role, step int) rune {
	shapes := g.Marks[role]
	return shapes[min(step, len(shapes)-1)]
}

// Column is a cell filled from the bottom by a share above 0.
func (t *Scheme) Column(share float64) rune {
	all := t.Glyphs.columns
	return all[max(0, min(int(share*float64(len(all))-0.5), len(all)-1))]
}

// BarGlyph tells chosen and faint bars apart by their texture, where colour and height cannot.
func (t *Scheme) BarGlyph(role chart.Role, share float64) rune {
	switch plain := t.palette == nil || t.Look.Glyphs == display.ASCII; {
	case role == chart.Chosen && plain:
		return t.Glyphs.chosenBar
	case role == chart.Faint && plain:
		return ':'
	}
	return t.Column(share)
}

// Sample is a role as it looks on a chart, for a key or a panel.
func (t *Scheme) Sample(role chart.Role) doc.Span {
	switch {
	case role.IsLine():
		return doc.Span{t.LineSample(role), Ink(role)}
	case role.IsWeighed() && t.HasHues():
		return doc.Span{"■", Ink(role)}
	}
	return doc.Span{string(t.Glyphs.Mark(role, 0)), Ink(role)}
}
