package views

import "fulcrum/internal/doc"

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
		spans := []doc.Span{{c.All[i].Label + ": ", doc.Muted}, {c.All[i].Value, doc.Strong}}
		if i == c.Focus {
			spans = []doc.Span{{c.All[i].Label + " " + left, doc.Key}, {c.All[i].Value, doc.Reversed}, {right, doc.Key}}
		}
		f.write(spot.X, spot.Y, spot.W, spans...)
	}
}
