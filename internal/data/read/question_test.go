package read

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
)

func TestEachAnswerSettlesItsQuestion(t *testing.T) {
	const rows = "x,y\n1,3\n2,4\n3,5\n4,9\n"
	for _, c := range []struct {
		name, text, line string
		readings         []string // a part of the table under each answer
	}{
		{"thousands or decimals", "x;y\n1;1,234\n", "line 2", []string{"y=1234", "y=1.234"}},
		{"dots between semicolons", "x;y\n1;1.234\n", "line 2", []string{"y=1.234", "y=1234"}},
		{"dots beside commas", "x,y\n\"1,5\",1.234\n", "line 2", []string{"y=1.234", "y=1234"}},
		{"day or month", "x,y\n03/04/2020,1\n", "line 2", []string{"x=2020-04-03", "x=2020-03-04"}},
		{"year first", "x,y\n21-03-14,1\n21-03-15,2\n", "line 2",
			[]string{"x=2014-03-21|2015-03-21", "x=2021-03-14|2021-03-15"}},
		{"century", "x,y\n3/15/25,1\n6/20/35,2\n", "line 2",
			[]string{"x=2025-03-15|1935-06-20", "x=2025-03-15|2035-06-20"}},
		{"race times", "x,y\n19:32,1\n21:07,2\n", "line 2", []string{"x=19:32:00|21:07:00", "x=00:19:32|00:21:07"}},
		{"midnight", "x,y\n23:00:00,1\n00:30:00,2\n", "line 3", []string{"x=23:00:00|24:30:00", "x=23:00:00|00:30:00"}},
		{
			"bedtimes", "bed,y\n23:00,1\n00:30,2\n22:15,3\n", "line 3",
			[]string{"bed=23:00:00|24:30:00|22:15:00", "bed=23:00:00|00:30:00|22:15:00"},
		},
		{
			"months after a point", "x,y\n2019.09,1\n2019.1,2\n2019.12,4\n2020.01,3\n", "line 2",
			[]string{"x=2019.09|2019.10|2019.12|2020.01", "x=2019.09|2019.1|2019.12|2020.01"},
		},
		{"currencies", "x,y\n1,$5\n2,€6\n3,$7\n", "line 3", []string{"y=5|€6|7", "y=$5|6|$7", "y=5|6|7"}},
		{"two units", "x,y\n1,5 kg\n2,600 g\n", "line 3", []string{"y=5|600 g", "y=5 kg|600", "y=5|600"}},
		{"percents and shares", "x,y\n1,10%\n2,0.2\n", "line 2", []string{"y=10|0.2", "y=10%|0.2", "y=10|0.2"}},
		{"thousands or kelvins", "x,y\n1,950\n2,1.2K\n", "line 3",
			[]string{"y=950|1200", "y=950|1.2", "y=950|1.2K", "y=950|1.2"}},
		{"Polish months", "x,y\n5 mar 2020,1\n5 kwi 2020,2\n5 maj 2020,4\n", "line 3", []string{"x=2020-03-05|5 kwi"}},
		{"a code", rows + "5,-999\n", "line 6", []string{"y=3|4|5|9|", "y=3|4|5|9|-999"}},
		{"a code among incomes", "x,y\n1,300\n2,40000\n3,5000\n4,-99\n", "line 5", []string{"5000|", "5000|-99"}},
		{"a repeated 99", rows + "5,99\n6,99\n", "line 6", []string{"9||", "9|99|99"}},
		{"years or values", "1850,1900\n1400,1500\n2000,2150\n", "line 1",
			[]string{"column 1=1850|1400|2000", "1850=1400|2000"}},
		{"pandas' names or values", "0,1\n0.5,1.5\n2.5,0.1\n", "line 1", []string{"column 1=0|0.5|2.5", "0=0.5|2.5"}},
		{"a name short", "a,b\n0.5,2,7\n1.5,3,8\n", "line 2",
			[]string{"a=0.5|1.5 b=2|3 column 3=7|8", "column 1=0.5|1.5 a=2|3 b=7|8"}},
		{"a name too many", "id,a,b\n1,2\n2,3\n", "line 2", []string{"id=1|2 a=2|3 b=|", "a=1|2 b=2|3"}},
		{"rows widen", "a,b\n1,2\n2,3,9\n3,5,9\n", "line 3", []string{"a=1|2|3 b=2|3|5 column 3=|9|9", "a=1|| b=2||"}},
		{"ditto marks", "s,x,y\nA,1,2\n\",2,3\n\",3,5\n", "line 3", []string{"x=1|2|3", "x=1|3"}},
		{"sums", rows + "10,21\n", "line 6", []string{"x=1|2|3|4 ", "x=1|2|3|4|10 "}},
		{"sums in another language", "n,x,y\nA,1,3\nB,2,4\nC,3,6\nRazem,6,13\n", "line 5",
			[]string{"x=1|2|3 ", "x=1|2|3|6 "}},
		{"means and sums", rows + "2.5,5.25\n10,21\n", "lines 6 to 7", []string{"x=1|2|3|4 ", "|2.5|10 "}},
		{"means with more decimals", rows + "5,2\n7,8\n3.67,5.17\n", "line 8", []string{"|5|7 ", "|7|3.67 "}},
		{"counts", "x,y\n61,3\n62,4\n63,5\n64,9\n65,7\n5,5\n", "line 7", []string{"|64|65 ", "|65|5 "}},
		{"a lone -9", "x,y\n1,115\n2,120\n3,150\n4,-9\n", "line 5", []string{"150|", "150|-9"}},
		{"many -1", "x,y\n1,1\n2,-1\n3,80\n4,-1\n5,160\n6,-1\n", "line 3", []string{"y=1||80", "y=1|-1|80"}},
		{
			"named cases in columns", ",a,b,c,d,e,f,g,h,i,j\nx,1,2,3,4,5,6,7,8,9,5\ny,2,3,1,5,7,6,9,8,9,4\n", "line 2",
			[]string{"x=1|2|3|4", "a=1|2 "},
		},
		{"clock times with no colon", "t,y\n2230,1\n2330,2\n0030,4\n", "line 4", []string{"24:30:00", "t=2230|2330|"}},
		{"a stale total", "n,x,y\nA,1,3\nB,2,4\nTotal,30,70\n", "line 4", []string{"x=1|2 ", "x=1|2|30 "}},
		{"a named result", "n,x,y\nA,1,3\nB,2,4\nslope,1,0.2\n", "line 4", []string{"x=1|2 ", "x=1|2|1 "}},
		{"results under a gap", rows + ",\n1.904,0.512\n", "line 7", []string{"x=1|2|3|4 ", "|1.904 "}},
		{"new names with no gap", rows + "a,b\n7,1\n", "line 6", []string{"x=1|2|3|4 ", "|a|7 "}},
		{"bare lists", "1,2,4,5\n52,58,66,65\n", "line 1", []string{"column 1=1|2|4|5 ", "column 1=1|52 "}},
		{"dropped", "x,y,dropped\n1,2,TRUE\n2,3,FALSE\n", "line 2", []string{"dropped=TRUE|FALSE", "x=1|2 y=2|3"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, q := ask(t, c.text, nil)
			if q == nil || len(q.Answers) != len(c.readings) {
				t.Fatalf("got the question %v", q)
			}
			for i, answer := range q.Answers {
				wantContains(t, q, c.line, answer.Setting.String())
				read, again := ask(t, c.text, table.Options{answer.Setting})
				if again != nil {
					t.Fatalf("with %v, asked: %v", answer.Setting, again)
				}
				wantContains(t, cells(read), c.readings[i])
			}
		})
	}
}

