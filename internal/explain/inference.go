package explain

import (
	"cmp"
	"fmt"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Inference is the tests and intervals that suit the data, with their sentences.
type Inference struct {
	study.Inference
	study     *Study
	diagnosis *study.Diagnosis
}

// Infer uses the method that the study's diagnosis chose. It takes constant time.
func (s *Study) Infer(d *Diagnosis, level float64) *Inference {
	return &Inference{*s.Study.Infer(&d.Diagnosis, level), s, &d.Diagnosis}
}

// MethodName labels a method's figures in a table.
func MethodName(method stats.Method) string {
	if method == stats.HC3 {
		return "HC3"
	}
	return string(method)
}

// MethodLabel is MethodName in a first course's words, for a sentence, a panel or a key.
func MethodLabel(method stats.Method) string {
	return cmp.Or(allowedFor[method], "textbook")
}

var allowedFor = map[stats.Method]string{
	stats.HC3: "unequal spread", stats.Serial: "serial correlation", stats.Cluster: "clusters",
}

// Allowing says what a method other than the classical one allows for.
func Allowing(method stats.Method) string {
	return "allowing for " + allowedFor[method]
}

// withAllowance puts any allowance before a phrase.
func (in *Inference) withAllowance(phrase string) string {
	if in.Adjusted() {
		return Allowing(in.Method) + ", " + phrase
	}
	return phrase
}

// MethodText says why an adjusted method is used.
func (in *Inference) MethodText() string {
	why := "The spread is unequal, which the classical standard errors do not allow for and HC3 does."
	switch in.Method {
	case stats.Cluster:
		why = "Rows of one cluster go together, which the classical standard errors do not allow for. The cluster " +
			"one comes from leaving out each in turn, and its t has " + format.Plural(int(in.DF), "degree") +
			" of freedom."
	case stats.Serial:
		why = "Neighbouring rows of a series may go together, which the classical standard errors do not allow for. " +
			"The serial one does, and its t has " + format.Digits(in.DF, 3) + " degrees of freedom."
	}
	if !in.study.Fit.Model.HasSlope() {
		return why + " The sentences and bands allow for that. The figures here are classical, " +
			"but for the rows that name the method."
	}
	return why + " The sentences use the last row of this table. The other figures here are classical, " +
		"as in a textbook."
}

// PlainVerdict says whether chance could give the slope. Its caller gives R² nearby, and names any allowance.
func (in *Inference) PlainVerdict() string {
	s, p := in.study, in.Slope.P
	if !s.Fit.Model.HasSlope() {
		return in.againstLine()
	}
	if !p.OK() {
		return "the slope cannot be tested: " + s.Why(p.Why, &s.Fit)
	}
	verdict := "a slope of 0 is within what chance would give"
	if in.FindsSlope() {
		verdict = "if the true slope were 0, chance alone would rarely give a slope this far from 0"
	}
	return verdict + " (" + format.PIs(p.V) + ")"
}

// TestText reads the slope's test. A p-value always comes with R².
func (in *Inference) TestText() string {
	if !in.Slope.P.OK() {
		return format.Sentence(in.PlainVerdict())
	}
	return format.Sentence(in.withAllowance(in.PlainVerdict()) + "; " + RSquaredIs(&in.study.Fit))
}

// IntervalText gives the slope with its interval; "" if there is no test.
func (in *Inference) IntervalText() string {
	if !in.Slope.P.OK() {
		return ""
	}
	s := in.study
	return fmt.Sprintf("The slope is %s, with a %s interval of %s.",
		s.slopeInUnits(s.rate(in.Slope.Estimate.V), in.rounded),
		format.Percent(in.Level), s.RateInterval(in.Slope.CI, in.rounded))
}

func (in *Inference) rounded(v float64) string { return format.Digits(v, digitsFor(in.Slope.CI)) }

// TextbookText follows the slope's interval with the classical one; "" if that is the same.
func (in *Inference) TextbookText() string {
	if !in.Slope.P.OK() || !in.Adjusted() {
		return ""
	}
	cause := allowedFor[in.Method]
	if in.Method == stats.HC3 && !in.diagnosis.Has(study.Fan) && in.diagnosis.Has(study.Influential) {
		cause = "how few rows decide the slope"
	}
	return fmt.Sprintf("That allows for %s, which the textbook's interval of %s (%s) does not.", cause,
		in.study.RateInterval(in.Classical.Slope.CI, in.rounded), format.PIs(in.Classical.Slope.P.V))
}

// Headline is the one line that says why an adjusted interval is used, beside the classical one.
func (in *Inference) Headline() string {
	s := in.study
	if !s.Fit.Model.HasSlope() {
		return in.AgainstLineText()
	}
	return format.Sentence(fmt.Sprintf("%s, the %s's %s interval is %s%s; the textbook's is %s",
		Allowing(in.Method), s.SlopeNoun(), format.Percent(in.Level),
		s.RateInterval(in.Slope.CI, format.Number), s.RateUnit(), s.RateInterval(in.Classical.Slope.CI, format.Number)))
}

// OneSidedText gives the one-sided p-values, which must be defined.
func (in *Inference) OneSidedText() string {
	// The two add up to 1, so the larger takes its digits from the smaller.
	small := min(in.Slope.PGreater.V, in.Slope.PLess.V)
	greater, less := format.Is("p", format.P(small)), "p > 0.9999"
	if small >= 1e-4 {
		less = "p = " + format.Datum(1-significant(small, 4))
	}
	if in.Slope.PGreater.V > in.Slope.PLess.V {
		greater, less = less, greater
	}
	lead := "One-sided"
	if in.Adjusted() {
		lead += " and " + Allowing(in.Method)
	}
	return fmt.Sprintf("%s, %s for a slope above 0, and %s for one below.", lead, greater, less)
}

// testText gives a classical slope's interval and p by an allowance's method, and then the classical ones if those
// differ.
func (s *Study) testText(classical stats.Coefficient, a stats.Allowance, level float64) string {
	figures := func(c stats.Coefficient) string {
		return s.RateInterval(c.CI, format.Number) + ", " + format.PIs(c.P.V)
	}
	interval := format.Percent(level) + " interval "
	if a.IsClassical() {
		return "textbook " + interval + figures(classical)
	}
	return interval + figures(a.Apply(classical, level)) + ", " + Allowing(a.Method) + "; textbook " +
		figures(classical)
}

// RIntervalText gives Fisher's interval for r; "" if the fit has no r.
func (in *Inference) RIntervalText() string {
	template := "The %s interval for r is %s."
	switch {
	case !in.study.Fit.Model.HasR():
		return ""
	case !in.RCI.OK():
		return format.Sentence("r has no interval: " + Reason(in.RCI.Why))
	case in.Adjusted():
		template = "The textbook %s interval for r is %s."
	}
	return fmt.Sprintf(template, format.Percent(in.Level), format.Interval(in.RCI, format.Unit))
}

// ClusterWorking works out the slope's standard error under clusters; "" for any other method.
func (in *Inference) ClusterWorking() string {
	if in.Method != stats.Cluster || !in.Slope.SE.OK() {
		return ""
	}
	s, count := in.study, in.Clusters().Count
	se := s.rate(in.Slope.SE.V)
	return fmt.Sprintf("With b' the slope without each of the G = %d clusters by %s in turn, "+
		"SE = √((G-1)/G × Σ(b'-b)²) = √(%d/%d × %s) = %s, on G-1 = %d degrees of freedom.",
		count, s.noun(in.Clusters().Column), count-1, count,
		format.Digits(se*se*float64(count)/float64(count-1), 6), format.Number(se), count-1)
}
