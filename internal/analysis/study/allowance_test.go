package study

import (
	"math"
	"math/rand/v2"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// beside adds three groups, which have no bearing on y, and a control that drifts and has none either.
func beside(s *Study, inEras bool, random *rand.Rand) *Study {
	x, y := s.Set.Columns()
	group, control, drift := make([]float64, len(x)), make([]float64, len(x)), 0.0
	for i := range x {
		drift = 0.7*drift + random.NormFloat64()
		group[i], control[i] = float64(random.IntN(3)), drift
		if inEras {
			group[i] = float64(3 * i / len(x))
		}
	}
	data := dataset.FromColumns("test", table.Numbers(s.Column(0).Name, x), table.Numbers("y", y),
		table.Numbers("g", group), table.Numbers("z", control))
	a := dataset.Plotting(0, 1)
	a.Group, a.Control = 2, 3
	data.SetAnalysis(a)
	return New(data.Now())
}

func TestSlopesBesideOtherTermsAllowForFansAndMemory(t *testing.T) {
	t.Parallel()
	const runs = 500
	clean := func(random *rand.Rand) (x, y float64) { return random.NormFloat64(), random.NormFloat64() }
	for _, c := range []struct {
		name                                   string
		sample                                 func(*rand.Rand) *Study
		slope, minCover, maxDiffer, maxAllowed float64
	}{
		{"series", overTime("year", 60, 0.8, flat), 0, 0.9, 0.08, 1},
		{"eras", overTime("year", 60, 0.8, flat), 0, 0.9, 0.08, 1},
		{"short series", overTime("year", 15, 0.5, flat), 0, 0.87, 0.1, 1},
		{"fan", independent(200, lognormalFan), math.Exp(0.4 * 0.4 / 2), 0.85, 0.1, 1},
		{"clean", independent(30, clean), 0, 0.93, 0.07, 0.1}, // the test of a fan runs at 4%, and two more at about 3%
	} {
		random, seen := rand.New(rand.NewPCG(19, 1)), rates{}
		for range runs {
			s := beside(c.sample(random), c.name == "eras", random)
			g, _ := s.Groups()
			adjusted := s.fitPartial(s.isGroup).placed().Adjusted(0.95)
			for what, did := range map[string]bool{
				"common covers":    g.Parallel(0.95).Slope.CI.Contains(c.slope),
				"classical covers": g.Classical(0.95).Slope.CI.Contains(c.slope),
				"adjusted covers":  adjusted.Slope.CI.Contains(c.slope),
				"adjusted allowed": adjusted.Method != stats.Classical,
				"differ":           g.SlopesDiffer(0.95), "classical differ": g.Classical(0.95).EqualSlopesP.V < 0.05,
				"allowed": !g.OfSlope.IsClassical(),
			} {
				if did {
					seen[what] += 1.0 / runs
				}
			}
		}
		t.Logf("%s: %v", c.name, seen)
		seen.atLeast(t, "common covers", c.minCover)
		seen.atLeast(t, "adjusted covers", c.minCover)
		seen.atMost(t, "adjusted allowed", c.maxAllowed)
		seen.atMost(t, "differ", c.maxDiffer)
		seen.atMost(t, "allowed", c.maxAllowed)
	}
}
