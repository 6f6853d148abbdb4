package pairs

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/stat"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMatricesAgreeWithR(t *testing.T) {
	var want map[string][][]float64
	if err := json.Unmarshal(must(os.ReadFile("testdata/airquality.json")), &want); err != nil {
		t.Fatal(err)
	}
	data := must(disk.Open(t.Context(), "testdata/airquality.csv", dataset.Request{})).Now()
	for _, method := range []string{"pearson", "spearman"} {
		m := must(New(t.Context(), data, method == "spearman"))
		for y, row := range want[method] {
			for x, r := range row {
				if p := m.At(x, y); !(math.Abs(p.R.V-r) < 1e-13) || float64(p.N) != want["n"][y][x] {
					t.Errorf("%s: %+v, and R gives %v", method, p, r)
				}
			}
		}
	}
}

// The shared rows are 1, 2, 3 against 1, 3, 2, whose r is exactly 1/2.
func TestAHugeValueInARowThatIsNotSharedCostsNoDigits(t *testing.T) {
	na := math.NaN()
	m := must(New(t.Context(), dataset.FromColumns("",
		table.Numbers("a", []float64{1, 2, 3, 1e12}), table.Numbers("b", []float64{1, 3, 2, na}),
		table.Numbers("flat", []float64{7, 7, 7, 9}), table.Numbers("late", []float64{na, na, na, 1}),
	).Now(), false))
	if r := m.At(0, 1).R; math.Abs(r.V-0.5) > 1e-15 {
		t.Errorf("r is %v", r)
	}
	if flat, late := m.At(1, 2), m.At(1, 3); flat.R.OK() || late.R.OK() || late.N != 0 {
		t.Errorf("a constant gives %v, and no rows give %v", flat.R, late.R)
	}
}

// normalTable has columns that share one factor, and a text column that has nothing to do with them.
func normalTable(random *rand.Rand, rows, columns int, missing float64) dataset.Snapshot {
	factor, kinds := make([]float64, rows), make([]string, rows)
	for row := range rows {
		factor[row], kinds[row] = random.NormFloat64(), []string{"a", "b", "c"}[random.IntN(3)]
	}
	var all []*table.Column
	for j := range columns {
		values, loading := make([]float64, rows), 2*random.Float64()-1
		for row := range values {
			values[row] = 2*loading*factor[row] + random.NormFloat64()
			if random.Float64() < missing {
				values[row] = math.NaN()
			}
		}
		all = append(all, table.Numbers(fmt.Sprint("v", j), values))
	}
	return dataset.FromColumns("", append(all, table.Texts("kind", kinds))...).Now()
}

func TestACleanTableSeldomGetsAMark(t *testing.T) {
	const tables = 300
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][2]int{{12, 4}, {30, 12}, {150, 8}} {
		marked := 0
		for range tables {
			marked += min(1, len(must(New(t.Context(), normalTable(random, size[0], size[1], 0.05), false)).Marked()))
		}
		t.Logf("%d rows by %d columns: %d of %d tables", size[0], size[1], marked, tables)
		if marked > tables*8/100 { // 5% is about two standard errors below this
			t.Errorf("%d rows by %d columns: %d of %d tables have a mark", size[0], size[1], marked, tables)
		}
	}
}

func TestMarksAreFoundInALargeTable(t *testing.T) {
	const rows = 20_000
	data := normalTable(rand.New(rand.NewPCG(2, 2)), rows, 6, 0.1)
	v := func(j int) []float64 { return data.Column(j).Values }
	v(0)[777], v(1)[777] = 5000, -5000
	for row := range rows {
		v(3)[row] += v(2)[row] * v(2)[row]
		shift := float64(data.Column(6).Text(row)[0]-'a') * 20
		v(4)[row], v(5)[row] = v(4)[row]+shift, v(5)[row]+3*v(4)[row]-shift
	}
	m := must(New(t.Context(), dataset.New(data.Source, data.Analysis).Now(), false))
	got := []MarkKind{m.At(0, 1).Mark.Kind, m.At(2, 3).Mark.Kind, m.At(4, 5).Mark.Kind}
	if !slices.Equal(got, []MarkKind{OneRow, Bend, Groups}) || !m.At(0, 1).Mark.Rows.Has(777) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkAllPairs(b *testing.B) {
	for _, missing := range []float64{0, 0.05} {
		data := normalTable(rand.New(rand.NewPCG(1, 1)), 100_000, 100, missing)
		b.Run(fmt.Sprint("missing=", missing), func(b *testing.B) {
			for b.Loop() {
				must(New(b.Context(), data, false))
			}
		})
	}
}

// The cases are (0, 0) three times, (1, 1) three times and (0, 1) twice, whose r is 9/15.
func TestCountsAreUsed(t *testing.T) {
	d := dataset.FromColumns("",
		table.Numbers("a", []float64{0, 1, 0, 1}), table.Numbers("b", []float64{0, 1, 1, 0}),
		table.Numbers("cases", []float64{3, 3, 2, 0}))
	d.SetAnalysis(d.Analysis().With(dataset.RoleCount, 2))
	m := must(New(t.Context(), d.Now(), false))
	if p := m.At(0, 1); len(m.Columns) != 2 || p.N != 3 || !(math.Abs(p.R.V-0.6) < 1e-14) {
		t.Errorf("%d columns: %+v", len(m.Columns), p)
	}
	if r, _ := Against(t.Context(), d.Now(), dataset.RoleY, []int{0}); !(math.Abs(r[0].V-0.6) < 1e-14) {
		t.Errorf("the picker has %v", r)
	}
}

// endsAfter is a context that ends once it has been asked so many times.
type endsAfter struct {
	context.Context
	left *atomic.Int64
}

func (c endsAfter) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestAMatrixCanBeStoppedAtAnyStep(t *testing.T) {
	data, err := load.BuiltIn("penguins", dataset.Request{})
	if err != nil {
		t.Fatal(err)
	}
	for steps := int64(0); ; steps++ {
		ctx := endsAfter{t.Context(), new(atomic.Int64)}
		ctx.left.Store(steps)
		m, err := New(ctx, data.Now(), false)
		if err != nil {
			continue
		}
		if k := int64(len(m.Columns)); steps < k*(k+1) || len(m.Marked()) == 0 {
			// Each pair is correlated, and then marked.
			t.Errorf("it looked at its context %d times, and marked %d pairs", steps, len(m.Marked()))
		}
		return
	}
}

func TestAnRThatAFewRowsMakeTogetherIsMarked(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	x, y := make([]float64, 75), make([]float64, 75)
	for i := range x {
		x[i], y[i] = random.NormFloat64(), random.NormFloat64()
		if i < 10 {
			x[i], y[i] = x[i]+15, y[i]+15
		}
	}
	data := dataset.FromColumns("", table.Numbers("x", x), table.Numbers("y", y)).Now()
	p := must(New(t.Context(), data, false)).At(0, 1)
	if want := stat.Correlation(x[10:], y[10:], nil); p.Mark.Kind != FewRows || len(p.Mark.Rows) != 10 ||
		p.Mark.Rows[9] != 9 || math.Abs(p.Mark.R.V-want) > 1e-12 || p.RowEffect() != Makes {
		t.Errorf("the mark is %+v, and without the ten rows r is %v", p.Mark, want)
	}
}
