package save

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/samples"
)

// Every table here is constructed, apart from the samples.

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, text string, request dataset.Request) *dataset.Dataset {
	t.Helper()
	d, err := load.Read(t.Context(), dataset.Source{Kind: dataset.FromPipe, Name: "test",
		Content: strings.NewReader(text)}, request)
	if err != nil {
		t.Fatalf("%v in\n%.2000s", err, text)
	}
	return d
}

// on makes a request for x and y, with flags such as "decimal=comma".
func on(x, y string, flags ...string) dataset.Request {
	r := dataset.Request{Columns: dataset.Columns[string]{X: x, Y: y}}
	for _, text := range flags {
		flag, value, _ := strings.Cut(text, "=")
		r.Options = append(r.Options, table.Setting{Flag: table.Flag(flag), Value: value})
	}
	return r
}

func saved(t testing.TB, d *dataset.Dataset, withFit bool) string {
	t.Helper()
	var out strings.Builder
	_, err := CSV(&out, study.New(d.Settled()), withFit)
	must(t, err)
	return out.String()
}

func do(t testing.TB, d *dataset.Dataset, op dataset.Op, rows ...int) {
	t.Helper()
	must(t, d.Do(dataset.Edit{Op: op, Rows: rows}))
}

// analysis is all that a reopened file must share with the work that it was saved from.
func analysis(d *dataset.Dataset) string {
	s := d.Settled()
	all := s.Alterations()
	var b strings.Builder
	fmt.Fprintln(&b, s.Analysis.Named(s.Table.Names()), s.Edited(), len(all.Added), all.Deleted)
	for _, m := range all.Moved {
		fmt.Fprintln(&b, s.Column(m.Column).Name, m.Old, m.New)
	}
	for row := range s.Set.Len() {
		if p := s.Set.At(row); p.State != points.Deleted {
			fmt.Fprintln(&b, p.X, p.Y, p.State, s.Label(row))
		}
	}
	return b.String()
}

