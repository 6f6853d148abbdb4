package model

import (
	"slices"

	"fulcrum/internal/dataset"
	"fulcrum/internal/workspace"
	"fulcrum/stats"
	"fulcrum/views"
)

// Scene is all that a desk shows, apart from the terminal's size and look. It
// never changes, so any number of other models can show it.
type Scene struct {
	data       *dataset.Dataset // only to be cloned
	selection  *selection
	active     int
	states     []any
	before     *stats.Fit
	justEdited bool
	predict    *float64
	hidden     hidden
	seed       uint64

	level   float64
	card    *views.LessonCard
	ofClass bool // it shows the class plot
}

func (m *Model) scene() *Scene {
	s := &Scene{
		data: m.data.Clone(), selection: m.selection, active: m.active, before: m.before, justEdited: m.justEdited,
		predict: m.predict, hidden: m.hidden, seed: m.seed, level: m.Level, ofClass: m.inClass(),
	}
	for _, screen := range m.screens {
		s.states = append(s.states, screen.state())
	}
	if m.course != nil {
		s.card = new(m.course.card())
	}
	return s
}

// take makes the desk show a scene.
func (d *desk) take(s *Scene) {
	d.data, d.selection, d.active, d.before, d.justEdited = s.data.Clone(), s.selection, s.active, s.before, s.justEdited
	d.predict, d.hidden, d.seed = s.predict, s.hidden, s.seed
	for i, screen := range d.screens {
		screen.adopt(s.states[i])
	}
	d.refresh()
}

// publish gives the teacher's scene to those who follow it.
func (m *Model) publish() {
	if m.room.Teacher && m.room.Followers > 0 {
		m.Room.Show(m.scene())
	}
}

func (m *Model) setFollowing(on bool) {
	if m.following, m.followed = on, nil; on {
		m.ownDesk, m.desk = m.desk, m.newDesk(blankData())
		m.ownCourse, m.course = m.course, nil
	} else {
		m.desk, m.ownDesk = m.ownDesk, nil
		m.course, m.ownCourse = m.ownCourse, nil
	}
}

// canFollow reports whether there is a scene, and its data are within the user's limit.
func (m *Model) canFollow() bool {
	return m.followed != nil && (m.Limits.Rows == 0 || m.followed.data.Source().Table.Rows <= m.Limits.Rows)
}

func (m *Model) followedBody() body {
	var b body
	switch area := m.page.BodyArea(); {
	case m.followed == nil:
		b.add(views.Notice(area, "Waiting for the teacher's screen…"))
	case !m.canFollow():
		b.add(views.Notice(area, "The teacher's data are too large to show here."))
	default:
		own := m.Level
		m.Level = m.followed.level
		b = m.composeUnder(m.followed.card)
		m.Level = own
	}
	b.hints = []hint{{"take-copy", "take a copy"}, {"unfollow", "your own explorer"}}
	if m.followed != nil && m.followed.ofClass {
		b.say("This is the class plot. Press " + m.keyFor("class-plot") + " to add your own point.")
		b.hints = append([]hint{{"class-plot", "add your point"}}, b.hints...)
	}
	return b
}

func (m *Model) takeCopy() {
	if !m.canFollow() {
		m.warn("There is nothing to copy.")
		return
	}
	scene := m.followed
	if m.setFollowing(false); m.course != nil {
		m.course.leave()
	}
	m.take(scene)
	m.Level, m.hidden = scene.level, hidden{}
	m.settle()
	// An earlier copy that was never touched is nobody's work.
	m.shelf = slices.DeleteFunc(m.shelf, func(k *kept) bool { return k.copied && k.given == k.data.Revision() })
	k := m.shelve(m.data)
	k.copied, k.given = true, m.data.Revision()
	m.say("This copy is yours to play with. Press " + m.keyFor("open") + " for data that you edited earlier.")
}

// Belongings is a user's work, kept for when their link comes back.
type Belongings struct {
	data     *dataset.Dataset
	shelf    []*dataset.Dataset
	progress map[string]workspace.Progress
	place    *place
}

// place is where a user was.
type place struct {
	scene    *Scene
	watching Watching
	// In a lesson, its progress and its desk.
	course      *course
	courseScene *Scene
}

// Belongings gathers the work of a model that has been closed.
func (m *Model) Belongings() *Belongings {
	at := &place{watching: m.watching()}
	if m.following {
		m.setFollowing(false)
	}
	if c := m.course; c != nil {
		at.course, at.courseScene = &course{lesson: c.lesson, stepState: c.stepState}, m.scene()
		c.leave()
	}
	if m.inClass() {
		m.show(m.beforePlot)
	}
	at.scene = m.scene()
	b := &Belongings{data: m.data, progress: m.progress, place: at}
	for _, k := range m.shelf {
		if k.data != m.data {
			b.shelf = append(b.shelf, k.data)
		}
	}
	return b
}

// ForgetPlace keeps the data and their edits, but not the screen that the user was on.
func (b *Belongings) ForgetPlace() { b.place = nil }

func (m *Model) restore(b *Belongings) {
	for _, data := range b.shelf {
		m.shelve(data)
	}
	m.progress = b.progress
	if b.place == nil {
		m.show(b.data)
		m.shelve(m.data)
	} else {
		m.goBack(b.place)
	}
	m.say("Welcome back. Your work is as you left it.")
}

func (m *Model) goBack(at *place) {
	m.take(at.scene)
	m.shelve(m.data)
	if m.Level = at.scene.level; at.course != nil {
		m.startLesson(at.course.lesson, false)
		m.course.stepState = at.course.stepState
		m.take(at.courseScene)
	}
	switch at.watching {
	case TheTeacher:
		m.setFollowing(true)
	case ThePlot:
		m.enterClassPlot()
	}
}
