package study

import (
	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// RowCount counts the rows that pass the filter and are not deleted, whether or not they are in the fit.
func (s *Study) RowCount() int { return s.Fit.N + s.Set.SkippedCount() + s.Set.DroppedCount() }

// NotPositive lists the rows that a logarithm leaves out. It walks the data.
func (s *Study) NotPositive() points.Rows {
	a := s.Analysis
	if !a.LogX && !a.LogY {
		return nil
	}
	var rows points.Rows
	x, y := s.Values(a.X), s.Values(a.Y)
	for row := range x {
		if (a.LogX && x[row] <= 0 || a.LogY && y[row] <= 0) && s.Set.Includes(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// FitPoints copies out the points that are in the fit, in the order of their rows. It walks the data.
func (s *Study) FitPoints() (rows []int, x, y []float64) {
	n := s.Fit.N
	rows, x, y = make([]int, 0, n), make([]float64, 0, n), make([]float64, 0, n)
	for p := range s.Set.All() {
		if p.InFit() {
			rows, x, y = append(rows, p.Row), append(x, p.X), append(y, p.Y)
		}
	}
	return rows, x, y
}

// LeftOut lists the rows that a logarithm leaves out, and those that lack a value or a weight. It walks the data.
func (s *Study) LeftOut() (notPositive, lacking points.Rows) {
	notPositive = s.NotPositive()
	if s.Set.SkippedCount() == len(notPositive) {
		return notPositive, nil
	}
	for p := range s.Set.All() {
		if s.Set.Includes(p.Row) && !p.Visible() && !notPositive.Has(p.Row) {
			lacking = append(lacking, p.Row)
		}
	}
	return notPositive, lacking
}

// ChangeCounts counts the points that differ from the original data. Its time grows with the edits, and not with
// the rows.
func (s *Study) ChangeCounts() (added, moved, deleted int) {
	all, rows := s.Alterations(), map[int]bool{}
	for _, m := range all.Moved {
		if m.Column == s.Analysis.X || m.Column == s.Analysis.Y {
			rows[m.Row] = true
		}
	}
	return len(all.Added), len(rows), all.Deleted
}

// Dropping is the study with some rows dropped or, if they all are, brought back. With columns held fixed, it walks
// the data.
func (s *Study) Dropping(rows points.Rows) *Study {
	if s.IsHeld() {
		return s.unheld().Dropping(rows).fitPartial(s.isGroup).placed().Held()
	}
	data, state := s.Snapshot, points.Dropped
	if s.AllDropped(rows) {
		state = points.Active
	}
	data.Set = s.Set.WithState(rows, state)
	return New(data)
}

// AllDropped reports whether none of the rows is in the fit.
func (s *Study) AllDropped(rows points.Rows) bool {
	for _, row := range rows {
		if s.unheld().Set.At(row).State == points.Active {
			return false
		}
	}
	return true
}

// Contrast is the fit that dropping, or bringing back, some rows would give.
type Contrast struct {
	Rows points.Rows
	Fit  stats.Fit
	// With is set when the rows are all dropped, and Fit has them back.
	With bool
}

// Contrast refits the blocks that hold the rows.
func (s *Study) Contrast(rows points.Rows) Contrast {
	return Contrast{rows, s.Dropping(rows).Fit, s.AllDropped(rows)}
}
