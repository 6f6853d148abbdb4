package study

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// rates is the share of simulated samples in which each thing happened: a kind
// of finding, a method, or "covered".
type rates map[string]float64

// simulate diagnoses seeded samples whose true slope is known.
func simulate(t *testing.T, runs int, slope float64, sample func(*rand.Rand) *Study) rates {
	t.Helper()
	random, seen := rand.New(rand.NewPCG(13, uint64(runs))), rates{}
	for range runs {
		s := sample(random)
		d := s.Diagnose()
		in := s.Infer(d, 0.95)
		happened := map[string]bool{
			"method " + string(in.Method): true, "hidden group": d.Hidden != nil,
			"covered": in.Slope.CI.Contains(slope), "classical covered": in.Classical.Slope.CI.Contains(slope),
			"slope found": in.FindsSlope(), "band covers": in.Predict(s.Fit.MeanX.V).Confidence.Contains(slope * s.Fit.MeanX.V),
		}
		for _, f := range d.Findings {
			happened[string(f.Kind)], happened["any finding"] = true, true
		}
		for what, did := range happened {
			if did {
				seen[what] += 1 / float64(runs)
			}
		}
	}
	var shares []string
	for _, what := range slices.Sorted(maps.Keys(seen)) {
		shares = append(shares, fmt.Sprintf("%s %.1f%%", what, 100*seen[what]))
	}
	t.Log(strings.Join(shares, ", "))
	return seen
}

func (r rates) atLeast(t *testing.T, what string, least float64) {
	t.Helper()
	if r[what] < least-1e-9 {
		t.Errorf("%s in %.1f%%, want at least %.0f%%", what, 100*r[what], 100*least)
	}
}

func (r rates) atMost(t *testing.T, what string, most float64) {
	t.Helper()
	if r[what] > most+1e-9 {
		t.Errorf("%s in %.1f%%, want at most %.0f%%", what, 100*r[what], 100*most)
	}
}

func named(xName string, x []float64, yName string, y []float64) *Study {
	return New(dataset.FromColumns("test", table.Numbers(xName, x), table.Numbers(yName, y)).Now())
}

// overTime is a curve in t = 0, 1, … plus stationary AR(1) noise of unit shocks.
func overTime(name string, n int, rho float64, curve func(t float64) float64) func(*rand.Rand) *Study {
	return func(random *rand.Rand) *Study {
		x, y, noise := make([]float64, n), make([]float64, n), random.NormFloat64()/math.Sqrt(1-rho*rho)
		for i := range x {
			noise = rho*noise + random.NormFloat64()
			x[i], y[i] = float64(i), curve(float64(i))+noise
		}
		return named(name, x, "y", y)
	}
}

// independent draws n rows, one at a time.
func independent(n int, row func(*rand.Rand) (x, y float64)) func(*rand.Rand) *Study {
	return func(random *rand.Rand) *Study {
		x, y := make([]float64, n), make([]float64, n)
		for i := range x {
			x[i], y[i] = row(random)
		}
		return OfPoints(x, y)
	}
}

func flat(float64) float64 { return 0 }

func TestASeriesWithMemoryGetsAnIntervalThatCovers(t *testing.T) {
	t.Parallel()
	got := simulate(t, 1000, 0, overTime("year", 60, 0.8, flat))
	got.atLeast(t, "covered", 0.90)
	got.atMost(t, "classical covered", 0.60)
	got.atMost(t, "curve", 0.15)
	got.atMost(t, "fan", 0.10)
	got.atMost(t, "hidden group", 0.05)
	got.atLeast(t, "band covers", 0.90)
}

func TestAShortSeriesRarelyClaimsAFalseTrend(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		n             int
		rho, minCover float64
	}{{8, 0.5, 0.88}, {12, 0.5, 0.88}, {20, 0.5, 0.88}, {20, 0.8, 0.87}, {30, 0.5, 0.88}, {30, 0.8, 0.88}} {
		got := simulate(t, 1000, 0, overTime("year", c.n, c.rho, flat))
		got.atLeast(t, "covered", c.minCover)
		got.atMost(t, "classical covered", 0.85)
	}
}

func TestAPlainTrendIsStillFound(t *testing.T) {
	t.Parallel()
	// In 12 clean years Sxx is 143, so a slope of 0.3 has t near 3.6, which the classical test finds 90% of the time.
	for _, c := range []struct {
		n                    int
		rho, slope, minFound float64
	}{{12, 0, 0.3, 0.65}, {12, 0, 0.6, 0.97}, {20, 0, 0.15, 0.8}, {60, 0.8, 0.2, 0.85}} {
		trend := func(t float64) float64 { return c.slope * t }
		simulate(t, 500, c.slope, overTime("year", c.n, c.rho, trend)).atLeast(t, "slope found", c.minFound)
	}
}

func TestARandomWalkSeldomClaimsATrend(t *testing.T) {
	t.Parallel()
	simulate(t, 3000, 0, overTime("day", 30, 0.99999, flat)).atLeast(t, "covered", 0.7)
	simulate(t, 200, 0, overTime("day", 100, 0.99999, flat)).atLeast(t, "covered", 0.8)
	simulate(t, 200, 0, overTime("day", 5000, 0.99999, flat)).atLeast(t, "covered", 0.92)
}

