package resistant

import (
	"math"
	"testing"

	"fulcrum/internal/analysis/study"
)

// Ten of the fifteen pairs have a slope of 2, and the ranks agree.
func TestOneWildPointMovesNeitherTheRanksNorTheMedianSlope(t *testing.T) {
	r := NewRobust(study.OfPoints([]float64{1, 2, 3, 4, 5, 6}, []float64{3, 5, 7, 9, 11, 1000}))
	if r.Spearman.V != 1 || r.TheilSen.Slope.V != 2 || r.TheilSen.Intercept.V != 1 {
		t.Errorf("got %+v", r)
	}
}

// The line is y = 0, so the residuals are the values of y, whose quartiles by R are -2 and 1.
func TestResidualsHaveRsQuantiles(t *testing.T) {
	r := SortResiduals(study.OfPoints([]float64{1, 2, 3, 4, 5}, []float64{1, -2, 2, -2, 1}))
	if low, high := r.Quantile(0.25), r.Quantile(0.75); math.Abs(low+2) > 1e-12 || math.Abs(high-1) > 1e-12 {
		t.Errorf("the quartiles are %v and %v", low, high)
	}
}
