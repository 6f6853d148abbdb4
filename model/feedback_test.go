package model

import (
	"os"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/lesson"
	"fulcrum/model/tutor"
)

// In R, cars has r = 0.8069 and R² = 0.6511, and lm(speed ~ dist) the slope 0.1656.
const replies = `title = "Replies"
[[step]]
data = "cars"
text = "Which way?"
choices = ["up", "down", "level"]
answer = 1
feedback = ["", "Follow the {n} points.", "It is not flat."]
after = "So it rises."
disable = ["swap", "drop"]
worth = 2.5
[[step]]
text = "What is the slope?"
number = "slope"
tolerance = 0.01
mistakes = [{ number = "sxy / syy", feedback = "That predicts x from y." }, { number = "r", feedback = "That is r." }]
[[step]]
text = "Drop one."
goal = ["dropped == 1"]
solution = ["influential", "drop"]
`

func TestEachChoiceHasItsOwnReply(t *testing.T) {
	l := parsed(t, replies)
	atStep(t, l, 1).keys("a enter").sees("Right. So it rises.")
	atStep(t, l, 1).keys("c enter").sees("Not quite. It is not flat. The answer is a. So it rises.")
	atStep(t, l, 1).keys("b enter").sees("Follow the 50 points. The").keys("n esc N").sees("wrong", "Follow the 50")
}

func TestALikelyMistakeHasItsOwnReply(t *testing.T) {
	u := atStep(t, parsed(t, replies), 2).keys("0.166 enter").sees("0.166 is not it. That predicts x from y.")
	u.keys("0.81 enter").sees("That is r.").keys("2 enter").sees("2 is not it. Type another")
	u.keys("esc q 7 enter").sees("You answered 0.166", "That predicts x from y.")
}

func TestAStepTurnsActionsOffUntilItIsAnswered(t *testing.T) {
	u := atStep(t, parsed(t, replies), 1).keys("x").sees("turned off", "3.932")
	x, y := u.cellOfRow(49)
	u.mouseAt(tea.MouseActionPress, tea.MouseButtonRight, x, y)
	u.sees("turned off", "n = 50").keys("i backspace").sees("turned off", "n = 50").keys("&").sees("turned off")
	u.keys("a enter x").sees("0.1656")
}

func TestAScoreCountsQuestionsAtTheirWorth(t *testing.T) {
	atStep(t, parsed(t, replies), 1).keys("a enter n 2 enter n n i d n").sees("You finished with 2.5 of 3.5 points.")
	withGoal := parsed(t, replies+"worth = 2\n")
	atStep(t, withGoal, 1).keys("b enter n 3.93 enter n i d n").sees("You finished with 3 of 5.5 points.")
}

func TestWhatIsNotANumberRunsNothingAndCostsNoMark(t *testing.T) {
	l := parsed(t, replies)
	for _, text := range []string{"about 4", "quite high", "No idea", "dunno", "p20"} {
		u := atStep(t, l, 2).types(text).keys("enter").sees("2 of 3", "n = 50", text)
		u.hasResults(l, "  ")
	}
	atStep(t, l, 2).keys("esc p").sees("Answer first").keys("20 enter").doesNotSee("61.07").hasResults(l, "  ")
	invited := parsed(t, strings.Replace(replies, "the slope?", "the slope? Try {key predict}.", 1))
	atStep(t, invited, 2).keys("p tab 20 enter").sees("61.07")
}

func TestCheckingFindsMistakesInReplies(t *testing.T) {
	for _, c := range [][3]string{
		{"{n}", "{nn}", "step 1, feedback"}, {`"swap"`, `"swop"`, "no action named swop"},
		{`"swap"`, `"lesson-leave"`, "stays on"}, {"sxy / syy", "sxy / sxx", "would be marked right"},
		{"That is r.", "{rr}", "step 2, mistakes"},
	} {
		_, err := CheckLesson(parsed(t, strings.Replace(replies, c[0], c[1], 1)), true)
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %q", c[1], err, c[2])
		}
	}
}

// The second release wrote this progress, and three of its five questions have been rewritten since.
func TestAnswersToRewrittenQuestionsAreKeptApart(t *testing.T) {
	f := newFolder(t)
	must(0, os.MkdirAll(f.path("state/fulcrum"), 0o700))
	f.put(t, "state/fulcrum/lessons.json", string(must(os.ReadFile("testdata/progress-v1/plot-first.json"))))
	u := f.sit(t, "class.csv").keys("7").sees("done, 3 new questions").keys("enter n n").doesNotSee("You answered")
	u.keys("d enter n").sees("You have met this goal").keys("q s a Ann enter " + f.path("ann.txt") + " enter")
	for _, want := range []string{
		"Result: right\n  First answer: d (it could be any of these)", "First answer: Look at it",
		"What do these points look like?\n  Result: wrong\n  First answer: a (much the same)",
		"Expected: c (no way to tell)",
		"Result: wrong\n  First answer: b (it becomes 0)\n  Expected: c (there is none)", "First answer: a (an arch)",
	} {
		if got := f.read("ann.txt"); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestEveryBuiltInChoiceGetsAWholeReply(t *testing.T) {
	const maxLines = 6 // of a card, which leaves the charts their room at 80×24
	for _, l := range must(lesson.BuiltIn()) {
		for at, s := range l.Steps {
			if len(s.Choices) == 2 {
				t.Errorf("%s %d can be guessed half the time", l.Name, at+1)
			}
			for i := range s.Choices {
				u := atStep(t, l, at+1).keys(lesson.Letters[i] + " enter")
				card := u.tutor.Card()
				_, foot := u.find("╰")
				if i+1 != s.Answer && (s.Feedback == nil || s.Feedback[i] == "") || foot-2 > maxLines ||
					!u.shows(card.Verdict.Text) || card.After != "" && !u.shows(card.After) {
					t.Errorf("choice %d has no reply, or one that does not fit:\n%s", i+1, u.View())
				}
				u.resize(80, 23) // a class's banner takes a line
				if strings.Contains(s.Text, "lower chart") || strings.Contains(s.Text, "residuals below") ||
					strings.Contains(card.Verdict.Text, "lower chart") {
					u.sees("├ residuals")
				}
			}
		}
	}
}

// Version 1 of a class stored a student's step by its number alone.
func TestAStoredStepIsNotShownAgainstARewrittenOne(t *testing.T) {
	u := start(t, "cars")
	u.tutor.Progress["plot-first"] = lesson.Progress{Step: 1}
	was := tutor.StepState{At: 1, Phase: tutor.Concluded, Choice: 3, After: "Old words"}
	if u.tutor.Resume(tutor.State{Lesson: "plot-first", Step: was}, builtIn(t, "anscombe-2")) {
		t.Error("it was taken for the same step")
	}
	u.keys("f12").sees("2 of 6", "From those numbers").doesNotSee("Old words").doesNotSee("[c]")
}
