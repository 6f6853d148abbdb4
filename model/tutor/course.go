package tutor

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/table"
	"fulcrum/internal/lesson"
	"fulcrum/model/dialog"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// course is the lesson in progress. It is zero outside one.
type course struct {
	lesson *lesson.Lesson
	// home is the user's own screens, put aside, and mine the lesson's copy of their data.
	home *screen.Set
	// set is the step's screens, which are on show unless the lesson is paused.
	set    *screen.Set
	paused bool
	mine   *dataset.Dataset
	// example is the step's data, unless they are the user's.
	example *dataset.Dataset
	// unlabelled keeps rows' labels out of the figures, for a card that others will see.
	unlabelled bool
	// scripted says that the lesson's own commands are running.
	scripted bool
	// seed draws the user's sample of the rows.
	seed uint64
	// afresh asks again what has been answered.
	afresh bool
	// unrecorded is the progress while the lesson is being presented.
	unrecorded lesson.Progress
	// picked is the choice, from 1, that Enter would give, and warned says that the cost of going on has been said.
	// Any action but going on takes both back.
	picked int
	warned bool
	// usesKeys says that the user has asked for the keys at a question where they would begin the answer.
	usesKeys bool

	StepState
	playing bool
	drawn   *views.LessonCard
	area    views.Rect // that the card was drawn in
}

// StepState is how far the user has got with a step.
type StepState struct {
	At            int           `cbor:"at"` // the step, from 0
	Phase         Phase         `cbor:"phase"`
	Choice        int           `cbor:"choice"` // from 1; 0 if the question was passed over
	SolutionShown bool          `cbor:"solutionShown"`
	Asked         string        `cbor:"asked"`      // the question as the step began
	Typed         string        `cbor:"typed"`      // the last number given
	Changeable    bool          `cbor:"changeable"` // the answer is held, and another would take its place
	Before        lesson.Answer `cbor:"before"`     // the record before that answer
	// The verdict is on the answer that is marked, which was given earlier.
	Recalled        bool             `cbor:"recalled"`
	Expected        string           `cbor:"expected"` // the right number, once it may be shown
	Hidden          workbench.Hidden `cbor:"hidden"`   // by the step's setup
	After           string           `cbor:"after"`    // the step's closing text, once its figures have settled
	UnlabelledAfter string           `cbor:"unlabelledAfter"`
	Reply           string           `cbor:"reply"`      // to the user's choice, settled with After
	StartFacts      lesson.Facts     `cbor:"startFacts"` // never changed once the step is set up
	// The question's slower figures; nil until they are known.
	AskedFacts lesson.Facts `cbor:"askedFacts"`
	// The step names data, and begins on a screen that shows them.
	AboutData   bool                `cbor:"aboutData"`
	StartNumber lesson.Fact         `cbor:"startNumber"` // the right number for the data as they were then
	Uses        map[ui.ActionID]int `cbor:"uses"`
}

func (s StepState) clone() StepState {
	uses := map[ui.ActionID]int{}
	maps.Copy(uses, s.Uses)
	s.Uses = uses
	return s
}

// Phase is a part of a step.
type Phase int

// The phases, in order.
const (
	Waiting Phase = iota // for an answer, a goal or a reveal
	Hinted
	Concluded
	Held // answered, with the verdict and the reveal still to come
)

// usualSeconds is how long each part of a step lasts in autoplay, unless it says.
const usualSeconds = 7

func (t *Tutor) step() *lesson.Step { return &t.lesson.Steps[t.At] }

func (t *Tutor) onLastStep() bool { return t.At+1 == len(t.lesson.Steps) }

func (t *Tutor) asking() bool { return t.Phase != Concluded && t.step().IsQuestion() }

func (t *Tutor) takesChoice() bool {
	return (t.Phase == Waiting || t.Changeable) && t.step().Choices != nil
}

// settled reports whether the step asks nothing more of the user.
func (t *Tutor) settled() bool {
	return t.Phase == Concluded || t.Phase == Held || t.step().Goal != nil && t.answer().Answered() && t.recalls()
}

func (t *Tutor) terms() lesson.Terms { return t.TermsOf(t.lesson) }

// holds reports whether the step must show no hint, verdict or solution for now.
func (t *Tutor) holds() bool { return t.terms().Holds() && t.step().IsMarked() }

