package study

import (
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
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
	Clustered   FindingKind = "clustered" // the intervals allow for clusters
	Coupled     FindingKind = "coupled"   // y is a change from x, as package coupling finds
)

// Finding is something about the data that the fit's figures do not show.
type Finding struct {
	Kind FindingKind
	Rows points.Rows
	// Form is that of a Curve, or of NonNormal residuals.
	Form Form
	// Size is the lag-1 correlation of Serial and Runs, the [stats.Test] size of a Curve or a Fan, the free line's
	// Intercept, or the slope within the groups of a Column.
	Size float64
	// Without leaves out the Rows. Several Influential ones are the diagnosis's hidden group.
	Without *Omission
	// Role is set when the finding is of a Column that has no role: it is the one that would show it.
	Role   *dataset.Role
	Column int
}

// Form is a shape that residuals take.
type Form int

// The forms.
const (
	Arch Form = iota + 1
	Valley
	Wave
	TailAbove
	TailBelow
	HeavyTails
	FlatOrHumped
)

// Condition is one that inference rests on.
type Condition int

// The conditions, in the order of [Diagnosis.Checks].
const (
	Linearity Condition = iota
	Independence
	Normality
	EqualVariance
	NoOutliers
	conditions
)

// Verdict is the outcome of a check.
type Verdict int

// The verdicts. None of them says that a condition holds.
const (
	NotSeen Verdict = iota
	Seen
	CannotTell
	Skipped // the condition does not apply, as y has two values
)

// Remark is what a check with no finding has to say, beyond its verdict.
type Remark int

// The remarks.
const (
	NoRemark         Remark = iota
	NoResiduals             // for the reason Why
	Untestable              // for the reason Why
	NoTimeOrder             // the rows are not known to be a series
	HarmlessRuns            // the residuals have runs, and x has none
	HarmlessClusters        // allowing for them would not widen the interval
	RunsOfGroups            // the rows are sorted by the group, whose lines lie apart
	OneCluster              // the stated column has one value
	SmoothCurve             // the residuals of a series follow one
	ShortSeries             // it is too short to show its memory, and some would overturn the verdict
	BendOfDrift             // a drifting series could give the bend
	BendOfClusters          // clusters could
	BendOfSpread            // unequal spread could give it
	ShapedByBend            // a bend would explain an alarm
	ShapedByRuns            // serial correlation would
	ShapedByClusters        // clusters would
	ShapedByFan             // a fan would
	ShapedBySpread          // unequal spread would
	SpreadWithoutFan        // the rows that decide the fit scatter more than the rest
	UsualInFan              // the largest residuals lie where the spread is widest
)

// Check is one condition for inference, with what was seen or why it cannot be told.
type Check struct {
	Condition Condition
	Verdict   Verdict
	Findings  []Finding
	Remark    Remark
	Why       stats.Reason
	Without   points.Rows // the rows that were left out to judge it
	Lag       float64     // the lag-1 correlation of HarmlessRuns
	// Idle is set when the data gave the check nothing to work on.
	Idle bool
}

func (c *Check) cannotTell(remark Remark) { c.Verdict, c.Remark = CannotTell, remark }

func (c *Check) nothingToSay(remark Remark, why stats.Reason) {
	c.cannotTell(remark)
	c.Why, c.Idle = why, true
}

func (d *Diagnosis) found(c *Check, f Finding) {
	d.Findings, c.Findings, c.Verdict = append(d.Findings, f), append(c.Findings, f), Seen
}

// IsSlight reports whether the finding is of a bend that holds under a tenth of the residuals' variation.
func (f *Finding) IsSlight() bool { return f.Kind == Curve && f.Size*f.Size < 0.1 }

// Explains reports whether a finding of groups accounts for another: one line through groups that lie apart leaves
// bends, runs and humps in its residuals.
func (f *Finding) Explains(other Finding) bool {
	return (f.Kind == Reversal || f.Kind == Confounded) &&
		slices.Contains([]FindingKind{Curve, Runs, Fan, NonNormal}, other.Kind)
}
