package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/analysis/scales"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Finding is a finding with its sentence.
type Finding struct {
	study.Finding
	Text string
}

// Check is a check with the names of its condition and its verdict, and what was seen or why it cannot be told.
type Check struct {
	study.Check
	Name, VerdictName string
	Text              format.Phrase
}

// Diagnosis is a diagnosis with its checks and findings in words.
type Diagnosis struct {
	study.Diagnosis
	Checks   []Check // by condition
	Findings []Finding
	Reliance Reliance // at the default level
}

// Diagnose runs every check. It walks the data.
func (s *Study) Diagnose() *Diagnosis {
	found := s.Study.Diagnose()
	d := &Diagnosis{Diagnosis: *found}
	for _, f := range found.Findings {
		d.Findings = append(d.Findings, Finding{f, s.findingText(found, f).Long})
	}
	d.Reliance = s.Infer(d, study.DefaultLevel).Reliance()
	for _, c := range found.Checks {
		d.Checks = append(d.Checks, Check{c, conditionNames[c.Condition], verdictNames[c.Verdict],
			s.checkText(found, c)})
	}
	return d
}

// FindingsWith puts first a finding of another column, if there is one, and leaves out those that it explains.
func (d *Diagnosis) FindingsWith(first *Finding) []Finding {
	if first == nil {
		return d.Findings
	}
	rest := slices.DeleteFunc(slices.Clone(d.Findings), func(f Finding) bool { return first.Explains(f.Finding) })
	return append([]Finding{*first}, rest...)
}

var conditionNames = map[study.Condition]string{
	study.Linearity: "Linearity", study.Independence: "Independence", study.Normality: "Normality",
	study.EqualVariance: "Equal variance", study.NoOutliers: "Outliers",
}

var verdictNames = map[study.Verdict]string{
	study.Seen: "warning", study.NotSeen: "no warning", study.CannotTell: "can't tell", study.Skipped: "skipped",
}

var nothingSeen = map[study.Condition]string{
	study.Linearity:     "No clear bend in the residuals.",
	study.Independence:  "No clear runs in the residuals over time, beyond any bend.",
	study.Normality:     "No clear skew or heavy tails.",
	study.EqualVariance: "No clear fan in the residuals.",
	study.NoOutliers:    "No row is farther off the {line} than chance allows.",
}

var remarks = map[study.Remark]string{
	study.NoTimeOrder: "A scatter plot cannot show it. Ask how the data were collected, " +
		"and look for runs in row order.",
	study.HarmlessRuns: "Neighbouring rows have like residuals (correlation {lag}). " +
		"That matters little to the slope, since {x} has no such runs.",
	study.ShortSeries: "So short a series cannot show whether neighbouring rows go together. " +
		"The verdict depends on it, so the intervals allow that they may.",
	study.SmoothCurve:      "The residuals run along a smooth curve, which hides any other pattern.",
	study.BendOfDrift:      "The residuals bend, but no more than a drifting series does by chance.",
	study.BendOfClusters:   "The residuals bend, but no more than clusters do by chance.",
	study.RunsOfGroups:     "The rows are sorted by group, and the groups lie apart, which makes runs.",
	study.OneCluster:       "There is only one cluster, so the intervals cannot allow for it.",
	study.ShapedByClusters: "Residuals in a cluster go together, so their histogram says little.",
	study.BendOfSpread:     "The residuals bend, but no more than their unequal spread gives by chance.",
	study.ShapedByBend:     "The bend shapes these residuals.",
	study.ShapedByRuns:     "Neighbouring residuals go together, so their histogram says little.",
	study.ShapedByFan:      "The fan shapes these residuals.",
	study.ShapedBySpread:   "The unequal spread shapes these residuals.",
	study.SpreadWithoutFan: "No clear fan, but the rows that decide the {slope} scatter more than the rest, " +
		"so the intervals allow for unequal spread.",
	study.UsualInFan: "The largest residuals lie where the spread is widest, and are usual there.",
}

