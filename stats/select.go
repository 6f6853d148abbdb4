package stats

import (
	"cmp"
	"math/bits"
	"slices"
)

// Median is the middle value, or the mean of the middle two. It sorts values,
// which must not be empty.
func Median(values []float64) float64 {
	slices.Sort(values)
	return values[(len(values)-1)/2]/2 + values[len(values)/2]/2
}

// selectMedian is [Median] in linear time. It only reorders values.
func selectMedian(values []float64) float64 {
	half := len(values) / 2
	upper := nthSmallest(values, half)
	if len(values)%2 == 1 {
		return upper
	}
	return slices.Max(values[:half])/2 + upper/2
}

// nthSmallest returns the value that sorting would put at index n, and leaves no larger one before it.
// It is Hoare's selection, and sorts what is left once that is short or the pivots have been poor (Musser, 1997).
func nthSmallest(values []float64, n int) float64 {
	for tries := 2 * bits.Len(uint(len(values))); tries > 0 && len(values) > 16; tries-- {
		pivot, i, j := values[len(values)/2], 0, len(values)-1
		for i <= j {
			for cmp.Less(values[i], pivot) {
				i++
			}
			for cmp.Less(pivot, values[j]) {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case n <= j:
			values = values[:j+1]
		case n >= i:
			values, n = values[i:], n-i
		default:
			return values[n]
		}
	}
	slices.Sort(values)
	return values[n]
}
