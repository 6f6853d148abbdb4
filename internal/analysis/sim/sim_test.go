package sim

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"fulcrum/stats"
)

func within(t *testing.T, what string, got, want, allowance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= allowance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, allowance)
	}
}

// topMean is the expected mean of the top k of n standard normals, by Blom's approximation.
func topMean(k, n int) (mean float64) {
	for i := 1; i <= k; i++ {
		mean -= distuv.UnitNormal.Quantile((float64(i)-0.375)/(float64(n)+0.25)) / float64(k)
	}
	return mean
}

func TestTheChosenReturnToRhoTimesZ(t *testing.T) {
	z := topMean(20, 200)
	for _, rho := range []float64{0, 0.7, 1} {
		top := Design{People: 200, Rho: rho, Share: 0.1}.Repeat(1, 2000)
		within(t, "first mean", top.First, z, 0.012)
		within(t, "retest mean", top.Retest, rho*z, 0.02)
		bottom := Design{People: 200, Rho: rho, Share: 0.1, Bottom: true}.Repeat(2, 2000)
		within(t, "the bottom's retest mean", bottom.Retest, -rho*z, 0.02)
		if rho == 1 && (top.Retest != top.First || top.Regressed != 0) {
			t.Errorf("with no luck something regressed: %+v", top)
		}
	}
}

func TestOnlyTheControlGroupFindsTheTrueEffect(t *testing.T) {
	for _, bottom := range []bool{true, false} {
		for _, effect := range []float64{0, 0.4} {
			e, _ := TrialSetup{Design{People: 200, Rho: 0.7, Share: 0.1, Bottom: bottom}, effect, 1}.Repeat(t.Context())
			within(t, "before and after", stat.Mean(e.Naive, nil), effect+0.3*topMean(20, 200), 0.02)
			within(t, "against controls", stat.Mean(e.Controlled, nil), effect, 0.03)
		}
	}
}

func TestACloudHasExactlyTheRAskedFor(t *testing.T) {
	for _, shape := range Shapes() {
		for _, n := range []int{10, 300} {
			for r := -1.0; r <= 1; r += 0.25 {
				x, y := Cloud(shape, n, r, Random(1, n))
				within(t, string(shape)+" r", stat.Correlation(x, y, nil), r, 1e-12)
			}
		}
	}
}

func TestIntervalsCoverAtTheirLevel(t *testing.T) {
	const runs = 8000
	for _, p := range []Population{{3, 1, 0.95}, {15, 0.5, 0.95}, {15, 0, 0.5}} {
		within(t, "coverage", float64(p.Covered(1, runs))/runs, p.Level, 3.5*math.Sqrt(p.Level*(1-p.Level)/runs))
	}
}

func TestTheSearchKeepsTheBestWalkHoweverItIsBatched(t *testing.T) {
	start := Search{Seed: 1, Steps: 20}
	search := start.Continued(300)
	if batched := start.Continued(7).Continued(293); batched != search {
		t.Errorf("in batches %+v, at once %+v", batched, search)
	}
	best := -1.0
	for i := 1; i <= 300; i++ {
		best = max(best, stat.Correlation(Walk(1, i, 20), search.Target(), nil))
	}
	within(t, "best r", search.R, best, 1e-12)
}

func TestALineUpHoldsTheRealResidualsOnce(t *testing.T) {
	x, y := []float64{1, 2, 3, 4, 5, 6}, []float64{1, 4, 9, 16, 25, 36}
	plots, real := LineUp(x, y, 6, Random(1, 0))
	for i, residuals := range plots {
		within(t, "r with x", stats.FitPoints(x, residuals).R.V, 0, 1e-12)
		// The residuals of x² are proportional to 5, −1, −4, −4, −1, 5.
		if isReal := stat.Correlation(residuals, []float64{5, -1, -4, -4, -1, 5},
			nil) > 1-1e-12; isReal != (i == real) {
			t.Errorf("plot %d: real is %v, but the answer is %d", i, isReal, real)
		}
	}
}
