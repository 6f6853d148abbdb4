package dataset

import (
	"slices"

	"fulcrum/internal/points"
)

// Squash replaces the history with a short one that leaves the same rows: at
// most an edit for each row, and three more. The revision rises.
func (d *Dataset) Squash() {
	now, t := d.Settled(), d.source.Table
	cells := map[int][]Cell{}
	for row, c := range now.written() {
		if !slices.ContainsFunc(cells[row], func(newer Cell) bool { return newer.Column == c.Column }) {
			cells[row] = append(cells[row], c)
		}
	}
	var edits []Edit
	changed := map[points.State]points.Rows{}
	for row := range now.Set.Len() {
		was := points.Active
		if row >= t.Rows {
			edits = append(edits, Edit{Op: Add, Rows: points.Rows{row}, Cells: cells[row], Filter: now.AddedUnder(row)})
		} else {
			was = now.Loaded.At(row).State
			if cells[row] != nil {
				edits = append(edits, Edit{Op: Move, Rows: points.Rows{row}, Cells: cells[row]})
			}
		}
		if state := now.Set.At(row).State; state != was {
			changed[state] = append(changed[state], row)
		}
	}
	for state, op := range []Op{points.Active: Restore, points.Dropped: Drop, points.Deleted: Delete} {
		if rows := changed[points.State(state)]; rows != nil {
			edits = append(edits, Edit{Op: op, Rows: rows})
		}
	}
	d.edits, d.steps = edits, []step{d.steps[0]}
	for i, e := range edits {
		d.push(d.after(i).with(e).Set)
	}
	d.seek(len(edits))
}

// Mirror takes on the history of a newer copy of the same source, which it only
// reads. It keeps its own analysis, and its edit on trial if that can still be made.
// The revision rises.
func (d *Dataset) Mirror(newer *Dataset) {
	analysis, revision := d.analysis, d.revision
	trial, trying := d.Trial()
	*d = *newer.Clone()
	if d.analysis != analysis {
		d.SetAnalysis(analysis)
	}
	d.revision = revision + 1
	if trying {
		_ = d.Try(trial) // its row may have been deleted
	}
}
