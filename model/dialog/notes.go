package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Notes is text to read. The arrows scroll it, and any other key closes it.
type Notes struct {
	Title      string
	Paragraphs []string
	scroll     ui.Scroller
}

// Compose implements [ui.Dialog].
func (n *Notes) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	var items []doc.Block
	for _, paragraph := range n.Paragraphs {
		items = append(items, doc.Text{Text: paragraph})
	}
	panel := views.Dialog(h.Theme, area, n.Title, items)
	n.scroll.Apply(h.Theme, panel)
	if panel.Height(h.Theme) > panel.Box.H {
		return []views.Widget{panel}, []views.Hint{{Key: "↑↓", Label: "scroll"}}
	}
	return []views.Widget{panel}, nil
}

// Press implements [ui.Dialog].
func (n *Notes) Press(h *ui.Host, key tea.KeyMsg) {
	if s, ok := ui.StepOf(ui.KeyName(key)); ok {
		n.scroll.Steer(s)
	} else {
		h.Dialog = nil
	}
}

// Mouse implements [ui.Dialog].
func (n *Notes) Mouse(_ *ui.Host, e tea.MouseEvent) { n.scroll.Steer(ui.Step{Y: ui.Wheel(e)}) }

// EscLabel implements [ui.EscLabeller].
func (*Notes) EscLabel() string { return "close" }
