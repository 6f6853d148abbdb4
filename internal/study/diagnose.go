package study

import (
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/format"
	"fulcrum/internal/parallel"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// FindingKind names what was found.
type FindingKind string

// The kinds of finding.
const (
	Outlier     FindingKind = "outlier"
	Influential FindingKind = "influential"
	Curve       FindingKind = "curve"
	Fan         FindingKind = "fan"
	NonNormal   FindingKind = "non_normal"
	Reversal    FindingKind = "reversal"
	Serial      FindingKind = "serial"
	Confounded  FindingKind = "confounded"
	Intercept   FindingKind = "intercept" // the data do not point to the origin that the line is held to
	Runs        FindingKind = "runs"      // as Serial, in rows that are not known to be a time series
	SharedTrend FindingKind = "shared_trend"
)

// Finding is something about the data that the fit's figures do not show.
type Finding struct {
	Kind FindingKind
	Text string
	// Brief is what a summary says in place of Text; "" if that is short enough.
	Brief string
	Rows  points.Rows
}

// Verdict is the outcome of a check.
type Verdict string

// The verdicts. None of them says that a condition holds.
const (
	Seen       Verdict = "warning"
	NotSeen    Verdict = "no warning"
	CannotTell Verdict = "can't tell"
	Skipped    Verdict = "skipped" // the condition does not apply
)

// Check is one condition for inference, with what was seen or why it cannot be told.
type Check struct {
	Condition string
	Verdict   Verdict
	Text      string
	// Idle is set when the data gave the check nothing to work on.
	Idle bool
}

// Diagnosis is every check and finding for a study.
type Diagnosis struct {
	Extremes
	Hidden   *HiddenGroup
	Checks   []Check // linearity, independence, normality, equal variance, outliers
	Findings []Finding
	Logs     Logs

	shape   *stats.Shape  // nil without residuals
	memory  *stats.Memory // set with a Serial finding
	unequal bool          // the spread calls for HC3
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

	// For a bend, the partial correlation with x² or x³; for a fan, the change in variance for one standard deviation of x.
	smallestDeparture = 0.15
	smallestSkew      = 0.5
	smallestKurtosis  = 1.0
)

// Diagnose runs every check, and so chooses the method of inference. It walks the data.
func (s *Study) Diagnose() *Diagnosis {
	d := &Diagnosis{Extremes: s.Extremes(5), Hidden: s.hiddenGroup()}
	why := s.whyNoResiduals()
	if why == "" {
		d.shape = shapeOf(s.Set, &s.Fit)
	}
	outliers, independence := s.checkOutliers(d), s.checkSeries(d, s.timeOrder())
	linearity, variance, normality := Check{Condition: "Linearity"}, Check{Condition: "Equal variance"}, Check{Condition: "Normality"}
	switch {
	case why != "":
		for _, c := range []*Check{&linearity, &variance, &normality} {
			c.nothingToSay(why)
		}
	case s.isBinary():
		s.checkShares(&linearity)
		s.skipForTwoValues(&variance)
		s.skipForTwoValues(&normality)
		d.unequal = s.spreadIsUnequal(d)
	default:
		s.checkShape(d, &linearity, &variance, &normality)
	}
	if why == "" && !s.Fit.Model.HasIntercept() {
		s.checkOrigin(d, &linearity)
	}
	d.Checks = []Check{linearity, independence, normality, variance, outliers}
	d.Logs = s.findLogs(d)
	return d
}

// checkShape makes each check only if no earlier finding would explain its alarm.
func (s *Study) checkShape(d *Diagnosis, linearity, variance, normality *Check) {
	s.checkLinearity(d, linearity)
	d.unequal = s.spreadIsUnequal(d)
	if d.Has(Curve) {
		variance.cannotTell("the bend shapes these residuals")
		if d.unequal {
			variance.Text += " Whatever the cause, they differ in size, and the intervals allow for that."
		}
		normality.cannotTell("the bend shapes these residuals")
		return
	}
	s.checkVariance(d, variance)
	switch {
	case d.Has(Serial):
		normality.cannotTell("neighbouring residuals go together, so their histogram says little")
	case d.Has(Fan):
		normality.cannotTell("the fan shapes these residuals")
	case d.unequal && !d.Has(Outlier):
		normality.cannotTell("the unequal spread shapes these residuals")
	default:
		s.checkNormality(d, normality)
	}
}

func (s *Study) skipForTwoValues(c *Check) {
	c.Verdict, c.Text = Skipped, "This does not apply, as "+s.Y.Noun+" has only two values."
}

// checkShares stands in for the test of a bend when y has two values.
func (s *Study) checkShares(c *Check) {
	s.skipForTwoValues(c)
	c.Text = Join(c.Text, s.ImpossibleSharesText())
}

// ImpossibleSharesText warns of a fit to a two-valued y that leaves 0% to 100% within the data; "" for any other.
func (s *Study) ImpossibleSharesText() string {
	const steps = 50 // a curve can turn between the ends
	f, least, most := &s.Fit, 100.0, 0.0
	for i := range steps + 1 {
		share := s.percentOfRows(f.Fitted(f.X.Min + (f.X.Max-f.X.Min)*float64(i)/steps).V)
		least, most = min(least, share), max(most, share)
	}
	if !s.isBinary() || !(least < -1e-9 || most > 100+1e-9) {
		return ""
	}
	return fmt.Sprintf("Within the data the %s runs from %s%% to %s%%, beyond what a share can be, so it is only a rough guide.",
		s.Shape(), format.Digits(least, 3), format.Digits(most, 3))
}

func (s *Study) whyNoResiduals() string {
	switch {
	case !s.Fit.ResidualSE.OK():
		return s.Why(s.Fit.ResidualSE.Why, &s.Fit)
	case !s.Fit.RSquared.OK():
		return s.Why(s.Fit.RSquared.Why, &s.Fit)
	case s.Fit.Exact:
		return s.ExactText()
	}
	return ""
}

// ExactText says that the points lie exactly on the line, or the curve.
func (s *Study) ExactText() string {
	if !s.Fit.Model.HasSlope() {
		return "the points lie exactly on the curve"
	}
	return Reason(stats.ExactLine)
}

func (c *Check) cannotTell(why string) { c.Verdict, c.Text = CannotTell, format.Sentence(why) }

func (c *Check) nothingToSay(why string) {
	c.cannotTell(why)
	c.Idle = true
}

func (c *Check) notSeen(text string) { c.Verdict, c.Text = NotSeen, text }

// found records a finding, and makes it the check's text so that the two agree.
func (d *Diagnosis) found(c *Check, f Finding) {
	d.Findings = append(d.Findings, f)
	if c.Verdict == Seen {
		f.Text = c.Text + " " + f.Text
	}
	c.Verdict, c.Text = Seen, f.Text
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
	set := s.Set.WithState(rows, points.Dropped)
	fit := stats.NewFit(set.Moments())
	if !fit.Exists() {
		return nil
	}
	return shapeOf(set, &fit)
}

func fires(t stats.Test, level float64) bool {
	return t.P.OK() && t.P.V < level && math.Abs(t.Size) >= smallestDeparture
}

func (s *Study) checkNormality(d *Diagnosis, c *Check) {
	p, skewness, kurtosis := d.shape.Normality()
	var form string
	switch {
	case !p.OK():
		c.nothingToSay(Reason(p.Why))
		return
	case p.V >= shapeAlarm:
	case skewness >= smallestSkew:
		form = "a long tail above the " + s.Shape()
	case skewness <= -smallestSkew:
		form = "a long tail below the " + s.Shape()
	case kurtosis >= smallestKurtosis:
		form = "heavy tails"
	case kurtosis <= -smallestKurtosis:
		form = "a flat or two-humped shape"
	}
	if form == "" {
		c.notSeen("No clear skew or heavy tails.")
		return
	}
	d.found(c, Finding{Kind: NonNormal, Text: "The residuals do not look normal: they have " + form + "."})
}
