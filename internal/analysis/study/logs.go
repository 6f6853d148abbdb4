package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// Logs says which axes would suit a line far better as logarithms.
type Logs struct{ X, Y bool }

// Any reports whether either would.
func (l Logs) Any() bool { return l.X || l.Y }

func (l Logs) and(other Logs) Logs { return Logs{l.X && other.X, l.Y && other.Y} }

const (
	minLogRatio = 10 // of the largest value to the smallest
	minLogSkew  = 1
	// A logarithm must add this to the log-likelihood, and this for each row.
	minLogGain, minLogGainPerRow = 3, 0.05
	maxForLogs                   = 5000 // more are sampled
)

// findLogs compares lines on log scales with a line and a parabola on the present ones, by their
// normal likelihood for y as it stands (Box and Cox, 1964). It takes a bounded time.
func (s *Study) findLogs(d *Diagnosis) (best Logs) {
	canLog := func(column int, isLog bool, a stats.Margin) bool {
		// The 0 of a moment is a convention. A y that is called a time is a duration.
		isMoment := s.Column(column).Kind == table.Date || isYears(a) || column == s.Analysis.X && s.IsTime(column)
		return !isLog && !isMoment && a.Min > 0 && !s.IsTwoValued(a)
	}
	isWide := func(a stats.Margin) bool { return a.Max >= minLogRatio*a.Min }
	can := Logs{canLog(s.Analysis.X, s.Analysis.LogX, s.Fit.X), canLog(s.Analysis.Y, s.Analysis.LogY, s.Fit.Y)}
	isTroubled := d.Unequal || slices.ContainsFunc([]FindingKind{Curve, Fan, Outlier, Influential, NonNormal}, d.Has)
	wide := can.and(Logs{isWide(s.Fit.X), isWide(s.Fit.Y)})
	if !isTroubled || !s.Fit.Model.Plain() || s.Fit.N < minInSeries || !wide.Any() {
		return best
	}
	x, y := s.Set.Sample(maxForLogs)
	logX, logY := naturalLogs(x), naturalLogs(y)
	skewed := wide.and(Logs{isSkewed(x, logX), isSkewed(y, logY)})
	n := float64(len(x))
	likelihood := func(m stats.Model, logs Logs) float64 {
		across, up, jacobian := x, y, 0.0
		if logs.X {
			across = logX
		}
		if logs.Y {
			up, jacobian = logY, floats.Sum(logY)
		}
		fit := stats.NewFit(m.Summarize(across, up, nil))
		return -n/2*math.Log(max(fit.SSResidual.V, 1e-24*fit.SSTotal.V)) - jacobian
	}
	gain := minLogGain + minLogGainPerRow*n
	toBeat := max(likelihood(stats.Model{}, Logs{})+gain, likelihood(stats.Model{Degree: 2}, Logs{}))
	for _, logs := range []Logs{{X: true}, {Y: true}, {X: true, Y: true}} {
		if logs.and(can) != logs || !logs.and(skewed).Any() {
			continue
		}
		if l := likelihood(stats.Model{}, logs); l > toBeat {
			best, toBeat = logs, l
		}
	}
	return best
}

func naturalLogs(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, v := range values {
		logs[i] = math.Log(v)
	}
	return logs
}

// isSkewed reports whether values have a long upper tail, and their logarithms less of one. A lone far value stays
// far on any scale.
func isSkewed(values, logs []float64) bool {
	skew := stat.Skew(values, nil)
	return skew >= minLogSkew && stat.Skew(logs, nil) < skew/2
}

// isYears reports whether values lie among calendar years.
func isYears(a stats.Margin) bool { return a.Min >= 1500 && a.Max <= 2200 }
