package study

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// spoiled is a clean line of 50 rows, with some of them moved.
func spoiled(move func(x, y []float64)) func(*rand.Rand) *Study {
	return func(random *rand.Rand) *Study {
		x, y := simulated(random, 50, func(x, e float64) float64 { return x + e }).Set.Columns()
		move(x, y)
		return OfPoints(x, y)
	}
}

func TestRowsThatStandOutMakeNoOtherFinding(t *testing.T) {
	t.Parallel()
	for named, move := range map[string]func(x, y []float64){
		"influential": func(x, y []float64) { x[0], y[0] = 20, 0 },
		"outlier":     func(_, y []float64) { y[0], y[1] = y[0]+12, y[1]-9 },
		"hidden group": func(x, y []float64) {
			for i := range 5 {
				x[i], y[i] = 20+x[i]/10, y[i]/10
			}
		},
	} {
		got := simulate(t, 400, 1, spoiled(move))
		got.atLeast(t, named, 0.90)
		for _, other := range []string{"curve", "fan", "non_normal"} {
			got.atMost(t, other, 0.08) // 5%, and three standard errors
		}
	}
}

func TestABendThatAnOutlierMasksIsFound(t *testing.T) {
	simulate(t, 200, 1, spoiled(func(x, y []float64) {
		for i := range y {
			y[i] += (x[i] - 5) * (x[i] - 5) / 5
		}
		y[0] += 200
	})).atLeast(t, "curve", 0.90)
}

func TestATotalAmongTheRowsIsNamedThoughTheyFanOut(t *testing.T) {
	simulate(t, 200, 1, func(random *rand.Rand) *Study {
		x, y := simulated(random, 50, func(x, e float64) float64 { return 20 + x + x*e/3 }).Set.Columns()
		for i := range x[1:] {
			x[0], y[0] = x[0]+x[i+1], y[0]+y[i+1]
		}
		return OfPoints(x, y)
	}).atLeast(t, "influential", 1)
}

func TestCountsThatAreMostlyZeroAreNoHiddenGroup(t *testing.T) {
	simulate(t, 100, 0, independent(300, func(random *rand.Rand) (x, y float64) {
		if x = random.Float64(); random.Float64() < x/2 {
			y = []float64{1, 2, 7, 12}[random.IntN(4)]
		}
		return x, y
	})).atMost(t, "hidden group", 0)
}

func TestAYearHasNoLogarithm(t *testing.T) {
	random, x, y := rand.New(rand.NewPCG(1, 1)), make([]float64, 40), make([]float64, 40)
	for i := range x {
		x[i] = float64(50 + i)
		y[i] = math.Pow(x[i]/50, 9) * math.Exp(random.NormFloat64()/10)
	}
	if year, size := named("year", x, "y", y).Diagnose().Logs, named("size", x, "y", y).Diagnose().Logs; year.X ||
		!size.X {
		t.Errorf("logs for a year: %+v, and for a size: %+v", year, size)
	}
}

// Row 0 lies on the plain line, and far off once z is held fixed.
func TestWithControlsTheFindingsAreOfTheAdjustedSlope(t *testing.T) {
	random, x, y, z := rand.New(rand.NewPCG(2, 2)), make([]float64, 60), make([]float64, 60), make([]float64, 60)
	for i := range x {
		z[i] = random.NormFloat64()
		x[i] = z[i] + random.NormFloat64()/5
		y[i] = z[i] + random.NormFloat64()/5
	}
	x[0], y[0], z[0] = 1.5, 1.5, -1.5
	s := analysed(func(a *dataset.Analysis) { a.Control = 2 }, table.Numbers("x", x),
		table.Numbers("y", y), table.Numbers("z", z))
	held := s.Partial().Held()
	d := held.Diagnose()
	if s.Diagnose().Has(Influential) || !d.Has(Influential) || !slices.Equal(d.Most.Rows, []int{0}) {
		t.Fatalf("the findings are %+v", d.Findings)
	}
	if quick, refitted := d.Influential[0].SlopeWithout.V, d.Most.Fit.Slope.V; math.Abs(quick-refitted) > 1e-10 {
		t.Errorf("the slope without it is %v by formula, and %v by refitting", quick, refitted)
	}
}

// By R, summary(lm(y ~ x)) gives p = 0.03303 for these rows, and p = 0.2051 without the last.
func TestARowThatTurnsTheVerdictIsSaidTo(t *testing.T) {
	s := OfPoints([]float64{1, 2, 3, 4, 5, 6, 7, 8, 11}, []float64{3, 1, 4, 2, 5, 2, 6, 4, 7})
	d := s.Diagnose()
	turn, p := s.Infer(d, 0.95).Turn(s.Omit([]int{8}))
	if turn != NoLongerClear || math.Abs(p.V-0.2051) > 5e-5 {
		t.Errorf("the turn is %v, with p = %v", turn, p)
	}
	if turn, _ := s.Infer(d, 0.95).Turn(s.Omit([]int{5})); turn != SameVerdict {
		t.Errorf("a row that weakens the slope turns the verdict: %v", turn)
	}
}

// R: in lm(y ~ x + factor(g)) row 1 moves the slope from 0.7531 to 0.9995, which is 2.29 standard errors, yet no
// cooks.distance passes 0.728.
func TestManyControlTermsDoNotHideARowThatDominatesTheSlope(t *testing.T) {
	var x, y, g []float64
	for row := range 60 {
		i := float64(row)
		x, g = append(x, math.Sin(1.7*i)), append(g, float64(row%12))
		y = append(y, x[row]+g[row]+math.Cos(2.3*i*i))
	}
	x[0], y[0] = 4, 0.5
	held := analysed(func(a *dataset.Analysis) { a.Group, a.Control = 2, 2 },
		table.Numbers("x", x), table.Numbers("y", y), table.Numbers("g", g)).Partial().Held()
	d := held.Diagnose()
	if !d.Has(Influential) || math.Abs(d.Most.Fit.Slope.V-0.9994917) > 1e-7 || held.Sway(0) != 3 {
		t.Errorf("found %v, and a slope of %v without the row", kinds(held), d.Most.Fit.Slope.V)
	}
}

func TestCleanRowsSeldomDominateAnAdjustedSlope(t *testing.T) {
	for _, n := range []int{12, 20, 40} {
		rate := share(t, "influential", 400, func(random *rand.Rand) *Study {
			x, y := simulated(random, n, func(x, e float64) float64 { return x + e }).Set.Columns()
			_, z := simulated(random, n, func(_, e float64) float64 { return e }).Set.Columns()
			return analysed(func(a *dataset.Analysis) { a.Control = 2 },
				table.Numbers("x", x), table.Numbers("y", y), table.Numbers("z", z)).Partial().Held()
		}, func(held *Study) bool { return held.Diagnose().Has(Influential) })
		if rate > 0.05 {
			t.Errorf("in %v of samples of %d", rate, n)
		}
	}
}
