package library

import (
	"context"
	"errors"
	"sync"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/job"
)

// Lessons is the stored progress, by lesson name, and the answers that were typed but not given.
func (l *Library) Lessons() (progress map[string]lesson.Progress, drafts map[string]string) {
	if l.store == nil {
		return nil, nil
	}
	return l.store.Lessons()
}

// KeepLessonProgress stores it in the background.
func (l *Library) KeepLessonProgress(name string, p lesson.Progress) {
	if l.store != nil {
		l.keepOfLessons(func() error { return l.store.SetProgress(name, p) })
	}
}

// drafts gathers what is typed during a write for the next, so that writes neither pile up nor overtake one another.
type drafts struct {
	writing   sync.Mutex
	mu        sync.Mutex
	unwritten map[string]string // nil if no write is waiting
}

// KeepDraft stores one in the background, or forgets it if its text is "".
func (l *Library) KeepDraft(key, text string) {
	if l.store == nil {
		return
	}
	d := &l.keeping.drafts
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.unwritten != nil {
		d.unwritten[key] = text
		return
	}
	d.unwritten = map[string]string{key: text}
	l.keepOfLessons(func() error {
		d.writing.Lock()
		defer d.writing.Unlock()
		d.mu.Lock()
		latest := d.unwritten
		d.unwritten = nil
		d.mu.Unlock()
		return l.store.SetDrafts(latest)
	})
}

// keepOfLessons runs a write at once, and reports its failure. Close waits for it, but not for a held lock.
func (l *Library) keepOfLessons(write func() error) {
	result := make(chan error, 1)
	l.keeping.progress.Go(func() { result <- write() })
	l.awaitProgress(result)
}

func (l *Library) awaitProgress(result <-chan error) {
	l.host.Jobs.Start(func(context.Context, job.Progress) func() {
		err := <-result
		return func() {
			if err != nil && !l.keeping.losesProgress {
				l.host.Warn("Your progress is not being kept. " + format.Sentence(err.Error()))
			}
			l.keeping.losesProgress = err != nil
			if late, ok := errors.AsType[*workspace.LateError](err); ok {
				l.awaitProgress(late.Result)
			}
		}
	})
}
