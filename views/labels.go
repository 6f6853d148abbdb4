package views

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
	"fulcrum/views/scheme"
)

// label writes spans at a cell, on the ground that is there, and keeps later labels off them.
func (c *canvas) label(at chart.Cell, spans ...doc.Span) {
	y := c.area.Y + at.Row
	end := c.write(c.area.X+at.Col, y, c.area.W-at.Col, spans...)
	for ; c.area.X+at.Col < end; at.Col++ {
		spot := c.spot(at)
		spot.use = byPoint
		if cell := c.grid.At(c.area.X+at.Col, y); cell.Attributes&display.Reverse == 0 {
			cell.Background = spot.ground[chart.Upper]
		}
	}
}

// labelBeside writes text next to a cell, wherever it hides no point.
func (c *canvas) labelBeside(at chart.Cell, text doc.Span) {
	width := c.width(text.Text)
	centred := max(0, min(at.Col-width/2, c.area.W-width))
	for _, upTo := range []use{byFaintLine, byLine} {
		for _, place := range []chart.Cell{
			{Col: at.Col + 2, Row: at.Row}, {Col: at.Col - 1 - width, Row: at.Row},
			{Col: centred, Row: at.Row - 1}, {Col: centred, Row: at.Row + 1},
		} {
			if c.isClear(Rect{place.Col, place.Row, width, 1}, upTo) {
				c.label(place, text)
				return
			}
		}
	}
}

// isClear is isFree with no point at either end, which could be read as part of the text, or as what it names.
func (c *canvas) isClear(block Rect, upTo use) bool {
	left, right := max(0, block.X-1), min(c.area.W, block.X+block.W+1)
	return c.isFree(block, upTo) && c.isFree(Rect{left, block.Y, right - left, block.H}, byLine)
}

// labelLine names a line where it runs furthest from anything else, and reports whether there was such a place.
func (c *canvas) labelLine(key chart.Key) bool {
	spans := []doc.Span{{c.shorten(key.Text, longestKey), scheme.Ink(key.Role)}}
	if !c.HasColour() { // no colour says which line is meant
		spans[0].Text = c.LineSample(key.Role) + " " + spans[0].Text
	}
	width := c.SpansWidth(spans)
	best, leastClutter := chart.Cell{}, -1
	for i := range c.spots {
		if c.spots[i].trace.Role != key.Role || c.spots[i].use > byLine {
			continue
		}
		on := c.cellAt(i)
		for _, place := range []chart.Cell{
			{Col: on.Col - width + 1, Row: on.Row - 1}, {Col: on.Col, Row: on.Row + 1},
			{Col: on.Col, Row: on.Row - 1}, {Col: on.Col - width + 1, Row: on.Row + 1},
			{Col: on.Col + 2, Row: on.Row}, {Col: on.Col - width - 1, Row: on.Row},
		} {
			block := Rect{place.Col, place.Row, width, 1}
			if !c.isClear(block, min(byFaintLine, useOf(key.Role)-1)) {
				continue
			}
			// Of equal places, the rightmost: lines are read from the left, and named where they end.
			if clutter := c.clutter(block, key.Role)*c.area.W + c.area.W - place.Col; leastClutter < 0 ||
				clutter < leastClutter {
				best, leastClutter = place, clutter
			}
		}
	}
	if leastClutter >= 0 {
		c.label(best, spans...)
	}
	return leastClutter >= 0
}

// clutter weighs what lies around a label, other than its own line.
func (c *canvas) clutter(block Rect, own chart.Role) (clutter int) {
	for row := block.Y - 1; row <= block.Y+1; row++ {
		for col := block.X - 2; col < block.X+block.W+2; col++ {
			if spot := c.spot(chart.Cell{Col: col, Row: row}); spot.trace.Role != own || spot.use == byPoint {
				clutter += int(spot.use)
			}
		}
	}
	for _, col := range [...]int{block.X - 3, block.X - 2, block.X + block.W + 1, block.X + block.W + 2} {
		if c.spot(chart.Cell{Col: col, Row: block.Y}).use == byPoint { // the label could pass for that point's
			clutter += block.W
		}
	}
	return clutter
}
