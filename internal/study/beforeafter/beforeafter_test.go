package beforeafter

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"fulcrum/internal/dataset"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
)

// screened reads people twice: a true value of 125 ± 12, errors of ± 9, and a real change. It keeps first readings from least up.
func screened(random *rand.Rand, people int, change, least float64) *study.Study {
	var x, y []float64
	for range people {
		truth := 125 + 12*random.NormFloat64()
		first, second := truth+9*random.NormFloat64(), truth+9*random.NormFloat64()+change
		if first >= least {
			x, y = append(x, first), append(y, second)
		}
	}
	return study.New(dataset.FromColumns("test", table.Numbers("x", x), table.Numbers("y", y)).Now())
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
			r, err := Answer(screened(random, c.people, c.change, c.least), nil, c.question, 0.95)
			if err != nil {
				t.Fatal(err)
			}
			rest, naive = rest+r.Rest/runs, naive+r.Change/runs
			if r.ShiftCI.Contains(c.change) {
				covered++
			}
			if r.Caution() != "" {
				cautions++
			}
		}
		t.Logf("%s: %d of %d cover, with %d cautions; the change averages %.2f and the rest %.2f",
			c.name, covered, runs, cautions, naive, rest)
		if math.Abs(float64(covered)/runs-0.95) > 0.015 || cautions > runs/20 || math.Abs(rest-c.change) > 0.5 || naive > c.change-5 {
			t.Errorf("%s is off", c.name)
		}
	}
}

func TestRowsThatWereAllChosenAreUsuallyNoticed(t *testing.T) {
	const runs = 500
	random, noticed := rand.New(rand.NewPCG(16, 4)), 0
	for range runs {
		r, err := Answer(screened(random, 400, 0, 140), nil, Question{Side: Above, CutOff: 145}, 0.95)
		if err == nil && strings.Contains(r.Caution(), "look cut off") {
			noticed++
		}
	}
	t.Logf("%d of %d", noticed, runs)
	if noticed < runs*2/3 {
		t.Error("too few were noticed")
	}
}

func TestUnlikeColumnsAreNamed(t *testing.T) {
	x := []float64{1, 2, 3, 4, 5, 6, 7, 8}
	for want, y := range map[string][]float64{
		"go with lower":       {8, 7, 6, 5, 5, 3, 2, 1},
		"move away":           {10, 21, 29, 40, 52, 60, 69, 80},
		"standard deviations": {4.1, 4.3, 4.2, 4.4, 4.6, 4.5, 4.8, 4.7},
		"far apart":           {101, 103, 102, 104, 106, 105, 108, 107},
	} {
		s := study.New(dataset.FromColumns("test", table.Numbers("x", x), table.Numbers("y", y)).Now())
		r, err := Answer(s, nil, Question{Side: Above, CutOff: 6}, 0.95)
		if err != nil || !strings.Contains(r.Caution(), want) || strings.Contains(r.Verdict(), "real change") {
			t.Errorf("%s: %v, %q, %q", want, err, r.Caution(), r.Verdict())
		}
	}
}
