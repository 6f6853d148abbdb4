package views

import "fulcrum/internal/doc"

func (t *Theme) field(d doc.Field, width int) []line {
	label := doc.Span{t.cut(d.Label, width/2) + " ", doc.Muted}
	if !d.Focused {
		return t.lines(doc.Line{label, {string(d.Text), doc.Plain}}, width)
	}
	label.Ink = doc.Key
	before, room := d.Text[:d.Caret], width-t.width(label.Text)-2
	before = before[max(0, len(before)-2*width):] // which leaves room for as many combining marks as letters
	for len(before) > 0 && t.width(string(before)) > room {
		before = before[1:]
	}
	if d.Fresh && len(before) > 0 {
		return t.lines(doc.Line{label, {string(before), doc.Reversed}}, width)
	}
	rest := append(d.Text[d.Caret:len(d.Text):len(d.Text)], ' ')
	return t.lines(doc.Line{label, {string(before), doc.Strong}, {string(rest[:1]), doc.Reversed}, {string(rest[1:]), doc.Strong}}, width)
}

// Dialog is a panel in the middle of an area, as tall as its items need.
func Dialog(t *Theme, area Rect, title string, items []doc.Block) *Panel {
	p := &Panel{Box: area.Centred(min(64, area.W), area.H), Title: title, Items: items, Focused: true}
	p.Box = area.Centred(p.Box.W, p.Height(t))
	return p
}

// Blank clears a part of the frame.
type Blank Rect

func (b Blank) draw(f *Frame) { f.fill(Rect(b), blank, doc.Plain) }
