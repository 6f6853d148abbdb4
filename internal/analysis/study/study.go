package study

import (
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// DefaultLevel is the confidence level of intervals unless another is asked for.
const DefaultLevel = 0.95

// Study is a snapshot of the data with the fit that its analysis chooses. It never changes.
type Study struct {
	dataset.Snapshot
	Fit stats.Fit

	partial *Partial       // set in one that [Partial.Held] gave
	search  *clusterSearch // shared by its copies; may be nil
}

// New fits the snapshot.
func New(data dataset.Snapshot) *Study {
	return &Study{Snapshot: data, Fit: stats.NewFit(data.Set.Moments()), search: &clusterSearch{of: data.Set}}
}

// OfPoints is the study of bare points, named x and y.
func OfPoints(x, y []float64) *Study {
	return New(dataset.FromColumns("points", table.Numbers("x", x), table.Numbers("y", y)).Now())
}

// Problem is a code for why an analysis cannot be made. The empty Problem is none.
type Problem string

func (p Problem) Error() string { return string(p) }

// NeedsPlainLine is the problem of any analysis that fits raw x and y itself, under another model.
const NeedsPlainLine Problem = "needs_plain_line"
