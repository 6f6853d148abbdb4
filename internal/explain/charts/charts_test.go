package charts

import (
	"maps"
	"math"
	"slices"
	"testing"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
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

// From R, for m <- lm(y ~ x): fitted(m), resid(m), hatvalues(m), rstudent(m) and qqnorm(resid(m)).
func TestEachDiagnosticPlacesARowWhereRDoes(t *testing.T) {
	s := studyOf([]float64{2, 4, 6, 3, 5}, []float64{65, 75, 80, 70, 85})
	want := map[Kind]chart.XY{
		KindFitted: {84, -4}, KindOrder: {3, -4}, KindLeverage: {0.6, -3.265986323710906},
		KindQQ: {-1.17976111761186, -4},
	}
	for i, d := range Diagnostics(s) {
		kind := DiagnosticKinds()[i]
		if kind == KindHistogram {
			continue
		}
		drawn := maps.Collect(d.Clouds[len(d.Clouds)-1].All())[2]
		for _, got := range []chart.XY{drawn, d.Place(s.Set.At(2))} {
			if !(math.Hypot(got.X-want[kind].X, got.Y-want[kind].Y) < 1e-9) {
				t.Errorf("%s has the third row at %v, want %v", kind, got, want[kind])
			}
		}
	}
}

// With 3 degrees of freedom and h = 0.5, D = 1 needs a squared standardized residual of 2, so t² = 2·2/(3 − 2).
func TestCooksContoursLieWhereDIsOne(t *testing.T) {
	d := againstLeverage(studyOf([]float64{2, 4, 6, 3, 5}, []float64{65, 75, 80, 70, 85}))
	if above, below := d.Curves[1].At(0.5), d.Curves[2].At(0.5); above != 2 || below != -2 {
		t.Errorf("the contours are at %v and %v", above, below)
	}
}

func TestSignsSplitThePointsByQuadrant(t *testing.T) {
	x := Exploration{Study: studyOf([]float64{-2, -1, 0, 1, 2}, []float64{-2, 1, 3, -3, 1}), Signs: true}
	roles := make([]chart.Role, 5)
	for _, cloud := range x.Scatter().Clouds {
		for row := range cloud.All() {
			roles[row] = cloud.Role
		}
	}
	if want := []chart.Role{chart.Positive, chart.Negative, chart.Point, chart.Negative,
		chart.Positive}; !slices.Equal(roles, want) {
		t.Errorf("the roles are %v, want %v", roles, want)
	}
}
