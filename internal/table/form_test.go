package table

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCells(t *testing.T) {
	for _, c := range []struct {
		cell string
		kind Kind
		want float64
	}{
		{"1,234,567.5", Number, 1234567.5}, {"1.234.567,5", Number, 1234567.5}, {"12,34,567", Number, 1234567},
		{"1'234.5", Number, 1234.5}, {"1\u00a0234,5 €", Number, 1234.5}, {"-$5", Number, -5}, {"R$ -5", Number, -5},
		{"($5.50)", Number, -5.5}, {"+13%", Number, 13}, {"−1,5E−3", Number, -0.0015}, {"1.5D+02", Number, 150},
		{"0,123", Number, 0.123}, {".5", Number, 0.5},
		// From R's as.numeric(as.Date(...)): 2020-04-13 is day 18365.
		{"2020-04-13", Date, 18365}, {"2020/4/13", Date, 18365}, {"13.04.2020", Date, 18365}, {"4/13/20", Date, 18365},
		{"Monday, April 13th, 2020", Date, 18365}, {"13-Apr-20", Date, 18365}, {"Apr 2020", Date, 18353},
		{"2020-04", Date, 18353}, {"2020 Q2", Date, 18353}, {"2020-04-13T18:00:00Z", Date, 18365.75},
		{"2020-04-13 20:00+02:00", Date, 18365.75}, {"4/13/2020 6:00 PM", Date, 18365.75}, {"06:00:00", Date, 0.25},
		{"2020/04/13 1:00:00 PM EST", Date, 18365.75}, {"2020/04/13 11:00 AM PDT", Date, 18365.75}, {"2020/04/13 11:30 PM GMT+5:30", Date, 18365.75},
		{"$-", Number, 0}, {"£ -", Number, 0}, {"- €", Number, 0}, {"-%", Text, 0},
		{"1,23,4", Text, 0}, {"Inf", Text, 0}, {"0x10", Text, 0}, {"1_000", Text, 0}, {"2d4", Text, 0}, {"1.2.10", Text, 0},
		{"2021-02-29", Text, 0}, {"25:00", Text, 0}, {"1990-1995", Text, 0}, {"May 5", Text, 0},
	} {
		column := mustRead(t, "a;b\n"+c.cell+";1\n", Options{HeaderRow: 1}).Columns[0]
		if column.Kind != c.kind || c.kind != Text && !slices.Equal(column.Values, []float64{c.want}) {
			t.Errorf("%q: got kind %d and %v, want kind %d and %v", c.cell, column.Kind, column.Values, c.kind, c.want)
		}
	}
}