// roundTrip checks that the saved file opens, with no flags, on the same analysis,
// and that saving it again changes no row.
func roundTrip(t *testing.T, d *dataset.Dataset, withFit bool) string {
	t.Helper()
	first := saved(t, d, withFit)
	reopened := open(t, first, dataset.Request{})
	if got, want := analysis(reopened), analysis(d); got != want {
		t.Fatalf("got\n%.600s\nwant\n%.600s\nfrom\n%.1000s", got, want, first)
	}
	rows := func(text string) string { return text[strings.IndexAny(text, "\r\n"):] }
	if second := saved(t, reopened, false); rows(second) != rows(first) && !withFit {
		t.Fatalf("saved\n%.1000s\nand then\n%.1000s", first, second)
	}
	return first
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEditsAndFit(t *testing.T) {
	d := open(t, "name,x,y,code\n=SUM(A1),0,0,007\n\"b, c\",1,9,010\ngone,5,5,011\nout,4,1,012\nno y,3,,013\n",
		dataset.Request{})
	must(t, d.Do(d.Now().Place(1, 1, 3)))
	do(t, d, dataset.Delete, 2)
	do(t, d, dataset.Drop, 3)
	must(t, d.Do(d.Now().Place(5, 2, 3)))
	// (0, 0), (1, 3) and (2, 3) give y = 0.5 + 1.5x.
	wantText(t, roundTrip(t, d, true), `name,x,y,code,fitted,residual,fulcrum_in_fit,`+
		`fulcrum_marks.v.2.label.name.x.x.y.y.rows.5.deleted.1.fit.fitted.fit.residual
'=SUM(A1),0,0,007,0.5,-0.5,TRUE,-
"b, c",1,3,010,2,1,TRUE,was.y=9
out,4,1,012,6.5,-5.5,FALSE,dropped
no y,3,,013,5,,FALSE,-
,2,3,,3.5,-0.5,TRUE,added
`)
}

func TestCellsAreWrittenAsTheyWereRead(t *testing.T) {
	rows := []string{
		"x,y,born,version,phone,code,debt,quarter,note,price,dropped",
		`1,2.50,3/15/45,1.10,+15550101,12E3,(1),2020 Q3,N/A,"$1,200",TRUE`,
		`2, 3 ,4/16/46,1.20,+15550102,13E3,(2),2020 Q4,-,$5,FALSE`,
		`3,-5,5/17/47,1.1,+15550103,1e1,-3,2021 Q1,"two` + "\n" + `lines",$ -,TRUE`,
	}
	d := open(t, strings.Join(rows, "\r\n"), on("x", "y", "dropped-column=data"))
	do(t, d, dataset.Drop, 1)
	wantText(t, roundTrip(t, d, false), rows[0]+",fulcrum_in_fit,fulcrum_marks.v.2.x.x.y.y.rows.3\r\n"+
		rows[1]+",TRUE,-\r\n"+rows[2]+",FALSE,dropped\r\n"+rows[3]+",TRUE,-\r\n")
}

func TestTheSourcesStyleIsKept(t *testing.T) {
	const marks = "fulcrum_marks.v.2."
	for name, c := range map[string]struct {
		text    string
		request dataset.Request
		want    string
	}{
		"decimal commas": {"größe;y\n1,5;2\n2,5;3\n", on("", ""),
			"\ufeffgröße;y;fulcrum_in_fit;" + marks +
				"x.gr_C3_B6_C3_9Fe.y.y.rows.2.read_read_as.gr_C3_B6_C3_9Fe_3Dcomma." +
				"read_read_as.y_3Dcomma\n1,5;2;TRUE;-\n7,25;8;TRUE;was.gr%C3%B6%C3%9Fe=2.5&was.y=3\n"},
		"bytes that are not UTF-8": {"x,y,n\n1,2,caf\xe9\n2,3,caf\xe9\n", on("", ""),
			"x,y,n,fulcrum_in_fit," + marks + "x.x.y.y.rows.2\n1,2,caf\xe9,TRUE,-\n7.25,8,caf\xe9,TRUE,was.x=2&was.y=3\n"},
		"decoded": {"x,y,n\n1,2,caf\xe9\n2,3,caf\xe9\n", on("", "", "encoding=latin1"),
			"\ufeffx,y,n,fulcrum_in_fit," + marks +
				"x.x.y.y.rows.2\n1,2,café,TRUE,-\n7.25,8,café,TRUE,was.x=2&was.y=3\n"},
		"no header": {"1\t2\n2\t3\n", on("", ""),
			"1\t2\tTRUE\t" + marks + "x.column_201.y.column_202.rows.2.in_fit.column_203.read_header_row.0\n" +
				"7.25\t8\tTRUE\twas.column+1=2&was.column+2=3\n"},
		"aligned under a comment": {"# x   y\n  1   2\n  2   3\n", on("", ""),
			"# x   y  fulcrum_in_fit  " + marks + "x.x.y.y.rows.2\n  1   2  TRUE  -\n7.25  8  TRUE  was.x=2&was.y=3\n"},
		"R's row names": {"\"x\" \"y\"\n\"a\" 1 2\n\"b\" 2 3\n", on("", ""),
			"\"x\" \"y\"  fulcrum_in_fit  " + marks + "label.column_201.x.x.y.y.rows.2.read_align.right\n" +
				"\"a\" 1 2  TRUE  -\n\"b\"  7.25  8  TRUE  was.x=2&was.y=3\n"},
		"units": {"x,y\n1 kg,$2\n2 kg,$3\n", on("", ""),
			"x,y,x_plain,y_plain,fulcrum_in_fit," + marks + "x.x.y.y.rows.2.computed.x_plain.computed.y_plain\n" +
				"1 kg,$2,1,2,TRUE,-\n7.25 kg,$8,7.25,8,TRUE,was.x=2&was.y=3\n"},
		"JSON": {`[{"x":1.0,"y":"2,5"},{"x":2,"y":3}]`, on("", ""),
			"x,y,fulcrum_in_fit," + marks + "x.x.y.y.rows.2.read_read_as.x_3Ddot.read_read_as.y_3Ddot\n" +
				"1.0,2.5,TRUE,-\n7.25,8,TRUE,was.x=2&was.y=3\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, c.text, c.request)
			must(t, d.Do(d.Now().Place(1, 7.25, 8)))
			wantText(t, roundTrip(t, d, false), c.want)
		})
	}
}

