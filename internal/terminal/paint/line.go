package paint

import (
	"unicode"
	"unicode/utf8"

	"fulcrum/internal/format"
)

const (
	maxMarkBytes = 32      // further combining marks are dropped
	firstEmoji   = 0x1f000 // terminals disagree on widths from here on
)

// cell is one column of a line. The zero cell is empty.
type cell struct {
	char  rune
	style style
	width int8   // 2 for a wide character and -1 for the column it spills into; otherwise 0
	marks string // zero-width characters that follow char
}

const (
	wide  = 2
	spill = -1
)

// doubtful reports whether a terminal may give the cell another width than we do.
func (c *cell) doubtful() bool {
	return c.width == wide || c.marks != "" || c.char >= firstEmoji
}

// parseLine fills cells from text and SGR sequences, and returns how many
// columns are in use. Control characters and what does not fit are dropped.
func parseLine(cells []cell, line string) (used int) {
	clear(cells)
	var pen style
	x, base := 0, -1
	for len(line) > 0 {
		if line[0] == '\x1b' {
			pen, line = parseSGR(pen, line[1:])
			continue
		}
		r, size := utf8.DecodeRuneInString(line)
		line = line[size:]
		width := 1
		switch {
		case r >= ' ' && r <= '~', r >= 0x2500 && r <= 0x259f, r >= 0x2800 && r <= 0x28ff:
			// ASCII, boxes, blocks and braille make up nearly all of a frame.
		case unicode.IsControl(r):
			continue
		case r == utf8.RuneError && size == 1:
			r = '?'
		default:
			width = format.RuneWidth(r)
		}
		if x+width > len(cells) {
			break
		}
		switch {
		case width == 0:
			if base >= 0 && len(cells[base].marks) < maxMarkBytes {
				cells[base].char = max(cells[base].char, ' ')
				cells[base].marks += string(r)
				used = x
			}
			continue
		case width == wide:
			cells[x] = cell{char: r, style: pen, width: wide}
			cells[x+1] = cell{style: pen, width: spill}
			used = x + width
		case r != ' ' || !pen.invisibleOnSpace():
			cells[x].char, cells[x].style = r, pen
			used = x + width
		}
		base, x = x, x+width
	}
	return used
}

// parseSGR reads what follows an ESC. Anything but an SGR sequence is left as text.
func parseSGR(pen style, text string) (next style, rest string) {
	if len(text) == 0 || text[0] != '[' {
		return pen, text
	}
	codes := make([]int, 0, 16)
	code := 0
	for i := 1; i < len(text); i++ {
		switch b := text[i]; {
		case b >= '0' && b <= '9':
			code = min(code*10+int(b-'0'), 999)
		case b == ';':
			codes, code = append(codes, code), 0
		case b == 'm':
			return pen.apply(append(codes, code)), text[i+1:]
		default:
			return pen, text
		}
	}
	return pen, text
}
