package workbench

import (
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/stats"
)

// Refuses reports whether the policy forbids an edit, and says why.
func (w *Workbench) Refuses(e dataset.Edit) bool { return w.host.Refuse(w.Policy().WhyNot(e)) }

// Try shows an edit without recording it, and reports whether it could.
func (w *Workbench) Try(e dataset.Edit) bool {
	e = w.Data.Settled().Completed(e)
	if w.Refuses(e) || w.host.Fail(w.Data.Settled().WhyHidden(e)) || w.host.Fail(w.Data.Try(e)) {
		return false
	}
	w.MarkBefore()
	w.Refresh()
	return true
}

// MarkBefore notes the fit that the changes of the edit on trial are measured from.
func (w *Workbench) MarkBefore() {
	w.beforeEdit = w.Data.Settled()
	w.Before, w.JustEdited = new(stats.NewFit(w.beforeEdit.Set.Moments())), true
}

// Commit records the edit on trial, if there is one, and reports whether it was accepted.
func (w *Workbench) Commit() bool {
	_, trying := w.Data.Trial()
	refused := trying && w.host.Fail(w.Policy().Commit())
	w.Refresh()
	return !refused
}

// edit makes an edit, says what it did to the fit, and reports whether it could.
func (w *Workbench) edit(e dataset.Edit, done string) bool {
	if !w.Try(e) || !w.Commit() {
		return false
	}
	w.SayEdited(done)
	return true
}

// SayEdited says what was done, such as "moved row 3", and what that did to the fit.
func (w *Workbench) SayEdited(done string) {
	text := format.Words(done)
	if w.Shown().LineNumbers && !w.LineIsAside {
		text = format.Phrasef("%s: %s", done, w.editShift())
	}
	w.host.Notice = doc.Plain.Message(text.Sentence())
}

// editShift is what the last edit did to the adjusted slope, if that is quick to tell, and else to the line.
func (w *Workbench) editShift() format.Phrase {
	if w.hasControls() && w.heldCost().Quick() && w.beforeEdit.Analysis == w.Study.Analysis {
		if from, to := explain.New(w.beforeEdit).Partial().Held(), w.Checked(); from.IsHeld() && to.IsHeld() {
			return to.Shift(&from.Fit, &to.Fit)
		}
	}
	return w.Study.Shift(w.Before, &w.Study.Fit)
}

// ToggleDropped drops the selection from the fit, or brings it back.
func (w *Workbench) ToggleDropped() {
	rows := w.selection
	if w.Study.AllDropped(rows) {
		w.edit(dataset.Edit{Op: dataset.Restore, Rows: rows}, "brought back "+w.SelectionName())
	} else {
		w.edit(dataset.Edit{Op: dataset.Drop, Rows: rows}, "dropped "+w.SelectionName())
	}
}

func (w *Workbench) deleteSelection() {
	w.edit(dataset.Edit{Op: dataset.Delete, Rows: w.selection}, "deleted "+w.SelectionName())
}

func (w *Workbench) reset() {
	if w.Study.Set == w.Study.Loaded {
		w.host.Say("The data are already as they were loaded.")
	} else if w.edit(dataset.Edit{Op: dataset.Reset}, "reset") {
		w.host.Sayf("Reset to the data as loaded; %s brings the edits back.", ui.ActUndo)
	}
}

func (w *Workbench) undo() { w.stepHistory(w.Data.Undo, "undo", "undid") }

func (w *Workbench) redo() { w.stepHistory(w.Data.Redo, "redo", "redid") }

func (w *Workbench) stepHistory(step func() (dataset.Edit, bool), verb, past string) {
	if w.host.Refuse(w.Policy().WhyNoUndo()) {
		return
	}
	before := w.Study
	e, ok := step()
	if !ok {
		w.host.Say("Nothing to " + verb + ".")
		return
	}
	w.Before, w.beforeEdit, w.JustEdited = new(before.Fit), before.Snapshot, true
	w.Refresh()
	w.SayEdited(past + " the " + e.String())
}

// AddPoint adds a point at a place on the chart, and selects it.
func (w *Workbench) AddPoint(x, y float64) { w.Place(w.Study.Place(w.Study.Set.Len(), x, y)) }

// Place makes a move or an addition, selects its point, and reports whether it could.
func (w *Workbench) Place(e dataset.Edit) bool {
	e = w.retarget(e)
	done := "moved "
	if e.Op == dataset.Add {
		done = "added "
	}
	if !w.edit(e, done+w.Study.Name(e.Rows...)) {
		return false
	}
	if own, _ := w.Policy().OwnRow(); own >= 0 {
		e.Rows = points.Rows{own}
	}
	w.setSelection(e.Rows)
	return true
}

// retarget brings an addition up to date: others may have added rows since it was
// made, and a user who is limited to one point moves the one that they have.
func (w *Workbench) retarget(e dataset.Edit) dataset.Edit {
	if e.Op != dataset.Add {
		return e
	}
	e.Rows = points.Rows{w.Study.Set.Len()}
	if own, _ := w.Policy().OwnRow(); own >= 0 {
		e.Op, e.Rows = dataset.Move, points.Rows{own}
	}
	return e
}
