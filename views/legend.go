package views

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
	"fulcrum/views/scheme"
)

// longestKey is the most columns that the text of a key takes.
const longestKey = 26

// swatch is a few characters as they look on a chart.
type swatch struct {
	text  string
	style display.Style
}

// entry is one item of a key: a swatch, and what it stands for.
type entry struct {
	swatch swatch
	text   string
	closed bool // no space parts them
}

// caption is what follows the swatch.
func (e entry) caption() string {
	if e.closed {
		return e.text + " "
	}
	return " " + e.text + " "
}

// isNamedInPlace reports whether a key is written beside its line, where there is room.
func isNamedInPlace(key chart.Key) bool {
	return key.Role.IsLine() && !key.Role.IsBand()
}

func (c *canvas) swatchOf(role chart.Role) swatch {
	sample := c.Sample(role)
	switch {
	case c.HasTints() && role.IsBand():
		return swatch{"  ", display.Style{Background: c.TintOf(role)}}
	case len(c.plot.Chart.Bars) > 0 && !role.IsLine() && (!c.HasColour() || c.ASCII):
		sample.Text = string(c.BarGlyph(role, 1))
	case role == chart.Point && c.shades.style == solidHalves:
		return c.shadeSwatch(role, 0)
	case len(c.plot.Chart.Bars) == 0 && role.IsWeighed() && c.shades.style == glyphMarks:
		sample.Text = string(c.Glyphs.Marks[role][:min(len(c.Glyphs.Marks[role]), c.shades.step(c.shades.most)+1)])
	}
	return swatch{sample.Text, c.Styles[sample.Ink]}
}

// nameLines labels the lines that it can, and returns the rest of the legend.
func (c *canvas) nameLines() (entries []entry) {
	for _, key := range c.plot.Chart.Legend {
		if !isNamedInPlace(key) || !c.labelLine(key) {
			entries = append(entries, entry{swatch: c.swatchOf(key.Role), text: key.Text})
		}
	}
	return entries
}

// shadeKeys is the forms of the key to the shades, longest first. It is nil for one shade, or if another plot shows it.
func (c *canvas) shadeKeys() [][]entry {
	s := c.shades
	used := s.step(s.most) + 1
	if s.keyed || used < 2 || c.plot.Bins == nil {
		return nil
	}
	role := c.keyRole()
	if s.style == glyphMarks && len(c.Glyphs.Marks[role]) < used {
		return nil
	}
	var steps []entry
	for step, from := range s.steps[:used] {
		text := format.Digits(from, 3)
		if step == used-1 && s.most > from || step < used-1 && (s.size != nil || s.steps[step+1] > from+1) {
			text += "+"
		}
		steps = append(steps, entry{swatch: c.shadeSwatch(role, step), text: text})
	}
	unit, ends := "points", []entry{steps[0], steps[used-1]}
	if s.size != nil {
		unit = c.cut(s.size.Name, longestKey/2) + " in all"
	}
	named := func(entries []entry) []entry {
		entries = slices.Clone(entries)
		entries[len(entries)-1].text += " " + unit
		return entries
	}
	if s.style == glyphMarks && s.size == nil { // a glyph that is left out cannot be guessed, as a shade can
		short := slices.Clone(steps)
		short[used-1].text += " pts"
		return [][]entry{named(steps), short, steps, closedUp(steps)}
	}
	return [][]entry{named(steps), named(ends), ends}
}

// keyRole is the kind of point that the key to the shades shows: the one with the heaviest mark, or the first group
// for any.
func (c *canvas) keyRole() chart.Role {
	if !c.shades.kinds {
		return chart.Point
	}
	heaviest := chart.Bin{Role: chart.Point}
	for _, bin := range c.plot.Bins.Cells() {
		hasSteps := c.shades.style != glyphMarks || len(c.Glyphs.Marks[bin.Role]) > 1
		if bin.Role.IsWeighed() && hasSteps && bin.Weight > heaviest.Weight {
			heaviest = bin
		}
	}
	if _, ofGroup := heaviest.Role.GroupIndex(); ofGroup || heaviest.Role == chart.Ungrouped {
		return chart.Group(0)
	}
	return heaviest.Role
}

