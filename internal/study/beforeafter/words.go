package beforeafter

import (
	"cmp"
	"fmt"
	"math"

	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/stats"
)

// Lord says when the adjusted difference can be believed.
const Lord = "Trust the adjusted difference if the groups were formed by lot or by the first score. " +
	"If they differed already in other ways, neither figure shows a cause (Lord's paradox)."

// Who names the chosen: "71 or more".
func (r *Result) Who() string {
	cutOff := r.Study.X.Unit.Amount(r.Study.X.Plain(r.CutOff))
	return [...]string{Everyone: "every row", Above: cutOff + " or more", Below: cutOff + " or less"}[r.Side]
}

func (r *Result) condition() string { return r.Study.X.Noun + " of " + r.Who() }

// Parts shows the change, regression's part and the rest, rounded so that they add up.
func (r *Result) Parts() (change, fromRegression, rest string) {
	per := r.Study.Y.Per.Days
	whole, part := r.Change/per, r.FromRegression/per
	rounding := r.Unit().RoundingFor(max(math.Abs(whole), math.Abs(part), math.Abs(whole-part)))
	show := func(v float64) string { return format.Signed(r.Unit().Figure(v, rounding.Show)) }
	return show(whole), show(part), show(rounding.Round(whole) - rounding.Round(part))
}

// Gap shows a difference between two scores, without its unit.
func (r *Result) Gap(v float64) string {
	return format.Signed(r.Unit().Figure(v/r.Study.Y.Per.Days, format.Number))
}

// Unit is that of a difference.
func (r *Result) Unit() format.Measure {
	y := r.Study.Y
	if y.Log {
		return "log10 units"
	}
	return cmp.Or(y.Per.Name, y.Unit)
}

func (r *Result) withInterval(v stats.Value, i stats.Interval) string {
	if !v.OK() {
		return format.None + " (" + study.Reason(v.Why) + ")"
	}
	text := r.Unit().Difference(r.Gap(v.V))
	if !i.OK() {
		return text
	}
	return fmt.Sprintf("%s (%s interval %s)", text, format.Percent(r.Level), r.interval(i))
}

func (r *Result) interval(i stats.Interval) string {
	i.Low, i.High = i.Low/r.Study.Y.Per.Days, i.High/r.Study.Y.Per.Days
	return format.Interval(i, func(v float64) string { return format.Signed(format.Number(v)) })
}

// SplitText says how the chosen changed, and how much of that regression to the mean predicts.
func (r *Result) SplitText() string {
	s, who := r.Study, "The "+format.Plural(r.Chosen, "row")
	if r.Side != Everyone {
		who += " at " + r.Who()
	}
	mean := "a mean"
	if s.X.Log {
		mean = "a geometric mean"
	}
	change, fromRegression, rest := r.Parts()
	text := fmt.Sprintf("%s went from %s of %s to %s, a change of %s. Regression to the mean predicts %s, which leaves %s.",
		who, mean, s.X.PlainEstimate(r.FirstMean), s.Y.PlainEstimate(r.SecondMean), r.Unit().Difference(change), fromRegression, rest)
	return study.Join(text, r.BendText())
}

// BendText warns of the figures that rest on the straight line; "" unless the data bend.
func (r *Result) BendText() string {
	switch {
	case !r.bends:
		return ""
	case r.HasPopulationMean:
		return "That split and the average change rest on a straight line, and the data bend."
	}
	return "That split rests on a straight line, and the data bend."
}

// shiftText gives the shift, and the rows that it is about.
func (r *Result) shiftText() string {
	all, figure := "all "+format.Plural(r.Study.Fit.N, "row"), r.withInterval(r.Shift, r.ShiftCI)
	if len(r.Comparisons) > 0 {
		all += " of every group"
	}
	if r.HasPopulationMean {
		return "by the line of " + all + ", a row at the population's mean would change by " + figure
	}
	return all + ", chosen or not, changed on average by " + figure
}

// Verdict says whether there was a real change.
func (r *Result) Verdict() string {
	figure := r.shiftText()
	switch {
	case !r.ShiftCI.OK():
		return format.Sentence(figure + ", with no interval: " + study.Reason(r.ShiftCI.Why))
	case r.unlike() != "":
		return format.Sentence(figure + ", if the columns were one measurement")
	case r.ShiftCI.Contains(0):
		return "No real change is shown: " + figure + "."
	}
	return "There is evidence of a real change: " + figure + "."
}

