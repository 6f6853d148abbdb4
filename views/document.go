package views

import (
	"fmt"
	"strings"

	"fulcrum/internal/doc"
)

// Document is preformatted text. It has no side borders, so that 80 columns fit and a selection with the mouse is
// clean.
type Document struct {
	Box    Rect
	Title  string
	Lines  []string
	Scroll int // lines hidden above
}

// NewDocument wraps the lines that are too long for the box.
func NewDocument(t *Theme, box Rect, title, text string) *Document {
	d := &Document{Box: box, Title: title}
	for _, line := range strings.Split(strings.TrimRight(text, "\n"), "\n") {
		if t.width(line) <= box.W {
			d.Lines = append(d.Lines, line)
		} else {
			d.Lines = append(d.Lines, t.wrap(line, box.W)...)
		}
	}
	return d
}

// Rows is how many lines are in view.
func (d *Document) Rows() int { return d.Box.H - 1 }

func (d *Document) draw(f *Frame) {
	f.fill(d.Box, blank, doc.Plain)
	f.fill(Rect{d.Box.X, d.Box.Y, d.Box.W, 1}, ' ', doc.Reversed)
	last := min(len(d.Lines), d.Scroll+d.Rows())
	f.write(d.Box.X+1, d.Box.Y, d.Box.W-1, doc.Span{fmt.Sprintf("%s: lines %d to %d of %d",
		d.Title, d.Scroll+1, last, len(d.Lines)), doc.Reversed})
	for i, line := range d.Lines[min(d.Scroll, last):last] {
		f.write(d.Box.X, d.Box.Y+1+i, d.Box.W, doc.Span{line, doc.Plain})
	}
}
