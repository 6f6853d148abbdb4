package dataset

import (
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

// This file gives the same rows another history.

// Squash shortens the history to that of [Snapshot.WithoutPast]. The source must have no rows of its own. The
// revision rises.
func (d *Dataset) Squash() {
	revision := d.revision
	*d = *d.Settled().WithoutPast()
	d.revision = revision + 1
}

// Mirror takes on the history of a newer copy of the same source, which it only
// reads. It keeps its own analysis, and its edit on trial if that can still be made.
// The source must have no rows of its own. The revision rises.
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

// WithoutPast is, for a source with no rows of its own, the same points with a
// history that holds no earlier value: each row is added as it stands, and a deleted one blank.
func (s Snapshot) WithoutPast() *Dataset {
	a := s.Analysis
	d, x, y := New(s.Source, a), s.Values(a.X), s.Values(a.Y)
	plottedX := slices.Repeat([]float64{math.NaN()}, len(x))
	plottedY := slices.Clone(plottedX)
	for p := range s.Set.All() {
		add := Edit{Op: Add, Rows: points.Rows{p.Row}}
		if p.State != points.Deleted {
			add.Cells = []Cell{{a.X, x[p.Row]}, {a.Y, y[p.Row]}}
		}
		if p.Visible() {
			plottedX[p.Row], plottedY[p.Row] = p.X, p.Y
		}
		d.edits = append(d.edits, add)
	}
	// Every step has the present figures. Only the last gets a set, since making each would take quadratic time.
	d.steps = append(d.steps, slices.Repeat([]step{{headline: headlineOf(s.Set)}}, len(d.edits))...)
	d.seek(len(d.edits))
	if d.done > 0 {
		fitting := points.Fitting{Model: a.Model()}
		if column := a.WeightColumn(); column != table.None {
			fitting.Weights = s.Values(column)
		}
		d.steps[d.done].set = points.NewFittedSet(plottedX, plottedY, nil, fitting)
	}
	d.MarkAs(s)
	return d
}

// DeletedRows walks the data to list them.
func (s Snapshot) DeletedRows() (deleted points.Rows) {
	for p := range s.Set.All() {
		if p.State == points.Deleted {
			deleted = append(deleted, p.Row)
		}
	}
	return deleted
}

// MarkAs deletes and drops the rows that are so in a snapshot of the same length.
func (d *Dataset) MarkAs(s Snapshot) {
	for _, e := range []Edit{{Op: Delete, Rows: s.DeletedRows()}, {Op: Drop, Rows: s.Set.Dropped()}} {
		if len(e.Rows) > 0 {
			_ = d.Do(e) // the rows are there
		}
	}
}

// Rewrites lists the edits in force that added, moved or deleted points, newest first.
func (s Snapshot) Rewrites() (rewrites []Edit) {
	for e := range s.inForce {
		if e.Op != Drop && e.Op != Restore {
			rewrites = append(rewrites, e)
		}
	}
	return rewrites
}
