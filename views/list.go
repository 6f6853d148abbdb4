package views

import (
	"fmt"
	"slices"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

// Choice is one line of a list.
type Choice struct {
	Tag  string // in a column of its own, such as a key
	Text string
	Note string // at the right
	Dim  bool
	// KeepsNote cuts a long text, where otherwise the note would give way.
	KeepsNote bool
	// Section is written above the first of a run of choices that share it.
	Section string
}

// List is choices under a few items, with one of them current.
type List struct {
	Box     Rect
	Title   string
	Above   []doc.Block
	Choices []Choice
	Current int
	// Below is about the current choice, and takes the room of all but one if it must. It begins with a heading.
	Below []doc.Block
}

// maxAboveDetail is the choices that show over a [List.Below], which so stays near the search in a tall box.
const maxAboveDetail = 12

// headingLine stands among the indexes of choices for the heading of the next one's section.
const headingLine = -1

// lines is the index of the choice on each line of the whole list.
func (l *List) lines() (lines []int) {
	for i, c := range l.Choices {
		if c.Section != "" && (i == 0 || c.Section != l.Choices[i-1].Section) {
			lines = append(lines, headingLine)
		}
		lines = append(lines, i)
	}
	return lines
}

// rows is where the choices lie, and the first of the lines that shows.
func (l *List) rows(t *Theme) (area Rect, top int) {
	head := Panel{Box: l.Box, Items: l.Above}
	inside := head.inside()
	_, area = inside.SplitY(min(head.Height(t)-2, inside.H-1))
	lines := l.lines()
	if l.Below != nil {
		area.H = max(1, min(len(lines), maxAboveDetail, area.H-len((&Panel{Box: l.Box, Items: l.Below}).lines(t))))
	}
	return area, max(0, min(slices.Index(lines, l.Current)-area.H/2, len(lines)-area.H))
}

// Height is the height of the box that would show every choice.
func (l *List) Height(t *Theme) int {
	return (&Panel{Box: l.Box, Items: l.Above}).Height(t) + max(1, len(l.lines()))
}

// ChoiceAt is the choice drawn at a cell.
func (l *List) ChoiceAt(t *Theme, x, y int) (index int, ok bool) {
	area, top := l.rows(t)
	lines := l.lines()[top:]
	if !area.Holds(x, y) || y-area.Y >= len(lines) {
		return 0, false
	}
	return lines[y-area.Y], lines[y-area.Y] != headingLine
}

func (l *List) draw(f *Frame) {
	area, top := l.rows(f.Theme)
	lines := l.lines()[top:]
	panel := Panel{Box: l.Box, Title: l.Title, Items: l.Above, Focused: true}
	if len(l.Choices) > area.H {
		panel.Note = fmt.Sprintf("%d of %s", l.Current+1, format.Count(len(l.Choices)))
	}
	if l.Below != nil {
		panel.Items = slices.Concat(l.Above, slices.Repeat([]doc.Block{doc.Gap()}, area.H), l.Below)
		panel.More = "…"
	}
	panel.draw(f)
	f.fill(area, blank, doc.Plain)
	if len(l.Choices) == 0 {
		f.write(area.X, area.Y, area.W, doc.Span{"Nothing matches.", doc.Muted})
	}
	tagWidth := 0
	for _, c := range l.Choices {
		if c.Tag != "" {
			tagWidth = max(tagWidth, min(f.width(c.Tag)+1, area.W/3))
		}
	}
	for row, i := range lines[:min(len(lines), area.H)] {
		y := area.Y + row
		if i == headingLine {
			f.divider(l.Box, y, focusInk(true))
			f.caption(l.Box, y, doc.Span{l.Choices[lines[row+1]].Section, doc.Strong})
			continue
		}
		c := l.Choices[i]
		tag, text, note := doc.Key, doc.Plain, doc.Muted
		if c.Dim {
			tag, text = doc.Muted, doc.Muted
		}
		if i == l.Current {
			tag, text, note = doc.Reversed, doc.Reversed, doc.Reversed
			f.fill(Rect{area.X, y, area.W, 1}, ' ', doc.Reversed)
		}
		f.write(area.X, y, tagWidth, doc.Span{c.Tag, tag})
		room := area.W - tagWidth
		if c.KeepsNote {
			room -= f.width(c.Note) + 1
		}
		end := f.write(area.X+tagWidth, y, room, doc.Span{c.Text, text})
		if width := f.width(c.Note); end+1+width <= area.X+area.W {
			f.write(area.X+area.W-width, y, width, doc.Span{c.Note, note})
		}
	}
}

// Resting is the list without its cursor, for while something else has the focus.
func (l *List) Resting(t *Theme) *Panel {
	p := &Panel{Box: l.Box, Title: l.Title}
	_, p.Scroll = l.rows(t)
	for _, c := range l.Choices {
		p.Items = append(p.Items, doc.Row{Label: doc.Span{c.Text, doc.Plain}, Cells: []doc.Span{{c.Note, doc.Muted}}})
	}
	return p
}
