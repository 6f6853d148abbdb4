package tipping

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"fulcrum/internal/analysis/sim"
	"fulcrum/stats"
)

const (
	cleanSamples = 15
	maxSimulated = 1000 // rows; beyond this the limit for large samples serves
)

// usual is the count that tips bivariate normal data of n rows whose correlation is exactly r ≥ 0. It is 0 for over
// half the rows.
func usual(goal Goal, n int, r, level float64) int {
	var count int
	if n <= maxSimulated {
		count = simulated(goal, n, r, level)
	} else {
		count = inTheLimit(goal, n, r, level)
	}
	if count > n/2 {
		return 0
	}
	return count
}

// simulated is the median of the same search over seeded samples.
func simulated(goal Goal, n int, r, level float64) int {
	counts := make([]int, cleanSamples)
	for run := range counts {
		x, y := cleanSample(n, r, run)
		counts[run] = n
		if found := goal.search(stats.Tipping{X: x, Y: y}, level); found.Tipped {
			counts[run] = len(found.Order)
		}
	}
	slices.Sort(counts)
	return counts[cleanSamples/2]
}

// cleanSample is normal data whose correlation is exactly r.
func cleanSample(n int, r float64, run int) (x, y []float64) {
	random := sim.Random(1, run)
	x, y = make([]float64, n), make([]float64, n)
	for i := range x {
		x[i], y[i] = random.NormFloat64(), random.NormFloat64()
	}
	return sim.Correlated(x, y, r)
}

// inTheLimit uses that r is the mean product of z-scores. The search removes the products
// above some c, so c is where those add up to the change in r that the goal needs.
func inTheLimit(goal Goal, n int, r, level float64) int {
	needed := r
	if goal == Significance {
		needed -= distuv.UnitNormal.Quantile((1+level)/2) / math.Sqrt(float64(n))
	}
	if needed < 0 { // r must grow, so it is the negative products that go
		needed, r = -needed, -r
	}
	share, _ := productsAbove(stats.Bisect(50, 0, func(c float64) bool {
		_, sum := productsAbove(c, r)
		return sum <= needed
	}), r)
	return int(math.Ceil(share * float64(n)))
}

// productsAbove is P(xy > c) and E[xy; xy > c] for standard normal x and y = rx + se, with s = √(1 − r²).
// Given x > 0 the product passes c where e > (c/x − rx)/s, and x < 0 mirrors that.
func productsAbove(c, r float64) (share, sum float64) {
	const nodes, reach = 100, 9
	var xs, weights [nodes]float64
	quad.Legendre{}.FixedLocations(xs[:], weights[:], 0, reach)
	s, normal := math.Sqrt(1-r*r), distuv.UnitNormal
	for i, x := range xs {
		edge, weight := (c/x-r*x)/s, 2*weights[i]*normal.Prob(x)
		share += weight * normal.CDF(-edge)
		sum += weight * x * (r*x*normal.CDF(-edge) + s*normal.Prob(edge))
	}
	return share, sum
}

// IsUnusual reports whether the set is under half the size that is usual for clean data.
func (p *Path) IsUnusual() bool {
	usual := p.Usual
	if usual == 0 {
		usual = p.study.Fit.N / 2
	}
	return p.Found() && !p.ConclusionStands() && 2*len(p.Rows) < usual
}
