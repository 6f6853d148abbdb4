// Package lesson reads lessons: TOML files of steps, each with a few lines of
// text and perhaps a question or a goal. A lesson is data. It can name samples,
// data files beside it and the explorer's own actions, and nothing else.
package lesson

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/samples"
)

//go:embed builtin/*.toml
var builtin embed.FS

// Limits of a lesson file.
const (
	MaxBytes   = 1 << 20
	maxChoices = 4
	maxWorth   = 1000
)

// MaxWritten is the characters in a written answer.
const MaxWritten = 1000

// Mine names the user's own data as a step's data.
const Mine = "mine"

// Lesson is a titled list of steps.
type Lesson struct {
	Name    string `toml:"-"` // the file's, without its folder and extension
	File    string `toml:"-"`
	Title   string
	Summary string
	Steps   []Step `toml:"step"`

	// Text is the file's content.
	Text []byte `toml:"-"`

	lines lineIndex
}

// FilePrefix begins the name of a lesson that was read from a file, so that its progress is not a built-in lesson's.
const FilePrefix = "file:"

// ShortName is the name without FilePrefix.
func (l *Lesson) ShortName() string { return strings.TrimPrefix(l.Name, FilePrefix) }

// Step starts from fresh data, so it does not depend on what was done before it.
type Step struct {
	// ID stays the same while the question does, wherever the step is moved. An author who gives it can reword the
	// question.
	ID string

	// Data is a sample, "blank", Mine or a file, whose columns X and Y choose; or Points
	// are given, which X and Y name. With neither, the step has the data of the step before.
	Data   string
	Points [][]float64
	X, Y   string
	// Columns are kept of a file, besides those in use. File holds them once it has been read.
	Columns []string
	File    *dataset.Dataset `toml:"-"`
	// Sample is how many of the rows each user gets; 0 for all.
	Sample int

	Screen string
	Seed   uint64
	Setup  []string
	Text   string

	// A question is answered before Reveal runs. Answer counts from 1; 0 is none.
	Choices  []string
	Answer   int
	Feedback []string // a reply to each choice
	Reveal   []string

	// Number is an expression, which an answer must be within Tolerance of. Written asks for words.
	Number    string
	Tolerance *float64
	Mistakes  []LikelyMistake
	Written   bool

	// Worth replaces the usual points: see MaxPoints.
	Worth *float64
	// Disable names the actions that are off until the step is concluded.
	Disable []string

	// Every expression of a goal must be true.
	Goal     []string
	Hint     string
	Solution []string

	// After is shown once the question is answered or the goal is met.
	After string
	// Seconds is how long each part of the step lasts when it plays by itself.
	Seconds float64
}

// LikelyMistake is an expression for a wrong number, and the reply to it.
type LikelyMistake struct{ Number, Feedback string }

const mistakesForm = `a list such as [{ number = "r", feedback = "Square it." }]`

// Error is a mistake at a line of a lesson file.
type Error struct {
	File  string
	Line  int
	Cause string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d: %s", format.Clean(e.File), e.Line, format.Clean(e.Cause))
}

// Mistake locates a cause at a key of a step, counted from 0. It is nil for no cause.
func (l *Lesson) Mistake(step int, key string, cause error) error {
	if cause == nil {
		return nil
	}
	return &Error{l.File, l.lines.of(step, key), fmt.Sprintf("step %d, %s: %v", step+1, key, cause)}
}

// Names lists the built-in lessons in teaching order.
func Names() (names []string) {
	entries, _ := builtin.ReadDir("builtin") // embedded, so it is there
	for _, entry := range entries {
		_, name, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".toml"), "-") // after its number
		names = append(names, name)
	}
	return names
}

// Source is the file of a built-in lesson.
func Source(name string) (text []byte, found bool) {
	files, _ := fs.Glob(builtin, "builtin/*.toml")
	at := slices.Index(Names(), name)
	if at < 0 {
		return nil, false
	}
	text, err := builtin.ReadFile(files[at])
	return text, err == nil
}

// BuiltIn is every built-in lesson. They are shared, and must not be changed.
var BuiltIn = sync.OnceValues(func() (all []*Lesson, err error) {
	for _, name := range Names() {
		text, _ := Source(name)
		l, err := Parse(name+".toml", text)
		if err != nil {
			return nil, err
		}
		all = append(all, l)
	}
	return all, nil
})

