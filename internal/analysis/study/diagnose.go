package study

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/analysis/scales"
	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// Diagnosis is every check and finding for a study.
type Diagnosis struct {
	Extremes
	// Most is the analysis without the most influential row; nil if none is.
	Most     *Omission
	Hidden   *HiddenGroup
	Clusters *Clusters // nil if there are none
	Checks   [conditions]Check
	Findings []Finding
	Logs     scales.Logs
	// NextDegree is that of the curve which a bend suggests; 0 for none.
	NextDegree uint8
	Memory     *stats.Drift // set with a Serial finding, and where a short series leaves the verdict in doubt
	Unequal    bool         // the spread calls for HC3
	// MayBeSeries is set with a Runs finding if the rows could be in order of time.
	MayBeSeries bool
	// WeightPower is the k of the weights 1/xᵏ that a fan suggests; 0 for none.
	WeightPower int

	shape   *stats.Shape // nil without residuals
	weights *stats.WeightTrend
	trials  []trial // in order of x
}

// Has reports whether there is a finding of a kind.
func (d *Diagnosis) Has(kind FindingKind) bool {
	return slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.Kind == kind })
}

// Rows lists the rows that the findings name.
func (d *Diagnosis) Rows() points.Rows {
	var rows []int
	for _, f := range d.Findings {
		rows = append(rows, f.Rows...)
	}
	return points.RowsOf(rows...)
}

// The tests of shape are approximate, so they run a little under 5% to keep
// their false alarms within it. Each also needs a size that matters, because
// enough rows make any departure significant.
const (
	alarm      = 0.05
	shapeAlarm = 0.04
	waveAlarm  = 0.005 // the second test of linearity, within the same 5%

	// For a bend, the partial correlation with x² or x³; for a fan, the change in variance for one standard
	// deviation of x.
	minDeparture = 0.15
	minSkew      = 0.5
	minKurtosis  = 1.0
)

// Diagnose runs every check, and so chooses the method of inference. It walks the data.
//
// One cause gives one finding, so the order matters: first the rows that stand out, then what makes rows alike, and
// then the shape of the other rows, allowing for that. The intervals are of all the rows.
func (s *Study) Diagnose() *Diagnosis {
	d, rest := s.diagnoseToLinearity()
	if d.shape != nil {
		d.Unequal = s.spreadIsUnequal(d, rest)
	}
	s.checkClusters(d, &d.Checks[Independence])
	rest.checkVariance(d, &d.Checks[EqualVariance])
	rest.checkNormality(d, &d.Checks[Normality])
	if d.shape != nil && !s.Fit.Model.HasIntercept() {
		s.checkOrigin(d, &d.Checks[Linearity])
	}
	if s.IsHeld() {
		return d
	}
	s.judgePredictions(d)
	if d.Logs = s.findLogs(d); d.Hidden != nil {
		d.Logs = d.Logs.And(rest.findLogs(d))
	}
	if next := max(2, s.Fit.Model.Degree+1); d.Has(Curve) && !d.Logs.Any() && next <= stats.MaxDegree {
		if d.NextDegree = next; d.Checks[Linearity].Findings[0].Form == Wave { // a parabola has no S
			d.NextDegree = stats.MaxDegree
		}
	}
	return d
}

// Bends reports whether [Study.Diagnose] would find a Curve, in half its time.
func (s *Study) Bends() bool {
	d, _ := s.diagnoseToLinearity()
	return d.Has(Curve)
}

func (s *Study) diagnoseToLinearity() (*Diagnosis, *remainder) {
	d := &Diagnosis{Extremes: s.Extremes(5), Clusters: s.fitClusters()}
	for c := range conditions {
		d.Checks[c].Condition = c
	}
	if len(d.Influential) > 0 {
		d.Most = s.Omit(points.Rows{d.Influential[0].Row})
	}
	along := s.AlongX()
	if s.whyNoResiduals() == "" {
		d.shape = shapeOf(along.Set, &along.Fit)
	}
	s.checkRows(d, &d.Checks[NoOutliers])
	if c := d.Clusters; !c.CanAllow() || s.IsTime(c.Column) || c.Stated && s.hasRowPerTime() {
		along.checkSeries(d, &d.Checks[Independence], along.timeOrder())
	}
	rest := s.remainder(d)
	rest.checkLinearity(d, &d.Checks[Linearity])
	return d, rest
}

