// Package job runs work off the event loop, and brings its results back to it.
package job

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Done is the message that ends a job or a wait. The event loop calls it.
type Done func()

// Runner collects the commands that one Update asks for. It belongs to the event loop.
type Runner struct {
	// Inline does all work at once, for replaying lessons without a terminal.
	Inline bool
	// Timer makes the command that waits. Tests replace it.
	Timer func(wait time.Duration, then func()) tea.Cmd

	ctx      context.Context
	commands []tea.Cmd
	wanted   map[*Job]bool // the memos' jobs
	collect  func()        // does nothing after its first call
}

// NewRunner makes a runner whose jobs are cancelled when ctx ends.
func NewRunner(ctx context.Context) *Runner {
	return &Runner{ctx: ctx, wanted: map[*Job]bool{}, collect: func() {}, Timer: tick}
}

func tick(wait time.Duration, then func()) tea.Cmd {
	return tea.Tick(wait, func(time.Time) tea.Msg { return Done(then) })
}

// AtOnce runs some work with Inline set.
func (r *Runner) AtOnce(work func()) {
	defer func(inline bool) { r.Inline = inline }(r.Inline)
	r.Inline = true
	work()
}

// Send queues a command for Bubble Tea.
func (r *Runner) Send(command tea.Cmd) { r.commands = append(r.commands, command) }

// TakeCommands empties the queue.
func (r *Runner) TakeCommands() tea.Cmd {
	commands := r.commands
	r.commands = nil
	return tea.Batch(commands...)
}

// Sweep cancels the job of each [Memo] that has not been asked for since the last sweep. The event loop
// calls it after composing a page, so work stops when its screen is left or its dialog is closed.
func (r *Runner) Sweep() {
	for j, wanted := range r.wanted {
		r.wanted[j] = false
		if !wanted {
			j.Cancel()
			delete(r.wanted, j)
		}
	}
}

// Released says that large results have been dropped. The next job collects them first, so that it can use their
// memory.
func (r *Runner) Released() { r.collect = sync.OnceFunc(debug.FreeOSMemory) }

// After calls then on the event loop, after a wait.
func (r *Runner) After(wait time.Duration, then func()) { r.Send(r.Timer(wait, then)) }

// OnSignal calls then on the event loop, once, when the channel next receives.
func (r *Runner) OnSignal(signal <-chan struct{}, then func()) {
	r.Send(func() tea.Msg {
		select {
		case <-signal:
			return Done(then)
		case <-r.ctx.Done():
			return nil
		}
	})
}
