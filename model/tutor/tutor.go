// Package tutor runs a lesson on a workbench of its own, and keeps the user's progress.
package tutor

import (
	"cmp"
	"maps"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/lesson"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
)

// Keymap finds and runs actions, as a key would.
type Keymap interface {
	// Active lists the actions that can be run now, and Every those of all screens.
	Active() []ui.Action
	Every() []ui.Action
	Perform(*ui.Action, ui.Step)
}

// Library keeps the user's progress, and their edits to a lesson's copy of their own data.
type Library interface {
	Lessons() (progress map[string]lesson.Progress, drafts map[string]string)
	KeepLessonProgress(name string, p lesson.Progress)
	// KeepDraft forgets a draft whose text is "".
	KeepDraft(key, text string)
	// Hold keeps edits to data from now on. Release lets go of them if there are none.
	Hold(*dataset.Dataset)
	Release(*dataset.Dataset)
}

// Config is what a tutor is given.
type Config struct {
	Host    *ui.Host
	Screens *screen.Switcher
	Keymap  Keymap
	Library Library
	// Assign gives a role to a column, as the columns dialog does.
	Assign func(role dataset.Role, column int)
}

// Tutor runs one lesson at a time.
type Tutor struct {
	Config
	// Progress is by lesson name.
	Progress map[string]lesson.Progress
	// Drafts is what has been typed at each step, but not given as an answer.
	Drafts map[string]string
	// SampleSeed draws the user's rows in each lesson that they have yet to begin.
	SampleSeed uint64

	set      []*lesson.Lesson // for the class
	terms    lesson.Terms     // on which the user takes those
	revision int              // of Progress
	own      []*lesson.Lesson // those from files that the user has started
	latest   *lesson.Lesson
	course   *course // nil outside a lesson
}

// New makes a tutor with the progress that the library has kept.
func New(config Config) *Tutor {
	t := &Tutor{Config: config, Progress: map[string]lesson.Progress{}, Drafts: map[string]string{}}
	progress, drafts := config.Library.Lessons()
	maps.Copy(t.Progress, progress)
	maps.Copy(t.Drafts, drafts)
	return t
}

// AllProgress is Progress, for the list of lessons.
func (t *Tutor) AllProgress() map[string]lesson.Progress { return t.Progress }

// Lessons lists those that were set, those of the user's own files, and the built-in ones.
func (t *Tutor) Lessons() (set, own, builtIn []*lesson.Lesson) {
	builtIn, _ = lesson.BuiltIn() // a test checks every one
	return t.set, t.own, builtIn
}

// SetLessons gives the lessons that are set for the class, the terms on which this user takes them, and their marks.
func (t *Tutor) SetLessons(lessons []*lesson.Lesson, terms lesson.Terms, marks map[string]lesson.Mark) {
	for name, p := range t.Progress {
		p.Marks = marks
		t.Progress[name] = p
	}
	if t.terms.Holds() && !terms.Holds() {
		t.sayAnswersAreShown()
	}
	if t.course != nil && !terms.Holds() {
		t.course.Changeable = false
	}
	t.set, t.terms = lessons, terms
}

// Position is the lesson in progress, on show or not, and its step. The revision changes whenever Progress does.
func (t *Tutor) Position() (name string, step, revision int) {
	if t.course == nil {
		return "", 0, t.revision
	}
	return t.course.lesson.Name, t.course.At, t.revision
}

// Sets is the screens of the lesson in progress, and the user's own; both nil if there is none.
func (t *Tutor) Sets() (ofLesson, home *screen.Set) {
	if t.course == nil {
		return nil, nil
	}
	return t.course.set, t.course.home
}