// checkText is that of the check's findings if it has any, so that the two agree.
func (s *Study) checkText(d *study.Diagnosis, c study.Check) (text format.Phrase) {
	if c.Findings == nil {
		text = format.Words(s.remarkText(d, c))
	}
	for _, f := range c.Findings {
		text = text.Plus(s.findingText(d, f))
	}
	if c.Without != nil && c.Verdict != study.Skipped {
		text.Long += " That is without " + dataset.NameRows(c.Without) + "."
	}
	return text
}

func (s *Study) remarkText(d *study.Diagnosis, c study.Check) string {
	const skipped = "This does not apply, as {y} has only two values."
	switch {
	case c.Verdict == study.Skipped && c.Condition == study.Linearity:
		return Join(s.fill(skipped), s.ImpossibleSharesText())
	case c.Verdict == study.Skipped:
		return s.fill(skipped)
	case c.Remark == study.HarmlessClusters:
		return Join(s.clustersText(d.Clusters), s.narrowerText(d.Clusters))
	case c.Why == stats.ExactLine:
		return format.Sentence(s.ExactText())
	case c.Remark == study.NoResiduals:
		return format.Sentence(s.Why(c.Why, &s.Fit))
	case c.Remark == study.Untestable:
		return format.Sentence(Reason(c.Why))
	case c.Remark == study.ShapedByBend && c.Condition == study.EqualVariance && d.Unequal:
		return Join(remarks[c.Remark], "Whatever the cause, they differ in size, and the intervals allow for that.")
	}
	slope := "slope"
	if !s.Fit.Model.HasSlope() {
		slope = "curve"
	}
	template := cmp.Or(remarks[c.Remark], nothingSeen[c.Condition])
	return s.fill(template, "{lag}", s.runsLag(c.Lag), "{slope}", slope)
}

var forms = map[study.Form]string{
	study.Arch: "The residuals form an arch: " +
		"the line runs too high at both ends and too low in the middle.",
	study.Valley: "The residuals form a valley: " +
		"the line runs too low at both ends and too high in the middle.",
	study.Wave: "The residuals form an S: " +
		"the line runs too high at one end and too low at the other, with the reverse between.",
	study.TailAbove:    "The residuals do not look normal: they have a long tail above the {line}.",
	study.TailBelow:    "The residuals do not look normal: they have a long tail below the {line}.",
	study.HeavyTails:   "The residuals do not look normal: they have heavy tails.",
	study.FlatOrHumped: "The residuals do not look normal: they have a flat or two-humped shape.",
}

func (s *Study) findingText(d *study.Diagnosis, f study.Finding) format.Phrase {
	switch {
	case f.Kind == study.Outlier:
		return format.Words(s.outlierText(f.Rows))
	case f.Kind == study.Influential && d.Hidden != nil:
		return s.HiddenText(d.Hidden)
	case f.Kind == study.Influential:
		return s.contrastText(f.Without.Contrast, s.Name(f.Rows...)).Sentence()
	case f.Kind == study.Clustered:
		return format.Words(Join(s.clustersText(d.Clusters), "The intervals allow for that."))
	case f.Kind == study.Curve && !s.Fit.Model.HasSlope():
		return format.Phrasef("The data bend in a way that the %s does not follow: "+
			"the residuals still run above and below it in turn.", ShapeName(s.Fit.Model))
	case f.Kind == study.Curve:
		return s.bendText(f)
	case f.Kind == study.Fan:
		return format.Words(s.fanText(f.Size))
	case f.Kind == study.Serial:
		return format.Phrasef("Neighbouring residuals go together (correlation %s), "+
			"so the %s are worth only about %s independent ones.", format.Decimals(f.Size, 2),
			format.Plural(s.Fit.N, "row"), format.Count(int(math.Round(s.EffectiveRows(d)))))
	case f.Kind == study.Runs && f.Role != nil:
		return format.Phrasef("Rows of the same %s have like residuals, so p may be far too small.",
			s.noun(f.Column))
	case f.Kind == study.Runs:
		return format.Phrasef("Neighbouring rows have like residuals (correlation %s), "+
			"so p may be far too small.", s.runsLag(f.Size))
	case f.Kind == study.Intercept:
		return format.Phrasef("The data do not point to the origin: a free line has an intercept of %s, "+
			"so holding it at 0 tilts the slope.", s.Y.estimate(f.Size))
	}
	return format.Words(s.fill(forms[f.Form]))
}

