package model

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/lesson"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

func builtInLesson(t *testing.T, name string) *lesson.Lesson {
	t.Helper()
	text, found := lesson.Source(name)
	if !found {
		t.Fatalf("there is no lesson %s", name)
	}
	return must(lesson.Parse(name+".toml", text))
}

// atStep counts steps from 1.
func atStep(t *testing.T, l *lesson.Lesson, step int) *user {
	progress := map[string]lesson.Progress{l.Name: {Step: step - 1}}
	return startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l, Progress: progress})
}

func (u *user) types(text string) *user {
	u.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)})
	return u
}

func TestNoKeyThatEditsTheChartGivesAnAnswer(t *testing.T) {
	l := parsed(t, strings.Replace(quiz, `["up", "down"]`, `["up", "down", "level", "round"]`, 1))
	for _, keys := range []string{"i d", "i d u enter", "a right a left enter", "i enter K enter",
		"b tab enter", "c esc enter"} {
		atStep(t, l, 1).keys(keys).hasResults(l, "   ")
	}
	u := atStep(t, l, 1)
	u.click(u.find("level"))
	u.sees("[c] level", "enter answer c").hasResults(l, "   ")
	u.keys("d b enter").sees("a ✓ up", "[b] x down", "c level", "d round", "Not quite").hasResults(l, "wrong:b   ")
}

func TestTypingStartsAWrittenAnswer(t *testing.T) {
	l := parsed(t, quiz)
	for _, text := range []string{"Keep it in", "dunno", "quite so", "5 of them", "Ça dépend", `"No"`} {
		atStep(t, l, 4).types(text).keys("enter").sees("Answer kept", "n = 50").hasResults(l, "   answered:"+text)
	}
	u := atStep(t, l, 4)
	u.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("x,y\n1,2\n3,4\n"), Paste: true})
	u.keys("enter").hasResults(l, "   answered:x,y 1,2 3,4")
	atStep(t, l, 4).keys("n").sees("tab use n as a key").keys("tab").sees("Skipped")
	atStep(t, l, 4).sees("esc use the keys").keys("esc i d").sees("n = 49").keys("enter So esc u").sees("n = 50",
		"not sent yet")
}

func TestALongAnswerIsNeverCut(t *testing.T) {
	l := parsed(t, quiz)
	u := atStep(t, l, 4)
	u.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(strings.Repeat("é", 1000) + "!?"), Paste: true})
	u.keys("enter").sees("2 characters too long", "é!?").hasResults(l, "   ")
	u.keys("backspace backspace enter").hasResults(l, "   answered:"+strings.Repeat("é", 1000))
}

func TestFullWidthDigitsAreDigits(t *testing.T) {
	l := parsed(t, quiz)
	atStep(t, l, 2).types("３．９３").keys("enter").hasResults(l, " right:3.93  ")
	atStep(t, l, 2).types("－４").keys("enter").hasResults(l, " wrong:-4  ")
}

func (f *folder) store() *workspace.Store {
	return workspace.New(func(string) string { return f.path("state") })
}

func (f *folder) takes(t *testing.T, l *lesson.Lesson, present bool) *user {
	return startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l, Store: f.store(), Present: present})
}

func TestADraftOutlivesAProgramThatIsNeverClosed(t *testing.T) {
	f, l := newFolder(t), parsed(t, quiz)
	f.takes(t, l, false).keys("a enter n 3.93 enter n i d n").types("Half a thou")
	f.takes(t, l, true).keys(": 4 enter").doesNotSee("Half")
	f.takes(t, l, false).sees("not sent yet").types("ght").keys("enter").hasResults(l,
		"right:a right:3.93 right:done answered:Half a thought")
	if _, drafts := f.store().Lessons(); len(drafts) > 0 {
		t.Errorf("%v is still kept", drafts)
	}
}

// The second release wrote this progress, of this lesson.
func TestFrozenAnswersOpenWhole(t *testing.T) {
	f := newFolder(t)
	must(0, os.MkdirAll(f.path("state/fulcrum"), 0o700))
	f.put(t, "state/fulcrum/lessons.json", string(must(os.ReadFile("testdata/progress-v1/lessons.json"))))
	l := parsed(t, strings.Replace(string(must(os.ReadFile("testdata/progress-v1/lab.toml"))),
		"data = \"made.csv\"\ncolumns = [\"g\"]", "", 1))
	l.Name = lesson.FilePrefix + "lab"
	u := f.takes(t, l, false).sees("3 of 3", "Answer kept").keys("N").sees("You answered 2.055").keys("N").sees("You answered b (down)")
	u.hasResults(l, "wrong:b right:2.055 answered:Chance, mostly")
}

