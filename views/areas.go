package views

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
	"fulcrum/views/scheme"
)

// drawGround paints what lies behind the lines and points.
func (c *canvas) drawGround() {
	if ch := &c.plot.Chart; c.HasTints() && (ch.Field != nil || len(ch.Bands)+len(ch.Areas) > 0) {
		for col := range c.area.W {
			c.tintColumn(col)
		}
	}
	for i := range c.spots {
		switch at, ground := c.cellAt(i), c.spots[i].ground; {
		case ground[chart.Lower] == ground[chart.Upper] || c.ASCII:
			c.set(at, ' ', doc.Plain, unused)
		case ground[chart.Upper] == 0: // the terminal's own ground can only be a background
			c.paintHalves(at, ground, chart.Lower, unused)
		default:
			c.paintHalves(at, ground, chart.Upper, unused)
		}
	}
	for _, zone := range c.plot.Chart.Zones {
		c.drawZone(zone)
	}
	c.drawBars()
}

// tintColumn gives each half cell the tint of the topmost area that holds its middle.
func (c *canvas) tintColumn(col int) {
	ch, x := &c.plot.Chart, c.view.X.Value(float64(col)+0.5)
	tint := func(span chart.Range, colourAt func(y float64) display.Colour) {
		for i := range 2 * c.area.H {
			if y := c.view.Y.Value(float64(i)/2 + 0.25); span.Holds(y) {
				if colour := colourAt(y); colour != 0 {
					c.spot(chart.Cell{Col: col, Row: c.area.H - 1 - i/2}).ground[i%2] = colour
				}
			}
		}
	}
	if ch.Field != nil {
		tint(chart.Everywhere(), func(y float64) display.Colour { return c.Styles[scheme.FieldInk(ch.Field.Shade(x, y))].Background })
	}
	for _, band := range ch.Bands {
		tint(band.At(x), func(float64) display.Colour { return c.TintOf(band.Role) })
	}
	for _, area := range ch.Areas {
		if across, up := c.snapped(area); across.Holds(x) {
			tint(up, func(float64) display.Colour { return c.TintOf(area.Role) })
		}
	}
}

// snapped widens an area to the cells that it touches, so that a thin one still shows.
func (c *canvas) snapped(area chart.Area) (across, up chart.Range) {
	halfX, halfY := c.view.X.CellSize()/2, c.view.Y.CellSize()/2
	return area.X.With(area.X.Min-halfX, area.X.Max+halfX), area.Y.With(area.Y.Min-halfY, area.Y.Max+halfY)
}

// traceEdges outlines the bands and areas, where they cannot be tints.
func (c *canvas) traceEdges() {
	for _, band := range c.plot.Chart.Bands {
		c.traceCurve(chart.Curve{Role: band.Role, At: func(x float64) float64 { return band.At(x).Min },
			Span: chart.Everywhere()})
		c.traceCurve(chart.Curve{Role: band.Role, At: func(x float64) float64 { return band.At(x).Max },
			Span: chart.Everywhere()})
	}
	for _, area := range c.plot.Chart.Areas {
		// An edge at infinity is put just outside the chart.
		corners := chart.Window{X: area.X.Within(c.view.X.Range().Padded(0.5)),
			Y: area.Y.Within(c.view.Y.Range().Padded(0.5))}.Corners()
		role := area.Role
		if !role.IsLine() {
			role = chart.Guide
		}
		c.tracePath(chart.Path{Role: role, Points: append(corners, corners[0])})
	}
}

// drawFieldFigures shows a field where there are no tints. A sparse
// lattice of figures gives the step that the field has reached at each place.
func (c *canvas) drawFieldFigures() {
	field := c.plot.Chart.Field
	if field == nil || c.HasTints() {
		return
	}
	width := c.width(format.Number(field.Steps[0])) + 1
	across, down := max(2*width+2, c.area.W/6), 2+c.area.H/24
	for row := 0; row < c.area.H; row += down {
		for col := 1 + row/down%2*across/2; col < c.area.W; col += across {
			shade := field.Shade(c.view.X.Value(float64(col)+float64(width)/2),
				c.view.Y.Value(float64(c.area.H-row)-0.5))
			if shade == 0 || !c.isFree(Rect{col - 1, row, width + 2, 1}, unused) {
				continue
			}
			c.label(chart.Cell{Col: col, Row: row},
				doc.Span{format.Signed(format.Number(field.Step(shade))), scheme.FieldInk(shade)})
		}
	}
}

// drawZone marks the floor of the columns that lie wholly in a zone, and names it if there is room.
func (c *canvas) drawZone(zone chart.Range) {
	from, to := c.boundary(math.Ceil(c.view.X.Position(zone.Min))), c.boundary(math.Floor(c.view.X.Position(zone.Max)))
	floor := c.area.H - 1
	for col := from; col < to; col++ {
		c.set(chart.Cell{Col: col, Row: floor}, c.Glyphs.Zone, scheme.Ink(chart.Guide), byFaintLine)
	}
	if name := " outside the data "; to-from >= len(name)+2 {
		c.label(chart.Cell{Col: (from + to - len(name)) / 2, Row: floor}, doc.Span{name, scheme.Ink(chart.Guide)})
	}
}

// boundary is the nearest one between columns.
func (c *canvas) boundary(position float64) int {
	return int(max(0, min(math.Round(position), float64(c.area.W))))
}

// drawBars raises each column to the bar that covers its middle, in parts of a cell.
func (c *canvas) drawBars() {
	for _, bar := range c.plot.Chart.Bars {
		from, to := c.boundary(c.view.X.Position(bar.Span.Min)), c.boundary(c.view.X.Position(bar.Span.Max))
		bottom, top := 0, max(c.view.Y.Position(bar.Height), 0.125)
		switch {
		case bar.Lying:
			bottom, top = int(top), math.Floor(top)+1
		case bar.Height <= 0:
			continue
		case bar.Span.Length()/c.view.X.CellSize() >= 5:
			to-- // a gap between wide bars
		}
		for col := from; col < max(to, from+1); col++ {
			for row := bottom; row < c.area.H && float64(row) < top-0.06; row++ {
				at := chart.Cell{Col: col, Row: c.area.H - 1 - row}
				style := c.over(at, scheme.Ink(bar.Role))
				if behind := c.grid.At(c.area.X+at.Col, c.area.Y+at.Row); behind.Rune == '█' && c.HasColour() {
					style.Background = behind.Foreground
				}
				c.paint(at, c.BarGlyph(bar.Role, min(1, top-float64(row))), style, byPoint)
			}
		}
	}
}
