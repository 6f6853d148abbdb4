package record

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/data/table/cell"
)

func split(f Format, text string) (records [][]string) {
	for data := []byte(text); len(data) > 0; {
		fields, size, _ := f.Split(data, nil)
		var texts []string
		for _, field := range fields {
			texts = append(texts, string(field.Text))
		}
		records, data = append(records, texts), data[size:]
	}
	return records
}

func TestWhatTheStandardLibraryWritesIsSplitBack(t *testing.T) {
	random, cells := rand.New(rand.NewPCG(1, 2)), []string{"a", "", "b,c", `"`, `x"y`, "two\nlines", "1.5", `"q",`}
	for range 500 {
		var want [][]string
		for range 1 + random.IntN(4) {
			want = append(want, []string{"k", cells[random.IntN(len(cells))], cells[random.IntN(len(cells))]})
		}
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll(want); err != nil {
			t.Fatal(err)
		}
		f := Format{Separator: ','}
		if got := split(f, text.String()); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q: got %q", text.String(), got)
		}
		// Wherever the text is cut, LastEnd falls between records.
		end := f.LastEnd([]byte(text.String()[:random.IntN(text.Len())]))
		if got := slices.Concat(split(f, text.String()[:end]), split(f, text.String()[end:])); !slices.EqualFunc(got,
			want, slices.Equal) {
			t.Fatalf("%q cut at %d: got %q", text.String(), end, got)
		}
	}
}

func TestADittoMarkStaysOnItsLine(t *testing.T) {
	got := split(Format{Separator: ',', SingleLine: true}, "\",\",1\n\"a,b\",\"open,2\n")
	if want := [][]string{{`"`, `"`, "1"}, {"a,b", `"open`, "2"}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q", got)
	}
}

func TestTypedCellsKeepTheirBits(t *testing.T) {
	want := []cell.Field{
		{Typed: cell.Whole, Value: math.Nextafter(1.125, 2)}, {Text: []byte("a\nb \"c\",")}, {},
		{Typed: cell.Time, Value: 1.5},
	}
	text := AppendTyped(nil, want)
	got, size, lines := Format{Separator: Typed}.Split(text, nil)
	same := func(a, b cell.Field) bool {
		return a.Typed == b.Typed && a.Value == b.Value && string(a.Text) == string(b.Text)
	}
	if !slices.EqualFunc(got, want, same) || size != len(text) || lines != 1 {
		t.Errorf("got %+v", got)
	}
}
