package record

import (
	"bytes"

	"fulcrum/internal/data/table/cell"
)

// LastEnd returns the end of the last record in data that is complete
// whatever follows, or 0. data starts with a record.
func (f Format) LastEnd(data []byte) int {
	data = bytes.TrimSuffix(data, []byte{'\r'}) // its LF may follow
	lineEnd := bytes.LastIndexAny(data, "\r\n")
	if lineEnd < 0 {
		return 0
	}
	if f.SingleLine || f.Separator == Typed || bytes.IndexByte(data, '"') < 0 {
		return lineEnd + 1
	}
	if end := f.lastEndFrom(data, f.Separator.outsideQuotes(data[:lineEnd])); end > 0 {
		return end
	}
	return f.lastEndFrom(data, 0)
}

// outsideQuotes finds a late position that is surely not within a quoted field:
// just after a lone quote that follows a letter or digit, and so opens nothing.
func (s Separator) outsideQuotes(data []byte) int {
	for i := len(data) - 1; i > 0; i-- {
		lone := data[i] == '"' && (i+1 == len(data) || data[i+1] != '"')
		if b := data[i-1]; lone && b != byte(s) && ((b|0x20)-'a' < 26 || cell.IsDigit(b)) {
			return i + 1
		}
	}
	return 0
}

func (f Format) lastEndFrom(data []byte, i int) (end int) {
	for {
		quote := len(data)
		if n := bytes.IndexByte(data[i:], '"'); n >= 0 {
			quote = i + n
		}
		for j := quote; j > i; j-- {
			if IsLineEnd(data[j-1]) {
				end = j
				break
			}
		}
		if quote == len(data) {
			return end
		}
		i = quote + 1
		if f.Separator.startsField(data, quote) {
			closing, sure := f.closingQuote(data, quote)
			if !sure {
				return end
			}
			i = max(i, closing+1)
		}
	}
}

// startsField reports whether split would start a field at i, outside quotes.
func (s Separator) startsField(data []byte, i int) bool {
	j := i
	for j > 0 && s.Pads(data[j-1]) {
		j--
	}
	switch {
	case j == 0 || IsLineEnd(data[j-1]):
		return true
	case s == Gaps:
		return i-j > 1 || data[j] == '\t' || i > j && data[j-1] == '"'
	case s == Spaces:
		return i > j
	}
	return data[j-1] == byte(s)
}
