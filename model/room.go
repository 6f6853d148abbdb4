package model

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/views"
)

// Room is one person's seat in a classroom. No method may block.
type Room interface {
	// Changed receives when State may have changed in a way that shows.
	Changed() <-chan struct{}
	// State also tells the room what this person is looking at from now on.
	State(Watching) RoomState
	// EditPlot changes the class plot of that source: a student adds or moves their
	// own point, and the teacher drops, restores or deletes any. State shows it on return.
	EditPlot(*dataset.Source, dataset.Edit) error

	// These are for the teacher.
	Show(*Scene)
	// StartPlot begins an empty class plot, and returns the old one as it ended, or nil.
	StartPlot(x, y string) (old *ClassPlot, err error)
	FreezePlot(frozen bool)
}

// Watching is what a person in a classroom is looking at.
type Watching int

// What can be watched.
const (
	OwnWork Watching = iota
	TheTeacher
	ThePlot
)

// RoomState is what one person can see of the room.
type RoomState struct {
	Teacher bool
	// Taught says that the room has a teacher's screen.
	Taught bool
	// Greeting is said on arrival.
	Greeting string
	// Banner is a few phrases for the top of the screen, the most needed first.
	Banner []string
	// Details is the whole of how to join, or to come back.
	Details []string
	// Students counts those who are in, and Followers those who watch the teacher.
	Students, Followers int
	Scene               *Scene     // the teacher's latest; nil if there is none
	Plot                *ClassPlot // nil if there is none
}

// ClassPlot is the class's points at one moment. It never changes.
type ClassPlot struct {
	Data   *dataset.Dataset // only to be cloned
	Mine   int              // this student's row, or −1
	Frozen bool
}

// roomState is a model's part in a classroom.
type roomState struct {
	room RoomState
	// While following, the teacher's scene is on the desk and the user's own is put aside.
	following bool
	ownDesk   *desk
	ownCourse *course
	followed  *Scene
	// plot is the user's copy of the class plot, which mirrors plotFrom.
	plot     *kept
	plotFrom *dataset.Dataset
	// plotWindow is where the class plot's axes were last put, other than by the user.
	plotWindow chart.Window
	// beforePlot is the data to go back to from the class plot.
	beforePlot *dataset.Dataset
}

// greet gives way to a warning about the data.
func (m *Model) greet() {
	if m.Room == nil {
		return
	}
	if m.syncRoom(); m.notice.Ink != views.Warn && !m.offersWork() {
		m.say(fmt.Sprintf("%s Press %s for more.", m.room.Greeting, m.keyFor("room")))
	}
}

func (m *Model) watchRoom() {
	if m.Room == nil {
		return
	}
	changed, done := m.Room.Changed(), m.ctx.Done()
	m.send(func() tea.Msg {
		select {
		case <-changed:
			return finished(m.watchRoom)
		case <-done:
			return nil
		}
	})
}

func (m *Model) inClass() bool { return m.plot != nil && m.data == m.plot.data }

func (m *Model) roomActions() []action {
	teaching := func() bool { return m.Room != nil && m.room.Teacher }
	studying := func() bool { return m.Room != nil && !m.room.Teacher }
	needsPlot := func() string {
		if m.room.Plot == nil {
			return "the teacher has not started a class plot"
		}
		return ""
	}
	needsTeacher := func() string {
		if !m.room.Taught {
			return "this classroom has no teacher's screen"
		}
		return ""
	}
	all := []action{
		{id: "class-plot", keys: keys("C"), help: "Classroom: go to the class plot, or back to your own data", run: m.toggleClassPlot, when: func() bool { return m.Room != nil }},
		{id: "follow", keys: keys("V"), help: "Classroom: view the teacher's screen, live", run: func() { m.setFollowing(true) }, when: studying, whyNot: needsTeacher},
		{id: "new-plot", help: "Classroom: start a class plot of two other measurements", run: m.askMeasurements, when: teaching},
		{id: "freeze-plot", keys: keys("Z"), help: "Classroom: freeze the class plot, or thaw it", run: m.toggleFrozen, when: teaching, whyNot: needsPlot},
		{id: "clear-plot", help: "Classroom: clear the class plot (its points stay under Open)", run: m.clearPlot, when: teaching, whyNot: needsPlot},
		{id: "room", keys: keys("A"), help: "Classroom: the address and codes", run: m.showRoom, when: func() bool { return m.Room != nil }},
	}
	for i := range all {
		all[i].private = true
	}
	return all
}

func (m *Model) followingActions() []action {
	return append([]action{
		{id: "unfollow", keys: keys("V", "esc"), help: "Go back to your own explorer", run: func() { m.setFollowing(false) }},
		{id: "take-copy", keys: keys("t"), help: "Take a copy of what is shown, to play with", run: m.takeCopy},
		{id: "class-plot", keys: keys("C"), help: "Go to the class plot", run: func() { m.setFollowing(false); m.toggleClassPlot() }},
	}, m.leavingActions()...)
}

func (m *Model) roomBanner() views.Line {
	if m.Room == nil {
		return nil
	}
	phrases := slices.Clone(m.room.Banner)
	switch {
	case m.following:
		phrases = slices.Insert(phrases, 0, "Following the teacher")
	case m.inClass() && m.room.Plot.Frozen:
		phrases = slices.Insert(phrases, 0, "Frozen")
	}
	if m.room.Teacher {
		if phrases = append(phrases, m.keyFor("room")+" details"); !m.inClass() {
			phrases = append(phrases, m.keyFor("class-plot")+" class plot")
		}
	} else if !m.following {
		if m.room.Taught {
			phrases = append(phrases, m.keyFor("follow")+" view teacher")
		}
		if m.room.Plot != nil && !m.inClass() {
			phrases = append(phrases, m.keyFor("class-plot")+" class plot")
		}
		phrases = append(phrases, m.keyFor("room")+" details")
	}
	return views.Banner(m.theme, m.page.Width, phrases)
}

func (m *Model) showRoom() {
	n := &notes{m: m, title: "Classroom"}
	for _, line := range m.room.Details {
		n.items = append(n.items, views.Text{Text: line})
	}
	m.dialog = n
}

// askToEndClass reports whether it had to ask: the teacher's quitting sends every student away.
func (m *Model) askToEndClass() bool {
	if !m.room.Teacher || m.room.Students == 0 {
		return false
	}
	m.closeDialog()
	m.dialog = &quitDialog{&picker{
		m: m, title: "End the class?",
		intro: fmt.Sprintf("This disconnects %s, whose own work is not kept.", format.Plural(m.room.Students, "student")),
		options: []option{
			{Choice: views.Choice{Tag: "n", Text: "No, stay"}},
			{Choice: views.Choice{Tag: "y", Text: "Yes, end the class"}, pick: func() { m.send(tea.Quit) }},
		},
	}}
	return true
}

func (m *Model) watching() Watching {
	switch {
	case m.following:
		return TheTeacher
	case m.inClass():
		return ThePlot
	}
	return OwnWork
}

// syncRoom takes in what has changed in the room.
func (m *Model) syncRoom() {
	if m.Room == nil {
		return
	}
	m.room = m.Room.State(m.watching())
	if scene := m.room.Scene; m.following && scene != nil && scene != m.followed {
		if m.followed = scene; m.canFollow() {
			m.take(scene)
		}
	}
	if m.room.Plot != nil && (m.room.Teacher || m.inClass()) {
		m.syncPlot(m.room.Plot)
	}
}
