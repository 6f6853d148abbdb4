package model

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fulcrum/internal/lesson"
)

func parsed(t *testing.T, text string) *lesson.Lesson {
	t.Helper()
	l, err := lesson.Parse("quiz.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// In R, lm(dist ~ speed, cars) has the slope 3.9324, with the standard error 0.4155 and t = 9.464; without row 49
// the slope is 3.6396.
const quiz = `title = "Quiz"
[[step]]
data = "cars"
text = "Which way?"
choices = ["up", "down"]
answer = 1
[[step]]
text = "What is the slope?"
number = "slope"
tolerance = 0.01
hint = "Look at the panel."
[[step]]
text = "Drop one."
goal = ["dropped == 1"]
hint = "Use i and d."
solution = ["influential", "drop"]
[[step]]
text = "Why?"
written = true
`

func (u *user) results(l *lesson.Lesson) string {
	var all []string
	for _, s := range l.Steps {
		a := u.tutor.Progress[l.Name].Answers[s.ID]
		all = append(all, strings.TrimSuffix(string(a.Result)+":"+a.First, ":"))
	}
	return strings.Join(all, " ")
}

func TestEachStepRecordsWhatHappenedAndTheFirstAnswer(t *testing.T) {
	l := parsed(t, quiz)
	for _, c := range []struct {
		keys, want string
		done       bool
	}{
		{"a enter n enter 3.93 enter n i d n enter So. enter n", "right:a right:3.93 right:done answered:So.", true},
		{"b enter N a enter n enter 3.92 enter enter 3.94 enter n n n i d n enter So. enter n",
			"wrong:b wrong:3.92 hinted:done answered:So.", true},
		{"n n n n n n n n n n n esc n n", "skipped revealed revealed skipped", false},
		{"n n N a enter n n n enter 3.93 enter n n n n N i d n esc n N enter So. enter n",
			"revealed:a hinted:3.93 revealed:done answered:So.", true},
		{"a enter n esc i d enter 3.64 enter 3.93 enter", "right:a right:3.93  ", false},
		{"a enter n enter slope enter esc", "right:a   ", false},
	} {
		u := startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l}).keys(c.keys)
		if got := u.results(l); got != c.want || u.shows("done,") != c.done {
			t.Errorf("%s: got %q, want %q, on\n%s", c.keys, got, c.want, u.View())
		}
	}
}

func TestALessonGoesBackToWhatWasNotAnswered(t *testing.T) {
	u := startWith(t, Config{Data: builtIn(t, "cars"), Lesson: parsed(t, quiz)})
	u.keys("a enter n n n n n i d n enter So. enter n").sees("You answered 3 of 4",
		"3 of 4 answered").keys("enter").sees("What is the slope?")
}

func TestInferenceFiguresAreRs(t *testing.T) {
	text := "title = 'T'\n[[step]]\ndata = 'cars'\ntext = '{classical_t} {classical_slope_se} {classical_slope_low} " +
		"{classical_df}'"
	startWith(t, Config{Data: builtIn(t, "cars"), Lesson: parsed(t, text)}).sees("9.464 0.4155 3.097 48")
}

func TestAQuestionKeepsWhatItHidesHidden(t *testing.T) {
	text := "title = 'T'\n[[step]]\ndata = 'cars'\nsetup = ['hide-numbers']\ntext = 'r?'\nnumber = 'r'\ntolerance = 0.1"
	u := startWith(t, Config{Data: builtIn(t, "cars"), Lesson: parsed(t, text)})
	for _, keys := range []string{"#", "5 tab esc", "3 tab esc", "E", "p", "i", "d u"} {
		u.keys("esc " + keys).doesNotSee("0.807").keys("esc")
	}
	u.keys("0.8 enter").sees("✓ Right: 0.807").keys("# 5").sees("deviations")
}

func TestEachUserHasTheirOwnSampleAndKeepsIt(t *testing.T) {
	l := parsed(t, "title = 'T'\n[[step]]\ndata = 'galton'\nsample = 30\ntext = 'A {n} {sxy} "+
		"{sxx}.'\n[[step]]\ntext = 'A {n} {sxy} {sxx}.'")
	begin := func(seed uint64) *user {
		return startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l, SampleSeed: seed}).sees("A 30", "your sample")
	}
	u := begin(1)
	own := u.tutor.Card().Text
	u.tutor.SampleSeed = 3 // as on another day
	if begin(2).tutor.Card().Text == own || begin(1).tutor.Card().Text != own ||
		u.keys("n q 7 enter").tutor.Card().Text != own {
		t.Errorf("the sample %q should be this user's alone, and at every step", own)
	}
}

