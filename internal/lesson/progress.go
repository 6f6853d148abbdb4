package lesson

import (
	"cmp"
	"fmt"
	"maps"
	"math"

	"fulcrum/internal/format"
)

// Result is what happened at a question or a goal. The first answer settles it.
type Result string

// The results. A step that was not tried has "".
const (
	Right    Result = "right"
	Wrong    Result = "wrong"
	Hinted   Result = "hinted"   // the hint came before any answer, and the answer, if there is one, was right
	Revealed Result = "revealed" // the solution or the number was shown before any answer
	Skipped  Result = "skipped"
	Late     Result = "late"     // right, but after a skip, and so perhaps read off a later step
	Given    Result = "answered" // a written answer, or a choice among which none is right
)

// GoalMet is the answer to a goal that the user met.
const GoalMet = "done"

// Answer is the record of one step.
type Answer struct {
	Result Result `json:"result"`
	// Asked is the question with the figures that this user saw.
	Asked string `json:"asked,omitempty"`
	First string `json:"first,omitempty"`
	Last  string `json:"last,omitempty"`
	Tries int    `json:"tries,omitempty"`
	// Mended says that a later try was right, and Shown that the right answer was shown after a wrong one or a skip.
	Mended bool `json:"mended,omitempty"`
	Shown  bool `json:"shown,omitempty"`
	// Edited says that the user had changed the step's points or columns before their first number.
	Edited bool `json:"edited,omitempty"`
	// Expected is what First was checked against, if anything.
	Expected string `json:"expected,omitempty"`
}

// Answered reports whether the user gave an answer of their own, right or not.
func (a Answer) Answered() bool { return a.Tries > 0 }

// SawAnswer reports whether the right answer was shown, to a user who has not answered.
func (a Answer) SawAnswer() bool { return a.Result == Revealed || a.Result == Skipped && a.Shown }

// Unanswered records a hint, a reveal or a skip. None counts once the user has answered or seen the answer.
func (a Answer) Unanswered(result Result) Answer {
	if !a.Answered() && !a.SawAnswer() && (result != Skipped || a.Result != Hinted) {
		a.Result = result
	}
	return a
}

// Giving records an answer, whose verdict is Right, Wrong or Given.
func (a Answer) Giving(text, expected string, verdict Result) Answer {
	a.Last = text
	a.Tries++
	if a.Tries > 1 {
		a.Mended = a.Mended || a.Result == Wrong && verdict == Right && !a.Shown
		return a
	}
	a.First, a.Expected = text, expected
	switch {
	case verdict != Given && a.SawAnswer():
		a.Result = Revealed
	case verdict == Right && a.Result == Skipped:
		a.Result = Late
	case verdict != Right || a.Result != Hinted:
		a.Result = verdict
	}
	return a
}

// Progress is how far someone has got with a lesson. Its map is never changed in place, so copies may be shared.
type Progress struct {
	// Step is the furthest reached, from 0. Past the last, it is the number of steps.
	Step int `json:"step"`
	// Finished says that the end was reached with every question answered.
	Finished bool `json:"finished"`
	// Seed draws the user's own sample of the rows.
	Seed    uint64            `json:"seed,omitempty"`
	Answers map[string]Answer `json:"answers,omitempty"` // by Step.ID
	// Marks are a teacher's, by Lesson.Key. Their class keeps them.
	Marks map[string]Mark `json:"-"`
}

// Mark is the points for a written answer. They lapse if it is changed.
type Mark struct {
	Points float64 `json:"points"`
	For    string  `json:"for"`
}

// Key names a step among those of all lessons.
func (l *Lesson) Key(s *Step) string { return l.Name + " " + s.ID }

// With is the progress with one step's record replaced.
func (p Progress) With(step *Step, a Answer) Progress {
	answers := map[string]Answer{}
	maps.Copy(answers, p.Answers)
	answers[step.ID] = a
	p.Answers = answers
	return p
}

// Merge joins two accounts of one lesson. Progress never goes back, and a first answer stays the first.
func (p Progress) Merge(other Progress) Progress {
	merged := Progress{Step: max(p.Step, other.Step), Finished: p.Finished ||
		other.Finished, Seed: cmp.Or(p.Seed, other.Seed)}
	if len(p.Answers)+len(other.Answers) > 0 {
		merged.Answers = map[string]Answer{}
	}
	maps.Copy(merged.Answers, p.Answers)
	for id, theirs := range other.Answers {
		ours, known := merged.Answers[id]
		switch {
		case !known, !ours.Answered() && theirs.Answered():
			ours = theirs
		case theirs.Tries > ours.Tries:
			ours.Last, ours.Tries, ours.Mended = theirs.Last, theirs.Tries, ours.Mended || theirs.Mended
		case !theirs.Answered():
			ours = ours.Unanswered(theirs.Result)
		}
		ours.Shown = ours.Shown || theirs.Shown
		merged.Answers[id] = ours
	}
	return merged
}

// Tally is what a user has done of a lesson.
type Tally struct {
	// Questions and Answered count goals too. Right counts the steps that earned their points at the first try.
	Questions, Answered, Right int
	Points, Possible           float64
	// Unmarked counts the written answers that await their points.
	Unmarked int
}

// Score is "2 of 4 points, 1 unmarked".
func (t Tally) Score() string {
	text := format.Datum(t.Points) + " of " + format.Datum(t.Possible) + " point"
	if t.Possible != 1 {
		text += "s"
	}
	if t.Unmarked > 0 {
		text += fmt.Sprintf(", %d unmarked", t.Unmarked)
	}
	return text
}

// Earned is the points for a step. A written answer has none until a teacher has marked it.
func (l *Lesson) Earned(s *Step, p Progress) (points float64, unmarked bool) {
	switch a, mark := p.Answers[s.ID], p.Marks[l.Key(s)]; {
	case s.Written && mark.For == a.Last:
		return mark.Points, false
	case s.Written:
		return 0, s.MaxPoints() > 0
	case a.Result == Right, a.Result == Given:
		return s.MaxPoints(), false
	}
	return 0, false
}

// Tally is the one score that the student, the roster and the marks show.
func (l *Lesson) Tally(p Progress) (t Tally) {
	for i := range l.Steps {
		s := &l.Steps[i]
		if !s.IsMarked() {
			continue
		}
		a := p.Answers[s.ID]
		points, unmarked := l.Earned(s, p)
		t.Questions++
		t.Points, t.Possible = t.Points+points, t.Possible+s.MaxPoints()
		if a.Answered() {
			t.Answered++
		}
		if a.Result == Right && points > 0 {
			t.Right++
		}
		if unmarked {
			t.Unmarked++
		}
	}
	t.Points, t.Possible = math.Round(t.Points*1e6)/1e6, math.Round(t.Possible*1e6)/1e6 // 0.1 + 0.2 is over 0.3
	return t
}

// NextStep is where to go on: the furthest step reached or, after the end, the first that lacks an answer.
func (l *Lesson) NextStep(p Progress) int {
	if p.Finished {
		return 0
	}
	if p.Step < len(l.Steps) {
		return p.Step
	}
	for i := range l.Steps {
		if s := &l.Steps[i]; s.IsMarked() && !p.Answers[s.ID].Answered() {
			return i
		}
	}
	return 0
}
