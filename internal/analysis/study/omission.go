package study

import (
	"math"
	"sync"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// Omission is the analysis without some rows of the fit.
type Omission struct {
	Contrast
	rest      func() *Study
	diagnosis func() *Diagnosis
}

// Omit refits the blocks that hold the rows. With columns held fixed it walks the data, unless it is for one row that
// hardly moves the fit: the slope and r then come from its influence.
func (s *Study) Omit(rows points.Rows) *Omission {
	o := &Omission{Contrast: Contrast{Rows: rows}, rest: sync.OnceValue(func() *Study { return s.Dropping(rows) })}
	o.diagnosis = sync.OnceValue(func() *Diagnosis { return o.rest().Diagnose() })
	if s.IsHeld() && len(rows) == 1 && !s.needsRefit(rows[0]) {
		in := s.Influence(rows[0])
		o.Fit = s.Fit
		o.Fit.Slope, o.Fit.R = in.SlopeWithout, in.RWithout
		return o
	}
	o.Fit = o.rest().Fit
	return o
}

// needsRefit reports whether a row has a Cook's D of 0.01, or a hundredth of the squared residuals. Without a lesser
// one, the other rows' residuals are much as they were.
func (s *Study) needsRefit(row int) bool {
	in := s.Influence(row)
	return !(in.CooksD.V < 0.01 && in.Standardized.V*in.Standardized.V < 0.01*float64(s.ModelDF()))
}

// Turn is what leaving rows out does to the verdict on the slope.
type Turn int

// The turns. "Clear" is more than chance.
const (
	SameVerdict Turn = iota
	NoLongerClear
	OnlyThenClear
	ClearTheOtherWay
)

// Turn gives the verdict as it would be with the rows dropped, and its p-value. It walks the data where that verdict
// is in doubt: where t changes at all, and is not left far beyond chance.
func (in *Inference) Turn(o *Omission) (Turn, stats.Value) {
	const least, safe = 0.1, 3
	shift := math.Abs(o.Fit.Slope.V-in.Slope.Estimate.V) / in.Slope.SE.V
	change := math.Abs(o.Fit.Infer(in.Level).Slope.T.V - in.study.Fit.Infer(in.Level).Slope.T.V)
	if !in.Slope.P.OK() || !(change >= least) || math.Abs(in.Slope.T.V) > safe*(1+shift) {
		return SameVerdict, in.Slope.P
	}
	switch rest := o.rest().Infer(o.diagnosis(), in.Level); {
	case rest.Method != in.Method && in.Method == stats.Classical: // the method would turn it, and not the rows
	case in.FindsSlope() && !rest.FindsSlope():
		return NoLongerClear, rest.Slope.P
	case !in.FindsSlope() && rest.FindsSlope():
		return OnlyThenClear, rest.Slope.P
	case in.FindsSlope() && rest.Slope.T.V*in.Slope.T.V < 0:
		return ClearTheOtherWay, rest.Slope.P
	}
	return SameVerdict, in.Slope.P
}

// PullsHard reports whether the most influential row, though it may be no finding, has a notable Cook's D and moves
// the figures by a quarter. That is usual in a small sample, and at the end of a bend.
func (in *Inference) PullsHard() bool {
	const minDF = 15
	d := in.diagnosis
	return in.study.ModelDF() >= minDF && !d.Has(Curve) && in.study.sway(d.Influential[0]) >= notableCooksD &&
		in.Moves(d.Most, 0.25)
}

// Moves reports whether leaving rows out changes the slope by a share of itself and by half its standard error, or r by
// that share. A curve must move by that share of y's range.
func (in *Inference) Moves(o *Omission, share float64) bool {
	from, to := &in.study.Fit, &o.Fit
	if !to.Exists() || !from.Model.HasSlope() {
		return !to.Exists() || LargestGap(from, to) >= share*(from.Y.Max-from.Y.Min)
	}
	shift := math.Abs(to.Slope.V - from.Slope.V)
	return shift >= share*math.Abs(from.Slope.V) && !(shift < in.Classical.Slope.SE.V/2) ||
		math.Abs(to.R.V-from.R.V) >= share
}

// ClustersHideSlope reports whether the slope is clear only once clusters are allowed for, which they are not.
func (in *Inference) ClustersHideSlope() bool {
	c := in.diagnosis.Clusters
	return c.CanAllow() && !c.Used && c.Slope.P.V < 1-in.Level && !in.FindsSlope()
}
