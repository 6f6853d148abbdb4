package cell

import (
	"bytes"
	"math"
	"strconv"
	"unicode/utf8"
)

// number is a cell taken apart, with its decimal mark still undecided.
type number struct {
	class    Class
	negative bool
	mantissa []byte  // digits, with any decimal mark and thousands separators
	exponent []byte  // sign and digits
	worth    float64 // the value, if there is no mantissa
	beside
}

// scan accepts a sign or an accountant's brackets, thousands separators, an
// exponent, and a unit or a flag.
func (n *number) scan(text []byte) bool {
	*n = number{}
	if !IsDigit(text[0]) {
		text = n.cutSigns(text)
	}
	end := mantissaEnd(text)
	n.mantissa = text[:end]
	rest := n.cutExponent(text[end:])
	n.class = mantissaClass(n.mantissa, n.exponent == nil)
	if n.class == Word || !n.takeSuffix(rest) {
		n.beside = beside{}
		return false
	}
	return true
}

// cutSigns takes -5, -$5, $-5, (5) and ($5).
func (n *number) cutSigns(text []byte) []byte {
	var signed bool
	text, n.negative, signed = cutSign(text)
	text = n.cutPrefix(text)
	if signed {
		return text
	}
	if last := len(text) - 1; last > 0 && text[0] == '(' && text[last] == ')' {
		n.negative = true
		return n.cutPrefix(text[1:last])
	}
	text, n.negative, _ = cutSign(text)
	return text
}

func cutSign(text []byte) (rest []byte, negative, found bool) {
	switch r, size := utf8.DecodeRune(text); r {
	case '+':
		return text[size:], false, true
	case '-', '−', '–', '‐', '‑':
		return text[size:], true, true
	}
	return text, false, false
}

// mantissaEnd passes the digits, the separators between them, and a final point.
func mantissaEnd(text []byte) (end int) {
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if IsDigit(text[i]) || r == '.' {
			end = i + 1
		} else if !isGroupSeparator(r) {
			break
		}
		i += size
	}
	return end
}

// cutExponent takes e-3, or Fortran's D-03, which always has a sign.
func (n *number) cutExponent(text []byte) []byte {
	if len(text) < 2 {
		return text
	}
	digits, _, signed := cutSign(text[1:])
	count := leadingDigits(digits)
	if letter := text[0] | 0x20; count == 0 || letter != 'e' && (letter != 'd' || !signed) {
		return text
	}
	n.exponent = text[1 : len(text)-len(digits)+count]
	return digits[count:]
}

// scanAccountingZero matches "$ -" and "- €", as Excel's accounting format shows 0.
func (n *number) scanAccountingZero(text []byte) bool {
	sign := bytes.Trim(text, "-")
	if len(sign) != len(text)-1 {
		return false
	}
	zero := number{class: Whole, mantissa: []byte{'0'}}
	if rest := zero.cutPrefix(Trim(sign)); len(rest) > 0 || zero.unit == nil || zero.unit[0] == '%' {
		return false
	}
	zero.has[DashZero] = true
	*n = zero
	return true
}

func mantissaClass(m []byte, mayGroup bool) Class {
	dot, comma := validMantissa(m, '.', mayGroup), validMantissa(m, ',', mayGroup)
	switch {
	case dot && comma && bytes.IndexByte(m, '.') >= 0:
		return OpenDot
	case dot && comma && bytes.IndexByte(m, ',') >= 0:
		return OpenComma
	case dot && comma:
		return Whole
	case dot:
		return DotDecimal
	case comma:
		return CommaDecimal
	}
	return Word
}

// validMantissa reports whether m is a number under the given decimal mark.
// Groups have three digits, or two before the last group as in India.
func validMantissa(m []byte, mark byte, mayGroup bool) bool {
	lead := leadingDigits(m)
	rest := m[lead:]
	var separator rune
	for len(rest) > 0 && rest[0] != mark {
		r, size := utf8.DecodeRune(rest)
		if !mayGroup || lead == 0 || lead > 3 || m[0] == '0' || !isGroupSeparator(r) ||
			separator != 0 && r != separator {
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
// way. exact is false if a float64 would not give the digits back.
func (n *number) value(mark byte) (v float64, exact bool) {
	if n.mantissa == nil {
		return n.worth, false
	}
	if n.class == DotDecimal && mark != '.' || n.class == CommaDecimal && mark != ',' {
		return math.NaN(), false
	}
	plain := make([]byte, 0, 32)
	if n.negative {
		plain = append(plain, '-')
	}
	significant, fraction := 0, false
	for _, b := range n.mantissa {
		if b == mark {
			plain, fraction = append(plain, '.'), true
		} else if IsDigit(b) {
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
		return math.NaN(), false
	}
	// Seventeen digits identify a float64, but only fifteen are sure to survive in an id.
	padded := len(n.mantissa) > 1 && n.mantissa[0] == '0' && IsDigit(n.mantissa[1])
	long := significant > 17 || significant > 15 && !fraction
	if n.exponent != nil {
		long = significant > 19 // NumPy writes every float64 with 19
	}
	return v, !padded && !long && !n.has[Notation]
}
