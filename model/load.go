package model

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/views"
)

// Loader fetches data. It first lets adjust change how they are read, and may
// be called again when the user has settled an ambiguous column.
type Loader func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error)

// ErrCancelled is the Failure of a first load that the user cancelled.
var ErrCancelled = errors.New("cancelled")

// progressBar is the dialog of a load or a save. It shows nothing for a quick one.
type progressBar struct {
	title       string
	m           *Model
	done, total atomic.Int64
	shown       bool
	cancel      func()
	// early is the keys typed before it shows, which count once the work is done.
	early []tea.KeyMsg
}

// The wait before a progress bar appears, and between its steps.
const progressDelay, progressStep = 200 * time.Millisecond, 100 * time.Millisecond

// await runs work behind a progress bar, and then what work returns, unless the user cancels.
func (m *Model) await(title string, cancelled func(), work func(ctx context.Context, progress func(done, total int64)) (then func())) {
	ctx, cancel := context.WithCancel(m.ctx)
	l := &progressBar{m: m, title: title, cancel: func() { cancel(); cancelled() }}
	m.dialog = l
	m.after(progressDelay, l.tick)
	m.background(func() func() {
		defer cancel()
		then := work(ctx, func(done, total int64) { l.done.Store(done); l.total.Store(total) })
		return func() {
			if m.dialog != l {
				return
			}
			m.dialog = nil
			// Keys typed ahead must not answer a question that the user has not seen.
			then()
			if _, waiting := m.dialog.(*progressBar); m.dialog != nil && !waiting {
				return
			}
			for _, key := range l.early {
				m.compose()
				m.press(key)
			}
		}
	})
}

func (m *Model) load(fetch Loader, then func(*dataset.Dataset), failed func(error)) {
	m.await("Loading", func() { failed(ErrCancelled) }, func(ctx context.Context, progress func(done, total int64)) func() {
		data, err := fetch(ctx, func(o *table.Options) { o.Progress = progress })
		return func() {
			if ambiguous, ok := errors.AsType[*table.AmbiguousError](err); ok {
				m.askReading(ambiguous, fetch, then, failed)
			} else if err != nil {
				failed(err)
			} else {
				then(data)
			}
		}
	})
}

func (l *progressBar) tick() {
	if l.m.dialog == l {
		l.shown, l.early = true, nil
		l.m.after(progressStep, l.tick)
	}
}

func (l *progressBar) compose(area views.Rect) ([]views.Widget, []views.Hint) {
	if !l.shown {
		return nil, nil
	}
	return []views.Widget{views.Progress(l.m.theme, area, l.title, l.done.Load(), l.total.Load())}, nil
}

func (l *progressBar) press(key tea.KeyMsg) {
	if !l.shown && len(l.early) < longestField {
		l.early = append(l.early, key)
	} else if key.String() == "q" {
		l.m.closeDialog()
	}
}

func (*progressBar) mouse(tea.MouseEvent) {}

func (l *progressBar) cancelled() { l.cancel() }

// askReading lets the user settle what the file could not, and reads it again.
func (m *Model) askReading(ambiguous *table.AmbiguousError, fetch Loader, then func(*dataset.Dataset), failed func(error)) {
	p := &picker{m: m, title: "How should " + format.Name(ambiguous.Column) + " be read?", intro: format.Sentence(ambiguous.Cause)}
	p.onCancel = func() { failed(ambiguous) }
	for _, reading := range ambiguous.Readings {
		settled := func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
			return fetch(ctx, func(o *table.Options) { adjust(o); reading.Apply(o) })
		}
		p.options = append(p.options, option{Choice: views.Choice{Text: reading.Meaning, Note: reading.Flag}, pick: func() { m.load(settled, then, failed) }})
	}
	m.dialog = p
}

func (m *Model) loadAndOpen(fetch Loader) { m.load(fetch, m.open, m.failUnlessCancelled) }

func (m *Model) failUnlessCancelled(err error) {
	if !errors.Is(err, ErrCancelled) {
		m.fail(err)
	}
}
