package resample

import (
	"math"
	"math/rand/v2"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// schools has 40 schools of 10 with no true slope. Half the variance of x, and of y, lies between schools.
func schools(random *rand.Rand) *dataset.Dataset {
	var x, y, school []float64
	for k := range 40 {
		ofX, ofY := random.NormFloat64(), random.NormFloat64()
		for range 10 {
			x, y = append(x, ofX+random.NormFloat64()), append(y, ofY+random.NormFloat64())
			school = append(school, float64(k))
		}
	}
	return dataset.FromColumns("", table.Numbers("x", x), table.Numbers("y", y), table.Numbers("school", school))
}

func TestABootstrapOfClustersCoversTheTrueSlope(t *testing.T) {
	const samples = 150
	random, covered := rand.New(rand.NewPCG(25, 1)), map[bool]int{}
	for range samples {
		d := schools(random)
		for _, byCluster := range []bool{true, false} {
			d.SetAnalysis(d.Analysis().WithoutClusterColumn(byCluster))
			runs := draw(t, study.New(d.Now()), Bootstrap, 200, nil)
			if runs.Summarize(Slope).Percentiles(0.95).Contains(0) {
				covered[byCluster]++
			}
			if got := stats.FitPoints(runs.Sample(7).Points()).Slope.V; math.Abs(got-runs.All[7].Slope) > 1e-9 {
				t.Fatalf("a run has the slope %v, and its points %v", runs.All[7].Slope, got)
			}
		}
	}
	// The design effect is 1 + 9·0.5·0.5, so an interval from rows covers about 72%.
	if covered[true] < 0.88*samples || covered[false] > 0.8*samples {
		t.Errorf("of %d, clusters cover %d and rows %d", samples, covered[true], covered[false])
	}
}
