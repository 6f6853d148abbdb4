package tipping

import (
	"context"
	"errors"
	"math"
	"testing"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/analysis/study"
)

func unwatched(int64, int64) {}

func TestCleanDataAreSeldomCalledUnusual(t *testing.T) {
	const runs = 150
	for _, n := range []int{12, 40} {
		var alarms [2]int
		for run := range runs {
			x, y := sim.Population{N: n, Slope: float64(run%4) / 4}.Sample(7, run)
			r, _ := Find(t.Context(), study.OfPoints(x, y), 0.95, unwatched)
			for goal, path := range r.Paths {
				if path.IsUnusual() {
					alarms[goal]++
				}
			}
		}
		t.Logf("n = %d: %v alarms in %d", n, alarms, runs)
		if max(alarms[0], alarms[1]) > runs/20 {
			t.Errorf("n = %d: too many alarms", n)
		}
	}
}

func TestTheLimitAgreesWithTheSearch(t *testing.T) {
	const n = 2000
	for _, r := range []float64{0.01, 0.1, 0.4} {
		for _, goal := range []Goal{Sign, Significance} {
			limit, searched := inTheLimit(goal, n, r, 0.95), simulated(goal, n, r, 0.95)
			t.Log(r, goal, limit, searched)
			if math.Abs(float64(limit-searched)) > 1+0.15*float64(searched) {
				t.Errorf("r = %v, goal %d: the limit gives %d and the search %d", r, goal, limit, searched)
			}
		}
	}
}

func TestOneWildRowIsUnusual(t *testing.T) {
	x, y := cleanSample(200, 0.2, 99)
	r, _ := Find(t.Context(), study.OfPoints(append(x, 30), append(y, -3)), 0.95, unwatched)
	if path := r.Paths[Sign]; len(path.Rows) != 1 || path.Rows[0] != 200 || !path.IsUnusual() {
		t.Errorf("rows %v, and usually %d", path.Rows, path.Usual)
	}
}

func TestTheTraceIsTheRefitAtEachStep(t *testing.T) {
	r, _ := Find(t.Context(), study.OfPoints(cleanSample(900, 0.4, 99)), 0.95, unwatched)
	path := r.Paths[Sign]
	for _, step := range path.Trace {
		if want := path.At(step.Removed).Fit.Slope.V; math.Abs(step.Slope.Estimate.V-want) > 1e-12 {
			t.Fatalf("%d out: the trace has %v and the refit %v", step.Removed, step.Slope.Estimate.V, want)
		}
	}
	if len(path.Trace) != traceSteps+1 || path.Trace[traceSteps].Removed != len(path.Rows) {
		t.Errorf("%d steps for %d rows", len(path.Trace), len(path.Rows))
	}
}

func TestASearchCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Find(ctx, study.OfPoints(cleanSample(50_000, 0.9, 0)), 0.95, func(done, _ int64) {
		if done > 1000 {
			t.Error("the search went on")
		}
		cancel()
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkMillionRows has a set of just under 1% of the rows, and then the longest search.
func BenchmarkMillionRows(b *testing.B) {
	for name, r := range map[string]float64{"weak": 0.04, "strong": 0.8} {
		b.Run(name, func(b *testing.B) {
			s := study.OfPoints(cleanSample(1_000_000, r, 0))
			var path *Path
			for b.Loop() {
				r, _ := Find(b.Context(), s, 0.95, unwatched)
				path = r.Paths[Sign]
			}
			b.ReportMetric(float64(len(path.Rows)), "rows")
		})
	}
}
