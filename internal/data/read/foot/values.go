package foot

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// These are the tests of one value against the others in its column, which are its terms.

func isMin(v float64, terms []float64) bool   { return v == slices.Min(terms) }
func isMax(v float64, terms []float64) bool   { return v == slices.Max(terms) }
func isCount(v float64, terms []float64) bool { return v == float64(len(terms)) }
func never(float64, []float64) bool           { return false }

// isSum allows for a sheet that adds exact values and exports rounded ones:
// n + 1 roundings have a standard deviation of unit·√((n + 1)/12).
func isSum(value float64, terms []float64) bool {
	miss, size := math.Abs(floats.Sum(terms)-value), math.Abs(value)
	return miss <= 0.025*size && miss <= max(lastPlace(terms...)*math.Sqrt(float64(len(terms)+1)),
		lastPlace(value)/2)+1e-9*size
}

// isLongSum wants so many terms that no outlier or doubling series would give it.
func isLongSum(v float64, terms []float64) bool {
	return len(terms) >= 8 && outweighs(v, 2.5, terms) && isSum(v, terms)
}

// isNearSum allows 2% for each time that the value exceeds the greatest term.
func isNearSum(v float64, terms []float64) bool {
	times := math.Abs(v) / floats.Norm(terms, math.Inf(1))
	return len(terms) >= 5 && times > 2.5 && math.Abs(floats.Sum(terms)/v-1) <= min(0.02*times, 0.2)
}

// near allows for the rounding of the terms, and of the value.
func near(statistic func([]float64) float64) func(float64, []float64) bool {
	return func(value float64, terms []float64) bool {
		return math.Abs(statistic(terms)-value) <= 0.75*max(lastPlace(terms...), lastPlace(value))+1e-9*math.Abs(value)
	}
}

// outweighs reports whether a value is so many times as large as each term.
func outweighs(value, times float64, terms []float64) bool {
	return value != 0 &&
		!slices.ContainsFunc(terms, func(term float64) bool { return times*math.Abs(term) > math.Abs(value) })
}

// present gives the values that are not missing. It may share them.
func present(values []float64) []float64 {
	if !floats.HasNaN(values) {
		return values
	}
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

// lastPlace is the last decimal place that the values use: 0.01 for 1.25.
func lastPlace(values ...float64) float64 {
	scale := 1.0
	for _, v := range values {
		for scale < 1e9 && math.Abs(v*scale-math.Round(v*scale)) > 1e-4 {
			scale *= 10
		}
	}
	return 1 / scale
}

// spansOut is how far a value lies outside the terms, in lengths of their range. It is 0 if they have none.
func spansOut(v float64, terms []float64) float64 {
	least, most := slices.Min(terms), slices.Max(terms)
	if least == most {
		return 0
	}
	return max(least-v, v-most) / (most - least)
}

// isCentral reports whether a value could pass for the terms' mean.
func isCentral(v float64, terms []float64) bool {
	mean, sd := stat.MeanStdDev(terms, nil)
	return math.Abs(v-mean) < sd/2
}

func isOutside(v float64, terms []float64) bool { return spansOut(v, terms) > 0 }

func isOrdinary(v float64, terms []float64) bool {
	return !isOutside(v, terms) && !isCentral(v, terms)
}

func isFarOut(v float64, terms []float64) bool { return len(terms) >= 5 && spansOut(v, terms) > 1 }

// isRoundedMean wants a digit more than the terms have, since an observation can lie near the mean.
func isRoundedMean(v float64, terms []float64) bool {
	miss := math.Abs(stat.Mean(terms, nil)-v) - 1e-12*math.Abs(v)
	return miss <= 0.501*lastPlace(v) && miss <= 0.0501*lastPlace(terms...)
}

// isRound wants a value such as 20, 75 or 100, among terms that are mostly not.
func isRound(v float64, terms []float64) bool {
	isOther := func(v float64) bool { return v <= 0 || math.Mod(v, 10) != 0 && math.Mod(v, 25) != 0 }
	return !isOther(v) && 2*len(slices.DeleteFunc(slices.Clone(terms), isOther)) < len(terms)
}

// isQuantile interpolates as R and spreadsheets do.
func isQuantile(p float64) func(float64, []float64) bool {
	return func(v float64, terms []float64) bool {
		at, part := math.Modf(p * float64(len(terms)-1))
		sorted := slices.Sorted(slices.Values(terms))
		low, high := sorted[int(at)], sorted[int(math.Ceil(at+part))]
		return len(terms) >= fewestLabelled && math.Abs(low+part*(high-low)-v) <= 1e-9*math.Abs(v)
	}
}

func isMonotone(run []float64) bool {
	falls := slices.IsSortedFunc(run, func(a, b float64) int { return cmp.Compare(b, a) })
	return len(run) > 2 && falls != slices.IsSorted(run) // a constant does both
}
