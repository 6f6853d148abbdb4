package model

import tea "github.com/charmbracelet/bubbletea"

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
