package paint

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"

	"fulcrum/internal/terminal/display"
)

func emulator(width, height int) *vt.Emulator {
	e := vt.NewEmulator(width, height)
	_, _ = e.WriteString("\x1b[?7l")
	return e
}

// appearance lists what can be seen in each cell.
func appearance(e *vt.Emulator) (cells []string) {
	for y := range e.Height() {
		for x := range e.Width() {
			c := e.CellAt(x, y)
			look := c.Style
			const reversed = 1 << 5 // the emulator's attribute bit
			if c.Content == " " && look.Attrs&reversed == 0 {
				look.Fg, look.Attrs = nil, 0
			}
			cells = append(cells, fmt.Sprintf("%d,%d %q %v", x, y, c.Content, look))
		}
	}
	return cells
}

// piece is a character, its style, and the SGR codes that give that style.
type piece struct {
	codes string
	style display.Style
	text  string
}

func randomPiece(random *rand.Rand, texts []string) piece {
	colour := display.Indexed
	styled := []piece{
		{}, {}, {},
		{codes: "1", style: display.Style{Attributes: display.Bold}},
		{codes: "7", style: display.Style{Attributes: display.Reverse}},
		{codes: "31", style: display.Style{Foreground: colour(1)}},
		{codes: "1;94", style: display.Style{Foreground: colour(12), Attributes: display.Bold}},
		{codes: "42", style: display.Style{Background: colour(2)}},
		{codes: "103", style: display.Style{Background: colour(11)}},
		{codes: "2;38;5;200", style: display.Style{Foreground: colour(200), Attributes: display.Faint}},
		{codes: "48;5;17", style: display.Style{Background: colour(17)}},
		{codes: "38;5;255;48;5;17", style: display.Style{Foreground: colour(255), Background: colour(17)}},
	}
	p := styled[random.IntN(len(styled))]
	p.text = texts[random.IntN(len(texts))]
	return p
}

func gridOf(width int, rows [][]piece) *display.Grid {
	grid := display.NewGrid(width, len(rows))
	for y, row := range rows {
		x := 0
		for _, p := range row {
			x = grid.Write(x, y, p.text, p.style)
		}
	}
	return grid
}

func plain(text string) *display.Grid {
	var rows [][]piece
	for line := range strings.SplitSeq(text, "\n") {
		rows = append(rows, []piece{{text: line}})
	}
	return gridOf(20, rows)
}

// edit makes the kinds of change that successive frames have.
func edit(random *rand.Rand, rows [][]piece, width int, texts []string) {
	for range random.IntN(8) {
		y := random.IntN(len(rows))
		at := random.IntN(len(rows[y]) + 1)
		switch action := random.IntN(8); {
		case action == 0:
			rows[y] = rows[y][:at]
		case action < 4 || at == len(rows[y]):
			run := slices.Repeat([]piece{randomPiece(random, texts)}, 1+random.IntN(6))
			rows[y] = slices.Insert(rows[y], at, run...)
		default:
			rows[y][at] = randomPiece(random, texts)
		}
		used := 0
		rows[y] = slices.DeleteFunc(rows[y], func(p piece) bool {
			used++
			if strings.ContainsAny(p.text, "日本") {
				used++
			}
			return used > width
		})
	}
}

func render(rows [][]piece) string {
	var b strings.Builder
	for y, row := range rows {
		if y > 0 {
			b.WriteByte('\n')
		}
		for _, p := range row {
			fmt.Fprintf(&b, "\x1b[%sm%s\x1b[0m", p.codes, p.text)
		}
	}
	return b.String()
}

// checkFrames paints random frames into an emulator and compares it with another
// that is given each frame whole. swap changes what the first one receives.
func checkFrames(t *testing.T, texts []string, swap, swapWanted *strings.Replacer) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		width, height := 1+random.IntN(30), 1+random.IntN(5)
		screen, got, want := NewScreen(width, height), emulator(width, height), emulator(width, height)
		_, _ = got.WriteString("\x1b[41mleft over")
		rows := make([][]piece, height)
		for step := range 25 {
			edit(random, rows, width, texts)
			frame := render(rows)
			out := string(screen.Paint(gridOf(width, rows)))
			_, _ = got.WriteString(swap.Replace(out))
			_, _ = want.WriteString("\x1b[H\x1b[2J" + strings.ReplaceAll(swapWanted.Replace(frame), "\n", "\r\n"))
			wanted := appearance(want)
			for i, cell := range appearance(got) {
				if cell != wanted[i] {
					t.Fatalf("seed %d step %d: got %s, want %s\nframe %q\nsent %q", seed, step,
						cell, wanted[i], frame, out)
				}
			}
			if again := screen.Paint(gridOf(width, rows)); len(again) > 0 {
				t.Fatalf("the same frame again sent %q", again)
			}
		}
	}
}

func TestAnySequenceOfFramesLeavesTheLast(t *testing.T) {
	same := strings.NewReplacer()
	checkFrames(t, []string{" ", " ", "a", "b", "⣀", "▀", "ŷ", "ξ\u0304", "日", "本"}, same, same)
}

func TestTerminalThatDrawsWideCharactersNarrow(t *testing.T) {
	checkFrames(t, []string{" ", "a", "│", "日", "本"},
		strings.NewReplacer("日", "N", "本", "H"), strings.NewReplacer("日", "N ", "本", "H "))
}

func TestTerminalThatDrawsANarrowCharacterWide(t *testing.T) {
	screen, e := NewScreen(8, 1), emulator(8, 1)
	for _, frame := range []string{"abcdef|", "aξ\u0304cdeF|"} {
		_, _ = e.WriteString(strings.ReplaceAll(string(screen.Paint(plain(frame))), "ξ\u0304", "日"))
	}
	if got := e.String(); !strings.HasSuffix(strings.TrimSpace(got), "cdeF|") || e.CellAt(6, 0).Content != "|" {
		t.Errorf("got %q", got)
	}
}

func TestBytesSent(t *testing.T) {
	for name, c := range map[string]struct{ before, after, want string }{
		"one cell":          {"abcdefgh", "abXdefgh", "\x1b[6DX"},
		"a short gap":       {"abcdefgh", "abcdeXgY", "\b\b\bXgY"},
		"the next line":     {"abc", "abc\nd", "\r\nd"},
		"a shortened line":  {"abcdefgh", "a", "\x1b[7D\x1b[K"},
		"too long and tall": {"", "0123456789abc\n\nlost", "\x1b[1H0123456789"},
	} {
		screen := NewScreen(10, 2)
		screen.Paint(plain(c.before))
		if got := string(screen.Paint(plain(c.after))); got != c.want {
			t.Errorf("%s: sent %q, want %q", name, got, c.want)
		}
	}
}
