package cell

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// beside is what is written next to a number's digits.
type beside struct {
	unit []byte // a currency or percent sign, or the letters after the number
	has  [traitCount]bool
}

func isSign(r rune) bool {
	return r == '%' || r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r)
}

// cutPrefix takes a leading €, $, R$, US$ and the like as the unit.
func (b *beside) cutPrefix(text []byte) []byte {
	i := 0
	for i < min(2, len(text)) && isLetter(text[i]) {
		i++
	}
	r, size := utf8.DecodeRune(text[i:])
	if r != '$' && (i > 0 || !isSign(r)) {
		return text
	}
	b.unit = text[:i+size]
	return Trim(text[i+size:])
}

// takeSuffix accepts what follows the digits, if it is a sign, a flag or could be a unit.
func (b *beside) takeSuffix(rest []byte) bool {
	const longest = 16
	suffix := Trim(rest)
	if len(suffix) == 0 {
		return true
	}
	if note := bytes.TrimRight(suffix, "*†‡"); len(note) < len(suffix) {
		b.has[Flagged] = true
		return b.takeSuffix(rest[:len(rest)-len(suffix)+len(note)])
	}
	first, size := utf8.DecodeRune(suffix)
	switch spaced := len(suffix) < len(rest); {
	case isSign(first) && size == len(suffix):
		b.unit = suffix
	case size == len(suffix) && strings.ContainsRune(`"″”`, first):
		b.unit, b.has[Suffixed] = []byte("in"), true
	case b.unit != nil && multiples[string(suffix)] >= 1e3: // $1.2M
		b.unit, b.has[Suffixed] = suffix, true
	case spaced && isFlag(suffix), len(suffix) > 2 && (first == '(' || first == '[') && isFlag(suffix[1:len(suffix)-1]):
		b.has[Flagged] = true
	case b.unit != nil || len(suffix) > longest || !isUnitShaped(suffix):
		return false
	default:
		b.unit, b.has[Suffixed] = suffix, true
	}
	return true
}

// isFlag knows the statistical agencies' letters for a break, an estimate and so on.
// Alone, d and s are days and seconds.
func isFlag(text []byte) bool {
	if len(text) == 1 {
		return strings.IndexByte("bcefnpruz", text[0]) >= 0
	}
	return len(text) > 1 && len(text) <= 3 && len(bytes.Trim(text, "bdeipu")) == 0
}

func isUnitShaped(text []byte) bool {
	switch string(text) {
	case "st", "nd", "rd", "th": // of 1st; a weight in stones is rarer
		return false
	}
	first, _ := utf8.DecodeRune(text)
	if !unicode.IsLetter(first) && !unicode.Is(unicode.So, first) && first != '‰' {
		return false
	}
	if bytes.IndexByte(text, ' ') >= 0 || HasDigit(text) {
		return IsUnit(string(text))
	}
	return !bytes.ContainsAny(text, `,;:|"'()=+!_`)
}

var commonUnits = strings.Fields(`nm um µm μm mm cm dm m km in inch inche ft foot feet yd mi mile ha acre sq sqft
	ng ug µg μg mg g gram kg t lb oz ul µl μl ml dl l cc gal mol mmol µmol umol
	ns us µs μs ms s sec second min minute h hr hour d day wk week mo month y yr year
	° c f k °c °f ℃ ℉ deg degc degf rad pa hpa kpa mpa bar mbar psi atm mmhg
	v mv kv a ma ohm Ω ω w kw mw wh kwh j kj cal kcal n kn hz khz mhz ghz db lux
	mph kph mpg rpm bpm ppm ppb % ‰ $ € £ usd eur gbp chf jpy cad aud kb mb gb count unit pt point`)

// IsUnit reports whether text is a common unit, or is made of them as m/s² is.
func IsUnit(text string) bool {
	parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune("/·*. ", r) })
	for _, part := range parts {
		part = strings.TrimRight(part, "^-123²³⁻¹")
		if !slices.Contains(commonUnits, part) && !slices.Contains(commonUnits, strings.TrimSuffix(part, "s")) {
			return false
		}
	}
	return len(parts) > 0
}

// SameUnit takes kg for KG and day for days, but not m for M or m for ms.
func SameUnit(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || len(a) > 1 && (strings.EqualFold(a, b) && a[0]|0x20 != 'm' || a+"s" == b)
}
