package format

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Measure is a unit of measurement, such as kg, hours, $ or %. The empty one is no unit.
type Measure string

// unitWords is the units that are ordinary words, in the singular. They take an s in the plural.
const unitWords = `second|minute|hour|day|week|month|quarter|year|decade|(?:milli|centi|kilo)?(?:met(?:er|re)|gram|lit(?:er|re))|` +
	`millisecond|mile|yard|pound|ounce|tonne|ton|gallon|acre|hectare|degree|radian|dollar|euro|cent|point|vote|calorie|` +
	`volt|amp|ampere|ohm|watt|joule|newton|kelvin|beat|step|byte|mark|unit`

var (
	unitWord = regexp.MustCompile(`^(` + unitWords + `)s?$`)
	// unitPart is a symbol with any SI prefix, an abbreviation or a word, and then any exponent.
	unitPart = regexp.MustCompile(`^(?:[pnuµμmcdhkMGT]?(?:m|g|s|A|K|mol|Hz|N|Pa|J|Wh?|V|Ω|Ω|F|C|T|L|l|M|B|b|eV|bar|cal|rad|S|t)|` +
		`(?i:h|hrs?|mins?|secs?|d|yrs?|wks?|in|inch|inches|ft|foot|feet|yd|mi|lbs?|oz|gal|ha|cc|kg|km|cm|mm|ml|` +
		`mph|mpg|kph|rpm|bpm|ppm|ppb|` +
		`psi|atm|mmHg|hp|deg|lux|au|pct|percent|celsius|fahrenheit|usd|eur|gbp|jpy|inr|cad|aud|chf|sq|per|people|` +
		`(?:thousand|million|billion)s?|(?:` + unitWords + `)s?)|°[CF]?|[%‰]|\p{Sc}[kKmM]?)(?:\^?-?\d|⁻?[¹²³])?$`)
	headerUnit = regexp.MustCompile(`^(.*\S)\s*(?:\(([^()]{1,24})\)|\[([^\[\]]{1,24})\])$`)
	function   = regexp.MustCompile(`^(?i:log\d*|ln|exp|sqrt|sin|cos|tan|abs|factor)$`)
)

// SplitUnit takes the unit from a header such as "Time (s)" or "Time [s]". Square
// brackets may hold any unit. Round ones hold other remarks too, as in "Height
// (father)", so there the unit must be a known one.
func SplitUnit(header string) (name string, unit Measure) {
	match := headerUnit.FindStringSubmatch(header)
	if match == nil || function.MatchString(match[1]) || len(match[1]) == 1 && header[1] == '(' { // log(m), f(t)
		return header, ""
	}
	name, round, square := match[1], strings.TrimSpace(match[2]), strings.TrimSpace(match[3])
	if strings.ContainsFunc(square, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsSymbol(r) || r == '%' }) {
		return name, Measure(square)
	}
	round = strings.TrimPrefix(round, "in ")
	parts := strings.FieldsFunc(round, func(r rune) bool { return strings.ContainsRune(" /·*", r) })
	for _, part := range parts {
		if !unitPart.MatchString(part) {
			return header, ""
		}
	}
	if len(parts) == 0 || round == "M/F" || round == "F/M" || round == "T/F" { // codes, though each letter is a unit
		return header, ""
	}
	return name, Measure(round)
}

// One is the unit in the singular. A symbol stays as it is.
func (m Measure) One() string {
	switch m {
	case "inches":
		return "inch"
	case "feet":
		return "foot"
	}
	if match := unitWord.FindStringSubmatch(string(m)); match != nil {
		return match[1]
	}
	return string(m)
}

// Many is the unit in the plural.
func (m Measure) Many() string {
	switch {
	case m == "inch":
		return "inches"
	case m == "foot":
		return "feet"
	case unitWord.MatchString(string(m)):
		return m.One() + "s"
	}
	return string(m)
}

// IsWord reports whether the unit has a singular, and so can stand without a number: "each hour".
func (m Measure) IsWord() bool { return m.One() != m.Many() }

// Amount puts the unit on a formatted number: "5 kg", "1 hour", "-$5", "13%".
func (m Measure) Amount(number string) string {
	switch {
	case m == "" || number == None:
		return number
	case m.isSuffix():
		return number + string(m)
	case m.isMoney():
		first, size := utf8.DecodeRuneInString(string(m))
		digits := strings.TrimLeft(number, "+-")
		return strings.TrimSuffix(number, digits) + string(first) + digits + string(m[size:])
	case number == "1":
		return number + " " + m.One()
	}
	return number + " " + m.Many()
}

// isMoney reports whether the unit begins with a currency's sign: "$", "€/kg", "$k".
func (m Measure) isMoney() bool {
	first, _ := utf8.DecodeRuneInString(string(m))
	return unicode.Is(unicode.Sc, first) && !strings.ContainsFunc(string(m), unicode.IsDigit)
}

// Figure shows v in the given form, but money with two decimals where that would give it one: 440.57, not 440.6.
func (m Measure) Figure(v float64, form func(float64) string) string {
	text := form(v)
	if _, decimals, _ := strings.Cut(text, "."); len(decimals) == 1 && m.isMoney() {
		return Decimals(v, 2)
	}
	return text
}

// RoundingFor is [RoundingFor], but rounds money to hundredths rather than to tenths.
func (m Measure) RoundingFor(values ...float64) Rounding {
	r := RoundingFor(values...)
	if r == -1 && m.isMoney() {
		return -2
	}
	return r
}

// IsPercent reports whether values are percentages, which differ by percentage points.
func (m Measure) IsPercent() bool {
	return m == "%" || strings.EqualFold(string(m), "percent") || strings.EqualFold(string(m), "pct")
}

// Difference is Amount for the gap between two values.
func (m Measure) Difference(number string) string {
	switch {
	case !m.IsPercent():
		return m.Amount(number)
	case number == "1":
		return "1 percentage point"
	}
	return number + " percentage points"
}

// Step names a difference of one: "hour", "percentage point".
func (m Measure) Step() string {
	if m.IsPercent() {
		return "percentage point"
	}
	return m.One()
}

// Between puts the unit on two formatted numbers: "5 to 9 kg". A sign such as $ or % goes on both.
func (m Measure) Between(low, high string) string {
	if m.isSuffix() || m.isMoney() {
		low = m.Amount(low)
	}
	return low + " to " + m.Amount(high)
}

func (m Measure) isSuffix() bool { return m == "%" || m == "°" || m == "‰" }
