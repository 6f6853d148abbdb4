package views

import (
	"strings"
	"unicode/utf8"

	"fulcrum/internal/format"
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

// Span is text in one ink.
type Span struct {
	Text string
	Ink  Ink
}

// Widget is anything that has a place on a frame.
type Widget interface{ draw(*Frame) }

const (
	blank       = 0  // an untouched cell
	secondHalf  = -1 // of a wide character
	marksInCell = 2  // combining marks kept on one character
)

type cell struct {
	char rune
	ink  Ink
	// marked is set when the frame holds combining marks for the cell.
	marked bool
}

// Frame is a screen being drawn. Whatever falls outside it is left out.
//
// ntcharts' canvas keeps a whole style in each cell and prints each cell apart,
// which costs megabytes and 26 ms at 200×60; here a cell is eight bytes.
type Frame struct {
	*Theme
	cols, rows int
	cells      []cell
	marks      map[int][]rune
}

// Render draws the widgets in order on a frame of the given size.
func (t *Theme) Render(width, height int, widgets ...Widget) string {
	width, height = max(width, 0), max(height, 0)
	f := &Frame{Theme: t, cols: width, rows: height, cells: make([]cell, width*height), marks: map[int][]rune{}}
	for _, w := range widgets {
		w.draw(f)
	}
	return f.String()
}

func (f *Frame) at(x, y int) *cell {
	if x < 0 || x >= f.cols || y < 0 || y >= f.rows {
		return &cell{}
	}
	return &f.cells[y*f.cols+x]
}

// put draws one narrow character, and blanks what is left of a wide one beneath it.
func (f *Frame) put(x, y int, char rune, ink Ink) {
	c := f.at(x, y)
	if c.char == secondHalf {
		*f.at(x-1, y) = cell{}
	}
	if next := f.at(x+1, y); next.char == secondHalf {
		*next = cell{}
	}
	*c = cell{char: char, ink: ink}
}

func (f *Frame) fill(r Rect, char rune, ink Ink) {
	for y := r.Y; y < r.Y+r.H; y++ {
		for x := r.X; x < r.X+r.W; x++ {
			f.put(x, y, char, ink)
		}
	}
}

// write draws spans in at most room cells, and returns the column after them.
// All text passes through here, so no control character reaches the terminal.
func (f *Frame) write(x, y, room int, spans ...Span) int {
	end, last := min(x+room, f.cols), -1
	for _, span := range spans {
		for _, r := range f.cut(span.Text, end-x) {
			width := format.RuneWidth(r)
			if width == 0 {
				f.addMark(last, y, r)
				continue
			}
			f.put(x, y, r, span.Ink)
			if width == 2 && x >= 0 {
				f.put(x+1, y, secondHalf, span.Ink)
			}
			last, x = x, x+width
		}
	}
	return x
}

func (f *Frame) addMark(x, y int, mark rune) {
	c, index := f.at(x, y), y*f.cols+x
	if c.char == blank {
		return
	}
	if !c.marked {
		c.marked, f.marks[index] = true, nil
	}
	if len(f.marks[index]) < marksInCell {
		f.marks[index] = append(f.marks[index], mark)
	}
}

func (t *Theme) spansWidth(spans []Span) (width int) {
	for _, s := range spans {
		width += t.width(s.Text)
	}
	return width
}

// String writes the frame as lines, with one escape sequence for each run of an ink.
func (f *Frame) String() string {
	const reset = "\x1b[0m"
	out := make([]byte, 0, 2*len(f.cells))
	for y := range f.rows {
		if y > 0 {
			out = append(out, '\n')
		}
		row, open, ink := f.cells[y*f.cols:(y+1)*f.cols], "", Plain
		for len(row) > 0 && row[len(row)-1].char == blank {
			row = row[:len(row)-1]
		}
		for x, c := range row {
			if c.char == secondHalf {
				continue
			}
			if c.char == blank {
				c.char = ' '
			}
			if code := f.codes[c.ink]; code != open && (c.char != ' ' || c.ink.showsInSpace() || ink.showsInSpace()) {
				if open != "" {
					out = append(out, reset...)
				}
				out, open, ink = append(out, code...), code, c.ink
			}
			out = utf8.AppendRune(out, c.char)
			if c.marked {
				out = append(out, string(f.marks[y*f.cols+x])...)
			}
		}
		if open != "" {
			out = append(out, reset...)
		}
	}
	return string(out)
}

func first(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// box draws a border.
func (f *Frame) box(r Rect, ink Ink) {
	b := f.glyphs.border
	f.fill(Rect{r.X, r.Y, 1, r.H}, first(b.Left), ink)
	f.fill(Rect{r.X + r.W - 1, r.Y, 1, r.H}, first(b.Right), ink)
	f.rule(r, r.Y, b.TopLeft, b.TopRight, ink)
	f.rule(r, r.Y+r.H-1, b.BottomLeft, b.BottomRight, ink)
}

// rule draws a horizontal border across r.
func (f *Frame) rule(r Rect, y int, left, right string, ink Ink) {
	f.fill(Rect{r.X, y, r.W, 1}, first(f.glyphs.border.Top), ink)
	f.put(r.X, y, first(left), ink)
	f.put(r.X+r.W-1, y, first(right), ink)
}

// divider draws a border across the inside of a box.
func (f *Frame) divider(r Rect, y int, ink Ink) {
	f.rule(r, y, f.glyphs.border.MiddleLeft, f.glyphs.border.MiddleRight, ink)
}

// caption writes a title at the left of a border, and at its right the first
// of the notes that leaves the title whole, or else the last.
func (f *Frame) caption(r Rect, y int, title Span, notes ...string) {
	room := r.W - 2
	for i, note := range notes {
		if f.width(title.Text)+f.width(note)+4 <= room || i == len(notes)-1 {
			note = f.cut(note, max(room*2/3, room-f.width(title.Text)-4))
			if note != "" {
				room -= f.width(note) + 2
				f.write(r.X+1+room, y, r.W-2-room, Span{" " + note + " ", Plain})
			}
			break
		}
	}
	if text := f.cut(title.Text, room-2); strings.TrimSpace(text) != "" {
		f.write(r.X+1, y, room, Span{" " + text + " ", title.Ink})
	}
}
