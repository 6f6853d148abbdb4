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
	return t.lines(doc.Line{label, {string(before), doc.Strong}, {string(rest[:1]), doc.Reversed},
		{string(rest[1:]), doc.Strong}}, width)
}
