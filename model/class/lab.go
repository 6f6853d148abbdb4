package class

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Lab is the part of a [Room] that sets lessons, and gathers names and answers for the teacher alone.
type Lab interface {
	SetName(string) error
	// Report says where the student is, and what they have answered. The map must not change afterwards.
	Report(Position, map[string]lesson.Progress)
	// Mirror gives the student's screen to a teacher who is looking at it.
	Mirror(*display.Grid)

	// These are for the teacher. ReadLesson reads a built-in lesson or a file, and alone may block.
	ReadLesson(ctx context.Context, name string) (*lesson.Lesson, error)
	SetLesson(*lesson.Lesson) error
	CloseJoining(closed bool)
	Roster() []Student
	// LookAt asks for the screen of the student with that number, or of nobody, drawn in a look.
	LookAt(number int, look display.Look)
	Remove(number int, newJoinCode bool)
}

// LongestName is in characters.
const LongestName = 60

// Position is the lesson that someone is in, by name, and their step from 0. It is zero outside a lesson.
type Position struct {
	Lesson string
	Step   int
}

// Student is a line of the roster.
type Student struct {
	marks.Student
	Code     string // "" if it no longer works, or the class has a list
	Away     bool
	Watching Watching
	At       Position
	For      time.Duration // that they have been there
}

// attendance is what a student's explorer has told the room, and taken up of it.
type attendance struct {
	at       Position
	revision int
	offered  int // of the lessons that are set
}

// Attend asks a student their name if lessons are set, and then starts them on any new one. Call it before
// composing a page.
func (m *Member) Attend() {
	lessons := m.state.Lessons
	if m.state.Teacher || len(lessons) == 0 || m.host.Dialog != nil {
		return
	}
	if m.state.Name == "" {
		m.askName()
		return
	}
	fresh, arriving := lessons[m.attendance.offered:], m.attendance.offered == 0
	m.attendance.offered = len(lessons)
	begun := func(l *lesson.Lesson) bool {
		_, has := m.tutor.Progress[l.Name]
		return has
	}
	underWay := func(l *lesson.Lesson) bool { return begun(l) && m.tutor.Progress[l.Name].Step < len(l.Steps) }
	switch {
	case len(fresh) == 0, arriving && m.returning && slices.ContainsFunc(fresh, begun):
	case !arriving && m.tutor.InLesson() && slices.ContainsFunc(lessons, underWay):
		m.host.Sayf(`Your teacher has set "%s" too. It is in the list of lessons.`,
			format.Name(fresh[0].Title))
	default:
		m.WatchOwnWork()
		m.tutor.Continue(fresh[0])
		if arriving && !m.host.Warned() {
			m.host.Say(m.state.Greeting)
		}
	}
}

func (m *Member) askName() {
	seen := "Your teacher will see it with your answers. "
	if m.state.Taught {
		seen = "Your teacher will see it with your answers, and can look at your screen. "
	}
	form := dialog.Ask(m.host, "Your name", seen+"Other students see neither. If you were here before, "+
		"press ctrl-c and connect again with your personal code as the password.")
	form.Field("Name", "", m.room.SetName)
	form.Under = func(o *ui.Overlay) { o.Esc = "clear" } // it comes back empty
}

// Report tells the room of a student's answers, and gives it their page if the teacher is looking.
func (m *Member) Report(page views.Page) {
	if m.room == nil || m.state.Teacher {
		return
	}
	name, step, revision := m.tutor.Position()
	if at := (Position{name, step}); at != m.attendance.at || revision != m.attendance.revision {
		m.attendance.at, m.attendance.revision = at, revision
		m.room.Report(at, maps.Clone(m.tutor.Progress))
	}
	if look := m.state.Watched; look != nil {
		if m.watcherTheme == nil || m.watcherTheme.Look != *look {
			m.watcherTheme = views.NewTheme(*look)
		}
		page.Banner = make([]doc.Line, len(page.Banner)) // it holds their code
		m.room.Mirror(m.watcherTheme.Draw(page.Width, page.Height, &page))
	}
}

// chooseLesson lets the teacher set a built-in lesson or a file.
func (m *Member) chooseLesson() {
	p := dialog.Search(m.host, "Set a lesson",
		"Students are asked their name, and start in it. For a file of your own, type its path.")
	builtIn, _ := lesson.BuiltIn() // a test checks every one
	for _, l := range builtIn {
		p.Add("", l.Title, l.Name, func() { m.setLesson(l) }).Keywords = l.Name
	}
	p.Typed = func(text string) (options dialog.Options) {
		if path := strings.TrimSpace(text); strings.ContainsAny(path, `./\`) {
			options.Add("", "set "+path, "as a path", func() { m.readLesson(path) })
		}
		return options
	}
}

func (m *Member) readLesson(path string) {
	dialog.Await(m.host, "Checking the lesson", func(ctx context.Context, _ job.Progress) func() {
		l, err := m.room.ReadLesson(ctx, path)
		return func() {
			if !m.host.Fail(err) {
				m.setLesson(l)
			}
		}
	})
}

func (m *Member) setLesson(l *lesson.Lesson) {
	if err := m.room.SetLesson(l); err != nil {
		m.host.Refuse(err.Error())
	} else {
		m.host.Sayf(`"%s" is set.`, format.Name(l.Title))
	}
	m.Sync()
	m.roster.lesson = max(0, slices.IndexFunc(m.state.Lessons, l.Is))
}