func TestAnswersAreKeptAndHandedIn(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("7 enter n n a enter n i d n n n")
	f.sit(t, "class.csv").keys("s a").types("Ann ../Lee").keys("enter").sees("plot-first-Ann-Lee-answers.txt").keys(f.path("ann.txt") +
		" enter").sees("Saved")
	for _, want := range []string{
		"Name: Ann ../Lee\nAnswered: 2 of 5\nScore: 0 of 4 points", "Again r = 0.816",
		"Result: wrong\n  First answer: a (it is straight)\n  Expected: d (it could be any of these)",
		"Result: skipped", "Result: not tried",
	} {
		if got := f.read("ann.txt"); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

// The first release wrote these files.
func TestReleasedLessonsAndProgressStillWork(t *testing.T) {
	files, _ := filepath.Glob("testdata/lessons-v1/*.toml")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		if _, err := CheckLesson(parsed(t, string(text)), true); err != nil {
			t.Error(file, err)
		}
	}
	stored, err := os.ReadFile("testdata/lessons-v1/lessons.json")
	f := newFolder(t)
	if err != nil || len(files) == 0 || os.MkdirAll(f.path("state/fulcrum"), 0o700) != nil {
		t.Fatal(err, files)
	}
	f.put(t, "state/fulcrum/lessons.json", string(stored))
	f.sit(t, "class.csv").keys("7").sees("Plot first ✓ done", "at step 2 of").keys("j enter").sees("2 of 8").keys("n")
	f.sit(t, "class.csv").keys("7").sees("Plot first ✓ done", "at step 2 of")
}

func TestBuiltInAnswersAreBalancedAndOffTheScreen(t *testing.T) {
	all, _ := lesson.BuiltIn()
	var right, expected [4]float64
	for _, l := range all {
		numbers, err := CheckLesson(l, true)
		if err != nil {
			t.Fatal(err)
		}
		for at, s := range l.Steps {
			for i := range s.Choices {
				expected[i] += 1 / float64(len(s.Choices))
			}
			if s.Answer > 0 {
				right[s.Answer-1]++
			}
			for _, size := range [][2]int{{80, 24}, {100, 50}} {
				if s.Number == "" {
					continue
				}
				u := start(t, "cars")
				u.tutor.Progress[l.Name] = lesson.Progress{Step: at}
				u.tutor.Continue(l)
				u.resize(size[0], size[1])
				if u.sees(fmt.Sprintf("%d of %d", at+1, len(l.Steps))).shows(numbers[at]) {
					t.Errorf("the answer %s is on\n%s", numbers[at], u.View())
				}
			}
		}
	}
	for i := range right {
		if right[i] > expected[i]+2 {
			t.Errorf("the right answers are %v, where chance gives %v", right, expected)
		}
	}
}

func TestTheReportCanBeReadWithoutFiles(t *testing.T) {
	start(t, "cars").keys("i d E").sees("Report: lines 1 to",
		"49").keys("pgdown").doesNotSee("lines 1 to").keys("m").sees("clipboard")
}

// R gives the slope 3.9324088, which the screen shows as 3.932.
func TestTheAnswerThatIsShownWouldBeRight(t *testing.T) {
	l := parsed(t, strings.Replace(quiz, "tolerance = 0.01", "tolerance = 0.00001", 1))
	u := startWith(t, Config{Data: builtIn(t, "cars"),
		Lesson: l}).keys("a enter n enter 3.932 enter n n").sees("The answer is 3.9324.")
	u.keys("N enter 3.9324 enter").sees("Right", "your mark stays wrong")
	if a := u.tutor.Progress[l.Name].Answers[l.Steps[1].ID]; a.Result != lesson.Wrong || a.Mended ||
		!a.Shown || a.Edited {
		t.Errorf("a copied answer is recorded as %+v", a)
	}
	if _, err := CheckLesson(l, true); err == nil ||
		!strings.Contains(err.Error(), "give 3.932, which would be marked wrong") {
		t.Errorf("got %v", err)
	}
}

func TestChangingTheDataCannotMakeANumberRight(t *testing.T) {
	l := parsed(t, quiz)
	u := startWith(t, Config{Data: builtIn(t, "cars"), Lesson: l}).keys("a enter n esc i d enter 3.64 enter")
	if u.sees("3.64 is for the data", "does not count", "n = 50"); u.results(l) != "right:a   " {
		t.Errorf("got %q", u.results(l))
	}
	own := parsed(t, strings.Replace(quiz, `text = "What is the slope?"`, "data = 'mine'\ntext = 'And of these {n}?'", 1))
	u = startWith(t, Config{Data: builtIn(t, "cars"), Lesson: own}).keys("a enter n esc i d enter 3.64 enter")
	if a := u.tutor.Progress[own.Name].Answers[own.Steps[1].ID]; !a.Edited || a.Asked != "And of these 49?" {
		t.Errorf("on the user's own data: %+v", a)
	}
}
