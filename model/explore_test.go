package model

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
	"fulcrum/stats"
	"fulcrum/views"
)

// The figures in these tests are R's, from testdata/reference.

func TestTwoKeysTakeOutThePointThatMattersMost(t *testing.T) {
	start(t, "anscombe-3").keys("i").sees("Row 3 is far off the line").
		sees("slope 0.4997", "without 0.3454", "residual +3.241", "leverage 0.236", "influence large (1.39)").
		keys("d").sees("n = 10 of 11", "slope 0.3454 ▇▇▇▇▁▁▁▁▁", "was 0.4997 -0.1543").
		keys("d").sees("n = 11", "slope 0.4997 ▇▇▇▁▁▁▇▇▇", "was 0.3454 +0.1543")
	start(t, "florida-2000").keys("id").sees("Palm Beach", "r 0.867", "was 0.624 +0.243")
	start(t, "anscombe-4").keys("i").sees("Row 8",
		"every x is 8 and no slope exists").keys("d").sees("no slope or r: every x is")
	start(t, "shoe-height").keys("i").sees("No point matters more than another")
}

func TestAxesHoldStillThroughADropADragAndAnUndo(t *testing.T) {
	u := start(t, "florida-2000")
	views := [2]chart.Viewport{u.scatter().View, u.lower().View}
	for _, keys := range []string{"i", "d", "enter K K K K K K", "enter", "u", "u", "ctrl+r", "R"} {
		u.keys(keys)
		if views != [2]chart.Viewport{u.scatter().View, u.lower().View} {
			t.Fatalf("the axes moved at %q", keys)
		}
	}
}

func TestAClickSelectsWithoutChangingAndADragIsOneStep(t *testing.T) {
	u := start(t, "anscombe-3")
	before := u.row(3)
	x, y := u.cellOfRow(3)
	u.click(x, y)
	u.sees("Row 3").hasEdits(0)

	u.mouseAt(tea.MouseActionPress, tea.MouseButtonLeft, x, y)
	for down := 1; down <= 4; down++ {
		u.mouseAt(tea.MouseActionMotion, tea.MouseButtonLeft, x, y+down)
		refit := stats.FitPoints(u.bench().Study.Set.Columns())
		u.sees("slope " + format.Fixed(refit.Slope.V))
	}
	u.mouseAt(tea.MouseActionRelease, tea.MouseButtonNone, x, y+4)
	cell := u.scatter().View.Y.CellSize()
	if after := u.row(3); after.X != before.X || math.Abs(before.Y-after.Y-4*cell) > cell/4 {
		t.Errorf("a drag of four rows of %v took %+v to %+v", cell, before, after)
	}
	u.hasEdits(1)
	u.keys("u")
	if u.row(3) != before {
		t.Errorf("undo left %+v", u.row(3))
	}
}

func TestEveryPointCanBeClickedInEitherChartAtAnySize(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {61, 21}, {160, 48}} {
		u := start(t, "anscombe-1")
		u.resize(size[0], size[1])
		for row := 1; row <= 11; row++ {
			p := u.row(row)
			upperX, upperY := u.cellOfRow(row)
			lowerX, lowerY := cellOf(u.lower(), charts.AboutFit(&u.bench().Study.Fit).At(p))
			for _, at := range [][2]int{{upperX, upperY}, {lowerX, lowerY}} {
				u.keys("esc").click(at[0], at[1])
				if !slices.Equal(u.bench().Selection(), points.Rows{p.Row}) {
					t.Fatalf("at %v a click on row %d selected %v", size, row, u.bench().Selection())
				}
			}
		}
	}
}