// Meaning keeps the Verdict from being read as more than it is.
func (r *Result) Meaning() string {
	if r.ShiftCI.OK() && !r.ShiftCI.Contains(0) {
		return "That does not say why: time or practice can shift everyone, and only a control group can credit a treatment."
	}
	return "A change anywhere in the interval fits these data, so this is no proof that there was none."
}

// Basis says where the population's mean came from.
func (r *Result) Basis() string {
	mean := r.Study.X.EstimateWithUnit(r.Mean)
	if r.HasPopulationMean {
		return "The population's mean first score was given as " + mean + ", and the answer is only as good as that figure."
	}
	return "This takes the rows for a fair sample of the population, with a mean first score of " + mean +
		"; if they were picked for their scores, give the population's mean."
}

// Caution says why the figures may mean nothing; "" if no reason was seen.
func (r *Result) Caution() string {
	if r.LooksCutOff {
		return "The first scores look cut off, as if these rows were all chosen for them. " +
			"If so this split is wrong: give the population's mean."
	}
	if why := r.unlike(); why != "" {
		return "These columns do not look like one measurement taken twice: " + why + "."
	}
	return ""
}

// unlike gives a sign that x and y are different things. The chosen alone have a narrow x and
// a shifted y, so they are judged only by their slope.
func (r *Result) unlike() string {
	s, fit := r.Study, &r.Study.Fit
	slope, sdX, sdY := fit.Infer(0.99).Slope.CI, fit.SDX.V, fit.SDY.V
	switch {
	case s.X.Unit != "" && s.Y.Unit != "" && s.X.Unit != s.Y.Unit:
		return fmt.Sprintf("one is in %s and the other in %s", s.X.Unit, s.Y.Unit)
	case slope.High < 0:
		return "higher first scores go with lower second ones"
	case slope.Low > 1.25:
		return "the slope is " + format.Number(fit.Slope.V) + ", so scores move away from the mean"
	case r.HasPopulationMean:
		return ""
	case max(sdX, sdY) > (2+10/float64(fit.N))*min(sdX, sdY):
		return fmt.Sprintf("their standard deviations are %s and %s", format.Number(sdX/s.Y.Per.Days), format.Number(sdY/s.Y.Per.Days))
	case math.Abs(fit.MeanY.V-fit.MeanX.V) > 4*max(sdX, sdY):
		return fmt.Sprintf("their means, %s and %s, are far apart", s.X.PlainEstimate(fit.MeanX.V), s.Y.PlainEstimate(fit.MeanY.V))
	}
	return ""
}

// ComparisonText compares the groups with the first, the largest difference first; "" with no group column.
func (r *Result) ComparisonText() string {
	switch {
	case r.NoComparison != "":
		return format.Sentence("the groups cannot be compared: " + r.NoComparison)
	case r.Comparisons == nil:
		return ""
	case len(r.Comparisons) > 1:
		const mostNamed = 3
		var each []string
		for _, c := range r.Largest(mostNamed) {
			each = append(each, r.withInterval(c.Adjusted.Estimate, c.Adjusted.CI)+" in "+format.Name(c.Name))
		}
		return fmt.Sprintf("At the same first score, the change less that in %s is %s.",
			format.Name(r.Reference), format.List(each, len(r.Comparisons)))
	}
	c := r.Comparisons[0]
	return fmt.Sprintf("At the same first score, the change in %s less that in %s is %s; the naive difference is %s.",
		format.Name(c.Name), format.Name(r.Reference), r.withInterval(c.Adjusted.Estimate, c.Adjusted.CI), r.Gap(c.Plain.Estimate.V))
}

// ComparisonTable has each group's differences from the reference.
func (r *Result) ComparisonTable() study.Table {
	interval := format.Percent(r.Level) + " interval"
	t := study.Table{Headings: []string{"less " + format.Cut(format.Name(r.Reference), 12, "…"), "adjusted", interval, "naive", interval}}
	for _, c := range r.Comparisons {
		t.Rows = append(t.Rows, []string{
			format.Cut(format.Name(c.Name), 16, "…"), format.Value(c.Adjusted.Estimate, r.Gap), r.interval(c.Adjusted.CI),
			format.Value(c.Plain.Estimate, r.Gap), r.interval(c.Plain.CI),
		})
	}
	return t
}
