package cell

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const inchMark = `(?:"|”|″|''|in\.?|inch(?:es)?)`

var (
	// 1.20 ± 0.02, 5 kg +/- 2% and (1.20 ± 0.02) g
	uncertain = regexp.MustCompile(`^\(?(.*?\d)\s*([\pL°%]*)\s*(?:±|\+/?-)\s*[\d.,]+(?:[eE][-+]?\d+)?(?:\s*%)?\)?(.*)$`)
	// 5'4", 5 ft 4 1/2 in and 6'
	feetAndInches = regexp.MustCompile(`^(\d)\s*(?:['’′]|ft\.?|f[oe]{2}t)[\s,-]*([\d./ ]*?)\s*` + inchMark + `?$`)
	// 3/8, 1 1/2 and 1-1/2, before any unit. 03/04 is a date.
	fraction  = regexp.MustCompile(`^([-−]?)(?:(\d+)[ -]+)?([1-9]\d{0,2})/([1-9]\d{0,2}|1000)(\D.*|)$`)
	hasVulgar = regexp.MustCompile(`[¼-¾⅐-⅞]`)
)

// scanNotation accepts a number that is not written as one run of digits.
func (n *number) scanNotation(text []byte) bool {
	const longest = 80
	if isLetter(text[0]) || len(text) > longest || bytes.Count(text, []byte("/")) != 1 &&
		!bytes.ContainsAny(text, "'’′f+±¼½¾⅓⅔⅕⅙⅛⅜⅝⅞⁄") {
		return false
	}
	// NFKC writes ½ as 1⁄2.
	plain := strings.ReplaceAll(hasVulgar.ReplaceAllStringFunc(string(text),
		func(vulgar string) string { return " " + norm.NFKC.String(vulgar) }), "⁄", "/")
	var m number
	if parts := uncertain.FindStringSubmatch(plain); parts != nil {
		if !m.scan([]byte(parts[1] + cmp.Or(parts[2], parts[3]))) {
			return false
		}
	} else if !m.scanFeet(plain) && !m.scanFraction(plain) {
		return false
	}
	m.has[Notation] = true
	*n = m
	return true
}

// scanFeet gives inches. "6 ft" alone is a number with a unit.
func (n *number) scanFeet(text string) bool {
	parts := feetAndInches.FindStringSubmatch(text)
	if parts == nil || parts[2] == "" && !strings.ContainsAny(text, "'’′") {
		return false
	}
	inches, err := strconv.ParseFloat("0"+parts[2], 64)
	if err != nil && n.scanFraction(parts[2]) {
		inches, err = n.worth, nil
	}
	*n = number{class: Whole, worth: 12*float64(text[0]-'0') + inches}
	n.unit, n.has[Suffixed], n.has[Feet] = []byte("in"), true, true
	return err == nil && inches < 12
}

// scanFraction gives the class Fraction to a bare 3/4, which could be a date or a ratio. Text that starts with a space
// had one character for its fraction.
func (n *number) scanFraction(text string) bool {
	parts := fraction.FindStringSubmatch(strings.Replace(strings.TrimSpace(text), "- ", "-", 1))
	if parts == nil {
		return false
	}
	whole, _ := strconv.ParseFloat(parts[2], 64) // 0 if there is none
	above, below := atoi([]byte(parts[3])), atoi([]byte(parts[4]))
	*n = number{class: Whole, worth: whole + float64(above)/float64(below)}
	if parts[1] != "" {
		n.worth = -n.worth
	}
	if text == parts[3]+"/"+parts[4] {
		n.class = Fraction
	}
	// 1-3/2020 and 4-12/20 are no mixed numbers.
	isMixed := above < below && (below <= 10 || below&(below-1) == 0)
	return (parts[2] == "" || isMixed) && n.takeSuffix([]byte(parts[5]))
}

// multiples are the suffixes that a column can take for factors: of its bare numbers, or of its inches.
var multiples = map[string]float64{"k": 1e3, "K": 1e3, "M": 1e6, "m": 1e6, "B": 1e9, "bn": 1e9, "T": 1e12, "ft": 12}

// Multiple is the factor that a suffix can stand for, or 0.
func Multiple(suffix string) float64 { return multiples[suffix] }