func TestTheMouseAddsDropsBoxesZoomsAndRunsHints(t *testing.T) {
	u := start(t, "stars")
	area := u.scatter().Area
	u.drag(area.X+8, area.Y+4, area.X, area.Y)
	u.sees("4 rows (giant) hide one another").click(u.find("d drop"))
	u.sees("n = 43 of 47", "slope 2.047")

	x, y := u.cellOfRow(7)
	u.mouseAt(tea.MouseActionPress, tea.MouseButtonRight, x, y)
	u.sees("n = 42 of 47").click(area.X+15, area.Y+2)
	if x, y := u.cellOfRow(48); x != area.X+15 || y != area.Y+2 {
		t.Errorf("the new point is drawn at %d, %d", x, y)
	}
	u.mouseAt(tea.MouseActionPress, tea.MouseButtonWheelUp, area.X+15, area.Y+2)
	u.sees("outside").keys("f").doesNotSee("outside").click(u.find("Diagnose"))
	u.sees("Checks", "n = 43 of 48")
}

func TestTheKeyboardAloneBuildsAndEditsAPlot(t *testing.T) {
	u := start(t, "blank").sees("there are no points")
	u.keys("e 1 enter 2 enter esc e 3 tab 8 enter esc").sees("ŷ = -1 + 3·x")
	u.keys("shift+tab e tab nonsense enter").sees("not a number").keys("5 enter").sees("ŷ = 0.5 + 1.5·x")
	u.keys("enter up up right esc").sees("ŷ = 0.5 + 1.5·x").hasEdits(3)
	u.keys("enter up enter").hasEdits(4)
	if rise := u.row(2).Y - 5; rise <= 0 || rise >= u.scatter().View.Y.CellSize() {
		t.Errorf("a held point's step is %v, and should be finer than a cell", rise)
	}
	u.keys("delete").sees("n = 1").keys("R").sees("n = 0").keys("u u").sees("n = 2")
	u.keys("L L K").sees("if added")
	at := slices.IndexFunc(u.scatter().Chart.Curves, func(c chart.Curve) bool { return c.Role == chart.Contrast })
	preview := u.scatter().Chart.Curves[at]
	promised := preview.At(1) - preview.At(0)
	u.keys("a")
	if u.bench().Study.Fit.N != 3 || math.Abs(u.bench().Study.Fit.Slope.V-promised) > 1e-12 {
		t.Errorf("the preview promised the slope %v, and adding gave %v", promised, u.bench().Study.Fit.Slope.V)
	}
}

func TestHelpSearchesAndRunsActions(t *testing.T) {
	start(t, "mammals").keys("? log enter").sees("body_kg, log scale").keys("? log down enter").sees("slope 0.7517")
}

func TestSamplesAndColumnsAreChosenWithoutLosingEdits(t *testing.T) {
	u := start(t, "florida-2000").keys("i d c x total enter").sees("total_votes →", "n = 66 of 67")
	u.keys("o geyser").sees("Azzalini", "n = 272").keys("enter").sees("waiting_min")
	u.keys("o florida down enter").sees("total_votes →", "n = 66 of 67")
}

func TestInfluenceTools(t *testing.T) {
	start(t, "stars").sees("hide one another").keys("g").sees("slope -0.4133", "without 2.047").keys("T").sees("Spearman 0.295",
		"Theil–Sen 1.727")
	start(t, "cars").keys("m").sees("Pull on slope", "¤").
		keys("m").sees("Pull on r").keys("m").doesNotSee("One new point")

	u := start(t, "anscombe-1").keys("w").sees("Trace", "slope turns from +0.5001 to -")
	if moved := u.row(6); moved.X != 14 || u.scatter().Bins.Hidden() > 0 {
		t.Errorf("the walk in y should end in view at x = 14, not at %+v", moved)
	}
	u.keys("esc").sees("slope 0.5001").hasEdits(0)
	u.keys("W enter").hasEdits(1)
}

func TestPredictFitByEyeAndOtherAxes(t *testing.T) {
	start(t, "diminishing-returns").keys("p 30 enter").sees("220.3", "extrapolation", "outside the data").
		keys("p 5 enter").doesNotSee("extrapolation")
	u := start(t, "five-students").keys("y").sees("yours 250.0", "least possible ?").doesNotSee("4.5")
	u.keys("enter").sees("least possible 47.50", "5.26 times").keys("esc z").sees("slope 0.900", "intercept 0")
	u.keys("z x").sees("r 0.900", "slope 0.1800")
}