// closedUp leaves out the space between each swatch and its text: "o1 O4 #9+".
func closedUp(entries []entry) []entry {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].closed = true
	}
	return entries
}

func (c *canvas) shadeSwatch(role chart.Role, step int) swatch {
	switch c.shades.style {
	case colouredHalves:
		return swatch{"■", display.Style{Foreground: c.colour(role, step), Background: c.Paper}}
	case solidHalves:
		return swatch{text: string(solidMarks[0][step+1])}
	}
	char, style := c.glyphMark(role, step)
	return swatch{string(char), style}
}

// drawKey writes entries along a stretch of border, and at its right the key to
// the shades if there is room. It shortens the entries' texts to fit, and then leaves the last out.
func (c *canvas) drawKey(room Rect, entries []entry) {
	width := func(entries []entry) (width int) {
		for _, e := range entries {
			width += c.width(e.swatch.text) + c.width(e.caption())
		}
		return width + min(1, width)
	}
	shadeKeys, spare := c.shadeKeys(), 0
	if c.shades.size != nil && shadeKeys != nil { // no reader would guess that the shades are not counts
		shadeKeys = shadeKeys[:2]
		spare = min(width(shadeKeys[1])+1, room.W)
	}
	for longest := longestKey; width(entries) > room.W-spare; longest-- {
		if longest < 5 {
			entries = entries[:len(entries)-1]
			continue
		}
		for i := range entries {
			entries[i].swatch.text = strings.Replace(entries[i].swatch.text, "  ", " ", 1)
			entries[i].text = c.shorten(entries[i].text, longest)
		}
	}
	c.writeKey(room.X, room.Y, entries)
	for _, key := range shadeKeys {
		if width(entries)+min(1, len(entries))+width(key) <= room.W {
			c.writeKey(room.X+room.W-width(key), room.Y, key)
			c.shades.keyed = true
			return
		}
	}
}

// shorten cuts text, but not within a figure, since part of one would be another.
func (t *Theme) shorten(text string, width int) string {
	if t.width(text) <= width {
		return text
	}
	kept := format.Cut(t.Spell(text), width-t.width(t.Glyphs.Ellipsis), "")
	return strings.TrimRight(kept, "0123456789.,+- ") + t.Glyphs.Ellipsis
}

func (c *canvas) writeKey(x, y int, entries []entry) {
	for i, e := range entries {
		if i == 0 {
			x = c.grid.Write(x, y, " ", display.Style{})
		}
		x = c.grid.Write(x, y, e.swatch.text, e.swatch.style)
		x = c.grid.Write(x, y, c.Spell(e.caption()), c.Styles[doc.Muted])
	}
}

// GroupKey explains the marks of groups that are told apart by letters; nil if they have colours.
func (t *Theme) GroupKey() []doc.Block {
	if t.HasHues() {
		return nil
	}
	return []doc.Block{doc.Gap(), doc.Muted.Text(fmt.Sprintf("A capital is a heavier mark, and %c a mix of groups.",
		t.Glyphs.Mixed))}
}

// FieldItems is the legend of an influence map. pivot names the point that the line turns about.
func FieldItems(t *Theme, field *chart.Field, pivot string) []doc.Block {
	items := []doc.Block{doc.Heading("Pull on " + field.Name)}
	for depth := 3; depth >= 1; depth-- {
		step := format.Number(field.Step(depth))
		items = append(items, doc.Line{shadeSample(depth), {" up ", doc.Muted}, shadeSample(-depth),
			{" down ≥", doc.Muted}, {step, doc.Plain}})
	}
	return append(items, doc.Line{{" ", doc.Plain}, t.Sample(chart.MeanPoint), {"  " + pivot, doc.Muted}})
}

// shadeSample is a field's shade for a key: its sign, on its tint if there are tints.
func shadeSample(shade int) doc.Span {
	if shade < 0 {
		return doc.Span{" - ", scheme.FieldInk(shade)}
	}
	return doc.Span{" + ", scheme.FieldInk(shade)}
}
