package model

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/views"
)

// Room is one person's seat in a classroom. No method may block.
type Room interface {
	// Changed receives when State may have changed.
	Changed() <-chan struct{}
	State() RoomState
	// Follow says whether this student wants the teacher's scenes.
	Follow(on bool)
	// EditPlot changes the class plot: a student adds or moves their own point,
	// and the teacher drops, restores or deletes any. State shows it on return.
	EditPlot(dataset.Edit) error

	// These are for the teacher.
	Show(*Scene)
	StartPlot(x, y string) // a new, empty class plot
	FreezePlot(frozen bool)
}

// RoomState is what one person can see of the room.
type RoomState struct {
	Teacher bool
	// Banner is a few phrases for the top of the screen, the most needed first.
	Banner []string
	// Details is the whole of how to join, or to come back.
	Details []string
	// Followers counts the students who want the teacher's scenes.
	Followers int
	Scene     *Scene     // the teacher's latest; nil if there is none
	Plot      *ClassPlot // nil if there is none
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
	followed  *Scene
	// plot is the user's copy of the class plot, made from plotFrom.
	plot     *kept
	plotFrom *ClassPlot
	// beforePlot is the data to go back to from the class plot.
	beforePlot *dataset.Dataset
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
	all := []action{
		{id: "class-plot", keys: keys("C"), help: "Classroom: go to the class plot, or back to your own data", run: m.toggleClassPlot, when: func() bool { return m.Room != nil }},
		{id: "follow", keys: keys("V"), help: "Classroom: view the teacher's screen, live", run: func() { m.setFollowing(true) }, when: studying},
		{id: "new-plot", help: "Classroom: start a class plot of two other measurements", run: m.askMeasurements, when: teaching},
		{id: "freeze-plot", keys: keys("Z"), help: "Classroom: freeze the class plot, or thaw it", run: func() { m.Room.FreezePlot(!m.room.Plot.Frozen) }, when: teaching, whyNot: needsPlot},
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
		{id: "take-copy", keys: keys("enter"), help: "Take a copy of what is shown, to play with", run: m.takeCopy},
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
		phrases = append(phrases, m.keyFor("room")+" details", m.keyFor("class-plot")+" class plot")
	} else if !m.following {
		phrases = append(phrases, m.keyFor("follow")+" view teacher")
		if m.room.Plot != nil && !m.inClass() {
			phrases = append(phrases, m.keyFor("class-plot")+" class plot")
		}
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

// syncRoom takes in what has changed in the room.
func (m *Model) syncRoom() {
	if m.Room == nil {
		return
	}
	m.room = m.Room.State()
	if m.following && m.room.Scene != nil && m.room.Scene != m.followed {
		m.followed = m.room.Scene
		m.desk.take(m.followed)
	}
	if p := m.room.Plot; p != nil && (m.plotFrom == nil || p.Data != m.plotFrom.Data) && (m.room.Teacher || m.inClass()) {
		m.syncPlot(p)
	}
}