func TestAYearWithItsMonthOrQuarterIsADate(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n2019.09,1\n2019.1,2\n2020.01,3\n":  "2019-09-01 2019-10-01 2020-01-01",
		"x;y\n2019,3;1\n2019,4;2\n2020,1;3\n":    "2019-07-01 2019-10-01 2020-01-01",
		"x,y\n2019.25,1\n2019.5,2\n2020.1,3\n":   "2019.25 2019.5 2020.1",
		"x,y\n2000.01,1\n2000.03,2\n2000.04,3\n": "2000.01 2000.03 2000.04",
	} {
		read, q := ask(t, text, nil)
		if q != nil {
			read, _ = ask(t, text, table.Options{q.Answers[0].Setting})
		}
		if x := read.Columns[0]; x.Text(0)+" "+x.Text(1)+" "+x.Text(2) != want {
			t.Errorf("%q gave %v", text, x.Values)
		}
	}
}

func TestFormIsSettledForTheWholeColumn(t *testing.T) {
	many := func(row string) string { return "x;y\n" + strings.Repeat(row+"\n", 2*source.SampleLines) }
	for name, c := range map[string]struct{ text, want string }{
		"late day above 12":    {many("03/04/2020;1") + "04/13/2020;1\n", "2020-03-04"},
		"late decimal comma":   {many("1,234;1") + "1,5;1\n", "1.234"},
		"late million":         {many("1,234;1") + "1,234,567;1\n", "1234"},
		"other column's comma": {"x;y\n1.234;1,5\n", "1234"},
		"other column's point": {"x\ty\n1,234\t1.5\n", "1234"},
		"plain in CSV":         {"x,y\n1.234,1\n", "1.234"},
		"thousands in CSV":     {"x,y\n\"1,234\",1\n", "1234"},
	} {
		column := mustRead(t, c.text, "").Columns[0]
		if got := table.FormatValue(column.Kind, column.Values[0]); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestDoubtfulReadingsAreWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"x;y\n1,5;1.230\n":        `"1.230" on line 2 is 1230; --decimal dot makes it 1.23.`,
		"x,y\n1,\"1,234\"\n":      `"1,234" on line 2 is 1234; --decimal comma makes it 1.234.`,
		"x,y\n1,$5\n2, $-  \n":    `as 0, as in a spreadsheet's accounting format, first "$-" on line 3`,
		"x,y\n1,5\n2,6 p\n":       `flag after 1 number in "y", first "6 p" on line 3`,
		"x,y\n1,5\n2,6\n3,7x\n":   `"7x" on line 4`,
		"x;y\n1,5;1.230\n2;2,5\n": "",
		"x,y\n1.234,10%\n":        "",
	} {
		read := mustRead(t, text, "")
		if got := strings.Join(read.Warnings(0, 1), " "); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPlainTablesAreSeldomAskedAbout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const runs = 400
	var sums, asked int
	for range runs {
		text, sumX, sumY := "x,y\n", 0.0, 0.0
		for i := range 12 {
			x, y := 10+90*random.Float64(), 10+90*random.Float64()
			text, sumX, sumY = text+fmt.Sprintf("%.0f,%.0f\n", x, y), sumX+x, sumY+y
			if i < 8 && i > 2 && random.IntN(8) == 0 {
				text += "\n"
			}
		}
		if _, q := ask(t, text+fmt.Sprintf("%.0f,%.0f\n", sumX, sumY), nil); q != nil {
			sums++
		}
		if _, q := ask(t, text, nil); q != nil {
			asked++
		}
	}
	// A sum of rounded terms misses by 3.5 standard deviations once in 2,000.
	if sums < runs-2 || asked > 0 {
		t.Errorf("of %d, asked about %d sums and %d plain tables", runs, sums, asked)
	}
}

func TestFormsThatNeedNoQuestion(t *testing.T) {
	for text, want := range map[string]string{
		"n,x,y\nA,1,3\nB,2,4\nSubtotal,3,7\nC,4,5\nD,5,9\nSubtotal,9,14\nTotal,12,21\n":  "x=1|2||4|5| ",
		"n,x,y\nTotal,7,12\nA,1,3\nB,2,4\nC,4,5\n":                                       "x=|1|2|4 ",
		"firm,x,y\nShell,1,3\nTotal,2,4\nBP,4,5\nEni,3,3\n":                              "x=1|2|4|3 ",
		"\"1940\" \"1945\"\n\"Food\" 22.2 44.5\n\"Health\" 3.53 5.76\n\"Care\" 1.04 2\n": "1940=22.2|3.53|1.04 1945=",
		"      Rural Male Rural Female\n50-54       11.7          8.7\n55-59       18.1         11.7\n60-64       " +
			"26.9         20.3\n": "Rural Male=11.7|18.1|26.9 Rural Female=",
		"height,58,59,60,61\nweight,115,117,120,123\n":                      "height=58|59|60|61 weight=",
		"t,y\n201910,1\n201911,2\n201912,3\n202001,4\n202002,5\n202003,7\n": "2019-12-01|2020-01-01",
		"x,y\n-1,3\n-1,4\n-1,2\n0,5\n0,4\n9,8\n20,9\n":                      "x=-1|-1|-1|0",
	} {
		read, q := ask(t, text, nil)
		if q != nil {
			t.Errorf("%q: %v", text, q)
			continue
		}
		wantContains(t, cells(read), want)
	}
}
