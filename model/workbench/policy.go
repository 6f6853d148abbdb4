package workbench

import (
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
)

// Policy says who may edit what, and records the edits that it allows.
type Policy interface {
	// WhyNot is the reason why an edit is refused, or "".
	WhyNot(dataset.Edit) string
	// WhyNoUndo is the same for undo and redo.
	WhyNoUndo() string
	// OwnRow reports whether the user is limited to one point of their own, and
	// gives its row, or −1 if they have none.
	OwnRow() (row int, limited bool)
	// Commit records the edit on trial.
	Commit() error
}

// Guide is a policy that tells the user what they can do under it.
type Guide interface {
	Guidance() (message string, hints []ui.Hint)
}

// Policy is that of the data being shown.
func (w *Workbench) Policy() Policy {
	if w.policyFor != nil {
		if shared := w.policyFor(w.Data); shared != nil {
			return shared
		}
	}
	return localPolicy{w.Data, w.Limits}
}

// localPolicy allows any edit to the user's own data, up to their limits.
type localPolicy struct {
	data   *dataset.Dataset
	limits Limits
}

func (p localPolicy) WhyNot(dataset.Edit) string {
	const advice = "; undo some, or open the data afresh"
	edits, done := p.data.History()
	if p.limits.Edits > 0 && done >= p.limits.Edits {
		return "the limit here is " + format.Plural(p.limits.Edits, "edit") + advice
	}
	if p.limits.Rows == 0 {
		return ""
	}
	rows := 0
	for _, e := range edits[:done] {
		rows += len(e.Rows)
	}
	if rows >= 10*p.limits.Rows {
		return "your edits have touched as many rows as they may here" + advice
	}
	return ""
}

func (localPolicy) WhyNoUndo() string { return "" }

func (localPolicy) OwnRow() (int, bool) { return -1, false }

func (p localPolicy) Commit() error {
	p.data.Keep()
	return nil
}
