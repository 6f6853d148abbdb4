package dialog

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Progress is the dialog of a job that the user waits for. It shows nothing for a quick one.
type Progress struct {
	// OnCancel may be nil.
	OnCancel func()

	title string
	job   *job.Job
	// typedAhead is the keys pressed before it shows, which count once a quick job is done.
	typedAhead []tea.KeyMsg
}

// Await runs work behind a progress bar, and then what work returns, unless the user cancels.
func Await(h *ui.Host, title string, work job.Work) *Progress {
	p := &Progress{title: title}
	h.Show(p)
	p.job = h.Jobs.Start(func(ctx context.Context, progress job.Progress) func() {
		then := work(ctx, progress)
		return func() { p.finish(h, then) }
	}).Watch()
	return p
}

func (p *Progress) finish(h *ui.Host, then func()) {
	if h.Dialog != p {
		return
	}
	h.Close()
	then()
	// Keys typed ahead must not answer a question that the user has not seen.
	_, waiting := h.Dialog.(*Progress)
	if len(p.typedAhead) > 0 && !p.job.Slow() && (h.Dialog == nil || waiting) {
		h.TypedAhead = p.typedAhead
	}
}

// Slow reports whether the bar is showing.
func (p *Progress) Slow() bool { return p.job.Slow() }

// Compose implements [ui.Dialog].
func (p *Progress) Compose(o *ui.Overlay) {
	if p.Slow() {
		done, total := p.job.Progress()
		o.Add(views.Progress(o.Theme, o.Area, p.title, done, total))
		o.On("q", "", o.Host.Cancel)
	} else if len(p.typedAhead) < LongestField {
		o.Other = func(key tea.KeyMsg) { p.typedAhead = append(p.typedAhead, key) }
	}
}

// Cancelled implements [ui.Cancellable].
func (p *Progress) Cancelled() {
	p.job.Cancel()
	if p.OnCancel != nil {
		p.OnCancel()
	}
}
