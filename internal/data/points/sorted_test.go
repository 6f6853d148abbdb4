package points

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortedAgreesWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{0, 1, 700, 5000, 150_000} {
		for name, draw := range map[string]func() float64{
			"distinct": random.NormFloat64, "tied": func() float64 { return float64(random.IntN(7) - 3) },
			"odd": func() float64 {
				return []float64{math.NaN(), math.Inf(1), 0, math.Copysign(0, -1), random.ExpFloat64()}[random.IntN(5)]
			},
		} {
			x := make([]float64, n)
			var want []int32
			for row := range x {
				x[row] = draw()
				if row%3 != 1 {
					want = append(want, int32(row))
				}
			}
			// Compare has NaN least.
			slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(-x[b], -x[a]) })
			got := NewSet(x, x).Sorted(func(p Point) bool { return p.Row%3 != 1 }, func(p Point) float64 { return p.X })
			if !slices.Equal(got, want) {
				t.Errorf("%d %s values are out of order", n, name)
			}
		}
	}
}

func BenchmarkSortTenMillion(b *testing.B) {
	x, random := make([]float64, 10_000_000), rand.New(rand.NewPCG(1, 1))
	for row := range x {
		x[row] = random.NormFloat64()
	}
	set := NewSet(x, x)
	b.ReportAllocs()
	for b.Loop() {
		set.SortedBy(ByX)
	}
}
