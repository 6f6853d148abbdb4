package workbench

import (
	"fmt"
	"math"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/stats"
)

// Refuses reports whether the policy forbids an edit, and says why.
func (w *Workbench) Refuses(e dataset.Edit) bool { return w.host.Refuse(w.Policy().WhyNot(e)) }

// Try shows an edit without recording it, and reports whether it could.
func (w *Workbench) Try(e dataset.Edit) bool {
	if w.Refuses(e) || w.host.Fail(w.Data.Try(e)) {
		return false
	}
	w.MarkBefore()
	w.Refresh()
	return true
}

// MarkBefore notes the fit that the changes of the edit on trial are measured from.
func (w *Workbench) MarkBefore() {
	w.Before, w.JustEdited = new(stats.NewFit(w.Data.Settled().Set.Moments())), true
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
	if !w.Hidden.Numbers && !w.FitConcealed {
		done += ": " + w.Study.Shift(w.Before, &w.Study.Fit)
	}
	w.host.Say(format.Sentence(done))
}

// ToggleDropped drops the selection from the fit, or brings it back.
func (w *Workbench) ToggleDropped() {
	rows := w.selection
	if w.Study.AllDropped(rows) {
		w.edit(dataset.Edit{Op: dataset.Restore, Rows: rows}, "brought back "+w.Study.Name(rows...))
	} else {
		w.edit(dataset.Edit{Op: dataset.Drop, Rows: rows}, "dropped "+w.Study.Name(rows...))
	}
}

func (w *Workbench) deleteSelection() {
	w.edit(dataset.Edit{Op: dataset.Delete, Rows: w.selection}, "deleted "+w.Study.Name(w.selection...))
}

func (w *Workbench) reset() {
	if w.Study.Set == w.Study.Loaded {
		w.host.Say("The data are already as they were loaded.")
	} else if w.edit(dataset.Edit{Op: dataset.Reset}, "reset") {
		w.host.Say(fmt.Sprintf("Reset to the data as loaded; %s brings the edits back.", w.host.KeyFor(ui.ActUndo)))
	}
}

func (w *Workbench) undo() { w.stepHistory(w.Data.Undo, "undo", "undid") }

func (w *Workbench) redo() { w.stepHistory(w.Data.Redo, "redo", "redid") }

func (w *Workbench) stepHistory(step func() (dataset.Edit, bool), verb, past string) {
	if w.host.Refuse(w.Policy().WhyNoUndo()) {
		return
	}
	before := w.Study.Fit
	e, ok := step()
	if !ok {
		w.host.Say("Nothing to " + verb + ".")
		return
	}
	w.Before, w.JustEdited = &before, true
	w.Refresh()
	w.SayEdited(past + " the " + e.String())
}

// AddPoint adds a point at a place on the chart, and selects it.
func (w *Workbench) AddPoint(x, y float64) { w.Place(w.Study.Place(w.Study.Set.Len(), x, y)) }

// Place makes a move or an addition, and selects its point.
func (w *Workbench) Place(e dataset.Edit) {
	e = w.retarget(e)
	done := "moved "
	if e.Op == dataset.Add {
		done = "added "
	}
	if !w.edit(e, done+w.Study.Name(e.Rows...)) {
		return
	}
	if own, _ := w.Policy().OwnRow(); own >= 0 {
		e.Rows = points.Rows{own}
	}
	w.setSelection(e.Rows)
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

// TypePoint asks for the values of the user's own point, or the selected one, or a new one.
func (w *Workbench) TypePoint() {
	own, limited := w.Policy().OwnRow()
	selected, one := w.Only()
	switch {
	case own >= 0:
		w.TypeRow(own)
	case one && !limited:
		w.TypeRow(selected.Row)
	default:
		w.TypeRow(w.Study.Set.Len())
	}
}

// TypeRow asks for a row's x and y in the table's own units. The row after the last is a new one.
func (w *Workbench) TypeRow(row int) {
	s, e := w.Study, dataset.Edit{Op: dataset.Move, Rows: points.Rows{row}}
	form := &dialog.Form{Title: "Values of " + s.Name(row)}
	if row == s.Set.Len() {
		e.Op, form.Title = dataset.Add, "A new point"
	}
	if w.Refuses(w.retarget(e)) {
		return
	}
	columns, logged := []int{s.Analysis.X, s.Analysis.Y}, []bool{s.Analysis.LogX, s.Analysis.LogY}
	for _, column := range columns {
		var text string
		if v := s.Value(column, row); !math.IsNaN(v) {
			text = table.FormatValue(s.Column(column).Kind, v)
		}
		form.AddField(format.Name(s.Column(column).Name), text)
	}
	form.Submit = func(typed []string) error {
		e.Cells = nil
		for i, column := range columns {
			v, err := table.ParseValue(s.Column(column).Kind, typed[i])
			if err == nil && v <= 0 && logged[i] {
				err = fmt.Errorf("%s has no logarithm", format.Datum(v))
			}
			if err != nil {
				return dialog.InField(i, err)
			}
			if v != s.Value(column, row) {
				e.Cells = append(e.Cells, dataset.Cell{Column: column, Value: v})
			}
		}
		if len(e.Cells) > 0 {
			w.Place(e)
		}
		return nil
	}
	w.host.Show(form)
}
