// Package ui is what the event loop and the screens agree on: actions, the
// Screen interface, and the host through which a screen speaks to the user.
package ui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/views"
)

// Host is all that a screen can ask of the program around it.
type Host struct {
	Theme *views.Theme
	Jobs  *job.Runner
	Width int // of the window
	// KeyFor is the key of an action on any screen, for use in sentences.
	KeyFor func(ActionID) string

	// Notice replaces the screen's message until the next key.
	Notice   doc.Message
	greeting doc.Message // the last notice that Greet gave
	// Dialog is the one on show, or nil. Those beneath it come back as it closes.
	Dialog  Dialog
	beneath []Dialog
	// TypedAhead is keys that a dialog held back. The event loop presses them next.
	TypedAhead []tea.KeyMsg
}

// Say shows a sentence until the next key.
func (h *Host) Say(text string) { h.Notice = doc.Message{Text: text} }

// Warn is Say in the colour of a warning.
func (h *Host) Warn(text string) { h.Notice = doc.Message{Text: text, Ink: doc.Warn} }

// Sprintf is [fmt.Sprintf] for a sentence that names keys: an [ActionID] among the values stands for its key.
func (h *Host) Sprintf(template string, values ...any) string {
	for i, v := range values {
		if id, isAction := v.(ActionID); isAction {
			values[i] = h.KeyFor(id)
		}
	}
	return fmt.Sprintf(template, values...)
}

// Sayf is Say of Sprintf.
func (h *Host) Sayf(template string, values ...any) { h.Say(h.Sprintf(template, values...)) }

// Warnf is Warn of Sprintf.
func (h *Host) Warnf(template string, values ...any) { h.Warn(h.Sprintf(template, values...)) }

// Greet is Say for words that matter less than a warning of the screen's own, and not at all to an audience.
func (h *Host) Greet(text string) {
	if !h.Theme.Present {
		h.Say(text)
		h.greeting = h.Notice
	}
}

// MessageOver is the notice, if it takes the place of a screen's message, and else that message.
func (h *Host) MessageOver(own doc.Message) doc.Message {
	if h.Notice.Text == "" || h.Notice == h.greeting && own.Ink == doc.Warn {
		return own
	}
	return h.Notice
}

// Warned reports whether a warning is showing.
func (h *Host) Warned() bool { return h.Notice.Ink == doc.Warn }

// ClearNotice lets the screen's own message show.
func (h *Host) ClearNotice() { h.Notice = doc.Message{} }

// Fail shows an error, and reports whether there was one.
func (h *Host) Fail(err error) bool {
	if err != nil {
		h.Warn(format.Clean(err.Error()))
	}
	return err != nil
}

// Refuse shows the reason why something cannot be done, and reports whether there was one.
func (h *Host) Refuse(why string) bool {
	if why != "" {
		h.Warn(format.Sentence(why))
	}
	return why != ""
}

// Show opens a dialog over any other.
func (h *Host) Show(d Dialog) { h.Dialog, h.beneath = d, append(h.beneath, h.Dialog) }

// Close closes the dialog on show, which has had its answer.
func (h *Host) Close() {
	last := len(h.beneath) - 1
	h.Dialog, h.beneath = h.beneath[last], h.beneath[:last]
}

// Cancel closes the dialog on show, as Esc does.
func (h *Host) Cancel() {
	closed := h.Dialog
	h.Close()
	if c, ok := closed.(Cancellable); ok {
		c.Cancelled()
	}
}

// CancelAll cancels any dialogs that are open.
func (h *Host) CancelAll() {
	for h.Dialog != nil {
		h.Cancel()
	}
}

// TogglePresenting turns the look for a projector on or off.
func (h *Host) TogglePresenting() { h.Theme = h.Theme.Presenting(!h.Theme.Present) }
