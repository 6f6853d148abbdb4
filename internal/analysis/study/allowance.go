package study

import (
	"cmp"
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// A slope that is fitted beside groups or controls gets the same care as the study's own.

// leftover gives what a fit's other terms leave of one term in a row, and the residual: NaN for a row that has none.
type leftover func(points.Point) (term, residual float64)

// serialAllowances is for a slope and any other terms of a fit with df degrees of freedom. It is nil unless the rule of
// [Study.checkSeries] calls for them. It walks the data.
func (s *Study) serialAllowances(slope stats.Coefficient, df int, terms ...leftover) (all []stats.Allowance) {
	order := s.timeOrder()
	if s.whyNoResiduals() != "" || order == noSeries {
		return nil
	}
	shape := shapeOf(s.Set, &s.Fit)
	if !s.canJudgeSeries(shape) {
		return nil
	}
	isShown := showsMemory(shape.Memory(s.inOrder(order)))
	if !isShown && s.Fit.N >= minToShowMemory {
		return nil
	}
	rows := s.Set.Sorted(points.Point.InFit, func(p points.Point) float64 {
		if order == byX {
			return p.X
		}
		return float64(p.Row)
	})
	for _, left := range terms {
		all = append(all, stats.SerialAllowance(func(yield func(stats.Sample) bool) {
			for _, row := range rows {
				x, e := left(s.Set.At(int(row)))
				if !math.IsNaN(e) && !yield(stats.Sample{X: x, Y: e, Weight: s.Set.Weight(int(row))}) {
					return
				}
			}
		}, df))
	}
	if isShown || overturns(slope.P, all[0].Apply(slope, DefaultLevel).P) {
		return all
	}
	return nil
}

// suitsHC3 is [Study.spreadIsUnequal] for an allowance. Leverage alone inflates HC3 by about cases/df, which is
// left out of account. rows is the number that each of the tested slopes rests on.
func suitsHC3(a stats.Allowance, cases, rows int) bool {
	ratio := stats.Defined(math.Sqrt(a.Inflation * a.DF / float64(cases)))
	return ratio.OK() && rows >= 10 && fires(a.Fan, shapeAlarm) || beyondChance(ratio, rows)
}

// allowFor chooses the method for the common slope and the test of equal slopes. placeOf gives a row's place in g.All,
// or −1.
func (s *Study) allowFor(g *Groups, placeOf func(row int) int) {
	classical, fits := g.Classical(DefaultLevel), g.fits()
	if !classical.Slope.T.OK() {
		return
	}
	if serial := s.serialInGroups(g, classical.Slope, placeOf); serial != nil {
		g.OfSlope, g.OfEqualSlopes = serial[0], serial[1]
		return
	}
	slope, equalSlopes := classical.HC3(fits, func(i int) iter.Seq[stats.Sample] { return g.All[i].points })
	cases, rows := g.Pooled.Cases(), g.Pooled.N
	if !math.IsNaN(slope.Inflation) && (suitsHC3(slope, cases, rows) || suitsHC3(equalSlopes, cases, rows/len(g.All))) {
		g.OfSlope, g.OfEqualSlopes = slope, equalSlopes
	}
	c := s.clusters()
	if c == nil {
		return
	}
	members := byCluster(s.Set, c.Grouping, func(p points.Point) (stats.Member, bool) {
		return stats.Member{Sample: s.sample(p), Group: placeOf(p.Row)}, placeOf(p.Row) >= 0
	})
	slope, equalSlopes = classical.Clustered(fits, members)
	if slope.DF >= 1 && c.suit(slope.Apply(classical.Slope, DefaultLevel), g.Parallel(DefaultLevel).Slope) {
		g.OfSlope, g.OfEqualSlopes = slope, equalSlopes
	}
}

// serialInGroups lets one contrast stand for all in the test of equal slopes: that of the group with the most say
// against the rest. Groups that are mixed through time drift together, so drift does not part their slopes.
func (s *Study) serialInGroups(g *Groups, common stats.Coefficient, placeOf func(row int) int) []stats.Allowance {
	df, spreads := g.Pooled.N-1, make([]float64, len(g.All))
	for i, f := range g.fits() {
		if f.N > 0 {
			df, spreads[i] = df-1, f.Sxx.V
		}
	}
	left := func(p points.Point) (dx, residual float64) {
		if placeOf(p.Row) < 0 {
			return 0, math.NaN()
		}
		f := &g.All[placeOf(p.Row)].Fit
		dx = p.X - f.MeanX.V
		return dx, p.Y - f.MeanY.V - common.Estimate.V*dx
	}
	widest, share := floats.MaxIdx(spreads), floats.Max(spreads)/floats.Sum(spreads)
	return s.serialAllowances(common, df, left, func(p points.Point) (contrast, residual float64) {
		dx, residual := left(p)
		if placeOf(p.Row) == widest {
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
	if serial := s.serialAllowances(slope, p.model.DF, func(at points.Point) (dx, residual float64) {
		left := p.Left.At(at.Row)
		return left.X, left.Y - slope.Estimate.V*left.X
	}); serial != nil {
		return serial[0]
	}
	if a := sandwich.Allowance(p.model.DF); suitsHC3(a, p.model.Cases, p.model.N) {
		return a
	}
	return stats.Allowance{}
}

func methodOf(a stats.Allowance) stats.Method { return cmp.Or(a.Method, stats.Classical) }