func TestAMovedDateIsWrittenLikeTheOthers(t *testing.T) {
	d := open(t, "day,y\n03/04/2020,1\n25/04/2020,2\n", dataset.Request{})
	must(t, d.Do(d.Now().Place(1, d.Now().Set.At(0).X+1, 2)))
	if text := roundTrip(t, d, false); !strings.Contains(text, "\n04/04/2020,2,18356,TRUE,was.day=2020-04-25\n") {
		t.Errorf("got\n%s", text)
	}
}

// forms are sources whose reading depends on rows that an edit may remove.
var forms = map[string]struct {
	text    string
	request dataset.Request
}{
	"one day above 12":     {"x,y\n13/04/2020,1\n01/04/2020,2\n02/04/2020,4\n03/05/2020,3\n", on("", "")},
	"one decimal comma":    {"x\ty\n1,5\t1\n1,234\t2\n2,345\t4\n3,456\t3\n", on("", "")},
	"overnight":            {"x,y\n20:00,1\n02:00,2\n12:00,4\n23:00,3\n01:00,5\n", on("", "", "read-as=x=overnight")},
	"minutes":              {"x,y\n19:32,1\n20:07,2\n21:40,4\n18:03,3\n", on("", "", "read-as=x=mm:ss")},
	"packed dates":         {"x,y\n20201231,1\n20210105,2\n20210203,4\n20210204,3\n", on("", "")},
	"months after a point": {"x,y\n2019.09,1\n2019.1,2\n2019.12,4\n2020.01,3\n", on("", "", "read-as=x=date")},
	"short years":          {"x,y\n3/15/28,1\n3/15/29,2\n3/16/30,3\n3/15/31,4\n3/15/32,5\n", on("", "")},
	"codes": {"x,y\n1,-999\n2,2\n3,absent\n4,3\n5,999\n6,1\n",
		on("", "", "missing=-999", "missing=absent")},
	"a real 999": {"x,y\n1,999\n2,2\n3,4\n4,3\n5,900\n", on("", "")},
	"title and total": {"Title\n\nn,x,y\n,kg,m\nAl,1,2\nMax,5,9\nBo,2,5\nCy,3,5\nTotal,11,21\n",
		on("", "", "read-as=x=number")},
	"sums that are data": {"x,y\n1,3\n2,4\n3,5\n4,9\n10,21\n", on("", "", "last-line=end")},
	"ragged":             {"x,y,z\n1,2,3\n1,234,5,6\n6,1\n# a comment\n7,8,9\n2,2,2\n", on("", "")},
	"trailing separator": {"x;y;\n1;2;\n2;5;\n3;4;\n", on("", "")},
	"ditto marks":        {"s,x,y\nA,1,2\n\",2,3\n\",3,5\nB,4,4\n", on("", "", "multiline=no")},
	"no header":          {"a 1 2\nb 2 5\nc 3 4\nd 4 9\n", on("", "")},
	"spaces in cells":    {"City      x  y\nNew York  8  1\nSan Jose  1  2\nReno      3  5\n", on("", "")},
	"fixed width": {"           a   b\nMerc 230 1.5   2\nFiat     2.5\nHornet T 3.5   4\nAudi     4.5   5\n",
		on("", "")},
	"lists":      {"x = [1, 2, 4]\ny = [3, 5, 4]\n", on("", "")},
	"transposed": {"n;Al;Bo;Cy\nx;1,5;2,5;3\ny;4;5;7\n", on("", "", "transpose=true")},
	"format 1": {
		"y,x,dropped,fitted,residual\n0,0,FALSE,0.5,-0.5\n1,3,FALSE,2,1\n2,3,FALSE,3.5,-0.5\n5,1,TRUE,8,-7\n",
		on("", "", "dropped-column=marks"),
	},
	"formulas": {"g;a;b\nu;1,5;10\nv;2;30\nu;3;20\nu;4;90\n;5;7\n", dataset.Request{
		Settings: dataset.Settings{Where: `g == "u"`,
			Computed: "fitted = a / b\n`-a` = -a\nbig = a > 2\nG2 = upper(g)"},
	}},
	"formulas and no header": {"1,2\n2,5\n3,4\n4,9\n",
		dataset.Request{Settings: dataset.Settings{Computed: "twice = 2 * `column 1`"}}},
	"TRUE and FALSE": {"x,y\n1,TRUE\n2,FALSE\n3,true\n", on("", "")},
	"y is x":         {"id,a\n1,5\n2,7\n3,6\n", on("id", "id")},
	"roles and scales": {"n,g,a,b,w,c\np,u,1,10,1,5\nq,u,10,30,2,6\nr,v,100,20,3,8\ns,v,1000,90,1,7\n", dataset.Request{
		Columns:  dataset.Columns[string]{X: "b", Y: "a", Label: dataset.NoColumn, Group: "g", Size: "w", Control: "c"},
		Settings: dataset.Settings{LogX: true, LogY: true, XUnit: "true", YUnit: "m & m", Series: dataset.SeriesNo},
	}},
}

