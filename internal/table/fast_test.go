package table

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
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
				row[j] = pick("", "NA", "-", "oops", "-0", "0", "007", "1e5", "1.", ".5", "+1", "1.234", "1,234", "1.2.3", "--1", " 1 ", "#", "\xff", "\"", "\"\"",
					digits(22), "\""+row[j]+"\"", "\""+row[j], row[j]+"\"", " "+row[j], "\"a\"\"\r\nb\"", " \"q\" ", "1"+sep+"2", "2020-01-31", "\n")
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

// checkAgainstCareful compares the careful reader, on one block and one core,
// with the fast path on many of both.
func checkAgainstCareful(t *testing.T, text string, tune tuning) {
	t.Helper()
	ctx := context.Background()
	want := everything(tuning{workers: 1, blockBytes: len(text) + 1, careful: true}.read(ctx, strings.NewReader(text), Options{}))
	if strings.Contains(want, "reading failed unexpectedly") {
		t.Fatalf("%q: %s", text, want)
	}
	if got := everything(tune.read(ctx, strings.NewReader(text), Options{})); got != want {
		t.Fatalf("%q with %+v:\ngot  %s\nwant %s", text, tune, got, want)
	}
}

func TestFastPathAndCoresChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		checkAgainstCareful(t, messyText(random), tuning{workers: 1 + random.IntN(5), blockBytes: 16 << random.IntN(9)})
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
	table, err := Read(t.Context(), tempFile(t, "\ufeffx,y\n"+text.String()), Options{})
	if err != nil || table.Rows != len(want)/2 {
		t.Fatalf("got %+v, %v", table, err)
	}
	for i, v := range want {
		if got := table.Columns[i%2].Values[i/2]; math.Float64bits(got) != math.Float64bits(v) {
			t.Fatalf("cell %d: got %v, want %v", i, got, v)
		}
	}
	if piped := mustRead(t, "x,y\n"+text.String(), Options{}); piped.Digest != table.Digest {
		t.Error("the same content has another digest from a pipe")
	}
	if changed := mustRead(t, "x,y\n"+text.String()+"1,2\n", Options{}); changed.Digest == table.Digest {
		t.Error("other content has the same digest")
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
	f.Fuzz(func(t *testing.T, text string, block uint8) {
		if len(text) < 4000 { // totals are sought in the last blocks, so need the default size beyond this
			checkAgainstCareful(t, text, tuning{workers: 3, blockBytes: 1 + int(block)})
		}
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
			file := tempFile(b, string(text))
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := file.Seek(0, 0); err != nil {
					b.Fatal(err)
				}
				if _, err := Read(b.Context(), file, Options{Only: firstTwo}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
