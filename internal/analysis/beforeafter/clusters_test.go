package beforeafter

import (
	"math/rand/v2"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// Each of 20 schools of 15 has a change of its own, of 0 on average, and every other school is treated to no effect.
func TestIntervalsCoverTheTruthUnderClusters(t *testing.T) {
	const runs = 200
	random, covered := rand.New(rand.NewPCG(25, 2)), map[string]int{}
	for range runs {
		var x, y, school, arm []float64
		for k := range 20 {
			change := 8 * random.NormFloat64()
			for range 15 {
				truth := 125 + 12*random.NormFloat64()
				x, y = append(x, truth+9*random.NormFloat64()), append(y, truth+9*random.NormFloat64()+change)
				school, arm = append(school, float64(k)), append(arm, float64(k%2))
			}
		}
		d := dataset.FromColumns("", table.Numbers("x", x), table.Numbers("y", y), table.Numbers("school", school),
			table.Numbers("arm", arm))
		d.SetAnalysis(d.Analysis().With(dataset.RoleGroup, 3))
		s := study.New(d.Now())
		found := s.Diagnose()
		r, _ := Answer(s, found, Question{Side: Above, CutOff: 135}, 0.95)
		given, _ := Answer(s, found, Question{HasPopulationMean: true, PopulationMean: 125}, 0.95)
		for name, covers := range map[string]bool{
			"shift": r.Shift.CI.Contains(0), "shift at a given mean": given.Shift.CI.Contains(0),
			"extra": r.Extra.CI.Contains(0), "adjusted": r.Comparisons[0].Adjusted.CI.Contains(0), "naive": r.Comparisons[0].Plain.CI.Contains(0),
		} {
			if covers {
				covered[name]++
			}
		}
	}
	for _, name := range []string{"shift", "shift at a given mean", "extra", "adjusted", "naive"} {
		count := covered[name]
		if count < 0.91*runs || count > 0.99*runs {
			t.Errorf("%s: %d of %d intervals cover", name, count, runs)
		}
	}
}
