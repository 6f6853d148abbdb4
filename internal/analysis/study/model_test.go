package study

import (
	"math"
	"math/rand/v2"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// Each sample is clean for its fit, so every finding is a false alarm.
func TestFindingsRarelyFireOnCleanDataUnderAnyFit(t *testing.T) {
	const runs, n = 4000, 40
	for name, choose := range map[string]func(*dataset.Analysis){
		"weights": func(a *dataset.Analysis) { a.Weight = 2 }, "origin": func(a *dataset.Analysis) { a.Origin = true },
		"parabola": func(a *dataset.Analysis) { a.Degree = 2 }, "cubic": func(a *dataset.Analysis) { a.Degree = 3 },
	} {
		a, alarms, random := dataset.Plotting(0, 1), map[FindingKind]int{}, rand.New(rand.NewPCG(5, 6))
		choose(&a)
		for range runs {
			x, y, w := make([]float64, n), make([]float64, n), make([]float64, n)
			for i := range x {
				x[i], w[i] = 5+random.NormFloat64(), 1
				if a.Weight != table.None {
					w[i] = math.Exp(2 * random.NormFloat64())
				}
				y[i] = 2*x[i] + float64(a.Degree)*x[i]*x[i] + random.NormFloat64()/math.Sqrt(w[i])
			}
			data := dataset.FromColumns("clean", table.Numbers("time", x), table.Numbers("y", y), table.Numbers("w", w))
			data.SetAnalysis(a)
			for _, f := range New(data.Now()).Diagnose().Findings {
				alarms[f.Kind]++
			}
		}
		t.Log(name, alarms)
		for kind, count := range alarms {
			if count > runs*6/100 { // 5%, and three standard errors
				t.Errorf("%s: %s fires in %d of %d", name, kind, count, runs)
			}
		}
	}
}

func TestAFansWideEndIsNoOutlierUnderAnyFit(t *testing.T) {
	const runs, n = 200, 100
	for name, choose := range map[string]func(*dataset.Analysis){
		"weights": func(a *dataset.Analysis) { a.Weight = 2 }, "origin": func(a *dataset.Analysis) { a.Origin = true },
		"parabola": func(a *dataset.Analysis) { a.Degree = 2 },
	} {
		a, random := dataset.Plotting(0, 1), rand.New(rand.NewPCG(5, 6))
		choose(&a)
		hasOutlier := func(x, y, w []float64) int {
			data := dataset.FromColumns("fan", table.Numbers("x", x), table.Numbers("y", y), table.Numbers("w", w))
			data.SetAnalysis(a)
			return map[bool]int{true: 1}[New(data.Now()).Diagnose().Has(Outlier)]
		}
		var alarms, found int
		for range runs {
			x, y, w := make([]float64, n), make([]float64, n), make([]float64, n)
			for i := range x {
				x[i], w[i] = 1+9*random.Float64(), 1
				if a.Weight != table.None {
					w[i] = math.Exp(random.NormFloat64())
				}
				y[i] = x[i] + float64(a.Degree)*x[i]*x[i] + x[i]*random.NormFloat64()/math.Sqrt(w[i])
			}
			alarms += hasOutlier(x, y, w)
			x[0], y[0], w[0] = 9, 9+float64(a.Degree)*81+9*10, 1 // ten of its own standard deviations
			found += hasOutlier(x, y, w)
		}
		t.Log(name, alarms, found)
		if alarms > runs/20 || found < runs*95/100 {
			t.Errorf("%s: %d false outliers and %d true ones in %d", name, alarms, found, runs)
		}
	}
}
