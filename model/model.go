// Package model is the event loop and the list of screens.
//
// After every message the active screen composes a [views.Page]. View only
// draws that page, and the mouse is tested against it.
package model

import (
	"cmp"
	"context"
	"maps"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/lesson"
	"fulcrum/internal/store/workspace"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/class"
	"fulcrum/model/columns"
	"fulcrum/model/job"
	"fulcrum/model/library"
	"fulcrum/model/looks"
	"fulcrum/model/screen"
	"fulcrum/model/tutor"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/samples"
	"fulcrum/views"
)

// Config is everything that a model is given. It reaches for nothing else, so a
// model with no Files and no Store can touch no file.
type Config struct {
	// Theme is what the terminal can show, and Look what the user has asked of it.
	Theme *views.Theme
	Look  display.Choice
	// Data is shown at once. If it is nil, Load fetches it behind a progress bar.
	Data *dataset.Dataset
	Load library.Loader
	// Resumed says that the data come with their earlier edits.
	Resumed bool

	Seed uint64
	// SampleSeed draws the rows of a lesson that gives each user their own; 0 for Seed.
	SampleSeed uint64
	Level      float64 // 0 for the usual
	// Predict, if set, gives values of x for the first data; the last is predicted at.
	Predict func(dataset.Snapshot) []float64
	Present bool
	// Lesson starts at once, and plays by itself if Autoplay is set.
	Lesson   *lesson.Lesson
	Autoplay bool
	// ListLessons starts on the list of lessons.
	ListLessons bool

	Files  library.Files
	Store  *workspace.Store
	Limits workbench.Limits
	Room   class.Room
	// MaySwing lets a busy server leave out the frames in which a line swings to its new place.
	MaySwing func() bool
	// Earlier is what the user had when their link dropped. It takes the place of Data.
	Earlier *Session
	// Progress is what a class has kept of the user's answers.
	Progress map[string]lesson.Progress
}

// Model is one user's explorer.
type Model struct {
	host    *ui.Host
	screens *screen.Switcher
	keymap  *keymap
	library *library.Library
	columns *columns.Chooser
	tutor   *tutor.Tutor
	class   *class.Member
	looks   *looks.Looks

	page         views.Page
	overlay      *ui.Overlay // nil if the page has no dialog
	hinted       []ui.Hint   // those in the footer
	lastKey      string
	quitQuestion ui.Dialog // the last one asked
	changed      bool      // since the last checkpoint
	frameDue     bool
	failure      error
	stop         context.CancelFunc
}

// New makes a model. Call Close when it has stopped.
func New(ctx context.Context, config Config) *Model {
	m := &Model{}
	m.keymap = &keymap{Model: m}
	ctx, m.stop = context.WithCancel(ctx)
	m.host = &ui.Host{Theme: config.Theme.Presenting(config.Present), Jobs: job.NewRunner(ctx), KeyFor: m.keymap.keyFor}
	m.looks = looks.New(m.host, config.Store, config.Look)
	m.looks.MaySwing = config.MaySwing
	m.screens = &screen.Switcher{NewScreens: m.newScreens, Config: workbench.Config{
		Host: m.host, Level: cmp.Or(config.Level, study.DefaultLevel), Seed: config.Seed, Limits: config.Limits,
		PolicyFor: func(data *dataset.Dataset) workbench.Policy { return m.class.PolicyFor(data) },
	}}
	m.library = library.New(m.host, m.screens, config.Files, config.Store)
	m.columns = &columns.Chooser{Host: m.host, Screens: m.screens, Reader: m.library}
	m.tutor = tutor.New(m.host, m.screens, m.keymap, m.library, m.columns)
	m.library.Answered, m.tutor.SampleSeed = m.tutor.Answered, cmp.Or(config.SampleSeed, config.Seed, 1)
	m.class = class.Join(config.Room, m.host, m.screens, m.library, m.tutor)
	m.screens.ShowNew(nil)
	m.keymap.declare()

	maps.Copy(m.tutor.Progress, config.Progress)
	begin := func(data *dataset.Dataset) { m.begin(config, data) }
	switch {
	case config.Earlier != nil:
		m.restore(config.Earlier)
	case config.Data != nil:
		begin(config.Data)
	default:
		m.library.Load(config.Load, begin, m.failToStart)
	}
	m.class.Watch()
	return m
}

// begin shows the first data.
func (m *Model) begin(config Config, data *dataset.Dataset) {
	m.library.OpenFirst(data, config.Resumed)
	m.class.Greet()
	if config.Predict != nil {
		for _, x := range config.Predict(data.Now()) {
			m.screens.Bench().PredictAt(x)
		}
	}
	if config.ListLessons {
		m.screens.Current.GoTo(ui.Lessons)
		m.host.ClearNotice()
	}
	if config.Lesson != nil && config.Autoplay {
		m.tutor.Play(config.Lesson)
	} else if config.Lesson != nil {
		m.tutor.Continue(config.Lesson)
	}
}

func (m *Model) failToStart(err error) {
	m.failure = err
	m.exit()
}

func (m *Model) exit() { m.host.Jobs.Send(tea.Quit) }

// Init starts whatever New asked for.
func (m *Model) Init() tea.Cmd { return m.host.Jobs.TakeCommands() }

// Update handles a message and composes the next page.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.page.Width, m.page.Height = max(0, msg.Width), max(0, msg.Height)
		m.host.Width = m.page.Width

	case tea.KeyMsg:
		if msg.Alt {
			m.pressChord(msg)
		} else {
			m.handleKeys(msg)
		}
	case tea.MouseMsg:
		m.handleMouse(tea.MouseEvent(msg))
	case job.Done:
		msg()
		m.pressTypedAhead()
	default:
		m.looks.HandleReport(msg)
	}
	_, isKey := msg.(tea.KeyMsg)
	// The teacher and the plot are not the user's work.
	m.changed = m.changed || isKey || m.class.Watching() == class.OwnWork
	m.compose()
	return m, m.host.Jobs.TakeCommands()
}

// Frame draws the page.
func (m *Model) Frame() *display.Grid { return m.host.Theme.Draw(m.page.Width, m.page.Height, &m.page) }

// View is the frame as text.
func (m *Model) View() string { return m.Frame().String() }

// Questions is what the terminal should be asked.
func (m *Model) Questions() display.Questions { return m.looks.Questions() }

// Failure is why the first data could not be loaded, if that is why the model quit.
// It is library.ErrCancelled if the user cancelled.
func (m *Model) Failure() error { return m.failure }

// KeptEdits reports whether the user made edits that can be resumed and are in no file.
func (m *Model) KeptEdits() bool { return m.library.KeptEdits() }

// Close ends background work and keeps the last edits. It returns why any could not be kept.
func (m *Model) Close() error {
	m.screens.Current.EndGesture()
	m.class.Sync()
	m.stop()
	m.looks.Close()
	return m.library.Close()
}

// CheckLesson plays a lesson without a terminal, and returns its numbers or its first mistake: see [tutor.Tutor.Check].
func CheckLesson(l *lesson.Lesson, goals bool) (numbers map[int]string, err error) {
	data, err := load.BuiltIn(samples.Default, dataset.Request{})
	if err != nil {
		return nil, err
	}
	m := New(context.Background(), Config{Theme: views.PlainTheme(false), Data: data})
	defer m.stop()
	m.host.Jobs.Inline = true
	return m.tutor.Check(l, goals)
}
