package input

import (
	"bytes"

	tea "github.com/charmbracelet/bubbletea"
)

const pasteEnd = "\x1b[201~"

// paste is a bracketed paste on its way in.
type paste struct {
	limit   int
	text    []byte // stops growing once it is over the limit
	length  int    // bytes seen, the end marker included
	matched int    // how much of pasteEnd the last bytes spell
	stalled bool
}

func (d *decoder) pasted(b byte) {
	p := &d.paste
	// Ctrl-C after a long silence is the way out of a paste that has lost its end.
	if p.stalled && b == ctrlC {
		d.endPaste()
		d.step(b)
		return
	}
	p.stalled = false
	p.length++
	if p.length <= p.limit {
		p.text = append(p.text, b)
	}
	switch b {
	case pasteEnd[p.matched]:
		p.matched++
	case esc:
		p.matched = 1
	default:
		p.matched = 0
	}
	if p.matched < len(pasteEnd) {
		return
	}
	switch length := p.length - len(pasteEnd); {
	case length > p.limit:
		d.emit(Event{Msg: tea.KeyMsg{Type: tea.KeyRunes, Paste: true}})
	case length > 0: // an empty paste must not pass for one that is too large
		d.emit(Event{Msg: tea.KeyMsg{Type: tea.KeyRunes, Paste: true, Runes: bytes.Runes(p.text[:length])}})
	}
	d.endPaste()
}

func (d *decoder) endPaste() {
	d.paste = paste{limit: d.paste.limit}
	d.enter(ground)
}
