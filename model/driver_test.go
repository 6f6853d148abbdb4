package model

import (
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/points"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// user drives a model as Bubble Tea would, but one message at a time and with no waiting.
type user struct {
	testing.TB
	*Model
	queue  []tea.Cmd
	timers []func()
	// slow leaves background jobs queued until idle is called.
	slow, quitted bool
	ascii         bool // the terminal can show nothing else
}

func builtIn(t testing.TB, name string) *dataset.Dataset {
	t.Helper()
	data, err := load.BuiltIn(name, dataset.Request{})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func start(t testing.TB, sample string) *user { return startWith(t, Config{Data: builtIn(t, sample)}) }

func startWith(t testing.TB, config Config) *user {
	if config.Theme == nil {
		config.Theme = views.PlainTheme(false)
	}
	config.Seed = max(config.Seed, 1)
	u := &user{TB: t, Model: New(t.Context(), config), ascii: config.Theme.ASCII}
	u.host.Jobs.Timer = func(wait time.Duration, then func()) tea.Cmd {
		if wait > frameTime {
			u.timers = append(u.timers, then)
			return nil
		}
		return func() tea.Msg { return job.Done(then) }
	}
	u.queue = []tea.Cmd{u.Init()}
	u.resize(80, 24)
	return u
}

func (u *user) tell(msg tea.Msg) {
	_, command := u.Update(msg)
	u.queue = append(u.queue, command)
	if !u.slow {
		u.idle()
	}
}

// step runs the next job or animation frame, and reports whether there was one.
func (u *user) step() bool {
	if len(u.queue) == 0 {
		return false
	}
	command := u.queue[0]
	u.queue = u.queue[1:]
	if command == nil {
		return true
	}
	switch msg := command().(type) {
	case tea.BatchMsg:
		u.queue = append(u.queue, msg...)
	case tea.QuitMsg:
		u.quitted = true
	default:
		_, command = u.Update(msg)
		u.queue = append(u.queue, command)
	}
	return true
}

func (u *user) idle() {
	for u.step() {
	}
}

func (u *user) resize(width, height int) { u.tell(tea.WindowSizeMsg{Width: width, Height: height}) }

func keyNamed(name string) tea.KeyMsg {
	for kind := tea.KeyF20; kind <= tea.KeyBackspace && len(name) > 1; kind++ {
		if key := (tea.KeyMsg{Type: kind}); kind != tea.KeyRunes &&
			(key.String() == name || ui.KeyName(key) == name) {
			return key
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// keys presses named keys, and types any other word as one burst.
func (u *user) keys(names string) *user {
	for name := range strings.FieldsSeq(names) {
		u.tell(keyNamed(name))
	}
	return u
}

func (u *user) mouseAt(action tea.MouseAction, button tea.MouseButton, x, y int) {
	u.tell(tea.MouseMsg{Action: action, Button: button, X: x, Y: y})
}

func (u *user) drag(x, y, toX, toY int) {
	u.mouseAt(tea.MouseActionPress, tea.MouseButtonLeft, x, y)
	if toX != x || toY != y {
		u.mouseAt(tea.MouseActionMotion, tea.MouseButtonLeft, (x+toX)/2, (y+toY)/2)
		u.mouseAt(tea.MouseActionMotion, tea.MouseButtonLeft, toX, toY)
	}
	u.mouseAt(tea.MouseActionRelease, tea.MouseButtonNone, toX, toY)
}

func (u *user) click(x, y int) { u.drag(x, y, x, y) }

// find is the cell where some text begins.
func (u *user) find(text string) (x, y int) {
	u.Helper()
	for y, line := range strings.Split(u.View(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return len([]rune(before)), y
		}
	}
	u.Fatalf("no %q on the screen:\n%s", text, u.View())
	return 0, 0
}

// cellOf is where a place is on the screen.
func cellOf(p *views.Plot, at chart.XY) (x, y int) {
	cell, _, _ := p.View.Locate(at)
	return p.Area.X + cell.Col, p.Area.Y + cell.Row
}

func (u *user) bench() *workbench.Workbench { return u.screens.Bench() }

// scatter and lower are the two charts of Explore, which must be on show.
func (u *user) scatter() *views.Plot { return views.Plots(u.page.Body)[0] }

func (u *user) lower() *views.Plot { return views.Plots(u.page.Body)[1] }

// row is a row by the user's number for it.
func (u *user) row(number int) points.Point { return u.bench().Study.Set.At(number - 1) }

func (u *user) cellOfRow(number int) (x, y int) {
	return cellOf(u.scatter(), chart.XY{X: u.row(number).X, Y: u.row(number).Y})
}

// words is the screen's text, with borders and line breaks taken out.
func (u *user) words() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(u.View(), "│", " ")), " ")
}

// shows reports whether a phrase is on the screen, other than as part of a longer number.
func (u *user) shows(phrase string) bool {
	pattern := regexp.QuoteMeta(phrase)
	if unicode.IsDigit(rune(phrase[0])) {
		pattern = `(^|[^0-9.])` + pattern
	}
	if unicode.IsDigit(rune(phrase[len(phrase)-1])) {
		pattern += `($|[^0-9.]|\.($|[^0-9]))`
	}
	return regexp.MustCompile(pattern).MatchString(u.words())
}

func (u *user) sees(phrases ...string) *user {
	u.Helper()
	for _, phrase := range phrases {
		if !u.shows(phrase) {
			u.Fatalf("no %q on the screen:\n%s", phrase, u.View())
		}
	}
	return u
}

func (u *user) doesNotSee(phrase string) *user {
	u.Helper()
	if strings.Contains(u.words(), phrase) {
		u.Fatalf("%q is on the screen:\n%s", phrase, u.View())
	}
	return u
}

func (u *user) hasEdits(want int) {
	u.Helper()
	if edits, done := u.bench().Data.History(); done != want {
		u.Fatalf("the edits are %v with %d done, want %d", edits, done, want)
	}
}
