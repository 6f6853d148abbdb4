package beforeafter

import (
	"math"
	"math/rand/v2"
	"testing"

	"fulcrum/internal/analysis/study"
)

// screened reads people twice: a true value of 125 ± 12, errors of ± 9, and a real change. It keeps first readings
// from least up.
func screened(random *rand.Rand, people int, change, least float64) *study.Study {
	var x, y []float64
	for range people {
		truth := 125 + 12*random.NormFloat64()
		first, second := truth+9*random.NormFloat64(), truth+9*random.NormFloat64()+change
		if first >= least {
			x, y = append(x, first), append(y, second)
		}
	}
	return study.OfPoints(x, y)
}

func TestTheIntervalCoversTheTrueChange(t *testing.T) {
	const runs = 2000
	top, given := Question{Side: Above, CutOff: 135}, Question{HasPopulationMean: true, PopulationMean: 125}
	for _, c := range []struct {
		name          string
		people        int
		change, least float64
		question      Question
	}{
		{"everyone", 60, 0, 0, top}, {"only the chosen", 250, 0, 140, given},
		{"everyone, changed", 60, -8, 0, top}, {"only the chosen, changed", 250, -8, 140, given},
	} {
		random, covered, cautions := rand.New(rand.NewPCG(16, 3)), 0, 0
		var rest, naive float64
		for range runs {
			r, problem := Answer(screened(random, c.people, c.change, c.least), nil, c.question, 0.95)
			if problem != "" {
				t.Fatal(problem)
			}
			rest, naive = rest+r.Rest/runs, naive+r.Change/runs
			if r.ShiftCI.Contains(c.change) {
				covered++
			}
			if r.LooksCutOff || r.Unlikeness() != Alike {
				cautions++
			}
		}
		t.Logf("%s: %d of %d cover, with %d cautions; the change averages %.2f and the rest %.2f",
			c.name, covered, runs, cautions, naive, rest)
		if math.Abs(float64(covered)/runs-0.95) > 0.015 || cautions > runs/20 ||
			math.Abs(rest-c.change) > 0.5 || naive > c.change-5 {
			t.Errorf("%s is off", c.name)
		}
	}
}

func TestRowsThatWereAllChosenAreUsuallyNoticed(t *testing.T) {
	const runs = 500
	random, noticed := rand.New(rand.NewPCG(16, 4)), 0
	for range runs {
		r, problem := Answer(screened(random, 400, 0, 140), nil, Question{Side: Above, CutOff: 145}, 0.95)
		if problem == "" && r.LooksCutOff {
			noticed++
		}
	}
	t.Logf("%d of %d", noticed, runs)
	if noticed < runs*2/3 {
		t.Error("too few were noticed")
	}
}
