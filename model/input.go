package model

import (
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
)

// handleKeys takes a burst of characters one at a time.
func (m *Model) handleKeys(msg tea.KeyMsg) {
	switch {
	case msg.Paste:
		m.paste(string(msg.Runes))
	case msg.Type != tea.KeyRunes || len(msg.Runes) < 2:
		m.press(msg)
	default:
		for _, r := range msg.Runes {
			m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
			m.compose()
		}
	}
}

func (m *Model) pressTypedAhead() {
	keys := m.host.TypedAhead
	m.host.TypedAhead = nil
	for i, key := range keys {
		open := m.host.Dialog
		m.compose()
		if i == 0 && m.host.Dialog != open { // a question that the user has not seen
			return
		}
		m.press(key)
	}
}

func (m *Model) press(msg tea.KeyMsg) {
	key := ui.KeyName(msg)
	if key == "" {
		return
	}
	m.host.ClearNotice()
	m.tutor.Settle()
	m.lastKey = key
	switch {
	case key == "ctrl-c":
		m.quit()
	case m.tutor.Playing():
		m.tutor.StopPlaying()
	case m.host.Dialog != nil && key == "esc":
		m.host.Cancel()
	case m.page.TooSmall():
		if key == "q" {
			m.quit()
		}
	case m.overlay != nil:
		m.overlay.Press(msg)
	case m.class.BeginGuess(msg):
		m.compose() // which closes the field again if the vote has just ended
		m.press(msg)
	case m.tutor.Press(msg):
	default:
		m.dispatch(key)
	}
}

func (m *Model) dispatch(key string) {
	step, _ := ui.StepOf(key)
	a := ui.Keyed(m.keymap.Active(), key)
	if a != nil {
		m.keymap.Perform(a, step)
	} else if m.class.Following() {
		m.host.Sayf("Only the teacher's keys work here. Press %s for a copy of your own to try things on.",
			ui.ActTakeCopy)
	}
}

// paste types into a dialog or an answer, or opens a table. A paste past the terminal's limit arrives empty.
func (m *Model) paste(text string) {
	m.host.ClearNotice()
	m.tutor.Settle()
	start := strings.TrimSpace(text[:min(len(text), utf8.UTFMax*dialog.LongestText)])
	typed := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(format.Clean(start)), Paste: true}
	switch {
	case text == "":
		m.host.Warn("That paste is too large.")
	case m.overlay != nil:
		m.overlay.Press(typed)
	case m.host.Dialog != nil: // the window is too small to show it
	case m.tutor.Asking() && m.tutor.Press(typed):
	case !m.class.Following():
		m.library.Paste(text)
	}
}

func (m *Model) handleMouse(e tea.MouseEvent) {
	if m.page.TooSmall() {
		return
	}
	if e.Action == tea.MouseActionPress {
		m.host.ClearNotice()
		m.tutor.Settle()
		if m.tutor.Playing() {
			m.tutor.StopPlaying()
			return
		}
	}
	switch {
	case ui.IsClick(e) && m.clickFooter(e):
	case m.overlay != nil:
		m.overlay.Mouse(e)
	case m.class.Following():
	case ui.IsClick(e) && e.Y == 0:
		m.clickTab(e)
	case m.tutor.Mouse(e):
	default:
		m.screens.Current.Mouse(e)
	}
}

func (m *Model) clickTab(e tea.MouseEvent) {
	spots, _ := m.page.TabSpots()
	if tab := ui.BoxAt(spots, e); tab >= 0 {
		m.runAction(ui.IDOf(m.screens.Current.All()[tab]))
	}
}

// clickFooter reports whether the click was on a hint.
func (m *Model) clickFooter(e tea.MouseEvent) bool {
	spots, last := m.page.HintSpots(m.host.Theme)
	at, open := ui.BoxAt(spots, e), m.overlay
	switch {
	case last.Holds(e.X, e.Y) && open != nil:
		m.host.Cancel()
	case last.Holds(e.X, e.Y):
		m.runAction(ui.ActHelp)
	case at < 0:
		return false
	case open == nil:
		m.runAction(m.hinted[at].ID)
	default:
		open.Run(m.page.Hints[at].Key)
	}
	return true
}

func (m *Model) runAction(id ui.ActionID) {
	if a := ui.Named(m.keymap.Active(), id); a != nil && a.Run != nil {
		m.keymap.Perform(a, ui.Step{})
	}
}

// pressChord takes a key with Alt as Esc and then the key, since a slow link can send
// those together. A dialog ignores it, rather than lose what was typed.
func (m *Model) pressChord(msg tea.KeyMsg) {
	if m.host.Dialog != nil {
		return
	}
	msg.Alt = false
	m.press(tea.KeyMsg{Type: tea.KeyEsc})
	m.compose()
	m.press(msg)
}
