package library

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/display"
	"fulcrum/internal/format"
	"fulcrum/internal/report"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// showReport puts the report on the screen, from where it can be copied. No file is involved, so guests have it too.
func (l *Library) showReport() {
	l.withReport(report.Text, func(text string) { l.host.Show(&reportReader{library: l, text: text}) })
}

func (l *Library) withReport(form report.Form, then func(text string)) {
	write := exportReport(form)(l, "")
	dialog.Await(l.host, "Writing the report", func() {}, func(context.Context, func(done, total int64)) func() {
		var text strings.Builder
		_, err := write(&text)
		return func() {
			if !l.host.Fail(err) {
				then(text.String())
			}
		}
	})
}

// reportReader is the report, scrolled by the arrows.
type reportReader struct {
	library *Library
	text    string
	scroll  ui.Scroller
	page    int // lines in view
}

func (r *reportReader) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	sheet := views.NewDocument(h.Theme, area, "Report", r.text)
	r.page = max(1, sheet.Rows())
	r.scroll = max(0, min(r.scroll, ui.Scroller(len(sheet.Lines)-r.page)))
	sheet.Scroll = int(r.scroll)
	return []views.Widget{sheet}, []views.Hint{{Key: "↑↓", Label: "scroll"}, {Key: "c", Label: "copy"},
		{Key: "m", Label: "copy as Markdown"}}
}

func (r *reportReader) Press(h *ui.Host, key tea.KeyMsg) {
	if step, steers := ui.StepOf(key.String()); steers {
		r.scroll.Steer(step)
	}
	switch key.String() {
	case "pgdown", " ":
		r.scroll += ui.Scroller(r.page)
	case "pgup":
		r.scroll -= ui.Scroller(r.page)
	case "c":
		r.copy(h, r.text)
	case "m":
		r.library.withReport(report.Markdown, func(text string) {
			h.Show(r)
			r.copy(h, text)
		})
	case "q":
		h.Dialog = nil
	}
}

func (*reportReader) copy(h *ui.Host, text string) {
	if len(text) > display.MostCopied {
		h.Warn(fmt.Sprintf("This report is too long to copy: terminals take at most %s.", format.Plural(display.MostCopied, "byte")))
		return
	}
	h.Jobs.Send(func() tea.Msg { return display.Clipboard(text) })
	h.Say("Sent to your clipboard. If nothing pastes, your terminal does not allow that (OSC 52): hold Shift and select the text instead.")
}

func (r *reportReader) Mouse(_ *ui.Host, e tea.MouseEvent) { r.scroll.Steer(ui.Step{Y: ui.Wheel(e)}) }

func (*reportReader) EscLabel() string { return "close" }
