package display

import "strconv"

// Colour is the terminal's own colour, which is the zero value, or one of its 256.
type Colour uint16

// Indexed is colour n. The first 16 are those of the user's colour scheme.
func Indexed(n uint8) Colour { return Colour(n) + 1 }

// Index is the number of a colour that is not the terminal's own.
func (c Colour) Index() uint8 { return uint8(c - 1) }

// Attributes has bit n set for the SGR code n.
type Attributes uint8

// The attributes.
const (
	Bold    Attributes = 1 << 1
	Faint   Attributes = 1 << 2
	Reverse Attributes = 1 << 7
)

// Style is how a cell is drawn. The zero style is the terminal's own.
type Style struct {
	Foreground, Background Colour
	Attributes             Attributes
}

// ShowsInSpace reports whether a space in this style looks any different from an empty cell.
func (s Style) ShowsInSpace() bool { return s.Background != 0 || s.Attributes&Reverse != 0 }

// Suits reports whether a cell looks right when it is written in this style.
func (s Style) Suits(c *Cell) bool {
	isSpace := c.Rune <= ' ' && c.Marks[0] == 0 && (s.Attributes|c.Attributes)&Reverse == 0
	return s == c.Style || isSpace && s.Background == c.Background
}

// AppendChange appends the SGR sequence that turns this style into another.
// Attributes are cleared only by a reset, which even a VT100 understands.
func (s Style) AppendChange(out []byte, to Style) []byte {
	if to == (Style{}) {
		return append(out, "\x1b[m"...)
	}
	out = append(out, "\x1b["...)
	if s.Attributes&^to.Attributes != 0 {
		out, s = appendCodes(out, 0), Style{}
	}
	for code, added := 0, to.Attributes&^s.Attributes; added != 0; code, added = code+1, added>>1 {
		if added&1 != 0 {
			out = appendCodes(out, code)
		}
	}
	if to.Foreground != s.Foreground {
		out = appendColour(out, to.Foreground, 0)
	}
	if to.Background != s.Background {
		out = appendColour(out, to.Background, 10)
	}
	out[len(out)-1] = 'm' // over the last semicolon
	return out
}

// appendColour takes an offset of 0 for the foreground or 10 for the background.
func appendColour(out []byte, c Colour, offset int) []byte {
	n := int(c.Index())
	switch {
	case c == 0:
		return appendCodes(out, 39+offset)
	case n < 8:
		return appendCodes(out, 30+offset+n)
	case n < 16:
		return appendCodes(out, 90+offset+n-8)
	}
	return appendCodes(out, 38+offset, 5, n)
}

func appendCodes(out []byte, codes ...int) []byte {
	for _, code := range codes {
		out = append(strconv.AppendInt(out, int64(code), 10), ';')
	}
	return out
}
