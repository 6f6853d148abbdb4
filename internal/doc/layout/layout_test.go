package layout

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

func TestWrappingKeepsEveryWordWithinTheWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	words := strings.Fields("a r = -0.44 well-known 1e-05 東京 é ŷ x̄ p < 0.001 (row 3), R²")
	for range 2000 {
		var text []string
		for range 1 + random.IntN(30) {
			text = append(text, words[random.IntN(len(words))])
		}
		width := 10 + random.IntN(40)
		lines := Wrap(strings.Join(text, " "), width)
		tooWide := func(line string) bool { return format.Width(line) > width }
		if !slices.Equal(strings.Fields(strings.Join(lines, " ")), text) || slices.ContainsFunc(lines, tooWide) {
			t.Fatalf("in %d cells %q became %q", width, text, lines)
		}
	}
}

func TestBlocksAreSet(t *testing.T) {
	table := doc.Table{Headings: []string{"", "r ", "n"},
		Rows: [][]string{{"東京", "-0.4*", "1,000"}, {"b c", "0.25 ", ""}}}
	for _, c := range []struct {
		got  []string
		want string
	}{
		{Wrap("abcdefgh ij", 3), "abc|def|gh|ij"},
		{Wrap("one two 東京都庁舎", 7), "one two|東京都|庁舎"},
		{Paragraph("so r = 0.9", 8), "so|r = 0.9"},
		{List([]string{"one two three", "four"}, 10, Plain), "- one two|  three|- four"},
		{Beside("cars", 6, "speed and distance", 16, Plain), "cars  speed and|      distance"},
		{Table(table, format.Clean, Plain), "         r       n|東京  -0.4*  1,000|b c   0.25        "},
	} {
		if got := strings.Join(c.got, "|"); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

const sentence = "For each additional 1,000 votes for Bush, the line predicts 4.92 more votes for Buchanan, " +
	"on average (r = 0.624)."

func BenchmarkWrap(b *testing.B) {
	for b.Loop() {
		Wrap(sentence, 27)
	}
}
