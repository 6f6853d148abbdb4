package model

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/lesson"
	"fulcrum/model/job"
)

func TestEveryScreenSharesTheDataSelectionAndUndo(t *testing.T) {
	u := start(t, "anscombe-3").keys("3").sees("Outliers warning").keys("i d").sees("n = 10 of 11",
		"Outliers no warning")
	u.keys("5").sees("3 13 12.74 dropped").keys("u 1").sees("n = 11", "Row 3")
}

func TestTheHandCalculationOfFiveStudents(t *testing.T) {
	u := start(t, "five-students").keys("5").sees("5 5 85 +1 +10 +10 1 100", "sum 20 375 0 0 +45 10 250")
	u.keys("right").sees("sum 20 375 0 0 +3.6").keys("right").sees("5 5 85 79.5 +5.5 30.25", "sum 20 375 375 0 47.5")
	u.keys("right").sees("45 / √(10 × 250) = 0.9", "45 / 10 = 4.5", "r·sy/sx", "= 57", "85 - 79.5 = 5.5")
	u.keys("right").sees("total 250 = explained 202.5 + unexplained 47.5", "12.79 0.03739")
	u.keys("right S S r home enter tab 95 enter").sees("5 5 95", "sum 20 385")
}

func TestCompare(t *testing.T) {
	start(t, "anscombe").keys("4").sees("r 0.816, slope 0.5001", "r 0.816, slope 0.5000",
		"r 0.816, slope 0.4997", "r 0.817, slope 0.4999")
	start(t, "penguins").keys("4 right").sees("Simpson's paradox", "Adelie 0.391 0.1788", "pooled -0.235")
	start(t, "dutch-schools").keys("4 down").sees("5–8 of 133").keys("right right").sees("r 0.610 0.775")
	start(t, "mozzarella").keys("4").sees("r weakens from 0.959 to 0.696")
	start(t, "risk-by-group").keys("4 right p 5 enter").sees("white 35.39", "Black 29.39")
	start(t, "stars").keys("4 enter type enter").sees("main sequence", "giant")
}

func TestRegressionToTheMeanInLoadedData(t *testing.T) {
	u := start(t, "galton").keys("2 D").sees("top 66", "71.88").keys("enter enter").sees("71.88", "70.78")
	u.keys("1 i d 2").sees("n = 927 of 928")
	start(t, "baseball-1970").keys("2 D enter enter").sees("top 5 average 0.3556", "the same people 0.2830")
	start(t, "blank").keys("2 D").sees("cannot show regression to the mean")
}

func TestTheExperimentRepeatsWithItsSeedAndObeysR(t *testing.T) {
	retest := func(seed uint64) *user {
		return startWith(t, Config{Data: builtIn(t, "cars"), Seed: seed}).keys("2 enter enter enter")
	}
	u := retest(41).sees("seed 41", "Step 4 of 10", "exam 1: mean", "exam 2: mean")
	if u.View() != retest(41).View() || u.keys("r b enter").View() != retest(42).View() {
		t.Error("a seed does not repeat its run")
	}
	means := regexp.MustCompile(`go from (.+?) to (.+?)\. `).FindStringSubmatch(u.keys("L L").words())
	if means[1] != means[2] {
		t.Errorf("at r = 1 the group went from %s to %s", means[1], means[2])
	}
	u.keys("H H H H enter enter enter").sees("keep 0% of their lead", "average 60.0")
	u.keys("enter").sees("The true effect is zero").keys("enter enter").sees("Over 1000 trials")
}

func TestSimulations(t *testing.T) {
	u := start(t, "anscombe-2").keys("6 left left").sees("r 0.500").keys("down right").sees("r 0.000", "intercept 0 ")
	u.keys("tab enter").sees("You said 0.00").keys("tab m").sees("of 100 intervals")
	u.keys("tab enter").sees("best of 1000").keys("tab enter").sees("real one")
	u.keys("tab tab e").sees("simulated dial", "r 0.000", "n = 60").keys("o anscombe-2 enter").sees("r 0.816")
}

