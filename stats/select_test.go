package stats

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSelectionAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		values := make([]float64, 1+random.IntN(30))
		for i := range values {
			values[i] = float64(random.IntN(12)) // with ties
		}
		sorted, n := slices.Sorted(slices.Values(values)), random.IntN(len(values))
		if got := nthSmallest(values, n); got != sorted[n] {
			t.Fatalf("place %d of %v is not %v", n, sorted, got)
		}
	}
}
