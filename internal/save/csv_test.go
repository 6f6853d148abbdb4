package save

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/dataset"
	"fulcrum/internal/load"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/samples"
)

// Every table here is constructed, apart from the samples.

func open(t testing.TB, csv string, request dataset.Request) *dataset.Dataset {
	t.Helper()
	d, err := load.Read(context.Background(), strings.NewReader(csv), &dataset.Source{Kind: dataset.FromPipe, Name: "test"}, request)
	if err != nil {
		t.Fatalf("%v in\n%.2000s", err, csv)
	}
	return d
}

func on(x, y string) dataset.Request {
	return dataset.Request{Columns: dataset.Columns[string]{X: x, Y: y}}
}

func saved(t testing.TB, d *dataset.Dataset, withFit bool) string {
	t.Helper()
	var out strings.Builder
	must(t, CSV(&out, study.New(d.Settled()), withFit))
	return out.String()
}

func plottedPoints(d *dataset.Dataset) (list []string) {
	set := d.Settled().Set
	for row := range remaining(set) {
		p := set.At(row)
		list = append(list, fmt.Sprint(p.X, p.Y, p.State))
	}
	return list
}

// roundTrip checks that the saved file opens, with no flags, on the same points,
// and that saving it again changes nothing.
func roundTrip(t *testing.T, d *dataset.Dataset, withFit bool) string {
	t.Helper()
	first := saved(t, d, withFit)
	reopened := open(t, first, dataset.Request{})
	if !slices.Equal(plottedPoints(reopened), plottedPoints(d)) {
		t.Fatalf("other points come from\n%.2000s", first)
	}
	if second := saved(t, reopened, withFit); second != first {
		t.Fatalf("saved\n%.2000s\nand then\n%.2000s", first, second)
	}
	return first
}

