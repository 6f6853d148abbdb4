package model

import (
	"math"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/formula"
)

// enters types a line, spaces and all, and presses Enter.
func (u *user) enters(line string) *user {
	u.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(line)})
	return u.keys("enter")
}

func (u *user) hasPointsInView(want ...chart.XY) {
	u.Helper()
	if n := u.bench().Study.Fit.N; n != len(want) || u.scatter().Bins.Hidden() > 0 {
		u.Fatalf("%d points, want %d and all in view:\n%s", n, len(want), u.View())
	}
	for i, at := range want {
		if p := u.row(i + 1); p.X != at.X || p.Y != at.Y {
			u.Errorf("row %d is (%v, %v), want %v", i+1, p.X, p.Y, at)
		}
	}
}

func TestHomeworkIsTypedInAnyUsualWay(t *testing.T) {
	for _, lines := range []string{"2 65|4 75", "2|65|e4|75", "2,65|4, 75", "(2,65), (4,75)",
		"2 65 4 75", "2;65|4 75"} {
		u := start(t, "blank").keys("e")
		for line := range strings.SplitSeq(lines, "|") {
			u.enters(line)
		}
		u.hasPointsInView(chart.XY{X: 2, Y: 65}, chart.XY{X: 4, Y: 75})
		u.keys("enter").doesNotSee("New points").sees("ŷ = 55").hasEdits(2)
	}
}

func TestAnUnclearLineAddsNoPoint(t *testing.T) {
	for line, says := range map[string]string{
		"1,000": "Type 1 000, or 1000", "2,5 3,5": "Put a space", "1 2 3": "3 numbers", "1 2 3 four": "not a number",
		"(1,000, 5)": "not one x",
	} {
		start(t, "blank").keys("e").enters(line).sees(says).hasEdits(0)
	}
}

func TestTheLastTypedPointCanBeCorrected(t *testing.T) {
	u := start(t, "blank").keys("e").enters("2 65").enters("4 57").keys("up backspace backspace").enters("75")
	u.hasPointsInView(chart.XY{X: 2, Y: 65}, chart.XY{X: 4, Y: 75})
	u.keys("up backspace esc").sees("n = 2").hasPointsInView(chart.XY{X: 2, Y: 65}, chart.XY{X: 4, Y: 75})
}

func TestTypingAgainAddsAnotherPointToLoadedData(t *testing.T) {
	u := start(t, "cars").keys("e 40 enter 300 enter e 50 enter -80 enter").sees("n = 52")
	if u.scatter().Bins.Hidden() > 0 {
		t.Errorf("a typed point is off the chart:\n%s", u.View())
	}
	u.keys("shift+tab e").sees("Values of row 51")
}

func TestNamedAxesReachSentencesAndFollowASwap(t *testing.T) {
	u := start(t, "blank").keys("e").enters("1 3 2 5 3 8").keys("enter c n").enters("study time (hours)").enters("score")
	u.sees("↑ score", "study time (hours) →").keys("5 left left").sees("additional hour of study time")
	u.keys("1 x").sees("↑ study time (hours)")
}

func TestALineIsTypedAsAnEquation(t *testing.T) {
	for _, equation := range []string{
		"y = -3 + 2.5x", "2.5*x-3", "ŷ = −3 + 2.5·x", "Y=5/2 X - 3", "y = 2.5(x - 2) + 2",
		"stopping_distance_ft = 2.5 speed_mph - 3",
	} {
		start(t, "cars").keys("y e").enters(equation).doesNotSee("equation:").sees("ŷ = -3 + 2.5·x")
	}
	for _, equation := range []string{"y = x*x", "y = x^2", "y = 1/x", "x = 3", "y = 2z", "y = 1/0", "y = 3 4", "y ="} {
		start(t, "cars").keys("y e").enters(equation).sees("equation:")
	}
}

func TestAnEquationAsShownIsReadBack(t *testing.T) {
	for sample, keys := range map[string]string{"cars": "X Y", "mozzarella": "", "galton": "X"} {
		s := start(t, sample).keys(keys).bench().Study
		line, err := formula.ParseLine(s.Equation(&s.Fit), s.X.Notation(), s.Y.Notation(), s.Fit.X.Min, s.Fit.X.Max)
		for _, x := range []float64{s.Fit.X.Min, s.Fit.X.Max} {
			if err != nil || math.Abs(line.At(x)-s.Fit.Line.At(x)) > s.Fit.SDY.V/100 {
				t.Errorf("%s: %s is read as %v, %v", sample, s.Equation(&s.Fit), line, err)
			}
		}
	}
}

func TestAnAltChordKeepsADialog(t *testing.T) {
	for keys, title := range map[string]string{"e 12": "x y: 12", "c n ab": "across: ab",
		"? tes": "term: tes", "c": "Columns"} {
		u := start(t, "blank").keys(keys)
		u.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{'b'}, Alt: true})
		u.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{'x'}, Alt: true})
		u.sees(title)
	}
}

func TestARefusedPointCanBeMendedOrTypedAfresh(t *testing.T) {
	u := start(t, "blank").keys("e").enters("5 7o").keys("backspace").enters("0").enters("4 7 85").enters("8 88")
	u.sees("n = 2").hasPointsInView(chart.XY{X: 5, Y: 70}, chart.XY{X: 8, Y: 88})
}

func TestTheReportIsWrappedToANarrowWindow(t *testing.T) {
	u := start(t, "florida-2000")
	u.resize(60, 20)
	lines := strings.Split(u.keys("E").sees("Palm Beach").View(), "\n")
	for i := 2; i < 16; i++ {
		if len(strings.Fields(lines[i])) < 4 && strings.TrimSpace(lines[i]) != "" && strings.TrimSpace(lines[i+1]) != "" {
			t.Errorf("line %d is short within a paragraph:\n%s", i+1, u.View())
		}
	}
}
