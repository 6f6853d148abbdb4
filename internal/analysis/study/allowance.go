package study

import (
	"cmp"
	"iter"
	"math"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// A slope that is fitted beside groups or controls gets the same care as the study's own.

// timeSeries is the rows of a study in order of time.
type timeSeries struct {
	set         *points.Set
	rows        []int32
	showsMemory bool
}

// seriesInDoubt is nil unless the study is a series that shows memory, or is too short to. It walks the data.
func (s *Study) seriesInDoubt() *timeSeries {
	order := s.timeOrder()
	if s.whyNoResiduals() != "" || order == noSeries {
		return nil
	}
	shape := shapeOf(s.Set, &s.Fit)
	if !s.canJudgeSeries(shape) {
		return nil
	}
	series := &timeSeries{set: s.Set, showsMemory: showsMemory(shape.Memory(s.inOrder(order)))}
	switch {
	case !series.showsMemory && s.Fit.N >= minToShowMemory:
		return nil
	case order == byX:
		series.rows, _ = s.Set.SortedBy(points.ByX)
		return series
	}
	for p := range s.Set.All() {
		if p.InFit() {
			series.rows = append(series.rows, int32(p.Row))
		}
	}
	return series
}

// allowance is for a term of a fit with df degrees of freedom. left gives what the other terms leave of it in a row,
// and the residual, which is NaN for a row that has none.
func (t *timeSeries) allowance(df int, left func(points.Point) (term, residual float64)) stats.Allowance {
	return stats.SerialAllowance(func(yield func(stats.Sample) bool) {
		for _, row := range t.rows {
			x, e := left(t.set.At(int(row)))
			if !math.IsNaN(e) && !yield(stats.Sample{X: x, Y: e, Weight: t.set.Weight(int(row))}) {
				return
			}
		}
	}, df)
}

// needs is the rule of [Study.checkSeries] for a classical slope and its allowance.
func (t *timeSeries) needs(a stats.Allowance, slope stats.Coefficient) bool {
	return t.showsMemory || overturns(slope.P, a.Apply(slope, DefaultLevel).P)
}

// suitsHC3 is [Study.spreadIsUnequal] for an allowance. Leverage alone inflates HC3 by about cases/df, which is
// left out of account. rows is the number that each of the tested slopes rests on.
func suitsHC3(a stats.Allowance, cases, rows int) bool {
	ratio := stats.Defined(math.Sqrt(a.Inflation * a.DF / float64(cases)))
	return ratio.OK() && rows >= 10 && fires(a.Fan, shapeAlarm) || beyondChance(ratio, rows)
}

// allowFor chooses the method for the common slope and the test of equal slopes. groupOf is nil for a row with no
// group.
func (s *Study) allowFor(g *Groups, groupOf func(row int) *Group) {
	classical := g.Classical(DefaultLevel)
	if !classical.Slope.T.OK() {
		return
	}
	if series := s.seriesInDoubt(); series != nil {
		slope, equalSlopes := g.serialAllowances(series, classical.Slope.Estimate.V, groupOf)
		if series.needs(slope, classical.Slope) {
			g.OfSlope, g.OfEqualSlopes = slope, equalSlopes
			return
		}
	}
	slope, equalSlopes := classical.HC3(g.fits(), func(i int) iter.Seq[stats.Sample] { return g.All[i].points })
	cases, rows := g.Pooled.Cases(), g.Pooled.N
	if !math.IsNaN(slope.Inflation) && (suitsHC3(slope, cases, rows) || suitsHC3(equalSlopes, cases, rows/len(g.All))) {
		g.OfSlope, g.OfEqualSlopes = slope, equalSlopes
	}
}

// serialAllowances lets one contrast stand for all in the test of equal slopes: that of the group with the most say
// against the rest. Groups that are mixed through time drift together, so drift does not part their slopes.
func (g *Groups) serialAllowances(series *timeSeries, common float64, groupOf func(row int) *Group) (
	slope, equalSlopes stats.Allowance,
) {
	var sxx float64
	df, widest := g.Pooled.N-1, &g.All[0]
	for i := range g.All {
		if group := &g.All[i]; group.Fit.N > 0 {
			df, sxx = df-1, sxx+group.Fit.Sxx.V
			if widest.Fit.N == 0 || group.Fit.Sxx.V > widest.Fit.Sxx.V {
				widest = group
			}
		}
	}
	left := func(p points.Point) (dx, residual float64) {
		group := groupOf(p.Row)
		if group == nil {
			return 0, math.NaN()
		}
		dx = p.X - group.Fit.MeanX.V
		return dx, p.Y - group.Fit.MeanY.V - common*dx
	}
	share, ofWidest := widest.Fit.Sxx.V/sxx, groupOf(widest.Rows[0])
	return series.allowance(df, left), series.allowance(df, func(p points.Point) (contrast, residual float64) {
		dx, residual := left(p)
		if groupOf(p.Row) == ofWidest {
			return dx * (1 - share), residual
		}
		return -dx * share, residual
	})
}

func (g *Group) points(yield func(stats.Sample) bool) {
	for i, x := range g.X {
		at := stats.Sample{X: x, Y: g.Y[i], Weight: 1}
		if g.weights != nil {
			at.Weight = g.weights[i]
		}
		if !yield(at) {
			return
		}
	}
}

// chooseAllowance is that of the adjusted slope, once the leftovers are placed. It may walk the data.
func (p *Partial) chooseAllowance(sandwich stats.Sandwich) stats.Allowance {
	s, slope := p.study, p.classicalSlope()
	if !slope.T.OK() {
		return stats.Allowance{}
	}
	if series := s.seriesInDoubt(); series != nil {
		a := series.allowance(p.model.DF, func(at points.Point) (dx, residual float64) {
			left := p.Left.At(at.Row)
			return left.X, left.Y - slope.Estimate.V*left.X
		})
		if series.needs(a, slope) {
			return a
		}
	}
	if a := sandwich.Allowance(p.model.DF); suitsHC3(a, p.model.Cases, p.model.N) {
		return a
	}
	return stats.Allowance{}
}

func methodOf(a stats.Allowance) stats.Method { return cmp.Or(a.Method, stats.Classical) }
