package charts

import (
	"math"
	"slices"
	"testing"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/explain"
	"fulcrum/internal/table"
	"fulcrum/stats"
)

func studyOf(x, y []float64) *explain.Study {
	return explain.New(dataset.FromColumns("test", table.Numbers("x", x), table.Numbers("y", y)).Now())
}

func TestTheInfluenceMapMatchesARefit(t *testing.T) {
	x, y := []float64{2, 4, 6, 3, 5}, []float64{65, 75, 80, 70, 85}
	fit, w := stats.FitPoints(x, y), chart.Window{X: chart.Range{Max: 10}, Y: chart.Range{Min: 50, Max: 100}}
	for _, at := range []chart.XY{{4, 100}, {10, 50}, {0, 57}, {7.5, 99}} {
		refit := stats.FitPoints(append(slices.Clone(x), at.X), append(slices.Clone(y), at.Y))
		for of, want := range map[Quantity]float64{OfSlope: refit.Slope.V - fit.Slope.V, OfR: refit.R.V - fit.R.V} {
			if got := influenceMap(studyOf(x, y), of, w).At(at.X, at.Y); math.Abs(got-want) > 1e-12 {
				t.Errorf("a point at %v moves %s by %v, but the map says %v", at, of, want, got)
			}
		}
	}
}
