package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// keeping is the state of the writes to the store, none of which the event loop waits for.
type keeping struct {
	running   *batch
	newest    *openDataset     // the last to be written
	waiting   *dialog.Progress // of a quit
	abandoned bool             // the user quit rather than wait
	progress  sync.WaitGroup   // of lessons
	// losesProgress says that the last write of a lesson's progress failed, or is overdue.
	losesProgress bool
	drafts        drafts
}

// batch is data sets on their way to the store, in order.
type batch struct {
	all      []*openDataset
	failures []error
	done     chan struct{}
}

// startBatch begins to write whatever has changed, or returns nil. The data on show
// are written last, so that they are the newest work and --resume brings them back.
func (l *Library) startBatch(retry bool) *batch {
	current := l.find(l.screens.Bench().Data)
	isDue := func(o *openDataset) bool {
		return o.needsKeeping() && (o.tried != o.data.Revision() || retry && o.failure != nil)
	}
	b := &batch{done: make(chan struct{})}
	for _, o := range l.opened {
		if o != current && isDue(o) {
			b.all = append(b.all, o)
		}
	}
	if current != nil && current.needsKeeping() && (isDue(current) || len(b.all) > 0 || l.keeping.newest != current) {
		b.all = append(b.all, current)
	}
	if len(b.all) == 0 {
		return nil
	}
	var saves []func() error
	for _, o := range b.all {
		keeper, data := o.keeper, o.data.Clone()
		saves = append(saves, func() error { return keeper.Save(data) })
		o.tried, l.keeping.newest = data.Revision(), o
	}
	earlier := l.keeping.running
	l.keeping.running = b
	go func() { // not a job, which a quit could overtake
		defer close(b.done)
		if earlier != nil {
			<-earlier.done
		}
		for _, save := range saves {
			b.failures = append(b.failures, save())
		}
	}()
	return b
}

// finishBatch takes in the results of a batch that is done, and returns the first failure that is news.
func (l *Library) finishBatch(b *batch) (news error) {
	if l.keeping.running == b {
		l.keeping.running = nil
	}
	for i, o := range b.all {
		if !o.data.HasWork() && !o.continues { // a choice of columns is not worth a warning
			continue
		}
		if o.failure == nil && news == nil {
			news = b.failures[i]
		}
		o.failure = b.failures[i]
	}
	return news
}

// Keep writes whatever has changed to the store, in the background.
func (l *Library) Keep() {
	if l.keeping.running != nil {
		return
	}
	b := l.startBatch(false)
	if b == nil {
		return
	}
	l.host.Jobs.Start(func(context.Context, job.Progress) func() {
		<-b.done
		return func() {
			if err := l.finishBatch(b); err != nil {
				l.host.Warnf("Your edits are not being kept; press %s to save them. %s", ui.ActSave,
					format.Sentence(err.Error()))
			}
			l.tellOfRemovals(b)
		}
	})
}

func (l *Library) tellOfRemovals(b *batch) {
	removed := 0
	for _, o := range b.all {
		removed += o.keeper.Removed()
	}
	if removed > 0 && !l.host.Warned() {
		l.host.Warnf("The folder of kept work is full, so the oldest %s of work had to go. "+
			"To keep work for good, save it with %s.", format.Plural(removed, "piece"), ui.ActSave)
	}
}

// lastBatch starts a last write, trying again whatever failed, and returns the batch to wait for, or nil.
func (l *Library) lastBatch() *batch {
	if b := l.startBatch(true); b != nil {
		return b
	}
	return l.keeping.running
}

// unkept gives any data whose edits are neither kept nor in a file.
func (l *Library) unkept() *openDataset {
	i := slices.IndexFunc(l.opened, func(o *openDataset) bool {
		return o.failure != nil && !o.untouched() && o.exported != o.data.Revision()
	})
	if i < 0 {
		return nil
	}
	return l.opened[i]
}

