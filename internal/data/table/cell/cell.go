// Package cell says what the text of one cell could be, and gives its value
// once the form of its column is known.
package cell

import (
	"bytes"
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Field is a cell as a source hands it over.
type Field struct {
	Text   []byte // without quotes and padding
	Quoted bool
	// Typed is Whole, FixedDate or Time for a cell that came with its Value, as a
	// workbook's do, and Uncomputed for a formula without one. Otherwise it is Blank.
	Typed Class
	Value float64
	// From and To bound the cell in its record, with its quotes.
	From, To int
}

// IsBlank reports whether the field holds nothing.
func (f Field) IsBlank() bool { return len(f.Text) == 0 && f.Typed == Blank }

// Class is what one cell could be, whatever its column turns out to be.
type Class uint8

// The classes.
const (
	Blank        Class = iota
	Missing            // NA and the like
	Uncomputed         // a formula with no stored value
	Censored           // <0.5, ND
	Word               // anything else that is not a value
	WithUnit           // 5 kg: a value among its like, and otherwise a name
	MonthOrDay         // Jan-24: likewise
	Fraction           // 3/4: likewise
	Unpadded           // 15:1: likewise, a time
	Whole              // 12, 1 234: the same under either decimal mark
	DotDecimal         // 1.5, 1,234,567
	CommaDecimal       // 1,5, 1.234.567
	OpenDot            // 1.234: a decimal or a thousand
	OpenComma          // 1,234
	FixedDate          // 2020-04-03, 3 April 2020
	DayFirst           // 13/04/2020
	MonthFirst         // 04/13/2020
	OpenDate           // 03/04/2020
	Time               // 18:00:05, 6:00 PM, 01:15.5
	OpenTime           // 12:30: hours and minutes, or minutes and seconds
	ClassCount
)

// IsValue reports whether the cell is surely a number, a date or a time.
func (c Class) IsValue() bool { return c >= Whole }

// IsTentative reports whether the cell is a value only if its column is of such cells.
func (c Class) IsTentative() bool { return c >= WithUnit && c < Whole }

// IsNumber reports whether the cell is a number.
func (c Class) IsNumber() bool { return c >= Whole && c <= OpenComma }

// IsDate reports whether the cell is a date or a time.
func (c Class) IsDate() bool { return c >= FixedDate }

// Cell is a field taken apart, with whatever its column must settle left open.
type Cell struct {
	Class  Class // that of its digits, for a number with a unit
	number number
	date   date
	typed  bool
	value  float64
	truth  int8 // 1 for TRUE and -1 for FALSE, which are words
}

// Parse takes a field apart. Numbers come before dates: 3.14 is no date.
func (c *Cell) Parse(f *Field) {
	c.typed, c.number.beside, c.truth = f.Typed != Blank, beside{}, 0
	if c.typed {
		c.Class, c.value = f.Typed, f.Value
		return
	}
	c.Class = c.parseText(f.Text)
}

func (c *Cell) parseText(text []byte) Class {
	const wideLead = 0xef // the first byte of every full-width digit and mark
	if len(text) == 0 {
		return Blank
	}
	if bytes.IndexByte(text, wideLead) >= 0 {
		text = width.Fold.Bytes(text)
	}
	mayBe, isISO := mayBeValue(text), len(text) > 4 && text[4] == '-' && allDigits(text[:4])
	if !isISO && (mayBe && c.number.scan(text) && !c.number.has[Suffixed] || c.number.scanNotation(text)) {
		return c.number.class
	}
	if mayBe {
		if c.date.scan(text) {
			c.number.beside = beside{}
			return c.date.class
		}
		if c.number.has[Suffixed] {
			return c.number.class
		}
	}
	c.number.beside = beside{}
	switch string(text) {
	case "TRUE", "True", "true":
		c.truth = 1
	case "FALSE", "False", "false":
		c.truth = -1
	}
	switch {
	case c.number.scanAccountingZero(text):
		return Whole
	case isMissing(text):
		return Missing
	case isCensored(text):
		return Censored
	}
	return Word
}

// Classify gives a field's class, which is WithUnit for a number followed by letters.
func Classify(f Field) Class {
	var c Cell
	c.Parse(&f)
	if c.number.has[Suffixed] {
		return WithUnit
	}
	return c.Class
}

// mayBeValue rules out most words at a glance. A value that starts with a letter
// starts with a name, as in Jan 2020 or Q1 2020, or a currency, as in R$ 5.
func mayBeValue(text []byte) bool {
	const longest = 400 // a float64 written out in full
	if len(text) > longest {
		return false
	}
	if isLetter(text[0]) && text[0] != 'Q' && (len(text) < 3 || IsDigit(text[1]) ||
		IsDigit(text[2]) && text[1] != '$') {
		return false
	}
	return HasDigit(text)
}

// IsDigit reports whether b is an ASCII digit.
func IsDigit(b byte) bool { return b-'0' <= 9 }

func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }

// HasDigit reports whether text holds an ASCII digit.
func HasDigit(text []byte) bool { return slices.ContainsFunc(text, IsDigit) }

func allDigits(text []byte) bool { return len(text) > 0 && leadingDigits(text) == len(text) }

func leadingDigits(text []byte) int {
	for i, b := range text {
		if !IsDigit(b) {
			return i
		}
	}
	return len(text)
}

// Trim removes the spaces, NULs and invisible marks that pad a cell, and Markdown's emphasis.
func Trim(text []byte) []byte {
	plain := func(b byte) bool { return b > ' ' && b < utf8.RuneSelf && b != '*' && b != '_' }
	if n := len(text); n == 0 || plain(text[0]) && plain(text[n-1]) {
		return text
	}
	text = bytes.TrimFunc(text, func(r rune) bool {
		const endOfFile, zeroWidthSpace, byteOrderMark = 0x1a, 0x200b, 0xfeff
		return unicode.IsSpace(r) || r == 0 || r == endOfFile || r == zeroWidthSpace || r == byteOrderMark
	})
	if len(text) > 2 && (text[0] == '*' || text[0] == '_') && emphasis.Match(text) {
		return Trim(emphasis.ReplaceAll(text, []byte("$1$2$3")))
	}
	return text
}

// emphasis matches bold text, and a number in italics. A name such as __index__ keeps its marks.
var emphasis = regexp.MustCompile(`^(?:\*\*([^*]+)\*\*([^*]*)|(?:__?|\*+)([-+−]?\d[^*_]*)(?:__?|\*+))$`)
