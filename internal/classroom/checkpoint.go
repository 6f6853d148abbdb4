package classroom

import (
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/terminal/display"
	"fulcrum/model"
)

// checkpointed hands a model's work over shortly after each change, from a timer, so that no frame waits for it or
// is redrawn.
type checkpointed struct {
	explorer
	keep func(*model.Session)

	mu      sync.Mutex // held while the model is in use
	timer   *time.Timer
	stopped bool
}

func (c *checkpointed) Update(msg tea.Msg) (_ tea.Model, command tea.Cmd) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, command = c.explorer.Update(msg)
	if c.timer == nil && c.ChangedSinceCheckpoint() {
		c.timer = time.AfterFunc(checkpointWait, c.checkpoint)
	}
	return c, command
}

func (c *checkpointed) Frame() *display.Grid {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.explorer.Frame()
}

func (c *checkpointed) checkpoint() {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer func() { _ = recover() }() // a model that has failed must not end the class; its visit reports the fault
	if !c.stopped {
		c.timer = nil
		c.keep(c.Checkpoint())
	}
}

// stop leaves the model to the caller alone.
func (c *checkpointed) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = true
}