func TestALessonChecksTheGoalAndGivesTheUsersWorkBack(t *testing.T) {
	u := start(t, "cars").keys("i d m 7")
	own := u.keys("1").View()
	u.keys("7 enter").sees("Plot first", "1 of 6").doesNotSee("▀").keys("pgdown pgdown").sees("2 of 6")
	u.keys("a enter").sees("Not quite.", "The answer is d.",
		"d ✓ it could be any").keys("n").sees("Find it with i, and drop it with d.")
	u.keys("tab d").doesNotSee("Done").keys("u n n").sees("Hint:").keys("i d").sees("✓ Done.", "from 0.816 to 0.999997")
	u.keys("q").sees("at step 3 of 6")
	if u.keys("1").View() != own {
		t.Errorf("the user's screen is now\n%s\nand was\n%s", u.View(), own)
	}
	u.keys("7 enter").sees("3 of 6", "You have met this goal").keys("q r n n n n n n").sees("Like this.",
		"n = 10 of 11")
}

func TestEveryLessonFitsAndCanBeClickedThroughAt80By24(t *testing.T) {
	u := start(t, "cars").keys("7")
	for i := range lesson.Names() {
		for u.keys(strings.Repeat("k ", len(lesson.Names())) + strings.Repeat("j ", i) + "enter"); u.tutor.InLesson(); u.tell(u.perform("lesson-next")) {
			panel, rest := u.tutor.Card().LayOut(u.host.Theme, u.page.BodyArea())
			unfilled := strings.Contains(u.View(), "{") || strings.Contains(u.tutor.Card().After, "none")
			if panel.Height(u.host.Theme) > panel.Box.H || rest.H < 13 || unfilled {
				t.Errorf("a step leaves too little room, or has an unfilled figure:\n%s", u.View())
			}
		}
		u.sees("That is the end")
	}
	u.doesNotSee(" steps").sees("0 of 5 answered")
}

func TestTheTourPlaysByItselfUntilAKeyIsPressed(t *testing.T) {
	u := start(t, "cars").keys("7")
	all, _ := lesson.BuiltIn()
	at := slices.Index(lesson.Names(), "tour")
	tour := all[at]
	var seconds float64
	for u.keys(strings.Repeat("j", at) + " a"); u.tutor.Playing(); u.timers = u.timers[1:] {
		seconds += tour.Steps[u.tutor.Card().Step-1].Seconds
		u.tell(job.Done(u.timers[0]))
	}
	if tour.Name != "tour" || seconds < 85 || seconds > 95 {
		t.Errorf("%s lasts %v seconds", tour.Name, seconds)
	}
	u.sees("Your turn", "You have the controls").keys("q a d").sees("You have the controls",
		"n = 67").tell(job.Done(u.timers[0]))
	u.sees("n = 67", "slope 0.004917")
}

func TestAGuessIsAnsweredOnlyForTheGroupThatItWasAbout(t *testing.T) {
	u := start(t, "cars").keys("2 enter enter")
	offered := regexp.MustCompile("◄(.+?)►").FindStringSubmatch(u.words())[1]
	u.click(u.find("►"))
	u.doesNotSee("◄" + offered).click(u.find("◄"))
	u.keys("enter").sees("You guessed " + offered).keys("r").doesNotSee("You guessed")
}

func TestALeagueHasNoLineToChooseAPointBy(t *testing.T) {
	for _, key := range []string{"i", "g"} {
		if u := start(t, "nc-sids").keys("2 v v " + key).sees("No line is drawn here"); len(u.bench().Selection()) > 0 {
			t.Errorf("%s selected %v", key, u.bench().Selection())
		}
	}
}

func TestRetestSaysWhatASeedIs(t *testing.T) {
	start(t, "cars").keys("2").sees("seed 1 picks these people")
}
