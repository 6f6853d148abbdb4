package stats

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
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
	upper := NthSmallest(values, half)
	if len(values)%2 == 1 {
		return upper
	}
	return slices.Max(values[:half])/2 + upper/2
}

// NthSmallest returns the value that sorting would put at index n, and leaves no larger one before it.
// It is Hoare's selection, and sorts what is left once that is short or the pivots have been poor (Musser, 1997).
func NthSmallest(values []float64, n int) float64 {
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

// Highest lists, in their own order, the places of up to count scores: the highest that are not NaN or −Inf. A tie goes
// to the earlier. It takes one pass, and raises a threshold whenever four times as many have passed it.
func Highest(scores []float64, count int) (places []int) {
	threshold := math.Inf(-1)
	trim := func() {
		passed := make([]float64, len(places))
		for k, i := range places {
			passed[k] = scores[i]
		}
		threshold = NthSmallest(passed, len(passed)-count)
		ties := floats.Count(func(score float64) bool { return score == threshold }, passed[len(passed)-count:])
		places = slices.DeleteFunc(places, func(i int) bool {
			if scores[i] == threshold {
				ties--
				return ties < 0
			}
			return scores[i] < threshold
		})
	}
	for i, score := range scores {
		if score > threshold {
			if places = append(places, i); len(places)/4 >= count {
				trim()
			}
		}
	}
	if len(places) > count {
		trim()
	}
	return places
}

// Ranking is [Highest], from the highest down.
func Ranking(scores []float64, count int) []int {
	places := Highest(scores, count)
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return places
}
