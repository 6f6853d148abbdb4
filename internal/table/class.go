package table

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// class is what one cell could be, whatever its column turns out to be.
type class uint8

const (
	blank        class = iota
	missing            // NA and the like
	word               // anything else that is not a value
	whole              // 12, 1 234: the same under either decimal mark
	dotDecimal         // 1.5, 1,234,567
	commaDecimal       // 1,5, 1.234.567
	openDot            // 1.234: a decimal or a thousand
	openComma          // 1,234
	fixedDate          // 2020-04-03, 3 April 2020
	dayFirst           // 13/04/2020
	monthFirst         // 04/13/2020
	openDate           // 03/04/2020
	classCount
)

func (c class) isValue() bool  { return c >= whole }
func (c class) isNumber() bool { return c >= whole && c < fixedDate }
func (c class) isDate() bool   { return c >= fixedDate }

// classify takes a trimmed cell. Numbers come before dates: 3.14 is no date.
func classify(cell []byte) class {
	if len(cell) == 0 {
		return blank
	}
	if mayBeValue(cell) {
		if n, ok := scanNumber(cell); ok {
			return n.class
		}
		if d, ok := scanDate(cell); ok {
			return d.class
		}
	}
	if isAccountingZero(cell) {
		return whole
	}
	if isMissing(cell) {
		return missing
	}
	return word
}

// mayBeValue rules out most words at a glance. A value that starts with a letter
// starts with a name, as in Jan 2020, or a currency, as in R$ 5.
func mayBeValue(cell []byte) bool {
	if isLetter(cell[0]) && (len(cell) < 3 || isDigit(cell[1]) || isDigit(cell[2]) && cell[1] != '$') {
		return false
	}
	return hasDigit(cell)
}

func isDigit(b byte) bool { return b-'0' <= 9 }

func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }

func hasDigit(cell []byte) bool {
	for _, b := range cell {
		if isDigit(b) {
			return true
		}
	}
	return false
}

// isMissingText knows the marks that mean "missing" even among words. It is
// exact about case, because Na is sodium and Nan is a name.
func isMissingText(cell []byte) bool {
	switch string(cell) {
	case "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NaT", "NULL", "null", `\N`, "?", ".", "..",
		"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!":
		return true
	}
	return false
}

// isMissing knows the marks that mean "missing" among numbers and dates.
func isMissing(cell []byte) bool {
	if isMissingText(cell) {
		return true
	}
	if len(cell) == 0 {
		return false
	}
	if !isLetter(cell[0]) && len(bytes.Trim(cell, ".-*?#:–—…")) == 0 {
		return true
	}
	var buffer [8]byte
	switch string(foldInto(buffer[:], cell)) {
	case "na", "n/a", "n.a.", "n.a", "nan", "-nan", "null", "none", "missing", "#na", "#nv":
		return true
	}
	return false
}

// foldInto returns text in ASCII lower case, or nothing if it outgrows buffer.
func foldInto(buffer, text []byte) []byte {
	if len(text) > len(buffer) {
		return nil
	}
	for i, b := range text {
		if isLetter(b) {
			b |= 0x20
		}
		buffer[i] = b
	}
	return buffer[:len(text)]
}

// trim removes the spaces, NULs and invisible marks that pad a cell.
func trim(cell []byte) []byte {
	plain := func(b byte) bool { return b > ' ' && b < utf8.RuneSelf }
	if n := len(cell); n == 0 || plain(cell[0]) && plain(cell[n-1]) {
		return cell
	}
	return bytes.TrimFunc(cell, func(r rune) bool {
		const endOfFile, zeroWidthSpace, byteOrderMark = 0x1a, 0x200b, 0xfeff
		return unicode.IsSpace(r) || r == 0 || r == endOfFile || r == zeroWidthSpace || r == byteOrderMark
	})
}
