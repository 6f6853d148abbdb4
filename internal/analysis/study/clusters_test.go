package study

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// schools has no slope. Half of x's variance lies between the schools, and a share alike of y's.
func schools(count, size int, alike float64, change func(*dataset.Analysis)) func(*rand.Rand) *Study {
	return func(random *rand.Rand) *Study {
		var x, y, z []float64
		var school, district []string
		for g := range count {
			centre, height := random.NormFloat64(), math.Sqrt(alike)*random.NormFloat64()
			for range size {
				x = append(x, centre+random.NormFloat64())
				y, z = append(y, height+math.Sqrt(1-alike)*random.NormFloat64()), append(z, random.NormFloat64())
				school, district = append(school, "s"+strconv.Itoa(g)), append(district, "d"+strconv.Itoa(g%3))
			}
		}
		return analysed(change, table.Numbers("x", x), table.Numbers("y", y), table.Texts("school", school),
			table.Numbers("z", z), table.Texts("area", district))
	}
}

func TestClustersAreFoundSoThatAFalseSlopeIsSeldomClaimed(t *testing.T) {
	t.Parallel()
	got := simulate(t, 1000, 0, schools(20, 15, 0.2, nil))
	got.atLeast(t, "method cluster", 0.80)
	got.atMost(t, "slope found", 0.07)
	got.atMost(t, "classical covered", 0.80)
	got.atLeast(t, "band covers", 0.91)
	got.atMost(t, "curve", 0.05)
	got.atMost(t, "runs", 0.01)
	simulate(t, 1000, 0, schools(20, 15, 0, nil)).atMost(t, "clustered", 0.02)
	simulate(t, 1000, 0, schools(60, 2, 0, nil)).atMost(t, "clustered", 0.02)
	simulate(t, 50, 0, schools(20, 15, 0.5, func(a *dataset.Analysis) { a.NoClusters = true })).atMost(t,
		"clustered", 0)
}

func TestTheCommonAndAdjustedSlopesAllowForClusters(t *testing.T) {
	t.Parallel()
	const runs = 400
	sample := schools(20, 15, 0.3, func(a *dataset.Analysis) { a.Control, a.Group = 3, 4 })
	random, missed := rand.New(rand.NewPCG(4, 4)), map[string]int{}
	for range runs {
		s := sample(random)
		groups, _ := s.Groups()
		for what, p := range map[string]stats.Value{
			"common": groups.Parallel(0.95).Slope.P, "equal": groups.Parallel(0.95).EqualSlopesP,
			"adjusted": s.Partial().Adjusted(0.95).Slope.P,
		} {
			if p.V < 0.05 {
				missed[what]++
			}
		}
	}
	t.Log(missed)
	for what, count := range missed {
		if count > runs*85/1000 { // 5%, and three standard errors
			t.Errorf("the %s slope's test rejects in %d of %d", what, count, runs)
		}
	}
}

func TestColumnsThatAreNoClustersAreNotTaken(t *testing.T) {
	const n = 240
	random := rand.New(rand.NewPCG(5, 5))
	x, noise := make([]float64, n), make([]float64, n)
	for i := range x {
		x[i], noise[i] = float64(i), random.NormFloat64()
	}
	texts := func(name string, of func(i int) int) *table.Column {
		cells := make([]string, n)
		for i := range cells {
			cells[i] = "v" + strconv.Itoa(of(i))
		}
		return table.Texts(name, cells)
	}
	mixed := random.Perm(n)
	for name, c := range map[string]struct {
		x      string
		y      func(i int) float64
		column *table.Column
	}{
		"bands of x": {"dose", func(i int) float64 { return 5 * math.Sin(x[i]/10) },
			texts("site", func(i int) int { return i / 10 })},
		"the months of a series": {"date", func(i int) float64 { return 5 * math.Sin(float64(i%24)) },
			texts("season", func(i int) int { return i % 24 })},
		"stays in hospital": {"dose", func(i int) float64 { return float64(max(0, mixed[i]/10-14)) },
			texts("hospital", func(i int) int { return max(0, mixed[i]/10-14) })},
		"a few regions": {"dose", func(i int) float64 { return float64(mixed[i] % 10) },
			texts("region", func(i int) int { return mixed[i] % 10 })},
	} {
		y := slices.Clone(noise)
		for i := range y {
			y[i] += c.y(i)
		}
		if found := analysed(nil, table.Numbers(c.x, x), table.Numbers("y", y),
			c.column).Diagnose().Clusters; found != nil {
			t.Errorf("%s are taken for %d clusters", name, found.Count)
		}
	}
}

