package read

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/read/source"
)

func gzipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(text)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// wantUnasked also checks that the layout that was found gives the same table when it is pinned.
func wantUnasked(t *testing.T, text, options, want string) {
	t.Helper()
	read, q := ask(t, text, flags(t, options))
	if q != nil {
		t.Fatalf("asked: %v", q)
	}
	if got := cells(read); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	again, err := readText(text, Request{Options: read.Reading.Options, Layout: read.Reading.Layout})
	if err != nil || cells(again) != want {
		t.Errorf("with %v: got %v, %v", read.Reading.Layout, again, err)
	}
}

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
		"units in cells":      "x,y\n1.5 kg,20cm\n2.25 kg,-30cm\n4 KG,1500 cm\n",
		"flags":               "x\ty\n1.5 p\t20\n2.25\t-30*\n4 bep\t1500 (e)\n",
		"full-width digits":   "x,y\n１．５,２０\n2.25,－３０\n4,1500\n",
		"lists":               "x: 1.5, 2.25, 4\ny: 20, -30, 1500\n",
		"lists with spaces":   "Some data\nx = 1,5 2,25 4\ny = 20 -30 1500\n",
		"Python":              "import numpy as np\nx = np.array([1.5, 2.25,\n  4])  # metres\ny = [20,-30,1500]\n",
		"R":                   "> x <- c(1.5, 2.25, 4)\r\n> y <- c(20, -30, 1500)\r\n",
		"MATLAB":              "x = [1.5 2.25 4];\ny = [20 -30 1500];\n",
		"pairs":               "(1.5,20), (2.25, -30) and (4,1500)",
		"pairs in a list":     "data = [(1,5; 20),\n (2,25; -30),\n (4; 1500)]\n",
		"labelled values":     "Ready\nBaud: 9600\nx:1.5,y:20\nx:2.25,y:-30\nx:4,y:1500\n",
		"labelled with units": "x: 1.5 *C y = 20%\r\nx: 2.25 *C y = -30%\r\nx: 4 *C y = 1500%\r\n",
		"a label a line":      "x: 1.5\ny: 20\n\nx: 2.25\ny: -30\n\nx: 4\ny: 1500\n",
		"DuckDB": "D from t;\n┌────────┬───────┐\n│   x    │   y   │\n│ double │ int32 │\n├────────┼───────┤\n" +
			"│    1.5 │    20 │\n│   2.25 │   -30 │\n│    4.0 │  1500 │\n├────────┴───────┤\n│ 3 rows         " +
			"│\n└────────────────┘\n",
		"Polars": "shape: (3, 2)\n┌──────┬──────┐\n│ x    ┆ y    │\n│ ---  ┆ ---  │\n│ f64  ┆ i64  " +
			"│\n╞══════╪══════╡\n" +
			"│ 1.5  ┆ 20   │\n│ 2.25 ┆ -30  │\n│ 4.0  ┆ 1500 │\n└──────┴──────┘\n",
		"uncertainties":       "x,y\n1.5 ± 0.1,20+/-2\n2.25±0.05,-30 +- 2\n4 ± 1,1500\n",
		"names between marks": "## x ## y ##\n## m ## kg\n\n 1.5  20\n 2.25 -30\n 4 1500\n",
		"two named rows":      "x,1.5,2.25,4\ny,20,-30,1500\n",
		"MATLAB's comments":   "% About\n% x, y\n1.5 20\n2.25 -30\n4 1500\n",
		"gzip":                gzipped(t, clean),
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
			wantUnasked(t, text, "", "x=1.5|2.25|4 y=20|-30|1500")
		})
	}
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		name, text string
		options    string
		want       string
	}{
		{"saved with no rows", "x,y,dropped\n", "", "x= y="},
		{
			"Qualtrics", "Q1,Q2\nHow old?,How tall?\n" + `"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"` +
				"\n1,2\n3,4\n", "",
			"Q1=1|3 Q2=2|4",
		},
		{"units in cells", "a (cm),b (kg)\n1 cm,2.1 kg\n2 cm,3 kg\n", "", "a (cm)=1|2 b (kg)=2.1|3"},
		{"months", "m,y\nNov-23,1\nDec-23,2\nJan-24,3\nFeb-24,4\n", "",
			"m=2023-11-01|2023-12-01|2024-01-01|2024-02-01 y=1|2|3|4"},
		{"months that are no days", "m,y\nJan-99,1\nJan-01,2\n", "", "m=1999-01-01|2001-01-01 y=1|2"},
		{"months with a full stop", "m;y\nfévr.-99;1\nmars-99;2\n", "", "m=1999-02-01|1999-03-01 y=1|2"},
		{"months for names", "n,Jan-24,Feb-24\nAl,1,2\n", "", "n=Al Jan-24=1 Feb-24=2"},
		{"dotted dates", "d;y\n01.03.2024;1\n", "", "d=2024-03-01 y=1"},
		{"dotted, month first", "d;y\n01.03.2024;1\n01.13.2024;2\n", "", "d=2024-01-03|2024-01-13 y=1|2"},
		{"bold", "| **n** | x |\n|---|--:|\n| **A** | **1 ms** |\n| A | 2 ms |\n", "", "column 1=| n=A|A x=1|2"},
		{"spaced uncertainties", "t m\n1.2 ± 0.1 5\n1.7 ± 0.2 6\n", "", "t=1.2|1.7 ±=±|± ±t=0.1|0.2 m=5|6"},
		{"one row", "x,y\n3,4", "", "x=3 y=4"},
		{"no header", "a,?,1\nb,2,3\n", "", "column 1=a|b column 2=|2 column 3=1|3"},
		{"missing first", "x,y\nNA,NA\n1,.\n***,#N/A\n2,3\n", "", "x=|1||2 y=|||3"},
		{"label without values", "n,x,y\nBo,,\nAl,1,2\n", "", "n=Bo|Al x=|1 y=|2"},
		{"stray first", "x,y\n1,oops\n2,3\n4,5\n", "", "x=1|2|4 y=oops|3|5"},
		{"short header", "a b\nFord 1 2\nFiat 3 4\n", "", "column 1=Ford|Fiat a=1|3 b=2|4"},
		{"duplicates", "a,a,a_2,\n1,2,3,4\n", "", "a=1 a_3=2 a_2=3 column 4=4"},
		{"years for names", "Updated,2021-01-01\n\nplace,1990,2005\nA,1,2\nB,3,4\n", "", "place=A|B 1990=1|3 2005=2|4"},
		{"years for data", "1990,2005\n1991,2001\n", "", "column 1=1990|1991 column 2=2005|2001"},
		{"pandas' names", ",0,1\n0,5,6\n1,7,8\n", "", "column 1=0|1 0=5|7 1=6|8"},
		{"padded details", "Year,2020,\nn,x,y\nAl,1,2\n", "", "n=Al x=1 y=2"},
		{"spaces in cells", "City      Pop\nNew York  8\nSan Jose  1\nReno      3\n", "",
			"City=New York|San Jose|Reno Pop=8|1|3"},
		{
			"fixed width", "           a   b\nMerc 230 1.5   2\nFiat     2.5\nHornet T 3.5   4\nAudi     4.5   5\n", "",
			"column 1=Merc 230|Fiat|Hornet T|Audi a=1.5|2.5|3.5|4.5 b=2||4|5",
		},
		{"names out of line", "a b\n  Ford  1  2\n  Fiat  3  4\n", "", "column 1=Ford|Fiat a=1|3 b=2|4"},
		{"hash in labels", "n,x\n#1,5\n#2,6\n", "", "n=#1|#2 x=5|6"},
		{"quotes", "n,x\n\"a\n\"\"b\"\",\",1\n\"open,2\n5\" nail,3\n", "", "n=a\n\"b\",|\"open|5\" nail x=1|2|3"},
		{"ragged", "x,y\n1,2\n1,234,5\n6\n7,8\n", "", "x=1||6|7 y=2|||8"},
		{"total as a group", "s,x\nF,1\nTotal,2\nF,3\nTotal,4\n", "", "s=F|Total|F|Total x=1|2|3|4"},
		{"nested JSON", `[{"p":{"x":1},"y":null},{},{"y":true}]`, "", "p.x=1|| y=||true"},
		{"words after a break", "n,x,y\nAl,1,2\n\nBo,ill,ill\nCy,3,4\n", "", "n=Al|Bo|Cy x=1|ill|3 y=2|ill|4"},
		{"R's quoted row names", "\"a\",\"b\"\n\"1\",5,6\n\"2\",7,8\n", "", "column 1=1|2 a=5|7 b=6|8"},
		{"an unnamed last column", "a,b\n1,5,6\n1,7,8\n", "", "a=1|1 b=5|7 column 3=6|8"},
		{"a note column never filled", "a,b,notes\n1,5\n2,7\n", "", "a=1|2 b=5|7 notes=|"},
		{"units in brackets", "Time (s) Height (m)\n1 2\n3 4\n", "", "Time (s)=1|3 Height (m)=2|4"},
		{"doses for names", "n,10 mg,20 mg\nAl,1,2\nBo,3,4\n", "", "n=Al|Bo 10 mg=1|3 20 mg=2|4"},
		{"censored first", "s,x,y\nA,<5,ND\nB,6,3\nC,8,5\n", "", "s=A|B|C x=<5|6|8 y=ND|3|5"},
		{"prose above", "# Please cite us\n1 2 3\n4 5 6\n7 8 8\n2 2 2\n", "",
			"column 1=1|4|7|2 column 2=2|5|8|2 column 3=3|6|8|2"},
		{"classes are not units", "class,x,y\n3A,1,2\n4C,3,4\n", "", "class=3A|4C x=1|3 y=2|4"},
		{"a pupil called Max", "n,x,y\nAl,1,2\nBo,2,5\nMax,5,9\nTotal,8,16\n", "", "n=Al|Bo|Max x=1|2|5 y=2|5|9"},
		{"a firm called Total", "n,x,y\nBP,4,2\nTotal,3,9\nEni,2,5\n", "", "n=BP|Total|Eni x=4|3|2 y=2|9|5"},
		{"summaries", "n,x,y\nAl,1,2\nBo,2,5\nCy,6,8\nMean,3,5\nSD,2.65,3\nMax,6,8\n", "",
			"n=Al|Bo|Cy x=1|2|6 y=2|5|8"},
		{"a line through zero", "x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n", "", "x=1|2|3|4|10 y=2|4|6|8|20"},
		{"an outlier that is one sum", "x,y\n1,2\n2,3\n3,5\n4,6\n10,2\n", "", "x=1|2|3|4|10 y=2|3|5|6|2"},
		{"an outlier of 99", "x,y\n1,2\n2,3\n3,5\n4,99\n", "", "x=1|2|3|4 y=2|3|5|99"},
		{"a code in a column not in use", "z,x,y\n-999,1,2\n1,2,3\n2,3,5\n3,4,6\n", "",
			"z=-999|1|2|3 x=1|2|3|4 y=2|3|5|6"},
		{"packed dates", "d,y\n20201231,1\n20210105,2\n20210203,3\n", "", "d=2020-12-31|2021-01-05|2021-02-03 y=1|2|3"},
		{"ids like dates", "id,y\n20210101,1\n20210102,2\n20210103,3\n", "", "id=20210101|20210102|20210103 y=1|2|3"},
		{"years of last century", "d,y\n3/15/45,1\n3/15/72,2\n", "", "d=1945-03-15|1972-03-15 y=1|2"},
		{"years in order across 2030", "d,y\n3/15/28,1\n3/15/29,2\n3/16/30,3\n3/15/31,4\n3/15/32,5\n", "",
			"d=2028-03-15|2029-03-15|2030-03-16|2031-03-15|2032-03-15 y=1|2|3|4|5"},
		{"office hours", "t,y\n09:00,1\n13:30,2\n", "", "t=09:00:00|13:30:00 y=1|2"},
		{"a stopwatch", "t,y\n00:59.5,1\n01:15,2\n", "", "t=00:00:59.5|00:01:15 y=1|2"},
		{"past 24 hours", "t,y\n23:00:00,1\n25:30:00,2\n", "", "t=23:00:00|25:30:00 y=1|2"},
		{"K and M", "x,y\n1,950\n2,92.5K\n3,1.2M\n", "", "x=1|2|3 y=950|92500|1200000"},
		{"kelvins", "x,y\n1,273K\n2,300K\n", "", "x=1|2 y=273|300"},
		{"flats", "flat,x,y\n12,1,2\n12B,2,3\n14B,3,5\n", "", "flat=12|12B|14B x=1|2|3 y=2|3|5"},
		{"heights", "h,y\n5'4,1\n6 ft,2\n\"5'11\"\"\",3\n", "", "h=64|72|71 y=1|2|3"},
		{"fractions", "d,y\n1/8,1\n1/2,2\n1,3\n1 1/4,4\n", "", "d=0.125|0.5|1|1.25 y=1|2|3|4"},
		{"days are no fractions", "d,x,y\n1/5,1,2\n1/12,2,3\n1/19,3,5\n", "", "d=1/5|1/12|1/19 x=1|2|3 y=2|3|5"},
		{"pressures are no fractions", "bp,x,y\n121/80,1,2\n135/88,2,3\n", "", "bp=121/80|135/88 x=1|2 y=2|3"},
		{"scores, told", "s,y\n8/10,1\n10/10,2\n", "read-as=s=number", "s=0.8|1 y=1|2"},
		{"ratios are no times", "r,x,y\n1:2,1,2\n1:5,2,3\n1:10,3,5\n", "", "r=1:2|1:5|1:10 x=1|2|3 y=2|3|5"},
		{"an unpadded clock", "t,y\n14:59,1\n15:0,2\n15:1,3\n15:2,4\n", "",
			"t=14:59:00|15:00:00|15:01:00|15:02:00 y=1|2|3|4"},
		{"--missing", "x,y\n1,absent\n2,absent\n3,-9.0\n4,5\n", "missing=absent missing=-9", "x=1|2|3|4 y=|||5"},
		{"--missing for one column", "x,y\n9,9\n2,3\n", "missing=y=9", "x=9|2 y=|3"},
		{
			"--transpose", "Title\nn,Al,Bo,Cy,Di,Ed\nx,1,2,3,4,5\ny,4,5,7,7,9\n", "transpose=true",
			"n=Al|Bo|Cy|Di|Ed x=1|2|3|4|5 y=4|5|7|7|9",
		},
		{"--last-line", "x,y\n1,2\n3,4\n5,6,7,8\n5,6,7,8\n5,6,7,8\n", "last-line=3", "x=1|3 y=2|4"},
		{"--read-as", "x,y\n1.10,2\n1.1,4\n", "read-as=x=text", "x=1.10|1.1 y=2|4"},
		{"--header-row", "a,b\n1,2\n3,4\n", "header-row=2", "1=3 2=4"},
		{"--header-row 0", "a,b\n1,2\n", "header-row=0", "column 1=a|1 column 2=b|2"},
		{"--delimiter", "a~b\n1~2\n", "delimiter=~", "a=1 b=2"},
		{"--encoding", "caf\xe9,b\n1,2\n", "encoding=latin1", "café=1 b=2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantUnasked(t, c.text, c.options, c.want)
		})
	}
}