func TestAPresentedLessonStartsAtTheStartAndRecordsNothing(t *testing.T) {
	f, l := newFolder(t), parsed(t, quiz)
	f.takes(t, l, false).keys("b enter n 3.93 enter n")
	rehearsed := f.read("state/fulcrum/lessons.json")
	u := f.takes(t, l, true).sees("1 of 4", "Which way?").doesNotSee("You answered").keys("a enter").sees("Right.").doesNotSee("practice")
	u.keys(": 3 enter").sees("3 of 4").keys("i d : 4 enter n n").sees("That is the end",
		"Quiz 4 steps").doesNotSee("right")
	if now := f.read("state/fulcrum/lessons.json"); now != rehearsed {
		t.Errorf("the progress was %s and is %s", rehearsed, now)
	}
	f.takes(t, l, false).keys(":").doesNotSee("Go to a step")
}

// R: without row 49 of cars the slope is 3.640, and Cook's D of that row is 0.3404.
func TestPreviewsAreConcealedWhileTheyWouldAnswer(t *testing.T) {
	concealing := map[string]*user{
		"a choice": atStep(t, parsed(t, quiz), 1), "hidden numbers": start(t, "cars").keys("#"),
		"a guess": atStep(t, parsed(t, "title = 'T'\n[[step]]\ndata = 'cars'\ntext = 'Guess'\nreveal = ['map']"), 1),
	}
	for name, u := range concealing {
		for _, keys := range []string{"i", "5", "3", "4", "1 esc right up"} {
			words := strings.ToLower(u.keys(keys).words())
			for _, preview := range []string{"without", "if added", "3.64", "0.3404", "influence small"} {
				if strings.Contains(words, preview) {
					t.Errorf("with %s, %q shows %q:\n%s", name, keys, preview, u.View())
				}
			}
		}
	}
	atStep(t, parsed(t, quiz), 1).keys("a enter i").sees("without", "3.640", "influence small")
	u := atStep(t, builtInLesson(t, "plot-first"), 4).keys("i").sees("Row 8").doesNotSee("alone decides")
	for _, keys := range []string{"3", "E", "m"} {
		u.keys(keys).sees("Answer first")
	}
}

func TestOneStrayKeyThatGoesOnCostsNoMark(t *testing.T) {
	l := parsed(t, quiz)
	atStep(t, l, 1).keys("a enter n n").sees("2 of 4", "n again for the hint").keys("tab n").hasResults(l, "right:a   ")
}

func TestAHalfTypedNumberIsShownAndCarriedOn(t *testing.T) {
	l := parsed(t, quiz)
	atStep(t, l, 2).keys("3. esc").sees("You have typed 3., which is not sent").keys("93 enter").hasResults(l,
		" right:3.93  ")
}

func TestTheScreenCanHaveEnterAtAWrittenQuestion(t *testing.T) {
	atStep(t, builtInLesson(t, "your-data"), 8).keys("enter").sees("tab use enter as a key").keys("tab").sees("speed_mph", "esc cancel")
}

func TestABuiltInGoalIsNotMetByWhatItsWordsAreNotAbout(t *testing.T) {
	l := builtInLesson(t, "influence")
	atStep(t, l, 1).keys("X Y tab d").doesNotSee("Done")
	atStep(t, l, 5).keys("e 5.5 tab 12 enter").sees("Added row 48").doesNotSee("Done")
}

func TestAGoalIsNotMetOnOtherData(t *testing.T) {
	l := parsed(t, quiz)
	u := atStep(t, l, 3).keys("o anscombe-3 enter i d").sees("about the step's own data")
	u.hasResults(l, "   ")
	u.keys("N").sees("3 of 4", "n = 50").keys("i d").hasResults(l, "  right:done ")
}

