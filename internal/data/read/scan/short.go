package scan

import (
	"encoding/binary"
	"math"
	"math/bits"

	"fulcrum/internal/data/read/record"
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
		f.retry = row + patience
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
			size := 2 + firstByte(record.EqualBytes(ahead, st.ends[0])|record.EqualBytes(ahead, st.ends[1]))
			var minus uint
			if text[0] == '-' {
				minus = 1
			}
			eight := binary.LittleEndian.Uint64(text[minus:])
			stop := nonDigits(eight)
			integer, count := firstByte(stop), size-minus-1
			places := count - integer
			if text[(minus+integer)&15] != st.mark || text[size&15] != st.ends[0] && text[size&15] != st.ends[1] ||
				integer == 0 || count > 8 || places-1 > 6 || places == 3 || uint16(eight)&0xf0ff == 0x3030 {
				return taken, row // not a decimal, possibly thousands, or padded with zeros
			}
			before := (stop&-stop)>>7 - 1
			eight = eight&before | binary.LittleEndian.Uint64(text[minus+1:])&^before // close up the mark
			unused := -8 * int(count) & 63
			if nonDigits(eight)<<unused != 0 {
				return taken, row
			}
			v := powers.divideShort(joinDigits(eight<<unused), places)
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

// firstByte gives the index of the first byte with a bit set, or 8.
func firstByte(mask uint64) uint { return uint(bits.TrailingZeros64(mask)) / 8 }
