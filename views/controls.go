package views

import "fulcrum/internal/format"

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
	if x+format.Width(t.Note) > t.Box.X+t.Box.W {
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
		name := Span{" " + t.Names[i] + " ", Muted}
		if i == t.Active {
			name = Span{"[" + t.Names[i] + "]", Key}
		}
		f.write(spot.X, spot.Y, spot.W, name)
	}
	width := f.width(t.Note)
	f.write(t.Box.X+t.Box.W-width-1, t.Box.Y, width, Span{t.Note, Plain})
}

// Control is a setting and its value.
type Control struct{ Label, Value string }

// Controls is settings in a row. The arrows change the one in focus.
type Controls struct {
	Box   Rect
	All   []Control
	Focus int
}

// spots is where each control lies. Those before the one in focus give way if they must.
func (c Controls) spots(t *Theme) []Rect {
	for first := 0; ; first++ {
		spots, x := make([]Rect, len(c.All)), c.Box.X+1
		for i := first; i < len(c.All); i++ {
			width := t.width(c.All[i].Label) + t.width(c.All[i].Value) + 3
			if x+width > c.Box.X+c.Box.W && i > first {
				break
			}
			spots[i], x = Rect{x, c.Box.Y, width, 1}, x+width+1
		}
		if first >= c.Focus || spots[c.Focus].W > 0 {
			return spots
		}
	}
}

// At is the control at a cell, and −1 or +1 for the left or right half of its value.
func (c Controls) At(t *Theme, x, y int) (index, side int, ok bool) {
	for i, spot := range c.spots(t) {
		if spot.Holds(x, y) {
			if x < spot.X+spot.W-(t.width(c.All[i].Value)+2)/2 {
				return i, -1, true
			}
			return i, 1, true
		}
	}
	return 0, 0, false
}

func (c Controls) draw(f *Frame) {
	left, right := "◄", "►"
	if f.ASCII {
		left, right = "<", ">"
	}
	for i, spot := range c.spots(f.Theme) {
		spans := []Span{{c.All[i].Label + ": ", Muted}, {c.All[i].Value, Strong}}
		if i == c.Focus {
			spans = []Span{{c.All[i].Label + " " + left, Key}, {c.All[i].Value, Reversed}, {right, Key}}
		}
		f.write(spot.X, spot.Y, spot.W, spans...)
	}
}

// Notice is a few words in the middle of an empty area.
func Notice(area Rect, text string) Widget {
	box := area.Centred(min(area.W-2, 56, len(text)+2), 5)
	return Strip{Rect{box.X, box.Y, box.W, area.Y + area.H - box.Y}, []Item{Text{text, Plain}}}
}

// Working stands in for a result that is on its way.
func Working(area Rect) Widget { return working{Notice(area, "Working"+Pending)} }

type working struct{ Widget }

// IsWorking reports whether a widget came from [Working].
func IsWorking(w Widget) bool {
	_, is := w.(working)
	return is
}
