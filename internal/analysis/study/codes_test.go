package study

import (
	"math/rand/v2"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

func TestWholeNumbersThatDoActAsALineAreRarelyCalledCodes(t *testing.T) {
	const runs, n = 1000, 40
	random, called := rand.New(rand.NewPCG(1, 2)), 0
	for range runs {
		x, y, z := make([]float64, n), make([]float64, n), make([]float64, n)
		for i := range x {
			z[i] = float64(random.IntN(5))
			x[i] = z[i] + random.NormFloat64()
			y[i] = 0.3*x[i] + z[i] + random.NormFloat64() // a slope on the edge of significance
		}
		d := dataset.FromColumns("test", table.Numbers("x", x), table.Numbers("y", y), table.Numbers("z", z))
		d.SetAnalysis(d.Analysis().With(dataset.RoleControl, 2))
		if New(d.Now()).Partial().Codes != nil {
			called++
		}
	}
	t.Logf("%d of %d", called, runs)
	if called > runs/20 {
		t.Errorf("%d of %d were called codes", called, runs)
	}
}
