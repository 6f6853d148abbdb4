package study

import (
	"math"
	"math/rand/v2"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// evenly has x uniform from 1 to 10, and y from x and a standard normal error.
func evenly(n int, y func(x, e float64) float64) func(*rand.Rand) *Study {
	return independent(n, func(r *rand.Rand) (float64, float64) {
		x := 1 + 9*r.Float64()
		return x, y(x, r.NormFloat64())
	})
}

func TestAPredictionIsDoubtedOnlyWhereItsIntervalIsWrong(t *testing.T) {
	t.Parallel()
	line := func(x, e float64) float64 { return x + e }
	fan := func(x, e float64) float64 { return x + x*e }
	bend := func(x, e float64) float64 { return x*x/4 + e }
	skewed := func(x, e float64) float64 { return x + math.Exp(e/2) }
	isAny := func(f Fault) bool { return f != NoFault }
	isDistrusted := func(f Fault) bool { return f > TooWide }
	for _, c := range []struct {
		name      string
		sample    func(*rand.Rand) *Study
		x         float64
		counts    func(Fault) bool
		low, high float64
	}{
		{"10 clean rows", evenly(10, line), 5, isAny, 0, 0.05},
		{"25 clean rows", evenly(25, line), 5, isAny, 0, 0.05},
		{"the end of 25 clean rows", evenly(25, line), 10, isAny, 0, 0.08}, // 5%, and three standard errors
		{"100 clean rows", evenly(100, line), 8, isAny, 0, 0.05},
		{"1,000 clean rows", evenly(1000, line), 2, isAny, 0, 0.01},
		{"skewed errors", evenly(100, skewed), 5, isDistrusted, 0, 0.05},
		{"a fan's wide end", evenly(100, fan), 10, isDistrusted, 0.75, 1},
		{"a fan's narrow end", evenly(100, fan), 1, isAny, 0.85, 1},
		{"a fan's middle", evenly(100, fan), 5.5, isDistrusted, 0, 0.07},
		{"a bend's middle", evenly(50, bend), 5.5, isDistrusted, 0.9, 1},
		{"a bend's end", evenly(50, bend), 10, isDistrusted, 0.9, 1},
	} {
		got := share(t, c.name, 400, c.sample, func(s *Study) bool {
			return c.counts(s.Infer(s.Diagnose(), 0.95).PredictionDoubt(c.x).Fault)
		})
		if got < c.low || got > c.high {
			t.Errorf("%s: doubted in %.1f%%", c.name, 100*got)
		}
	}
	band := func(s *Study) bool { return s.Infer(s.Diagnose(), 0.95).BandDoubt().Fault != NoFault }
	if share(t, "a clean band", 400, evenly(50, line), band) > 0.08 ||
		share(t, "a fan's band", 100, evenly(100, fan), band) < 0.9 ||
		share(t, "a bend's band", 100, evenly(50, bend), band) < 0.95 {
		t.Error("bands are misjudged")
	}
}

func TestCarsHasOrdinaryPredictions(t *testing.T) {
	s := ofSample(t, "cars")
	in := s.Infer(s.Diagnose(), 0.95)
	for speed := 4.0; speed <= 25; speed++ {
		if doubt := in.PredictionDoubt(speed); doubt.Fault != NoFault {
			t.Errorf("%+v", doubt)
		}
	}
	if doubt := in.BandDoubt(); doubt.Fault != NoFault {
		t.Errorf("the band: %+v", doubt)
	}
}

// The rare cells of a table of counts lie far from the line, and must not count as much as the common ones.
func TestCountedRowsAreJudgedByTheirCases(t *testing.T) {
	var x, y, counts []float64
	for at := range 9 {
		for e := -3.0; e <= 3; e++ {
			x, y = append(x, float64(at)), append(y, float64(at)+e)
			counts = append(counts, math.Round(1000*math.Exp(-e*e/2)))
		}
	}
	s := analysed(func(a *dataset.Analysis) { a.Count = 2 },
		table.Numbers("x", x), table.Numbers("y", y), table.Numbers("n", counts))
	if doubt := s.Infer(s.Diagnose(), 0.95).BandDoubt(); doubt.Fault != NoFault {
		t.Errorf("%+v", doubt)
	}
}

// standards is three readings at each of seven concentrations, with errors in proportion to a power of x.
func standards(r *rand.Rand, power float64) (x, y, w []float64) {
	for i := range 21 {
		at := []float64{1, 2, 5, 10, 20, 50, 100}[i/3]
		x, w = append(x, at), append(w, math.Pow(at, -2*power))
		y = append(y, 100*at+3*math.Pow(at, power)*r.NormFloat64())
	}
	return x, y, w
}

func TestANewReadingHasTheWeightOfItsX(t *testing.T) {
	t.Parallel()
	for _, at := range []float64{1.5, 10, 80} {
		var reading float64
		sample := func(r *rand.Rand) *Study {
			x, y, w := standards(r, 1)
			reading = 100*at + 3*at*r.NormFloat64()
			return analysed(func(a *dataset.Analysis) { a.Weight = 2 },
				table.Numbers("x", x), table.Numbers("y", y), table.Numbers("w", w))
		}
		covered := share(t, "calibration", 1000, sample, func(s *Study) bool {
			in := s.Infer(s.Diagnose(), 0.95)
			return in.Predict(at).Prediction.Contains(reading) && in.Solve(reading)[0].Interval.Contains(at)
		})
		if covered < 0.93 || covered > 0.97 {
			t.Errorf("at %v the intervals cover %.1f%%", at, 100*covered)
		}
	}
}

func TestWeightsAreOfferedWhereTheSpreadGrowsWithX(t *testing.T) {
	t.Parallel()
	for power, least := range []float64{0.97, 0.5, 0.75} {
		sample := func(r *rand.Rand) *Study {
			x, y, _ := standards(r, float64(power)/2)
			return OfPoints(x, y)
		}
		right := share(t, "standards", 400, sample, func(s *Study) bool { return s.Diagnose().WeightPower == power })
		if right < least {
			t.Errorf("1/x^%d is chosen in only %.0f%%", power, 100*right)
		}
	}
}
