package model

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/load"
	"fulcrum/internal/table"
	"fulcrum/internal/workspace"
	"fulcrum/views"
)

// course is a lesson in progress.
type course struct {
	m       *Model
	lesson  *lesson.Lesson
	actions []action
	// home is the user's own desk, put aside, and mine the lesson's copy of its data.
	home      *desk
	homeLevel float64
	mine      *dataset.Dataset

	stepState
	playing bool
	turn    int // counts changes of phase, so that an old timer does nothing
	drawn   *views.LessonCard
}

// stepState is how far the user has got with a step.
type stepState struct {
	at     int
	phase  phase
	choice int // from 1; 0 if the question was passed over
	shown  bool
	after  string // the step's closing text, once its figures have settled
	start  map[string]lesson.Fact
	did    map[string]int
}

type phase int

const (
	waiting phase = iota // for an answer, a goal or a reveal
	hinted
	concluded
)

// usualSeconds is how long each part of a step lasts in autoplay, unless it says.
const usualSeconds = 7

func (m *Model) startLesson(l *lesson.Lesson, autoplay bool) {
	m.settle()
	if m.course != nil {
		m.course.leave()
	}
	c := &course{m: m, lesson: l, home: m.desk, homeLevel: m.Level, playing: autoplay}
	c.actions, m.course = c.makeActions(), c
	from := m.progress[l.Name]
	if from.Finished || from.Step >= len(l.Steps) || autoplay {
		from.Step = 0
	}
	m.fail(c.enter(from.Step))
}

func (c *course) step() *lesson.Step { return &c.lesson.Steps[c.at] }

func (c *course) asking() bool { return c.phase != concluded && c.step().Choices != nil }

func (c *course) makeActions() []action {
	all := []action{
		{id: "lesson-next", keys: keys("n", "pgdown"), help: "Lesson: go on; at a goal, a hint and then the solution", run: c.next},
		{id: "lesson-back", keys: keys("N", "pgup"), help: "Lesson: take back a reveal, or go back a step", run: c.back},
		{id: "lesson-leave", keys: keys("q"), help: "Lesson: leave, and get your own data back", run: c.leave},
	}
	for i, letter := range []string{"a", "b", "c", "d"} {
		all = append(all, action{id: "answer-" + letter, keys: keys(letter), help: "Lesson: answer " + letter, run: func() { c.conclude(i + 1) },
			when: func() bool { return c.asking() && i < len(c.step().Choices) }})
	}
	for i := range all {
		all[i].private = true
	}
	return all
}

func (c *course) stepData(s *lesson.Step) (*dataset.Dataset, error) {
	switch {
	case s.Data == lesson.Mine:
		if c.mine == nil {
			c.mine = c.home.data.Clone()
			c.m.shelve(c.mine).given = c.mine.Revision() // edits to the copy are work too
		}
		return c.mine, nil
	case s.Points != nil:
		var x, y []float64
		for _, p := range s.Points {
			x, y = append(x, p[0]), append(y, p[1])
		}
		return dataset.FromColumns("constructed", table.Numbers(cmp.Or(s.X, "x"), x), table.Numbers(cmp.Or(s.Y, "y"), y)), nil
	}
	return load.BuiltIn(cmp.Or(s.Data, dataset.Blank), dataset.Request{})
}

// enter sets a step up on a fresh desk.
func (c *course) enter(at int) error {
	m := c.m
	if c.start != nil && c.step().Data == lesson.Mine {
		c.mine = m.data // the user may have opened other data
	}
	c.at, c.phase, c.choice, c.shown, c.after, c.did = at, waiting, 0, false, "", map[string]int{}
	s := c.step()
	if !s.Waits() {
		c.phase = concluded
	}
	data, err := c.stepData(s)
	if err != nil {
		return c.lesson.Mistake(at, "data", err)
	}
	m.desk, m.Level = m.newDesk(data), c.homeLevel
	m.seed = cmp.Or(s.Seed, 1)
	if m.active = screenNamed(cmp.Or(s.Screen, "explore")); m.active < 0 || m.active == lessonsTab {
		m.active = exploreTab
		return c.lesson.Mistake(at, "screen", fmt.Errorf("%q is not explore, mean, diagnose, compare, work or simulate", s.Screen))
	}
	c.start = map[string]lesson.Fact{}
	err = c.run("setup", s.Setup)
	m.notice, c.did = views.Span{}, map[string]int{}
	c.noteStart()
	c.remember(false)
	c.wait()
	return err
}

func (c *course) remember(finished bool) {
	m, name := c.m, c.lesson.Name
	if c.playing || m.inline {
		return
	}
	old := m.progress[name]
	progress := workspace.Progress{Step: max(old.Step, c.at), Finished: old.Finished || finished}
	if m.progress[name] = progress; progress != old && m.Store != nil {
		// A few bytes, written at once so that a quit cannot overtake them.
		if err := m.Store.SetProgress(name, progress); err != nil {
			m.warn("Your progress is not being kept. " + format.Sentence(err.Error()))
		}
	}
}

// wait goes on by itself after a while, in autoplay.
func (c *course) wait() {
	c.turn++
	if turn := c.turn; c.playing {
		c.m.after(time.Duration(cmp.Or(c.step().Seconds, usualSeconds)*float64(time.Second)), func() {
			switch {
			case c.m.course != c || !c.playing || c.turn != turn:
			case c.phase == concluded && c.at+1 == len(c.lesson.Steps): // it stays on its last step
				c.takeOver()
			default:
				c.next()
			}
		})
	}
}

// takeOver stops autoplay, and reports whether there was any to stop.
func (c *course) takeOver() bool {
	if c == nil || !c.playing {
		return false
	}
	c.playing = false
	c.m.say(fmt.Sprintf("You have the controls. Press %s to go on.", c.m.keyFor("lesson-next")))
	return true
}

// record counts a use of an action, for goals that ask for one.
func (c *course) record(action string) {
	if c != nil {
		c.did[action]++
	}
}

func (c *course) next() {
	m, s := c.m, c.step()
	switch {
	case c.phase == waiting && s.Goal != nil && s.Hint != "" && !c.playing:
		c.phase = hinted
	case c.phase != concluded && s.Goal != nil:
		// The solution starts from the step's own beginning.
		if !m.fail(c.enter(c.at)) {
			m.fail(c.run("solution", s.Solution))
		}
		c.phase, c.shown = concluded, true
		c.wait()
	case c.phase != concluded:
		c.conclude(0)
	case c.at+1 < len(c.lesson.Steps):
		m.fail(c.enter(c.at + 1))
	default:
		c.remember(true)
		c.leave()
		m.active = lessonsTab
		m.screen().(*lessons).moveAfter(c.lesson.Name)
		m.say(fmt.Sprintf("That is the end of \"%s\". Your own data are as you left them.", format.Name(c.lesson.Title)))
	}
}

// back takes back a reveal, or else goes to the step before.
func (c *course) back() {
	at := max(0, c.at-1)
	if c.step().Waits() && c.phase != waiting {
		at = c.at
	}
	c.m.fail(c.enter(at))
}

func (c *course) conclude(choice int) {
	c.phase, c.choice = concluded, choice
	c.m.fail(c.run("reveal", c.step().Reveal))
	c.wait()
}

func (c *course) leave() {
	m := c.m
	m.settle()
	m.desk, m.Level, m.course = c.home, c.homeLevel, nil
	m.shelf = slices.DeleteFunc(m.shelf, func(k *kept) bool { return k.data == c.mine && k.given == c.mine.Revision() })
	m.shelve(m.data) // opening other data in the lesson may have let go of it
}
