package model

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/views"
)

// finished is the message that ends a job or a wait. It runs in the event loop.
type finished func()

func (m *Model) send(command tea.Cmd) { m.commands = append(m.commands, command) }

func (m *Model) takeCommands() tea.Cmd {
	commands := m.commands
	m.commands = nil
	return tea.Batch(commands...)
}

// background runs work off the event loop, and then, back on it, what work
// returns. work must read only values that never change.
func (m *Model) background(work func() (then func())) {
	if m.inline {
		work()()
		return
	}
	m.send(func() tea.Msg { return finished(work()) })
}

func (m *Model) after(wait time.Duration, then func()) { m.send(m.timer(wait, then)) }

// memo is a result that is worked out when its key changes.
type memo[K comparable, V any] struct {
	key             K
	value           V
	filled, running bool
}

// get returns the result for key, and true. Work that is not quick is done in
// the background, and until it ends get returns the last result, and false.
//
// One job runs at a time and is never cancelled, since cancelling on each mouse
// event would starve the screen. When it ends the page is composed again, which
// asks for the newest key.
func (c *memo[K, V]) get(m *Model, key K, quick bool, compute func() V) (V, bool) {
	switch {
	case c.filled && c.key == key:
	case quick || m.inline:
		c.key, c.value, c.filled = key, compute(), true
	case !c.running:
		c.running = true
		m.background(func() func() {
			value := compute()
			return func() { *c = memo[K, V]{key: key, value: value, filled: true} }
		})
	}
	return c.value, c.filled && c.key == key
}

// current is get for results that must not be shown stale: it gives the zero value until they are ready.
func (c *memo[K, V]) current(m *Model, key K, quick bool, compute func() V) (value V) {
	if found, fresh := c.get(m, key, quick, compute); fresh {
		return found
	}
	return value
}

// The most rows for which each kind of work takes only a few milliseconds, and
// so is done in the event loop.
const (
	quickToBin  = 1_200_000
	quickToWalk = 30_000
	quickToSort = 3_000
	quickToPair = 200
)

func (m *Model) within(rows int) bool { return m.study.Set.Len() <= rows }

type binsKey[K comparable] struct {
	clouds K
	view   chart.Viewport
}

// binsMemo keeps a plot's points counted. K says all that its clouds depend on.
type binsMemo[K comparable] struct {
	memo[binsKey[K], *chart.Bins]
}

func (c *binsMemo[K]) fill(m *Model, p *views.Plot, key K, quick bool) {
	if len(p.Chart.Clouds) == 0 {
		return
	}
	clouds, view := p.Chart.Clouds, p.View
	bins, fresh := c.get(m, binsKey[K]{key, view}, quick, func() *chart.Bins { return chart.Count(clouds, view) })
	if p.Pending = !fresh; bins != nil && bins.View == view {
		p.Bins = bins
	}
}

// frameTime is the time between the frames of an animation.
const frameTime = time.Second / 30

// animator is a screen that can move by itself.
type animator interface {
	animating() bool
	advance()
}

// animate asks for the next frame while the screen is moving, and for nothing when it is still.
func (m *Model) animate() {
	if a, ok := m.screen().(animator); !ok || !a.animating() || m.ticking || m.following {
		return
	}
	m.ticking = true
	m.after(frameTime, func() {
		m.ticking = false
		if a, ok := m.screen().(animator); ok && a.animating() && !m.following {
			a.advance()
		}
	})
}

// finishAnimation jumps to where the screen's animation would end.
func (m *Model) finishAnimation() {
	for a, ok := m.screen().(animator); ok && a.animating(); {
		a.advance()
	}
}
