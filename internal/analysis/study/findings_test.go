package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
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
	return OfPoints(xs, ys)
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
		"mammals": Curve, "florida-2000": Outlier, "stars": Influential, "anscombe-1": "",
		"poverty-er": "", "shoe-height": "",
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
				for _, kind := range kinds(OfPoints(x, y)) {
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

func TestALoneOutlierAmongManyRanksFirst(t *testing.T) {
	for _, far := range [][2]float64{{9, 400}, {1e6, 0}, {1e20, -1e20}} {
		x, y := simulated(rand.New(rand.NewPCG(1, 1)), 150_000,
			func(x, e float64) float64 { return x + e }).Set.Columns()
		x[140_000], y[140_000] = far[0], far[1]
		if ranked := OfPoints(x, y).Extremes(3).Influential; len(ranked) == 0 || ranked[0].Row != 140_000 {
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
	for name, want := range map[string]bool{"penguins": true, "anscombe": false, "dutch-schools": false,
		"shoe-reading": false} {
		if groups, err := ofSample(t, name).Groups(); err != nil ||
			(groups.Finding != nil && groups.Finding.Kind == Reversal) != want {
			t.Errorf("%s: %+v, %v", name, groups.Finding, err)
		}
	}
}

func TestASeriesIsJudgedInOrderOfTimeUnlessTheUserSaysOtherwise(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	x, y := overTime("year", 80, 0.9, flat)(random).Set.Columns()
	infer := func(name string, series dataset.Series, x []float64) *Inference {
		s := analysed(func(a *dataset.Analysis) { a.Series = series }, table.Numbers(name, x), table.Numbers("y", y))
		return s.Infer(s.Diagnose(), 0.95)
	}
	inOrder, repeated := infer("year", "", x), make([]float64, len(x))
	for i := range x {
		repeated[i] = math.Floor(x[i] / 4)
	}
	got := []stats.Method{
		inOrder.Method, infer("dose", "yes", x).Method, infer("year", "yes", repeated).Method,
		infer("year", "no", x).Method, infer("dose", "", x).Method, infer("year", "", repeated).Method,
	}
	if slices.ContainsFunc(got[:3], func(m stats.Method) bool { return m != stats.Serial }) ||
		slices.Contains(got[3:], stats.Serial) {
		t.Errorf("the methods are %v", got)
	}
	random.Shuffle(len(x), func(i, j int) { x[i], x[j], y[i], y[j] = x[j], x[i], y[j], y[i] })
	if shuffled := infer("year", "", x); math.Abs(shuffled.DF-inOrder.DF) > 1e-9 {
		t.Errorf("shuffled rows give %v degrees of freedom, and rows in order %v", shuffled.DF, inOrder.DF)
	}
}

// sites has four groups whose means climb by lift for each unit of x, and a slope of within inside each.
func sites(random *rand.Rand, lift, within float64) *Groups {
	var x, y []float64
	var site []string
	for i := range 80 {
		centre, dx := float64(3*(i%4)), random.NormFloat64()
		x, y = append(x, centre+dx), append(y, lift*centre+within*dx+random.NormFloat64())
		site = append(site, strconv.Itoa(i%4))
	}
	s := analysed(func(a *dataset.Analysis) { a.Group = 2 }, table.Numbers("x", x), table.Numbers("y", y),
		table.Texts("site", site))
	groups, _ := s.Groups()
	return groups
}

func TestASlopeThatVanishesWithinGroupsIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, c := range []struct {
		lift, within float64
		least, most  int // of 200
	}{{1, 0.14, 190, 200}, {1, 1, 0, 0}, {0.1, 0.1, 0, 10}, {0, 0, 0, 10}} {
		found := 0
		for range 200 {
			if f := sites(random, c.lift, c.within).Finding; f != nil && f.Kind == Confounded {
				found++
			}
		}
		if found < c.least || found > c.most {
			t.Errorf("%+v: found in %d", c, found)
		}
	}
}

// analysed is a study of the first two columns, after a change to the analysis.
func analysed(change func(*dataset.Analysis), columns ...*table.Column) *Study {
	data := dataset.FromColumns("test", columns...)
	a := data.Analysis()
	if change != nil {
		change(&a)
	}
	data.SetAnalysis(a)
	return New(data.Now())
}
