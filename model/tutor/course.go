package tutor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/load"
	"fulcrum/internal/table"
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
	mine *dataset.Dataset
	// example is the step's data, unless they are the user's.
	example *dataset.Dataset
	// unlabelled keeps rows' labels out of the figures, for a card that others will see.
	unlabelled bool
	// scripted says that the lesson's own commands are running.
	scripted bool
	// seed draws the user's sample of the rows.
	seed  uint64
	field *answerField // of this step, once it has been opened

	StepState
	playing bool
	// phaseChanges lets a timer tell that the phase it was set for has passed.
	phaseChanges int
	drawn        *views.LessonCard
	area         views.Rect // that the card was drawn in
}

// StepState is how far the user has got with a step.
type StepState struct {
	At              int // the step, from 0
	Phase           Phase
	Choice          int // from 1; 0 if the question was passed over
	SolutionShown   bool
	Asked           string           // the question as the step began
	Typed           string           // the last number or words given
	Draft           string           // a written answer that was being typed
	Expected        string           // the right number, once it may be shown
	Hidden          workbench.Hidden // by the step's setup
	After           string           // the step's closing text, once its figures have settled
	UnlabelledAfter string
	StartFacts      map[string]lesson.Fact // never changed once the step is set up
	Uses            map[ui.ActionID]int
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
	Held // answered, with the verdict and the reveal held back
)

// usualSeconds is how long each part of a step lasts in autoplay, unless it says.
const usualSeconds = 7

func (c *course) step() *lesson.Step { return &c.lesson.Steps[c.At] }

func (c *course) onLastStep() bool { return c.At+1 == len(c.lesson.Steps) }

func (c *course) asking() bool { return c.Phase != Concluded && c.step().IsQuestion() }

func (c *course) takesChoice() bool { return c.Phase == Waiting && c.step().Choices != nil }

// holds reports whether the step must show no hint, verdict or solution for now.
func (c *course) holds() bool { return c.tutor.held && c.tutor.isSet(c.lesson) && c.step().IsMarked() }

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
		return dataset.FromColumns("constructed", table.Numbers(cmp.Or(s.X, "x"), x), table.Numbers(cmp.Or(s.Y, "y"), y)), nil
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
	set := c.screens.ShowNew(data)
	set.Bench.Level, set.Bench.Seed = c.home.Bench.Level, cmp.Or(c.step().Seed, 1)
	return set
}

// enter sets a step up on fresh screens.
func (c *course) enter(at int) error {
	if c.StartFacts != nil && c.step().Data == lesson.Mine {
		c.mine = c.screens.Bench().Data // the user may have opened other data
	}
	c.StepState = StepState{At: at, StartFacts: map[string]lesson.Fact{}, Uses: map[ui.ActionID]int{}}
	c.field = nil
	s := c.step()
	if !s.Waits() {
		c.Phase = Concluded
	}
	data, err := c.stepData(s)
	if err != nil {
		return c.lesson.Mistake(at, "data", err)
	}
	if s.Sample > 0 {
		data, err = lesson.Sample(data, s.Sample, c.seed)
		if err != nil {
			return c.lesson.Mistake(at, "sample", err)
		}
	}
	set := c.showFresh(data)
	if id := cmp.Or(ui.ScreenID(strings.ToLower(s.Screen)), ui.Explore); id == ui.Lessons || !set.GoTo(id) {
		return c.lesson.Mistake(at, "screen", fmt.Errorf("%q is not %s", s.Screen, screenChoices(set)))
	}
	err = c.run("setup", s.Setup)
	c.host.ClearNotice()
	clear(c.Uses)
	for name, fact := range quickFacts(set) {
		c.StartFacts[name] = fact()
	}
	c.Hidden, c.Asked = set.Bench.Hidden, c.withoutLabels().fill(s.Text)
	if a := c.answer(); c.holds() && s.IsQuestion() && a.Answered() {
		c.Phase, c.Typed, c.Choice = Held, a.Last, 1+slices.Index(lesson.Letters, a.Last)
	}
	c.reach(at)
	c.scheduleNext()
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
	switch {
	case c.offersHint() && !c.playing:
		c.Phase = Hinted
		c.record(c.answer().Unanswered(lesson.Hinted))
	case c.Phase == Concluded:
		c.goOn()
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
		c.host.Fail(c.enter(c.At + 1))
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
	text := fmt.Sprintf(`That is the end of "%s".`, format.Name(c.lesson.Title))
	tally := c.lesson.Tally(c.progress())
	switch {
	case tally.Questions == 0 || c.playing:
		text += " Your own data are as you left them."
	case tally.Answered < tally.Questions:
		text += fmt.Sprintf(" You answered %d of %d; enter goes back to the rest.", tally.Answered, tally.Questions)
	case c.tutor.isSet(c.lesson):
		text += " Your teacher has your answers."
	default:
		text += " You answered every question."
		if save := ui.Named(c.tutor.Keymap.Active(), ui.ActSave); save != nil && save.Unavailable() == "" {
			text += fmt.Sprintf(" Press %s, then a, to save your answers to hand in.", save.KeyName())
		}
	}
	c.host.Say(text)
}

// back takes back a reveal, or else goes to the step before.
func (c *course) back() {
	at := max(0, c.At-1)
	if c.step().Waits() && c.Phase != Waiting && c.Phase != Held {
		at = c.At
	}
	c.host.Fail(c.enter(at))
}

func (c *course) conclude() {
	c.Phase = Concluded
	c.host.Fail(c.run("reveal", c.step().Reveal))
	c.scheduleNext()
}
