package views

import (
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

// Tabs is the views of one screen, in a row.
type Tabs struct {
	Box    Rect
	Names  []string
	Active int
	Note   string // at the right
}

// spots is where each name lies. When they do not all fit, only the active one has a place.
func (t Tabs) spots() []Rect {
	spots, x := make([]Rect, len(t.Names)), t.Box.X+1
	for i, name := range t.Names {
		spots[i] = Rect{x, t.Box.Y, len(name) + 2, 1}
		x += len(name) + 3
	}
	if len(spots) > 0 && x+format.Width(t.Note) > t.Box.X+t.Box.W {
		spots = make([]Rect, len(t.Names))
		spots[t.Active] = Rect{t.Box.X + 1, t.Box.Y, len(t.Names[t.Active]) + 2, 1}
	}
	return spots
}

// At is the tab at a cell.
func (t Tabs) At(x, y int) (index int, ok bool) {
	for i, spot := range t.spots() {
		if spot.Holds(x, y) {
			return i, true
		}
	}
	return 0, false
}

func (t Tabs) draw(f *Frame) {
	for i, spot := range t.spots() {
		name := doc.Span{" " + t.Names[i] + " ", doc.Muted}
		if i == t.Active {
			name = doc.Span{"[" + t.Names[i] + "]", doc.Key}
		}
		f.write(spot.X, spot.Y, spot.W, name)
	}
	width := f.width(t.Note)
	f.write(t.Box.X+t.Box.W-width-1, t.Box.Y, width, doc.Span{t.Note, doc.Plain})
}
