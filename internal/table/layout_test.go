package table

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestFormsOfOneTable(t *testing.T) {
	const clean = "x,y\n1.5,20\n2.25,-30\n4,1500\n"
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":               clean,
		"tabs":                strings.ReplaceAll(clean, ",", "\t"),
		"pipes":               strings.ReplaceAll(clean, ",", " | "),
		"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
		"BOM and CRLF":        "\ufeff" + strings.TrimSpace(strings.ReplaceAll(clean, "\n", "\r\n")),
		"UTF-16":              utf16,
		"trailing separators": strings.ReplaceAll(clean, "\n", ",\n") + ",,\n,,\n",
		"sep line":            "sep=:\n" + strings.ReplaceAll(clean, ",", ":"),
		"title":               "Results, by site\n\n" + clean,
		"export details":      "Year,2020\nAuthor,Ann\n\n" + clean,
		"code fence":          "```csv\n" + clean + "```\n",
		"footnotes":           clean + "\nSource: constructed,\n* in 2020, roughly, more or less\n",
		"total":               clean + "Total,1490\n",
		"group names":         "A,A\n" + clean,
		"units":               "x,y\nkg,(m)\n1.5,20\n2.25,-30\n4,1500\n",
		"units as dashes":     "x,y\n-,-\n1.5,20\n2.25,-30\n4,1500\n",
		"subheading":          "x,y\nFirst site\n1.5,20\n2.25,-30\n4,1500\n",
		"repeated header":     "x,y\n1.5,20\n\nx,y\n2.25,-30\n# 9,9\n4,1500\n",
		"decimal commas":      "x;y\n1,5;20\n2,25;-30\n4;1.500\n",
		"quoted commas":       "x,y\n\"1,5\",20\n\"2,25\",-30\n4,1 500\n",
		"signs":               "x,y\n1.5%,$20\n+225e-2%,(30)\n4 %,\"$1,500\"\n",
		"aligned":             "   x     y\n 1.5    20\n2.25   −30 \n   4  1500\n",
		"aligned, commas":     "x y\n1,5 20\n2,25 -30\n4 1500\n",
		"commented header":    "# About\n#\n#  x  y\n#\n1.5 20\n2.25 -30\n4 1500\n",
		"report":              "Fit of 3 points\nR2 0.99\n\nData: x y\n1.5 20\n2.25 -30\n4 1500\n",
		"JSON":                `[{"x":1.5,"y":20},{"y":-30,"x":2.25},{"x":4,"y":"1500"}]`,
		"JSON Lines":          "{\"x\":1.5,\"y\":20,\"z\":[{\"a\":1}]}\n{\"x\":2.25,\"y\":-30}\n{\"x\":4,\"y\":1.5e3}\n",
		"wrapped JSON":        `{"n":3,"data":[{"x":1.5,"y":20},{"x":2.25,"y":-30},{"x":4,"y":1500}],"m":1}`,
		"JSON arrays":         `[["x","y"],[1.5,20],[2.25,-30],[4,1500]]`,
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := cells(mustRead(t, text, Options{})), "x=1.5|2.25|4 y=20|-30|1500"; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		name, text string
		opts       Options
		want       string
	}{
		{"saved with no rows", "x,y,dropped\n", Options{}, "x= y="},
		{"Qualtrics", "Q1,Q2\nHow old?,How tall?\n" + `"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"` + "\n1,2\n3,4\n", Options{}, "Q1=1|3 Q2=2|4"},
		{"units in cells", "a (cm),b (kg)\n1 cm,2.1 kg\n2 cm,3 kg\n", Options{}, "a (cm)=1 cm|2 cm b (kg)=2.1 kg|3 kg"},
		{"months", "m,y\nNov-23,1\nDec-23,2\nJan-24,3\nFeb-24,4\n", Options{}, "m=2023-11-01|2023-12-01|2024-01-01|2024-02-01 y=1|2|3|4"},
		{"months that are no days", "m,y\nJan-99,1\nJan-01,2\n", Options{}, "m=1999-01-01|2001-01-01 y=1|2"},
		{"months for names", "n,Jan-24,Feb-24\nAl,1,2\n", Options{}, "n=Al Jan-24=1 Feb-24=2"},
		{"dotted dates", "d;y\n01.03.2024;1\n", Options{}, "d=2024-03-01 y=1"},
		{"dotted, month first", "d;y\n01.03.2024;1\n01.13.2024;2\n", Options{}, "d=2024-01-03|2024-01-13 y=1|2"},
		{"words after a break", "n,x,y\nAl,1,2\n\nBo,ill,ill\nCy,3,4\n", Options{}, "n=Al|Bo|Cy x=1|ill|3 y=2|ill|4"},
		{"one row", "x,y\n3,4", Options{}, "x=3 y=4"},
		{"no header", "a,?,1\nb,2,3\n", Options{}, "column 1=a|b column 2=|2 column 3=1|3"},
		{"missing first", "x,y\nNA,NA\n1,.\n***,#N/A\n2,3\n", Options{}, "x=|1||2 y=|||3"},
		{"label without values", "n,x,y\nBo,,\nAl,1,2\n", Options{}, "n=Bo|Al x=|1 y=|2"},
		{"stray first", "x,y\n1,oops\n2,3\n4,5\n", Options{}, "x=1|2|4 y=oops|3|5"},
		{"short header", "a b\nFord 1 2\nFiat 3 4\n", Options{}, "column 1=Ford|Fiat a=1|3 b=2|4"},
		{"duplicates", "a,a,a_2,\n1,2,3,4\n", Options{}, "a=1 a_3=2 a_2=3 column 4=4"},
		{"years for names", "Updated,2021-01-01\n\nplace,1990,2005\nA,1,2\nB,3,4\n", Options{}, "place=A|B 1990=1|3 2005=2|4"},
		{"years for data", "1990,2005\n1991,2001\n", Options{}, "column 1=1990|1991 column 2=2005|2001"},
		{"pandas' names", ",0,1\n0,5,6\n1,7,8\n", Options{}, "column 1=0|1 0=5|7 1=6|8"},
		{"padded details", "Year,2020,\nn,x,y\nAl,1,2\n", Options{}, "n=Al x=1 y=2"},
		{"spaces in cells", "City      Pop\nNew York  8\nSan Jose  1\nReno      3\n", Options{}, "City=New York|San Jose|Reno Pop=8|1|3"},
		{"fixed width", "           a   b\nMerc 230 1.5   2\nFiat     2.5\nHornet T 3.5   4\nAudi     4.5   5\n", Options{}, "column 1=Merc 230|Fiat|Hornet T|Audi a=1.5|2.5|3.5|4.5 b=2||4|5"},
		{"fractions for row names", "a\tb\n1962.25\t1\t2\n1962.5\t3\t4\n", Options{}, "column 1=1962.25|1962.5 a=1|3 b=2|4"},
		{"names out of line", "a b\n  Ford  1  2\n  Fiat  3  4\n", Options{}, "column 1=Ford|Fiat a=1|3 b=2|4"},
		{"hash in labels", "n,x\n#1,5\n#2,6\n", Options{}, "n=#1|#2 x=5|6"},
		{"quotes", "n,x\n\"a\n\"\"b\"\",\",1\n\"open,2\n5\" nail,3\n", Options{}, "n=a\n\"b\",|\"open|5\" nail x=1|2|3"},
		{"ragged", "x,y\n1,2\n1,234,5\n6\n7,8\n", Options{}, "x=1||6|7 y=2|||8"},
		{"total as a group", "s,x\nF,1\nTotal,2\nF,3\nTotal,4\n", Options{}, "s=F|Total|F|Total x=1|2|3|4"},
		{"nested JSON", `[{"p":{"x":1},"y":null},{},{"y":true}]`, Options{}, "p.x=1|| y=||true"},
		{"--header-row", "a,b\n1,2\n3,4\n", Options{HeaderRow: 2}, "1=3 2=4"},
		{"--header-row 0", "a,b\n1,2\n", Options{HeaderRow: NoHeader}, "column 1=a|1 column 2=b|2"},
		{"--delimiter", "a~b\n1~2\n", Options{Delimiter: "~"}, "a=1 b=2"},
		{"--encoding", "caf\xe9,b\n1,2\n", Options{Encoding: "latin1"}, "café=1 b=2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := cells(mustRead(t, c.text, c.opts)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestNotesAccountForEveryLine(t *testing.T) {
	table := mustRead(t, "Title\nx;y;caf\xe9\n1;2;a\n2;approx 3;b\n\n3;4;5;6\nNA;5;c\n4;6;oops\nTotal;9;\n", Options{})
	wantContains(t, table.Notes(lastTwo(table)), "5 rows", "semicolons", "header on line 2", "1 line above", "1 blank row", "left out 3 rows")
	wantContains(t, table.Warnings(lastTwo(table)), `"approx 3" on line 4`, "match the columns, on line 6", "totals, on line 9", "line 2. If", "--encoding")

	clean := mustRead(t, "x,y,z\n1,NA,oops\n2,3,4\n3,4,5\n", Options{})
	if warnings := clean.Warnings(0, 1); len(warnings) > 0 {
		t.Errorf("missing values and unchosen columns gave the warnings %q", warnings)
	}
}

func TestSecondTableIsLeftOut(t *testing.T) {
	for _, rows := range []int{3, 2 * sampleLines} {
		first := "x,y,z\n" + strings.Repeat("1,2.5,3\n", rows) + "Total,9,9\n"
		for _, second := range []string{"\nSecond run\na,b,c\n100,3,1\n", ",,\n\na,b\n100,3\n"} {
			table := mustRead(t, first+second, Options{})
			warnings := table.Warnings(lastTwo(table))
			if table.Rows != rows || len(warnings) != 2 {
				t.Errorf("%q: got %d rows and %q", second, table.Rows, warnings)
			}
			wantContains(t, warnings, "totals", fmt.Sprint("--header-row ", rows+5))
			wantContains(t, cells(mustRead(t, first+second, Options{HeaderRow: rows + 5})), "a=100 b=3")
			checkAgainstCareful(t, first+second, tuning{workers: 3, blockBytes: 16})
		}
	}
}

func TestARowOfSumsIsKnownByArithmetic(t *testing.T) {
	const rows = "name,x,y,z\nA,1,20.5,-1\nB,2,31,4\nC,3,39,NA\nD,4,52,2\nE,5,60,1\n"
	for _, c := range []struct {
		name, text string
		rows       int
	}{
		{"no name", rows + ",15,202.5,6\n", 5},
		{"another language, and a footnote", rows + "合計,15,202.5,\n\nSource: constructed\n", 5},
		{"rounded", rows + ",15,202.6,\n", 5},
		{"no labels", "x,y\n1,2\n2,5\n3,5\n4,9\n5,9\n15,30\n", 5},
		{"one sum", rows + "F,15,180,3\n", 6},
		{"something else in a third column", rows + ",15,202.5,1.5\n", 5},
		{"a sum in only one of the chosen columns", rows + ",15,40,6\n", 5},
		{"sums and means", rows + "Summe,15,202.5,6\nMittelwert,3,40.5,1.5\n", 5},
		{"means and sums", rows + ",3,40.5,1.5\n,15,202.5,6\n", 5},
		{"means, named so", rows + "Average,3,40.5,1.5\n", 5},
		{"an observation at the means", rows + "F,3,40.5,1.5\n", 6},
		{"Average as a rating", rows + "Average,1,22,4\n", 6},
		{"profits and losses", "x,y\n1,-20\n2,5\n3,-5\n4,9\n5,14\n15,3\n", 5},
		{"few rows", "x,y\n1,2\n2,3\n3,5\n4,10\n10,20\n", 5},
		{"a line through zero", "x,y\n1,2\n2,4\n3,6\n4,8\n5,10\n15,30\n", 6},
		{"mixed signs", "x,y\n1,2\n2,1\n1,1\n1,3\n2,1\n-6,-6\n1,2\n", 7},
		{"saved", "x,y,dropped\n1,2,FALSE\n2,5,FALSE\n3,5,FALSE\n4,9,FALSE\n5,9,FALSE\n15,30,FALSE\n", 6},
	} {
		for _, opts := range []Options{{}, {Only: firstTwo}} {
			table := mustRead(t, c.text, opts)
			if table.Rows != c.rows {
				t.Errorf("%s, lean %v: got %d rows, want %d", c.name, opts.Only != nil, table.Rows, c.rows)
			}
		}
		checkAgainstCareful(t, c.text, tuning{workers: 3, blockBytes: 16})
	}
	table := mustRead(t, rows+",15,202.5,6\n", Options{})
	wantContains(t, table.Warnings(lastTwo(table)), "1 row of totals, on line 7")
}

func TestSumsOfRoundedValuesAreFoundAndOutliersKept(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const runs = 300
	var found, lost int
	for range runs {
		text, sumX, sumY := "x,y\n", 0.0, 0.0
		for range 12 {
			x, y := 10+90*random.Float64(), 10+90*random.Float64()
			text, sumX, sumY = text+fmt.Sprintf("%.0f,%.0f\n", x, y), sumX+x, sumY+y
		}
		if mustRead(t, text+fmt.Sprintf("%.0f,%.0f\n", sumX, sumY), Options{}).Rows == 12 {
			found++
		}
		if mustRead(t, text+fmt.Sprintf("%d,%d\n", 200+random.IntN(800), 200+random.IntN(800)), Options{}).Rows == 12 {
			lost++
		}
	}
	// A sum misses by 3.5 standard deviations once in 2,000; an outlier hits both 7-wide windows once in 13,000.
	if found < runs-2 || lost > 0 {
		t.Errorf("of %d, found %d sums and lost %d outliers", runs, found, lost)
	}
}