func TestNotesAccountForEveryLine(t *testing.T) {
	read := mustRead(t, "Title\nx;y;caf\xe9\n1;2;a\n2;approx 3;b\n\n3;4;5;6\nNA;5;c\n4;6;oops\nTotal;13;\n", "")
	wantContains(t, read.Notes(lastTwo(read)), "5 rows", "semicolons", "header on line 2",
		"1 line above", "1 blank row")
	wantContains(t, read.Warnings(lastTwo(read)),
		`"approx 3" on line 4`, "match the columns, on line 6", "totals, from the one on line 9",
		"line 2. If", "--encoding")
	wantContains(t, read.Reading.Omitted, "1 line above", "1 line below the table, on line 9")

	clean := mustRead(t, "x,y,z\n1,NA,oops\n2,3,4\n3,4,5\n", "")
	if warnings := clean.Warnings(0, 1); len(warnings) > 0 {
		t.Errorf("missing values and unchosen columns gave the warnings %q", warnings)
	}
}

func TestSecondTableIsLeftOut(t *testing.T) {
	for _, rows := range []int{3, 2 * source.SampleLines} {
		first := "x,y,z\n" + strings.Repeat("1,2.5,3\n", rows) + fmt.Sprintf("Total,%v,%v\n", 2.5*float64(rows), 3*rows)
		for _, second := range []string{"\nSecond run\na,b,c\n100,3,1\n", ",,\n\na,b\n100,3\n"} {
			read := mustRead(t, first+second, "")
			if read.Rows != rows {
				t.Errorf("%q: got %d rows", second, read.Rows)
			}
			wantContains(t, read.Warnings(lastTwo(read)), "totals", fmt.Sprint("--header-row ", rows+5),
				"lines below the table")
			wantContains(t, cells(mustRead(t, first+second, fmt.Sprint("header-row=", rows+5))), "a=100 b=3")
			checkAgainstCareful(t, first+second, nil, scan.Tuning{Workers: 3, BlockBytes: 16})
		}
	}
}