// closed reports whether nothing more is recorded.
func (t *Tutor) closed() bool { return t.terms() == lesson.Closed }

// leads reports whether the lesson is being shown to others, so that the user's own progress is neither shown nor
// changed.
func (t *Tutor) leads() bool {
	return t.playing || t.Presents(t.lesson)
}

// recalls reports whether a step that has been answered opens at its verdict.
func (t *Tutor) recalls() bool { return !t.afresh && !t.leads() }

func (t *Tutor) stepData(s *lesson.Step) (*dataset.Dataset, error) {
	switch {
	case s.Data == lesson.Mine:
		if t.mine == nil {
			t.mine = t.home.Bench.Data.Clone()
			t.library.Hold(t.mine)
		}
		return t.mine, nil
	case s.Points != nil:
		var x, y []float64
		for _, p := range s.Points {
			x, y = append(x, p[0]), append(y, p[1])
		}
		return dataset.FromColumns("constructed", table.Numbers(cmp.Or(s.X, "x"), x),
			table.Numbers(cmp.Or(s.Y, "y"), y)), nil
	}
	if data, err := s.FileData(); data != nil || err != nil {
		return data, err
	}
	return load.BuiltIn(cmp.Or(s.Data, dataset.Blank), dataset.Request{})
}

func (t *Tutor) showFresh(data *dataset.Dataset) *screen.Set {
	t.example = nil
	if t.step().Data != lesson.Mine {
		t.example = data
	}
	t.set = t.screens.ShowNew(data)
	t.set.Bench.Level, t.set.Bench.Seed = t.home.Bench.Level, cmp.Or(t.step().Seed, 1)
	t.set.Bench.Narration = workbench.Explaining
	return t.set
}

// enter begins a step.
func (t *Tutor) enter(at int) error {
	t.noteOwnData()
	t.StepState = StepState{At: at, StartFacts: lesson.Facts{}, Uses: map[ui.ActionID]int{}}
	t.picked, t.warned, t.usesKeys = 0, false, false
	s := t.step()
	if !s.Waits() {
		t.Phase = Concluded
	}
	if err := t.setUp(); err != nil {
		return err
	}
	clear(t.Uses)
	quick := quickFacts(t.set)
	for name := range quick {
		t.StartFacts[name] = quick.Fact(name)
	}
	t.Hidden, t.Asked = t.set.Bench.Hidden, fill(s.Text, t.withoutLabels())
	t.AboutData = (s.Data != "" || s.Points != nil) && t.set.ShowsData()
	if s.Number != "" {
		t.StartNumber, _ = s.Expected(t) // checked before the lesson starts
	}
	if s.IsQuestion() && t.answer().Answered() && (t.holds() || t.recalls()) {
		t.Phase = Held
	}
	t.reach(at)
	t.scheduleNext()
	return nil
}

// goTo enters a step, and tells the user if it cannot be set up.
func (t *Tutor) goTo(at int) { t.host.Fail(t.enter(at)) }

// noteOwnData carries the user's data on from a step that is about them, since they may have opened others.
func (t *Tutor) noteOwnData() {
	if t.set != nil && t.step().Data == lesson.Mine {
		t.mine = t.set.Bench.Data
	}
}

// setUp shows the step's data on fresh screens, and runs its setup.
func (t *Tutor) setUp() error {
	s := t.step()
	data, err := t.stepData(s)
	err = t.lesson.Mistake(t.At, "data", err)
	if err == nil && s.Sample > 0 {
		data, err = lesson.Sample(data, s.Sample, t.seed)
		err = t.lesson.Mistake(t.At, "sample", err)
	}
	set := t.showFresh(data)
	if err != nil {
		return err
	}
	if id := cmp.Or(ui.ScreenID(strings.ToLower(s.Screen)), ui.Explore); id == ui.Lessons || !set.GoTo(id) {
		return t.lesson.Mistake(t.At, "screen", fmt.Errorf("%q is not %s", s.Screen, screenChoices(set)))
	}
	err = t.run("setup", s.Setup)
	t.host.ClearNotice()
	return err
}

// screenChoices lists the screens that a step can be on: "a, b or c".
func screenChoices(set *screen.Set) string {
	var ids []string
	for _, s := range set.All() {
		if id := ui.IDOf(s); id != ui.Lessons {
			ids = append(ids, string(id))
		}
	}
	last := len(ids) - 1
	return strings.Join(ids[:last], ", ") + " or " + ids[last]
}

