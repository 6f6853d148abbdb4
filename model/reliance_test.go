package model

import (
	"fmt"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/model/workbench"
)

// schools is constructed: 12 schools of 5 pupils, each at a level of its own, and the last far out in x and y.
func schools(t *testing.T) *user {
	text := "x,y,school\n"
	for i := range 60 {
		school, name := i/5, string(rune('A'+i/5))+"ville"
		x, y := school+i%5, school*7%12*3+i*3%5
		if school == 11 {
			x, y = x+8, y+30
		}
		text += fmt.Sprintf("%d,%d,%s\n", x, y, name)
	}
	var request dataset.Request
	request.Columns.X, request.Columns.Y, request.Columns.Group = "x", "y", "school"
	return startWith(t, Config{Data: fromText(t, text, request)})
}

// R: coef(lm(y ~ x, d[-i, ])) for the row of the largest cooks.distance.
func TestExploreSaysWhatTheLineRestsOn(t *testing.T) {
	for sample, phrases := range map[string][]string{
		"florida-2000": {"without row 50 (Palm Beach) the slope is 0.003482, not 0.004917", "Press i to select it"},
		"cars":         {"matters most is row 49: without it the slope is 3.64", "Press i to select it"},
		"stars":        {"without them the slope is 2.047", "Press g to select them", "34 giant", "-0.1677"},
	} {
		start(t, sample).sees(phrases...).sees("or drag any point.").doesNotSee("…")
	}
}

func TestAWarningComesBeforeTheGreeting(t *testing.T) {
	f, line := newFolder(t), "x,y\n"
	for i := range 20 {
		line += fmt.Sprintf("%d,%d\n", i, i+i*7%5)
	}
	f.put(t, "line.csv", line)
	f.put(t, "far.csv", line+"60,0\n")
	f.sit(t, "line.csv").sees("Read 20 rows", "Rows that matter most", "without slope")
	u := f.sit(t, "far.csv").sees("without row 21", "Press i to select it").doesNotSee("HC3")
	u.resize(160, 48)
	u.doesNotSee("no clear problem")
}

func TestWhatIsHiddenIsNotGivenAwayByTheRowThatMatters(t *testing.T) {
	for _, hide := range []func(*workbench.Workbench){
		func(w *workbench.Workbench) { w.Hidden.Numbers = true },
		func(w *workbench.Workbench) { w.Hidden.Line = true },
		func(w *workbench.Workbench) { w.Hidden.Points = true },
	} {
		u := start(t, "florida-2000")
		hide(u.bench())
		u.resize(80, 24)
		u.doesNotSee("0.003482").doesNotSee("without row")
	}
}

// R: the slope of lm(y ~ x) is 1.562, without Lville 0.947, and without the next, Aville, 1.337.
func TestAClusterIsHandledAsAPointIs(t *testing.T) {
	for _, screen := range []string{"1", "3"} {
		u := schools(t).keys(screen+" g").sees("Without Lville (5 rows)", "0.947")
		u.follower().sees("Lville (5 rows)")
		u.keys("g").sees("Without Aville (5 rows)", "1.337")
		u.keys("esc g d").sees("Dropped Lville (5 rows)", "0.947").hasEdits(1)
		if u.keys("u"); u.bench().Study.Fit.N != 60 {
			t.Errorf("an undo leaves %d rows", u.bench().Study.Fit.N)
		}
	}
	u := schools(t)
	u.bench().Select(12)
	u.keys("g").sees("Without Cville (5 rows)", "without them")
}

func TestCompareRanksGroupsByInfluence(t *testing.T) {
	u := schools(t).keys("4 S").sees("Influence by school", "0.9470", "1.337")
	if words := u.words(); strings.Index(words, "Lville 5") > strings.Index(words, "Aville 5") {
		t.Errorf("Lville is not first:\n%s", u.View())
	}
	u.keys("S").sees("Slopes by school")
	start(t, "cars").keys("4 S").sees("a group column first")
}

func TestBandsAndTheTippingPointKnowOfClusters(t *testing.T) {
	u := schools(t).keys("b").sees("Allowing for clusters, the slope's 95% interval")
	u.keys("? tipping enter down").sees("one whole cluster may do more")
}

func penguinsHeld(t *testing.T) *user {
	return start(t, "penguins").keys("4 left left enter").enters("body_mass").keys("a").enters("species")
}

// R: in lm(bill_depth ~ bill_length + body_mass + species), row 15 has the largest dfbeta, a cooks.distance of 0.06075
// and a hatvalue of 0.03715. Without it the slope is 0.1028.
func TestWithControlsTheScreensAreAboutTheAdjustedSlope(t *testing.T) {
	u := penguinsHeld(t).keys("1").sees("15 Adelie", "adjusted slope", "0.1028")
	u.keys("i").sees("Row 15", "the adjusted slope rises", "0.1028")
	u.resize(160, 48)
	u.sees("influence small", "leverage 0.037", "for the adjusted slope")
	u.keys("d").sees("Dropped row 15 (Adelie): the adjusted slope rises from 0.09427 to 0.1028").keys("u esc")
	u.keys("3").sees("for the adjusted slope", "residual against bill_length").keys("i").sees("0.1028")
	u.keys("esc 1 ? tipping enter").sees("flip the adjusted slope's sign")
}
