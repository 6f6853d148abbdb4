package library

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// question asks how to read a file, over a preview of each reading.
type question struct {
	dialog.Picker
	previews []*preview
}

// preview is what one answer gives.
type preview struct {
	title string
	job   *job.Job
	data  *dataset.Dataset
	err   error
	drawn job.Memo[views.Rect, []views.Widget]
}

func (l *Library) ask(asked *table.Question, ld loading) {
	q := &question{Picker: dialog.Picker{Title: asked.Ask, Intro: format.Sentence(asked.Cause)}}
	stop := func() {
		for _, p := range q.previews {
			p.job.Cancel()
		}
	}
	q.OnCancel = func() {
		stop()
		ld.failed(asked)
	}
	for i, answer := range asked.Answers {
		setting, answered := answer.Setting, ld
		if setting.Flag == table.Missing { // the same number may be a real value in another column
			setting.Value = asked.Column + "=" + setting.Value
		}
		answered.answers = ld.answers.With(setting)
		p := &preview{title: fmt.Sprintf("%d %s", i+1, answer.Meaning)}
		p.job = l.host.Jobs.Start(func(ctx context.Context, _ job.Progress) func() {
			data, err := ld.fetch(ctx, dataset.Request{Options: answered.answers})
			return func() { p.data, p.err = data, err }
		})
		q.previews = append(q.previews, p)
		q.Add(dialog.Option{Tag: fmt.Sprint(i + 1), Text: capitalized(answer.Meaning),
			Note: setting.String(), Pick: func() {
				isReady := !p.job.Running()
				stop()
				if isReady {
					l.loaded(answered, p.data, p.err)
				} else {
					l.load(answered)
				}
			}})
	}
	l.host.Show(q)
}

func capitalized(phrase string) string { return strings.TrimSuffix(format.Sentence(phrase), ".") }

// Compose implements [ui.Dialog].
func (q *question) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	const narrowest, lowest = 36, 8
	widgets, hints := q.Picker.Compose(h, area)
	list := widgets[0].(*views.List)
	list.Box = area
	top, below := area.SplitY(list.Height(h.Theme))
	list.Box = top
	widgets = []views.Widget{views.Blank(area), list}
	if below.H < lowest {
		return widgets, hints
	}
	count := max(1, min(len(q.previews), below.W/narrowest))
	first := max(0, q.Current+1-count)
	for i, box := range below.Grid(count, 1) {
		widgets = append(widgets, q.previews[first+i].compose(h, box)...)
	}
	return widgets, hints
}

func (p *preview) compose(h *ui.Host, box views.Rect) []views.Widget {
	next, asksAgain := errors.AsType[*table.Question](p.err)
	switch {
	case p.job.Running():
		return views.Blurb(p.title, "Reading…")(box)
	case asksAgain:
		return views.Blurb(p.title, "Another question follows. "+next.Ask)(box)
	case p.err != nil:
		return views.Blurb(p.title, p.err.Error())(box)
	}
	data := p.data.Settled()
	return p.drawn.Current(h.Jobs, box, job.Walk.Times(data.Set.Len()), func() []views.Widget {
		s := explain.New(data)
		return views.ReadingPreview(h.Theme, box, p.title, panel.FitInBrief(s, doc.Plain), charts.Preview(s))
	})
}
