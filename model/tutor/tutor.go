// Package tutor runs a lesson on a workbench of its own, and keeps the user's progress.
package tutor

import (
	"cmp"
	"maps"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/lesson"
	"fulcrum/model/columns"
	"fulcrum/model/library"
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

// Tutor runs one lesson at a time.
type Tutor struct {
	host    *ui.Host
	screens *screen.Switcher
	keymap  Keymap
	// library keeps the user's progress, and their edits to a lesson's copy of their own data.
	library *library.Library
	columns *columns.Chooser
	// Progress is by lesson name.
	Progress map[string]lesson.Progress
	// Drafts is what has been typed at each step, but not given as an answer.
	Drafts map[string]string
	// SampleSeed draws the user's rows in each lesson that they have yet to begin.
	SampleSeed uint64

	assigned   []*lesson.Lesson // for the class
	classTerms lesson.Terms     // on which the user takes those
	revision   int              // of Progress
	own        []*lesson.Lesson // those from files that the user has started
	latest     *lesson.Lesson
	// phaseChanges lets a timer tell that the phase it was set for has passed.
	phaseChanges int
	course
}

// New makes a tutor with the progress that the library has kept.
func New(host *ui.Host, screens *screen.Switcher, keymap Keymap, library *library.Library,
	columns *columns.Chooser) *Tutor {
	t := &Tutor{host: host, screens: screens, keymap: keymap, library: library, columns: columns,
		Progress: map[string]lesson.Progress{}, Drafts: map[string]string{}}
	progress, drafts := library.Lessons()
	maps.Copy(t.Progress, progress)
	maps.Copy(t.Drafts, drafts)
	return t
}

// AllProgress is Progress, for the list of lessons.
func (t *Tutor) AllProgress() map[string]lesson.Progress { return t.Progress }

// Lessons lists those that were set, those of the user's own files, and the built-in ones.
func (t *Tutor) Lessons() (set, own, builtIn []*lesson.Lesson) {
	builtIn, _ = lesson.BuiltIn() // a test checks every one
	return t.assigned, t.own, builtIn
}

// SetLessons gives the lessons that are set for the class, the terms on which this user takes them, and their marks.
func (t *Tutor) SetLessons(lessons []*lesson.Lesson, terms lesson.Terms, marks map[string]lesson.Mark) {
	for name, p := range t.Progress {
		p.Marks = marks
		t.Progress[name] = p
	}
	if t.classTerms.Holds() && !terms.Holds() {
		t.sayAnswersAreShown()
	}
	t.Changeable = t.Changeable && terms.Holds()
	t.assigned, t.classTerms = lessons, terms
}

// Position is the lesson in progress, on show or not, and its step. The revision changes whenever Progress does.
func (t *Tutor) Position() (name string, step, revision int) {
	if t.lesson == nil {
		return "", 0, t.revision
	}
	return t.lesson.Name, t.At, t.revision
}

// Sets is the screens of the lesson in progress, and the user's own; both nil if there is none.
func (t *Tutor) Sets() (ofLesson, home *screen.Set) {
	return t.set, t.home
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
	if t.classTerms == lesson.Teaching || slices.ContainsFunc(t.assigned, l.Is) {
		return t.classTerms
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
func (t *Tutor) InLesson() bool { return t.lesson != nil && !t.paused }

// ShowsExample reports whether the data on show are a lesson's own, and not the user's.
func (t *Tutor) ShowsExample() bool {
	return t.InLesson() && t.screens.Bench().Data == t.example
}

// Asking reports whether a lesson's question is open.
func (t *Tutor) Asking() bool { return t.InLesson() && t.asking() }

// Pause sets any lesson aside as it is, and shows the user's own screens; or it takes the lesson up again.
func (t *Tutor) Pause(paused bool) {
	if t.lesson == nil || t.paused == paused {
		return
	}
	t.screens.Current.EndGesture()
	t.screens.Current, t.paused = t.home, paused
	if paused {
		return
	}
	t.screens.Current = t.set
	if t.step().Data == lesson.Mine { // showing other data may have let go of them
		t.library.Hold(t.set.Bench.Data)
	}
}

// Presents reports whether others may be watching the user take a lesson.
func (t *Tutor) Presents(l *lesson.Lesson) bool {
	terms := t.TermsOf(l)
	return terms == lesson.Teaching || terms == lesson.Alone && t.host.Theme.Present
}

// Continue starts a lesson at the step that the user had reached, or a presented one at its first.
func (t *Tutor) Continue(l *lesson.Lesson) {
	t.begin(l)
	t.goTo(l.NextStep(t.progress()))
}

// Restart starts a lesson at its first step, and asks its questions again.
func (t *Tutor) Restart(l *lesson.Lesson) {
	t.begin(l)
	t.afresh = true
	t.goTo(0)
}

// Play lets a lesson play by itself.
func (t *Tutor) Play(l *lesson.Lesson) {
	if terms := t.TermsOf(l); terms.Holds() || terms == lesson.Marked && !t.Progress[l.Name].Finished {
		t.host.Warn("This lesson has been set, " +
			"so it plays by itself only once you have answered it and answers are shown.")
		return
	}
	t.begin(l)
	t.playing = true
	t.goTo(0)
}

func (t *Tutor) begin(l *lesson.Lesson) {
	t.screens.Current.EndGesture()
	t.Leave()
	t.course = course{lesson: l, home: t.screens.Current, seed: cmp.Or(t.Progress[l.Name].Seed, t.SampleSeed)}
	t.latest = l
	if t.find(l.Name) == nil {
		t.own = append(t.own, l)
	}
}

// Leave ends any lesson, and gives the user their own screens back.
func (t *Tutor) Leave() {
	if t.lesson == nil {
		return
	}
	t.screens.Current.EndGesture()
	t.screens.Current = t.home
	t.library.Release(t.mine)
	t.library.Hold(t.home.Bench.Data) // opening other data in the lesson may have let go of them
	t.course = course{}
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
	menu.Add(actLessonNext, "n", "Lesson: go on; at a goal, a hint and then the solution", t.next)
	menu.Add(actLessonBack, "N", "Lesson: take back a reveal, or go back a step", t.back)
	menu.Add(actLessonLeave, "q", "Lesson: leave, and get your own data back", t.Leave)
	menu.When(t.leads).Add(actLessonJump, ":", "Lesson: go to any step", t.askForStep)
	menu.When(t.awaitsTyping).Add(actLessonKeys, "esc",
		"Lesson: use the keys, and type the answer later", func() { t.usesKeys = true })
	menu.When(func() bool { return t.picked > 0 && t.takesChoice() }).Add(actAnswer, "enter",
		"Lesson: give the answer that you have chosen", t.giveChoice)
	menu.When(t.enterAnswers).Add(actAnswer, "enter",
		"Lesson: type a number or a written answer", func() { t.openField() })
	for i, letter := range lesson.Letters {
		isChoice := func() bool { return t.takesChoice() && i < len(t.step().Choices) }
		menu.When(isChoice).Add(answerAction(letter), letter, "Lesson: choose "+letter, func() { t.pick(i + 1) })
	}
}

func answerAction(letter string) ui.ActionID { return ui.ActionID("answer-" + letter) }

// Playing reports whether a lesson is playing by itself.
func (t *Tutor) Playing() bool { return t.InLesson() && t.playing }

// StopPlaying gives the user the controls.
func (t *Tutor) StopPlaying() {
	t.playing = false
	t.host.Sayf("You have the controls. Press %s to go on.", actLessonNext)
}

// Record counts a use of an action, for goals that ask for one, and takes back what awaited another key.
func (t *Tutor) Record(id ui.ActionID) {
	if !t.InLesson() {
		return
	}
	t.Uses[id]++
	t.usesKeys = t.usesKeys || id == ui.ActPickUp
	if id == actLessonNext {
		return
	}
	if t.warned = false; t.picked > 0 && id != answerAction(lesson.Letters[t.picked-1]) {
		t.picked = 0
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
	return State{t.lesson.Name, t.step().ID, t.clone()}
}

// Resume goes back to a step of a lesson, whose data were left as given. It reports whether it could.
// If the step has changed, the user goes on with the lesson from the start of a step.
func (t *Tutor) Resume(state State, data *dataset.Dataset) bool {
	l := t.find(state.Lesson)
	if l == nil {
		return false
	}
	t.begin(l)
	at := state.Step.At
	// A class keeps the lessons that it set as they were, but any other may have changed since.
	if at >= len(l.Steps) || state.StepID != l.Steps[at].ID && !slices.Contains(t.assigned, l) {
		t.goTo(l.NextStep(t.progress()))
		return false
	}
	t.StepState = state.Step.clone()
	t.Changeable = t.Changeable && t.holds()
	t.showFresh(data)
	if t.step().Data == lesson.Mine {
		t.mine = data
		t.library.Hold(data)
	}
	return true
}