func TestEditsAndFit(t *testing.T) {
	d := open(t, "name,x,y,code\n=SUM(A1),0,0,007\n\"b, c\",1,9,010\ngone,5,5,011\nout,4,1,012\nno y,3,,013\n", dataset.Request{})
	must(t, d.Do(d.Now().Place(1, 1, 3)))
	must(t, d.Do(dataset.Edit{Op: dataset.Delete, Rows: points.Rows{2}}))
	must(t, d.Do(dataset.Edit{Op: dataset.Drop, Rows: points.Rows{3}}))
	must(t, d.Do(d.Now().Place(5, 2, 3)))
	// (0, 0), (1, 3) and (2, 3) give y = 0.5 + 1.5x.
	const want = `name,x,y,code,dropped,fitted,residual
'=SUM(A1),0,0,007,FALSE,0.5,-0.5
"b, c",1,3,010,FALSE,2,1
out,4,1,012,TRUE,6.5,-5.5
no y,3,,013,FALSE,5,
,2,3,,FALSE,3.5,-0.5
`
	if got := roundTrip(t, d, true); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestReopensOnThePlottedColumns(t *testing.T) {
	const wide = "id,name,a,b,day\n1,p,10,2,2020-01-01\n2,q,-100,3,2020-01-03\n3,r,1000,7,2020-02-01\n4,s,5,1,2020-03-01\n"
	logs := func(r dataset.Request) dataset.Request { r.LogX, r.LogY = true, true; return r }
	for _, c := range []struct {
		csv     string
		request dataset.Request
		swap    bool
		header  string
	}{
		{wide, on("", ""), false, "id,name,a,b,day,dropped"},
		{wide, on("b", "a"), false, "b,a,id,name,day,dropped"},
		{wide, on("day", "b"), false, "day,b,id,name,a,dropped"},
		{wide, on("day", "b"), true, "b,day in days,id,name,a,day,dropped"},
		{wide, on("id", "b"), false, "plotted id values,b,id,name,a,day,dropped"},
		{wide, on("b", "id"), false, "b,plotted id values,id,name,a,day,dropped"},
		{wide, on("a", "a"), false, "a,plotted a values,id,name,b,day,dropped"},
		{wide, logs(on("a", "b")), false, "log10(a),log10(b),id,name,a,b,day,dropped"},
		{wide, logs(on("b", "b")), false, "log10(b),log10(b)_2,id,name,a,b,day,dropped"},
		{"log10(a),a,b\n1,10,1\n2,100,10\n3,1000,1\n", logs(on("a", "b")), false, "log10(a),log10(b),a,b,dropped"},
		{"log10(a),a,b\n1,10,1\n2,100,10\n9,1000,1\n", logs(on("a", "b")), false, "log10(a)_2,log10(b),log10(a),a,b,dropped"},
		{",a,b\n0,1,2\n1,3,5\n2,4,4\n", on("", ""), false, "a,b,column 1,dropped"},
		{"x,y,dropped\n1,2,5\n2,4,6\n3,5,9\n", on("", ""), false, "x,y,dropped_2,dropped"},
		{"x,y,dropped\n1,2,5\n2,4,6\n3,5,9\n", on("dropped", "y"), false, "dropped_2,y,x,dropped"},
	} {
		t.Run(c.header, func(t *testing.T) {
			d := open(t, c.csv, c.request)
			if c.swap {
				d.SetAnalysis(d.Analysis().Swapped())
			}
			must(t, d.Do(dataset.Edit{Op: dataset.Drop, Rows: points.Rows{0}}))
			roundTrip(t, d, true)
			if header, _, _ := strings.Cut(roundTrip(t, d, false), "\n"); header != c.header {
				t.Errorf("header = %s", header)
			}
		})
	}
}

func TestUsersOwnFitColumnsAreKept(t *testing.T) {
	d := open(t, "x,y,fitted,residual\n0,0,7,8\n1,3,7,8\n2,3,7,9\n", dataset.Request{})
	const want = "x,y,fitted,residual,dropped,fitted_2,residual_2\n0,0,7,8,FALSE,0.5,-0.5\n1,3,7,8,FALSE,2,1\n2,3,7,9,FALSE,3.5,-0.5\n"
	if got := roundTrip(t, d, true); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEarlierFitColumns(t *testing.T) {
	const earlier = "x,y,dropped,fitted,residual\n0,0,FALSE,0.5,-0.5\n1,3,FALSE,2,1\n2,3,FALSE,3.5,-0.5\n"
	d := open(t, earlier, dataset.Request{})
	must(t, d.Do(d.Now().Place(2, 2, 6)))
	if got, want := saved(t, d, false), "x,y,dropped,fitted,residual\n0,0,FALSE,0,0\n1,3,FALSE,3,0\n2,6,FALSE,6,0\n"; got != want {
		t.Errorf("stale values must be brought up to date; got\n%s", got)
	}
	got := roundTrip(t, open(t, earlier, on("fitted", "residual")), true)
	if !strings.HasPrefix(got, "fitted,residual,x,y,dropped,fitted_2,residual_2\n0.5,-0.5,") {
		t.Errorf("plotted values are data; got\n%s", got)
	}
}

func TestBlankChart(t *testing.T) {
	d, err := load.BuiltIn(dataset.Blank, dataset.Request{})
	must(t, err)
	if got := roundTrip(t, d, false); got != "x,y,dropped\n" {
		t.Errorf("got %q", got)
	}
	must(t, d.Do(d.Now().Place(0, 1, 2)))
	if got := roundTrip(t, d, true); got != "x,y,dropped,fitted,residual\n1,2,FALSE,,\n" {
		t.Errorf("got %q", got)
	}
}

func TestLeanTableIsRefused(t *testing.T) {
	d := open(t, "a,b,c\n1,2,3\n4,5,7\n", dataset.Request{Lean: true})
	if CSV(io.Discard, study.New(d.Settled()), false) == nil {
		t.Error("column c would be saved empty")
	}
}

func TestEverySample(t *testing.T) {
	for _, sample := range samples.All() {
		d, err := load.BuiltIn(sample.Name, dataset.Request{})
		must(t, err)
		must(t, d.Do(dataset.Edit{Op: dataset.Drop, Rows: points.Rows{1}}))
		roundTrip(t, d, true)
		d.SetAnalysis(d.Analysis().Swapped())
		roundTrip(t, d, true)
	}
}

func noise(random *rand.Rand, rows int) []float64 {
	values := make([]float64, rows)
	for i := range values {
		values[i] = random.NormFloat64() * math.Pow10(random.IntN(30)-15)
	}
	return values
}

func TestRandomEditsSurviveExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rows := range []int{50, 500, 2*points.BlockSize + 9} {
		late := noise(random, rows)
		for i := range rows / 2 {
			late[i] = math.NaN()
		}
		d := dataset.FromColumns("noise", table.Numbers("late", late), table.Numbers("a", noise(random, rows)), table.Numbers("b", noise(random, rows)))
		for _, row := range random.Perm(rows)[:20] {
			v := noise(random, 2)
			must(t, d.Do([]dataset.Edit{
				{Op: dataset.Drop, Rows: points.Rows{row}}, {Op: dataset.Delete, Rows: points.Rows{row}},
				d.Now().Place(row, v[0], v[1]), d.Now().Place(d.Now().Set.Len(), v[0], v[1]),
			}[random.IntN(4)]))
		}
		roundTrip(t, d, true)
		axes := d.Analysis()
		axes.X, axes.Y = 1, 2
		d.SetAnalysis(axes)
		roundTrip(t, d, true)
	}
}

func BenchmarkCSVMillionRows(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	d := dataset.FromColumns("noise", table.Numbers("x", noise(random, 1e6)), table.Numbers("y", noise(random, 1e6)))
	for b.Loop() {
		must(b, CSV(io.Discard, study.New(d.Settled()), false))
	}
}
