package lesson

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fulcrum/stats"
)

const head = "title = 'A lesson'\n[[step]]\n"

func TestEveryBuiltInLessonReads(t *testing.T) {
	all, err := BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range Names() {
		if l := all[i]; l.Name != name || l.Summary == "" {
			t.Errorf("%s is named %q, with the summary %q", name, l.Name, l.Summary)
		}
	}
}

func TestAMistakeIsGivenItsLineAndCause(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"title = 'No steps'\n", 1, "at least one [[step]]"},
		{head + "text = 'unclosed\n", 3, ""},
		{head + "text = 'a'\ntxet = 'b'\n", 4, "txet; did you mean text?"},
		{head + "text = 'a'\noptions = ['x', 'y']\n", 4, "did you mean choices?"},
		{head + "text = 'a'\nnumber = 'r'\n", 4, "needs a tolerance"},
		{head + "text = 'a'\nnumber = 3\n", 4, "number must be text in quotes"},
		{head + "text = 'a'\nnumber = 'r'\ntolerance = -1\n", 5, "0 or more"},
		{head + "text = 'a'\nwritten = 'yes'\n", 4, "true or false"},
		{head + "text = 'a'\nwritten = true\nchoices = ['x', 'y']\n", 4, "asks one thing"},
		{head + "text = 'a'\ndata = 'mine'\nsample = 5\n", 5, "other than"},
		{head + "data = 'cars'\n", 2, "step 1, text"},
		{head + "text = 'a'\ndata = '../marks.csv'\n", 4, "cannot open files"},
		{head + "text = 'a'\npoints = [[1, 2], [3]]\n", 4, "two numbers"},
		{head + "text = 'a'\npoints = [[1, nan]]\n", 4, "two numbers"},
		{head + "text = 'a'\nchoices = ['one']\n", 4, "two to 4"},
		{head + "text = 'a'\nchoices = ['x', 'y']\nanswer = 3\n", 5, "one of the choices"},
		{head + "text = 'a'\n\n[[step]]\ntext = 'b'\ngoal = ['r > 0']\n", 7, "step 2, goal: a goal needs a solution"},
		{head + "text = 'a'\nchoices = ['x', 'y']\nfeedback = ['z']\n", 5, "one reply for each"},
		{head + "text = 'a'\nmistakes = ['r']\n", 4, "number = "},
		{head + "text = 'a'\nmistakes = [{ number = 'r', feedback = 'b' }]\n", 4, "go with a number"},
		{head + "text = 'a'\n[[step.mistakes]]\nfedback = 'b'\n", 5, "did you mean feedback?"},
		{head + "text = 'a'\nworth = 2\n", 4, "a question or a goal"},
		{head + "text = 'a'\nwritten = true\nworth = -1\n", 5, "from 0 to"},
		{head + "text = 'a'\ndisable = ['swap']\n", 4, "goes with a question"},
		{head + "text = 'a'\nseconds = -1\n", 4, "up to 3600"},
		{strings.Repeat("#", MaxBytes+1), 1, "at most 1 MiB"},
	} {
		_, err := Parse("mine.toml", []byte(c.text))
		mistake, ok := errors.AsType[*Error](err)
		if !ok || mistake.Line != c.line || !strings.Contains(mistake.Cause, c.cause) {
			t.Errorf("%.80q: got %v, want %q on line %d", c.text, err, c.cause, c.line)
		}
	}
}

func TestALessonSavedOnWindowsReadsAlike(t *testing.T) {
	text := head + "text = 'Größe'\ndata = 'cars'\n[[step]]\ntext = 'b'\n"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, form := range []string{text, "\ufeff" + crlf, utf16} {
		l, err := Parse(`labs\week.1.toml`, []byte(form))
		if err != nil {
			t.Fatal(err)
		}
		// The second step has the data of the first.
		if l.Name != "week.1" || l.Steps[0].Text != "Größe" || l.Steps[1].Data != "cars" {
			t.Errorf("got %+v", l)
		}
	}
}

// world has r = −0.5, which was 0.25 at the start, an undefined slope, and two drops.
type world struct{}

func (world) Fact(name string, atStart bool) (Fact, error) {
	switch {
	case name == "r" && atStart:
		return Number(0.25), nil
	case name == "r":
		return Number(-0.5), nil
	case name == "slope":
		return Figure(stats.Undefined(stats.NoPoints), nil), nil
	}
	return Fact{}, errors.New("no " + name)
}

func (world) Key(action string) (string, error) { return action[:1], nil }

func (world) Did(action string) (int, error) { return map[string]int{"drop": 2}[action], nil }

func TestExpressions(t *testing.T) {
	for expression, want := range map[string]float64{
		"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "7 / 2": 3.5, "-r": 0.5, "abs(r - start.r)": 0.75, `did("drop")`: 2,
		"r < 0 && start.r > 0": 1, "r > 0 || !(r == -0.5)": 0,
		"slope < 0 || slope >= 0 || slope != 0 || slope":       0, // nothing is true of an undefined figure
		`!(slope > 0) && !slope && !did("add") && did("drop")`: 1, "(r < 0) + (slope < 0) + 2*!r": 1,
	} {
		if got, err := Evaluate(expression, world{}); err != nil || got.Value != want {
			t.Errorf("%s: got %v and %v, want %v", expression, got.Value, err, want)
		}
	}
	for _, expression := range []string{
		"r 1", "rr > 0", "1 < rr", `os.Exit(1)`, "r $ 2", "percent(1, 2)", `"r"`, `"r" && 1`,
		strings.Repeat("1+", 600) + "1",
	} {
		if got, err := Evaluate(expression, world{}); err == nil {
			t.Errorf("%.20s gave %v, and no error", expression, got)
		}
	}
}

func TestAGoalNeedsAllItsExpressions(t *testing.T) {
	for goal, want := range map[[2]string]bool{{"r < 0", "start.r > 0"}: true, {"r < 0", "r > 0"}: false,
		{"r > 0", "r < 0"}: false} {
		if met, err := (&Step{Goal: goal[:]}).Met(world{}); met != want || err != nil {
			t.Errorf("%q: got %v and %v", goal, met, err)
		}
	}
}

func TestFill(t *testing.T) {
	got, err := Fill("Press {key drop}:\n  {percent(r * r)} of {{r}}, {r < 0}.", world{})
	if want := "Press d: 25% of {r}, yes."; got != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if _, err := Fill("{missing} {r}", world{}); err == nil {
		t.Error("an unknown figure gave no error")
	}
}

func TestAReleasedQuestionKeepsItsChoicesOrLosesItsID(t *testing.T) {
	all, _ := BuiltIn()
	released, kept := releasedChoices(), 0
	for _, l := range all {
		for i, s := range l.Steps {
			if was, found := released[s.ID]; found && !slices.Equal(was, s.Choices) {
				t.Errorf("%s %d would show answers to %q against %q", l.Name, i+1, was, s.Choices)
			} else if found {
				kept++
			}
		}
	}
	if kept == 0 {
		t.Error("no released question was found")
	}
}
