// Package study is one analysis of one set of points: its numbers, findings and
// sentences. The screen, the report, figures and lessons all read it, so they
// cannot disagree.
//
// [New] takes constant time. Methods that walk the data say so; they are safe
// to call from any goroutine.
package study

import (
	"fmt"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// DefaultLevel is the confidence level of intervals unless another is asked for.
const DefaultLevel = 0.95

// Study is a snapshot of the data with the fit that its analysis chooses. It never changes.
type Study struct {
	dataset.Snapshot
	Fit  stats.Fit
	X, Y Variable
}

// New fits the snapshot.
func New(data dataset.Snapshot) *Study {
	m, a := data.Loaded.Moments(), data.Analysis
	if m.N < 2 { // the points are being drawn
		m = data.Set.Moments()
	}
	return &Study{
		Snapshot: data,
		Fit:      stats.NewFit(data.Set.Moments()),
		X:        NewVariable(data, a.X).plotted(a.LogX, a.XUnit, m.X, 2, year, day, hour, minute, second),
		Y:        NewVariable(data, a.Y).plotted(a.LogY, a.YUnit, m.Y, 10, day, hour, minute, second),
	}
}

// Why words a reason that arose in fit, naming the column and its value:
// "every x is 8".
func (s *Study) Why(reason stats.Reason, fit *stats.Fit) string {
	switch reason {
	case stats.ConstantX:
		return fmt.Sprintf("every %s is %s", s.X.symbol, s.X.amount(fit.X.Min))
	case stats.ConstantY:
		return fmt.Sprintf("every %s is %s", s.Y.symbol, s.Y.amount(fit.Y.Min))
	}
	return Reason(reason)
}

// Missing says which of a fit's main figures do not exist, and why; "" if all do.
func (s *Study) Missing(fit *stats.Fit) string {
	switch {
	case !fit.Exists() && !fit.Model.HasR():
		return "no " + s.Shape() + ": " + s.Why(fit.Why, fit)
	case !fit.Exists():
		return "no slope or r: " + s.Why(fit.Why, fit)
	case !fit.Model.HasR() && !fit.RSquared.OK():
		return "no R²: " + s.Why(fit.RSquared.Why, fit)
	case !fit.RSquared.OK():
		return "no r: " + s.Why(fit.R.Why, fit)
	}
	return ""
}

// Title says what is plotted, in the words of the sentences.
func (s *Study) Title() string { return s.Y.Noun + " against " + s.X.Noun }

// rowCount counts the rows that pass the filter and are not deleted, whether or not they are in the fit.
func (s *Study) rowCount() int { return s.Fit.N + s.Set.SkippedCount() + s.Set.DroppedCount() }

// Count is "n = 11", or "n = 10 of 11" once a row is dropped. Counts add "(2,450 cases)".
func (s *Study) Count() string {
	if s.Fit.Model.HasCounts() {
		return s.rowsInFit() + " (" + format.Plural(s.Fit.Cases(), "case") + ")"
	}
	return s.rowsInFit()
}

func (s *Study) rowsInFit() string {
	if dropped := s.Set.DroppedCount(); dropped > 0 {
		return fmt.Sprintf("n = %s of %s", format.Count(s.Fit.N), format.Count(s.Fit.N+dropped))
	}
	return "n = " + format.Count(s.Fit.N)
}

// Name names rows, with the label of a single one: "row 50 (Palm Beach)".
func (s *Study) Name(rows ...int) string {
	name := dataset.NameRows(rows)
	if len(rows) == 1 {
		if label := format.Name(s.Label(rows[0])); label != "" {
			name += " (" + format.Cut(label, 24, "…") + ")"
		}
	}
	return name
}

// Influence describes a row that is in the fit.
func (s *Study) Influence(row int) stats.Influence {
	p := s.Set.At(row)
	return s.Fit.Influence(p.X, p.Y, s.Set.Weight(row), func() stats.Moments { return s.Set.Without(row) })
}

// Contrast is the fit that dropping, or bringing back, some rows would give.
type Contrast struct {
	Rows points.Rows
	Fit  stats.Fit
	// With is set when the rows are all dropped, and Fit has them back.
	With bool
}

// AllDropped reports whether none of the rows is in the fit.
func (s *Study) AllDropped(rows points.Rows) bool {
	for _, row := range rows {
		if s.Set.At(row).State == points.Active {
			return false
		}
	}
	return true
}

// Contrast refits the blocks that hold the rows.
func (s *Study) Contrast(rows points.Rows) Contrast {
	c, state := Contrast{Rows: rows, With: s.AllDropped(rows)}, points.Dropped
	if c.With {
		state = points.Active
	}
	c.Fit = stats.NewFit(s.Set.WithState(rows, state).Moments())
	return c
}

// NotPositive lists the rows that a logarithm leaves out. It walks the data.
func (s *Study) NotPositive() points.Rows {
	if !s.X.Log && !s.Y.Log {
		return nil
	}
	var rows points.Rows
	x, y := s.Values(s.Analysis.X), s.Values(s.Analysis.Y)
	for row := range x {
		if (s.X.Log && x[row] <= 0 || s.Y.Log && y[row] <= 0) && s.Set.Includes(row) {
			rows = append(rows, row)
		}
	}
	return rows
}
