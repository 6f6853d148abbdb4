package model

import (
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

	level float64
	card  *views.LessonCard
}

func (m *Model) scene() *Scene {
	s := &Scene{
		data: m.data.Clone(), selection: m.selection, active: m.active, before: m.before, justEdited: m.justEdited,
		predict: m.predict, hidden: m.hidden, seed: m.seed, level: m.Level,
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
	if on && m.course != nil {
		m.course.leave()
	}
	m.Room.Follow(on)
	if m.following, m.followed = on, nil; on {
		m.ownDesk, m.desk = m.desk, m.newDesk(blankData())
	} else {
		m.desk, m.ownDesk = m.ownDesk, nil
	}
}

func (m *Model) followedBody() body {
	area := m.page.BodyArea()
	var b body
	if m.followed == nil {
		b.add(views.Notice(area, "There is no teacher's screen to show."))
	} else {
		own := m.Level
		m.Level = m.followed.level
		b = m.composeUnder(m.followed.card)
		m.Level = own
	}
	b.hints = []hint{{"take-copy", "take a copy"}, {"unfollow", "your own explorer"}}
	return b
}

func (m *Model) takeCopy() {
	scene := m.followed
	if m.setFollowing(false); scene == nil {
		return
	}
	m.desk.take(scene)
	m.shelve(m.data)
	m.settle()
	m.say("This copy is yours to play with. Your earlier data are under " + m.keyFor("open") + ".")
}

// Belongings is a user's work, kept for when their link comes back.
type Belongings struct {
	scene    *Scene
	shelf    []*dataset.Dataset
	progress map[string]workspace.Progress
}

// Belongings gathers the work of a model that has been closed.
func (m *Model) Belongings() *Belongings {
	if m.course != nil {
		m.course.leave()
	}
	if m.following {
		m.setFollowing(false)
	}
	if m.inClass() && m.beforePlot != nil {
		m.show(m.beforePlot)
	}
	b := &Belongings{scene: m.scene(), progress: m.progress}
	for _, k := range m.shelf {
		if k.data != m.data && !k.shared {
			b.shelf = append(b.shelf, k.data)
		}
	}
	return b
}

func (m *Model) restore(b *Belongings) {
	for _, data := range b.shelf {
		m.shelve(data)
	}
	m.desk.take(b.scene)
	m.shelve(m.data)
	m.progress, m.Level = b.progress, b.scene.level
	m.say("Welcome back. Your work is as you left it.")
}
