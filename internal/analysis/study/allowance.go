package study

import (
	"cmp"
	"iter"
	"math"

	"fulcrum/internal/points"
	"fulcrum/stats"
)

// A slope that is fitted beside groups or controls gets the same care as the study's own.

// serialRows lists the rows in order of time if the study is a series with memory, and is nil otherwise. It walks
// the data.
func (s *Study) serialRows() (rows []int32) {
	order := s.timeOrder()
	if s.whyNoResiduals() != "" || order == noSeries {
		return nil
	}
	d := &Diagnosis{shape: shapeOf(s.Set, &s.Fit)}
	s.checkSeries(d, &Check{}, order)
	switch {
	case d.Memory == nil:
		return nil
	case order == byX:
		rows, _ = s.Set.SortedBy(points.ByX)
		return rows
	}
	for p := range s.Set.All() {
		if p.InFit() {
			rows = append(rows, int32(p.Row))
		}
	}
	return rows
}

// residualsAlong yields the weighted residuals of some rows. residual gives NaN for a row that has none.
func (s *Study) residualsAlong(rows []int32, residual func(points.Point) float64) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		for _, row := range rows {
			e := residual(s.Set.At(int(row))) * math.Sqrt(s.Set.Weight(int(row)))
			if !math.IsNaN(e) && !yield(e) {
				return
			}
		}
	}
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
	if series := s.serialRows(); series != nil {
		residuals := s.residualsAlong(series, func(p points.Point) float64 {
			group := groupOf(p.Row)
			if group == nil {
				return math.NaN()
			}
			return p.Y - group.Fit.MeanY.V - classical.Slope.Estimate.V*(p.X-group.Fit.MeanX.V)
		})
		g.OfSlope, g.OfEqualSlopes = stats.SerialAllowance(residuals, 1),
			stats.SerialAllowance(residuals, g.persistence(series, groupOf))
		return
	}
	slope, equalSlopes := classical.HC3(g.fits(), func(i int) iter.Seq[stats.Sample] { return g.All[i].points })
	cases, rows := g.Pooled.Cases(), g.Pooled.N
	if !math.IsNaN(slope.Inflation) && (suitsHC3(slope, cases, rows) || suitsHC3(equalSlopes, cases, rows/len(g.All))) {
		g.OfSlope, g.OfEqualSlopes = slope, equalSlopes
	}
}

// persistence is how much more often than by chance a row has the group of the one before: 1 for eras, and 0 for
// groups that are mixed through time. Those drift together, so drift does not part their slopes.
func (g *Groups) persistence(series []int32, groupOf func(row int) *Group) float64 {
	var same, chance float64
	for i := 1; i < len(series); i++ {
		if groupOf(int(series[i])) == groupOf(int(series[i-1])) {
			same += 1 / float64(len(series)-1)
		}
	}
	for i := range g.All {
		chance += math.Pow(float64(g.All[i].Fit.N)/float64(len(series)), 2)
	}
	return max(0, (same-chance)/max(1-chance, 1e-9))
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
	s, slope := p.study, p.Adjusted(DefaultLevel).ClassicalSlope()
	if !slope.T.OK() {
		return stats.Allowance{}
	}
	if series := s.serialRows(); series != nil {
		return stats.SerialAllowance(s.residualsAlong(series, func(at points.Point) float64 {
			left := p.Left.At(at.Row)
			return left.Y - slope.Estimate.V*left.X
		}), 1)
	}
	if a := sandwich.Allowance(p.model.DF); suitsHC3(a, p.model.Cases, p.model.N) {
		return a
	}
	return stats.Allowance{}
}

func methodOf(a stats.Allowance) stats.Method { return cmp.Or(a.Method, stats.Classical) }