func (t *Tutor) find(name string) *lesson.Lesson {
	all := slices.Concat(t.Lessons())
	if i := slices.IndexFunc(all, func(l *lesson.Lesson) bool { return l.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// TermsOf is the terms on which the user takes a lesson. A student is alone in one that has not been set.
func (t *Tutor) TermsOf(l *lesson.Lesson) lesson.Terms {
	if t.terms == lesson.Teaching || slices.ContainsFunc(t.set, l.Is) {
		return t.terms
	}
	return lesson.Alone
}

// Answered lists the lessons in which the user has answered something, the latest first, and the progress by name.
func (t *Tutor) Answered() (answered []*lesson.Lesson, progress map[string]lesson.Progress) {
	for _, l := range slices.Concat(t.Lessons()) {
		switch {
		case l.Tally(t.Progress[l.Name]).Answered == 0 && len(l.Retired(t.Progress[l.Name])) == 0:
		case t.latest != nil && l.Name == t.latest.Name:
			answered = slices.Insert(answered, 0, l)
		default:
			answered = append(answered, l)
		}
	}
	return answered, t.Progress
}

// InLesson reports whether a lesson is on show.
func (t *Tutor) InLesson() bool { return t.course != nil && !t.course.paused }

// ShowsExample reports whether the data on show are a lesson's own, and not the user's.
func (t *Tutor) ShowsExample() bool {
	return t.InLesson() && t.Screens.Bench().Data == t.course.example
}

// Asking reports whether a lesson's question is open.
func (t *Tutor) Asking() bool { return t.InLesson() && t.course.asking() }

// Pause sets any lesson aside as it is, and shows the user's own screens; or it takes the lesson up again.
func (t *Tutor) Pause(paused bool) {
	c := t.course
	if c == nil || c.paused == paused {
		return
	}
	t.Screens.Current.EndGesture()
	t.Screens.Current, c.paused = c.home, paused
	if paused {
		return
	}
	t.Screens.Current = c.set
	if c.step().Data == lesson.Mine { // showing other data may have let go of them
		t.Library.Hold(c.set.Bench.Data)
	}
}

// Presents reports whether others may be watching the user take a lesson.
func (t *Tutor) Presents(l *lesson.Lesson) bool {
	terms := t.TermsOf(l)
	return terms == lesson.Teaching || terms == lesson.Alone && t.Host.Theme.Present
}

// Continue starts a lesson at the step that the user had reached, or a presented one at its first.
func (t *Tutor) Continue(l *lesson.Lesson) {
	c := t.begin(l, false)
	c.goTo(l.NextStep(c.progress()))
}

// Restart starts a lesson at its first step, and asks its questions again.
func (t *Tutor) Restart(l *lesson.Lesson) {
	c := t.begin(l, false)
	c.afresh = true
	c.goTo(0)
}

// Play lets a lesson play by itself.
func (t *Tutor) Play(l *lesson.Lesson) {
	if terms := t.TermsOf(l); terms.Holds() || terms == lesson.Marked && !t.Progress[l.Name].Finished {
		t.Host.Warn("This lesson has been set, " +
			"so it plays by itself only once you have answered it and answers are shown.")
		return
	}
	t.Host.Fail(t.begin(l, true).enter(0))
}

func (t *Tutor) begin(l *lesson.Lesson, autoplay bool) *course {
	t.Screens.Current.EndGesture()
	t.Leave()
	t.course = &course{tutor: t, host: t.Host, screens: t.Screens, lesson: l, home: t.Screens.Current,
		playing: autoplay}
	t.course.seed, t.latest = cmp.Or(t.Progress[l.Name].Seed, t.SampleSeed), l
	if t.find(l.Name) == nil {
		t.own = append(t.own, l)
	}
	return t.course
}

// Leave ends any lesson, and gives the user their own screens back.
func (t *Tutor) Leave() {
	c := t.course
	if c == nil {
		return
	}
	t.Screens.Current.EndGesture()
	t.Screens.Current, t.course = c.home, nil
	t.Library.Release(c.mine)
	t.Library.Hold(c.home.Bench.Data) // opening other data in the lesson may have let go of them
}

// The actions that hints and sentences name.
const (
	actAnswer      ui.ActionID = "answer"
	actLessonBack  ui.ActionID = "lesson-back"
	actLessonJump  ui.ActionID = "lesson-jump"
	actLessonKeys  ui.ActionID = "lesson-keys"
	actLessonLeave ui.ActionID = "lesson-leave"
	actLessonNext  ui.ActionID = "lesson-next"
)

// Actions apply only in a lesson.
func (t *Tutor) Actions(menu ui.Menu) {
	menu = menu.Private()
	menu.Add(actLessonNext, "n", "Lesson: go on; at a goal, a hint and then the solution", func() { t.course.next() })
	menu.Add(actLessonBack, "N", "Lesson: take back a reveal, or go back a step", func() { t.course.back() })
	menu.Add(actLessonLeave, "q", "Lesson: leave, and get your own data back", t.Leave)
	menu.When(func() bool { return t.course.leads() }).Add(actLessonJump, ":", "Lesson: go to any step",
		func() { t.course.askForStep() })
	menu.When(func() bool { return t.course.awaitsTyping() }).Add(actLessonKeys, "esc",
		"Lesson: use the keys, and type the answer later", func() { t.course.usesKeys = true })
	menu.When(func() bool { return t.course.picked > 0 && t.course.takesChoice() }).Add(actAnswer, "enter",
		"Lesson: give the answer that you have chosen", func() { t.course.giveChoice() })
	menu.When(func() bool { return t.course.enterAnswers() }).Add(actAnswer, "enter",
		"Lesson: type a number or a written answer", func() { t.course.openField() })
	for i, letter := range lesson.Letters {
		isChoice := func() bool { return t.course.takesChoice() && i < len(t.course.step().Choices) }
		menu.When(isChoice).Add(answerAction(letter), letter, "Lesson: choose "+letter, func() { t.course.pick(i + 1) })
	}
}

func answerAction(letter string) ui.ActionID { return ui.ActionID("answer-" + letter) }

// Playing reports whether a lesson is playing by itself.
func (t *Tutor) Playing() bool { return t.InLesson() && t.course.playing }

// StopPlaying gives the user the controls.
func (t *Tutor) StopPlaying() {
	t.course.playing = false
	t.Host.Sayf("You have the controls. Press %s to go on.", actLessonNext)
}

// Record counts a use of an action, for goals that ask for one, and takes back what awaited another key.
func (t *Tutor) Record(id ui.ActionID) {
	if !t.InLesson() {
		return
	}
	c := t.course
	c.Uses[id]++
	c.usesKeys = c.usesKeys || id == ui.ActPickUp
	if id == actLessonNext {
		return
	}
	if c.warned = false; c.picked > 0 && id != answerAction(lesson.Letters[c.picked-1]) {
		c.picked = 0
	}
}

// State is how far the user has got with the lesson on show. It is plain data.
type State struct {
	Lesson string    `cbor:"lesson"` // its name
	StepID string    `cbor:"stepID"` // "" in version 1 of a class
	Step   StepState `cbor:"step"`
}

// State must be called in a lesson.
func (t *Tutor) State() State {
	return State{t.course.lesson.Name, t.course.step().ID, t.course.clone()}
}

// Resume goes back to a step of a lesson, whose data were left as given. It reports whether it could.
// If the step has changed, the user goes on with the lesson from the start of a step.
func (t *Tutor) Resume(state State, data *dataset.Dataset) bool {
	l := t.find(state.Lesson)
	if l == nil {
		return false
	}
	c, at := t.begin(l, false), state.Step.At
	// A class keeps the lessons that it set as they were, but any other may have changed since.
	if at >= len(l.Steps) || state.StepID != l.Steps[at].ID && !slices.Contains(t.set, l) {
		c.goTo(l.NextStep(c.progress()))
		return false
	}
	c.StepState = state.Step.clone()
	c.Changeable = c.Changeable && c.holds()
	c.showFresh(data)
	if c.step().Data == lesson.Mine {
		c.mine = data
		t.Library.Hold(data)
	}
	return true
}
