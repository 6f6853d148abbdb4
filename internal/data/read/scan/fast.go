package scan

import (
	"math"
	"slices"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table/cell"
)

// fastPath reads rows that are plainly data: the usual number of fields on one
// line, with a plain decimal in a column of values. It gives the same bits as
// the careful reader, and leaves every other record to it untouched.
type fastPath struct {
	parser *parser
	steps  []step
}

// step is what to do with one field, and what the current row has in it.
type step struct {
	sink    *sink     // nil if the field is passed over
	plain   bool      // plain decimals are expected, and kept
	values  []float64 // its sink's, one step nearer
	mark    byte
	ends    [2]byte    // the bytes that may follow the field
	settled cell.Class // of a decimal with that mark, such as 1.5
	open    cell.Class // of one that could be thousands, such as 1.234
	proves  bool       // a value here shows that the record is a row
	spare   bool       // it follows a trailing separator, so must be empty

	class      cell.Class // Blank if the cell is left to parser.cell
	start, end int
}

// newFastPath returns nil if the layout has no rows that it could read.
func newFastPath(p *parser) *fastPath {
	l, sep := p.layout, byte(p.layout.Format.Separator)
	numberInHeader := slices.ContainsFunc(l.Header, func(f cell.Field) bool { return cell.Classify(f).IsValue() })
	if l.Format.Separator.Aligned() || l.Text.Typed || sep == '.' || sep == '-' || numberInHeader && !l.Verbatim {
		return nil
	}
	f := &fastPath{parser: p, steps: make([]step, l.Fields)}
	for j := range f.steps {
		st := &f.steps[j]
		st.spare, st.ends = j >= l.Width, [2]byte{sep, sep}
		if j == l.Fields-1 {
			st.ends = [2]byte{'\n', '\r'}
		}
		if st.spare || p.sinks[j].Use == Skipped {
			continue
		}
		st.sink = &p.sinks[j]
		if form := st.sink.Form; form.Kind != cell.Number || form.Mark == sep || form.OnlyUnit {
			continue
		}
		st.plain, st.mark, st.proves = st.sink.Use == Kept, st.sink.Form.Mark, l.Holds[j] != layout.Words
		st.settled, st.open = cell.DotDecimal, cell.OpenDot
		if st.mark == ',' {
			st.settled, st.open = cell.CommaDecimal, cell.OpenComma
		}
	}
	return f
}

// rows reads rows from the start of data, up to the limit, and returns the
// bytes that it took.
func (f *fastPath) rows(data []byte, limit int) (taken int) {
	p, steps := f.parser, f.steps
	for p.row < limit && taken < len(data) {
		i, proved, others := taken, p.onlyRows, false
		for j := range steps {
			st := &steps[j]
			if st.plain && len(data)-i >= window {
				if size := f.decimal(st, (*[window]byte)(data[i:])); size > 0 {
					i, proved = i+size, proved || st.proves
					continue
				}
			}
			st.class, others = cell.Blank, true
			i = f.other(st, data, i)
			if i < 0 || j == 0 && isMarked(data[st.start:st.end]) {
				uncount(steps[:j])
				return taken
			}
		}
		if !proved || i-taken >= record.MaxBytes {
			uncount(steps)
			return taken
		}
		for j := 0; others && j < len(steps); j++ {
			if st := &steps[j]; st.class == cell.Blank && st.sink != nil {
				p.cell(st.sink, &cell.Field{Text: cell.Trim(data[st.start:st.end])})
			}
		}
		taken = i
		if data[i-1] == '\r' {
			taken = record.PastLineEnd(data, i-1)
		}
		p.row++
		p.line++
	}
	return taken
}

// uncount takes back the decimals of a record that the careful reader must read.
func uncount(steps []step) {
	for j := range steps {
		if st := &steps[j]; st.class != cell.Blank {
			st.sink.Classes[st.class].Count--
		}
	}
}

func isMarked(text []byte) bool {
	text = cell.Trim(text)
	return len(text) > 0 && text[0] == '#'
}

// other finds the bounds of a cell that is not a plain decimal, and returns the
// position after its separator, or -1 if it needs the careful reader.
func (f *fastPath) other(st *step, data []byte, i int) int {
	sep := f.parser.layout.Format.Separator
	for i < len(data) && sep.Pads(data[i]) {
		i++
	}
	if i < len(data) && data[i] == '"' {
		st.start = i + 1
		st.end = record.Separator('"').FieldEnd(data, st.start)
		i = st.end + 1
		if i >= len(data) || data[st.end] != '"' || data[st.start] == byte(sep) { // the last may be a ditto mark
			return -1
		}
	} else {
		st.start, st.end = i, sep.FieldEnd(data, i)
		i = st.end
	}
	if i == len(data) || data[i] != st.ends[0] && data[i] != st.ends[1] || st.spare && st.end > st.start {
		return -1
	}
	return i + 1
}

// window is how far decimal may look, and longest how far it follows digits.
const window, longest = 32, 24

// decimal reads -ddd.ddd, in quotes or not, straight into the column, and counts
// its class. It returns the size of the field with its separator, or 0.
func (f *fastPath) decimal(st *step, text *[window]byte) int {
	var end, minus, point uint
	if text[0] == '"' || text[0] == ' ' {
		end = 1
	}
	if text[end] == '-' {
		minus = 1
	}
	end += minus
	start, zero := end, text[end] == '0'
	var digits uint64
	for ; end < longest && cell.IsDigit(text[end]); end++ {
		digits = 10*digits + uint64(text[end]-'0')
	}
	integer := end - start
	if text[end] == st.mark {
		for point, end = 1, end+1; end < longest && cell.IsDigit(text[end]); end++ {
			digits = 10*digits + uint64(text[end]-'0')
		}
	}
	count := end - start - point
	if text[0] == '"' {
		if text[end] != '"' {
			return 0
		}
		end++
	}
	places, c := count-integer, st.settled
	if places == 0 {
		c = cell.Whole
	} else if places == 3 && integer <= 3 && !zero {
		c = st.open
	}
	// The first cell of each class is left to the careful reader, which keeps it as an example.
	seen, after := &st.sink.Classes[c].Count, text[end]
	if after != st.ends[0] && after != st.ends[1] || integer == 0 || zero && integer > 1 ||
		places < point || *seen == 0 {
		return 0
	}
	var v float64
	switch {
	case count <= 15: // both operands are exact, so the quotient is rounded only once
		v = float64(int64(digits)) / powersOfTen[places]
	case places > 0 && (count < 20 || count == 20 && zero) && digits < 1e17:
		v = divideLong(digits, places)
	default:
		return 0
	}
	st.values[f.parser.row] = math.Float64frombits(math.Float64bits(v) | uint64(minus)<<63)
	st.class = c
	*seen++
	return int(end) + 1
}
