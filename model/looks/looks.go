// Package looks keeps the theme in step with the terminal and with what the user
// has chosen, and swings fitted lines to their new places.
package looks

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/store/workspace"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Looks sets its host's theme.
type Looks struct {
	// MaySwing is asked before each swing, if it is set.
	MaySwing func() bool

	host     *ui.Host
	store    *workspace.Store // nil for a guest
	terminal display.Look
	choice   display.Choice
	unsaved  *display.Choice // kept in the dialog, and not yet known to be stored
	slow     display.SlowLink
	swing    swing
}

// New takes the host's theme as what the terminal can show, and applies a choice to it.
func New(host *ui.Host, store *workspace.Store, choice display.Choice) *Looks {
	l := &Looks{host: host, store: store, terminal: host.Theme.Look}
	l.Choose(choice)
	return l
}

// Choice is what the user has chosen.
func (l *Looks) Choice() display.Choice { return l.choice }

// Choose applies a choice, without storing it.
func (l *Looks) Choose(choice display.Choice) {
	old := l.host.Theme
	l.choice, l.host.Theme = choice, views.NewTheme(l.terminal.With(choice)).Presenting(old.Present)
	if l.host.Theme.ASCII && !old.ASCII { // the other characters may have landed anywhere
		l.host.Jobs.Send(func() tea.Msg { return display.Repaint{} })
	}
}

// Questions asks for the background, but not of the Linux console or a terminal without colour, and for the widths
// of any characters beyond ASCII.
func (l *Looks) Questions() display.Questions {
	return display.Questions{
		Ground: l.terminal.Colours == display.Colours256 ||
			l.terminal.Colours == display.Colours16 && l.terminal.Ground.Shade == display.Unknown,
		Widths: !l.host.Theme.ASCII,
	}
}

// HandleReport takes the terminal's report of its background, of its widths or of a slow link.
func (l *Looks) HandleReport(msg tea.Msg) {
	switch msg := msg.(type) {
	case display.Ground:
		l.terminal.Ground = msg
		l.Choose(l.choice)
	case display.Garbled:
		l.terminal.Glyphs, l.choice.Unicode = display.ASCII, false
		l.Choose(l.choice)
	case display.SlowLink:
		l.slow = msg
	}
}

// Ask opens the dialog.
func (l *Looks) Ask() { l.host.Show(&chooser{Looks: l, before: l.choice}) }

// remember closes the dialog and stores the choice, off the event loop.
func (l *Looks) remember() {
	l.host.Close()
	if l.store == nil {
		l.host.Say("This look lasts for your session.")
		return
	}
	choice := new(l.choice)
	l.unsaved = choice
	l.host.Say("This look is remembered.")
	l.host.Jobs.Start(func(context.Context, job.Progress) func() {
		err := l.store.SetLook(*choice)
		return func() {
			l.host.Fail(err)
			if l.unsaved == choice {
				l.unsaved = nil
			}
		}
	})
}

// Close stores a choice that was made just before leaving.
func (l *Looks) Close() {
	if l.unsaved != nil {
		_ = l.store.SetLook(*l.unsaved) // there is no screen left to warn on, and no work is lost
	}
}
