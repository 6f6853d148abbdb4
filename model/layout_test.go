package model

import (
	"strings"
	"testing"

	"fulcrum/views"
)

func TestEveryChartCanTakeTheWholeBody(t *testing.T) {
	for _, screen := range []struct {
		sample, keys string
		charts       int
	}{
		{"cars", "1", 2}, {"cars", "2", 1}, {"cars", "2 enter enter enter", 3},
		{"cars", "2" + strings.Repeat(" enter", 9), 2},
		{"anscombe", "4", 4}, {"penguins", "4 right", 1}, {"ice-cream", "4", 2}, {"cars", "3 right", 1},
		{"cars", "6", 1}, {"cars", "6 tab", 2}, {"cars", "6 tab tab m", 3}, {"cars", "6 shift+tab shift+tab right", 1},
	} {
		u := start(t, screen.sample).keys(screen.keys)
		usual, body, titles := u.View(), u.page.BodyArea(), map[string]bool{}
		for range screen.charts {
			plots := views.Plots(u.keys("F").page.Body)
			if len(plots) != 1 || plots[0].Box.W != body.W || plots[0].Box.H < body.H-1 {
				t.Fatalf("after %s, no one chart fills the body:\n%s", screen.keys, u.View())
			}
			titles[plots[0].Title] = true
		}
		if len(titles) != screen.charts || u.keys("F").View() != usual || u.keys("F esc").View() != usual {
			t.Errorf("after %s, F showed %v, and then:\n%s", screen.keys, titles, u.View())
		}
	}
	start(t, "cars").keys("5 F").sees("no chart here")
}

func TestTheMouseReachesOnlyTheEnlargedChart(t *testing.T) {
	u := start(t, "anscombe-3").keys("i F F")
	residuals := u.scatter()
	x, y := cellOf(residuals, residuals.Chart.Marks[len(residuals.Chart.Marks)-1].XY)
	u.keys("esc").click(x, y)
	u.sees("Row 3").hasEdits(0)
}

func TestTheTitleSaysWhatWasDone(t *testing.T) {
	u := start(t, "cars").keys("e 10 enter 90 enter").sees("1 added")
	u.keys("enter up enter").doesNotSee("1 moved") // a moved addition is still an addition
	u.keys("esc tab enter up right enter tab tab tab enter up enter").sees("1 added, 2 moved")
	u.keys("delete").sees("1 added, 1 moved, 1 deleted").keys("3").sees("1 added, 1 moved, 1 deleted")
	u.keys("1 R esc").doesNotSee("added")
}

// Two of the 344 penguins were not measured.
func TestRowsLeftOutAreCountedBesideTheResult(t *testing.T) {
	u := start(t, "penguins")
	for key := range strings.FieldsSeq("1 F 3 4 5") {
		u.keys(key + " home").sees("2 rows left out")
	}
}

// The figures are R's, from cooks.distance(lm(y3 ~ x3, anscombe)) and the fit without row 3.
func TestATallSidePanelGivesConclusions(t *testing.T) {
	u := start(t, "anscombe-3")
	u.resize(160, 48)
	u.sees("95% interval", "0.233 to 0.766", "outlier: Row 3", "Rows that matter most", "row 3 0.3454")
	u.keys("#").doesNotSee("0.3454").keys("# y").doesNotSee("0.3454").doesNotSee("0.233")
}

func TestPresentingGivesEachScreenLargeDigits(t *testing.T) {
	for keys, label := range map[string]string{
		"1 F": "slope", "2 enter enter enter": "the same, exam 2", "3": "checks that warn", "4": "within groups",
		"5 left": "p-value", "6 tab": "your guess",
	} {
		u := startWith(t, Config{Data: builtIn(t, "penguins"), Present: true}).keys(keys).sees(label, "┏")
		if u.keys("#"); strings.Contains(u.View(), "┗") {
			t.Errorf("after %s, digits show though the numbers are hidden:\n%s", keys, u.View())
		}
	}
}

// The residuals of content-diversity rise and then fall.
func TestTheResidualsOfLessonFourFillTheirPlot(t *testing.T) {
	for _, keys := range []string{"", "7 down down down enter n n n n n n n n n n n n n n"} {
		u := start(t, "content-diversity").keys(keys).sees("content-diversity")
		p := u.lower()
		if rows := p.Chart.Y.Range.Length() / p.View.Y.CellSize(); rows < 4.2 {
			t.Errorf("the residuals span %.1f rows:\n%s", rows, u.View())
		}
	}
}
