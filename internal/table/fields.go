package table

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// separator is the byte between fields, or one of the two kinds of alignment.
type separator byte

const (
	spaces separator = ' ' // any run of spaces and tabs
	gaps   separator = 1   // the same, but a single space belongs to the cell
)

func (s separator) aligned() bool { return s == spaces || s == gaps }

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

// pads reports whether b may stand between a separator and a field.
func (s separator) pads(b byte) bool { return b == ' ' || b == '\t' && s != '\t' }

// field is a cell without its quotes and padding.
type field struct {
	text   []byte
	quoted bool
}

// split appends the fields of the record at the start of data. It returns the
// record's size with its line end, and the number of lines that it covers.
func (s separator) split(data []byte, fields []field) (_ []field, size, lines int) {
	i := 0
	for lines = 1; ; i++ {
		for i < len(data) && s.pads(data[i]) {
			i++
		}
		if s.aligned() && (i == len(data) || isLineEnd(data[i])) {
			break
		}
		start := i
		if end, _ := s.closingQuote(data, i); end > 0 {
			text := data[start+1 : end]
			lines += countLineEnds(text)
			if bytes.IndexByte(text, '"') >= 0 {
				text = bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
			}
			fields, i = append(fields, field{trim(text), true}), end+1
			for !s.aligned() && i < len(data) && s.pads(data[i]) {
				i++
			}
		} else {
			i = s.fieldEnd(data, i)
			fields = append(fields, field{text: trim(data[start:i])})
		}
		if i == len(data) || isLineEnd(data[i]) {
			break
		}
	}
	return fields, pastLineEnd(data, i), lines
}

// fieldEnd finds the end of the unquoted field that starts at i.
func (s separator) fieldEnd(data []byte, i int) int {
	if !s.aligned() {
		for i < len(data) && data[i] != byte(s) && !isLineEnd(data[i]) {
			i++
		}
		return i
	}
	for ; i < len(data); i++ {
		b := data[i]
		if b == '\t' || isLineEnd(b) || b == ' ' && (s == spaces || i+1 < len(data) && s.pads(data[i+1])) {
			break
		}
	}
	return i
}

// closingQuote finds the quote that closes a field opened at i, or gives 0. A
// quote that is not closed at the end of a field is plain text, so a stray one
// cannot swallow the rows after it. sure is false if more data could change that.
func (s separator) closingQuote(data []byte, i int) (end int, sure bool) {
	if i == len(data) || data[i] != '"' {
		return 0, true
	}
	limit := min(len(data), i+maxLineBytes)
	for end = i + 1; ; end += 2 {
		next := -1
		if end < limit {
			next = bytes.IndexByte(data[end:limit], '"')
		}
		if next < 0 {
			return 0, limit < len(data)
		}
		if end += next; end+1 == len(data) || data[end+1] != '"' {
			break
		}
	}
	after := end + 1
	for after < len(data) && s.pads(data[after]) {
		after++
	}
	if after == len(data) || data[after] == byte(s) || isLineEnd(data[after]) || s.aligned() && after > end+1 {
		return end, after < len(data)
	}
	return 0, true
}

// pastLineEnd steps over the LF, CR or CRLF at i, if data has not ended.
func pastLineEnd(data []byte, i int) int {
	if i+1 < len(data) && data[i] == '\r' && data[i+1] == '\n' {
		return i + 2
	}
	return min(i+1, len(data))
}

// countLineEnds counts each LF, CR and CRLF once.
func countLineEnds(data []byte) int {
	count := bytes.Count(data, []byte{'\n'})
	returns := bytes.Count(data, []byte{'\r'})
	if count == 0 || returns == 0 {
		return count + returns
	}
	count += returns
	// bytes.Count is slow on a frequent pair, so look for CRLF at eight places at once.
	for ; len(data) > 8; data = data[8:] {
		differs := (binary.LittleEndian.Uint64(data) ^ '\r'*eachByte) | (binary.LittleEndian.Uint64(data[1:]) ^ '\n'*eachByte)
		count -= bits.OnesCount64(^((differs&lowBits + lowBits) | differs) & highBits)
	}
	return count - bytes.Count(data, []byte("\r\n"))
}

// filled counts the fields up to the last that is not blank.
func filled(fields []field) int {
	n := len(fields)
	for n > 0 && len(fields[n-1].text) == 0 {
		n--
	}
	return n
}
