package study

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// Studentize gives each point's leverage h and studentized residual t = e·√((df − 1)/(df(1 − h) − e²)),
// with e in residual standard errors. Where that would cancel, it asks for the point's exact influence.
// t is ±Inf for a point that has none.
func (s *Study) Studentize(run points.Run, leverage, studentized []float64) {
	df, isCounted := float64(s.ModelDF()), s.Fit.Model.HasCounts()
	s.Measure(leverage, studentized, run)
	for i := range run.X {
		h, e := leverage[i], studentized[i]
		if math.IsNaN(e) || !isCounted && h < 0.99 && e*e < 0.99*df*(1-h) {
			studentized[i] = e * math.Sqrt((df-1)/(df*(1-h)-e*e))
			continue
		}
		switch in := s.Influence(run.First + i); in.Studentized.Why {
		case stats.FullLeverage, stats.DecidesAlone:
			leverage[i], studentized[i] = 1, math.Inf(1)
		case stats.OthersExact:
			leverage[i], studentized[i] = in.Leverage.V, math.Copysign(math.Inf(1), e)
		default:
			leverage[i], studentized[i] = in.Leverage.V, in.Studentized.V
		}
	}
}

// CooksContour is the studentized residual at which a point of leverage h has a Cook's D of 1.
// Its squared standardized residual is then terms·(1 − h)/h. It is NaN where no residual is so large.
func (s *Study) CooksContour(h float64) float64 {
	df, squared := float64(s.ModelDF()), float64(s.terms())*(1-h)/h
	return math.Sqrt(squared * (df - 1) / (df - squared))
}

// RPull gives how far one new point would move r, which must exist. With w = n/(n + 1), a point at (dx, dy)
// from the means adds w·dx², w·dy² and w·dx·dy to the three sums. With weights, it has the mean weight.
func (s *Study) RPull() func(x, y float64) float64 {
	fit, n := &s.Fit, float64(s.Fit.Cases())
	w, r := n/(n+1)/(n-1), fit.R.V
	return func(x, y float64) float64 {
		zx, zy := (x-fit.MeanX.V)/fit.SDX.V, (y-fit.MeanY.V)/fit.SDY.V
		return (r+w*zx*zy)/math.Sqrt((1+w*zx*zx)*(1+w*zy*zy)) - r
	}
}

// GroupPull is the pooled line without one group.
type GroupPull struct {
	*Group
	Without stats.Fit
}

// ByPull orders the groups from the one that moves the pooled slope most. Moments can be merged but not taken out, so
// each fit is that of the groups before it merged with those after.
func (g *Groups) ByPull() []GroupPull {
	before := g.Pooled.Model.Summarize(nil, nil, nil)
	after := slices.Repeat([]stats.Moments{before}, len(g.All)+1)
	for i := len(g.All) - 1; i >= 0; i-- {
		after[i] = g.All[i].Fit.Merge(after[i+1])
	}
	pulls := make([]GroupPull, len(g.All))
	for i := range g.All {
		pulls[i] = GroupPull{&g.All[i], stats.NewFit(before.Merge(after[i+1]))}
		before = before.Merge(g.All[i].Fit.Moments)
	}
	size := func(p *GroupPull) float64 {
		if !p.Without.Slope.OK() {
			return math.Inf(1)
		}
		return math.Abs(p.Without.Slope.V - g.Pooled.Slope.V)
	}
	slices.SortStableFunc(pulls, func(a, b GroupPull) int { return cmp.Compare(size(&b), size(&a)) })
	return pulls
}
