package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/views"
)

// Dialog is drawn over the screen, and takes the keyboard and the mouse. Esc always closes it.
type Dialog interface{ Compose(*Overlay) }

// Cancellable is a dialog that must hear when it is closed without an answer.
type Cancellable interface{ Cancelled() }

// Overlay is what a dialog shows on one page, and what the keys then do.
type Overlay struct {
	Layer
	Host  *Host
	Area  views.Rect
	Hints []views.Hint
	// Esc is the footer's word for that key.
	Esc string
	// Other takes the keys that nothing else does, and pastes. It may be nil.
	Other func(tea.KeyMsg)

	keys  map[string]func()
	steer func(Step)
}

// NewOverlay makes an empty one.
func NewOverlay(h *Host, area views.Rect) *Overlay {
	return &Overlay{Layer: Layer{Theme: h.Theme}, Host: h, Area: area, Esc: "cancel", keys: map[string]func(){}}
}

// Hint puts a key in the footer, unless its label is "".
func (o *Overlay) Hint(key, label string) {
	if label != "" {
		o.Hints = append(o.Hints, views.Hint{Key: key, Label: label})
	}
}

// On says what some keys do, with spaces between their names, and hints at the first.
func (o *Overlay) On(keys, label string, run func()) {
	names := strings.Fields(keys)
	o.Hint(names[0], label)
	for _, name := range names {
		o.keys[name] = run
	}
}

// Steer says what the arrows and the wheel do.
func (o *Overlay) Steer(steer func(Step)) {
	o.steer = steer
	o.OnWheel(steer)
}

// Run does what a key was given to do by On, and reports whether there was anything.
func (o *Overlay) Run(key string) bool {
	run, found := o.keys[key]
	if found {
		run()
	}
	return found
}

// Press takes a key or a paste.
func (o *Overlay) Press(key tea.KeyMsg) {
	switch step, isArrow := StepOf(KeyName(key)); {
	case o.Run(KeyName(key)):
	case isArrow && o.steer != nil:
		o.steer(step)
	case o.Other != nil:
		o.Other(key)
	}
}

// CloseOnOthers lets any key that does nothing else close the dialog.
func (o *Overlay) CloseOnOthers() { o.Other = func(tea.KeyMsg) { o.Host.Close() } }
