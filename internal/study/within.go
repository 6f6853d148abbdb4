package study

import (
	"fmt"
	"math"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// smallestReversed is the least size of a correlation, pooled or within groups, whose sign matters.
const smallestReversed = 0.1

// against counts the groups that slope against the pooled line, and those with a slope. They reverse the trend if
// two thirds do, both the pooled and the within-group correlation matter, and the latter is more than chance at a level.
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
	reversed = sloped >= 2 && 3*against >= 2*sloped && within*pooled < 0 && min(math.Abs(within), math.Abs(pooled)) >= smallestReversed
	return against, sloped, reversed && stats.CorrelationP(within, df-1) < level
}

func (s *Study) reversal(g *Groups) *Finding {
	against, sloped, reversed := g.against(alarm)
	if !reversed {
		return nil
	}
	which, sign := fmt.Sprintf("%d of the %d groups", against, sloped), signName(-g.Pooled.R.V)
	if against == sloped {
		which = fmt.Sprintf("each of the %d groups", sloped)
	}
	return &Finding{Kind: Reversal, Text: fmt.Sprintf("The groups reverse the trend (Simpson's paradox): the pooled slope is "+
		"%s%s, yet the slope is %s in %s of %s.",
		format.Signed(s.SlopeFigure(g.Pooled.Slope.V)), g.sameRows(), sign, which, g.Column)}
}

// confounding needs a pooled slope that is more than chance, with an r of at least
// 0.1 in size, and a common slope that is under half of it, by more than chance.
func (s *Study) confounding(g *Groups) *Finding {
	pooled, common := g.Pooled.Infer(1-alarm).Slope, g.Classical(1-alarm).Slope
	isTrend := math.Abs(g.Pooled.R.V) >= 0.1 && (g.Pooled.Exact || pooled.P.V < alarm)
	kept := common.Estimate.V / pooled.Estimate.V
	vanishes := kept < 0.5 && (kept > -0.5 || common.CI.Contains(0))
	if !isTrend || !vanishes || !common.CI.OK() || common.CI.Contains(pooled.Estimate.V) {
		return nil
	}
	text := fmt.Sprintf("The trend lies mostly between the groups of %s, not within them: the pooled slope is %s%s, "+
		"but the common slope within groups is %s (classical 95%% interval %s).",
		g.Column, s.SlopeFigure(pooled.Estimate.V), g.sameRows(), s.SlopeFigure(common.Estimate.V),
		s.RateInterval(common.CI, format.Number))
	if g.SlopesDiffer(1 - alarm) {
		text += " That is an average of slopes that differ."
	}
	return &Finding{Kind: Confounded, Text: text}
}

// sameRows qualifies a pooled figure that is not the study's own, because some rows have no group.
func (g *Groups) sameRows() string {
	if len(g.Ungrouped.Rows) == 0 {
		return ""
	}
	return fmt.Sprintf(" (in the %s with a group)", format.Plural(g.Pooled.N, "row"))
}

// CommonSlopeText compares the slope within groups with the pooled one.
func (s *Study) CommonSlopeText(g *Groups, level float64) string {
	common := g.Classical(level).Slope
	if !common.Estimate.OK() {
		return format.Sentence("there is no common slope: " + Reason(common.Estimate.Why))
	}
	text := "Within groups the common slope is " + s.SlopeFigure(common.Estimate.V)
	if common.P.OK() {
		text += " (" + s.testText(common, g.ofSlope, level) + ")"
	}
	return fmt.Sprintf("%s; the pooled slope is %s%s.", text, s.SlopeFigure(g.Pooled.Slope.V), g.sameRows())
}

// SlopesDiffer reports whether the test of equal slopes rejects them.
func (g *Groups) SlopesDiffer(level float64) bool { return g.Parallel(level).EqualSlopesP.V < 1-level }

// EqualSlopesText reads the test of equal slopes.
func (g *Groups) EqualSlopesText(level float64) string {
	p := g.Parallel(level).EqualSlopesP
	switch {
	case p.Why == stats.NoCommonSlope: // CommonSlopeText has said so
		return ""
	case !p.OK():
		return format.Sentence("equal slopes cannot be tested: " + Reason(p.Why))
	}
	test := "test of equal slopes, " + format.PIs(p.V)
	if !g.ofEqualSlopes.IsClassical() {
		test += ", " + allowing(g.Method()) + "; classical " + format.PIs(g.Classical(level).EqualSlopesP.V)
	}
	if p.V < 1-level {
		return "The groups' slopes differ by more than chance would often give (" + test + "), so no one slope describes them all."
	}
	return "The groups' slopes differ by no more than chance could give (" + test + ")."
}

// MeansText compares r for rows with r for group means.
func (s *Study) MeansText(g *Groups) string {
	if !s.Fit.Model.HasSlope() && g.Means.DF() < 1 {
		return fmt.Sprintf("There are too few groups: a %s can pass through %s exactly.",
			ShapeName(s.Fit.Model), format.Plural(g.Means.N, "mean"))
	}
	if g.Means.R.OK() && g.Means.N == 2 {
		return "There are only two groups. A line passes through any two means, so their r says nothing."
	}
	if !s.Fit.Model.HasR() && g.Means.RSquared.OK() && g.Pooled.RSquared.OK() {
		return fmt.Sprintf("%s is %s for the rows and %s for the %s group means. "+
			"To read the second as the first is the ecological fallacy.",
			s.RSquaredName(), format.Unit(g.Pooled.RSquared.V), format.Unit(g.Means.RSquared.V), format.Count(g.Means.N))
	}
	if !g.Means.R.OK() || !g.Pooled.R.OK() {
		return format.Sentence("the group means have " + s.Missing(&g.Means))
	}
	rows := format.Plural(g.Pooled.N, "row")
	if len(g.Ungrouped.Rows) > 0 {
		rows += " with a group"
	}
	text := fmt.Sprintf("r is %s for the %s and %s for the %s group means.",
		format.Unit(g.Pooled.R.V), rows, format.Unit(g.Means.R.V), format.Count(g.Means.N))
	if math.Abs(g.Means.R.V-g.Pooled.R.V) >= 0.02 {
		text += " To read the second as the first is the ecological fallacy."
	}
	return text
}
