package views

import (
	"strings"
	"unicode/utf8"

	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
)

// Rect is a rectangle of cells.
type Rect struct{ X, Y, W, H int }

// Holds reports whether a cell lies in the rectangle.
func (r Rect) Holds(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Inset shrinks the rectangle on every side.
func (r Rect) Inset(x, y int) Rect {
	return Rect{r.X + x, r.Y + y, max(0, r.W-2*x), max(0, r.H-2*y)}
}

// SplitX cuts the rectangle so that the left part has the given width.
func (r Rect) SplitX(width int) (left, right Rect) {
	width = max(0, min(width, r.W))
	return Rect{r.X, r.Y, width, r.H}, Rect{r.X + width, r.Y, r.W - width, r.H}
}

// SplitY cuts the rectangle so that the top part has the given height.
func (r Rect) SplitY(height int) (top, bottom Rect) {
	height = max(0, min(height, r.H))
	return Rect{r.X, r.Y, r.W, height}, Rect{r.X, r.Y + height, r.W, r.H - height}
}

// Grid cuts the rectangle into near-equal parts, row by row.
func (r Rect) Grid(cols, rows int) []Rect {
	var parts []Rect
	for i := range cols * rows {
		col, row := i%cols, i/cols
		x, y := r.W*col/cols, r.H*row/rows
		parts = append(parts, Rect{r.X + x, r.Y + y, r.W*(col+1)/cols - x, r.H*(row+1)/rows - y})
	}
	return parts
}

// Centred is a rectangle in the middle of this one, no larger than it.
func (r Rect) Centred(width, height int) Rect {
	width, height = min(width, r.W), min(height, r.H)
	return Rect{r.X + (r.W-width)/2, r.Y + (r.H-height)/2, width, height}
}

// Widget is anything that has a place on a frame.
type Widget interface{ draw(*Frame) }

// blank is an untouched cell.
const blank = 0

// Frame is a screen being drawn in a theme. Whatever falls outside it is left out.
//
// ntcharts' canvas keeps a whole Lip Gloss style in each cell and prints each
// cell apart, which costs megabytes and 26 ms at 200×60.
type Frame struct {
	*Theme
	grid *display.Grid
}

// Draw draws the widgets in order on a grid of the given size.
func (t *Theme) Draw(width, height int, widgets ...Widget) *display.Grid {
	f := &Frame{t, display.NewGrid(width, height)}
	f.drawAll(widgets)
	return f.grid
}

// Render is Draw as lines of text.
func (t *Theme) Render(width, height int, widgets ...Widget) string {
	return t.Draw(width, height, widgets...).String()
}

// drawAll draws widgets whose plots share their shades.
func (f *Frame) drawAll(widgets []Widget) {
	f.shareShades(widgets)
	for _, w := range widgets {
		w.draw(f)
	}
}

// put draws one narrow character.
func (f *Frame) put(x, y int, char rune, ink doc.Ink) { f.grid.Put(x, y, char, f.Styles[ink]) }

func (f *Frame) fill(r Rect, char rune, ink doc.Ink) {
	empties := char <= ' ' && !f.Styles[ink].ShowsInSpace()
	for y := r.Y; y < r.Y+r.H; y++ {
		if empties {
			f.grid.Clear(r.X, y, r.W)
			continue
		}
		for x := r.X; x < r.X+r.W; x++ {
			f.put(x, y, char, ink)
		}
	}
}

// write draws spans in at most room cells, and returns the column after them.
func (f *Frame) write(x, y, room int, spans ...doc.Span) int {
	end := min(x+room, f.grid.Width)
	for _, span := range spans {
		x = f.grid.Write(x, y, f.cut(span.Text, end-x), f.Styles[span.Ink])
	}
	return x
}

// SpansWidth is the columns that some spans take.
func (t *Theme) SpansWidth(spans []doc.Span) (width int) {
	for _, s := range spans {
		width += t.width(s.Text)
	}
	return width
}

func first(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// box draws a border.
func (f *Frame) box(r Rect, ink doc.Ink) {
	b := f.Glyphs.Border
	f.fill(Rect{r.X, r.Y, 1, r.H}, first(b.Left), ink)
	f.fill(Rect{r.X + r.W - 1, r.Y, 1, r.H}, first(b.Right), ink)
	f.rule(r, r.Y, b.TopLeft, b.TopRight, ink)
	f.rule(r, r.Y+r.H-1, b.BottomLeft, b.BottomRight, ink)
}

// rule draws a horizontal border across r.
func (f *Frame) rule(r Rect, y int, left, right string, ink doc.Ink) {
	f.fill(Rect{r.X, y, r.W, 1}, first(f.Glyphs.Border.Top), ink)
	f.put(r.X, y, first(left), ink)
	f.put(r.X+r.W-1, y, first(right), ink)
}

// divider draws a border across the inside of a box.
func (f *Frame) divider(r Rect, y int, ink doc.Ink) {
	f.rule(r, y, f.Glyphs.Border.MiddleLeft, f.Glyphs.Border.MiddleRight, ink)
}

// caption writes a title at the left of a border, and at its right the first
// of the notes that leaves the title whole, or else the last. It returns the stretch between them.
func (f *Frame) caption(r Rect, y int, title doc.Span, notes ...string) (free Rect) {
	start, room := r.X+1, r.W-2
	for i, note := range notes {
		if f.width(title.Text)+f.width(note)+4 <= room || i == len(notes)-1 {
			note = f.cut(note, max(room*2/3, room-f.width(title.Text)-4))
			if note != "" {
				room -= f.width(note) + 2
				f.write(r.X+1+room, y, r.W-2-room, doc.Span{" " + note + " ", doc.Plain})
			}
			break
		}
	}
	if text := f.cut(title.Text, room-2); strings.TrimSpace(text) != "" {
		start = f.write(r.X+1, y, room, doc.Span{" " + text + " ", title.Ink})
	}
	return Rect{start + 1, y, max(0, r.X+room-start-1), 1}
}

// Themed is a widget in a theme of its own.
type Themed struct {
	Theme  *Theme
	Widget Widget
}

func (t Themed) draw(f *Frame) { t.Widget.draw(&Frame{t.Theme, f.grid}) }

// Blank clears a part of the frame.
type Blank Rect

func (b Blank) draw(f *Frame) { f.fill(Rect(b), blank, doc.Plain) }
