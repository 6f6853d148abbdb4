package byhand

import (
	"math"
	"slices"
	"testing"

	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
)

// Sxy = 1, Sxx = 2 and Syy = 2.
func threePoints() *explain.Study { return explain.OfPoints([]float64{1, 2, 3}, []float64{1, 3, 2}) }

func TestEachColumnAddsUpToItsTotal(t *testing.T) {
	s := threePoints()
	for _, term := range slices.Concat(DeviationTerms(s), ZTerms(s), ResidualTerms(s)) {
		var sum float64
		for p := range s.Set.All() {
			sum += term.Of(p).V
		}
		if !(math.Abs(sum-term.Sum.V) < 1e-12) {
			t.Errorf("%s adds up to %v, but its total is %v", term.Name, sum, term.Sum)
		}
	}
}

func TestTheStepsShowTheirWorking(t *testing.T) {
	want := doc.Formula{Name: "Slope", Working: "b = Sxy / Sxx = 1 / 2 =", Result: "0.5"}
	if steps := Steps(threePoints(), 0); !slices.Contains(steps, want) {
		t.Errorf("no %+v in %+v", want, steps)
	}
}
