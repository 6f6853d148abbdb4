package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/dataset"
	"fulcrum/internal/load"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
)

func ofSample(t *testing.T, name string) *Study {
	t.Helper()
	data, err := load.BuiltIn(name, dataset.Request{})
	if err != nil {
		t.Fatal(err)
	}
	return New(data.Now())
}

// simulated has x even on 1 to 10, and y made from x and a standard normal error.
func simulated(random *rand.Rand, n int, y func(x, e float64) float64) *Study {
	xs, ys := make([]float64, n), make([]float64, n)
	for i := range xs {
		xs[i] = 1 + 9*random.Float64()
		ys[i] = y(xs[i], random.NormFloat64())
	}
	return of(xs, ys)
}

func of(x, y []float64) *Study {
	return New(dataset.FromColumns("test", table.Numbers("x", x), table.Numbers("y", y)).Now())
}

func kinds(s *Study) (found []FindingKind) {
	for _, f := range s.Diagnose().Findings {
		found = append(found, f.Kind)
	}
	return slices.Compact(found)
}

func TestFindingsOnTheSamples(t *testing.T) {
	for name, want := range map[string]FindingKind{
		"anscombe-2": Curve, "content-diversity": Curve, "anscombe-3": Outlier, "anscombe-4": Influential,
		"mammals": Curve, "florida-2000": Outlier, "stars": Influential, "anscombe-1": "", "poverty-er": "", "shoe-height": "",
	} {
		if got := kinds(ofSample(t, name)); want == "" && got != nil || want != "" && !slices.Contains(got, want) {
			t.Errorf("%s: found %v, want %q", name, got, want)
		}
	}
}

func TestEachFindingFiresInAboutOneCleanSampleInTwentyAtMost(t *testing.T) {
	const runs = 2500
	for _, n := range []int{5, 8, 11, 25, 100} {
		t.Run(fmt.Sprint("n=", n), func(t *testing.T) {
			t.Parallel()
			random, fired := rand.New(rand.NewPCG(uint64(n), 1)), map[FindingKind]int{}
			x, y := make([]float64, n), make([]float64, n)
			for range runs {
				for i := range x {
					x[i] = random.NormFloat64()
					y[i] = x[i] + random.NormFloat64()
				}
				for _, kind := range kinds(of(x, y)) {
					fired[kind]++
				}
			}
			t.Logf("of %d: %v", runs, fired)
			for kind, count := range fired {
				// 5%, and three standard errors of the simulation, as 25 shares are compared.
				if share := float64(count) / runs; share > 0.05+3*math.Sqrt(0.05*0.95/runs) {
					t.Errorf("%s fires in %.1f%%", kind, 100*share)
				}
			}
		})
	}
}

func TestRealDeparturesAreUsuallyFoundAndTinyOnesNever(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for kind, y := range map[FindingKind]func(x, e float64) float64{
		Fan:       func(x, e float64) float64 { return x + x*e },
		Curve:     func(x, e float64) float64 { return 0.1*x*x + e },
		NonNormal: func(x, e float64) float64 { return x + math.Exp(e) },
	} {
		found := 0
		for range 50 {
			if slices.Contains(kinds(simulated(random, 100, y)), kind) {
				found++
			}
		}
		if found < 42 {
			t.Errorf("%s was found in only %d of 50", kind, found)
		}
	}
	slight := simulated(random, 300_000, func(x, e float64) float64 { return 0.005*x*x + (1+0.005*x)*(e+0.02*e*e) })
	if got := slices.DeleteFunc(kinds(slight), func(k FindingKind) bool { return k == Outlier }); len(got) > 0 {
		t.Errorf("significant but trifling departures gave %v", got)
	}
}

func TestTheFourGiantsHideOneAnother(t *testing.T) {
	s := ofSample(t, "stars")
	group := s.hiddenGroup()
	if group == nil || !slices.Equal(group.Rows, points.Rows{10, 19, 29, 33}) {
		t.Fatalf("found %+v, want rows 11, 20, 30 and 34", group)
	}
	want := "Rows 11, 20, 30 and 34 hide one another: none has a Cook's D above 0.42, " +
		"yet without them the slope turns from -0.4133 to +2.047."
	if got := s.HiddenText(group); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestALoneOutlierAmongManyRanksFirst(t *testing.T) {
	for _, far := range [][2]float64{{9, 400}, {1e6, 0}, {1e20, -1e20}} {
		x, y := simulated(rand.New(rand.NewPCG(1, 1)), 150_000, func(x, e float64) float64 { return x + e }).Set.Columns()
		x[140_000], y[140_000] = far[0], far[1]
		if ranked := of(x, y).Extremes(3).Influential; len(ranked) == 0 || ranked[0].Row != 140_000 {
			t.Errorf("with a point at %v the ranking is %+v", far, ranked)
		}
	}
}

func TestRankingIsByCooksD(t *testing.T) {
	s := ofSample(t, "galton")
	var all []float64
	for p := range s.Set.All() {
		all = append(all, s.Influence(p.Row).CooksD.V)
	}
	slices.Sort(all)
	for i, r := range s.Extremes(20).Influential {
		if want := all[len(all)-1-i]; r.CooksD.V != want {
			t.Fatalf("rank %d has D = %v, want %v", i+1, r.CooksD.V, want)
		}
	}
}

func TestOnlyARealReversalIsReported(t *testing.T) {
	for name, want := range map[string]bool{"penguins": true, "anscombe": false, "dutch-schools": false, "shoe-reading": false} {
		if groups, err := ofSample(t, name).Groups(); err != nil || (groups.Finding != nil && groups.Finding.Kind == Reversal) != want {
			t.Errorf("%s: %+v, %v", name, groups.Finding, err)
		}
	}
}

func TestABendIsNamedForWhatItDoesAtTheEnds(t *testing.T) {
	for name, c := range map[string]struct {
		y    func(x float64) float64
		want string
	}{
		"logistic":            {func(x float64) float64 { return 1 / (1 + math.Exp(10-2*x)) }, "an S"},
		"logistic off centre": {func(x float64) float64 { return 1 / (1 + math.Exp(8.6-2*x)) }, "an S"},
		"falling cubic":       {func(x float64) float64 { return (5 - x) * (5 - x) * (5 - x) }, "an S"},
		"root":                {math.Sqrt, "an arch"},
		"growth":              {func(x float64) float64 { return math.Exp(x / 3) }, "a valley"},
	} {
		var x, y []float64
		for i := 1.0; i <= 40; i++ {
			x, y = append(x, i/4), append(y, c.y(i/4))
		}
		if check := of(x, y).Diagnose().Checks[0]; check.Verdict != Seen || !strings.Contains(check.Text, c.want) {
			t.Errorf("%s: got %+v, want %q", name, check, c.want)
		}
	}
}
