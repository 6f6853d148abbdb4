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
)

// Finding is something about the data that the fit's figures do not show.
type Finding struct {
	Kind FindingKind
	Text string
	Rows points.Rows
}

// Verdict is the outcome of a check.
type Verdict string

// The verdicts. None of them says that a condition holds.
const (
	Seen       Verdict = "warning"
	NotSeen    Verdict = "no warning"
	CannotTell Verdict = "can't tell"
)

// Check is one condition for inference, with what was seen or why it cannot be told.
type Check struct {
	Condition string
	Verdict   Verdict
	Text      string
}

// Diagnosis is every check and finding for a study.
type Diagnosis struct {
	Extremes
	Hidden   *HiddenGroup
	Checks   []Check // linearity, independence, normality, equal variance, outliers
	Findings []Finding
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

	smallestCurve    = 0.15 // partial correlation with x² or x³
	smallestFan      = 0.15 // change in variance for one standard deviation of x
	smallestSkew     = 0.5
	smallestKurtosis = 1.0
)

// Diagnose runs every check. It walks the data.
func (s *Study) Diagnose() *Diagnosis {
	d := &Diagnosis{Extremes: s.Extremes(5), Hidden: s.HiddenGroup()}
	outliers := s.checkOutliers(d)
	linearity, variance, normality := Check{Condition: "Linearity"}, Check{Condition: "Equal variance"}, Check{Condition: "Normality"}
	if why := s.whyNoResiduals(); why != "" {
		for _, c := range []*Check{&linearity, &variance, &normality} {
			c.cannotTell(why)
		}
	} else {
		shape := shapeOf(s.Set, &s.Fit)
		s.checkLinearity(d, &linearity, shape)
		if linearity.Verdict == Seen {
			const why = "the bend shapes these residuals"
			variance.cannotTell(why)
			normality.cannotTell(why)
		} else {
			s.checkVariance(d, &variance, shape)
			checkNormality(d, &normality, shape)
		}
	}
	independence := Check{"Independence", CannotTell, "A scatter plot cannot show it. Ask how the data were collected, and look for runs in row order."}
	d.Checks = []Check{linearity, independence, normality, variance, outliers}
	return d
}

func (s *Study) whyNoResiduals() string {
	switch {
	case !s.Fit.ResidualSE.OK():
		return s.Why(s.Fit.ResidualSE.Why, &s.Fit)
	case !s.Fit.R.OK():
		return s.Why(s.Fit.R.Why, &s.Fit)
	case s.Fit.Exact:
		return string(stats.ExactLine)
	}
	return ""
}

func (c *Check) cannotTell(why string) { c.Verdict, c.Text = CannotTell, format.Sentence(why) }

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
	screen := fit.Screen()
	var total stats.Shape
	for _, part := range parallel.Map(set.Runs(), func(k int) (part stats.Shape) {
		run := set.FitRun(k)
		part.Add(screen, run.X, run.Y)
		return part
	}) {
		total.Merge(part)
	}
	return &total
}

func fires(t stats.Test, level, smallest float64) bool {
	return t.P.OK() && t.P.V < level && math.Abs(t.Size) >= smallest
}

// bend is a way in which residuals can leave the line.
type bend struct {
	form  string
	shows func(*stats.Shape) bool
}

func curves(sign float64) func(*stats.Shape) bool {
	return func(shape *stats.Shape) bool {
		curve := shape.Curve()
		return fires(curve, shapeAlarm, smallestCurve) && curve.Size*sign > 0
	}
}

var (
	arch   = bend{"an arch: the line runs too high at both ends and too low in the middle", curves(-1)}
	valley = bend{"a valley: the line runs too low at both ends and too high in the middle", curves(1)}
	wave   = bend{
		"an S: the line runs too high at one end and too low at the other, with the reverse between",
		func(shape *stats.Shape) bool { return fires(shape.Wave(), waveAlarm, smallestCurve) },
	}
)

// clearestBend prefers the bend that holds more of the residuals' variation.
func clearestBend(shape *stats.Shape) (bend, bool) {
	square, cubic := shape.Curve().Size, shape.Wave().Size
	bends := []bend{arch, valley, wave}
	if cubic*cubic*(1-square*square) > square*square {
		slices.Reverse(bends)
	}
	for _, b := range bends {
		if b.shows(shape) {
			return b, true
		}
	}
	return bend{}, false
}

func (s *Study) checkLinearity(d *Diagnosis, c *Check, shape *stats.Shape) {
	clearest, bends := clearestBend(shape)
	switch p := shape.Curve().P; {
	case !p.OK():
		c.cannotTell(string(p.Why))
		return
	case !bends:
		c.notSeen("No clear bend in the residuals.")
		return
	}
	// Rows that stand out can fake a bend; a real one is still there without them.
	if len(d.Findings) > 0 {
		rows := d.Findings[0].Rows
		if s.Fit.N >= 20 {
			rows = points.RowsOf(append([]int{d.Influential[0].Row, d.Influential[1].Row}, rows...)...)
		}
		set := s.Set.WithState(rows, points.Dropped)
		if fit := stats.NewFit(set.Moments()); !fit.Slope.OK() || !clearest.shows(shapeOf(set, &fit)) {
			c.cannotTell(fmt.Sprintf("The residuals bend, but not clearly without %s", s.Name(rows...)))
			return
		}
	}
	d.found(c, Finding{Kind: Curve, Text: "The data bend. The residuals form " + clearest.form + "."})
}

func (s *Study) checkVariance(d *Diagnosis, c *Check, shape *stats.Shape) {
	switch fan := shape.Fan(); {
	case !fan.P.OK():
		c.cannotTell(string(fan.P.Why))
	case !fires(fan, shapeAlarm, smallestFan):
		c.notSeen("No clear fan in the residuals.")
	default:
		side := "higher"
		if fan.Size < 0 {
			side = "lower"
		}
		d.found(c, Finding{Kind: Fan, Text: fmt.Sprintf("The residuals fan out: they spread more at %s %s.", side, s.X.Name)})
	}
}

func checkNormality(d *Diagnosis, c *Check, shape *stats.Shape) {
	p, skewness, kurtosis := shape.Normality()
	var form string
	switch {
	case !p.OK():
		c.cannotTell(string(p.Why))
		return
	case p.V >= shapeAlarm:
	case skewness >= smallestSkew:
		form = "a long tail above the line"
	case skewness <= -smallestSkew:
		form = "a long tail below the line"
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
