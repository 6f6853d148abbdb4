package study

import (
	"slices"

	"fulcrum/internal/analysis/scales"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

const (
	minLogRatio = 10   // of the largest value to the smallest
	maxForLogs  = 5000 // more are sampled
)

// findLogs looks for logarithms when the plain line has some trouble. It takes a bounded time.
func (s *Study) findLogs(d *Diagnosis) (best scales.Logs) {
	canLog := func(column int, isLog bool, a stats.Margin) bool {
		// The 0 of a moment is a convention. A y that is called a time is a duration.
		isMoment := s.Column(column).Kind == table.Date || isYears(a) || column == s.Analysis.X && s.IsTime(column)
		return !isLog && !isMoment && a.Min > 0 && !s.IsTwoValued(a)
	}
	isWide := func(a stats.Margin) bool { return a.Max >= minLogRatio*a.Min }
	can := scales.Logs{X: canLog(s.Analysis.X, s.Analysis.LogX, s.Fit.X),
		Y: canLog(s.Analysis.Y, s.Analysis.LogY, s.Fit.Y)}
	isTroubled := d.Unequal || slices.ContainsFunc([]FindingKind{Curve, Fan, Outlier, Influential, NonNormal}, d.Has)
	wide := can.And(scales.Logs{X: isWide(s.Fit.X), Y: isWide(s.Fit.Y)})
	if !isTroubled || !s.Fit.Model.Plain() || s.Fit.N < minInSeries || !wide.Any() {
		return best
	}
	x, y := s.Set.Sample(maxForLogs)
	return scales.BestLogs(x, y, can, wide)
}

// isYears reports whether values lie among calendar years.
func isYears(a stats.Margin) bool { return a.Min >= 1500 && a.Max <= 2200 }
