package dialog

import (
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
func (n *Notes) Compose(o *ui.Overlay) {
	var items []doc.Block
	for _, paragraph := range n.Paragraphs {
		items = append(items, doc.Plain.Text(paragraph))
	}
	panel := views.Dialog(o.Theme, o.Area, n.Title, items)
	o.AddScrolled(panel, &n.scroll)
	if panel.Height(o.Theme) > panel.Box.H {
		o.Hint("↑↓", "scroll")
	}
	o.Steer(n.scroll.Steer)
	o.CloseOnOthers()
	o.Esc = "close"
}
