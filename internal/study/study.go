// Package study is one analysis of one set of points: its numbers, findings and
// sentences. The screen, the report, figures and lessons all read it, so they
// cannot disagree.
//
// [New] takes constant time. Methods that walk the data say so; they are safe
// to call from any goroutine.
package study

import (
	"fmt"
	"math"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
	"fulcrum/stats"
)

// DefaultLevel is the confidence level of intervals unless another is asked for.
const DefaultLevel = 0.95

// Variable is a plotted column.
type Variable struct {
	Name   string // safe to show, and says so if it is a logarithm
	Column string // the column's name as it was read
	Date   bool
	Log    bool
	// Clock is set for a Date column that holds only times of day.
	Clock bool
}

// NewVariable describes a column on a linear or logarithmic scale.
func NewVariable(c *table.Column, log bool) Variable {
	v := Variable{Name: format.Name(c.Name), Column: c.Name, Date: c.Kind == table.Date, Log: log}
	if log {
		v.Name = "log10(" + v.Name + ")"
	}
	return v
}

// Show formats a plotted value.
func (v Variable) Show(value float64) string {
	switch {
	case v.Clock && value >= 0 && value < 1:
		return format.Clock(value)
	case v.Date:
		return format.Date(value)
	case v.Log:
		return format.Number(value)
	}
	return format.Datum(value)
}

// Estimate formats a computed value, such as a mean or a prediction.
func (v Variable) Estimate(value float64) string {
	if v.Date {
		return v.Show(value)
	}
	return format.Number(value)
}

// Mean is Estimate with its trailing zeros, for means that stand side by side.
func (v Variable) Mean(value float64) string {
	if v.Date {
		return v.Show(value)
	}
	return format.Fixed(value)
}

// Plain formats a plotted value in the column's own units, undoing a logarithm.
func (v Variable) Plain(value float64) string {
	if v.Log {
		return format.Value(stats.Defined(math.Pow(10, value)), func(v float64) string { return format.Digits(v, 8) })
	}
	return v.Show(value)
}

// PlainEstimate is Estimate in the column's own units.
func (v Variable) PlainEstimate(value float64) string {
	if v.Log {
		return format.Value(stats.Defined(math.Pow(10, value)), format.Number)
	}
	return v.Estimate(value)
}

// Study is a snapshot of the data with its fit. It never changes.
type Study struct {
	dataset.Snapshot
	Fit  stats.Fit
	X, Y Variable
}

// New fits the snapshot.
func New(data dataset.Snapshot) *Study {
	s := &Study{
		Snapshot: data,
		Fit:      stats.NewFit(data.Set.Moments()),
		X:        NewVariable(data.Column(data.Analysis.X), data.Analysis.LogX),
		Y:        NewVariable(data.Column(data.Analysis.Y), data.Analysis.LogY),
	}
	loaded := data.Loaded.Moments()
	withinDayZero := func(m stats.Margin) bool { return m.Min >= 0 && m.Max < 1 }
	s.X.Clock, s.Y.Clock = s.X.Date && withinDayZero(loaded.X), s.Y.Date && withinDayZero(loaded.Y)
	return s
}

// Why words a reason that arose in fit, naming the column and its value:
// "every x is 8".
func (s *Study) Why(reason stats.Reason, fit *stats.Fit) string {
	switch reason {
	case stats.ConstantX:
		return fmt.Sprintf("every %s is %s", s.X.Name, s.X.Show(fit.X.Min))
	case stats.ConstantY:
		return fmt.Sprintf("every %s is %s", s.Y.Name, s.Y.Show(fit.Y.Min))
	}
	return string(reason)
}

// Missing says which of a fit's main figures do not exist, and why; "" if all do.
func (s *Study) Missing(fit *stats.Fit) string {
	switch {
	case !fit.Slope.OK():
		return "no slope or r: " + s.Why(fit.Slope.Why, fit)
	case !fit.R.OK():
		return "no r: " + s.Why(fit.R.Why, fit)
	}
	return ""
}

// Count is "n = 11", or "n = 10 of 11" once a row is dropped.
func (s *Study) Count() string {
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
	return s.Fit.Influence(p.X, p.Y, func() stats.Moments { return s.Set.Without(row) })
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
		if (s.X.Log && x[row] <= 0 || s.Y.Log && y[row] <= 0) && s.Set.At(row).State != points.Deleted {
			rows = append(rows, row)
		}
	}
	return rows
}
