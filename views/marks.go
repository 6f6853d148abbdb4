package views

import (
	"math"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
)

// The levels of a cell that its upper and lower half cover.
const upperHalf, lowerHalf = 0b111000, 0b000111

// isStack reports whether a bin's points cannot each have a half cell.
func (c *canvas) isStack(bin chart.Bin) bool {
	apart := bin.Count == 2 && bin.Levels&upperHalf != 0 && bin.Levels&lowerHalf != 0
	return bin.Count > 1 && (!apart || c.ASCII)
}

// weight is the mark of a cell with at least so many points.
type weight struct {
	from uint32
	char rune
}

// weights is the marks for ever more points in a cell, or nil when so few points
// share cells that each stack can show its count as a digit.
func (c *canvas) weights() []weight {
	var stacks, crowds int
	var most uint32
	for _, bin := range c.plot.Bins.Cells() {
		if bin.Role == chart.Point && c.isStack(bin) {
			stacks, most = stacks+1, max(most, bin.Count)
			if bin.Count > 9 {
				crowds++
			}
		}
	}
	if stacks <= 20 && crowds <= 2 && most < 100 {
		return nil
	}
	ramp := c.glyphs.dots
	if most >= 100 {
		ramp = c.glyphs.shades
	}
	steps := []weight{{1, ramp[0]}, {2, ramp[1]}}
	for i := 2; i < len(ramp); i++ {
		// Evenly spaced in the logarithm, and round.
		step := 2 * math.Pow(float64(most)/2, float64(i-1)/(float64(len(ramp))-1.4))
		unit := math.Pow10(int(math.Log10(step)))
		if from := max(steps[len(steps)-1].from+1, uint32(math.Round(step/unit)*unit)); from <= most {
			steps = append(steps, weight{from, ramp[i]})
		}
	}
	return steps
}

// drawPoints draws the bins, and returns the keys that explain their marks.
func (c *canvas) drawPoints() [][]Span {
	bins := c.plot.Bins
	if bins == nil {
		return nil
	}
	steps, occupied := c.weights(), 0
	for _, bin := range bins.Cells() {
		occupied += int(min(bin.Count, 1))
	}
	c.heavy = c.Present && occupied <= len(c.uses)/16
	var counted bool
	var edges []chart.Cell
	for i := range c.uses {
		at := c.cellAt(i)
		bin := bins.At(at)
		if bin.Beyond != chart.Inside {
			edges = append(edges, at)
		}
		if bin.Role == chart.NoRole {
			continue
		}
		char, ink := c.pointGlyph(bin, steps), inkOf(bin.Role)
		// A line must stay readable through a crowd, or a backdrop, that it crosses.
		if line := c.traces[i]; line.role >= chart.Resistant && (bin.Role == chart.Faint || steps != nil && bin.Role == chart.Point) {
			if ink = inkOf(line.role); bin.Role == chart.Faint || bin.Count > 1 && c.isSurrounded(at) {
				char = c.traceGlyph(line)
			}
		}
		if c.ASCII && ink == blue {
			ink = strongBlue
		}
		if steps == nil && bin.Role == chart.Point && c.isStack(bin) {
			ink, counted = stacked, true
		}
		c.set(at, char, ink, byPoint)
	}
	c.drawEdges(edges)

	if steps != nil {
		return [][]Span{{{weightKey(steps), Muted}}}
	}
	if counted && !c.plot.under && len(c.plot.Chart.Legend) == 0 && c.area.W >= 36 {
		return [][]Span{{{"digits count points", Muted}}}
	}
	return nil
}

func weightKey(steps []weight) string {
	var parts []string
	for i, step := range steps {
		count := format.Count(int(step.from))
		if step.from%1000 == 0 {
			count = format.Count(int(step.from/1000)) + "k"
		}
		if i+1 == len(steps) || steps[i+1].from > step.from+1 {
			count += "+"
		}
		parts = append(parts, string(step.char)+" "+count)
	}
	return strings.Join(parts, " ")
}

// isSurrounded reports whether the cells on both sides, or above and below, hold points too.
func (c *canvas) isSurrounded(at chart.Cell) bool {
	holds := func(across, down int) bool {
		return c.plot.Bins.At(chart.Cell{Col: at.Col + across, Row: at.Row + down}).Count > 0
	}
	return holds(-1, 0) && holds(1, 0) && holds(0, -1) && holds(0, 1)
}

func (c *canvas) pointGlyph(bin chart.Bin, steps []weight) rune {
	g := c.glyphs
	switch {
	case bin.Role != chart.Point && bin.Count > 1:
		return g.several[bin.Role]
	case bin.Role != chart.Point:
		return g.single[bin.Role]
	case steps != nil:
		depth := 0
		for depth+1 < len(steps) && bin.Count >= steps[depth+1].from {
			depth++
		}
		return steps[depth].char
	case bin.Count > 9:
		return '+'
	case c.isStack(bin):
		return '0' + rune(bin.Count)
	case c.ASCII && c.Present:
		return 'O'
	case c.ASCII && bin.Levels&0b110000 != 0:
		return '^'
	case c.ASCII && bin.Levels&0b001100 != 0:
		return '*'
	case c.ASCII:
		return 'o'
	case c.heavy || bin.Count == 2:
		return '█'
	case bin.Levels&upperHalf != 0:
		return '▀'
	}
	return '▄'
}

// drawEdges points an arrow at each cell beyond which points lie, and counts them once for each side.
func (c *canvas) drawEdges(edges []chart.Cell) {
	var sides [chart.Right + 1][]chart.Cell
	for _, at := range edges {
		side := c.plot.Bins.At(at).Beyond
		if sides[side] = append(sides[side], at); c.uses[c.index(at)] != byPoint {
			c.set(at, c.glyphs.beyond[side], Warn, byPoint)
		}
	}
	for side, cells := range sides {
		if count := c.plot.Bins.Outside[side]; len(cells) > 0 && count > 0 {
			text, middle := Span{format.Count(count) + " outside", Warn}, cells[len(cells)/2]
			c.labelBeside(middle, text)
		}
	}
}

func (c *canvas) drawMarks() {
	marks := c.plot.Chart.Marks
	cells := make([]chart.Cell, len(marks))
	for i, m := range marks {
		if math.IsNaN(m.X) || math.IsNaN(m.Y) {
			cells[i].Col = -1
			continue
		}
		at, _, side := c.view.Locate(m.XY)
		char, ink := c.glyphs.single[m.Role], inkOf(m.Role)
		onPoint := c.plot.Bins != nil && c.plot.Bins.At(at).Count > 0
		switch {
		case side != chart.Inside:
			char = c.glyphs.beyond[side]
		case m.Role == chart.Cursor && onPoint, m.Role == chart.MeanPoint && onPoint:
			char, ink = c.at(c.area.X+at.Col, c.area.Y+at.Row).char, Reversed
			if m.Role == chart.MeanPoint {
				char = c.glyphs.single[m.Role]
			}
		case m.Role == chart.Dropped: // and selected
			ink = Picked
		}
		cells[i] = at
		c.set(at, char, ink, byPoint)
	}
	for i, m := range marks {
		if m.Label != "" && cells[i].Col >= 0 {
			c.labelBeside(cells[i], Span{c.cut(m.Label, c.area.W/2), inkOf(m.Role)})
		}
	}
}