func (s *Study) narrowerText(c *study.Clusters) string {
	if !c.Slope.P.OK() {
		return "Allowing for that would not widen the intervals."
	}
	return fmt.Sprintf("Allowing for that would narrow the 95%% interval to %s (%s), which is not done unasked.",
		s.RateInterval(c.Slope.CI, format.Number), format.PIs(c.Slope.P.V))
}

func (s *Study) bendText(f study.Finding) format.Phrase {
	lead, doubt := "The data bend.", ""
	if f.IsSlight() {
		lead = "The data bend slightly."
	}
	if s.IsHeld() {
		doubt = "A control may need a curve too, and the adjusted slope could then be quite different."
	}
	return format.Phrase{Long: Join(lead, forms[f.Form], doubt), Short: lead}
}

func (s *Study) runsLag(lag float64) string {
	if s.Fit.N > study.MaxRowsForRuns {
		return format.Decimals(lag, 2) + " in the first " + format.Count(study.MaxRowsForRuns)
	}
	return format.Decimals(lag, 2)
}

func (s *Study) fanText(size float64) string {
	residuals, x := "The residuals", s.AlongX().Fit.X
	if s.Fit.Model.HasPrecisions() {
		residuals = "Even with the weights, the residuals"
	}
	if !s.IsTwoValued(x) {
		end := Variable{Date: s.X.Date}.direction(size)
		return fmt.Sprintf("%s fan out: they spread more at %s values of %s.", residuals, end, s.X.Noun)
	}
	wider := x.Min
	if size > 0 {
		wider = x.Max
	}
	return fmt.Sprintf("%s spread more %s.", residuals, s.X.where(wider))
}

// DoubtsText names the conditions that the checks raise doubts about.
func (d *Diagnosis) DoubtsText() string {
	var seen []string
	for _, check := range d.Checks {
		if check.Verdict == study.Seen {
			seen = append(seen, strings.ToLower(check.Name))
		}
	}
	if len(seen) == 0 {
		return "The checks saw no clear problem."
	}
	return "The checks raise doubts about " + format.And(seen) + "."
}

// LogsText says which logarithms would suit a line; "" if none would.
func (s *Study) LogsText(logs scales.Logs) string {
	return s.fill(map[scales.Logs]string{
		{X: true}:          "The values are very skewed, and a line suits the logarithm of {x} far better.",
		{Y: true}:          "The values are very skewed, and a line suits the logarithm of {y} far better.",
		{X: true, Y: true}: "The values are very skewed, and a line suits the logarithms of both columns far better.",
	}[logs])
}

// Lurker is the finding of a column that has no role, and changes what the line seems to say; nil if there is none.
// Its time is bounded.
func (s *Study) Lurker() *Finding {
	f := s.Study.Lurker()
	if f == nil {
		return nil
	}
	column, within, pooled := s.ColumnName(f.Column), s.SlopeFigure(f.Size), s.SlopeFigure(s.Fit.Slope.V)
	text := s.fill("Both {x} and {y} trend with {time}, and any two series that do so are correlated.",
		"{time}", s.noun(f.Column))
	switch f.Kind {
	case study.Confounded:
		text = fmt.Sprintf("The trend lies mostly between the groups of %s: within them the slope is %s, not %s.",
			column, within, pooled)
	case study.Reversal:
		text = fmt.Sprintf("The groups of %s reverse the trend (Simpson's paradox): "+
			"within them the slope is %s, not %s.",
			column, format.Signed(within), format.Signed(pooled))
	}
	return &Finding{*f, text}
}