func TestAPresenterCanHideWhatWouldGiveTheAnswerAway(t *testing.T) {
	start(t, "anscombe-3").keys("# i").doesNotSee("0.816").keys("d").doesNotSee("0.3454").keys("#").sees("0.3454")
	start(t, "anscombe-3").keys(".").doesNotSee("▘").doesNotSee("▖").keys(". P").sees("┏━┓", "▘")
}

func TestALongMessageIsNeverCut(t *testing.T) {
	u := start(t, "florida-2000").keys("i")
	for width := 40; width < 58; width++ {
		u.resize(width, 20)
		u.sees("Row 50 (Palm Beach) is far off the line. Without it the slope falls", "0.867. enter move", "╯ Row 50")
	}
}

func TestATraceKeepsAJumpAndShowsASlightChangeAsSlight(t *testing.T) {
	u := start(t, "anscombe-3").keys("i d d" + strings.Repeat(" tab enter up enter", 30))
	if !regexp.MustCompile(`│r +[\d.]+ ▇`).MatchString(u.View()) {
		t.Errorf("the jump in r is lost:\n%s", u.View())
	}
	start(t, "galton").keys("i d").sees("r 0.464 ▁▁▁▁▁▁▁▁▁").keys("t").sees("Trace", "r from 0.459")
}

func TestAPredictionHasOneIntervalUntilMoreAreAskedFor(t *testing.T) {
	u := start(t, "cars").keys("p 15 enter").sees("predicted 41.41", "95% of rows like this", "b more intervals")
	u.doesNotSee("for the mean").doesNotSee("…").keys("b").sees("for the mean", "one y")
}

func TestInASCIIAnOutlierDoesNotFlattenTheOtherResiduals(t *testing.T) {
	for _, sample := range []string{"florida-2000", "anscombe-3"} {
		u := startWith(t, Config{Data: builtIn(t, sample), Theme: views.NewTheme(display.Look{Glyphs: display.ASCII})})
		rows := map[int]bool{}
		for at, bin := range views.Plots(u.page.Body)[1].Bins.Cells() {
			if bin.Count > 0 {
				rows[at.Row] = true
			}
		}
		if len(rows) < 4 {
			t.Errorf("the residuals of %s fill %d rows", sample, len(rows))
		}
	}
}

func TestAxesGoBackOnceAPredictionIsClosed(t *testing.T) {
	u := start(t, "cars")
	before := u.scatter().View
	if u.keys("p 60 enter p 90 enter").scatter().View.X.Range().Max < 90 {
		t.Fatal("the axes did not make room")
	}
	if after := u.keys("esc").scatter().View; after != before {
		t.Errorf("the axes were %v, and are now %v", before, after)
	}
	zoomed := u.keys("p 60 enter -").scatter().Chart.X.Range
	if u.keys("esc").scatter().Chart.X.Range != zoomed {
		t.Error("axes that the user had set did not stay")
	}
}

// R: predict(lm(buchanan ~ bush), interval = "prediction") at 200,000 votes is 277.48 to 1779.83.
func TestAPredictionSaysWhenItsIntervalIsNotTheTextbooks(t *testing.T) {
	u := start(t, "florida-2000").keys("p").enters("200000").sees("textbook's").keys("b").sees("one y 277.5 to 1780")
	u.keys("b").resize(60, 20)
	u.sees("95%, not textbook")
	start(t, "cars").keys("p").enters("20").doesNotSee("textbook")
}

func TestWithNoPanelTheBracketsSayWhatTheyHold(t *testing.T) {
	u := start(t, "florida-2000").keys("i")
	u.resize(60, 20)
	u.sees("r 0.624 (without 0.867)").keys("d").sees("r 0.867 (was 0.624)")
}

// R: the mistyped row has a Cook's D of only 0.43, but without it r is 0.998 and not -0.008.
func TestARowThatWrecksRHasALargeInfluence(t *testing.T) {
	start(t, "blank").keys("e").enters("1 52 2 58 3.5 66 4 710 5 74 7 85 8 88").keys("esc i").sees("large (0.43)")
}
