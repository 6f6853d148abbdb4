package page

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

type blocks []doc.Block

func (b blocks) Compose(p doc.Page) { p.Add(b...) }
func (blocks) Object() doc.Object   { return nil }

type plainPen struct{}

func (plainPen) Spell(text string) string               { return format.Clean(text) }
func (plainPen) DrawSheet(chart.Sheet, int, int) string { return "" }

var example = blocks{
	doc.Title("A \x1b[31mtitle"), doc.Plain.Text(strings.Repeat("The slope is -0.44 and r = 0.9. ", 5)),
	doc.Heading("Part"),
	doc.List{strings.Repeat("well-known ", 12)},
	doc.Table{
		Headings: []string{"term", "estimate", "std. error", "95% interval"},
		Rows:     [][]string{{"intercept", "-17.58", "6.758", "-31.17 to -3.990"}},
	},
}

func written(t *testing.T, report doc.Report, options Options) string {
	var out strings.Builder
	options.Pen = plainPen{}
	if err := Write(&out, report, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestATerminalGetsTheSameTextWithStyles(t *testing.T) {
	plain, styled := written(t, example, Options{}), written(t, example, Options{}.OnTerminal(80, true))
	if strings.Contains(plain, "\x1b") || styled == plain || ansi.Strip(styled) != plain {
		t.Errorf("piped it is\n%q\nand on a terminal\n%q", plain, styled)
	}
	if uncoloured := written(t, example, Options{}.OnTerminal(80, false)); strings.Contains(uncoloured, "36m") {
		t.Errorf("with no colour it is %q", uncoloured)
	}
}

func TestTextFitsTheTerminalAndNoFigureIsBroken(t *testing.T) {
	for columns := 40; columns < 130; columns++ {
		text := ansi.Strip(written(t, example, Options{}.OnTerminal(columns, true)))
		for line := range strings.Lines(text) {
			if format.Width(line)-1 > min(columns, 100) {
				t.Fatalf("in %d columns: %q", columns, line)
			}
		}
		if strings.Count(text, "-0.44") != 5 || strings.Count(text, "r = 0.9") != 5 ||
			!strings.Contains(text, "-31.17") {
			t.Fatalf("in %d columns:\n%s", columns, text)
		}
	}
}

func TestATableInPartsIsSetAsAWholeOneIs(t *testing.T) {
	headings, rows := []string{"row", "x"}, [][]string{{"1", "東京"}, {"22", "3"}}
	for _, form := range []Form{Text, Markdown} {
		whole := written(t, blocks{doc.Table{Headings: headings, Rows: rows}}, Options{Form: form})
		parts := blocks{doc.Table{Headings: headings, Rows: rows[:1], Part: 1},
			doc.Table{Headings: headings, Rows: rows[1:], Part: 2}}
		if got := written(t, parts, Options{Form: form}); got != whole {
			t.Errorf("in parts it is\n%s\nand whole\n%s", got, whole)
		}
	}
}
