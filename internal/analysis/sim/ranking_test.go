package sim

import (
	"cmp"
	"math"
	"slices"
	"testing"
)

func TestTheFirstOfManyAreRankedAsByAFullSort(t *testing.T) {
	const n, count = 30_000, 3_000
	random, scores, want := Random(1, 0), make([]float64, n), make([]int, n)
	for i := range scores {
		scores[i], want[i] = math.Round(20*random.NormFloat64()), i
	}
	slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	got := rankFirst(scores, false, count)
	if !slices.Equal(got[:count], want[:count]) || wholeTies(scores, got, count) != wholeTies(scores, want, count) {
		t.Error("the leaders differ")
	}
	if len(slices.Compact(slices.Sorted(slices.Values(got)))) != n {
		t.Error("not everyone is listed once")
	}
}
