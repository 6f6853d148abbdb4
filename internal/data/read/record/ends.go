package record

import (
	"bytes"

	"fulcrum/internal/data/table/cell"
)

// LastEnd returns the end of the last record in data that is complete
// whatever follows, or 0. data starts with a record.
func (f Format) LastEnd(data []byte) int {
	data = bytes.TrimSuffix(data, []byte{'\r'}) // its LF may follow
	data = data[:bytes.LastIndexAny(data, "\r\n")+1]
	if f.SingleLine || f.Separator == Typed || bytes.IndexByte(data, '"') < 0 {
		return len(data)
	}
	if end := f.lastEndFrom(data, f.Separator.lateField(data)); end > 0 {
		return end
	}
	return f.lastEndFrom(data, 0)
}

// lateField finds a late end of a field, or gives 0. A quote that follows a letter or digit opens nothing, so what
// comes after it is not within quotes.
func (s Separator) lateField(data []byte) int {
	for i := len(data) - 2; i > 0; i-- {
		if data[i] != '"' || data[i+1] != byte(s) && !IsLineEnd(data[i+1]) {
			continue
		}
		if b := data[i-1]; b != byte(s) && ((b|0x20)-'a' < 26 || cell.IsDigit(b)) {
			return i + 1
		}
	}
	return 0
}

// lastEndFrom splits the records from i on, up to one with a quote that later data might close.
func (f Format) lastEndFrom(data []byte, i int) (end int) {
	var fields []cell.Field
	for ; bytes.IndexByte(data[i:], '"') >= 0; i = end {
		var size int
		fields, size, _ = f.Split(data[i:], fields[:0])
		for _, field := range fields {
			if _, sure := f.closingQuote(data, i+field.From); !sure {
				return end
			}
		}
		end = i + size
	}
	return len(data)
}