func TestFormIsSettledForTheWholeColumn(t *testing.T) {
	many := func(row string) string { return "x;y\n" + strings.Repeat(row+"\n", 2*sampleLines) }
	for name, c := range map[string]struct{ text, want string }{
		"late day above 12":    {many("03/04/2020;1") + "04/13/2020;1\n", "2020-03-04"},
		"late decimal comma":   {many("1,234;1") + "1,5;1\n", "1.234"},
		"late million":         {many("1,234;1") + "1,234,567;1\n", "1234"},
		"other column's comma": {"x;y\n1.234;1,5\n", "1234"},
		"other column's point": {"x\ty\n1,234\t1.5\n", "1234"},
		"plain in CSV":         {"x,y\n1.234,1\n", "1.234"},
		"thousands in CSV":     {"x,y\n\"1,234\",1\n", "1234"},
	} {
		column := mustRead(t, c.text, Options{}).Columns[0]
		if got := FormatValue(column.Kind, column.Values[0]); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAmbiguityNamesTheFlagThatSettlesIt(t *testing.T) {
	for _, c := range []struct {
		text, written string
		readings      [2]string
	}{
		{"x;y;z\n1,234;1;2\n", "1,234", [2]string{"1234", "1.234"}},
		{"x;y;z\n1.234;1;2\n", "1.234", [2]string{"1.234", "1234"}},
		{"x,y,z\n1.234,\"1,5\",2\n", "1.234", [2]string{"1.234", "1234"}},
		{"x\ty\tz\n" + strings.Repeat("1.234\t1\t2\n", 20) + "1,5\t1\t2\n", "1.234", [2]string{"1.234", "1234"}},
		{"x,y,z\n03/04/2020,1,2\n", "03/04/2020", [2]string{"2020-04-03", "2020-03-04"}},
	} {
		table := mustRead(t, c.text, Options{})
		err := table.Columns[0].Usable(false)
		var ambiguous *AmbiguousError
		if !errors.As(err, &ambiguous) {
			t.Fatalf("%q: got %v, want an ambiguity", c.text, err)
		}
		if x := table.Columns[0]; x.Text(0) != c.written || !math.IsNaN(x.Values[0]) {
			t.Errorf("%q: got %q and %v, want the cell as written and no value", c.text, x.Text(0), x.Values[0])
		}
		for i, reading := range ambiguous.Readings {
			wantContains(t, err, c.written, "line 2", reading.Flag)
			var opts Options
			reading.Apply(&opts)
			if got := mustRead(t, c.text, opts).Columns[0].Text(0); got != c.readings[i] {
				t.Errorf("%q with %s: got %s, want %s", c.text, reading.Flag, got, c.readings[i])
			}
		}
	}
}

func TestDoubtfulReadingsAreWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"x;y\n1,5;1.230\n":           `"1.230" on line 2 is 1230; --decimal dot makes it 1.23.`,
		"x,y\n1,\"1,234\"\n":         `"1,234" on line 2 is 1234; --decimal comma makes it 1.234.`,
		"x,y\n1,10%\n2,0.2\n3,30%\n": `2 numbers with a percent sign and 1 without`,
		"x,y\n1,$5\n2, $-  \n":       `as 0, as in a spreadsheet's accounting format, first "$-" on line 3`,
		"x;y\n1,5;1.230\n2;2,5\n":    "",
		"x,y\n1.234,10%\n":           "",
	} {
		table := mustRead(t, text, Options{})
		if got := strings.Join(table.Warnings(lastTwo(table)), " "); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	err := mustRead(t, "x;y\n1;1,230\n", Options{}).Columns[1].Usable(true)
	wantContains(t, err, "a thousands separator (1230)", "a decimal comma (1.23)")
}

func TestTextLosesNothingAndGroupsFollowIt(t *testing.T) {
	table := mustRead(t, "a;b\n007;x\n1,50;NA\n9007199254740993;-\nfew;x\n1,5;\n1e999;Na\n;x\n", Options{})
	if got, want := cells(table), "a=007|1.5|9007199254740993|few|1.5|1e999| b=x||-|x||Na|x"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for j, want := range [][]int32{{0, 1, 2, 3, 1, 4, -1}, {0, -1, 1, 0, -1, 2, 0}} {
		if codes, names := table.Columns[j].Groups(); !slices.Equal(codes, want) || names[want[2]] != table.Columns[j].Text(2) {
			t.Errorf("column %d: got %v of %q, want %v", j, codes, names, want)
		}
	}
}

func TestValuesSurviveFormatting(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 5000 {
		seconds, millis := random.Int64N(310e9)-60e9, random.IntN(1000)
		for _, c := range []struct {
			kind Kind
			v    float64
		}{
			{Number, random.NormFloat64() * math.Pow10(random.IntN(60)-30)},
			{Date, float64(seconds) / 86400},
			{Date, (float64(seconds) + float64(millis)/1000) / 86400},
		} {
			text := FormatValue(c.kind, c.v)
			if got, err := ParseValue(c.kind, text); err != nil || math.Float64bits(got) != math.Float64bits(c.v) {
				t.Fatalf("%v became %q, then %v (%v)", c.v, text, got, err)
			}
		}
	}
}

func TestParseValueDoesNotGuess(t *testing.T) {
	if v, err := ParseValue(Number, "1,5"); v != 1.5 {
		t.Errorf("1,5 can only be 1.5, but gave %v, %v", v, err)
	}
	for text, kind := range map[string]Kind{"1,234": Number, "NaN": Number, "1e999": Number, "": Number, "03/04/2020": Date, "5": Date} {
		if v, err := ParseValue(kind, text); err == nil {
			t.Errorf("%q was taken for %v", text, v)
		}
	}
}
