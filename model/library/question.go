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

// preview is what one answer gives.
type preview struct {
	title string
	job   *job.Job
	data  *dataset.Dataset
	err   error
	drawn job.Memo[views.Rect, []views.Widget]
}

// ask asks how to read a file, over a preview of each reading.
func (l *Library) ask(asked *table.Question, ld loading) {
	var previews []*preview
	q := dialog.Choose(l.host, asked.Ask, format.Sentence(asked.Cause))
	q.Arrange = func(o *ui.Overlay, list *views.List) { composePreviews(o, list, previews) }
	stop := func() {
		for _, p := range previews {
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
		previews = append(previews, p)
		q.Add(fmt.Sprint(i+1), capitalized(answer.Meaning), setting.String(), func() {
			isReady := !p.job.Running()
			stop()
			if isReady {
				l.loaded(answered, p.data, p.err)
			} else {
				l.load(answered)
			}
		})
	}
}

func capitalized(phrase string) string { return strings.TrimSuffix(format.Sentence(phrase), ".") }

// composePreviews puts the list at the top, and under it as many previews as fit.
func composePreviews(o *ui.Overlay, list *views.List, previews []*preview) {
	const narrowest, lowest = 36, 8
	o.Add(views.Blank(o.Area))
	list.Box = o.Area
	var below views.Rect
	if list.Box, below = o.Area.SplitY(list.Height(o.Theme)); below.H < lowest {
		return
	}
	count := max(1, min(len(previews), below.W/narrowest))
	first := max(0, list.Current+1-count)
	for i, box := range below.Grid(count, 1) {
		o.Add(previews[first+i].compose(o.Host, box)...)
	}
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
