package table

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"
)

// fastPath reads rows that are plainly data: the usual number of fields on one
// line, with a plain decimal in a column of values. It gives the same bits as
// the careful reader, and leaves every other record to it untouched.
type fastPath struct {
	parser *parser
	steps  []step
	tens   [16]float64
	scales [9]uint64
}

// step is what to do with one field, and what the current row has in it.
type step struct {
	sink    *sink     // nil if the field is passed over
	values  []float64 // nil unless plain decimals are expected
	mark    byte
	settled class // of a decimal with that mark, such as 1.5
	open    class // of one that could be thousands, such as 1.234
	proves  bool  // a value here shows that the record is a row
	spare   bool  // it follows a trailing separator, so must be empty
	last    bool

	class      class // blank if the cell is left to parser.cell
	start, end int
}

// newFastPath returns nil if the layout has no rows that it could read.
func newFastPath(p *parser) *fastPath {
	l := p.layout
	numberInHeader := slices.ContainsFunc(l.headerRow, func(f field) bool { return classify(f.text).isValue() })
	if b := byte(l.separator); l.separator.aligned() || b == '.' || b == '-' || numberInHeader && !l.verbatim {
		return nil
	}
	f := &fastPath{parser: p, steps: make([]step, l.fields)}
	for i := range f.tens {
		f.tens[i] = math.Pow10(i)
	}
	for i := range f.scales {
		f.scales[i] = uint64(math.Pow10(i))
	}
	for j := range f.steps {
		st := &f.steps[j]
		st.spare, st.last = j >= l.width, j == l.fields-1
		if st.spare || p.sinks[j].use == skipped {
			continue
		}
		if st.sink = &p.sinks[j]; st.sink.kind == Number && st.sink.mark != byte(l.separator) {
			st.values, st.mark, st.proves = st.sink.values, st.sink.mark, l.holdsValues[j]
			if st.settled, st.open = dotDecimal, openDot; st.mark == ',' {
				st.settled, st.open = commaDecimal, openComma
			}
		}
	}
	return f
}

// rows reads rows from the start of data, up to the slot limit, and returns the
// bytes that it took.
func (f *fastPath) rows(data []byte, limit int) (taken int) {
	p, steps, sep := f.parser, f.steps, byte(f.parser.layout.separator)
	for p.row < limit && taken < len(data) {
		i, proved := taken, false
		for j := range steps {
			st := &steps[j]
			st.class = blank
			if st.values != nil {
				if end := f.decimal(st, data, i); end > 0 {
					i, proved = end, proved || st.proves
				}
			}
			if st.class == blank {
				if i = f.other(st, data, i); i < 0 || j == 0 && isMarked(data[st.start:st.end]) {
					return taken
				}
			}
			if b := data[i]; st.last && !isLineEnd(b) || !st.last && b != sep {
				return taken
			}
			i++
		}
		if !proved || i-taken >= maxLineBytes {
			return taken
		}
		for j := range steps {
			if st := &steps[j]; st.class != blank {
				st.sink.counts[st.class]++
			} else if st.sink != nil {
				p.cell(st.sink, trim(data[st.start:st.end]))
			}
		}
		taken = pastLineEnd(data, i-1)
		p.row++
		p.line++
	}
	return taken
}

func isMarked(cell []byte) bool {
	cell = trim(cell)
	return len(cell) > 0 && cell[0] == '#'
}

// other finds the bounds of a cell that is not a plain decimal, and returns the
// position after its field, or -1 if it needs the careful reader.
func (f *fastPath) other(st *step, data []byte, i int) int {
	sep := f.parser.layout.separator
	for i < len(data) && sep.pads(data[i]) {
		i++
	}
	if i < len(data) && data[i] == '"' {
		st.start = i + 1
		st.end = separator('"').fieldEnd(data, st.start)
		if i = st.end + 1; i >= len(data) || data[st.end] != '"' {
			return -1
		}
	} else {
		st.start, st.end = i, sep.fieldEnd(data, i)
		i = st.end
	}
	if i == len(data) || st.spare && st.end > st.start {
		return -1
	}
	return i
}

// decimal reads -ddd.ddd at i, in quotes or not, straight into the column. It
// sets the step's class and returns the position after the field, or gives 0.
//
// With at most 15 digits, the digits as an integer and the power of ten are both
// exact in a float64, so their quotient is rounded once: it is the nearest
// float64, as from strconv (Clinger, "How to Read Floating Point Numbers
// Accurately", 1990).
func (f *fastPath) decimal(st *step, data []byte, at int) int {
	if len(data)-at < 64 {
		return 0
	}
	text := (*[64]byte)(data[at:])
	var i, quoted uint
	if text[0] == '"' {
		i, quoted = 1, 1
	} else if text[0] == ' ' {
		i = 1
	}
	var minus uint
	if text[i] == '-' {
		minus = 1
	}
	i += minus
	start, zero := i, text[i] == '0'
	digits, integer := eightDigits(binary.LittleEndian.Uint64(text[i:]))
	if i += integer; integer == 8 {
		more, n := eightDigits(binary.LittleEndian.Uint64(text[i&31:]))
		digits, integer, i = digits*f.scales[n]+more, integer+n, i+n
	}
	c, places := whole, uint(0)
	if text[i&31] == st.mark {
		i++
		for n := uint(8); n == 8 && places < 24; places += n {
			var more uint64
			more, n = eightDigits(binary.LittleEndian.Uint64(text[i:]))
			digits, i = digits*f.scales[n]+more, i+n
		}
		if c = st.settled; places == 3 && integer <= 3 && !zero {
			c = st.open
		} else if places == 0 {
			return 0
		}
	}
	// The first cell of each class is left to the careful reader, which keeps it as an example.
	if integer-1 >= 15 || integer > 1 && zero || st.sink.counts[c] == 0 || quoted == 1 && text[i] != '"' {
		return 0
	}
	if b := text[i+quoted]; b != byte(f.parser.layout.separator) && !isLineEnd(b) {
		return 0
	}
	var v float64
	if integer+places <= 15 {
		v = float64(int64(digits)) / f.tens[places&15]
	} else if v = longDecimal(text[start:i]); v < 0 {
		return 0
	}
	st.values[f.parser.row] = math.Float64frombits(math.Float64bits(v) | uint64(minus)<<63)
	st.class = c
	return at + int(i+quoted)
}

// longDecimal reads up to 17 significant digits with a point, or gives -1.
func longDecimal(text []byte) float64 {
	significant := text
	for len(significant) > 0 && (significant[0] == '0' || significant[0] == '.') {
		significant = significant[1:]
	}
	if len(significant) > 18 || len(significant) == 18 && text[0] == '0' {
		return -1
	}
	v, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return -1
	}
	return v
}

// eightDigits reads the digits that start eight bytes of text, without a branch.
func eightDigits(text uint64) (value uint64, count uint) {
	text ^= '0' * eachByte
	// Adding 0x76 carries into the high bit of any byte above 9.
	count = uint(bits.TrailingZeros64((text+0x76*eachByte|text)&highBits)) / 8
	text <<= 64 - 8*count
	// Join neighbours into numbers of two digits, then four, then eight.
	text = text * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	text = text * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return text * (10000<<32 + 1) >> 32, count
}
