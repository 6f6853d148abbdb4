package model

import (
	"testing"

	"fulcrum/internal/lesson"
)

func takeQuiz(t *testing.T) (*user, *lesson.Lesson) {
	l := parsed(t, quiz)
	return startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l}), l
}

func (u *user) hasResults(l *lesson.Lesson, want string) {
	u.Helper()
	if got := u.results(l); got != want {
		u.Errorf("the results are %q, want %q", got, want)
	}
}

func TestPageKeysScrollAndCostNoMarkButStepForAPresenter(t *testing.T) {
	u, l := takeQuiz(t)
	u.keys("pgdown pgdown").sees("1 of 4", "still open").keys("a enter pgdown pgdown 5 tab").sees("2 of 4",
		"deviations")
	top := u.View()
	if u.keys("pgdown pgdown").sees("2 of 4").View() == top {
		t.Error("the table did not scroll")
	}
	u.keys("pgup").sees("2 of 4").hasResults(l, "right:a   ")
	u.keys("esc P pgdown").sees("Hint:").keys("pgdown").sees("The answer is 3.932")
}

func TestEnterDoesNotTurnMeanToTheStageThatIsAskedAbout(t *testing.T) {
	text, _ := lesson.Source("mean")
	u := startWith(t, Config{Data: builtIn(t, "cars"), Lesson: parsed(t, string(text))})
	asked := u.View()
	if u.keys("enter").sees("Answer first").keys("esc").View() != asked {
		t.Errorf("the screen was\n%s\nand is\n%s", asked, u.View())
	}
}

func TestAnAnsweredStepSaysHowItWasMarked(t *testing.T) {
	u, l := takeQuiz(t)
	u.keys("b enter n 3.93 enter n i d n enter So. enter n").sees("You finished with 1 of 3 points, 1 unmarked", "done, 1 of 3 points")
	u.keys("k enter").sees("Which way?", "You answered b (down), which is wrong. The answer is a.")
	u.keys("n").sees("You answered 3.93, which is right").keys("n").sees("You have met this goal").keys("n").sees("Answer kept")
	u.keys("q r").sees("marked wrong. Another try is practice").keys("a enter").sees("Right. That was practice: your mark stays wrong")
	u.hasResults(l, "wrong:b right:3.93 right:done answered:So.")
	u.keys("q P enter").sees("Which way?").doesNotSee("You answered").doesNotSee("The answer is")
}

func TestAnUnsentAnswerOutlastsLookingAtOtherSteps(t *testing.T) {
	u, _ := takeQuiz(t)
	u.keys("a enter n 3.93 enter n i d n enter Because esc").sees("not sent yet")
	u.keys("N N q 7 enter enter").sees("Answer: Because")
}

func TestASkippedWrittenStepSaysSo(t *testing.T) {
	u, _ := takeQuiz(t)
	u.keys("a enter n 3.93 enter n i d n esc n").sees("Why?", "Skipped.",
		"enter answer").doesNotSee("change your answer")
}

func TestANumberIsRightForTheDataThatTheStepBeganWith(t *testing.T) {
	u, l := takeQuiz(t)
	u.keys("a enter n esc i d 3.93").sees("You have changed the data", "only the first is marked")
	u.keys("enter").sees("Right: 3.932.", "n = 50", "Your changes are put aside").hasResults(l, "right:a right:3.93  ")
	if a := u.tutor.Progress[l.Name].Answers[l.Steps[1].ID]; a.Edited || a.Expected != "3.932" {
		t.Errorf("got %+v", a)
	}
}

func TestANumberNeedsNoEnterFirst(t *testing.T) {
	for typed, want := range map[string]string{"53.3": "wrong:53.3", "-3.93": "wrong:-3.93",
		".5": "wrong:0.5", "3.93": "right:3.93"} {
		u, l := takeQuiz(t)
		u.keys("a enter n "+typed+" enter").doesNotSee("deviations").hasResults(l, "right:a "+want+"  ")
	}
}

func TestNoBuiltInStepShowsTheNumberThatAnotherAsksFor(t *testing.T) {
	all, _ := lesson.BuiltIn()
	for _, l := range all {
		numbers, _ := CheckLesson(l, true) // another test checks them
		u := start(t, "cars")
		u.resize(100, 50)
		for u.tutor.Continue(l); len(numbers) > 0 && u.tutor.InLesson(); u.keys("esc n n") {
			for at, number := range numbers {
				if u.tutor.Card().Step != at+1 && u.shows(number) {
					t.Errorf("the answer to step %d, %s, is on\n%s", at+1, number, u.View())
				}
			}
		}
	}
}
