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

// course is a lesson in progress.
type course struct {
	tutor   *Tutor
	host    *ui.Host
	screens *screen.Switcher
	lesson  *lesson.Lesson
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
	// phaseChanges lets a timer tell that the phase it was set for has passed.
	phaseChanges int
	drawn        *views.LessonCard
	area         views.Rect // that the card was drawn in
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

func (c *course) step() *lesson.Step { return &c.lesson.Steps[c.At] }

func (c *course) onLastStep() bool { return c.At+1 == len(c.lesson.Steps) }

func (c *course) asking() bool { return c.Phase != Concluded && c.step().IsQuestion() }

func (c *course) takesChoice() bool {
	return (c.Phase == Waiting || c.Changeable) && c.step().Choices != nil
}

// settled reports whether the step asks nothing more of the user.
func (c *course) settled() bool {
	return c.Phase == Concluded || c.Phase == Held || c.step().Goal != nil && c.answer().Answered() && c.recalls()
}

func (c *course) terms() lesson.Terms { return c.tutor.TermsOf(c.lesson) }

// holds reports whether the step must show no hint, verdict or solution for now.
func (c *course) holds() bool { return c.terms().Holds() && c.step().IsMarked() }

// closed reports whether nothing more is recorded.
func (c *course) closed() bool { return c.terms() == lesson.Closed }

// leads reports whether the lesson is being shown to others, so that the user's own progress is neither shown nor
// changed.
func (c *course) leads() bool {
	return c.playing || c.tutor.Presents(c.lesson)
}

// recalls reports whether a step that has been answered opens at its verdict.
func (c *course) recalls() bool { return !c.afresh && !c.leads() }

func (c *course) stepData(s *lesson.Step) (*dataset.Dataset, error) {
	switch {
	case s.Data == lesson.Mine:
		if c.mine == nil {
			c.mine = c.home.Bench.Data.Clone()
			c.tutor.Library.Hold(c.mine)
		}
		return c.mine, nil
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

func (c *course) showFresh(data *dataset.Dataset) *screen.Set {
	c.example = nil
	if c.step().Data != lesson.Mine {
		c.example = data
	}
	c.set = c.screens.ShowNew(data)
	c.set.Bench.Level, c.set.Bench.Seed = c.home.Bench.Level, cmp.Or(c.step().Seed, 1)
	c.set.Bench.Narration = workbench.Explaining
	return c.set
}

// enter begins a step.
func (c *course) enter(at int) error {
	c.noteOwnData()
	c.StepState = StepState{At: at, StartFacts: lesson.Facts{}, Uses: map[ui.ActionID]int{}}
	c.picked, c.warned, c.usesKeys = 0, false, false
	s := c.step()
	if !s.Waits() {
		c.Phase = Concluded
	}
	if err := c.setUp(); err != nil {
		return err
	}
	clear(c.Uses)
	quick := quickFacts(c.set)
	for name := range quick {
		c.StartFacts[name] = quick.Fact(name)
	}
	c.Hidden, c.Asked = c.set.Bench.Hidden, fill(s.Text, c.withoutLabels())
	c.AboutData = (s.Data != "" || s.Points != nil) && c.set.ShowsData()
	if s.Number != "" {
		c.StartNumber, _ = s.Expected(c) // checked before the lesson starts
	}
	if s.IsQuestion() && c.answer().Answered() && (c.holds() || c.recalls()) {
		c.Phase = Held
	}
	c.reach(at)
	c.scheduleNext()
	return nil
}

// goTo enters a step, and tells the user if it cannot be set up.
func (c *course) goTo(at int) { c.host.Fail(c.enter(at)) }

// noteOwnData carries the user's data on from a step that is about them, since they may have opened others.
func (c *course) noteOwnData() {
	if c.set != nil && c.step().Data == lesson.Mine {
		c.mine = c.set.Bench.Data
	}
}

// setUp shows the step's data on fresh screens, and runs its setup.
func (c *course) setUp() error {
	s := c.step()
	data, err := c.stepData(s)
	if err == nil && s.Sample > 0 {
		if data, err = lesson.Sample(data, s.Sample, c.seed); err != nil {
			err = c.lesson.Mistake(c.At, "sample", err)
		}
	} else if err != nil {
		err = c.lesson.Mistake(c.At, "data", err)
	}
	set := c.showFresh(data)
	if err != nil {
		return err
	}
	if id := cmp.Or(ui.ScreenID(strings.ToLower(s.Screen)), ui.Explore); id == ui.Lessons || !set.GoTo(id) {
		return c.lesson.Mistake(c.At, "screen", fmt.Errorf("%q is not %s", s.Screen, screenChoices(set)))
	}
	err = c.run("setup", s.Setup)
	c.host.ClearNotice()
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
func (c *course) scheduleNext() {
	c.phaseChanges++
	if !c.playing {
		return
	}
	setFor, seconds := c.phaseChanges, cmp.Or(c.step().Seconds, usualSeconds)
	c.host.Jobs.After(time.Duration(seconds*float64(time.Second)), func() {
		switch {
		case c.tutor.course != c || !c.tutor.Playing() || c.phaseChanges != setFor:
		case c.Phase == Concluded && c.onLastStep():
			c.tutor.StopPlaying()
		default:
			c.next()
		}
	})
}

func (c *course) offersHint() bool {
	s := c.step()
	return c.Phase == Waiting && s.Hint != "" && (s.Goal != nil || s.Number != "") && !c.holds()
}

func (c *course) next() {
	s := c.step()
	switch cost := c.costOfGoingOn(); {
	case cost != "" && !c.warned:
		c.warned = true
		c.host.Warn(cost)
	case c.settled():
		c.goOn()
	case c.offersHint() && !c.playing:
		c.Phase = Hinted
		c.record(c.answer().Unanswered(lesson.Hinted))
	case c.holds():
		c.record(c.answer().Unanswered(lesson.Skipped))
		c.goOn()
	case s.Goal != nil:
		c.showSolution()
	default:
		c.pass()
	}
}

func (c *course) goOn() {
	if c.onLastStep() {
		c.finish()
	} else {
		c.goTo(c.At + 1)
	}
}

// showSolution plays it from the step's own beginning.
func (c *course) showSolution() {
	c.record(c.answer().Unanswered(lesson.Revealed))
	if !c.host.Fail(c.enter(c.At)) {
		c.host.Fail(c.run("solution", c.step().Solution))
	}
	c.Phase, c.SolutionShown = Concluded, true
	c.scheduleNext()
}

// lessonList is the screen that lists the lessons.
type lessonList interface {
	Choose(l *lesson.Lesson, next bool)
}

func (c *course) finish() {
	c.reach(len(c.lesson.Steps))
	c.tutor.Leave()
	c.home.GoTo(ui.Lessons)
	for list := range screen.Each[lessonList](c.home) {
		list.Choose(c.lesson, c.progress().Finished)
	}
	c.host.Say(c.ending())
}

// back brings back the step's own data, or takes back a reveal for another try, or else goes to the step before.
func (c *course) back() {
	if c.Phase != Concluded && c.showsOtherData() {
		c.goTo(c.At)
		return
	}
	if !c.step().Waits() || c.Phase == Waiting || c.Phase == Held || c.Recalled {
		c.goTo(max(0, c.At-1))
		return
	}
	c.goTo(c.At)
	if !c.holds() {
		c.Phase = Waiting
	}
}

// conclude runs the reveal from the step's own beginning, so that nothing that the user did can change it.
func (c *course) conclude() {
	changed := c.startAgain()
	c.reveal()
	if changed && !c.host.Warned() {
		c.host.Say("Your changes are put aside, so that this is about the data that were asked about.")
	}
}

// startAgain sets the step up afresh, and reports whether that took back changes to its data.
// It leaves a step that is about what the user has done.
func (c *course) startAgain() (changed bool) {
	s := c.step()
	if s.Data == lesson.Mine && s.Reveal == nil || s.Number != "" && math.IsNaN(c.StartNumber.Value) {
		return false
	}
	changed = s.Data != lesson.Mine && c.AboutData && c.dataChanged()
	c.set.EndGesture()
	c.noteOwnData()
	c.host.Fail(c.setUp())
	c.set.FinishAnimation()
	c.settle()
	return changed
}

func (c *course) reveal() {
	c.Phase, c.picked = Concluded, 0
	c.set.Bench.Narration = workbench.Explaining
	c.host.Fail(c.run("reveal", c.step().Reveal))
	c.scheduleNext()
}

// askForStep lets a presenter go to any step.
func (c *course) askForStep() {
	p := dialog.Search(c.host, "Go to a step", "")
	p.Current = c.At
	for i := range c.lesson.Steps {
		p.Add(strconv.Itoa(i+1), c.lesson.Steps[i].Outline(), "", func() { c.goTo(i) })
	}
}
