package beforeafter

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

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
			rest, naive = rest+r.Rest()/runs, naive+r.Change/runs
			if r.Shift.CI.Contains(c.change) {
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

// scores draws a person's two readings, with no real change.
type scores func(*rand.Rand) (first, second float64)

// normal scores have a standard deviation of 15, and correlate 0.7.
func normal(random *rand.Rand) (first, second float64) {
	truth, luck := 125+15*math.Sqrt(0.7)*random.NormFloat64(), 15*math.Sqrt(0.3)
	return truth + luck*random.NormFloat64(), truth + luck*random.NormFloat64()
}

func lognormal(random *rand.Rand) (first, second float64) {
	first, second = normal(random)
	return math.Exp((first - 125) / 20), math.Exp((second - 125) / 20)
}

func counts(random *rand.Rand) (first, second float64) {
	poisson := distuv.Poisson{Lambda: distuv.Gamma{Alpha: 3, Beta: 1, Src: random}.Rand(), Src: random}
	return poisson.Rand(), poisson.Rand()
}

// capped is an easy test, on which a sixth get full marks.
func capped(random *rand.Rand) (first, second float64) {
	first, second = normal(random)
	return min(first, 140), min(second, 140)
}

func TestTheVerdictIsAboutTheChosen(t *testing.T) {
	const runs = 400
	for _, c := range []struct {
		name           string
		draw           scores
		people, chosen int
		mean           float64 // if set, the data hold only the chosen
		effect, drift  float64
		verdict        Verdict
		least, most    float64
	}{
		{"only the chosen improve", normal, 200, 40, 0, -8, 0, ChosenChanged, 0.8, 1},
		{"everyone drifts", normal, 200, 40, 0, 0, 2, ChosenChanged, 0, 0.07},
		{"everyone drifts", normal, 200, 40, 0, 0, 2, AllChanged, 0.4, 1},
		{"one is chosen", normal, 30, 1, 0, 0, 0, ChosenChanged, 0, 0.07},
		{"two are chosen", normal, 30, 2, 0, 0, 0, ChosenChanged, 0, 0.07},
		{"five are chosen", normal, 100, 5, 0, 0, 0, ChosenChanged, 0, 0.09},
		{"skewed", lognormal, 200, 40, 0, 0, 0, ChosenChanged, 0, 0.05},
		{"skewed", lognormal, 200, 40, 0, 0, 0, AllChanged, 0, 0.05},
		{"skewed, and many", lognormal, 1000, 200, 0, 0, 0, ChosenChanged, 0, 0.06},
		{"counts", counts, 200, 40, 0, 0, 0, ChosenChanged, 0, 0.05},
		{"capped", capped, 200, 40, 0, 0, 0, ChosenChanged, 0, 0.1},
		{"skewed, only the chosen", lognormal, 200, 40, math.Exp(0.75 * 0.75 / 2), 0, 0, ChosenChanged, 0, 0.06},
		{"counts, only the chosen", counts, 200, 40, 3, 0, 0, ChosenChanged, 0, 0.06},
	} {
		random, given := rand.New(rand.NewPCG(26, 1)), 0.0
		for range runs {
			x, y := make([]float64, c.people), make([]float64, c.people)
			for i := range x {
				x[i], y[i] = c.draw(random)
			}
			q := Question{Above, slices.Sorted(slices.Values(x))[c.people-c.chosen], c.mean != 0, c.mean}
			for i := range x {
				if y[i] += c.drift; q.Chooses(x[i]) {
					y[i] += c.effect
				} else if q.HasPopulationMean {
					x[i] = math.NaN()
				}
			}
			if r, _ := Answer(study.OfPoints(x, y), nil, q, 0.95); r.Verdict == c.verdict {
				given += 1.0 / runs
			}
		}
		t.Logf("%s: %s in %.3f", c.name, c.verdict, given)
		if given < c.least || given > c.most {
			t.Errorf("%s: %s in %.3f of samples", c.name, c.verdict, given)
		}
	}
}

// The bend is too slight for a finding, but among so many rows it would pass for a step.
func TestASlightBendIsNotTakenForAChange(t *testing.T) {
	random, x, y := rand.New(rand.NewPCG(26, 4)), make([]float64, 5000), make([]float64, 5000)
	for i := range x {
		x[i], y[i] = normal(random)
		y[i] += 0.004 * (x[i] - 125) * (x[i] - 125)
	}
	s := study.OfPoints(x, y)
	r, _ := Answer(s, s.Diagnose(), Question{Side: Above, CutOff: 145}, 0.95)
	if s.Diagnose().Has(study.Curve) || r.Extra.CI.Contains(0) || r.Verdict != DependsOnScale {
		t.Errorf("%s, with a step of %+v", r.Verdict, r.Extra.CI)
	}
}
