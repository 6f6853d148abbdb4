package library

import (
	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// textReader is a text to read or copy, scrolled by the arrows.
type textReader struct {
	title, text string
	addKeys     func(*ui.Overlay)
	scroll      ui.Scroller
}

func (l *Library) showText(title, text string, addKeys func(*ui.Overlay)) {
	l.host.Show(&textReader{title, text, addKeys, 0})
}

func (r *textReader) Compose(o *ui.Overlay) {
	sheet := views.NewDocument(o.Theme, o.Area, r.title, r.text)
	page := ui.Scroller(max(1, sheet.Rows()))
	r.scroll = max(0, min(r.scroll, ui.Scroller(len(sheet.Lines))-page))
	sheet.Scroll, o.Esc = int(r.scroll), "close"
	o.Add(sheet)
	o.Hint("↑↓", "scroll")
	o.Steer(r.scroll.Steer)
	o.On("pgdn space", "", func() { r.scroll += page })
	o.On("pgup", "", func() { r.scroll -= page })
	o.On("q", "", o.Host.Close)
	r.addKeys(o)
}

func (l *Library) copy(text string) {
	h := l.host
	if len(text) > display.MaxCopied {
		h.Warnf("This is too long to copy: terminals take at most %s.",
			format.Plural(display.MaxCopied, "byte"))
		return
	}
	h.Jobs.Send(func() tea.Msg { return display.Clipboard(text) })
	h.Say("Sent to your clipboard. If nothing pastes, your terminal does not allow that (OSC 52): " +
		"hold Shift and select the text instead.")
}