// play does things at random, as from help, but nothing that is said to the lesson.
func (u *user) play(random *rand.Rand) {
	for range 12 {
		ofScreen, shared := u.screens.Current.Actions()
		var actions []ui.Action
		for _, list := range [][]ui.Action{ofScreen, ofScreen, shared, u.keymap.general} {
			for _, a := range list {
				if a.Applies() && !a.Private && a.ID != "lessons" {
					actions = append(actions, a)
				}
			}
		}
		a := &actions[random.IntN(len(actions))]
		u.keys("f12").tell(job.Done(func() {
			u.keymap.Perform(a, ui.Step{X: random.IntN(3) - 1, Y: random.IntN(3) - 1})
			u.host.CancelAll()
		}))
		if random.IntN(4) == 0 {
			u.drag(10+random.IntN(30), 8+random.IntN(8), 10+random.IntN(30), 8+random.IntN(8))
		}
	}
	if random.IntN(4) == 0 {
		u.library.Open(builtIn(u, "stars"))
	}
}

// conclude answers a choice rightly, and has anything else shown.
func (u *user) conclude(s *lesson.Step) *user {
	if s.Answer > 0 {
		return u.keys(lesson.Letters[s.Answer-1] + " enter")
	}
	for range 3 {
		if u.tutor.Card().Showing != views.ShowingAfter {
			u.runAction("lesson-next")
			u.keys("f12")
		}
	}
	return u
}

func TestEveryBuiltInStepStaysTrueAfterRandomPlay(t *testing.T) {
	for i, l := range must(lesson.BuiltIn()) {
		for at := range l.Steps {
			s := &l.Steps[at]
			if !s.Waits() || s.Data == lesson.Mine {
				continue
			}
			t.Run(fmt.Sprint(l.Name, " ", at+1), func(t *testing.T) {
				t.Parallel()
				plain := atStep(t, l, at+1)
				asked := *plain.tutor.Card()
				want := plain.conclude(s).frame()
				for seed := range uint64(max(1, *randomRuns/96)) {
					u := atStep(t, l, at+1)
					u.play(rand.New(rand.NewPCG(seed, uint64(100*i+at))))
					card := u.keys("f12").tutor.Card()
					if s.Goal != nil && card.Showing == views.ShowingAfter { // the play has met it
						continue
					}
					if s.Goal == nil && fmt.Sprint(card.Text, card.Choices) != fmt.Sprint(asked.Text, asked.Choices) {
						t.Errorf("the question %q became %q %q", asked.Text, card.Text, card.Choices)
					}
					if got := u.conclude(s).frame(); got != want {
						t.Fatalf("with seed %d the step ends as\n%s\nwant\n%s", seed, got, want)
					}
					if s.Answer > 0 && at+1 < len(l.Steps) && u.keys("n esc N").tutor.Card().Text != asked.Text {
						t.Errorf("on coming back the question is\n%s", u.View())
					}
				}
			})
		}
	}
}

func TestGoingOnKeepsALetterThatWasChosen(t *testing.T) {
	for _, right := range []string{"", "answer = 2"} {
		l := parsed(t, "title = 'T'\n[[step]]\ndata = 'cars'\ntext = 'Which?'\nchoices = ['one', 'two']\n"+right)
		u := startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l}).keys("b n").sees("Press enter to give b")
		if a := u.keys("enter").tutor.Progress[l.Name].Answers[l.Steps[0].ID]; a.First != "b" {
			t.Errorf("with %q the record is %+v", right, a)
		}
		u = startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l})
		if right != "" { // the first n only warns
			u.keys("n").click(u.find("two"))
			u.keys("n").sees("Press enter to give b")
		}
	}
}

// R: the gain correlates at 0.085 with the mean of the two tests.
func TestAStepWaitsForAnActionThatWorksInTheBackground(t *testing.T) {
	l := parsed(t, `title = "T"
[[step]]
data = "two-tests"
setup = ["column gain = posttest - pretest", "y gain"]
reveal = ["fair-chart"]
text = "How many pupils?"
number = "n"
tolerance = 0.5
after = "Now r is {r}."`)
	u := startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l}).enters("120").sees("Now r is 0.085")
	if u.host.Dialog != nil {
		t.Errorf("a dialog is still open:\n%s", u.View())
	}
}

func TestEnterMovesTheSelectedPointAtANumberQuestion(t *testing.T) {
	l := parsed(t, `title = "T"
[[step]]
data = "cars"
setup = ["select 3"]
text = "Pick it up with {key pick-up}. What is n?"
number = "n"
tolerance = 0.5`)
	u := startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l})
	u.keys("enter K enter").doesNotSee("Your answer").hasEdits(1)
	u.keys("50 enter").sees("Right")
}
