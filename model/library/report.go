package library

import (
	"context"
	"strings"

	"fulcrum/internal/export/page"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
)

// showReport puts the report on the screen, from where it can be copied. No file is involved, so guests have it too.
func (l *Library) showReport() {
	l.withReport(page.Text, func(text string) {
		r := &textReader{title: "Report", text: text}
		asMarkdown := func() {
			l.withReport(page.Markdown, func(markdown string) {
				l.host.Show(r)
				l.copy(markdown)
			})
		}
		r.choices = []readerChoice{{"c", "copy", func() { l.copy(text) }}, {"m", "copy as Markdown", asMarkdown}}
		l.host.Show(r)
	})
}

func (l *Library) withReport(form page.Form, then func(text string)) {
	write := l.prepareReport(form)
	dialog.Await(l.host, "Writing the report", func() {}, func(ctx context.Context, _ job.Progress) func() {
		var text strings.Builder
		err := write(ctx, &text)
		return func() {
			if !l.host.Fail(err) {
				then(text.String())
			}
		}
	})
}
