package views

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
	"fulcrum/views/scheme"
)

// drawPoints draws the bins, and reports whether any cell shows the glyph for a mix of groups.
func (c *canvas) drawPoints() (mixed bool) {
	if c.plot.Bins == nil {
		return false
	}
	var edges [chart.Right + 1][]chart.Cell
	for at, bin := range c.plot.Bins.Cells() {
		if bin.Beyond != chart.Inside {
			edges[bin.Beyond] = append(edges[bin.Beyond], at)
		}
		switch {
		case bin.Role == chart.NoRole:
		case !bin.Role.IsWeighed():
			c.set(at, c.Glyphs.Mark(bin.Role, 0), scheme.Ink(bin.Role), byPoint)
		case c.shades.style == colouredHalves:
			c.drawColoured(at)
		case c.isCrossed(at, bin):
			c.spot(at).use = byPoint
		case c.shades.style == solidHalves && bin.Role == chart.Point:
			c.drawSolid(at)
		case bin.Mixed():
			mixed = true
			c.set(at, c.Glyphs.Mixed, scheme.Ink(chart.Guide), byPoint)
		default:
			char, style := c.glyphMark(bin.Role, c.shades.step(bin.Weight))
			style.Background = c.spot(at).ground[chart.Upper]
			c.paint(at, char, style, byPoint)
		}
	}
	c.drawEdges(edges)
	return mixed
}

// glyphMark is a role's glyph at a step of weight. In colour it is lighter too.
func (c *canvas) glyphMark(role chart.Role, step int) (rune, display.Style) {
	style := c.Styles[scheme.Ink(role)]
	if c.HasColour() {
		style.Foreground = c.colour(role, step+len(c.shades.ramp(c.Theme, role))/3)
	}
	return c.Glyphs.Mark(role, step), style
}

// drawColoured fills each half of a cell that holds points. Inside a cloud, a line shows over them.
func (c *canvas) drawColoured(at chart.Cell) {
	halves, spot := c.plot.Bins.Halves(at), c.spot(at)
	colours, filled := spot.ground, 0
	for half, bin := range halves {
		if bin.Role.IsWeighed() {
			colours[half], filled = c.colour(bin.Role, c.shades.step(bin.Weight)), filled+1
		}
	}
	front, lower, upper := chart.Upper, halves[chart.Lower], halves[chart.Upper]
	if lower.Role > upper.Role || lower.Role == upper.Role && lower.Weight > upper.Weight {
		front = chart.Lower
	}
	switch {
	case spot.use == byLine && (filled == 2 && c.neighbours(at, 1, 0) > 0 || c.isCrowded(at)):
		style := display.Style{Foreground: c.OnPoints(), Background: colours[front]}
		if c.HasTints() { // the line keeps its own colour, on a tint of the points beneath
			style = c.Styles[scheme.Ink(spot.trace.Role)]
			style.Background = c.Beneath(halves[front].Role)
		}
		c.paint(at, c.TraceGlyph(spot.trace), style, byPoint)
	case filled == 2 && (colours[0] == colours[1] || !c.HasTints()): // a console has no bright backgrounds
		c.paint(at, '█', display.Style{Foreground: colours[front], Background: spot.ground[front]}, byPoint)
	default:
		c.paintHalves(at, colours, front, byPoint)
	}
}

// drawSolid gives a half cell a quarter of a cell's ink, or half of it for more points.
func (c *canvas) drawSolid(at chart.Cell) {
	var inked [2]int
	for half, bin := range c.plot.Bins.Halves(at) {
		if bin.Role.IsWeighed() {
			inked[half] = 1 + c.shades.step(bin.Weight)
		}
	}
	char := solidMarks[inked[chart.Upper]][inked[chart.Lower]]
	if min(inked[0], inked[1]) > 0 && c.neighbours(at, 1, 0)+c.neighbours(at, 0, 1) > 2 {
		// The same ink, without stripes in a cloud.
		char = []rune("▒▓█")[inked[0]+inked[1]-2]
	}
	c.set(at, char, scheme.Ink(chart.Point), byPoint)
}

// solidMarks is the cell with so many quarters inked above, and so many below.
var solidMarks = [3][3]rune{{' ', '▖', '▄'}, {'▘', '▌', '▙'}, {'▀', '▛', '█'}}

// isCrossed reports whether, without colour, a cell shows its line in place of its points: among faint points, and
// inside a cloud. Every third cell there keeps its points, or the line would look like a gap in them.
func (c *canvas) isCrossed(at chart.Cell, bin chart.Bin) bool {
	if c.spot(at).use != byLine {
		return false
	}
	return bin.Role == chart.Faint && c.neighbours(at, 1, 0) > 0 || c.isCrowded(at) && at.Col%3 != 0
}

// isCrowded reports whether a cell lies inside a cloud, where no one point would be missed.
func (c *canvas) isCrowded(at chart.Cell) bool {
	around := c.neighbours(at, 1, 0) + c.neighbours(at, 0, 1)
	return around == 4 || around >= 2 && around+c.neighbours(at, 1, 1)+c.neighbours(at, 1, -1) >= 5
}

// neighbours is how many of the two cells on either side, at this distance, hold points.
func (c *canvas) neighbours(at chart.Cell, across, down int) (count int) {
	for _, sign := range [2]int{-1, 1} {
		count += int(min(1, c.plot.Bins.At(chart.Cell{Col: at.Col + sign*across, Row: at.Row + sign*down}).Count))
	}
	return count
}

// drawEdges points an arrow at each cell beyond which points lie, and counts them once for each side.
func (c *canvas) drawEdges(edges [chart.Right + 1][]chart.Cell) {
	ink := scheme.Ink(chart.Miss)
	for side, cells := range edges {
		for _, at := range cells {
			if c.spot(at).use != byPoint {
				c.set(at, c.Glyphs.Beyond[side], ink, byPoint)
			}
		}
	}
	for side, cells := range edges {
		if count := c.plot.Bins.Outside[side]; len(cells) > 0 && count > 0 {
			c.labelBeside(cells[len(cells)/2], doc.Span{format.Count(count) + " outside", ink})
		}
	}
}

func (c *canvas) drawMarks() {
	labels := map[int]chart.Cell{}
	marks := c.plot.Chart.Marks
	for i, m := range marks {
		at, _, side := c.view.Locate(m.XY)
		if math.IsNaN(m.X) || math.IsNaN(m.Y) || m.Role == chart.NoRole && side != chart.Inside {
			continue
		}
		labels[i] = at
		if m.Role != chart.NoRole {
			c.drawMark(m.Role, at, side)
		}
	}
	for i := len(marks) - 1; i >= 0; i-- { // the topmost has the first choice of place
		if at, shown := labels[i]; shown && marks[i].Label != "" {
			c.labelBeside(at, doc.Span{c.cut(marks[i].Label, c.area.W/2), scheme.LabelInk(marks[i].Role)})
		}
	}
}

func (c *canvas) drawMark(role chart.Role, at chart.Cell, side chart.Side) {
	char, ink := c.Glyphs.Mark(role, 0), scheme.Ink(role)
	onPoint := c.plot.Bins != nil && c.plot.Bins.At(at).Count > 0
	if role == chart.Dropped { // and selected
		ink = scheme.Ink(chart.Selected)
	}
	style := c.over(at, ink)
	switch {
	case side != chart.Inside:
		char = c.Glyphs.Beyond[side]
	case onPoint && (role == chart.Cursor || role == chart.MeanPoint) && c.Look.Colours != display.NoStyle:
		style.Attributes |= display.Reverse // solid, as the point beneath it is
	}
	c.paint(at, char, style, byPoint)
}
