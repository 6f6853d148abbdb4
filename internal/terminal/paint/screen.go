// Package paint works out the bytes that turn one frame into the next. Bubble
// Tea's renderer sends every changed line whole; this sends the changed cells.
package paint

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Screen remembers what a terminal shows. It expects line wrap to be off, and
// nothing else to move the cursor or change the style between frames.
type Screen struct {
	lines    []string // kept as text, since only the lines that change are parsed
	old, new []cell
	cursor   cursor
	pen      style
	out      []byte
}

// NewScreen returns a screen whose first Paint clears the terminal.
func NewScreen(width, height int) *Screen {
	return &Screen{
		lines:  make([]string, height),
		old:    make([]cell, width),
		new:    make([]cell, width),
		cursor: cursor{x: lost},
		out:    []byte("\x1b[m\x1b[2J"),
	}
}

// Paint returns the bytes that show frame: lines of text and SGR sequences, each
// starting unstyled, cut to the screen's size. They are valid until the next call.
func (s *Screen) Paint(frame string) []byte {
	for y, shown := range s.lines {
		s.lines[y], frame, _ = strings.Cut(frame, "\n")
		if s.lines[y] != shown {
			s.paintLine(y, parseLine(s.old, shown), parseLine(s.new, s.lines[y]))
		}
	}
	out := s.out
	s.out = s.out[:0]
	return out
}

func (s *Screen) paintLine(y, oldUsed, newUsed int) {
	overrun := false // the last character written may have covered this cell
	for x := 0; x < len(s.new) && (x < max(oldUsed, newUsed) || overrun); x++ {
		c := &s.new[x]
		if c.width == spill || *c == s.old[x] && !overrun {
			continue
		}
		s.moveTo(x, y)
		if x >= newUsed && oldUsed-x > len(eraseRight) {
			s.usePen(&cell{})
			s.out = append(s.out, eraseRight...)
			return
		}
		if c.width == wide && s.old[x+1] != s.new[x+1] && (s.old[x+1] != cell{} || !c.style.invisibleOnSpace()) {
			// A terminal that draws it narrow would leave the second column stale.
			s.put(&cell{char: ' ', style: c.style})
			s.put(&cell{char: ' ', style: c.style})
			s.moveTo(x, y)
		}
		s.put(c)
		overrun = c.doubtful()
	}
}

const eraseRight = "\x1b[K"

func (s *Screen) put(c *cell) {
	s.usePen(c)
	s.out = append(utf8.AppendRune(s.out, max(c.char, ' ')), c.marks...)
	// Terminals also differ on where the cursor is after the last column.
	s.cursor.x++
	if c.doubtful() || s.cursor.x == len(s.new) {
		s.cursor.x = lost
	}
}

func (s *Screen) penSuits(c *cell) bool {
	return c.style == s.pen || c.char == 0 && s.pen.invisibleOnSpace()
}

func (s *Screen) usePen(c *cell) {
	if !s.penSuits(c) {
		s.out, s.pen = appendChange(s.out, s.pen, c.style), c.style
	}
}

// moveTo crosses a short gap by writing it again, where that is cheaper than a move.
func (s *Screen) moveTo(x, y int) {
	from, to := s.cursor, cursor{x, y}
	if from == to {
		return
	}
	if from.x != lost && from.y == y && from.x < x && x-from.x < len("\x1b[2C") {
		gap := s.new[from.x:x]
		costly := func(c cell) bool {
			return c.char >= utf8.RuneSelf || c.width != 0 || c.doubtful() || !s.penSuits(&c)
		}
		if !slices.ContainsFunc(gap, costly) {
			for i := range gap {
				s.put(&gap[i])
			}
			return
		}
	}
	s.out, s.cursor = appendMove(s.out, from, to), to
}