// Banner warns above every screen for as long as some work is not being kept.
func (l *Library) Banner(width int) []doc.Line {
	var phrases []string
	switch o := l.unkept(); {
	case o != nil && o.data == l.screens.Bench().Data:
		phrases = []string{"Your edits are not being kept", l.host.KeyFor(ui.ActSave) + " saves them to a file"}
	case o != nil:
		name := format.Cut(o.data.Source().Name, max(1, width-len(" Your edits to  are not being kept ")), "…")
		phrases = []string{"Your edits to " + name + " are not being kept", l.host.KeyFor(ui.ActOpen) + " opens them"}
	case l.keeping.losesProgress:
		phrases = []string{"Your progress in lessons is not being kept"}
	default:
		return nil
	}
	line := views.Banner(l.host.Theme, width, phrases)
	for i := range line {
		line[i].Ink = doc.Warn
	}
	return []doc.Line{line}
}

// KeepThen tries to keep the last edits before a quit.
func (l *Library) KeepThen(next func()) {
	l.host.CancelAll() // a job that ended under a question could not close its own dialog
	b := l.lastBatch()
	if b == nil {
		next()
		return
	}
	const title = "Keeping your edits; Ctrl-C quits without"
	l.keeping.waiting = dialog.Await(l.host, title, func(context.Context, job.Progress) func() {
		<-b.done
		return func() {
			_ = l.finishBatch(b) // the question tells of it
			next()
		}
	})
}

// AbandonKeeping reports whether a quit has long been waiting for the store, which Close will then not do.
func (l *Library) AbandonKeeping() bool {
	l.keeping.abandoned = l.keeping.waiting != nil && l.host.Dialog == l.keeping.waiting && l.keeping.waiting.Slow()
	return l.keeping.abandoned
}

// AskBeforeLosing asks whether to quit if some edits could not be kept, and reports whether it did.
func (l *Library) AskBeforeLosing(quit func()) bool {
	o := l.unkept()
	if o == nil {
		return false
	}
	why := fmt.Sprintf("Your edits to %s could not be kept. %s",
		o.data.Source().Name, format.Sentence(format.Clean(o.failure.Error())))
	p := dialog.Choose(l.host, "Quit?", why)
	p.Add("", "Stay", "", nil)
	p.Add("", "Quit and lose the edits", "", quit)
	if l.files != nil {
		p.Add("", "Save to a file first", "", func() {
			l.Open(o.data)
			l.showSave()
		})
	}
	return true
}

// KeptEdits reports whether the user made edits that can be resumed and are in no file.
func (l *Library) KeptEdits() bool {
	return slices.ContainsFunc(l.opened, func(o *openDataset) bool {
		_, done := o.data.History()
		return o.needsKeeping() && !o.untouched() && done > 0 && o.exported != o.data.Revision()
	})
}

// Close waits for a cancelled save to clear up, and keeps the last edits. It returns why any could not be kept.
func (l *Library) Close() error {
	patience := 30 * time.Second
	if l.keeping.abandoned {
		patience = 0
	}
	b, done := l.lastBatch(), make(chan struct{})
	go func() {
		defer close(done)
		l.writing.Lock()
		defer l.writing.Unlock()
		l.keeping.progress.Wait()
		if b != nil {
			<-b.done
		}
	}()
	select {
	case <-done:
	case <-time.After(patience):
		return errors.New("the disk did not answer in time")
	}
	if b != nil {
		_ = l.finishBatch(b) // returned below
	}
	if o := l.unkept(); o != nil {
		return o.failure
	}
	return nil
}

// continueWork keeps data that carry on from earlier work, even if no edit follows.
func (l *Library) continueWork(data *dataset.Dataset) {
	o := l.find(data)
	o.baseline = data.Revision()
	if l.store != nil {
		o.keeper, o.continues = l.store.ResumedKeeper(), true
	}
}