// Parse reads a lesson file and checks its form. Whether its commands and
// figures exist is for the explorer to check.
func Parse(file string, text []byte) (*Lesson, error) {
	if len(text) > MaxBytes {
		return nil, &Error{file, 1, "a lesson file may be at most 1 MiB"}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text)
	if err != nil {
		return nil, &Error{file, 1, err.Error()}
	}
	base := file[strings.LastIndexAny(file, `/\`)+1:]
	l := &Lesson{File: file, Text: text, Name: strings.TrimSuffix(base, path.Ext(base))}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(l); err != nil {
		return nil, locate(file, err)
	}
	l.lines = indexLines(text)
	if l.Title == "" || len(l.Steps) == 0 {
		return nil, &Error{file, 1, "a lesson needs a title and at least one [[step]]"}
	}
	seen := map[string]int{}
	for i := range l.Steps {
		step := &l.Steps[i]
		if step.Data == "" && step.Points == nil && i > 0 {
			before := &l.Steps[i-1]
			step.Data, step.Points, step.X, step.Y = before.Data, before.Points, before.X, before.Y
			step.Columns, step.Sample = before.Columns, cmp.Or(step.Sample, before.Sample)
		}
		if step.ID == "" {
			step.identify(seen)
		}
		if slices.ContainsFunc(l.Steps[:i], func(earlier Step) bool { return earlier.ID == step.ID }) {
			return nil, l.Mistake(i, "id", errors.New("an earlier step has it"))
		}
		if key, err := step.check(); err != nil {
			return nil, l.Mistake(i, key, err)
		}
	}
	return l, nil
}

// identify sets ID from what the step asks. seen counts the steps that have asked the same.
func (s *Step) identify(seen map[string]int) {
	asks := fmt.Sprintf("%q %q %d %q %v %q", s.Wording(), s.Choices, s.Answer, s.Number, s.Written, s.Goal)
	seen[asks]++
	hash := fnv.New64a()
	fmt.Fprint(hash, asks, seen[asks])
	s.ID = fmt.Sprintf("%016x", hash.Sum64())
}

var errAsksTwo = errors.New("a step asks one thing: choices, a number, a written answer or a goal")

// check returns the key of the first mistake in the step's form.
func (s *Step) check() (key string, err error) {
	_, isSample := samples.Find(s.Data)
	badPoint := func(p []float64) bool {
		return len(p) != 2 || math.IsNaN(p[0]-p[1]) || math.IsInf(p[0], 0) || math.IsInf(p[1], 0)
	}
	switch {
	case strings.TrimSpace(s.Text) == "":
		return "text", errors.New("every step needs some")
	case s.Data != "" && s.Points != nil:
		return "points", errors.New("give data or points, not both")
	case strings.ContainsAny(s.Data, `/\:`) || strings.HasPrefix(s.Data, "."):
		return "data", errors.New("a lesson cannot open files other than those beside it: give a name with no folder")
	case s.Data != "" && s.Data != Mine && s.Data != dataset.Blank && !isSample && !s.namesFile():
		return "data", fmt.Errorf("%q is not a sample, %q, %q or a file such as heights.csv",
			s.Data, dataset.Blank, Mine)
	case s.Columns != nil && !s.namesFile():
		return "columns", errors.New("they are for a step whose data are a file")
	case s.Sample != 0 && (s.Sample < 3 || s.Data == Mine):
		return "sample", fmt.Errorf("give three rows or more, of data other than %q", Mine)
	case s.Number != "" && (s.Choices != nil || s.Goal != nil || s.Written):
		return "number", errAsksTwo
	case s.Written && (s.Choices != nil || s.Goal != nil):
		return "written", errAsksTwo
	case s.Number != "" && s.Tolerance == nil:
		return "number", errors.New("it needs a tolerance, such as tolerance = 0.01, in the answer's own units")
	case s.Tolerance != nil && (s.Number == "" || !(*s.Tolerance >= 0) || math.IsInf(*s.Tolerance, 0)):
		return "tolerance", errors.New("it is 0 or more, and goes with a number")
	case slices.ContainsFunc(s.Points, badPoint):
		return "points", errors.New("each point is two numbers, such as [1, 2.5]")
	case s.Choices != nil && s.Goal != nil:
		return "goal", errAsksTwo
	case s.Choices != nil && (len(s.Choices) < 2 || len(s.Choices) > maxChoices):
		return "choices", fmt.Errorf("give two to %d", maxChoices)
	case s.Answer < 0 || s.Answer > len(s.Choices):
		return "answer", errors.New("it is the number of one of the choices, from 1")
	case s.Feedback != nil && len(s.Feedback) != len(s.Choices):
		return "feedback", errors.New(`give one reply for each choice, or ""; for a number, give mistakes`)
	case s.Mistakes != nil && s.Number == "",
		slices.ContainsFunc(s.Mistakes, func(m LikelyMistake) bool { return m.Number == "" || m.Feedback == "" }):
		return "mistakes", errors.New("they go with a number, and are " + mistakesForm)
	case s.Worth != nil && !(s.IsMarked() && *s.Worth >= 0 && *s.Worth <= maxWorth):
		return "worth", fmt.Errorf("give a question or a goal from 0 to %d points", maxWorth)
	case s.Disable != nil && !s.Waits():
		return "disable", errors.New("it goes with a question, a goal or a reveal")
	case s.Goal != nil && len(s.Solution) == 0:
		return "goal", errors.New("a goal needs a solution, so that it can be checked and shown")
	case s.Goal == nil && s.Solution != nil:
		return "solution", errors.New("there is no goal to solve")
	case s.Goal != nil && s.Reveal != nil:
		return "reveal", errors.New("a step has a reveal or a goal, not both")
	case !(s.Seconds >= 0 && s.Seconds <= 3600):
		return "seconds", errors.New("give up to 3600")
	}
	return "", nil
}

// Waits reports whether the step has something to do, answer or reveal before its end.
func (s *Step) Waits() bool { return s.IsMarked() || s.Reveal != nil }

// IsQuestion reports whether the step asks for a choice, a number or words.
func (s *Step) IsQuestion() bool { return s.Choices != nil || s.Number != "" || s.Written }

// IsMarked reports whether what happens at the step is recorded.
func (s *Step) IsMarked() bool { return s.IsQuestion() || s.Goal != nil }

// IsScored reports whether an answer at the step can be right.
func (s *Step) IsScored() bool { return s.Answer > 0 || s.Number != "" || s.Goal != nil }

// MaxPoints is the step's Worth. A question that can be right or is written is worth 1 unless it says, and the rest 0.
func (s *Step) MaxPoints() float64 {
	switch {
	case s.Worth != nil:
		return *s.Worth
	case s.Answer > 0 || s.Number != "" || s.Written:
		return 1
	}
	return 0
}

// Is reports whether two lessons are one, though they may have been read at different times.
func (l *Lesson) Is(other *Lesson) bool { return l.Name == other.Name }
