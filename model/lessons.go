package model

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/lesson"
	"fulcrum/views"
)

// lessons is the list of built-in lessons.
type lessons struct {
	m       *Model
	current int
	all     []*lesson.Lesson
	list    *views.List
}

func newLessons(m *Model) *lessons { return &lessons{m: m} }

func (*lessons) title() string { return "Lessons" }

func (*lessons) showsData() bool { return false }

func (l *lessons) state() any { return l.current }

func (l *lessons) adopt(state any) { l.current = state.(int) }

func (l *lessons) actions() []action {
	return []action{
		{id: "choose-lesson", help: "Choose a lesson", steer: func(s step) { l.current += s.x - s.y }},
		{id: "start-lesson", keys: keys("enter", "pgdown"), help: "Start the lesson, or go on with it", run: func() { l.start(false) }, private: true},
		{id: "restart-lesson", keys: keys("r"), help: "Start the lesson from its first step", private: true, run: func() {
			l.start(false)
			l.m.fail(l.m.course.enter(0))
		}},
		{id: "play-lesson", keys: keys("a"), help: "Let the lesson play by itself", run: func() { l.start(true) }, private: true},
	}
}

// load reads the lessons when they are first needed, and keeps the choice among them.
func (l *lessons) load() {
	if l.all == nil {
		l.all, _ = lesson.BuiltIn() // a test checks every one
	}
	l.current = max(0, min(l.current, len(l.all)-1))
}

func (l *lessons) start(autoplay bool) {
	l.load()
	l.m.startLesson(l.all[l.current], autoplay)
}

func (l *lessons) moveAfter(name string) {
	l.current = slices.Index(lesson.Names(), name) + 1
}

func (l *lessons) compose(area views.Rect) body {
	l.load()
	l.list = views.Lessons(area, l.all, l.m.progress, l.current)
	b := body{hints: []hint{{"start-lesson", "start"}, {"choose-lesson", "choose"}, {"restart-lesson", "start over"}, {"play-lesson", "autoplay"}, {"quit", "quit"}}}
	b.add(l.list)
	b.say(l.all[l.current].Summary)
	return b
}

func (l *lessons) mouse(e tea.MouseEvent) {
	l.current -= wheel(e)
	if index, ok := l.list.ChoiceAt(l.m.theme, e.X, e.Y); ok && isClick(e) {
		if index == l.current {
			l.start(false)
		}
		l.current = index
	}
}
