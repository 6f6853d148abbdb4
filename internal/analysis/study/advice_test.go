package study

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fulcrum/internal/analysis/scales"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// share is the part of some seeded samples of which something is true.
func share(t *testing.T, name string, runs int, sample func(*rand.Rand) *Study, holds func(*Study) bool) float64 {
	t.Helper()
	random, count := rand.New(rand.NewPCG(5, uint64(runs))), 0
	for range runs {
		if holds(sample(random)) {
			count++
		}
	}
	t.Logf("%s: %d of %d", name, count, runs)
	return float64(count) / float64(runs)
}

func TestLogarithmsAreOfferedWhereTheyStraightenAndRarelyElsewhere(t *testing.T) {
	t.Parallel()
	lognormal := func(r *rand.Rand) float64 { return math.Exp(1.5 * r.NormFloat64()) }
	for name, c := range map[string]struct {
		x    func(*rand.Rand) float64
		y    func(x, e float64) float64
		want scales.Logs
	}{
		"a line on an even x": {(*rand.Rand).Float64, func(x, e float64) float64 { return 3 + 10*x + e },
			scales.Logs{}},
		"a line on a skewed x": {lognormal, func(x, e float64) float64 { return 3 + x + e }, scales.Logs{}},
		"a parabola": {(*rand.Rand).ExpFloat64, func(x, e float64) float64 { return 3 + 3*x*x + e },
			scales.Logs{}},
		"a power law": {lognormal, func(x, e float64) float64 { return math.Pow(x, 0.75) * math.Exp(0.4*e) },
			scales.Logs{X: true, Y: true}},
		"growth": {(*rand.Rand).Float64, func(x, e float64) float64 { return math.Exp(6*x + 0.3*e) },
			scales.Logs{Y: true}},
		"diminishing returns": {lognormal, func(x, e float64) float64 { return 20 + 2*math.Log(x) + e },
			scales.Logs{X: true}},
	} {
		for _, n := range []int{12, 60} {
			sample := independent(n, func(r *rand.Rand) (x, y float64) {
				x = c.x(r)
				return x, c.y(x, r.NormFloat64())
			})
			right := share(t, name, 500, sample, func(s *Study) bool { return s.Diagnose().Logs == c.want })
			if !c.want.Any() && right < 0.95 || n == 60 && right < 0.85 {
				t.Errorf("%s, n = %d: right in only %.0f%%", name, n, 100*right)
			}
		}
	}
	s := ofSample(t, "mammals")
	if d := s.Diagnose(); d.NextDegree != 0 || d.Logs != (scales.Logs{X: true, Y: true}) {
		t.Errorf("mammals are offered degree %d and %+v", d.NextDegree, d.Logs)
	}
}

func TestRunsInRowOrderAreFoundButNotThoseOfSorting(t *testing.T) {
	t.Parallel()
	type row struct{ x, y float64 }
	rows := func(n int, rho float64, curve func(x float64) float64, order func(a, b row) int) func(*rand.Rand) *Study {
		return func(r *rand.Rand) *Study {
			all, drift, noise := make([]row, n), 0.0, 0.0
			for i := range all {
				drift, noise = rho*drift+r.NormFloat64(), rho*noise+r.NormFloat64()
				x := math.Round(4*drift) / 4
				all[i] = row{x, curve(x) + noise}
			}
			slices.SortStableFunc(all, order)
			x, y := make([]float64, n), make([]float64, n)
			for i, p := range all {
				x[i], y[i] = p.x, p.y
			}
			return OfPoints(x, y)
		}
	}
	line, asDrawn := func(x float64) float64 { return x }, func(_, _ row) int { return 0 }
	byX, byY := func(a, b row) int { return cmp.Compare(a.x, b.x) }, func(a, b row) int { return cmp.Compare(b.y, a.y) }
	hasRuns := func(s *Study) bool { return s.Diagnose().Checks[1].Verdict == Seen }
	for name, sample := range map[string]func(*rand.Rand) *Study{
		"10 rows": rows(10, 0, line, asDrawn), "25 rows": rows(25, 0, line, asDrawn),
		"100 rows":    rows(100, 0, line, asDrawn),
		"sorted by x": rows(25, 0, line, byX), "sorted by y": rows(40, 0, line, byY),
		"sorted by x and then y": rows(100, 0, line, func(a, b row) int { return cmp.Or(byX(a, b), byY(a, b)) }),
		"a bend, sorted by x":    rows(100, 0, func(x float64) float64 { return 10 * math.Abs(x) }, byX),
	} {
		if fired := share(t, name, 1000, sample, hasRuns); fired > 0.05 {
			t.Errorf("%s: runs in %.1f%%", name, 100*fired)
		}
	}
	found := share(t, "AR(0.6)", 200, rows(100, 0.6, line, asDrawn), func(s *Study) bool {
		return s.Diagnose().Has(Runs) && s.Infer(s.Diagnose(), DefaultLevel).Method != "serial"
	})
	if found < 0.95 {
		t.Errorf("runs were found in only %.0f%%", 100*found)
	}
}

func TestColumnsThatDoNotMatterRarelyLurk(t *testing.T) {
	t.Parallel()
	for _, n := range []int{8, 30} {
		fired := share(t, "five groupings and a year", 1000, func(r *rand.Rand) *Study {
			x, y, years := make([]float64, n), make([]float64, n), make([]float64, n)
			for i := range x {
				x[i], y[i], years[i] = r.NormFloat64(), r.NormFloat64(), float64(2000+i)
			}
			columns := []*table.Column{table.Numbers("x", x), table.Numbers("y", y), table.Numbers("year", years)}
			for _, name := range []string{"a", "b", "c", "d", "e"} {
				cells := make([]string, n)
				for i := range cells {
					cells[i] = []string{"p", "q", "r"}[r.IntN(3)]
				}
				columns = append(columns, table.Texts(name, cells))
			}
			return New(dataset.FromColumns("test", columns...).Now())
		}, func(s *Study) bool { return s.Lurker() != nil })
		if fired > 0.02 {
			t.Errorf("n = %d: a column lurks in %.1f%%", n, 100*fired)
		}
	}
}

// Each subject keeps their own rate of growth, so their rows are not independent, whatever x is called.
func TestSubjectsMeasuredInTurnAreNotTakenForIndependent(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var x, y []float64
	for range 40 {
		rate := 1 + 0.3*random.NormFloat64()
		for time := 1.0; time <= 12; time++ {
			x, y = append(x, time), append(y, rate*time*(1+time/10)+0.3*random.NormFloat64())
		}
	}
	var errors []float64
	for _, name := range []string{"time", "dose"} {
		data := dataset.FromColumns("test", table.Numbers(name, x), table.Numbers("y", y))
		if !New(data.Now()).Diagnose().Has(Runs) {
			t.Errorf("%s: the runs are not reported", name)
		}
		a := data.Analysis()
		a.Series = dataset.SeriesYes
		data.SetAnalysis(a)
		s := New(data.Now())
		d := s.Diagnose()
		if !d.Has(Serial) {
			t.Errorf("%s: --series yes loses the warning", name)
		}
		errors = append(errors, s.Infer(d, 0.95).Slope.SE.V)
	}
	if errors[0] != errors[1] {
		t.Errorf("the name of x changes the standard error: %v", errors)
	}
}
