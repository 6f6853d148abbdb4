// Package lessons is the list of built-in lessons.
package lessons

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/lesson"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Tutor runs the lesson that is chosen.
type Tutor interface {
	AllProgress() map[string]lesson.Progress
	Continue(*lesson.Lesson)
	Restart(*lesson.Lesson)
	Play(*lesson.Lesson)
}

// Screen implements [ui.Screen].
type Screen struct {
	host    *ui.Host
	tutor   Tutor
	current int
	all     []*lesson.Lesson
	list    *views.List
}

// New makes the screen.
func New(host *ui.Host, tutor Tutor) *Screen { return &Screen{host: host, tutor: tutor} }

func (*Screen) Title() string { return "Lessons" }

// ShowsData implements [ui.DataShower].
func (*Screen) ShowsData() bool { return false }

func (l *Screen) State() any { return l.current }

func (l *Screen) Adopt(state any) { l.current = state.(int) }

// The actions that hints and sentences name.
const (
	actChooseLesson  ui.ActionID = "choose-lesson"
	actPlayLesson    ui.ActionID = "play-lesson"
	actRestartLesson ui.ActionID = "restart-lesson"
	actStartLesson   ui.ActionID = "start-lesson"
)

func (l *Screen) Actions() []ui.Action {
	return []ui.Action{
		{ID: actChooseLesson, Help: "Choose a lesson", Steer: func(s ui.Step) { l.current += s.X - s.Y }},
		{
			ID: actStartLesson, Keys: ui.Keys("enter", "pgdown"), Help: "Start the lesson, or go on with it",
			Run: func() { l.tutor.Continue(l.chosen()) }, Private: true,
		},
		{
			ID: actRestartLesson, Keys: ui.Keys("r"), Help: "Start the lesson from its first step",
			Run: func() { l.tutor.Restart(l.chosen()) }, Private: true,
		},
		{
			ID: actPlayLesson, Keys: ui.Keys("a"), Help: "Let the lesson play by itself",
			Run: func() { l.tutor.Play(l.chosen()) }, Private: true,
		},
	}
}

// chosen reads the lessons when they are first needed, and keeps the choice among them.
func (l *Screen) chosen() *lesson.Lesson {
	if l.all == nil {
		l.all, _ = lesson.BuiltIn() // a test checks every one
	}
	l.current = max(0, min(l.current, len(l.all)-1))
	return l.all[l.current]
}

// MoveAfter chooses the lesson that follows one.
func (l *Screen) MoveAfter(name string) { l.current = slices.Index(lesson.Names(), name) + 1 }

func (l *Screen) Compose(area views.Rect) ui.Body {
	var body ui.Body
	body.Say(l.chosen().Summary)
	l.list = views.Lessons(area, l.all, l.tutor.AllProgress(), l.current)
	body.Add(l.list)
	body.Hints = []ui.Hint{
		actStartLesson.As("start"), actChooseLesson.As("choose"), actRestartLesson.As("start over"), actPlayLesson.As("autoplay"),
		ui.ActQuit.As("quit"),
	}
	return body
}

func (l *Screen) Mouse(e tea.MouseEvent) {
	l.current -= ui.Wheel(e)
	index, over := l.list.ChoiceAt(l.host.Theme, e.X, e.Y)
	if !over || !ui.IsClick(e) {
		return
	}
	if index == l.current {
		l.tutor.Continue(l.chosen())
	}
	l.current = index
}
