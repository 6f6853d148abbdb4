package paint

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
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
			if c.Content == " " && look.Bg == nil && look.Underline == 0 && look.Attrs&reversed == 0 {
				look.Fg, look.Attrs = nil, 0
			}
			cells = append(cells, fmt.Sprintf("%d,%d %q %v", x, y, c.Content, look))
		}
	}
	return cells
}

// piece is a character and the SGR codes it is drawn with.
type piece struct{ codes, text string }

func randomPiece(random *rand.Rand, texts []string) piece {
	codes := []string{"", "", "", "1", "2", "7", "4", "31", "1;94", "42", "103", "38;5;200", "2;38;5;9",
		"48;5;17", "38;2;1;2;3;48;2;250;0;9", "1;3;22", "31;42;39"}
	return piece{codes[random.IntN(len(codes))], texts[random.IntN(len(texts))]}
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
			out := string(screen.Paint(frame))
			_, _ = got.WriteString(swap.Replace(out))
			_, _ = want.WriteString("\x1b[H\x1b[2J" + strings.ReplaceAll(swapWanted.Replace(frame), "\n", "\r\n"))
			wanted := appearance(want)
			for i, cell := range appearance(got) {
				if cell != wanted[i] {
					t.Fatalf("seed %d step %d: got %s, want %s\nframe %q\nsent %q", seed, step, cell, wanted[i], frame, out)
				}
			}
			if again := screen.Paint(frame); len(again) > 0 {
				t.Fatalf("the same frame again sent %q", again)
			}
		}
	}
}

func TestAnySequenceOfFramesLeavesTheLast(t *testing.T) {
	same := strings.NewReplacer()
	checkFrames(t, []string{" ", " ", "a", "b", "⣀", "▀", "ŷ", "α\u0304", "日", "本"}, same, same)
}

func TestTerminalThatDrawsWideCharactersNarrow(t *testing.T) {
	checkFrames(t, []string{" ", "a", "│", "日", "本"},
		strings.NewReplacer("日", "N", "本", "H"), strings.NewReplacer("日", "N ", "本", "H "))
}

func TestTerminalThatDrawsANarrowCharacterWide(t *testing.T) {
	screen, e := NewScreen(8, 1), emulator(8, 1)
	for _, frame := range []string{"abcdef|", "a☺\ufe0fcdeF|"} {
		_, _ = e.WriteString(strings.ReplaceAll(string(screen.Paint(frame)), "☺\ufe0f", "日"))
	}
	if got := e.String(); !strings.HasSuffix(strings.TrimSpace(got), "cdeF|") || e.CellAt(6, 0).Content != "|" {
		t.Errorf("got %q", got)
	}
}

func TestBytesSent(t *testing.T) {
	for name, c := range map[string]struct{ before, after, want string }{
		"one cell":           {"abcdefgh", "abXdefgh", "\x1b[6DX"},
		"a short gap":        {"abcdefgh", "abcdeXgY", "\b\b\bXgY"},
		"the next line":      {"abc", "abc\nd", "\r\nd"},
		"a shortened line":   {"abcdefgh", "a", "\x1b[7D\x1b[K"},
		"a shared style":     {"", "\x1b[31ma\x1b[0m \x1b[1;31mb\x1b[0m", "\x1b[1H\x1b[31ma \x1b[1mb"},
		"too long and tall":  {"", "0123456789abc\n\nlost", "\x1b[1H0123456789"},
		"control characters": {"", "a\a\r\u009b\x1b]0\xff", "\x1b[1Ha]0?"},
	} {
		screen := NewScreen(10, 2)
		screen.Paint(c.before)
		if got := string(screen.Paint(c.after)); got != c.want {
			t.Errorf("%s: sent %q, want %q", name, got, c.want)
		}
	}
}

// chart constructs a frame with scattered points, a line of the given slope and a faint crosshair.
func chart(width, height, crossX, crossY int, slope float64) string {
	random := rand.New(rand.NewPCG(1, 0))
	var b strings.Builder
	for y := range height {
		b.WriteString("\x1b[38;5;240m│\x1b[0m")
		for x := range width - 2 {
			switch point := random.IntN(12) == 0; {
			case point:
				b.WriteString("\x1b[38;5;39m▀\x1b[0m")
			case int(float64(x*height/width)*slope) == y:
				b.WriteString("\x1b[38;5;208m⠤\x1b[0m")
			case x == crossX || y == crossY:
				b.WriteString("\x1b[38;5;240m·\x1b[0m")
			default:
				b.WriteByte(' ')
			}
		}
		b.WriteString("\x1b[38;5;240m│\x1b[0m\n")
	}
	return b.String()
}

func BenchmarkPaint(b *testing.B) {
	for _, size := range [][2]int{{80, 24}, {200, 60}} {
		w, h := size[0], size[1]
		first := chart(w, h, 20, 10, 1)
		for _, step := range [][2]string{
			{"cursor-across", chart(w, h, 21, 10, 1)}, {"cursor-down", chart(w, h, 20, 11, 1)},
			{"drag", chart(w, h, 21, 11, 0.9)}, {"whole", ""},
		} {
			b.Run(fmt.Sprintf("%dx%d/%s", w, h, step[0]), func(b *testing.B) {
				screen, frames, sent := NewScreen(w, h), [2]string{step[1], first}, 0
				screen.Paint(first)
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					sent += len(screen.Paint(frames[i%2]))
				}
				b.ReportMetric(float64(sent)/float64(b.N), "sent-B/op")
			})
		}
	}
}
