package library

import (
	"context"
	"strings"

	"fulcrum/internal/export/page"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
)

// showReport puts the report on the screen, from where it can be copied. No file is involved, so guests have it too.
func (l *Library) showReport() {
	l.withReport(page.Text, func(text string) {
		l.showText("Report", text, func(o *ui.Overlay) {
			o.On("c", "copy", func() { l.copy(text) })
			o.On("m", "copy as Markdown", func() { l.withReport(page.Markdown, l.copy) })
		})
	})
}

func (l *Library) withReport(form page.Form, then func(text string)) {
	const usualWindow, margin = 80, 2
	write := l.prepareReport(form, ui.Either(form == page.Text && l.host.Width < usualWindow, l.host.Width-margin, 0))
	dialog.Await(l.host, "Writing the report", func(ctx context.Context, _ job.Progress) func() {
		var text strings.Builder
		_, err := write(ctx, &text)
		return func() {
			if !l.host.Fail(err) {
				then(text.String())
			}
		}
	})
}
