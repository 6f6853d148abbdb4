package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTwoValuedCountsTheValuesHoweverTheyAreSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		x, y, seen := make([]float64, 6), make([]float64, 6), map[float64]bool{}
		for i := range x {
			x[i], y[i] = []float64{1, 2, 1e20}[random.IntN(3)], []float64{0, 1, math.NaN()}[random.IntN(3)]
			if !math.IsNaN(y[i]) {
				seen[x[i]] = true
			}
		}
		cut := random.IntN(len(x))
		if m := Summarize(x[:cut], y[:cut]).Merge(Summarize(x[cut:], y[cut:])); m.X.TwoValued() != (len(seen) == 2) {
			t.Fatalf("%v beside %v, cut at %d: TwoValued is %v", x, y, cut, m.X.TwoValued())
		}
	}
}
