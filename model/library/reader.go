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
	choices     []readerChoice
	scroll      ui.Scroller
	page        int // lines in view
}

type readerChoice struct {
	key, label string
	run        func()
}

func (r *textReader) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	sheet := views.NewDocument(h.Theme, area, r.title, r.text)
	r.page = max(1, sheet.Rows())
	r.scroll = max(0, min(r.scroll, ui.Scroller(len(sheet.Lines)-r.page)))
	sheet.Scroll = int(r.scroll)
	hints := []views.Hint{{Key: "↑↓", Label: "scroll"}}
	for _, c := range r.choices {
		hints = append(hints, views.Hint{Key: c.key, Label: c.label})
	}
	return []views.Widget{sheet}, hints
}

func (r *textReader) Press(h *ui.Host, key tea.KeyMsg) {
	if step, steers := ui.StepOf(ui.KeyName(key)); steers {
		r.scroll.Steer(step)
	}
	switch key.String() {
	case "pgdown", " ":
		r.scroll += ui.Scroller(r.page)
	case "pgup":
		r.scroll -= ui.Scroller(r.page)
	case "q":
		h.Dialog = nil
	}
	for _, c := range r.choices {
		if c.key == key.String() {
			c.run()
		}
	}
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

func (r *textReader) Mouse(_ *ui.Host, e tea.MouseEvent) { r.scroll.Steer(ui.Step{Y: ui.Wheel(e)}) }

func (*textReader) EscLabel() string { return "close" }