func editAtRandom(d *dataset.Dataset, random *rand.Rand) {
	s := d.Now()
	row, other := random.IntN(s.Set.Len()), s.Set.At(random.IntN(s.Set.Len()))
	x, y := other.X+float64(random.IntN(3))/4, other.Y+random.NormFloat64()
	e := dataset.Edit{Op: []dataset.Op{dataset.Drop, dataset.Restore, dataset.Delete}[random.IntN(3)],
		Rows: points.Rows{row}}
	switch random.IntN(4) {
	case 0:
		e = s.Place(row, x, y)
	case 1:
		e = s.Completed(s.Place(s.Set.Len(), x, y))
	}
	if s.Set.Moments().N > 1 || e.Op == dataset.Add {
		_ = d.Do(e) // the row may be gone, or lack a value
	}
}

func TestAnyWorkReopensAsTheSameAnalysis(t *testing.T) {
	for name, c := range forms {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(len(name))))
			for range 15 {
				d := open(t, c.text, c.request)
				if x := d.Settled().Column(d.Analysis().X); x.Unit != x.Form.Unit { // a row of units becomes settings
					a := d.Analysis()
					a.XUnit, a.YUnit = "kg", "m"
					d.SetAnalysis(a)
				}
				for range 2 { // the second time on the saved file
					for range random.IntN(5) {
						editAtRandom(d, random)
					}
					d = open(t, roundTrip(t, d, random.IntN(3) == 0), dataset.Request{})
				}
			}
		})
	}
}

func TestEverySampleAndTheBlankChart(t *testing.T) {
	for _, sample := range append(samples.All(), samples.Sample{Name: dataset.Blank}) {
		d, err := load.BuiltIn(sample.Name, dataset.Request{})
		must(t, err)
		roundTrip(t, d, false)
		must(t, d.Do(d.Now().Place(d.Now().Set.Len(), 1.234, 999)))
		// Another program's reader finds a rectangle.
		if records, err := csv.NewReader(strings.NewReader(roundTrip(t, d, true))).ReadAll(); err != nil ||
			len(records) != d.Now().Set.Len()+1 {
			t.Errorf("%s: %d records, %v", sample.Name, len(records), err)
		}
	}
}

