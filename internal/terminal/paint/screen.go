// Package paint works out the bytes that turn one frame into the next. Bubble
// Tea's renderer sends every changed line whole; this sends the changed cells.
package paint

import (
	"slices"
	"unicode/utf8"

	"fulcrum/internal/terminal/display"
)

// Screen remembers what a terminal shows. It expects line wrap to be off, and
// nothing else to move the cursor or change the style between frames.
type Screen struct {
	shown         *display.Grid
	width, height int
	cursor        cursor
	pen           display.Style
	out           []byte
}

// NewScreen returns a screen whose first Paint clears the terminal.
func NewScreen(width, height int) *Screen {
	return &Screen{shown: display.NewGrid(0, 0), width: width, height: height, cursor: cursor{x: lost},
		out: []byte("\x1b[m\x1b[2J")}
}

// Paint returns the bytes that show a frame, cut to the screen's size. They are
// valid until the next call, and the frame must not change before then.
func (s *Screen) Paint(frame *display.Grid) []byte {
	for y := range s.height {
		old, next := s.shown.Row(y), frame.Row(y)
		if !slices.Equal(old, next) {
			s.paintLine(y, old, next)
		}
	}
	out := s.out
	s.out, s.shown = s.out[:0], frame
	return out
}

// line is cells, after which all are empty.
type line []display.Cell

var empty display.Cell

func (l line) at(x int) *display.Cell {
	if x < len(l) {
		return &l[x]
	}
	return &empty
}

// doubtful reports whether a terminal may give a cell another width than we do.
func doubtful(c *display.Cell) bool {
	const firstEmoji = 0x1f000
	return c.Width != display.Narrow || c.Marks[0] != 0 || c.Rune >= firstEmoji
}

func (s *Screen) paintLine(y int, old, next line) {
	overrun := false // the last character written may have covered this cell
	for x := 0; x < s.width && (x < max(len(old), len(next)) || overrun); x++ {
		c := next.at(x)
		if c.Width == display.Spill || *c == *old.at(x) && !overrun {
			continue
		}
		s.moveTo(x, y, next)
		if x >= len(next) && len(old)-x > len(eraseRight) {
			s.usePen(&empty)
			s.out = append(s.out, eraseRight...)
			return
		}
		if second := *old.at(x + 1); c.Width == display.Wide && second != *next.at(x + 1) &&
			(second != empty || c.ShowsInSpace()) {
			// A terminal that draws it narrow would leave the second column stale.
			s.put(&display.Cell{Style: c.Style})
			s.put(&display.Cell{Style: c.Style})
			s.moveTo(x, y, next)
		}
		s.put(c)
		overrun = doubtful(c)
	}
}

const eraseRight = "\x1b[K"

func (s *Screen) put(c *display.Cell) {
	s.usePen(c)
	s.out = c.AppendText(s.out)
	// Terminals also differ on where the cursor is after the last column.
	s.cursor.x++
	if doubtful(c) || s.cursor.x == s.width {
		s.cursor.x = lost
	}
}

func (s *Screen) usePen(c *display.Cell) {
	if !s.pen.Suits(c) {
		s.out, s.pen = s.pen.AppendChange(s.out, c.Style), c.Style
	}
}

// moveTo crosses a short gap by writing it again, where that is cheaper than a move.
func (s *Screen) moveTo(x, y int, next line) {
	from, to := s.cursor, cursor{x, y}
	if from == to {
		return
	}
	if from.x != lost && from.y == y && from.x < x && x-from.x < len("\x1b[2C") && s.isCheap(next, from.x, x) {
		for gap := from.x; gap < x; gap++ {
			s.put(next.at(gap))
		}
		return
	}
	s.out, s.cursor = appendMove(s.out, from, to), to
}

// isCheap reports whether some cells can be written in one byte each.
func (s *Screen) isCheap(cells line, from, to int) bool {
	for x := from; x < to; x++ {
		if c := cells.at(x); c.Rune >= utf8.RuneSelf || doubtful(c) || !s.pen.Suits(c) {
			return false
		}
	}
	return true
}
