package study

import (
	"math"
	"math/rand/v2"
	"testing"

	"fulcrum/internal/dataset"
	"fulcrum/internal/table"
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
