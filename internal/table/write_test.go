package table

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func written(t *testing.T, header []string, rows [][]Cell) string {
	var b strings.Builder
	if err := WriteCSV(&b, header, slices.Values(rows)); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestFormulasStayText(t *testing.T) {
	got := written(t, []string{"=a", "2020"}, [][]Cell{
		{{Text: "@SUM(1,2)"}, {Text: "-1.5", Numeric: true}}, {{Text: "'+1"}, {Text: "-2+3", Numeric: true}}, {{Text: "'tis"}, {}}, {{}, {}},
	})
	if want := "'=a,\"2020\"\n\"'@SUM(1,2)\",-1.5\n''+1,'-2+3\n'tis,\nNA,\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSavedFilesReadBack(t *testing.T) {
	awkward := []string{"", "Al", "=1+1", "'=x", "-", "NA", "# no", "Total", "a;b;c", "1,5", "1.234", "1 2 3", "\"", "a\nb", "x", "Note: y", "日本"}
	names := []string{"label", "#", "=n", "1", "a;b", "[1]", "sep=;", "<html>"}
	random := rand.New(rand.NewPCG(11, 12))
	for range 3000 {
		header := []string{names[random.IntN(len(names))], "x", "2020", "dropped"}
		var rows [][]Cell
		var dropped []int
		for i := range random.IntN(7) {
			mark := "FALSE"
			if random.IntN(2) == 0 {
				mark, dropped = "TRUE", append(dropped, i)
			}
			x := []float64{1.234, math.NaN(), random.NormFloat64() * math.Pow10(random.IntN(40)-20)}[random.IntN(3)]
			rows = append(rows, []Cell{{Text: awkward[random.IntN(len(awkward))]}, {Text: FormatValue(Number, x), Numeric: true}, {Text: "1.234", Numeric: true}, {Text: mark}})
		}
		text := written(t, header, rows)
		table, err := Read(t.Context(), strings.NewReader(text), Options{})
		if err != nil || table.Rows != len(rows) || len(table.Columns) != 3 || !slices.Equal(table.Dropped, dropped) {
			t.Fatalf("%q: got %+v, %v", text, table, err)
		}
		for j, c := range table.Columns {
			if c.Name != header[j] || c.Err() != nil {
				t.Fatalf("%q: got column %q, %v", text, c.Name, c.Err())
			}
			for i, row := range rows {
				if c.Text(i) != row[j].Text {
					t.Fatalf("%q: got %q, want %q", text, c.Text(i), row[j].Text)
				}
			}
		}
	}
}

func TestOtherColumnsNamedDroppedStay(t *testing.T) {
	for _, text := range []string{"x,y,dropped\n1,2,0\n3,4,1\n", "x,y,dropped\n1,2,TRUE\n3,4,later\n"} {
		if table := mustRead(t, text, Options{}); len(table.Columns) != 3 || table.Dropped != nil {
			t.Errorf("%q: got %s with %v dropped", text, cells(table), table.Dropped)
		}
	}
}
