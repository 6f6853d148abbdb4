package views

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
)

func render(width, height int, widgets ...Widget) []string {
	return strings.Split(PlainTheme(false).Render(width, height, widgets...), "\n")
}

func TestAGridCoversEachCellOnce(t *testing.T) {
	area := Rect{3, 2, 17, 11}
	boxes := area.Grid(3, 2)
	for y := range 15 {
		for x := range 22 {
			holders := slices.DeleteFunc(slices.Clone(boxes), func(r Rect) bool { return !r.Holds(x, y) })
			if len(holders) > 1 || (len(holders) == 1) != area.Holds(x, y) {
				t.Fatalf("(%d, %d) lies in %v", x, y, holders)
			}
		}
	}
}

func TestTextStaysTextInsideItsBox(t *testing.T) {
	for _, text := range []string{"\x1b]0;title\a\x1b[31m", "東京東京東京東京東京東京東京東京", "a\u202eb\r\nc\td",
		"e" + strings.Repeat("\u0301", 50)} {
		for width := 8; width < 14; width++ {
			panel := &Panel{Box: Rect{0, 0, width, 5}, Title: text,
				Items: []doc.Block{doc.Line{{text, doc.Plain}}, doc.Plain.Text(text)}}
			for _, line := range render(20, 5, panel) {
				if format.Width(line) != width || strings.ContainsFunc(line, unicode.IsControl) ||
					strings.Contains(line, "\u202e") {
					t.Errorf("%q in %d columns gave %q", text, width, line)
				}
			}
		}
	}
}

func TestOverwritingHalfAWideCharacterClearsTheOther(t *testing.T) {
	wide := Strip{Rect{0, 0, 4, 1}, []doc.Block{doc.Line{{"東京", doc.Plain}}}}
	for x, want := range []string{"x 京", " x京", "東x", "東 x"} {
		if got := render(4, 1, wide, Strip{Rect{x, 0, 1, 1}, []doc.Block{doc.Line{{"x", doc.Plain}}}})[0]; got != want {
			t.Errorf("at %d: got %q, want %q", x, got, want)
		}
	}
}

func TestAFigureIsShownWholeOrNotAtAll(t *testing.T) {
	for width := 1; width < 30; width++ {
		line := render(width, 1, Strip{Rect{0, 0, width, 1}, []doc.Block{doc.Pair("intercept", "-12345.678")}})[0]
		if strings.Contains(line, "-1") && !strings.Contains(line, "-12345.678") ||
			width >= 20 && !strings.HasSuffix(line, "678") {
			t.Errorf("in %d columns: %q", width, line)
		}
	}
}

func TestTheFooterIsCutBetweenHintsAndKeepsTheLast(t *testing.T) {
	hints := []Hint{{"i", "most influential"}, {"tab", "select"}, {"d", "drop"}, {"ctrl-r", "redo"}}
	for width, want := range map[int]string{
		40: " i most influential  tab select  ? help",
		47: " i most influential  tab select  d drop  ? help",
		80: " i most influential  tab select  d drop  ctrl-r redo  ? help",
	} {
		if got := render(width, 12, &Page{Width: width, Height: 12, Hints: hints,
			Last: Hint{"?", "help"}})[11]; got != want {
			t.Errorf("in %d columns: got %q, want %q", width, got, want)
		}
	}
}

func TestAClickOnAScrolledListFindsTheChoiceDrawnThere(t *testing.T) {
	list := &List{Box: Rect{0, 0, 30, 8}, Above: []doc.Block{doc.Plain.Text("Pick one")}}
	for i := range 40 {
		list.Choices = append(list.Choices, Choice{Text: fmt.Sprintf("choice %02d", i)})
	}
	for _, list.Current = range []int{0, 17, 39} {
		var found []int
		for y, line := range render(30, 8, list) {
			index, ok := list.ChoiceAt(PlainTheme(false), 5, y)
			if ok != strings.Contains(line, "choice") || ok && !strings.Contains(line, list.Choices[index].Text) {
				t.Errorf("line %q gave choice %d, %v", line, index, ok)
			}
			if ok {
				found = append(found, index)
			}
		}
		if !slices.Contains(found, list.Current) {
			t.Errorf("choice %d is not among those shown, %v", list.Current, found)
		}
	}
}

