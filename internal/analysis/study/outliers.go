package study

import (
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// maxOutliers is how many are named. Any more show as a long tail.
const maxOutliers = 3

// checkRows names a hidden group or, failing that, the outliers and a row that dominates the fit. Beside a hidden
// group, the rows that seem to stand out are often those that are right.
func (s *Study) checkRows(d *Diagnosis, c *Check) {
	if d.Hidden = s.hiddenGroup(); d.Hidden != nil {
		d.found(c, Finding{Kind: Influential, Rows: d.Hidden.Rows, Without: d.Hidden.Omission})
		return
	}
	if rows := s.outliers(d.Farthest); rows != nil {
		without := d.Most
		if without == nil || !slices.Equal(rows, without.Rows) {
			without = s.Omit(rows)
		}
		d.found(c, Finding{Kind: Outlier, Rows: rows, Without: without})
	}
	if d.Most != nil && s.dominates(d.Influential[0], d.Rows().Has(d.Most.Rows[0])) {
		d.found(c, Finding{Kind: Influential, Rows: d.Most.Rows, Without: d.Most})
	}
	switch why := s.whyNoResiduals(); {
	case c.Verdict == Seen:
	case why != "":
		c.nothingToSay(NoResiduals, why)
	case s.IsBinary():
		c.Verdict = Skipped
	case s.ModelDF() < 3:
		c.nothingToSay(Untestable, stats.TooFewPoints)
	case len(d.Farthest) > 0 && s.failsBonferroni(d.Farthest[0]):
		c.Remark = UsualInFan
	}
}

// outliers tests the farthest rows in turn, and one that passes again without those before it. It is nil if there are
// none.
func (s *Study) outliers(farthest []Ranked) (rows points.Rows) {
	isMasked := func(row int) bool {
		if !slices.ContainsFunc(rows, s.needsRefit) {
			return false
		}
		rest := s.Dropping(rows)
		return rest.whyNoResiduals() == "" && rest.isOutlier(Ranked{row, rest.Influence(row)})
	}
	for _, far := range farthest {
		if !s.isOutlier(far) && !isMasked(far.Row) {
			break
		}
		rows = points.RowsOf(append(rows, far.Row)...)
	}
	return rows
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

// dominates reports whether the most influential row deserves a finding: it decides the fit alone, or has a large
// Cook's D. The textbook's D above 1 comes in a fifth of clean samples of ten, so a small sample needs more, unless the
// row is an outlier. A curve's end and a heavy row have a large D by design, so they must also move the figures.
func (s *Study) dominates(top Ranked, isOutlier bool) bool {
	switch df, d := float64(s.ModelDF()), s.sway(top); {
	case !top.CooksD.OK():
		return true
	case df < 3:
		return false
	case s.Fit.Model.HasCounts(): // a row of many cases has a large D by their number alone
		return d > 1 && s.moves(top, 0.25)
	case d <= 1 || !isOutlier && d <= math.Pow(7*float64(s.terms())/(df-1), 1.5):
		return false
	}
	return s.Fit.Model.HasSlope() && !s.IsWeighted() || s.moves(top, 0.1)
}

// showsInShape reports whether a row adds a hundredth to the residuals' kurtosis, or has a Cook's D of that size.
func (s *Study) showsInShape(row int) bool {
	in := s.Influence(row)
	t := in.Standardized.V
	return !(in.CooksD.V < 0.01 && t*t*t*t < 0.01*float64(s.Fit.Cases()))
}
