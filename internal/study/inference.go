package study

import (
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Inference is the tests and intervals that suit the data. Sentences, headlines
// and bands all use it.
type Inference struct {
	stats.Inference
	// Classical is the textbook's, which is the same unless Adjusted.
	Classical stats.Inference
	// Pending is set by a caller whose diagnosis is not yet of these very points. No figure should then be shown.
	Pending bool

	study     *Study
	diagnosis *Diagnosis
}

// Infer uses the method that the study's diagnosis chose. It takes constant time.
func (s *Study) Infer(d *Diagnosis, level float64) *Inference {
	in := &Inference{Classical: s.Fit.Infer(level), study: s, diagnosis: d}
	switch {
	case d.memory != nil:
		in.Inference = s.Fit.InferSerial(level, d.memory.EffectiveRows(2))
	case d.unequal:
		in.Inference = s.Fit.InferHC3(level, d.shape)
	default:
		in.Inference = in.Classical
	}
	return in
}

// DoubtsIndependence reports whether neighbouring rows go together, and the method does not allow for it.
func (in *Inference) DoubtsIndependence() bool { return in.diagnosis != nil && in.diagnosis.Has(Runs) }

// Adjusted reports whether the method is other than the classical one.
func (in *Inference) Adjusted() bool { return in.Method != stats.Classical }

// TooFewRows reports whether a series is worth only two or three independent rows.
// Its interval is then so wide that it says nothing, and sentences do not quote it.
func (in *Inference) TooFewRows() bool { return tooFewRows(in.Method, in.DF) }

func tooFewRows(method stats.Method, df float64) bool { return method == stats.Serial && df < 1.5 }

// MethodName labels the method's figures in a table or a key.
func (in *Inference) MethodName() string {
	if in.Method == stats.HC3 {
		return "HC3"
	}
	return string(in.Method)
}

// Allowance says what an adjusted method allows for.
func (in *Inference) Allowance() string {
	if in.Method == stats.HC3 {
		return allowing(in.Method) + " (HC3)"
	}
	return allowing(in.Method)
}

// MethodText says why an adjusted method is used.
func (in *Inference) MethodText() string {
	why := "The spread is unequal, which the classical standard errors do not allow for and HC3 does."
	if in.Method == stats.Serial {
		why = "Neighbouring residuals go together, so the classical standard errors are too small; " +
			"the serial one counts only the effective rows, which leave " + format.Digits(in.DF, 3) + " degrees of freedom."
	}
	if !in.study.Fit.Model.HasSlope() {
		return why + " The sentences and bands allow for that. The figures here are classical, but for the rows that name the method."
	}
	return why + " The sentences use the last row of this table. The other figures here are classical, as in a textbook."
}

// Verdict says whether chance could give the slope. Its caller gives R² nearby.
func (in *Inference) Verdict() string {
	s, p := in.study, in.Slope.P
	if !s.Fit.Model.HasSlope() {
		return strings.TrimSuffix(in.AgainstLineText(), ".")
	}
	if !p.OK() {
		return "the slope cannot be tested: " + s.Why(p.Why, &s.Fit)
	}
	if in.TooFewRows() {
		return "the series has too few independent rows to tell a trend from random drift"
	}
	verdict := "a slope of 0 is within what chance would give"
	if in.FindsSlope() {
		verdict = "if the true slope were 0, chance alone would rarely give one this far from it"
	}
	if in.Adjusted() {
		verdict = in.Allowance() + ", " + verdict
	}
	return verdict + " (" + format.PIs(p.V) + ")"
}

// FindsSlope reports whether the Verdict on a line is that chance would rarely give its slope.
func (in *Inference) FindsSlope() bool {
	return in.Slope.P.OK() && in.Slope.P.V < 1-in.Level && !in.TooFewRows()
}

// TestText reads the slope's test. A p-value always comes with R².
func (in *Inference) TestText() string {
	r2 := in.study.Fit.RSquared
	if !in.Slope.P.OK() {
		return format.Sentence(in.Verdict())
	}
	if in.Adjusted() { // its verdict is long already
		return format.Sentence(in.Verdict() + "; " + format.Is(in.study.RSquaredName(), format.Unit(r2.V)))
	}
	return format.Sentence(fmt.Sprintf("%s, and the line accounts for %s of the variation (%s)",
		in.Verdict(), format.Percent(r2.V), format.Is(in.study.RSquaredName(), format.Unit(r2.V))))
}

// IntervalText gives the slope with its interval, and the classical one if that differs; "" if there is no test.
func (in *Inference) IntervalText() string {
	if !in.Slope.P.OK() {
		return ""
	}
	s, digits := in.study, digitsFor(in.Slope.CI)
	form := func(v float64) string { return format.Digits(v, digits) }
	if in.TooFewRows() {
		return fmt.Sprintf("The slope is %s. Its classical %s interval, %s (%s), supposes independent rows and is too narrow.",
			s.slopeInUnits(s.rate(in.Slope.Estimate.V), format.Number), format.Percent(in.Level),
			s.RateInterval(in.Classical.Slope.CI, format.Number), format.PIs(in.Classical.Slope.P.V))
	}
	text := fmt.Sprintf("The slope is %s, with a %s interval of %s",
		s.slopeInUnits(s.rate(in.Slope.Estimate.V), form), format.Percent(in.Level), s.RateInterval(in.Slope.CI, form))
	if in.Adjusted() {
		text += fmt.Sprintf("; the classical interval is %s (%s)",
			s.RateInterval(in.Classical.Slope.CI, form), format.PIs(in.Classical.Slope.P.V))
	}
	return text + "."
}

// Headline is the one line that says why an adjusted interval is used, beside the classical one.
func (in *Inference) Headline() string {
	s := in.study
	if !s.Fit.Model.HasSlope() {
		return in.AgainstLineText()
	}
	if in.TooFewRows() {
		return format.Sentence(in.Verdict())
	}
	return format.Sentence(fmt.Sprintf("%s, the slope's %s interval is %s%s; the classical one is %s",
		in.Allowance(), format.Percent(in.Level),
		s.RateInterval(in.Slope.CI, format.Number), s.RateUnit(), s.RateInterval(in.Classical.Slope.CI, format.Number)))
}

// OneSidedText gives the one-sided p-values, which must be defined.
func (in *Inference) OneSidedText() string {
	// The two add up to 1, so the larger takes its digits from the smaller.
	small := min(in.Slope.PGreater.V, in.Slope.PLess.V)
	greater, less := format.PIs(small), "p > 0.9999"
	if small >= 1e-4 {
		less = "p = " + format.Datum(1-significant(small, 4))
	}
	if in.Slope.PGreater.V > in.Slope.PLess.V {
		greater, less = less, greater
	}
	lead := "One-sided"
	if in.Adjusted() {
		lead += " and " + in.Allowance()
	}
	return fmt.Sprintf("%s, %s for a slope above 0, and %s for one below.", lead, greater, less)
}

// HasBands reports whether the fit has intervals at all.
func (in *Inference) HasBands() bool { return in.study.Fit.ResidualSE.OK() }

// HasPredictionInterval reports whether an interval for one new row means anything. It does not if y has two values.
func (in *Inference) HasPredictionInterval() bool { return !in.study.isBinary() }

// PredictionCaution says why a prediction interval cannot be trusted; "" if the checks saw no reason.
func (in *Inference) PredictionCaution() string {
	s, d := in.study, in.diagnosis
	const doubt = "The prediction interval cannot be trusted: "
	switch {
	case !s.Fit.ResidualSE.OK():
		return ""
	case s.isBinary():
		return fmt.Sprintf("A prediction interval does not apply: in a new row, %s is either %s or %s.",
			s.Y.Noun, s.Y.amount(s.Fit.Y.Min), s.Y.amount(s.Fit.Y.Max))
	case d.Has(Curve) && !s.Fit.Model.HasSlope():
		return "Predictions and their intervals cannot be trusted: the data bend in a way that the curve does not follow."
	case d.Has(Curve):
		return "Predictions and their intervals cannot be trusted: the data bend."
	case d.Has(Intercept):
		return "Predictions and their intervals cannot be trusted: the data do not point to the origin."
	case d.Has(Serial):
		return doubt + "it ignores where the series last stood."
	case d.unequal || d.Has(Fan):
		return doubt + "it is too narrow where the points spread widely, and too wide elsewhere."
	case d.Has(Outlier), d.Hidden != nil:
		return doubt + "rows far off the " + s.Shape() + " distort it."
	case d.Has(NonNormal):
		return doubt + "it supposes normal residuals, and these are not."
	}
	return ""
}

// PredictionHeadline is the prediction with the one warning that matters most; warns says whether it has one.
func (in *Inference) PredictionHeadline(p stats.Prediction) (text string, warns bool) {
	text = in.study.predictionText(p)
	if p.Extrapolation || in.Pending || in.PredictionCaution() == "" {
		return text, p.Extrapolation
	}
	return text + " " + in.PredictionCaution(), true
}

// PredictionReport is the prediction at a plotted x with its intervals, the classical ones if those differ, and any caution.
func (in *Inference) PredictionReport(x float64) string {
	s, p := in.study, in.Predict(x)
	text := s.predictionText(p)
	switch {
	case !p.Y.OK():
		return text
	case !p.Confidence.OK():
		return text + " " + format.Sentence("there are no intervals: "+Reason(p.Confidence.Why))
	}
	mean, between := "mean "+s.Y.quantity(), s.Y.Between
	switch {
	case s.isBinary():
		mean = "share"
		between = func(i stats.Interval) string {
			return Variable{Unit: "%"}.Between(stats.Interval{Low: s.percentOfRows(i.Low), High: s.percentOfRows(i.High)})
		}
	case s.Y.Log:
		mean = "geometric " + mean
	}
	intervals := fmt.Sprintf("the %s confidence interval, for the %s there, is %s", format.Percent(in.Level), mean, between(p.Confidence))
	classical := "The classical interval is " + between(in.Classical.Predict(x).Confidence)
	if in.HasPredictionInterval() {
		c := in.Classical.Predict(x)
		intervals += "; the prediction interval, for " + s.newRow() + ", is " + between(p.Prediction)
		classical = fmt.Sprintf("The classical intervals are %s and %s", between(c.Confidence), between(c.Prediction))
	}
	if in.Adjusted() {
		intervals = in.Allowance() + ", " + intervals + ". " + classical
	}
	return Join(text, format.Sentence(intervals), in.PredictionCaution())
}

// hc3Disagrees reports whether HC3's standard error exceeds the classical one by more than chance gives, and by a quarter.
func hc3Disagrees(shape *stats.Shape, n int) bool { return beyondChance(shape.HC3Ratio(), n) }

func beyondChance(ratio stats.Value, n int) bool {
	return n >= 10 && ratio.OK() && ratio.V > max(1.25, 1+2/math.Sqrt(float64(n))+6/float64(n))
}
