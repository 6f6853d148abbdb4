// Package record divides text into records, and records into fields.
package record

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"

	"fulcrum/internal/data/table/cell"
)

// MaxBytes is the limit on the size of a record.
const MaxBytes = 1 << 20

// ErrLong refuses the record that starts on a line.
func ErrLong(line int) error {
	return fmt.Errorf("line %d is longer than 1 MiB, which is the limit", line)
}

// Separator is the byte between fields, or one of these.
type Separator byte

// The separators that are not one character of a user's text.
const (
	Spaces Separator = ' '  // any run of spaces and tabs
	Gaps   Separator = 1    // the same, but a single space belongs to the cell
	Typed  Separator = 0x1f // the records were written by [AppendTyped]
)

// Aligned reports whether the fields are set apart by spaces.
func (s Separator) Aligned() bool { return s == Spaces || s == Gaps }

// Pads reports whether b may stand between a separator and a field.
func (s Separator) Pads(b byte) bool { return b == ' ' || b == '\t' && s != '\t' }

var separatorNames = map[Separator]string{',': "comma", ';': "semicolon", '\t': "tab", '|': "pipe",
	Spaces: "space", Gaps: "gaps"}

// String is the separator as --delimiter takes it.
func (s Separator) String() string {
	if name, ok := separatorNames[s]; ok {
		return name
	}
	return string(rune(s))
}

// Named is the inverse of [Separator.String], and gives 0 for "".
func Named(name string) Separator {
	for s, other := range separatorNames {
		if name == other {
			return s
		}
	}
	return Separator((name + "\x00")[0])
}

// Format is how a text is divided.
type Format struct {
	Separator  Separator
	SingleLine bool // a quote that is not closed on its line is plain text
}

// IsLineEnd reports whether b is LF or CR.
func IsLineEnd(b byte) bool { return b == '\n' || b == '\r' }

// Split appends the fields of the record at the start of data. It returns the
// record's size with its line end, and the number of lines that it covers.
func (f Format) Split(data []byte, fields []cell.Field) (_ []cell.Field, size, lines int) {
	s := f.Separator
	if s == Typed {
		fields, size = splitTyped(data, fields)
		return fields, size, 1
	}
	i := 0
	for lines = 1; ; i++ {
		for i < len(data) && s.Pads(data[i]) {
			i++
		}
		if s.Aligned() && (i == len(data) || IsLineEnd(data[i])) {
			break
		}
		start := i
		if end, _ := f.closingQuote(data, i); end > 0 {
			text := data[start+1 : end]
			lines += CountLineEnds(text)
			if bytes.IndexByte(text, '"') >= 0 {
				text = bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
			}
			i = end + 1
			fields = append(fields, cell.Field{Text: cell.Trim(text), Quoted: true, From: start, To: i})
			for !s.Aligned() && i < len(data) && s.Pads(data[i]) {
				i++
			}
		} else {
			i = s.FieldEnd(data, i)
			fields = append(fields, cell.Field{Text: cell.Trim(data[start:i]), From: start, To: i})
		}
		if i == len(data) || IsLineEnd(data[i]) {
			break
		}
	}
	return fields, PastLineEnd(data, i), lines
}

// equal compares eight bytes with b at once, and sets the high bit of each that matches.
func equal(eight uint64, b byte) uint64 {
	const each, lowBits = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	differs := eight ^ uint64(b)*each
	return ^(differs&lowBits + lowBits | differs | lowBits)
}

// FieldEnd finds the end of the unquoted field that starts at i.
func (s Separator) FieldEnd(data []byte, i int) int {
	if !s.Aligned() {
		for ; i+8 <= len(data); i += 8 {
			next := binary.LittleEndian.Uint64(data[i:])
			if found := equal(next, byte(s)) | equal(next, '\n') | equal(next, '\r'); found != 0 {
				return i + bits.TrailingZeros64(found)/8
			}
		}
		for i < len(data) && data[i] != byte(s) && !IsLineEnd(data[i]) {
			i++
		}
		return i
	}
	for ; i < len(data); i++ {
		b := data[i]
		if b == '\t' || IsLineEnd(b) || b == ' ' && (s == Spaces || i+1 < len(data) && s.Pads(data[i+1])) {
			break
		}
	}
	return i
}

// closingQuote finds the quote that closes a field opened at i, or gives 0. A
// quote that is not closed at the end of a field is plain text, so a stray one
// cannot swallow the rows after it. sure is false if more data could change that.
func (f Format) closingQuote(data []byte, i int) (end int, sure bool) {
	s := f.Separator
	if i == len(data) || data[i] != '"' {
		return 0, true
	}
	limit := min(len(data), i+MaxBytes)
	if f.SingleLine {
		if i+1 < len(data) && data[i+1] == byte(s) {
			return 0, true // a ditto mark
		}
		limit = Separator('\n').FieldEnd(data[:limit], i)
	}
	for end = i + 1; ; end += 2 {
		next := -1
		if end < limit {
			next = bytes.IndexByte(data[end:limit], '"')
		}
		if next < 0 {
			return 0, limit < len(data)
		}
		end += next
		if end+1 == len(data) || data[end+1] != '"' {
			break
		}
	}
	after := end + 1
	for after < len(data) && s.Pads(data[after]) {
		after++
	}
	if after == len(data) || data[after] == byte(s) || IsLineEnd(data[after]) || s.Aligned() && after > end+1 {
		return end, after < len(data)
	}
	return 0, true
}

// PastLineEnd steps over the LF, CR or CRLF at i, if data has not ended.
func PastLineEnd(data []byte, i int) int {
	if i+1 < len(data) && data[i] == '\r' && data[i+1] == '\n' {
		return i + 2
	}
	return min(i+1, len(data))
}

// WithLF gives text with LF in place of each CR and CRLF.
func WithLF(text []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

// CountLineEnds counts each LF, CR and CRLF once.
func CountLineEnds(data []byte) int {
	count := bytes.Count(data, []byte{'\n'})
	returns := bytes.Count(data, []byte{'\r'})
	if count == 0 || returns == 0 {
		return count + returns
	}
	count += returns
	// bytes.Count is slow on a frequent pair, so look for CRLF at eight places at once.
	for ; len(data) > 8; data = data[8:] {
		at, after := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[1:])
		count -= bits.OnesCount64(equal(at, '\r') & equal(after, '\n'))
	}
	return count - bytes.Count(data, []byte("\r\n"))
}

// Filled counts the fields up to the last that is not blank.
func Filled(fields []cell.Field) int {
	n := len(fields)
	for n > 0 && fields[n-1].IsBlank() {
		n--
	}
	return n
}
