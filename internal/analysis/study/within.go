package study

import (
	"math"

	"fulcrum/stats"
)

// minReversed is the least size of a correlation, pooled or within groups, whose sign matters.
const minReversed = 0.1

// against counts the groups that slope against the pooled line, and those with a slope. They reverse the trend if
// two thirds do, both the pooled and the within-group correlation matter, and the latter is more than chance at a
// level.
func (g *Groups) against(level float64) (against, sloped int, reversed bool) {
	var sxx, syy, sxy float64
	df, pooled := 0, g.Pooled.R.V
	for i := range g.All {
		if f := &g.All[i].Fit; f.Slope.OK() {
			sxx, syy, sxy = sxx+f.Sxx.V, syy+f.SSTotal.V, sxy+f.Sxy.V
			sloped, df = sloped+1, df+f.Cases()-1
			if f.Slope.V*pooled < 0 {
				against++
			}
		}
	}
	within := sxy / math.Sqrt(sxx) / math.Sqrt(syy)
	reversed = sloped >= 2 && 3*against >= 2*sloped && within*pooled < 0 &&
		min(math.Abs(within), math.Abs(pooled)) >= minReversed
	return against, sloped, reversed && stats.CorrelationP(within, df-1) < level
}

// SlopesDiffer reports whether the test of equal slopes rejects them.
func (g *Groups) SlopesDiffer(level float64) bool { return g.Parallel(level).EqualSlopesP.V < 1-level }

func (g *Groups) find() *Finding {
	var reversed bool
	switch g.Against, g.Sloped, reversed = g.against(alarm); {
	case reversed:
		return &Finding{Kind: Reversal}
	case g.isConfounded():
		return &Finding{Kind: Confounded}
	}
	return nil
}

// isConfounded needs a pooled slope that is more than chance, with an r of at least
// 0.1 in size, and a common slope that is under half of it, by more than chance.
func (g *Groups) isConfounded() bool {
	pooled, common := g.Pooled.Infer(1-alarm).Slope, g.Classical(1-alarm).Slope
	isTrend := math.Abs(g.Pooled.R.V) >= 0.1 && (g.Pooled.Exact || pooled.P.V < alarm)
	kept := common.Estimate.V / pooled.Estimate.V
	vanishes := kept < 0.5 && (kept > -0.5 || common.CI.Contains(0))
	return isTrend && vanishes && common.CI.OK() && !common.CI.Contains(pooled.Estimate.V)
}

// MeansMislead reports whether the r of the group means is far enough from that of the rows to be mistaken for it
// at a cost.
func (g *Groups) MeansMislead() bool { return math.Abs(g.Means.R.V-g.Pooled.R.V) >= 0.02 }
