package views

import (
	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
)

// Mirror shows part of another frame, from its cell X, Y.
type Mirror struct {
	Box  Rect
	Of   *display.Grid
	X, Y int
}

func (m Mirror) draw(f *Frame) {
	f.fill(m.Box, blank, doc.Plain)
	for y := range min(m.Box.H, m.Of.Height-m.Y) {
		row := m.Of.Row(m.Y + y)
		row = row[min(m.X, len(row)):] // it ends at its last character
		for x, c := range row[:min(len(row), m.Box.W)] {
			cutInTwo := c.Width != display.Narrow &&
				(x == 0 && c.Width != display.Wide || x == m.Box.W-1 && c.Width == display.Wide)
			if !cutInTwo {
				*f.grid.At(m.Box.X+x, m.Box.Y+y) = c
			}
		}
	}
}