func TestASpreadsheetMaySortAndSaveItAgain(t *testing.T) {
	d := open(t, "n,a,b\np,1.5,2\nq,2.5,3\nr,4,9\n", on("b", "a"))
	do(t, d, dataset.Drop, 0)
	lines := strings.Split(strings.NewReplacer(",", ";", ".5", ",5").Replace(saved(t, d, false)), "\n")
	slices.Reverse(lines[1:4])
	s := open(t, strings.Join(lines, "\n"), dataset.Request{}).Settled()
	if p := s.Set.At(2); p.X != 2 || p.Y != 1.5 || p.State != points.Dropped {
		t.Errorf("got %+v", p)
	}
}

func TestFittedValuesAreNeverStale(t *testing.T) {
	const rows = "0,0,0,0,TRUE,-\n1,3,3,0,TRUE,-\n2,6,6,0,TRUE,was.y=3\n"
	for _, earlier := range []string{
		saved(t, open(t, "x,y\n0,0\n1,3\n2,3\n", dataset.Request{}), true),
		"x,y,dropped,fitted,residual\n0,0,FALSE,0.5,-0.5\n1,3,FALSE,2,1\n2,3,FALSE,3.5,-0.5\n", // format 1
	} {
		d := open(t, earlier, dataset.Request{})
		must(t, d.Do(d.Now().Place(2, 2, 6)))
		if got := saved(t, d, false); !strings.HasPrefix(got, "x,y,fitted,residual,fulcrum_in_fit") ||
			!strings.HasSuffix(got, rows) {
			t.Errorf("got\n%s", got)
		}
		if got := saved(t, open(t, earlier, on("fitted", "residual")), true); !strings.HasPrefix(got,
			"x,y,fitted,residual,fitted_2,") {
			t.Errorf("plotted values are data; got\n%s", got)
		}
	}
}

func TestLossesAreListed(t *testing.T) {
	d := open(t, "Title\nx,y\n1,2\n1,234,5\n2,3\n3,5\nTotal,10\n", dataset.Request{})
	losses := strings.Join(Losses(study.New(d.Settled())), " ")
	for _, want := range []string{"1 line above", "1 line below the table", "unplaced"} {
		if !strings.Contains(losses, want) {
			t.Errorf("%q lacks %q", losses, want)
		}
	}
	if text := roundTrip(t, d, false); !strings.Contains(text, "\n,,\"1,234,5\",FALSE,-\n") {
		t.Errorf("the broken row's text is lost:\n%s", text)
	}
}

func TestALeanTableIsRefused(t *testing.T) {
	if _, err := CSV(io.Discard, study.New(open(t, "a,b,c\n1,2,3\n", dataset.Request{Lean: true}).Settled()),
		false); err == nil {
		t.Error("a file without its other columns was written")
	}
}

func TestASourceOverwrittenInPlaceLosesNoValue(t *testing.T) {
	content := []byte("x,y\n" + strings.Repeat("1.10,2\n", 100_000))
	d, err := load.Read(t.Context(), dataset.Source{Content: bytes.NewReader(content)}, dataset.Request{})
	must(t, err)
	copy(content[len(content)-7:], "9999,9\n")
	var out strings.Builder
	result, err := CSV(&out, study.New(d.Settled()), false)
	must(t, err)
	if got := out.String(); strings.Count(got, "\n1.1,2,") != result.Respelled ||
		strings.Count(got, "\n1.10,2,") != 100_000-result.Respelled ||
		result.Respelled == 0 || result.Respelled == 100_000 {
		t.Errorf("%d rows were respelled, and the file ends %q", result.Respelled, got[len(got)-20:])
	}
}

func BenchmarkMillionRows(b *testing.B) {
	text := []byte("x,y\n")
	for i := range 1_000_000 {
		text = fmt.Appendf(text, "%.4f,%.4f\n", math.Sin(float64(i)), math.Cos(float64(i)))
	}
	s := study.New(open(b, string(text), dataset.Request{}).Settled())
	b.ReportAllocs()
	for b.Loop() {
		_, err := CSV(io.Discard, s, false)
		must(b, err)
	}
}
