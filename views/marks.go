package views

import (
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
)

// drawPoints draws the bins, and returns the key that explains their marks, if they need one.
func (c *canvas) drawPoints() (key string) {
	p := c.plot
	if p.Bins == nil {
		return ""
	}
	weights := c.weigh(p, p.twin)
	var edges []chart.Cell
	var counted, mixed bool
	for i, bin := range p.Bins.Cells() {
		if bin.Role == chart.NoRole && bin.Beyond == chart.Inside {
			continue
		}
		at := p.Bins.CellOf(i)
		if bin.Beyond != chart.Inside {
			edges = append(edges, at)
		}
		if bin.Role != chart.NoRole {
			counted, mixed = c.drawBin(at, bin, weights) || counted, mixed || bin.Mixed()
		}
	}
	c.drawEdges(edges)
	switch {
	case mixed:
		return string(c.glyphs.mixed) + " mixed"
	case !p.hasPlainPoints() || p.under && p.twin.hasPlainPoints():
		return ""
	case weights.steps != nil:
		return weights.key()
	case len(p.Chart.Legend) > 0 || p.Chart.Field != nil || c.area.W < 36:
		return ""
	case counted:
		return "digits count points"
	case c.ASCII && !weights.heavy: // three marks could pass for three groups
		return string(c.glyphs.heights) + " are points"
	}
	return ""
}

func (p *Plot) hasPlainPoints() bool {
	return p.Bins != nil && slices.ContainsFunc(p.Bins.Cells(), func(bin chart.Bin) bool { return bin.Role == chart.Point })
}

// drawBin reports whether it drew a count.
func (c *canvas) drawBin(at chart.Cell, bin chart.Bin, weights weighting) (counted bool) {
	char, ink := c.glyphs.single[bin.Role], inkOf(bin.Role)
	switch {
	case bin.Role == chart.Point:
		char, counted = weights.mark(c.Theme, bin)
	case bin.Mixed():
		char, ink = c.glyphs.mixed, Muted
	case bin.Count > 1:
		char = c.glyphs.several[bin.Role]
	}
	// A line must stay readable through a backdrop, or a crowd, that it crosses.
	line := c.traces[c.index(at)]
	crossed, crowd := line.role >= chart.Resistant, weights.dense && bin.Role == chart.Point
	switch {
	case crossed && crowd && c.isSurrounded(at) && weights.isDeep(bin):
		char, ink = c.traceGlyph(line), stacked // cut out of the solid cell, which keeps its weight
	case crossed && (bin.Role == chart.Faint || (crowd && bin.Count > 1 || bin.Count > 9) && c.isSurrounded(at)):
		char, ink = c.traceGlyph(line), inkOf(line.role)
	case crossed && crowd:
		ink = inkOf(line.role)
	case counted:
		ink = stacked
	case bin.Role == chart.Faint && c.isAlone(at):
		char, ink = c.glyphs.dots[0], Plain // an outlier, even in a backdrop
	case c.ASCII && ink == blue:
		ink = strongBlue
	}
	c.set(at, char, ink, byPoint)
	return counted
}

// isAlone reports whether no point lies within a few cells.
func (c *canvas) isAlone(at chart.Cell) bool {
	const across, down = 6, 2
	for row := at.Row - down; row <= at.Row+down; row++ {
		for col := at.Col - across; col <= at.Col+across; col++ {
			if other := (chart.Cell{Col: col, Row: row}); other != at && c.plot.Bins.At(other).Count > 0 {
				return false
			}
		}
	}
	return true
}

// isSurrounded reports whether the cells on both sides, or above and below, hold points too.
func (c *canvas) isSurrounded(at chart.Cell) bool {
	holds := func(across, down int) bool {
		return c.plot.Bins.At(chart.Cell{Col: at.Col + across, Row: at.Row + down}).Count > 0
	}
	return holds(-1, 0) && holds(1, 0) && holds(0, -1) && holds(0, 1)
}

// drawEdges points an arrow at each cell beyond which points lie, and counts them once for each side.
func (c *canvas) drawEdges(edges []chart.Cell) {
	var sides [chart.Right + 1][]chart.Cell
	for _, at := range edges {
		side := c.plot.Bins.At(at).Beyond
		sides[side] = append(sides[side], at)
		if c.uses[c.index(at)] != byPoint {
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
