package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSelectionAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		values, distinct := make([]float64, 1+random.IntN(300)), 1+random.IntN(400)
		for i := range values {
			values[i] = float64(random.IntN(distinct))
		}
		sorted, n := slices.Sorted(slices.Values(values)), random.IntN(len(values))
		if got := NthSmallest(slices.Clone(values), n); got != sorted[n] {
			t.Fatalf("value %d of %v is %v, want %v", n, values, got, sorted[n])
		}
		want := (sorted[(len(values)-1)/2] + sorted[len(values)/2]) / 2
		if got := selectMedian(values); got != want {
			t.Fatalf("the median of %v is %v, want %v", sorted, got, want)
		}
	}
}

func TestTheRankingIsTheStartOfAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		scores, count := make([]float64, random.IntN(500)), 1+random.IntN(40)
		var want []int
		for i := range scores {
			scores[i] = math.NaN()
			if random.IntN(5) > 0 {
				scores[i], want = float64(random.IntN(30)), append(want, i)
			}
		}
		slices.SortStableFunc(want, func(a, b int) int { return int(scores[b] - scores[a]) })
		if got := Ranking(scores, count); !slices.Equal(got, want[:min(count, len(want))]) {
			t.Fatalf("the first %d of %v are not %v", count, scores, got)
		}
	}
}