// Each subject has the same doses, so their different heights cancel in the slope, and its jackknife is the narrower.
func TestAColumnThatWasFoundNeverNarrowsAnInterval(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	var x, y []float64
	var subject []string
	for i := range 120 {
		x, y = append(x, float64(i%6)), append(y, 3*float64(i/6)+random.NormFloat64())
		subject = append(subject, "s"+strconv.Itoa(i/6))
	}
	for cluster, want := range map[int]stats.Method{table.None: stats.Classical, 2: stats.Cluster} {
		s := analysed(func(a *dataset.Analysis) { a.Cluster = cluster }, table.Numbers("dose", x),
			table.Numbers("y", y),
			table.Texts("subject", subject))
		d := s.Diagnose()
		if got := s.Infer(d, 0.95).Method; got != want || d.Clusters.Count != 20 || d.Has(Runs) ||
			!d.Clusters.Slope.P.OK() {
			t.Errorf("with column %d stated the method is %s, and the findings %v", cluster, got, d.Findings)
		}
	}
}

func TestOneClusterAloneNeverShowsASlope(t *testing.T) {
	s := schools(12, 10, 0.2, nil)(rand.New(rand.NewPCG(7, 7)))
	x, y := s.Set.Columns()
	for i := range x {
		if x[i] = 0; i < 10 {
			x[i], y[i] = 1, y[i]+50
		}
	}
	s = analysed(func(a *dataset.Analysis) { a.Cluster = 2 }, table.Numbers("treated", x),
		table.Numbers("y", y), s.Column(2))
	d := s.Diagnose()
	if in := s.Infer(d, 0.95); in.FindsSlope() || d.Clusters.Ranking(1)[0] != 0 || d.Clusters.Most.Fit.Exists() {
		t.Errorf("p is %v, and the clusters rank %v", in.Slope.P, d.Clusters.Ranking(3))
	}
}

func TestARowWithNoValueIsAClusterOfItsOwn(t *testing.T) {
	x, y := []float64{1, 2, 3, 4, 5, 6, 7, 9}, []float64{2, 1, 5, 3, 7, 4, 9, 8}
	se := func(cells ...string) float64 {
		s := analysed(func(a *dataset.Analysis) { a.Cluster = 2 }, table.Numbers("x", x), table.Numbers("y", y),
			table.Texts("g", cells))
		return s.Infer(s.Diagnose(), 0.95).Slope.SE.V
	}
	got, want := se("a", "a", "", "b", "b", "", "c", "c"), se("a", "a", "p", "b", "b", "q", "c", "c")
	if !(math.Abs(got-want) < 1e-14) {
		t.Errorf("the standard error is %v, and %v with the two rows named", got, want)
	}
}

func BenchmarkTenThousandClustersInAMillionRows(b *testing.B) {
	s := schools(10_000, 100, 0.2, nil)(rand.New(rand.NewPCG(1, 1)))
	without := *s
	without.Analysis.NoClusters = true
	b.Run("none", func(b *testing.B) {
		for b.Loop() {
			without.Diagnose()
		}
	})
	b.Run("found", func(b *testing.B) {
		for b.Loop() {
			data := dataset.New(s.Source, s.Analysis) // which keeps no grouping yet
			New(data.Now()).Diagnose()
		}
	})
}

func TestASlopeThatReversesWithinClustersIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	var x, y []float64
	var state []string
	for i := range 240 {
		centre, dx := float64(i/8)/3, random.NormFloat64()
		x, y = append(x, centre+dx), append(y, centre-dx+random.NormFloat64()/2)
		state = append(state, "s"+strconv.Itoa(i/8))
	}
	f := analysed(nil, table.Numbers("x", x), table.Numbers("y", y), table.Texts("state", state)).Lurker()
	if f == nil || f.Kind != Reversal || f.Column != 2 || math.Abs(f.Size+1) > 0.15 { // four standard errors
		t.Errorf("the finding is %+v, and the slope within states is -1", f)
	}
}

func TestRunsThatASortedCategoryMakesAreLaidToIt(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	var x, y []float64
	var sex []string
	for i := range 100 {
		x = append(x, float64(i%50)+random.Float64())
		y, sex = append(y, x[i]+float64(i/50)*8+random.NormFloat64()), append(sex, []string{"f", "m"}[i/50])
	}
	for group, want := range map[int]int{table.None: 1, 2: 0} {
		d := analysed(func(a *dataset.Analysis) { a.Group = group }, table.Numbers("length", x), table.Numbers("y", y),
			table.Texts("sex", sex)).Diagnose()
		if got := d.Checks[Independence].Findings; len(got) != want ||
			want == 1 && (got[0].Role == nil || got[0].Column != 2) {
			t.Errorf("with group %d the findings are %+v", group, got)
		}
	}
}
