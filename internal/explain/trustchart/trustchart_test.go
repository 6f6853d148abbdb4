package trustchart

import (
	"math"
	"testing"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/chart"
)

var x, y = []float64{2, 4, 6, 3, 5}, []float64{65, 75, 80, 70, 85}

func TestThePickedBarsHoldJustTheShufflesAsExtremeAsTheData(t *testing.T) {
	runs, err := resample.Draw(t.Context(), resample.Setup{Study: study.OfPoints(x, y), Seed: 1},
		500, nil, func(int64, int64) {})
	if err != nil {
		t.Fatal(err)
	}
	extreme := 0.0
	for _, run := range runs.All {
		if math.Abs(run.Slope) >= 4.5-1e-9 { // the data's slope, from R
			extreme++
		}
	}
	heights := map[chart.Role]float64{}
	for _, bar := range NewHistogram(runs.Summarize(resample.Slope)).Shuffles(resample.Both).Bars {
		heights[bar.Role] += bar.Height
	}
	if extreme == 0 || heights[chart.Chosen] != extreme || heights[chart.Point] != 500-extreme {
		t.Errorf("%v are as extreme, and the bars hold %v", extreme, heights)
	}
}

// From R: confint(lm(y ~ x)).
func TestTheTraceBeginsAtTheClassicalInterval(t *testing.T) {
	r, err := tipping.Find(t.Context(), study.OfPoints(x, y), 0.95, func(int64, int64) {})
	if err != nil {
		t.Fatal(err)
	}
	band := TippingTrace(r.Paths[tipping.Significance].At(0)).Bands[0]
	if got := band.At(0); !(math.Hypot(got.Min-0.495509549328, got.Max-8.504490450672) < 1e-9) {
		t.Errorf("the band begins at %v", got)
	}
	if before := band.At(-0.1); !before.IsEmpty() {
		t.Errorf("the band reaches back before the first step: %v", before)
	}
}
