package study

import (
	"math"

	"fulcrum/internal/points"
	"fulcrum/stats"
)

func (s *Study) checkOutliers(d *Diagnosis, c *Check) {
	far := d.Farthest
	isOutlier := far != nil && s.isOutlier(*far)
	if isOutlier {
		d.found(c, Finding{Kind: Outlier, Rows: points.Rows{far.Row}})
	}
	if top := d.Influential; len(top) > 0 && s.dominates(top[0], isOutlier && far.Row == top[0].Row) {
		rows := points.Rows{top[0].Row}
		d.found(c, Finding{Kind: Influential, Rows: rows, Without: new(s.Contrast(rows))})
	}
	if d.Hidden != nil {
		d.found(c, Finding{Kind: Influential, Rows: d.Hidden.Rows})
	}
	switch why := s.whyNoResiduals(); {
	case c.Verdict == Seen:
	case why != "":
		c.nothingToSay(NoResiduals, why)
	case s.IsBinary():
		c.Verdict = Skipped
	case s.Fit.DF() < 3:
		c.nothingToSay(Untestable, stats.TooFewPoints)
	case far != nil && s.failsBonferroni(*far):
		c.Remark = UsualInFan
	}
}

// moves reports whether leaving a row out changes the slope by a share of itself, or r by as much.
// For a curve, it is the root mean square change in the fitted values, as a share of y's standard deviation.
func (s *Study) moves(r Ranked, share float64) bool {
	switch f := &s.Fit; {
	case !f.Model.HasSlope():
		return !(f.ResidualSE.V*math.Sqrt(r.CooksD.V*float64(f.Model.Terms())/f.SSTotal.V) < share)
	case !f.Model.HasIntercept():
		return !(math.Abs(r.SlopeWithout.V-f.Slope.V) < share*math.Abs(f.Slope.V))
	}
	return math.Abs(r.SlopeWithout.V-s.Fit.Slope.V) >= share*math.Abs(s.Fit.Slope.V) ||
		!(math.Abs(r.RWithout.V-s.Fit.R.V) < share)
}

// dominates reports whether the most influential row deserves a finding. The
// textbook rule, Cook's D above 1, fires in a fifth of clean samples of ten; so
// the row must also be an outlier, or stand alone in x, or have a D that chance
// would rarely give any row. It must also move the figures by a tenth, or by a
// quarter at the wide end of a fan, where a large D is usual.
func (s *Study) dominates(top Ranked, isOutlier bool) bool {
	n := s.Fit.N
	switch {
	case !top.CooksD.OK():
		return true
	case top.CooksD.V <= 1 || n < s.Fit.Model.Terms()+3 || !s.moves(top, 0.1):
		return false
	case !s.moves(top, 0.25) && s.withinFan(top.Row):
		return false
	case s.Fit.Model.HasCounts(): // a row of many cases has a large D by their number alone
		return s.moves(top, 0.25)
	case isOutlier || n >= 4*max(2, s.Fit.Model.Terms()) && top.Leverage.V > 0.9 || n > 1000:
		return true
	case s.IsBinary(): // the chance below supposes normal errors
		return false
	}
	var chance float64
	for p := range s.inRowOrder {
		chance += s.Fit.CooksTail(top.CooksD.V, min(s.Fit.Leverage(p.X, p.Weight), 1))
	}
	return chance < alarm/2
}
