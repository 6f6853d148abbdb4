package table

import (
	"bytes"
	"math"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// sign is the unit written beside a number.
type sign uint8

const (
	noSign sign = iota
	percentSign
	currencySign
	accountingZero // a currency sign with a dash
	signCount
)

// number is a cell taken apart, with its decimal mark still undecided.
type number struct {
	class    class
	sign     sign
	negative bool
	mantissa []byte // digits, with any decimal mark and thousands separators
	exponent []byte // sign and digits
}

// scanNumber accepts a sign or an accountant's brackets, a currency or percent
// sign at either end, thousands separators and an exponent.
func scanNumber(cell []byte) (n number, ok bool) {
	written := cell
	if len(cell) > 0 && !isDigit(cell[0]) {
		if isAccountingZero(cell) {
			return number{class: whole, sign: accountingZero, mantissa: []byte{'0'}}, true
		}
		var signed bool
		cell, n.negative, signed = cutSign(cell)
		cell = cutUnitPrefix(cell)
		if last := len(cell) - 1; !signed && last > 0 && cell[0] == '(' && cell[last] == ')' {
			cell, n.negative = cutUnitPrefix(cell[1:last]), true
		} else if !signed {
			cell, n.negative, _ = cutSign(cell)
		}
	}
	if r, size := utf8.DecodeLastRune(cell); isUnit(r) {
		cell = trim(cell[:len(cell)-size])
	}
	n.mantissa = cell
	for i, b := range cell {
		if !isLetter(b) {
			continue
		}
		n.mantissa, n.exponent = cell[:i], cell[i+1:]
		digits, _, signed := cutSign(n.exponent)
		fortran := b|0x20 == 'd' && signed
		if b|0x20 != 'e' && !fortran || !allDigits(digits) {
			return n, false
		}
		break
	}
	n.class = mantissaClass(n.mantissa, n.exponent == nil)
	if n.class != word && len(cell) < len(written) {
		if bytes.IndexByte(written, '%') >= 0 {
			n.sign = percentSign
		} else if bytes.ContainsFunc(written, isUnit) {
			n.sign = currencySign
		}
	}
	return n, n.class != word
}

// isAccountingZero matches "$ -" and "- €", as Excel's accounting format shows 0.
func isAccountingZero(cell []byte) bool {
	unit, found := bytes.CutSuffix(cell, []byte{'-'})
	if !found {
		unit, found = bytes.CutPrefix(cell, []byte{'-'})
	}
	if !found {
		return false
	}
	unit = trim(unit)
	return len(unit) > 0 && unit[0] != '%' && len(cutUnitPrefix(unit)) == 0
}

func cutSign(cell []byte) (rest []byte, negative, found bool) {
	switch r, size := utf8.DecodeRune(cell); r {
	case '+':
		return cell[size:], false, true
	case '-', '−', '–', '‐', '‑':
		return cell[size:], true, true
	}
	return cell, false, false
}

func isUnit(r rune) bool {
	return r == '%' || r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r)
}

// cutUnitPrefix removes a leading €, $, R$, US$ and the like.
func cutUnitPrefix(cell []byte) []byte {
	i := 0
	for i < min(2, len(cell)) && isLetter(cell[i]) {
		i++
	}
	if r, size := utf8.DecodeRune(cell[i:]); r == '$' || i == 0 && isUnit(r) {
		return trim(cell[i+size:])
	}
	return cell
}

func allDigits(text []byte) bool {
	return len(text) > 0 && leadingDigits(text) == len(text)
}

func leadingDigits(text []byte) int {
	for i, b := range text {
		if !isDigit(b) {
			return i
		}
	}
	return len(text)
}

func mantissaClass(m []byte, mayGroup bool) class {
	dot, comma := validMantissa(m, '.', mayGroup), validMantissa(m, ',', mayGroup)
	switch {
	case dot && comma && bytes.IndexByte(m, '.') >= 0:
		return openDot
	case dot && comma && bytes.IndexByte(m, ',') >= 0:
		return openComma
	case dot && comma:
		return whole
	case dot:
		return dotDecimal
	case comma:
		return commaDecimal
	}
	return word
}

// validMantissa reports whether m is a number under the given decimal mark.
// Groups have three digits, or two before the last group as in India.
func validMantissa(m []byte, mark byte, mayGroup bool) bool {
	lead := leadingDigits(m)
	rest := m[lead:]
	var separator rune
	for len(rest) > 0 && rest[0] != mark {
		r, size := utf8.DecodeRune(rest)
		if !mayGroup || lead == 0 || lead > 3 || m[0] == '0' || !isGroupSeparator(r) || separator != 0 && r != separator {
			return false
		}
		group := leadingDigits(rest[size:])
		separator, rest = r, rest[size+group:]
		indian := group == 2 && r == ',' && lead <= 2 && len(rest) > 0 && rest[0] == ','
		if group != 3 && !indian {
			return false
		}
	}
	if len(rest) == 0 || len(rest) == 1 && mark == '.' {
		return lead > 0
	}
	return allDigits(rest[1:])
}

func isGroupSeparator(r rune) bool {
	const noBreakSpace, thinSpace, narrowSpace = 0xa0, 0x2009, 0x202f
	switch r {
	case ',', '.', ' ', '\'', '’', noBreakSpace, thinSpace, narrowSpace:
		return true
	}
	return false
}

// value reads n under a decimal mark, giving NaN if it is no finite number that
// way. If a float64 would not give the digits back, they are appended to exact.
func (n number) value(mark byte, exact []byte) (float64, []byte) {
	if n.class == dotDecimal && mark != '.' || n.class == commaDecimal && mark != ',' {
		return math.NaN(), exact
	}
	plain := make([]byte, 0, 32)
	if n.negative {
		plain = append(plain, '-')
	}
	significant, fraction := 0, false
	for _, b := range n.mantissa {
		if b == mark {
			plain, fraction = append(plain, '.'), true
		} else if isDigit(b) {
			plain = append(plain, b)
			if b != '0' || significant > 0 {
				significant++
			}
		}
	}
	if n.exponent != nil {
		digits, negative, _ := cutSign(n.exponent)
		plain = append(plain, 'e')
		if negative {
			plain = append(plain, '-')
		}
		plain = append(plain, digits...)
	}
	v, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return math.NaN(), exact
	}
	// Seventeen digits identify a float64, but only fifteen are sure to survive in an id.
	padded := len(n.mantissa) > 1 && n.mantissa[0] == '0' && isDigit(n.mantissa[1])
	long := significant > 17 || significant > 15 && !fraction
	if n.exponent != nil {
		long = significant > 19 // NumPy writes every float64 with 19
	}
	if padded || long {
		exact = append(exact, plain...)
	}
	return v, exact
}
