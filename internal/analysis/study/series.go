package study

import (
	"iter"
	"math"

	"fulcrum/internal/analysis/roworder"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// xIsTime reports whether x is a date, is named as a moment, or runs through calendar years.
func (s *Study) xIsTime() bool {
	x := s.Fit.X
	years := isYears(x) && x.Min == math.Trunc(x.Min) && x.Max-x.Min+1 == float64(s.RowCount())
	return years || s.IsTime(s.Analysis.X)
}

// inRowOrder yields the points of the fit.
func (s *Study) inRowOrder(yield func(stats.Sample) bool) {
	for k := range s.Set.Runs() {
		run := s.Set.FitRun(k)
		for i, x := range run.X {
			if !math.IsNaN(x) && !math.IsNaN(run.Y[i]) &&
				!yield(stats.Sample{X: x, Y: run.Y[i], Weight: run.Weight(i)}) {
				return
			}
		}
	}
}

// inOrder is inRowOrder, or else by x, which sorts the data.
func (s *Study) inOrder(order timeOrder) iter.Seq[stats.Sample] {
	if order == byRow {
		return s.inRowOrder
	}
	rows, _ := s.Set.SortedBy(points.ByX)
	return func(yield func(stats.Sample) bool) {
		for _, row := range rows {
			if !yield(s.sample(s.Set.At(int(row)))) {
				return
			}
		}
	}
}

// xOf yields the x of each point.
func xOf(series iter.Seq[stats.Sample]) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		series(func(p stats.Sample) bool { return yield(p.X) })
	}
}

// timeOrder says which order of the rows is that of time.
type timeOrder int

const (
	noSeries timeOrder = iota
	byRow
	byX
)

// timeOrder lets one row in twenty repeat a time, as when the clocks go back. If the user calls the rows a series,
// their own order is that of time where x is no time, and where x starts again and again, as it does for one
// subject after another.
func (s *Study) timeOrder() timeOrder {
	stated, isTime := s.Analysis.Series == dataset.SeriesYes, s.xIsTime()
	switch {
	case s.Analysis.Series == dataset.SeriesNo, s.Fit.Model.HasCounts(), !stated && !isTime:
		return noSeries
	case !isTime:
		return byRow
	}
	order, allowed := byRow, s.Fit.N/20
	rises, falls, repeats := roworder.Steps(xOf(s.inRowOrder))
	if rises > 0 && falls > 0 && (stated || repeats <= allowed) {
		order = byX
		_, _, repeats = roworder.Steps(xOf(s.inOrder(byX)))
	}
	switch {
	case repeats <= allowed:
		return order
	case !stated:
		return noSeries
	case 2*min(rises, falls) <= max(rises, falls):
		return byRow
	}
	return order
}

const (
	minInSeries     = 8
	minToShowMemory = 30  // a shorter series often has memory that its residuals do not show
	minMemory       = 0.1 // lag-1 correlation; it widens an interval by a tenth
	// smoothCurve is the most of the line's residual variation that a cubic leaves of a
	// smooth curve. Drift leaves far more: a random walk, nearly half on average.
	smoothCurve = 0.05
)

// checkSeries looks for serial correlation. It sets d.Memory if it finds it, or if the series is too short to show it
// and the verdict depends on there being none.
func (s *Study) checkSeries(d *Diagnosis, c *Check, order timeOrder) {
	switch why := s.whyNoResiduals(); {
	case order == noSeries:
		s.checkRuns(d, c)
		return
	case why != "":
		c.nothingToSay(NoResiduals, why)
		return
	case !s.canJudgeSeries(d.shape):
		c.nothingToSay(Untestable, stats.TooFewPoints)
		return
	}
	series := s.inOrder(order)
	switch memory := d.shape.Memory(series); {
	case showsMemory(memory):
		d.Memory = d.shape.Drift(series)
		d.found(c, Finding{Kind: Serial, Size: memory.Line})
	case hasRuns(memory):
		c.cannotTell(SmoothCurve)
	case s.Fit.N < minToShowMemory && memory.CubicLeaves >= smoothCurve:
		drift := d.shape.Drift(series)
		if overturns(s.Fit.Infer(DefaultLevel).P, s.Fit.InferSerial(DefaultLevel, drift).P) {
			d.Memory = drift
			c.cannotTell(ShortSeries)
		}
	}
}

func (s *Study) canJudgeSeries(shape *stats.Shape) bool {
	return s.Fit.N >= minInSeries && shape.Wave().P.OK()
}

func hasRuns(m stats.Memory) bool { return m.Parabola > max(m.ChanceLimit(), minMemory) }

// showsMemory reports whether there are runs that are not those of a smooth curve.
func showsMemory(m stats.Memory) bool { return hasRuns(m) && m.CubicLeaves >= smoothCurve }

// overturns reports whether a test is significant only by the classical method.
func overturns(classical, allowed stats.Value) bool { return classical.V < alarm && allowed.V >= alarm }

// EffectiveRows is the number of independent rows that would give the slope, or a curve's highest term, the standard
// error that it has in a series with memory.
func (s *Study) EffectiveRows(d *Diagnosis) float64 {
	return float64(s.Fit.Model.Terms()) + float64(s.Fit.DF())/d.Memory.Fit.Inflation
}
