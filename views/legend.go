package views

import (
	"slices"

	"fulcrum/internal/chart"
)

// sample is a role as it looks on a chart.
func (c *canvas) sample(role chart.Role) Span {
	switch {
	case role < chart.Dropped:
		return Span{c.lineSample(role), inkOf(role)}
	case len(c.plot.Chart.Bars) > 0:
		return Span{" " + string(c.barGlyph(role, 1)) + " ", inkOf(role)}
	}
	one, several := c.glyphs.single[role], c.glyphs.several[role]
	isStack := func(bin chart.Bin) bool { return bin.Role == role && bin.Count > 1 }
	if several != one && c.plot.Bins != nil && slices.ContainsFunc(c.plot.Bins.Cells(), isStack) {
		return Span{" " + string(one) + string(several), inkOf(role)}
	}
	return Span{" " + string(one) + " ", inkOf(role)}
}

// drawLegend puts the keys in a corner that has no points, and no lines if
// possible. Failing that, each key takes the first gap that fits it.
func (c *canvas) drawLegend(weights string) {
	var keys [][]Span
	for _, key := range c.plot.Chart.Legend {
		keys = append(keys, []Span{c.sample(key.Role), {" " + c.cut(key.Text, 24), Muted}})
	}
	if weights != "" {
		keys = append(keys, []Span{{weights, Muted}})
	}
	width := 0
	for _, key := range keys {
		width = max(width, c.spansWidth(key)+2)
	}
	right, bottom := c.area.W-width, c.area.H-len(keys)
	// A labelled mark on a key's row would read as one more key.
	besideMark := func(block Rect) bool {
		return slices.ContainsFunc(c.plot.Chart.Marks, func(m chart.Mark) bool {
			at, _, _ := c.view.Locate(m.XY)
			return m.Label != "" && at.Row >= block.Y && at.Row < block.Y+block.H
		})
	}
	for pass, upTo := range []use{unused, byLine, byLine} {
		for _, corner := range []chart.Cell{{}, {Col: right, Row: bottom}, {Col: right}, {Row: bottom}, {Row: 1}} {
			if block := (Rect{corner.Col, corner.Row, width, len(keys)}); c.isClear(block, upTo) && (pass == 2 || !besideMark(block)) {
				for i, key := range keys {
					c.drawKey(chart.Cell{Col: corner.Col, Row: corner.Row + i}, key)
				}
				return
			}
		}
	}
	for _, key := range keys {
		c.drawKeyAnywhere(key)
	}
}

// isClear is isFree with a margin at the sides, so that no point looks like part of a key.
func (c *canvas) isClear(block Rect, upTo use) bool {
	left, right := max(0, block.X-2), min(c.area.W, block.X+block.W+2)
	return c.isFree(block, upTo) && c.isFree(Rect{left, block.Y, right - left, block.H}, byLine)
}

func (c *canvas) drawKeyAnywhere(key []Span) {
	width := c.spansWidth(key) + 2
	for _, fits := range []func(Rect) bool{
		func(r Rect) bool { return c.isClear(r, unused) },
		func(r Rect) bool { return c.isClear(r, byLine) },
		func(r Rect) bool { return c.isFree(r, byLine) },
	} {
		for i := range c.area.H {
			row := i / 2 // from the top and bottom edges inward
			if i%2 == 1 {
				row = c.area.H - 1 - row
			}
			for col := range c.area.W - width + 1 {
				if fits(Rect{col, row, width, 1}) {
					c.drawKey(chart.Cell{Col: col, Row: row}, key)
					return
				}
			}
		}
	}
}

// drawKey brackets a key in ASCII, where its letters could pass for points.
func (c *canvas) drawKey(at chart.Cell, key []Span) {
	before, after := Span{" ", Plain}, Span{" ", Plain}
	if c.ASCII {
		before, after = Span{"[", Muted}, Span{"]", Muted}
	}
	c.label(at, slices.Concat([]Span{before}, key, []Span{after})...)
}
