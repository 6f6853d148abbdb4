package study

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/parallel"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// Diagnosis is every check and finding for a study.
type Diagnosis struct {
	Extremes
	Hidden   *HiddenGroup
	Checks   [conditions]Check
	Findings []Finding
	Logs     Logs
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
func (s *Study) Diagnose() *Diagnosis {
	d := &Diagnosis{Extremes: s.Extremes(5), Hidden: s.hiddenGroup()}
	for c := range conditions {
		d.Checks[c].Condition = c
	}
	why := s.whyNoResiduals()
	if why == "" {
		d.shape = shapeOf(s.Set, &s.Fit)
	}
	s.checkOutliers(d, &d.Checks[NoOutliers])
	s.checkSeries(d, &d.Checks[Independence], s.timeOrder())
	linearity, variance, normality := &d.Checks[Linearity], &d.Checks[EqualVariance], &d.Checks[Normality]
	switch {
	case why != "":
		for _, c := range []*Check{linearity, variance, normality} {
			c.nothingToSay(NoResiduals, why)
		}
	case s.IsBinary():
		linearity.Verdict, variance.Verdict, normality.Verdict = Skipped, Skipped, Skipped
		d.Unequal = s.spreadIsUnequal(d)
	default:
		s.checkShape(d, linearity, variance, normality)
	}
	if why == "" && !s.Fit.Model.HasIntercept() {
		s.checkOrigin(d, linearity)
	}
	d.Logs = s.findLogs(d)
	s.judgePredictions(d)
	if next := max(2, s.Fit.Model.Degree+1); d.Has(Curve) && !d.Logs.Any() && next <= stats.MaxDegree {
		d.NextDegree = next
	}
	return d
}

func (s *Study) whyNoResiduals() stats.Reason {
	why := cmp.Or(s.Fit.ResidualSE.Why, s.Fit.RSquared.Why)
	if why == "" && s.Fit.Exact {
		return stats.ExactLine
	}
	return why
}

// checkShape makes each check only if no earlier finding would explain its alarm.
func (s *Study) checkShape(d *Diagnosis, linearity, variance, normality *Check) {
	s.checkLinearity(d, linearity)
	d.Unequal = s.spreadIsUnequal(d)
	if d.Has(Curve) {
		variance.cannotTell(ShapedByBend)
		normality.cannotTell(ShapedByBend)
		return
	}
	s.checkVariance(d, variance)
	switch {
	case d.Has(Serial):
		normality.cannotTell(ShapedByRuns)
	case d.Has(Fan):
		normality.cannotTell(ShapedByFan)
	case d.Unequal && !d.Has(Outlier):
		normality.cannotTell(ShapedBySpread)
	default:
		s.checkNormality(d, normality)
	}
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

// shapeWithout is the shape of the other rows about their own line; nil if they have none.
func (s *Study) shapeWithout(rows points.Rows) *stats.Shape {
	rest := s.Dropping(rows)
	if !rest.Fit.Exists() {
		return nil
	}
	return shapeOf(rest.Set, &rest.Fit)
}

func fires(t stats.Test, level float64) bool {
	return t.P.OK() && t.P.V < level && math.Abs(t.Size) >= minDeparture
}

func (s *Study) checkNormality(d *Diagnosis, c *Check) {
	p, skewness, kurtosis := d.shape.Normality()
	var form Form
	switch {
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
