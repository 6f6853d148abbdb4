package study

import (
	"fmt"
	"math"

	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

func (s *Study) checkOutliers(d *Diagnosis) Check {
	c := Check{Condition: "Outliers"}
	far := d.Farthest
	isOutlier := far != nil && s.isOutlier(*far)
	if isOutlier {
		d.found(&c, Finding{Kind: Outlier, Text: s.outlierText(*far), Rows: points.Rows{far.Row}})
	}
	if len(d.Influential) > 0 {
		s.checkInfluence(d, &c, d.Influential[0], isOutlier && far.Row == d.Influential[0].Row)
	}
	if d.Hidden != nil {
		d.found(&c, Finding{Kind: Influential, Text: s.HiddenText(d.Hidden), Rows: d.Hidden.Rows})
	}
	switch why := s.whyNoResiduals(); {
	case c.Verdict == Seen:
	case why != "":
		c.nothingToSay(why)
	case s.isBinary():
		s.skipForTwoValues(&c)
	case s.Fit.N < 5:
		c.nothingToSay(string(stats.TooFewPoints))
	case far != nil && s.failsBonferroni(*far):
		c.notSeen("The largest residuals lie where the spread is widest, and are usual there.")
	default:
		c.notSeen("No row is farther off the line than chance allows.")
	}
	return c
}

func (s *Study) checkInfluence(d *Diagnosis, c *Check, top Ranked, isOutlier bool) {
	if !s.dominates(top, isOutlier) {
		return
	}
	contrast := s.Contrast(points.Rows{top.Row})
	d.found(c, Finding{
		Kind: Influential, Rows: contrast.Rows,
		Text:  format.Sentence(s.contrastText(contrast, s.Name(top.Row))),
		Brief: fmt.Sprintf("These figures depend heavily on %s: %s.", s.Name(top.Row), s.contrastText(contrast, "it")),
	})
}

// moves reports whether leaving a row out changes the slope by a share of itself, or r by as much.
func (s *Study) moves(r Ranked, share float64) bool {
	return math.Abs(r.SlopeWithout.V-s.Fit.Slope.V) >= share*math.Abs(s.Fit.Slope.V) || !(math.Abs(r.RWithout.V-s.Fit.R.V) < share)
}

func (s *Study) outlierText(r Ranked) string {
	evidence := string(r.Studentized.Why)
	if r.Studentized.OK() {
		evidence = "its studentized residual is " + format.Signed(format.Number(r.Studentized.V))
	}
	side := "above"
	if r.Residual.V < 0 {
		side = "below"
	}
	return format.Sentence(fmt.Sprintf("%s lies far %s the line through the others: %s", s.Name(r.Row), side, evidence))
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
	case top.CooksD.V <= 1 || n < 5 || !s.moves(top, 0.1):
		return false
	case !s.moves(top, 0.25) && s.withinFan(top.Row):
		return false
	case isOutlier || n >= 8 && top.Leverage.V > 0.9 || n > 1000:
		return true
	case s.isBinary(): // the chance below supposes normal errors
		return false
	}
	var chance float64
	screen := s.Fit.Screen()
	x, y := s.Set.Columns()
	for i := range x {
		z, _ := screen.Measure(x[i], y[i])
		chance += stats.CooksTail(top.CooksD.V, min(screen.Leverage(z), 1), n)
	}
	return chance < alarm/2
}

// HiddenText describes a hidden group.
func (s *Study) HiddenText(g *HiddenGroup) string {
	return format.Sentence(fmt.Sprintf("%s hide one another: none has a Cook's D above %s, yet without them %s",
		s.Name(g.Rows...), format.Decimals(g.LargestD+0.005, 2), s.slopeShift(&s.Fit, &g.Fit)))
}
