package paint

import "strconv"

// colour is zero for the terminal's default, or a kind in the top byte and a value.
type colour uint32

const (
	basic   colour = 1 << 24 // the value is the foreground's SGR code: 30-37 or 90-97
	indexed colour = 2 << 24
	rgb     colour = 3 << 24
	kind    colour = 0xff << 24
)

// attributes has bit n set while SGR code n, from 1 to 9, is in force.
type attributes uint32

const (
	bold      attributes = 1 << 1
	faint     attributes = 1 << 2
	underline attributes = 1 << 4
	reverse   attributes = 1 << 7
	strike    attributes = 1 << 9
)

type style struct {
	fg, bg colour
	attrs  attributes
}

// invisibleOnSpace reports whether a space in this style looks like an empty cell.
func (s style) invisibleOnSpace() bool {
	return s.bg == 0 && s.attrs&(underline|reverse|strike) == 0
}

// apply returns the style after an SGR sequence with these codes.
func (s style) apply(codes []int) style {
	for len(codes) > 0 {
		code := codes[0]
		codes = codes[1:]
		switch {
		case code == 0:
			s = style{}
		case code <= 9:
			s.attrs |= 1 << code
		case code == 22:
			s.attrs &^= bold | faint
		case code >= 23 && code <= 29:
			s.attrs &^= 1 << (code - 20)
		case code == 38:
			s.fg, codes = extendedColour(codes)
		case code == 48:
			s.bg, codes = extendedColour(codes)
		case code == 39:
			s.fg = 0
		case code == 49:
			s.bg = 0
		case code >= 30 && code <= 37, code >= 90 && code <= 97:
			s.fg = basic | colour(code)
		case code >= 40 && code <= 47, code >= 100 && code <= 107:
			s.bg = basic | colour(code-10)
		}
	}
	return s
}

func extendedColour(codes []int) (c colour, rest []int) {
	switch {
	case len(codes) >= 2 && codes[0] == 5:
		return indexed | colour(codes[1]&0xff), codes[2:]
	case len(codes) >= 4 && codes[0] == 2:
		return rgb | colour(codes[1]&0xff<<16|codes[2]&0xff<<8|codes[3]&0xff), codes[4:]
	}
	return 0, nil
}

// appendChange appends the SGR sequence that turns one style into another.
// Attributes are cleared only by a reset, which even a VT100 understands.
func appendChange(out []byte, from, to style) []byte {
	if to == (style{}) {
		return append(out, "\x1b[m"...)
	}
	out = append(out, "\x1b["...)
	if from.attrs&^to.attrs != 0 {
		out, from = appendCodes(out, 0), style{}
	}
	for code, added := 0, to.attrs&^from.attrs; added != 0; code, added = code+1, added>>1 {
		if added&1 != 0 {
			out = appendCodes(out, colour(code))
		}
	}
	if to.fg != from.fg {
		out = appendColour(out, to.fg, 0)
	}
	if to.bg != from.bg {
		out = appendColour(out, to.bg, 10)
	}
	out[len(out)-1] = 'm' // over the last semicolon
	return out
}

// appendColour takes an offset of 0 for the foreground or 10 for the background.
func appendColour(out []byte, c, offset colour) []byte {
	value := c &^ kind
	switch c & kind {
	case basic:
		return appendCodes(out, value+offset)
	case indexed:
		return appendCodes(out, 38+offset, 5, value)
	case rgb:
		return appendCodes(out, 38+offset, 2, value>>16, value>>8&0xff, value&0xff)
	default:
		return appendCodes(out, 39+offset)
	}
}

func appendCodes(out []byte, codes ...colour) []byte {
	for _, code := range codes {
		out = append(strconv.AppendUint(out, uint64(code), 10), ';')
	}
	return out
}
