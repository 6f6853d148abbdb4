package views

// Field is a line of text being typed.
type Field struct {
	Label   string
	Text    []rune
	Caret   int
	Focused bool
	// Fresh text is replaced by the first character typed.
	Fresh bool
}

func (d Field) lines(t *Theme, width int) []line {
	label := Span{t.cut(d.Label, width/2) + " ", Muted}
	if !d.Focused {
		return Line{label, {string(d.Text), Plain}}.lines(t, width)
	}
	label.Ink = Key
	before, room := d.Text[:d.Caret], width-t.width(label.Text)-2
	before = before[max(0, len(before)-2*width):] // which leaves room for as many combining marks as letters
	for len(before) > 0 && t.width(string(before)) > room {
		before = before[1:]
	}
	if d.Fresh && len(before) > 0 {
		return Line{label, {string(before), Reversed}}.lines(t, width)
	}
	rest := append(d.Text[d.Caret:len(d.Text):len(d.Text)], ' ')
	return Line{label, {string(before), Strong}, {string(rest[:1]), Reversed}, {string(rest[1:]), Strong}}.lines(t, width)
}

// Dialog is a panel in the middle of an area, as tall as its items need.
func Dialog(t *Theme, area Rect, title string, items []Item) *Panel {
	p := &Panel{Box: area.Centred(min(64, area.W), area.H), Title: title, Items: items, Focused: true}
	p.Box = area.Centred(p.Box.W, p.Height(t))
	return p
}

// Blank clears a part of the frame.
type Blank Rect

func (b Blank) draw(f *Frame) { f.fill(Rect(b), blank, Plain) }
