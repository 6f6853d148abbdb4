// Package model is the event loop: state, screens, actions and background jobs.
//
// After every message the active screen composes a [views.Page]. View only
// draws that page, and the mouse is tested against it.
package model

import (
	"context"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/load"
	"fulcrum/internal/study"
	"fulcrum/internal/workspace"
	"fulcrum/views"
)

// Config is everything that a model is given. It reaches for nothing else, so a
// model with no Files and no Store can touch no file.
type Config struct {
	Theme *views.Theme
	// Data is shown at once. If it is nil, Load fetches it behind a progress bar.
	Data *dataset.Dataset
	Load Loader
	// Resumed says that the data come with their earlier edits.
	Resumed bool

	Seed  uint64
	Level float64 // 0 for the usual
	// Predict, if set, gives values of x for the first data; the last is predicted at.
	Predict func(dataset.Snapshot) []float64
	Present bool
	// Lesson starts at once, and plays by itself if Autoplay is set.
	Lesson   *lesson.Lesson
	Autoplay bool
	// ListLessons starts on the list of lessons.
	ListLessons bool

	Files  Files
	Store  *workspace.Store
	Limits Limits
	Room   Room
	// Earlier is what the user had when their link dropped. It takes the place of Data.
	Earlier *Belongings
}

// Limits bounds what one user can make the process hold or do. Zero is no limit.
type Limits struct {
	Edits  int // in one data set's history
	People int // in an experiment, or points in a simulated sample
	Cells  int // in a pasted table
	Rows   int // in data that are followed; a history may name ten times as many
}

// Model is one user's explorer.
type Model struct {
	Config
	*desk
	ctx   context.Context
	stop  context.CancelFunc
	theme *views.Theme

	page        views.Page
	hinted      []hint
	general     []action
	dialog      dialog
	notice      views.Span // replaces the screen's message until the next key
	lastKey     string
	shelf       []*kept
	offer       *workspace.Work // earlier work on the data, not yet applied
	offeredFor  *dataset.Dataset
	course      *course // the lesson in progress
	narrated    bool    // a lesson card is doing the explaining
	withholding bool    // and has asked something that the screen must not answer
	progress    map[string]workspace.Progress
	roomState
	writing sync.Mutex // held while a file is written
	failure error

	commands []tea.Cmd
	ticking  bool
	// inline does all work at once and never waits, for replaying lessons.
	inline bool
	timer  func(time.Duration, func()) tea.Cmd
}

// New makes a model. Call Close when it has stopped.
func New(ctx context.Context, config Config) *Model {
	m := &Model{Config: config, theme: config.Theme.Presenting(config.Present), progress: map[string]workspace.Progress{}}
	m.ctx, m.stop = context.WithCancel(ctx)
	m.timer = func(wait time.Duration, then func()) tea.Cmd {
		return tea.Tick(wait, func(time.Time) tea.Msg { return finished(then) })
	}
	if m.Level == 0 {
		m.Level = study.DefaultLevel
	}
	if m.Store != nil {
		for name, p := range m.Store.Progress() {
			m.progress[name] = p
		}
	}
	m.general = slices.Concat(m.editActions(), m.generalActions(), m.presentActions(), m.roomActions())
	m.desk = m.newDesk(blankData())
	switch {
	case m.Earlier != nil:
		m.restore(m.Earlier)
	case m.Data != nil:
		m.begin(m.Data)
	default:
		m.load(m.Load, m.begin, func(err error) { m.failure = err; m.send(tea.Quit) })
	}
	m.Data, m.Earlier = nil, nil
	m.watchRoom()
	return m
}

func blankData() *dataset.Dataset {
	data, _ := load.BuiltIn(dataset.Blank, dataset.Request{}) // cannot fail: it reads nothing
	return data
}

// begin shows the first data.
func (m *Model) begin(data *dataset.Dataset) {
	if m.Resumed {
		m.openResumed(data)
	} else {
		m.open(data)
		m.keptOf(data).given = data.Revision()
	}
	m.greet()
	if m.Predict != nil {
		for _, x := range m.Predict(data.Now()) {
			m.predict = &x
		}
	}
	if m.ListLessons {
		m.active, m.notice = lessonsTab, views.Span{}
	}
	if m.Lesson != nil {
		m.startLesson(m.Lesson, m.Autoplay)
	}
}

// Init starts whatever New asked for.
func (m *Model) Init() tea.Cmd { return m.takeCommands() }

// Update handles a message and composes the next page.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.page.Width, m.page.Height = max(0, msg.Width), max(0, msg.Height)
	case tea.KeyMsg:
		m.pressKeys(msg)
	case tea.MouseMsg:
		m.point(tea.MouseEvent(msg))
	case finished:
		msg()
	}
	m.compose()
	return m, m.takeCommands()
}

// View draws the page.
func (m *Model) View() string { return m.theme.Render(m.page.Width, m.page.Height, &m.page) }

// Failure is why the first data could not be loaded, if that is why the model quit.
func (m *Model) Failure() error { return m.failure }

// Close ends background work and keeps the last edits. It returns what kept them
// from being kept.
func (m *Model) Close() error {
	m.settle()
	m.syncRoom()
	m.stop()
	m.writing.Lock() // a cancelled save clears up first
	defer m.writing.Unlock()
	_, err := m.keepNow()
	return err
}

func (m *Model) compose() {
	m.refresh()
	m.syncRoom()
	m.keep()
	p := &m.page
	*p = views.Page{Width: p.Width, Height: p.Height, Banner: m.roomBanner()}
	if p.TooSmall() {
		return
	}
	for _, s := range m.screens {
		p.Tabs = append(p.Tabs, s.title())
	}
	if m.theme.Present {
		p.Corner = m.lastKey
	}

	var body body
	switch {
	case m.starting():
	case m.following:
		body = m.followedBody()
	case m.course != nil:
		body = m.course.compose()
	default:
		body = m.composeUnder(nil)
	}
	p.Active = m.active
	p.Body, p.Message = body.widgets, body.message
	if m.notice.Text != "" {
		p.Message = m.notice
	}
	m.setHints(body.hints)
	if m.dialog != nil {
		p.Dialog, p.Hints = m.dialog.compose(p.BodyArea())
		p.Last, p.Message, m.hinted = views.Hint{Key: "esc", Label: "cancel"}, m.notice, nil
		if _, reading := m.dialog.(*notes); reading {
			p.Last.Label = "close"
		}
	}
	m.animate()
	m.publish()
}

func (m *Model) say(text string) { m.notice = views.Span{Text: text} }

func (m *Model) warn(text string) { m.notice = views.Span{Text: text, Ink: views.Warn} }

// fail shows an error, and reports whether there was one.
func (m *Model) fail(err error) bool {
	if err != nil {
		m.warn(format.Clean(err.Error()))
	}
	return err != nil
}

// starting reports whether the first data have yet to arrive.
func (m *Model) starting() bool { return len(m.shelf) == 0 && m.dialog != nil }
