package class

import (
	"cmp"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/library"
	"fulcrum/model/screen"
	"fulcrum/model/tutor"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// Member is a teacher or a student. With no room it does nothing.
type Member struct {
	host    *ui.Host
	screens *screen.Switcher
	library *library.Library
	tutor   *tutor.Tutor
	room    Room
	state   RoomState

	// While following, the teacher's scene is on show and own is the user's screens, put aside.
	own      *screen.Set
	followed *Scene
	// followsFromLesson says that a lesson was on show before.
	followsFromLesson bool

	// plot is the user's copy of the class plot, which mirrors plotFrom.
	plot, plotFrom *dataset.Dataset
	// beforePlot is the data to go back to from the class plot.
	beforePlot *dataset.Dataset
	// imposed is what the teacher's hiding has set on a student's own workbench.
	imposed workbench.Hidden

	// These are a student's.
	attendance    attendance
	plotOnArrival *Plot
	returning     bool
	guess         guess
	guessForm     *dialog.Form
	guessFormFor  int // the vote's number
	watcherTheme  *views.Theme

	// These are the teacher's.
	roster      roster
	lookingAt   int // a student's number, or 0
	lineVote    *lineVote
	published   sceneKey
	decisions   decisions
	history     stepHistory
	view        guestView
	deletionsOf *points.Set // the last set in which deleted rows were looked for
}

// Join makes a member of a room, which may be nil.
func Join(room Room, host *ui.Host, screens *screen.Switcher, library *library.Library, tutor *tutor.Tutor) *Member {
	m := &Member{room: room, host: host, screens: screens, library: library, tutor: tutor}
	m.roster.Member = m
	return m
}

// Watch wakes the event loop whenever the room changes.
func (m *Member) Watch() {
	if m.room != nil {
		m.host.Jobs.OnSignal(m.room.Changed(), m.Watch)
	}
}

// Greet says the room's greeting, unless there is a warning or an offer of earlier work to read.
// A teacher who has resumed a class goes back to its plot, if they were hiding something there.
func (m *Member) Greet() {
	if m.room == nil {
		return
	}
	m.Sync()
	if plot := m.state.Plot; m.state.Teacher && plot != nil && plot.Hidden.Any() {
		m.enterPlot()
		m.screens.Bench().Hidden = plot.Hidden
	}
	if !m.host.Warned() && !m.library.OffersWork() {
		m.host.Sayf("%s Press %s for more.", m.state.Greeting, actRoom)
	}
}

// Watching is what the user is looking at.
func (m *Member) Watching() Watching {
	switch {
	case m.Following():
		return TheTeacher
	case m.onRoster():
		return TheRoster
	case m.onPlot():
		return ThePlot
	}
	return OwnWork
}

// WatchOwnWork puts the user's own screens and data back on show, or their lesson if one waits.
func (m *Member) WatchOwnWork() {
	m.unfollow()
	if m.onPlot() {
		m.screens.Bench().Show(m.beforePlot)
		m.applyHidden()
	}
	m.tutor.Pause(false)
}

// OwnScreens is the screens that following has put aside, or else those on show.
func (m *Member) OwnScreens() *screen.Set { return cmp.Or(m.own, m.screens.Current) }

// OwnData is the data of some screens or, if they show the class plot, those that they showed before.
func (m *Member) OwnData(set *screen.Set) *dataset.Dataset {
	if set.Bench.Data == m.plot {
		return m.beforePlot
	}
	return set.Bench.Data
}

// Return takes in the room for a student who has been here before, so that they can go back into a lesson that was set.
func (m *Member) Return() {
	m.returning = true
	m.Sync()
}

// ResumeWatching goes back to what the user was looking at, if it is still there.
func (m *Member) ResumeWatching(was Watching) {
	m.Sync()
	if was == TheTeacher && m.state.Taught {
		m.follow()
	} else if was == ThePlot && m.state.Plot != nil {
		m.enterPlot()
	}
}

// Sync takes in what has changed in the room.
func (m *Member) Sync() {
	if m.room == nil {
		return
	}
	m.syncLooking()
	m.endStaleVote()
	m.state = m.room.State(m.Watching())
	m.closeStaleGuess()
	if m.plotOnArrival == nil {
		m.plotOnArrival = cmp.Or(m.state.Plot, &Plot{})
	}
	m.tutor.SetLessons(m.state.Lessons, m.state.terms(), m.state.Marks)
	if m.Following() {
		m.showScene(m.state.Scene)
	}
	if m.state.Plot != nil && (m.state.Teacher || m.onPlot()) {
		m.syncPlot(m.state.Plot)
	}
	m.applyHidden()
}

// The actions that hints and sentences name.
const (
	actClassPlot  ui.ActionID = "class-plot"
	actFollow     ui.ActionID = "follow"
	actFreezePlot ui.ActionID = "freeze-plot"
	actRoom       ui.ActionID = "room"
	actRoster     ui.ActionID = "roster"
	actUnfollow   ui.ActionID = "unfollow"
)

// Actions are those of a classroom, other than while following.
func (m *Member) Actions(menu ui.Menu) {
	inRoom := menu.Private().When(func() bool { return m.room != nil })
	teaching := inRoom.When(func() bool { return m.state.Teacher })
	studying := inRoom.When(func() bool { return m.room != nil && !m.state.Teacher })
	inRoom.Add(actClassPlot, "C", "Classroom: go to the class plot, or back to your own work", m.togglePlot)
	studying.Unless(m.needsTeacher).Add(actFollow, "V", "Classroom: view the teacher's screen, live", m.follow)
	teaching.Add("new-plot", "", "Classroom: start a class plot of two other measurements", m.askMeasurements)
	teaching.Unless(m.needsPlot).Add(actFreezePlot, "Z", "Classroom: freeze the class plot, or thaw it", m.toggleFrozen)
	teaching.Unless(m.needsPlot).Add("clear-plot", "", "Classroom: clear the class plot (its points stay under Open)",
		m.clearPlot)
	teaching.Unless(m.whyNoSharing).Add("share", "", "Classroom: share more or fewer columns with the students",
		func() { m.showSharing(0) })
	teaching.Add(actRoster, "G", "Classroom: the roster, with each student's answers", m.roster.show)
	teaching.Add("set-lesson", "", "Classroom: set the class a lesson", func() {
		m.roster.show()
		m.chooseLesson()
	})
	teaching.Add(actVote, "Q", "Classroom: ask for a vote, reveal it, and put it away", m.advanceVote)
	inRoom.Add(actRoom, "A", "Classroom: the address and codes", m.showDetails)
}

func (m *Member) needsPlot() string {
	if m.state.Plot == nil {
		return "the teacher has not started a class plot"
	}
	return ""
}

func (m *Member) needsTeacher() string {
	if !m.state.Taught {
		return "this classroom has no teacher's screen"
	}
	return ""
}

func (m *Member) showDetails() {
	m.host.Show(&dialog.Notes{Title: "Classroom", Paragraphs: m.state.Details})
}

// AskBeforeEnding asks a teacher whose quitting would send students away, and reports whether it did.
func (m *Member) AskBeforeEnding(quit func()) bool {
	if !m.state.Teacher || m.state.Students == 0 {
		return false
	}
	m.host.CancelAll()
	dialog.Confirm(m.host, "End the class?", "This disconnects "+format.Plural(m.state.Students, "student")+
		". Their answers and work are kept, for fulcrum marks and fulcrum serve --resume-class.",
		"No, stay", "Yes, end the class", quit)
	return true
}
