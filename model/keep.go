package model

import (
	"context"
	"fmt"
	"slices"
	"time"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/internal/workspace"
	"fulcrum/views"
)

// kept is a data set that has been opened, and the state of its automatic saving.
type kept struct {
	data   *dataset.Dataset
	keeper *workspace.Keeper
	saved  memo[int, error] // by revision
	// exported is the revision that the user last saved to a file.
	exported int
	// given is the revision that was opened. Edits up to it came from flags or are kept already.
	given  int
	warned bool
	copied bool // from the teacher
	shared bool // the class plot
}

// mostShelved bounds the data sets that a user with no Store holds in memory.
const mostShelved = 12

func (k *kept) hasEdits() bool {
	edits, _ := k.data.History()
	return len(edits) > 0
}

func (k *kept) needsKeeping() bool {
	return k.keeper != nil && k.hasEdits() && k.data.Revision() != k.given
}

func (m *Model) keptOf(data *dataset.Dataset) *kept {
	if at := slices.IndexFunc(m.shelf, func(k *kept) bool { return k.data == data }); at >= 0 {
		return m.shelf[at]
	}
	return nil
}

// shelve holds on to opened data, so that opening others loses no edit. A
// lesson's own examples are never opened, and so never kept.
func (m *Model) shelve(data *dataset.Dataset) *kept {
	if k := m.keptOf(data); k != nil {
		return k
	}
	m.shelf = slices.DeleteFunc(m.shelf, func(k *kept) bool {
		kind := k.data.Source().Kind
		return k.data != m.data && !k.hasEdits() && !k.shared && kind != dataset.FromPipe && kind != dataset.FromPaste
	})
	if m.Store == nil {
		m.shelf = m.shelf[max(0, len(m.shelf)+1-mostShelved):]
	}
	k := &kept{data: data}
	if m.Store != nil {
		k.keeper = m.Store.Keeper()
	}
	m.shelf = append(m.shelf, k)
	return k
}

// keep writes whatever has changed, in the background.
func (m *Model) keep() {
	for _, k := range m.shelf {
		revision := k.data.Revision()
		if !k.needsKeeping() || k.saved.running {
			continue
		}
		if !k.saved.filled || k.saved.key != revision {
			data := k.data.Clone()
			_, _ = k.saved.get(m, revision, false, func() error { return k.keeper.Save(data) })
		}
		if err := k.saved.value; err == nil {
			k.warned = false
		} else if !k.warned {
			k.warned = true
			m.warn(fmt.Sprintf("Your edits are not being kept; press %s to save them. %s", m.keyFor("save"), format.Sentence(err.Error())))
		}
	}
}

// keepNow writes whatever has changed, and waits for it. It returns any data
// whose edits are then neither kept nor in a file, and why.
func (m *Model) keepNow() (unkept *dataset.Dataset, failure error) {
	for _, k := range m.shelf {
		if !k.needsKeeping() || k.saved.filled && k.saved.key == k.data.Revision() && k.saved.value == nil {
			continue
		}
		if err := k.keeper.Save(k.data.Clone()); err != nil && k.exported != k.data.Revision() {
			unkept, failure = k.data, err
		}
	}
	return unkept, failure
}

// KeptEdits reports whether the user made edits that can be resumed and are in no file.
func (m *Model) KeptEdits() bool {
	return slices.ContainsFunc(m.shelf, func(k *kept) bool {
		_, done := k.data.History()
		return k.needsKeeping() && done > 0 && k.exported != k.data.Revision()
	})
}

// lookForEarlierWork offers the edits that were kept for the data just opened,
// and returns anything else that the user should know about them.
func (m *Model) lookForEarlierWork() []string {
	m.offer = nil
	if m.Store == nil || m.keptOf(m.data).hasEdits() {
		return nil
	}
	work, notices := m.Store.Find(m.study.Source)
	if work != nil && work.Edits > 0 {
		m.offer, m.offeredFor = work, m.data
		m.say(fmt.Sprintf("These are the untouched data. Press %s to resume your %s of %s.", m.keyFor("resume"), format.Plural(work.Edits, "edit"), when(work.Saved)))
	}
	return notices
}

// offersWork reports whether earlier work is waiting, and the user has not started afresh.
func (m *Model) offersWork() bool {
	edits, _ := m.data.History()
	return m.offer != nil && m.offeredFor == m.data && len(edits) == 0
}

func when(t time.Time) string { return t.Local().Format("2 Jan 15:04") }

func (m *Model) resume() {
	if m.offer == nil || m.offeredFor != m.data {
		m.warn("There are no earlier edits to these data.")
		return
	}
	if data, err := m.offer.Apply(m.study.Source); !m.fail(err) {
		m.openResumed(data)
	}
}

func (m *Model) openResumed(data *dataset.Dataset) {
	m.open(data)
	m.keptOf(data).given = data.Revision()
	_, done := data.History()
	m.say(fmt.Sprintf("Resumed with %s; %s undoes the last.", format.Plural(done, "edit"), m.keyFor("undo")))
}

func (m *Model) showEarlierWork() {
	const most = 50
	works, notices := m.Store.Recent(most)
	p := &picker{m: m, title: "Earlier work", search: searchField()}
	if len(notices) > 0 {
		p.intro = notices[0]
	} else if len(works) == 0 {
		m.say("No edits have been kept yet.")
		return
	}
	for _, work := range works {
		fetch := func(ctx context.Context, _ func(*table.Options)) (*dataset.Dataset, error) { return work.Open(ctx) }
		p.options = append(p.options, option{
			Choice: views.Choice{Text: format.Name(work.Name), Note: format.Plural(work.Edits, "edit") + ", " + when(work.Saved)},
			pick:   func() { m.load(fetch, m.openResumed, m.failUnlessCancelled) },
		})
	}
	m.dialog = p
}
