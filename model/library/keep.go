package library

import (
	"context"
	"fmt"
	"slices"
	"time"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
)

// Keep writes whatever has changed to the store, in the background.
func (l *Library) Keep() {
	for _, o := range l.opened {
		if !o.needsKeeping() || o.saved.Running() {
			continue
		}
		if revision := o.data.Revision(); !o.saved.Has(revision) {
			data := o.data.Clone()
			_, _ = o.saved.Get(l.host.Jobs, revision, false, func() error { return o.keeper.Save(data) })
		}
		err := o.saved.Last()
		if err != nil && !o.warned {
			l.host.Warn(fmt.Sprintf("Your edits are not being kept; press %s to save them. %s",
				l.host.KeyFor(ui.ActSave), format.Sentence(err.Error())))
		}
		o.warned = err != nil
	}
}

// keepNow writes whatever has changed, and waits for it. It returns any data
// whose edits are then neither kept nor in a file, and why.
func (l *Library) keepNow() (unkept *dataset.Dataset, failure error) {
	for _, o := range l.opened {
		if !o.needsKeeping() || o.saved.Has(o.data.Revision()) && o.saved.Last() == nil {
			continue
		}
		if err := o.keeper.Save(o.data.Clone()); err != nil && o.exported != o.data.Revision() {
			unkept, failure = o.data, err
		}
	}
	return unkept, failure
}

// KeepOrAsk keeps the last edits before a quit. It returns nil if they are safe, and else the question to ask.
func (l *Library) KeepOrAsk(quit func()) *dialog.Picker {
	unkept, err := l.keepNow()
	if err == nil {
		return nil
	}
	why := fmt.Sprintf("Your edits to %s could not be kept. %s", unkept.Source().Name, format.Sentence(format.Clean(err.Error())))
	p := &dialog.Picker{Title: "Quit?", Intro: why}
	p.Add(dialog.Option{Text: "Stay"}, dialog.Option{Text: "Quit and lose the edits", Pick: quit})
	if l.files != nil {
		p.Add(dialog.Option{Text: "Save to a file first", Pick: func() {
			l.Open(unkept)
			l.showSave()
		}})
	}
	return p
}

// KeptEdits reports whether the user made edits that can be resumed and are in no file.
func (l *Library) KeptEdits() bool {
	return slices.ContainsFunc(l.opened, func(o *openDataset) bool {
		_, done := o.data.History()
		return o.needsKeeping() && done > 0 && o.exported != o.data.Revision()
	})
}

// lookForEarlierWork offers the edits that were kept for the data just opened,
// and returns anything else that the user should know about them.
func (l *Library) lookForEarlierWork() []string {
	data := l.screens.Bench().Data
	l.offer = nil
	if l.store == nil || l.find(data).hasEdits() {
		return nil
	}
	work, notices := l.store.Find(data.Source())
	if work != nil && work.Edits > 0 {
		l.offer, l.offeredFor = work, data
		l.host.Say(fmt.Sprintf("These are the untouched data. Press %s to resume your %s of %s.",
			l.host.KeyFor(ui.ActResume), format.Plural(work.Edits, "edit"), when(work.Saved)))
	}
	return notices
}

// OffersWork reports whether earlier work is waiting, and the user has not started afresh.
func (l *Library) OffersWork() bool {
	data := l.screens.Bench().Data
	edits, _ := data.History()
	return l.offer != nil && l.offeredFor == data && len(edits) == 0
}

func when(t time.Time) string { return t.Local().Format("2 Jan 15:04") }

func (l *Library) resume() {
	data := l.screens.Bench().Data
	if l.offer == nil || l.offeredFor != data {
		l.host.Warn("There are no earlier edits to these data.")
		return
	}
	resumed, err := l.offer.Apply(data.Source())
	if !l.host.Fail(err) {
		l.openResumed(resumed)
	}
}

func (l *Library) openResumed(data *dataset.Dataset) {
	l.Open(data)
	l.find(data).baseline = data.Revision()
	_, done := data.History()
	l.host.Say(fmt.Sprintf("Resumed with %s; %s undoes the last.", format.Plural(done, "edit"), l.host.KeyFor(ui.ActUndo)))
}

func (l *Library) showEarlierWork() {
	const most = 50
	works, notices := l.store.Recent(most)
	p := &dialog.Picker{Title: "Earlier work", Search: dialog.SearchField()}
	if len(notices) > 0 {
		p.Intro = notices[0]
	} else if len(works) == 0 {
		l.host.Say("No edits have been kept yet.")
		return
	}
	for _, work := range works {
		fetch := func(ctx context.Context, _ func(*table.Options)) (*dataset.Dataset, error) { return work.Open(ctx) }
		p.Add(dialog.Option{
			Text: format.Name(work.Name), Note: format.Plural(work.Edits, "edit") + ", " + when(work.Saved),
			Pick: func() { l.Load(fetch, l.openResumed, l.failUnlessCancelled) },
		})
	}
	l.host.Show(p)
}