func TestACleanSeriesIsLeftAlone(t *testing.T) {
	t.Parallel()
	for _, n := range []int{8, 20, 60} {
		got := simulate(t, 1000, 0, overTime("year", n, 0, flat))
		got.atMost(t, "serial", 0.05)
		got.atLeast(t, "covered", 0.93)
	}
}

func TestASmoothCurveBendsAndDoesNotDrift(t *testing.T) {
	t.Parallel()
	for _, curve := range []func(float64) float64{
		func(t float64) float64 { return 0.5 * t * t },            // a free fall
		func(t float64) float64 { return 1000 * math.Exp(-t/10) }, // cooling
	} {
		got := simulate(t, 200, 0, overTime("Time (s)", 30, 0, curve))
		got.atLeast(t, "curve", 1)
		got.atMost(t, "serial", 0.05)
	}
}

func lognormalFan(random *rand.Rand) (x, y float64) {
	x = math.Exp(random.NormFloat64())
	return x, x * math.Exp(0.4*random.NormFloat64())
}

func TestAFanGetsAnIntervalThatCoversAndHasNoOutliers(t *testing.T) {
	t.Parallel()
	got := simulate(t, 600, math.Exp(0.4*0.4/2), independent(200, lognormalFan))
	got.atLeast(t, "covered", 0.85)
	got.atMost(t, "classical covered", 0.45)
	got.atMost(t, "outlier", 0.10)
	got.atMost(t, "hidden group", 0.05)
	got.atMost(t, "curve", 0.10)

	got = simulate(t, 300, 1, independent(100, func(random *rand.Rand) (x, y float64) {
		x = 1 + 9*random.Float64()
		return x, x + x*random.NormFloat64()
	}))
	got.atLeast(t, "covered", 0.92)
	got.atMost(t, "outlier", 0.05)
}

func TestATrueOutlierAtTheWideEndOfAFanIsStillFound(t *testing.T) {
	t.Parallel()
	simulate(t, 100, 1, func(random *rand.Rand) *Study {
		x, y := simulated(random, 100, func(x, e float64) float64 { return x + x*e }).Set.Columns()
		x[0], y[0] = 9, 9+9*10 // ten of its own standard deviations
		return OfPoints(x, y)
	}).atLeast(t, "outlier", 0.95)
}

func TestABowTieGetsHC3ThoughItIsNoFan(t *testing.T) {
	t.Parallel()
	got := simulate(t, 300, 1, independent(100, func(random *rand.Rand) (x, y float64) {
		x = random.NormFloat64()
		return x, x + x*random.NormFloat64()
	}))
	got.atLeast(t, "covered", 0.90)
	got.atMost(t, "outlier", 0.10)
	got.atMost(t, "non_normal", 0.05)
}

func TestCleanDataNearlyAlwaysKeepTheClassicalInterval(t *testing.T) {
	t.Parallel()
	for _, n := range []int{10, 25, 100} {
		got := simulate(t, 600, 1, independent(n, func(random *rand.Rand) (x, y float64) {
			x = random.NormFloat64()
			return x, x + random.NormFloat64()
		}))
		got.atMost(t, "method hc3", 0.10)
		got.atLeast(t, "covered", 0.93)
	}
}

func TestEventsAreNotOutliers(t *testing.T) {
	t.Parallel()
	simulate(t, 300, 0.025, independent(200, func(random *rand.Rand) (x, y float64) {
		x = 10 * random.Float64()
		if random.Float64() < 0.025*x {
			y = 1
		}
		return x, y
	})).atMost(t, "any finding", 0)
}

func BenchmarkDiagnoseAMillionRowsOfASeries(b *testing.B) {
	for _, rho := range []float64{0, 0.8, 0.9999999} {
		s := overTime("day", 1_000_000, rho, flat)(rand.New(rand.NewPCG(1, 1)))
		b.Run(fmt.Sprint(rho), func(b *testing.B) {
			for b.Loop() {
				s.Diagnose()
			}
		})
	}
}

func TestACleanBendInAShortSeriesIsNotTakenForMemory(t *testing.T) {
	t.Parallel()
	got := simulate(t, 200, 0, overTime("year", 12, 0, func(t float64) float64 { return 5 * (t - 4) * (t - 4) }))
	got.atLeast(t, "curve", 1)
	got.atMost(t, "method serial", 0.05)
}

func TestOtherFitsAllowForMemoryToo(t *testing.T) {
	t.Parallel()
	for name, set := range map[string]func(*dataset.Analysis){
		"a parabola":      func(a *dataset.Analysis) { a.Degree = 2 },
		"the origin line": func(a *dataset.Analysis) { a.Origin = true },
	} {
		sample := func(r *rand.Rand) *Study {
			x, y := overTime("year", 60, 0.8, flat)(r).Set.Columns()
			return analysed(set, table.Numbers("year", x), table.Numbers("y", y))
		}
		claimed := share(t, name, 400, sample, func(s *Study) bool {
			in := s.Infer(s.Diagnose(), 0.95)
			return in.P.V < 0.05 || in.AgainstLine.V < 0.05
		})
		if claimed > 0.1 {
			t.Errorf("%s is significant in %.0f%% of trendless series", name, 100*claimed)
		}
	}
}
