// Package format turns numbers and users' text into strings that are honest
// and safe to show.
package format

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"fulcrum/stats"
)

// Fixed shows four significant digits, or the whole of a longer integer part.
// It keeps trailing zeros, so a changing figure holds its width.
func Fixed(v float64) string { return significant(v, 4) }

// Number is Fixed without trailing zeros, for sentences.
func Number(v float64) string { return trimZeros(Fixed(v)) }

// Digits is Number with a chosen count of significant digits.
func Digits(v float64, digits int) string { return trimZeros(significant(v, digits)) }

// Datum shows a value as it would stand in a file.
func Datum(v float64) string {
	if v == math.Trunc(v) {
		return Digits(v, 15)
	}
	return Digits(v, 12)
}

// notFinite shows what has overflowed as a bound, and NaN as None.
func notFinite(v float64) (text string, is bool) {
	switch {
	case math.IsInf(v, 1):
		return ">1e308", true
	case math.IsInf(v, -1):
		return "<-1e308", true
	}
	return None, math.IsNaN(v)
}

func significant(v float64, digits int) string {
	if text, is := notFinite(v); is {
		return text
	}
	if v == 0 {
		return "0"
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', digits-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	if power < -4 || power >= max(10, digits+1) {
		return mantissa + "e" + strconv.Itoa(power)
	}
	return strconv.FormatFloat(v, 'f', max(0, digits-1-power), 64)
}

func trimZeros(s string) string {
	mantissa, exponent, scientific := strings.Cut(s, "e")
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if scientific {
		return mantissa + "e" + exponent
	}
	return mantissa
}

// Decimals shows a fixed count of decimals, and never a negative zero.
func Decimals(v float64, decimals int) string {
	if text, is := notFinite(v); is {
		return text
	}
	s := strconv.FormatFloat(v, 'f', decimals, 64)
	if strings.Trim(s, "-0.") == "" {
		return strings.TrimPrefix(s, "-")
	}
	return s
}

// Unit shows r or R²: three decimals, and more where three would
// round to 1. Past six it gives a bound.
func Unit(v float64) string {
	gap := 1 - math.Abs(v)
	switch {
	case gap <= 0 || gap > 0.0005:
		return Decimals(v, 3)
	case gap < 1e-6 && v > 0:
		return ">0.999999"
	case gap < 1e-6:
		return "<-0.999999"
	}
	return Decimals(v, int(math.Ceil(-math.Log10(gap))))
}

// Leverage is Unit, with significant digits for the tiny leverages of large data.
func Leverage(h float64) string {
	if h < 0.01 {
		return Digits(h, 3)
	}
	return Unit(h)
}

// Signed puts a plus before a formatted number that is above zero.
func Signed(s string) string {
	if strings.ContainsAny(s[:1], "-<>") || strings.Trim(s, "0.") == "" || s == None {
		return s
	}
	return "+" + s
}

// Change is a signed Fixed.
func Change(v float64) string { return Signed(Fixed(v)) }

// P shows a p-value.
func P(p float64) string {
	if p <= stats.SmallestP {
		return "< 1e-300"
	}
	return Number(p)
}

// Is states a formatted figure: "r = 0.816", or "r > 0.999999" for a bound.
func Is(name, figure string) string {
	if strings.ContainsAny(figure[:1], "<>") {
		return name + " " + figure[:1] + " " + strings.TrimSpace(figure[1:])
	}
	return name + " = " + figure
}

// PIs states a p-value in a sentence. The digits of one below 0.001 are for tables.
func PIs(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return Is("p", P(p))
}

// Percent shows a share, with more digits where it would round to 100%.
func Percent(share float64) string {
	if share < 1 && share > 1-1e-6 {
		return "over 99.9999%"
	}
	if share > 0 && share < 1e-6 {
		return "under 0.0001%"
	}
	digits := 3
	for share < 1 && Digits(100*share, digits) == "100" {
		digits++
	}
	return Digits(100*share, digits) + "%"
}

// None stands for an undefined figure where its reason is given nearby.
const None = "none"

// Value shows a figure in the given form, or None.
func Value(v stats.Value, form func(float64) string) string {
	if !v.OK() {
		return None
	}
	return form(v.V)
}

// Interval shows "low to high", or None. A narrow interval gets the digits
// that tell its ends apart.
func Interval(i stats.Interval, form func(float64) string) string {
	if !i.OK() {
		return None
	}
	low, high := Apart(i.Low, i.High, form)
	return low + " to " + high
}

// Apart shows two numbers in the given form, or with as many more digits as it
// takes to tell them apart.
func Apart(a, b float64, form func(float64) string) (string, string) {
	first, second := form(a), form(b)
	for digits := 5; first == second && digits <= 12 && !strings.ContainsAny(first, "<>"); digits++ {
		if finerA, finerB := Digits(a, digits), Digits(b, digits); finerA != finerB {
			return finerA, finerB
		}
	}
	return first, second
}

// Count shows a whole number, in groups of three from 10,000 up.
func Count(n int) string {
	if n > -10_000 && n < 10_000 {
		return strconv.Itoa(n)
	}
	return Grouped(n)
}

// Grouped shows a whole number in groups of three: "1,000".
func Grouped(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Plural counts a regular noun: "1 row", "2 rows".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// List joins items as "a, b and c". total counts those not given too.
func List(items []string, total int) string {
	if more := total - len(items); more > 0 {
		return fmt.Sprintf("%s and %s more", strings.Join(items, ", "), Count(more))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Some names the first few items, and counts the rest: "a, b and 3 more".
func Some[T any](items []T, most int, name func(T) string) string {
	var names []string
	for _, item := range items[:min(len(items), most)] {
		names = append(names, name(item))
	}
	return List(names, len(items))
}

// And lists all the items: "a, b and c".
func And(items []string) string { return List(items, len(items)) }

// SecondsPerDay converts between times and the days in which dates are counted.
const SecondsPerDay = 86400

// Time is the moment that lies the given days after 1970-01-01, to the second.
// ok is false outside the years 1 to 9999.
func Time(days float64) (t time.Time, ok bool) {
	if !(days >= -719162 && days < 2932897) {
		return time.Time{}, false
	}
	return time.Unix(int64(math.Round(days*SecondsPerDay)), 0).UTC(), true
}

// Date shows days since 1970-01-01 as a date, with the time if it is not midnight.
func Date(days float64) string {
	t, ok := Time(days)
	if !ok {
		return "day " + Number(days)
	}
	return strings.TrimSuffix(strings.TrimSuffix(t.Format(time.DateTime), ":00"), " 00:00")
}

// Clock shows days as hours and minutes, with any seconds: a time of day, or a
// duration, which may be negative or pass 24 hours.
func Clock(days float64) string {
	seconds, sign := math.Round(math.Abs(days)*SecondsPerDay), ""
	if !(seconds < 1e12) {
		return Number(days) + " days"
	}
	if days < 0 && seconds > 0 {
		sign = "-"
	}
	whole := int64(seconds)
	return strings.TrimSuffix(fmt.Sprintf("%s%02d:%02d:%02d", sign, whole/3600, whole/60%60, whole%60), ":00")
}

// ParseLevel reads a confidence level given as 0.9, 90 or 90%.
func ParseLevel(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	level, err := strconv.ParseFloat(number, 64)
	if percent || level >= 50 {
		level /= 100
	}
	if err != nil || !(level > 0 && level < 1) {
		return 0, errors.New("a level lies between 0 and 1, such as 0.95")
	}
	return level, nil
}
