package views

import (
	"math"
	"strings"

	"fulcrum/internal/doc"
	"fulcrum/views/scheme"
)

func (t *Theme) meter(m doc.Meter, width int) []line {
	length, filled := max(0, width-t.width(m.Label)), 0
	if !math.IsNaN(m.Share) {
		filled = int(math.Round(max(0, min(1, m.Share)) * float64(length)))
	}
	return t.lines(doc.Line{
		{m.Label, doc.Muted}, {strings.Repeat(t.Glyphs.Filled, filled), doc.FitInk},
		{strings.Repeat(t.Glyphs.Empty, length-filled), doc.Muted},
	}, width)
}

func (t *Theme) dial(d doc.Dial, width int) []line {
	label := d.Label + "-1 "
	length := max(1, width-t.width(label)-3)
	at, knob := length/2, doc.Span{t.Glyphs.Track, doc.Muted}
	if !math.IsNaN(d.Value) {
		at, knob = int(math.Round((max(-1, min(1, d.Value))+1)/2*float64(length-1))),
			doc.Span{t.Glyphs.Knob, doc.FitInk}
	}
	return t.lines(doc.Line{
		{label + strings.Repeat(t.Glyphs.Track, at), doc.Muted}, knob,
		{strings.Repeat(t.Glyphs.Track, length-1-at) + " +1", doc.Muted},
	}, width)
}

func (t *Theme) split(s doc.Split, width int) []line {
	solid, light := "█", "░"
	if t.ASCII {
		solid, light = "#", "."
	}
	filled := int(math.Round(s.Share * float64(width)))
	return []line{
		{spans: []doc.Span{{strings.Repeat(solid, filled), doc.FitInk},
			{strings.Repeat(light, width-filled), doc.PointInk}}},
		{spans: []doc.Span{{s.Left, doc.FitInk}, {spaces(max(1, width-t.width(s.Left+s.Right))), doc.Plain},
			{s.Right, doc.PointInk}}},
	}
}

func (t *Theme) large(l doc.Large, width int) []line {
	fonts := []scheme.Font{t.SmallFont()}
	if l.Tall {
		fonts = []scheme.Font{t.TallFont(), t.SmallFont()}
	}
	for _, f := range fonts {
		if rows, ok := f.Set(l.Figure); ok && t.width(rows[0]) <= width {
			lines := t.lines(doc.Row{Label: doc.Span{l.Label, doc.Strong}, Cells: []doc.Span{{l.Aside, doc.Picked}}},
				width)
			for _, row := range rows {
				lines = append(lines, line{spans: []doc.Span{{spaces(width-t.width(row)) + row, doc.Strong}}})
			}
			return lines
		}
	}
	return t.lines(doc.Row{Label: doc.Span{l.Label, doc.Strong}, Cells: []doc.Span{{l.Figure, doc.Strong}}}, width)
}
