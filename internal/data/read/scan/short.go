package scan

import (
	"encoding/binary"
	"math"

	"fulcrum/internal/data/read/eight"
)

// shortRows reads rows made only of decimals such as -12.3456, with at most eight
// digits, and returns the bytes that it took. Large files are mostly like this, and
// it saves a tenth of the processor time of a report on one.
func (f *fastPath) shortRows(data []byte, limit int) int {
	p := f.parser
	for j := range f.steps {
		if st := &f.steps[j]; st.sink.Classes[st.settled].Count == 0 {
			return 0 // the careful reader keeps the first as an example
		}
	}
	taken, row := scanShort(f.steps, &f.powers, data, p.row, limit)
	rows := row - p.row
	for j := range f.steps {
		f.steps[j].sink.Classes[f.steps[j].settled].Count += rows
	}
	const patience = 64
	p.row, p.line = row, p.line+rows
	if rows == 0 {
		f.retry = p.line + patience
	}
	return taken
}

// scanShort finds a field's end before it looks at the digits, and converts them
// all at once, so the processor can work on several fields at a time.
func scanShort(steps []step, powers *powersOfTen, data []byte, row, limit int) (taken, nextRow int) {
	for ; row < limit; row++ {
		i := taken
		for j := range steps {
			if len(data)-i < 16 {
				return taken, row
			}
			st, text := &steps[j], (*[16]byte)(data[i:])
			ahead := binary.LittleEndian.Uint64(text[2:])
			size := 2 + uint(eight.First(eight.Equal(ahead, st.ends[0])|eight.Equal(ahead, st.ends[1])))
			var minus uint
			if text[0] == '-' {
				minus = 1
			}
			digits := binary.LittleEndian.Uint64(text[minus:])
			stop := eight.NonDigit(digits)
			integer, count := uint(eight.First(stop)), size-minus-1
			places := count - integer
			if text[(minus+integer)&15] != st.mark || text[size&15] != st.ends[0] && text[size&15] != st.ends[1] ||
				integer == 0 || count > 8 || places-1 > 6 || places == 3 || uint16(digits)&0xf0ff == 0x3030 {
				return taken, row // not a decimal, possibly thousands, or padded with zeros
			}
			before := (stop&-stop)>>7 - 1
			digits = digits&before | binary.LittleEndian.Uint64(text[minus+1:])&^before // close up the mark
			unused := -8 * int(count) & 63
			if eight.NonDigit(digits)<<unused != 0 {
				return taken, row
			}
			v := powers.divideShort(joinDigits(digits<<unused), places)
			st.values[row] = math.Float64frombits(math.Float64bits(v) | uint64(minus)<<63)
			i += int(size) + 1
		}
		taken = i
		if data[i-1] == '\r' && data[i] == '\n' {
			taken++
		}
	}
	return taken, row
}
