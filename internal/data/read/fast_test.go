package read

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
)

// messyText makes a table of mostly plain decimals with every sort of blemish.
func messyText(random *rand.Rand) string {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	digits := func(most int) string {
		return fmt.Sprintf("%019d%019d", random.Int64(), random.Int64())[37-random.IntN(most):]
	}
	sep, mark, end := pick(",", ",", ";", "\t", "|", " ", "  "), ".", pick("\n", "\r\n", "\r")
	if sep != "," && random.IntN(3) == 0 {
		mark = ","
	}
	width, long, mess := 2+random.IntN(3), []int{3, 5, 12, 22}[random.IntN(4)], 3+random.IntN(60)
	labelled, trailing := random.IntN(3) == 0, pick("", "", "", sep)
	lines := []string{strings.Join([]string{"a", "b", "c", "d"}[:width], sep) + trailing}
	for range random.IntN(150) {
		row := make([]string, width)
		for j := range row {
			row[j] = pick("", "-") + digits(1+long/2) + mark + digits(long)
			if labelled && j == 0 {
				row[j] = pick("Al", "#1", "\"a, b\"", "\"c\"", "d e", "\"two\nlines 1\"", "é")
			}
			if random.IntN(mess) == 0 {
				row[j] = pick("", "NA", "-", "oops", "-0", "0", "007", "1e5", "1.", ".5", "+1",
					"1.234", "1,234", "1.2.3", "--1", " 1 ", "#", "\xff", "\"", "\"\"",
					digits(22), "\""+row[j]+"\"", "\""+row[j], row[j]+"\"", " "+row[j], "\"a\"\"\r\nb\"",
					" \"q\" ", "1"+sep+"2", "2020-01-31", "5 kg", "-999", "<1", "12:30", "Total", "\n")
			}
		}
		line := strings.Join(row, sep) + trailing
		if random.IntN(2*mess) == 0 {
			line = pick("", "# note", "#"+line, lines[0], "Some text", sep, line+"\n", row[0])
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, end) + pick("", end)
}

func TestFastPathAndCoresChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 600 {
		// Answers keep a question from ending the read early.
		options := flags(t, []string{"", "align=left multiline=yes", "align=strict multiline=no transpose=false"}[i%3])
		checkAgainstCareful(t, messyText(random), options,
			scan.Tuning{Workers: 1 + random.IntN(5), BlockBytes: 16 << random.IntN(9)})
	}
}

func TestLargeFileMatchesStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var text strings.Builder
	var want []float64
	for i := range 120_000 {
		v := random.NormFloat64() * math.Pow10(random.IntN(8)-3)
		cell := strconv.FormatFloat(v, 'f', []int{4, -1, 0}[i/40_000], 64)
		v, _ = strconv.ParseFloat(cell, 64)
		want = append(want, v)
		text.WriteString(cell + []string{",", "\n"}[i%2])
	}
	read := mustRead(t, "\ufeffx,y\n"+text.String(), "")
	if read.Rows != len(want)/2 {
		t.Fatalf("got %d rows", read.Rows)
	}
	for i, v := range want {
		if got := read.Columns[i%2].Values[i/2]; math.Float64bits(got) != math.Float64bits(v) {
			t.Fatalf("cell %d: got %v, want %v", i, got, v)
		}
	}
}

func FuzzRead(f *testing.F) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 8 {
		text := messyText(random)
		f.Add(text[:min(len(text), 400)], uint8(40))
	}
	f.Add(`{"data":[{"x":1,"y":{"z":"2020-01-31 10:00"}},[1,2]]}`, uint8(1))
	f.Add("# a b\nData: x y\n13/4/20 (1,234.5)\n\"Jan 3, 2016\"  €5\n", uint8(7))
	f.Add("x = [1, 2, 3]\ny <- c(4, NA, 6)\n", uint8(2))
	f.Add("t,y,z\n23:00,1 kg,Jan-24\n0:30 PM EST,2 g,2020:Q1\n\n1:02.5,-999,20200101\nTotal,3,4\n", uint8(3))
	f.Add("a,b,fulcrum_marks.v.2.x.a.y.b.rows.2.read_read_as.a_3Dsame_2Dday\n1:00,2,was.b=3&days.a=1\n2:00,4,dropped\n",
		uint8(4))
	f.Fuzz(func(t *testing.T, text string, block uint8) {
		options := []string{
			"", "align=left multiline=yes", "align=right multiline=no", "transpose=true", "header-row=0",
			"header-row=2 last-line=5",
		}
		checkAgainstCareful(t, text, flags(t, options[int(block)%len(options)]),
			scan.Tuning{Workers: 3, BlockBytes: 1 + int(block)})
	})
}

func BenchmarkRead(b *testing.B) {
	for _, c := range []struct {
		name, header, format string
		rows                 int
	}{
		{"sample", "x,y", "%.1f,%.1f\n", 67},
		{"decimals", "x,y", "%.4f,%.4f\n", 1e6},
		{"full precision", "x,y", "%v,%v\n", 1e6},
		{"with text", "g,x,y,note", "north,%.4f,%.4f,\"a, b\"\n", 1e6},
		{"aligned", "x y", "%10.4f %10.4f\n", 1e6},
	} {
		b.Run(c.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(7, 8))
			text := []byte(c.header + "\n")
			for range c.rows {
				text = fmt.Appendf(text, c.format, 100*random.Float64(), 50*random.NormFloat64())
			}
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			numeric := func(t *table.Table) (keep, judge []int) {
				x, y := lastTwo(t)
				return []int{x, y}, nil
			}
			for b.Loop() {
				if _, err := Table(b.Context(), bytes.NewReader(text), Request{Only: numeric}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAStreamAndASecondReadChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 300 {
		text := messyText(random)
		request := Request{Options: flags(t, "align=left multiline=yes transpose=false")}
		whole, err := readText(text, request)
		request.tuning = scan.Tuning{Workers: 1 + random.IntN(3), BlockBytes: 16 << random.IntN(9)}
		got := everything(Table(t.Context(), source.Hold(strings.NewReader(text)), request))
		if want := everything(whole, err); got != want {
			t.Fatalf("%q:\ngot  %s\nwant %s", text, got, want)
		}
		if err != nil {
			continue
		}
		streamed, _ := Table(t.Context(), source.Hold(strings.NewReader(text)), request)
		some := slices.DeleteFunc(random.Perm(whole.Rows), func(int) bool { return random.IntN(4) > 0 })
		for _, rows := range [][]int{nil, slices.Sorted(slices.Values(some))} {
			j := random.IntN(len(whole.Columns))
			again, err := streamed.Reading.Origin.Again([]int{j}, rows)
			if err != nil {
				t.Fatal(err)
			}
			want := whole.Pick([]int{j}, rows)[0]
			again[0].Kind = want.Kind
			for i := 0; i < want.Rows && want.Question == nil; i++ {
				if got := again[0].Text(i); got != want.Text(i) {
					t.Fatalf("%q, column %d in rows %v: cell %d is %q, not %q", text, j, rows, i, got, want.Text(i))
				}
			}
		}
	}
}

func TestALeanReadThatAlwaysWantsOneMoreColumnEndsSoon(t *testing.T) {
	asked := 0
	oneMore := func(read *table.Table) (keep, _ []int) {
		asked++
		return []int{min(asked, len(read.Columns)-1)}, nil
	}
	text := strings.Repeat(strings.Repeat("1.5,", 39)+"2\n", 50)
	if _, err := readText(text, Request{Only: oneMore}); err != nil || asked > 5 {
		t.Errorf("it asked %d times: %v", asked, err)
	}
}
