package format

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Rounding is a decimal place, as a power of ten. Figures that a reader will add
// or subtract share one, and the result is worked out from the rounded figures,
// so that the sentence adds up.
type Rounding int

// magnitude is the power of ten of v's first digit.
func magnitude(v float64) int { return int(math.Floor(math.Log10(math.Abs(v)))) }

func isOrdinary(v float64) bool { return v != 0 && !math.IsNaN(v) && !math.IsInf(v, 0) }

// RoundingFor leaves the largest value four significant digits and every other
// at least three, within twelve digits of the largest. It keeps whole numbers whole.
func RoundingFor(values ...float64) Rounding {
	highest, lowest := math.MinInt, math.MaxInt
	for _, v := range values {
		if isOrdinary(v) {
			highest, lowest = max(highest, magnitude(v)), min(lowest, magnitude(v))
		}
	}
	if highest < lowest {
		return 0
	}
	place := min(highest-3, lowest-2)
	if highest < 10 {
		place = min(place, 0)
	}
	return Rounding(max(place, highest-11))
}

// Round gives the value that Show shows.
func (r Rounding) Round(v float64) float64 {
	places := math.Round(v / math.Pow10(int(r)))
	rounded, err := strconv.ParseFloat(fmt.Sprintf("%.0fe%d", places, r), 64)
	if err != nil { // not finite
		return v
	}
	return rounded
}

// Show shows a value rounded, without trailing zeros.
func (r Rounding) Show(v float64) string { return Datum(r.Round(v)) }

// DigitsToResolve is the significant digits, from 4 to 15, that show a value of
// the given size to within step.
func DigitsToResolve(size, step float64) int {
	if !isOrdinary(size) || !isOrdinary(step) {
		return 4
	}
	return min(15, max(4, magnitude(size)-magnitude(step)+1))
}

// Split shows a share and the rest as percentages that add up to 100.
func Split(share float64) (part, rest string) {
	part = Percent(share)
	shown, err := strconv.ParseFloat(strings.TrimSuffix(part, "%"), 64)
	if err != nil { // a bound
		return part, Percent(1 - share)
	}
	return part, Digits(100-shown, 10) + "%"
}
