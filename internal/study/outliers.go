package study

import (
	"fmt"

	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

func (s *Study) checkOutliers(d *Diagnosis) Check {
	c := Check{Condition: "Outliers"}
	far := d.Farthest
	isOutlier := far != nil && s.isOutlier(*far)
	if isOutlier {
		d.found(&c, Finding{Outlier, s.outlierText(*far), points.Rows{far.Row}})
	}
	if len(d.Influential) > 0 {
		top := d.Influential[0]
		if s.dominates(top, isOutlier && far.Row == top.Row) {
			rows := points.Rows{top.Row}
			d.found(&c, Finding{Influential, format.Sentence(s.contrastText(s.Contrast(rows), s.Name(top.Row))), rows})
		}
	}
	if d.Hidden != nil {
		d.found(&c, Finding{Influential, s.HiddenText(d.Hidden), d.Hidden.Rows})
	}
	switch why := s.whyNoResiduals(); {
	case c.Verdict == Seen:
	case why != "":
		c.cannotTell(why)
	case s.Fit.N < 5:
		c.cannotTell(string(stats.TooFewPoints))
	default:
		c.notSeen("No row is farther off the line than chance allows.")
	}
	return c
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
// would rarely give any row.
func (s *Study) dominates(top Ranked, isOutlier bool) bool {
	n := s.Fit.N
	switch {
	case !top.CooksD.OK():
		return true
	case top.CooksD.V <= 1 || n < 5:
		return false
	case isOutlier || n >= 8 && top.Leverage.V > 0.9 || n > 1000:
		return true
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
