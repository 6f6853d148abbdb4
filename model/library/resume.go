package library

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
)

// offer is the earlier work on the data that were last opened.
type offer struct {
	data  *dataset.Dataset
	find  func() (*workspace.Work, []string) // searches the store once
	shown bool
}

// lookForEarlierWork offers the edits that were kept for data just opened.
func (l *Library) lookForEarlierWork(data *dataset.Dataset) {
	l.offer = offer{}
	if l.store == nil || data.HasWork() {
		return
	}
	source := *data.Source()
	find := sync.OnceValues(func() (*workspace.Work, []string) {
		return l.store.Find(context.Background(), source, source.Table.Reading.Options)
	})
	l.offer = offer{data: data, find: find}
	l.host.Jobs.Start(func(context.Context, job.Progress) func() {
		work, notices := find()
		return func() {
			if l.offer.data == data && l.screens.Bench().Data == data {
				l.showOffer(work, notices)
			}
		}
	})
}

func (l *Library) showOffer(work *workspace.Work, notices []string) {
	// With edits, there was no search.
	isResumed := l.find(l.offer.data).continues && l.offer.data.Analysis().HasFormulas()
	l.offer.shown = work != nil && work.IsWorthOffering() && !isResumed
	source := l.offer.data.Source()
	switch {
	case l.offer.shown && !work.IsOn(source):
		notices = append(notices, l.host.Sprintf("%s has changed since your %s. "+
			"Press %s to bring back what still applies.",
			source.Name, describe(work), ui.ActResume))
	case l.offer.shown && !l.host.Warned() && !l.host.Theme.Present && l.host.Dialog == nil: // the footer offers it too
		l.host.Sayf("These are the untouched data. Press %s to resume your %s.", ui.ActResume, describe(work))
	}
	if len(notices) > 0 && l.host.Warned() {
		notices = append(notices, l.host.Notice.Text)
	}
	if len(notices) > 0 {
		l.host.Warn(strings.Join(notices, " "))
	}
}

// OffersWork reports whether earlier work is waiting, and the user has not started afresh.
func (l *Library) OffersWork() bool {
	data := l.screens.Bench().Data
	edits, _ := data.History()
	return l.offer.shown && l.offer.data == data && len(edits) == 0
}

func describe(work *workspace.Work) string {
	return work.Summary() + " of " + when(work.Saved)
}

func when(t time.Time) string { return t.Local().Format("2 Jan 15:04") }

var errNoEarlierEdits = errors.New("no earlier edits")

func (l *Library) resume() {
	if l.offer.data != l.screens.Bench().Data {
		l.failUnlessCancelled(errNoEarlierEdits)
		return
	}
	source, find := *l.offer.data.Source(), l.offer.find
	l.Load(func(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
		work, _ := find()
		if work == nil || !work.HasAny() {
			return nil, errNoEarlierEdits
		}
		return work.Apply(ctx, source, request)
	}, l.openResumed, l.failUnlessCancelled)
}

func (l *Library) openResumed(data *dataset.Dataset) {
	l.Open(data)
	l.continueWork(data)
	_, done := data.History()
	resumed := l.host.Sprintf("Resumed with %s to %s; %s undoes the last.", format.Plural(done, "edit"),
		data.Source().Name, ui.ActUndo)
	if done == 0 {
		resumed = "Resumed " + data.Source().Name + ", with no edit in force."
	}
	if l.host.Warned() {
		l.host.Warn(resumed + " " + l.host.Notice.Text)
	} else {
		l.host.Say(resumed)
	}
}

// askWhichEdits offers the edits that still match the rows of a source that has changed.
func (l *Library) askWhichEdits(changed *workspace.ChangedError, then func(*dataset.Dataset), failed func(error)) {
	matching := changed.Matching
	p := dialog.Choose(l.host, "Resume what still applies?", format.Clean(changed.Error())+".")
	p.OnCancel = func() { failed(ErrCancelled) }
	p.Add("y", "Yes, make the "+format.Plural(len(changed.Kept), "matching edit"), "", func() { then(matching) })
	p.Add("n", "No, open the data as they are", "",
		func() { l.OpenFirst(dataset.New(matching.Source(), matching.Analysis()), false) })
}

func (l *Library) showEarlierWork() {
	const most = 50
	dialog.Await(l.host, "Looking", func(context.Context, job.Progress) func() {
		works, notices := l.store.Recent(most)
		return func() { l.listEarlierWork(works, notices) }
	})
}

func (l *Library) listEarlierWork(works []*workspace.Work, notices []string) {
	if len(notices)+len(works) == 0 {
		l.host.Say("No edits have been kept yet.")
		return
	}
	p := dialog.Search(l.host, "Earlier work", cmp.Or(notices...))
	for _, work := range works {
		p.Add("", format.Name(work.Name), work.Summary()+", "+when(work.Saved),
			func() { l.Load(work.Open, l.openResumed, l.failUnlessCancelled) })
	}
}