func TestEachPointIsDrawnWhereItIsPicked(t *testing.T) {
	x, y := []float64{1, 5, 9}, []float64{10, 90, 40}
	c := chart.Chart{X: chart.Axis{Range: chart.Range{Max: 10}}, Y: chart.Axis{Range: chart.Range{Max: 100}}}
	c.AddCloud(chart.Dots(chart.Point, x, y, []int{0, 1, 2}), "")
	for _, ascii := range []bool{false, true} {
		p := NewPlot(Rect{0, 0, 50, 16}, c).Count()
		p.Bare = true
		frame := PlainTheme(ascii).Render(50, 16, p)
		if ascii && strings.ContainsFunc(frame, func(r rune) bool { return r > unicode.MaxASCII }) {
			t.Errorf("more than seven bits in\n%s", frame)
		}
		var picked, lines []int
		for col := p.Area.X; col < p.Area.X+p.Area.W; col++ {
			for line, text := range strings.Split(frame, "\n") {
				if p.Area.Holds(col, line) && []rune(text)[col] != ' ' {
					row, _ := p.Pick(col, line)
					picked, lines = append(picked, row), append(lines, line)
				}
			}
		}
		// From left to right they are low, high and between, and lines count downward.
		if !slices.Equal(picked, []int{0, 1, 2}) || lines[1] >= lines[2] || lines[2] >= lines[0] {
			t.Errorf("picked the rows %v on the lines %v of\n%s", picked, lines, frame)
		}
	}
}

func TestColourChangesOnlyTheStyling(t *testing.T) {
	page := &Page{Width: 40, Height: 12, Tabs: []string{"One", "Two"},
		Message: doc.Message{Text: "Take care.", Ink: doc.Warn}, Last: Hint{"?", "help"}}
	coloured := NewTheme(display.Look{}).Render(40, 12, page)
	stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "")
	if plain := PlainTheme(false).Render(40, 12, page); stripped != plain || coloured == plain {
		t.Errorf("in colour:\n%q\nplain:\n%q", coloured, plain)
	}
}

func TestTabsCloseUpBeforeTheyLoseTheirNames(t *testing.T) {
	tabs := strings.Fields("Explore Mean Diagnose Compare Work Simulate Lessons Another")
	for width, want := range map[int]string{
		90: " 1 Explore  2 Mean  3 Diagnose  4 Compare  5 Work  6 Simulate  7 Lessons  8 Another",
		80: " 1 Explore 2 Mean  3 Diagnose 4 Compare 5 Work 6 Simulate 7 Lessons 8 Another",
		60: " 1  2 Mean  3  4  5  6  7  8",
	} {
		if got := render(width, 12, &Page{Width: width, Height: 12, Tabs: tabs, Active: 1})[0]; got != want {
			t.Errorf("in %d columns: got %q, want %q", width, got, want)
		}
	}
}

func TestAMessageOfTwoFullLinesCoversNoneOfTheBody(t *testing.T) {
	text := strings.TrimSpace(strings.Repeat("a few words ", 12))
	for _, size := range [][2]int{{44, 14}, {60, 20}, {80, 12}, {80, 24}} {
		page := &Page{Width: size[0], Height: size[1], Message: doc.Message{Text: text}}
		page.Body = []Widget{&Panel{Box: page.BodyArea()}}
		drawn := PlainTheme(false).Render(size[0], size[1], page)
		if !strings.Contains(drawn, "╯") || strings.Count(drawn, "words") != 12 {
			t.Errorf("at %v:\n%s", size, drawn)
		}
	}
}
