package model

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/views"
)

// pressKeys takes a burst of characters one at a time.
func (m *Model) pressKeys(msg tea.KeyMsg) {
	if msg.Paste {
		m.paste(string(msg.Runes))
		return
	}
	if msg.Type != tea.KeyRunes || len(msg.Runes) < 2 {
		m.press(msg)
		return
	}
	for _, r := range msg.Runes {
		m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		m.compose()
	}
}

func (m *Model) press(msg tea.KeyMsg) {
	key := msg.String()
	if key == "" {
		return
	}
	m.notice, m.lastKey = views.Span{}, keyName(key)
	switch {
	case key == "ctrl+c":
		m.quit()
	case m.course.takeOver():
	case m.dialog != nil && key == "esc":
		m.closeDialog()
	case m.page.TooSmall():
		if key == "q" {
			m.quit()
		}
	case m.dialog != nil:
		m.dialog.press(msg)
	default:
		s, steers := stepOf(key)
		if a := m.findAction(func(a *action) bool { return a.steer != nil && steers || slices.Contains(a.keys, key) }); a != nil {
			m.perform(a, s)
		} else if m.following {
			m.say("Only the teacher's keys work here. Press " + m.keyFor("take-copy") + " for a copy of your own to try things on.")
		}
	}
}

func isClick(e tea.MouseEvent) bool {
	return e.Action == tea.MouseActionPress && e.Button == tea.MouseButtonLeft
}

// wheel is +1 for a notch away from the user, −1 for one toward, and else 0.
func wheel(e tea.MouseEvent) int {
	return map[tea.MouseButton]int{tea.MouseButtonWheelUp: 1, tea.MouseButtonWheelDown: -1}[e.Button]
}

func (m *Model) point(e tea.MouseEvent) {
	if m.page.TooSmall() {
		return
	}
	if e.Action == tea.MouseActionPress {
		m.notice = views.Span{}
		if m.course.takeOver() {
			return
		}
	}
	switch {
	case isClick(e) && m.clickFooter(e.X, e.Y):
	case m.dialog != nil:
		m.dialog.mouse(e)
	case m.following:
	case isClick(e) && e.Y == 0:
		spots, _ := m.page.TabSpots()
		if tab := slices.IndexFunc(spots, func(r views.Rect) bool { return r.Holds(e.X, 0) }); tab >= 0 {
			m.settle()
			m.active = tab
		}
	case m.course != nil && m.course.mouse(e):
	default:
		m.screen().mouse(e)
	}
}

func (m *Model) clickFooter(x, y int) bool {
	spots, last := m.page.HintSpots(m.theme)
	at := slices.IndexFunc(spots, func(r views.Rect) bool { return r.Holds(x, y) })
	switch {
	case last.Holds(x, y) && m.dialog != nil:
		m.closeDialog()
	case last.Holds(x, y):
		m.settle()
		m.showHelp()
	case at < 0:
		return false
	case m.dialog != nil:
		if m.page.Hints[at].Key == "enter" {
			m.dialog.press(tea.KeyMsg{Type: tea.KeyEnter})
		}
	default:
		if a := m.actionNamed(m.hinted[at].id); a != nil && a.run != nil {
			m.perform(a, step{})
		}
	}
	return true
}