// remainder is the rows that no finding has named, about their own fit.
type remainder struct {
	*Study
	without  points.Rows
	why      stats.Reason // for having no residuals
	isBinary bool
	shape    *stats.Shape
	// The tests of x², x³ and a fan, which allow for a series or for clusters.
	curve, wave, fan stats.Test
}

// remainder also leaves out a row that dominates once the named ones are gone, since it too could make a shape.
func (s *Study) remainder(d *Diagnosis) *remainder {
	rest, rows := s, d.Rows()
	if d.Hidden == nil && !slices.ContainsFunc(rows, s.showsInShape) { // which spares two passes over many rows
		rows = nil
	}
	isOf := func(f Finding) bool { return len(f.Rows) == len(rows) }
	switch i := slices.IndexFunc(d.Findings, isOf); {
	case rows == nil:
	case !slices.ContainsFunc(rows, s.needsRefit):
		rest = s.AlongX().Dropping(rows)
	case i >= 0:
		rest = d.Findings[i].Without.rest()
	default:
		rest = s.Dropping(rows)
	}
	if rows != nil {
		if top := rest.Extremes(1).Influential; len(top) > 0 && top[0].CooksD.OK() && rest.dominates(top[0], false) {
			rows = points.RowsOf(append(rows, top[0].Row)...)
			rest = s.Dropping(rows)
		}
	}
	r := &remainder{Study: rest.AlongX(), without: rows, why: rest.whyNoResiduals(),
		isBinary: s.IsBinary(), shape: d.shape}
	if r.why != "" {
		return r
	} else if rows != nil {
		r.shape = shapeOf(r.Set, &r.Fit)
	}
	r.curve, r.wave, r.fan = r.shape.Curve(), r.shape.Wave(), r.shape.Fan()
	var curve, wave, fan stats.Allowance
	if m := d.Memory; m != nil {
		curve, wave, fan = m.Curve, m.Wave, m.Fan
	} else if d.Clusters.CanAllow() && (fires(r.curve, alarm) || fires(r.wave, alarm) || fires(r.fan, alarm)) {
		curve, wave, fan = r.shape.AcrossClusters(r.samplesBy(d.Clusters.Grouping))
	}
	r.curve, r.wave, r.fan = r.curve.Allowing(curve), r.wave.Allowing(wave), r.fan.Allowing(fan)
	return r
}

// canJudge begins a check of shape, and ends it if there is nothing to judge.
func (r *remainder) canJudge(c *Check) bool {
	c.Without = r.without
	switch {
	case r.why != "":
		c.nothingToSay(NoResiduals, r.why)
	case r.isBinary:
		c.Verdict = Skipped
	}
	return c.Verdict == NotSeen
}

func (s *Study) whyNoResiduals() stats.Reason {
	why := cmp.Or(s.Fit.ResidualSE.Why, s.Fit.RSquared.Why)
	if why == "" && s.Fit.Exact {
		return stats.ExactLine
	}
	return why
}

func shapeOf(set *points.Set, fit *stats.Fit) *stats.Shape {
	var total stats.Shape
	for _, part := range parallel.Map(set.Runs(), func(k int) (part stats.Shape) {
		run := set.FitRun(k)
		part.Add(fit, run.X, run.Y, run.W)
		return part
	}) {
		total.Merge(part)
	}
	return &total
}

func fires(t stats.Test, level float64) bool {
	return t.P.OK() && t.P.V < level && math.Abs(t.Size) >= minDeparture
}

// checkNormality is made only if no earlier finding would explain its alarm.
func (r *remainder) checkNormality(d *Diagnosis, c *Check) {
	if !r.canJudge(c) {
		return
	}
	p, skewness, kurtosis := r.shape.Normality()
	var form Form
	switch {
	case d.Has(Curve):
		c.cannotTell(ShapedByBend)
	case d.Has(Serial):
		c.cannotTell(ShapedByRuns)
	case d.Clusters.CanAllow():
		c.cannotTell(ShapedByClusters)
	case d.Has(Fan):
		c.cannotTell(ShapedByFan)
	case r.isUnequal():
		c.cannotTell(ShapedBySpread)
	case !p.OK():
		c.nothingToSay(Untestable, p.Why)
	case p.V >= shapeAlarm:
	case skewness >= minSkew:
		form = TailAbove
	case skewness <= -minSkew:
		form = TailBelow
	case kurtosis >= minKurtosis:
		form = HeavyTails
	case kurtosis <= -minKurtosis:
		form = FlatOrHumped
	}
	if form != 0 {
		d.found(c, Finding{Kind: NonNormal, Form: form})
	}
}
