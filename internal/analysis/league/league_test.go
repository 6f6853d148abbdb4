package league

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/table"
)

func tableOf(t *testing.T, trials, events []float64) *Table {
	t.Helper()
	found, refusal := New(study.OfPoints(trials, events), table.None, 1, 0.95)
	if refusal.Problem != "" {
		t.Fatal(refusal)
	}
	return found
}

// In R, qbinom(c(0.025, 0.975), 100, 0.2) is 12 and 28, and at 0.001 and 0.999 it is 9 and 33. A count beyond those
// has a tail under the limit.
func TestTheLimitsAreTheBinomials(t *testing.T) {
	found := tableOf(t, []float64{100, 100}, []float64{10, 30})
	for level, ends := range map[float64][2]float64{0.95: {12, 28}, Outer: {9, 33}} {
		low, high := found.Limits(100, level)
		for events := range 101 {
			u, want := Unit{Trials: 100, Events: float64(events), Rate: float64(events) / 100}, 0
			if u.Events < ends[0] {
				want = -1
			} else if u.Events > ends[1] {
				want = 1
			}
			if got := found.Side(u, level); got != want || (u.Rate < low || u.Rate > high) != (want != 0) {
				t.Errorf("at %v, %d events are on side %d of %v to %v; want %d", level, events, got, low, high, want)
			}
		}
	}
}

func TestForecastsBeatRatesAndTheirIntervalsCover(t *testing.T) {
	for _, c := range []struct {
		units                int
		trials, mean, spread float64
	}{{6, 100, 0.3, 0.05}, {18, 45, 0.265, 0.03}, {100, 2000, 0.002, 0.0008}, {50, 100, 0.5, 0.2}} {
		random, size := rand.New(rand.NewPCG(26, 2)), c.mean*(1-c.mean)/(c.spread*c.spread)-1
		var all, covered, raw, forecast float64
		for range 10_000 / c.units {
			var trials, events, truth []float64
			for range c.units {
				n := math.Ceil(c.trials * math.Exp(0.7*random.NormFloat64()))
				p := distuv.Beta{Alpha: c.mean * size, Beta: (1 - c.mean) * size, Src: random}.Rand()
				trials, truth = append(trials, n), append(truth, p)
				events = append(events, distuv.Binomial{N: n, P: p, Src: random}.Rand())
			}
			found := tableOf(t, trials, events)
			for u := range found.All {
				rawMiss, miss := u.Rate-truth[u.Row], u.Forecast-truth[u.Row]
				all, raw, forecast = all+1, raw+rawMiss*rawMiss, forecast+miss*miss
				if found.Interval(u).Contains(truth[u.Row]) {
					covered++
				}
			}
		}
		t.Logf("%+v: %.3f cover, with an error ratio of %.2f", c, covered/all, raw/forecast)
		if covered/all < 0.92 || covered/all > 0.98 || forecast >= raw {
			t.Errorf("%+v is off", c)
		}
	}
}

func TestImpossibleCountsAreRefusedWithTheirRow(t *testing.T) {
	for events, want := range map[float64]study.Problem{-1: Negative, 2.5: NotWhole, 11: TooMany} {
		_, got := New(study.OfPoints([]float64{10, 0, 10}, []float64{3, 0, events}), table.None, 1, 0.95)
		if got != (Refusal{want, 2}) {
			t.Errorf("%v events: %+v", events, got)
		}
	}
}

func TestTiesShareARankButNotAPlace(t *testing.T) {
	s := tableOf(t, []float64{10, 20, 0, 10, 10}, []float64{5, 10, 0, 9, 0}).Standings()
	want := map[int][2]int{0: {2, 1}, 1: {2, 2}, 3: {1, 0}, 4: {4, 3}}
	for u := range s.All {
		if got := [2]int{s.ByRate.Rank(u.Rate), s.Place(u)}; got != want[u.Row] {
			t.Errorf("row %d has the rank and place %v, want %v", u.Row, got, want[u.Row])
		}
	}
}

func BenchmarkAMillionUnits(b *testing.B) {
	random, trials, events := rand.New(rand.NewPCG(1, 1)), make([]float64, 1e6), make([]float64, 1e6)
	for i := range trials {
		trials[i] = float64(10 + random.IntN(5000))
		events[i] = distuv.Binomial{N: trials[i], P: 0.05 + 0.02*random.Float64(), Src: random}.Rand()
	}
	s := study.OfPoints(trials, events)
	for b.Loop() {
		found, _ := New(s, table.None, 1, 0.95)
		found.Standings()
	}
}

func TestTheQuickTestOfASideAgreesWithTheExactOne(t *testing.T) {
	for _, events := range []float64{1, 30, 400, 1000, 1995} {
		found := tableOf(t, []float64{1000, 1000}, []float64{math.Floor(events / 2), math.Ceil(events / 2)})
		for _, n := range []float64{1, 3, 20, 500} {
			exact := distuv.Binomial{N: n, P: events / 2000}
			for k := range int(n) + 1 {
				u := Unit{Trials: n, Events: float64(k), Rate: float64(k) / n}
				for _, level := range []float64{0.8, 0.95, Outer} {
					tail := min(exact.CDF(u.Events), 1-exact.CDF(u.Events-1))
					if outside := found.Side(u, level) != 0; outside != (tail < (1-level)/2) {
						t.Errorf("%v of %v at a rate of %v, level %v: outside is %v", k, n, exact.P, level, outside)
					}
				}
			}
		}
	}
}
