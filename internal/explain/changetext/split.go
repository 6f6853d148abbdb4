package changetext

import (
	"cmp"
	"fmt"
	"math"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Part is the chosen's change, or a piece of it.
type Part struct {
	stats.Coefficient
	Name, Figure string
}

// Parts is the chosen's own change, what everyone shared if that can be told, regression's part, and then their whole
// change. The figures are rounded so that they add up.
func (r *Result) Parts() []Part {
	parts := []Part{{Coefficient: r.Extra, Name: "their own"}, {Coefficient: r.Shift, Name: "everyone"}}
	if !r.HasStep() {
		parts = []Part{{Coefficient: r.Shift, Name: "the rest"}}
		if r.Chosen < r.Study.Fit.N { // the line need not pass through their means
			parts[0].Coefficient = stats.Estimate(r.Rest(), 0, 0, r.Level)
		}
	}
	rounding, per := r.rounding(), r.Study.Y.Per.Days
	left := rounding.Round(r.Change / per)
	for i, part := range parts {
		parts[i].Figure, left = r.Gap(part.Estimate.V), left-rounding.Round(part.Estimate.V/per)
	}
	name := "to mean"
	if !r.FallsBack() {
		name = "slope"
	}
	return append(parts, Part{r.FromRegression, name, r.Gap(left * per)},
		Part{stats.Estimate(r.Change, 0, 0, r.Level), "change", r.Gap(r.Change)})
}

// rounding is that of all differences. It gives the largest part three digits, and the chosen's own margin two.
func (r *Result) rounding() format.Rounding {
	per := r.Study.Y.Per.Days
	largest := max(math.Abs(r.Change), math.Abs(r.FromRegression.Estimate.V), math.Abs(r.Shift.Estimate.V)) * 10
	if se := r.Own().SE; se.V > largest/1e6 {
		largest = min(largest, 200*se.V)
	}
	return r.Unit().RoundingFor(largest / per)
}

// Gap shows a difference between two scores, without its unit.
func (r *Result) Gap(v float64) string { return format.Signed(r.Size(v)) }

// Size is Gap without a plus.
func (r *Result) Size(v float64) string {
	return r.Unit().Figure(v/r.Study.Y.Per.Days, r.rounding().Show)
}

// Unit is that of a difference.
func (r *Result) Unit() format.Measure {
	y := r.Study.Y
	if y.Log {
		return "log10 units"
	}
	return cmp.Or(y.Per.Name, y.Unit)
}

func (r *Result) withInterval(c stats.Coefficient) string {
	if !c.Estimate.OK() {
		return format.None + " (" + explain.Reason(c.Estimate.Why) + ")"
	}
	text, level := r.Unit().Difference(r.Gap(c.Estimate.V)), format.Percent(r.Level)
	switch {
	case !c.CI.OK() && r.Clusters != nil:
		return text + " (too few clusters for an interval)"
	case !c.CI.OK():
		return text + " (no interval, as " + explain.Reason(c.CI.Why) + ")"
	case r.Clusters != nil:
		return fmt.Sprintf("%s (%s interval %s, allowing for clusters)", text, level, format.Interval(c.CI, r.Gap))
	}
	return fmt.Sprintf("%s (%s interval %s)", text, level, format.Interval(c.CI, r.Gap))
}

// SplitText says how the chosen changed, and gives the parts.
func (r *Result) SplitText() string {
	s, chosen, parts := r.Study, "The "+format.Plural(r.Chosen, "row"), r.Parts()
	if r.Side != beforeafter.Everyone {
		chosen += " at " + who(s, r.Question)
	}
	mean := "a mean"
	if s.X.Log {
		mean = "a geometric mean"
	}
	source, rest := "regression to the mean", " and "+parts[0].Figure+" from all else"
	if !r.FallsBack() {
		source = "the slope"
	}
	if r.HasStep() {
		rest = ", " + parts[1].Figure + " shared by everyone and " + parts[0].Figure + " of their own"
	}
	return fmt.Sprintf("%s went from %s of %s to %s. That change of %s is %s from %s%s.",
		chosen, mean, s.X.PlainEstimate(r.FirstMean), s.Y.PlainEstimate(r.SecondMean),
		r.Unit().Difference(r.Gap(r.Change)), parts[len(parts)-2].Figure, source, rest)
}

// ShapeText says how the data depart from a straight line that falls back; "" if they do not.
func (r *Result) ShapeText() string {
	var texts []string
	if !r.FallsBack() {
		texts = append(texts, "No falling back is seen: the slope is "+format.Number(r.Slope+1)+
			", so extreme scores stay as extreme, or more.")
	}
	if r.Bends {
		texts = append(texts, "That split rests on a straight line, and the data bend.")
	}
	if r.ExtraWithBend != nil && r.Doubt != beforeafter.NotWithBend {
		texts = append(texts, "Beside a curve, their own change is "+r.withInterval(*r.ExtraWithBend)+".")
	}
	return explain.Join(texts...)
}

var doubts = map[beforeafter.Doubt]string{
	beforeafter.NotInLogs:  "The scores show a change of %s, but their logarithms do not.",
	beforeafter.OnlyInLogs: "Their own change is %s, but the logarithms do show one.",
	beforeafter.SharedInLogs: "Their own change is %s, and everyone's shift does not show in the " +
		"logarithms.",
}

// VerdictText says first whether the chosen really changed.
func (r *Result) VerdictText() format.Phrase {
	own := r.withInterval(r.Own())
	switch {
	case !r.Own().CI.OK() || r.Caution() != "":
		return format.Phrasef("No verdict can be given. The change beyond regression to the mean would be %s.", own)
	case r.Doubt == beforeafter.NotWithBend:
		return format.Phrasef("The verdict depends on the shape. Their own change is %s beside a line, "+
			"but %s beside a curve.",
			format.Phrase{Long: own, Short: r.Gap(r.Extra.Estimate.V)}, r.withInterval(*r.ExtraWithBend))
	case r.Verdict == beforeafter.DependsOnScale:
		return format.Phrasef("The verdict depends on the scale. "+doubts[r.Doubt], own)
	case r.Verdict == beforeafter.ChosenChanged && r.HasStep():
		return format.Phrasef("The chosen really changed. Their own change%s is %s.",
			format.Phrase{Long: ", beyond regression to the mean and what everyone shared,"}, own)
	case r.Verdict == beforeafter.ChosenChanged:
		return format.Phrasef("They changed by %s beyond regression to the mean. %s", own, format.Phrase{
			Long:  "With only the chosen here, that may be a change that everyone shared.",
			Short: "Everyone else may have too."})
	case r.Verdict == beforeafter.AllChanged:
		return format.Phrasef("Their own change could be chance: %s. Everyone shifted, by about %s.", own,
			format.Phrase{Long: r.withInterval(r.Shift), Short: r.Gap(r.Shift.Estimate.V)})
	}
	return format.Phrasef("No real change is shown. Beyond regression to the mean, the chosen changed by %s.", own)
}

// Meaning keeps the verdict from being read as more than it is.
func (r *Result) Meaning() string {
	switch {
	case r.Verdict == beforeafter.DependsOnScale:
		return "Skewed or bending scores can pass for a change, so only a control group would settle it."
	case r.Verdict != beforeafter.ChosenChanged:
		return "A change anywhere in the interval fits these data, so this is no proof that there was none."
	case r.HasStep():
		return "That supposes that one straight line would have run through the cut-off; a control group would not."
	}
	return "That does not say why: time or practice can shift everyone, " +
		"and only a control group can credit a treatment."
}
