package library

import (
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/store/workspace"
)

// openDataset is a data set that has been opened, and the state of its automatic saving.
type openDataset struct {
	data   *dataset.Dataset
	keeper *workspace.Keeper // nil with no store
	// tried is the revision that was last handed to the keeper, and failure what came of it.
	tried   int
	failure error
	// continues says that the work was resumed or saved over its source, and so is kept even with no new edit.
	continues bool
	// onDisk is the digest of what its file held when it was read or last saved.
	onDisk string
	// exported is the revision that the user last saved to a file.
	exported int
	// baseline is the revision that was opened. Edits up to it came from flags or are kept already.
	baseline int
	copied   bool // from the teacher
	live     bool // the class plot, while students can change it
}

// maxOpened bounds the data sets that a user with no store holds in memory.
const maxOpened = 12

func (o *openDataset) untouched() bool { return o.data.Revision() == o.baseline }

func (o *openDataset) needsKeeping() bool {
	return o.keeper != nil && (o.continues || !o.untouched() &&
		(o.data.HasWork() || o.data.IsRechosen() || o.tried > 0))
}

func (l *Library) find(data *dataset.Dataset) *openDataset {
	if at := slices.IndexFunc(l.opened, func(o *openDataset) bool { return o.data == data }); at >= 0 {
		return l.opened[at]
	}
	return nil
}

// add holds on to opened data, so that opening others loses no edit. It lets go of
// unedited data that can be opened again. A lesson's own examples are never added.
func (l *Library) add(data *dataset.Dataset) *openDataset {
	if o := l.find(data); o != nil {
		return o
	}
	l.opened = slices.DeleteFunc(l.opened, func(o *openDataset) bool {
		onlyCopy := slices.Contains([]dataset.Kind{dataset.FromPipe, dataset.FromPaste, dataset.Copied},
			o.data.Source().Kind)
		return o.data != l.screens.Bench().Data && !o.data.HasWork() && !o.continues && !o.live && !onlyCopy
	})
	o := &openDataset{data: data, onDisk: data.Source().Digest}
	if l.store != nil {
		o.keeper = l.store.Keeper()
	} else {
		l.opened = l.opened[max(0, len(l.opened)+1-maxOpened):]
	}
	l.opened = append(l.opened, o)
	return o
}

// Hold keeps the edits that are made to data from now on, and lists them under Open.
func (l *Library) Hold(data *dataset.Dataset) {
	if l.find(data) == nil {
		l.add(data).baseline = data.Revision()
	}
}

// Release lets go of data that have not been edited since Hold.
func (l *Library) Release(data *dataset.Dataset) {
	l.opened = slices.DeleteFunc(l.opened, func(o *openDataset) bool { return o.data == data && o.untouched() })
}

// HoldCopy holds a copy of the teacher's data, in place of any earlier copy that was never edited.
func (l *Library) HoldCopy(data *dataset.Dataset) {
	l.opened = slices.DeleteFunc(l.opened, func(o *openDataset) bool { return o.copied && o.untouched() })
	l.Hold(data)
	l.find(data).copied = true
}

// HoldLive holds the class plot, which is not listed under Open until another takes its place.
func (l *Library) HoldLive(data *dataset.Dataset) {
	for _, o := range l.opened {
		o.live = false
	}
	l.add(data).live = true
}

// Datasets lists the data that are held, oldest first.
func (l *Library) Datasets() []*dataset.Dataset {
	var all []*dataset.Dataset
	for _, o := range l.opened {
		all = append(all, o.data)
	}
	return all
}

// Restore holds data from an earlier session, whose edits are the user's own.
func (l *Library) Restore(data *dataset.Dataset) { l.add(data) }