// scheduleNext goes on by itself after a while, in autoplay.
func (t *Tutor) scheduleNext() {
	t.phaseChanges++
	if !t.playing {
		return
	}
	setFor, seconds := t.phaseChanges, cmp.Or(t.step().Seconds, usualSeconds)
	t.host.Jobs.After(time.Duration(seconds*float64(time.Second)), func() {
		switch {
		case !t.Playing() || t.phaseChanges != setFor:
		case t.Phase == Concluded && t.onLastStep():
			t.StopPlaying()
		default:
			t.next()
		}
	})
}

func (t *Tutor) offersHint() bool {
	s := t.step()
	return t.Phase == Waiting && s.Hint != "" && (s.Goal != nil || s.Number != "") && !t.holds()
}

func (t *Tutor) next() {
	s := t.step()
	switch cost := t.costOfGoingOn(); {
	case cost != "" && !t.warned:
		t.warned = true
		t.host.Warn(cost)
	case t.settled():
		t.goOn()
	case t.offersHint() && !t.playing:
		t.Phase = Hinted
		t.record(t.answer().Unanswered(lesson.Hinted))
	case t.holds():
		t.record(t.answer().Unanswered(lesson.Skipped))
		t.goOn()
	case s.Goal != nil:
		t.showSolution()
	default:
		t.pass()
	}
}

func (t *Tutor) goOn() {
	if t.onLastStep() {
		t.finish()
	} else {
		t.goTo(t.At + 1)
	}
}

// showSolution plays it from the step's own beginning.
func (t *Tutor) showSolution() {
	t.record(t.answer().Unanswered(lesson.Revealed))
	if !t.host.Fail(t.enter(t.At)) {
		t.host.Fail(t.run("solution", t.step().Solution))
	}
	t.Phase, t.SolutionShown = Concluded, true
	t.scheduleNext()
}

// lessonList is the screen that lists the lessons.
type lessonList interface {
	Choose(l *lesson.Lesson, next bool)
}

func (t *Tutor) finish() {
	t.reach(len(t.lesson.Steps))
	l, finished, ending := t.lesson, t.progress().Finished, t.ending()
	t.Leave()
	home := t.screens.Current
	home.GoTo(ui.Lessons)
	home.Active().(lessonList).Choose(l, finished)
	t.host.Say(ending)
}

// back brings back the step's own data, or takes back a reveal for another try, or else goes to the step before.
func (t *Tutor) back() {
	if t.Phase != Concluded && t.showsOtherData() {
		t.goTo(t.At)
		return
	}
	if !t.step().Waits() || t.Phase == Waiting || t.Phase == Held || t.Recalled {
		t.goTo(max(0, t.At-1))
		return
	}
	t.goTo(t.At)
	if !t.holds() {
		t.Phase = Waiting
	}
}

// conclude runs the reveal from the step's own beginning, so that nothing that the user did can change it.
func (t *Tutor) conclude() {
	changed := t.startAgain()
	t.reveal()
	if changed && !t.host.Warned() {
		t.host.Say("Your changes are put aside, so that this is about the data that were asked about.")
	}
}

// startAgain sets the step up afresh, and reports whether that took back changes to its data.
// It leaves a step that is about what the user has done.
func (t *Tutor) startAgain() (changed bool) {
	s := t.step()
	if s.Data == lesson.Mine && s.Reveal == nil || s.Number != "" && math.IsNaN(t.StartNumber.Value) {
		return false
	}
	changed = s.Data != lesson.Mine && t.AboutData && t.dataChanged()
	t.set.EndGesture()
	t.noteOwnData()
	t.host.Fail(t.setUp())
	t.set.FinishAnimation()
	t.settle()
	return changed
}

func (t *Tutor) reveal() {
	t.Phase, t.picked = Concluded, 0
	t.set.Bench.Narration = workbench.Explaining
	t.host.Fail(t.run("reveal", t.step().Reveal))
	t.scheduleNext()
}

// askForStep lets a presenter go to any step.
func (t *Tutor) askForStep() {
	p := dialog.Search(t.host, "Go to a step", "")
	p.Current = t.At
	for i := range t.lesson.Steps {
		p.Add(strconv.Itoa(i+1), t.lesson.Steps[i].Outline(), "", func() { t.goTo(i) })
	}
}
