package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// predictionText reads a prediction, and warns outside the data.
func (s *Study) predictionText(p stats.Prediction) string {
	if !p.Y.OK() {
		return format.Sentence("no prediction: " + s.Why(p.Y.Why, &s.Fit))
	}
	text := format.Sentence(s.X.where(p.X) + ", " + s.predicted(s.Y.Resolving(p.Confidence), p.Y.V))
	if p.Extrapolation {
		text += " " + s.extrapolationText()
		if !s.Fit.Model.HasSlope() {
			text += " A straight line would give " + s.Y.EstimateWithUnit(s.StraightFit().Fitted(p.X).V) + "."
		}
	}
	return text
}

var predictionFaults = map[study.Fault]string{
	study.TooWide: "The prediction interval is wider than it need be {where}: " +
		"the rows there lie much closer to the {line} than the rest.",
	study.TooNarrow: "The prediction interval cannot be trusted {where}: " +
		"it is too narrow, and misses {missed} of the {near} nearest rows.",
	study.TooLow:  "The prediction and its interval cannot be trusted {where}: the rows there lie above the {line}.",
	study.TooHigh: "The prediction and its interval cannot be trusted {where}: the rows there lie below the {line}.",
}

// FaultName says what is wrong with an interval that has a fault.
func FaultName(fault study.Fault) string {
	if fault == study.TooWide {
		return "is too wide"
	}
	return "misses rows"
}

// PredictionCaution says what is wrong with the prediction interval at a plotted x; "" if the rows there show nothing.
func (in *Inference) PredictionCaution(x float64) string { return in.caution(in.PredictionDoubt(x)) }

// BandCaution is the worst [Inference.PredictionCaution] along the band.
func (in *Inference) BandCaution() string { return in.caution(in.BandDoubt()) }

// SolutionCaution is that of the prediction interval at a solution that has an interval.
func (in *Inference) SolutionCaution(at stats.Solution) string {
	if !at.Interval.OK() {
		return ""
	}
	return in.PredictionCaution(at.X.V)
}

func (in *Inference) caution(doubt study.Doubt) string {
	s := in.study
	switch {
	case in.HasBands() && !in.HasPredictionInterval():
		return fmt.Sprintf("A prediction interval does not apply: in a new row, %s is either %s or %s.",
			s.Y.Noun, s.Y.amount(s.Fit.Y.Min), s.Y.amount(s.Fit.Y.Max))
	case doubt.Fault == study.NoFault:
		return ""
	}
	return s.fill(predictionFaults[doubt.Fault], "{where}", "where "+s.X.Noun+" is near "+s.X.EstimateWithUnit(doubt.X),
		"{missed}", format.Count(doubt.Missed), "{near}", format.Count(doubt.Near))
}

// newRow names what a prediction interval at x is for.
func (in *Inference) newRow(x float64) string {
	if in.NewWeight != nil {
		return "one new row of weight " + format.Digits(in.WeightAt(x), 3)
	}
	return weightings[in.study.Fit.Model.Weights].newRow
}

// WeightsOffer says which weights would even out the spread; "" if none would.
func (s *Study) WeightsOffer(d *Diagnosis) string {
	column, ok := s.SuggestedWeights(&d.Diagnosis)
	if !ok {
		return ""
	}
	return s.fill("The spread grows with {x}, so weights of {weights} would give better prediction intervals.",
		"{weights}", format.Clean(column.Formula))
}

// PredictionHeadline is the prediction with the one warning that matters most; warns says whether it has one.
// Its short form leaves the prediction to the panel.
func (in *Inference) PredictionHeadline(p stats.Prediction) (text format.Phrase, warns bool) {
	text = format.Words(in.study.predictionText(p))
	switch caution := in.PredictionCaution(p.X); {
	case p.Extrapolation:
		text.Short = in.study.extrapolationText()
	case caution != "" && !in.Pending:
		return format.Phrase{Long: Join(text.Long, caution), Short: caution}, true
	}
	return text, p.Extrapolation
}

func (s *Study) extrapolationText() string {
	return fmt.Sprintf("That is an extrapolation outside the data (%s): the pattern may not hold.", s.xSpan())
}

// PredictionReport is the prediction at a plotted x with its intervals, the classical ones if those differ, and any
// caution.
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
	case s.IsBinary():
		mean = "share"
		between = func(i stats.Interval) string {
			return Variable{Unit: "%"}.Between(stats.Interval{Low: s.PercentOfRows(i.Low),
				High: s.PercentOfRows(i.High)})
		}
	case s.Y.Log:
		mean = "geometric " + mean
	}
	intervals := fmt.Sprintf("the %s confidence interval, for the %s there, is %s",
		format.Percent(in.Level), mean, between(p.Confidence))
	c := in.Classical.Predict(x)
	classical := "The textbook interval is " + between(c.Confidence)
	if in.HasPredictionInterval() {
		intervals += "; the prediction interval, for " + in.newRow(x) + ", is " + between(p.Prediction)
		classical = fmt.Sprintf("The textbook intervals are %s and %s", between(c.Confidence), between(c.Prediction))
	}
	if in.Adjusted() {
		intervals += ". " + classical
	}
	return Join(text, format.Sentence(in.withAllowance(intervals)), in.PredictionCaution(x))
}

// SolutionText reads one solution with its interval, and any cautions. The short form has no interval, and one caution.
func (in *Inference) SolutionText(at stats.Solution) format.Phrase {
	s := in.study
	target := s.Y.amount(at.Y)
	if !at.X.OK() {
		return format.Phrasef("No %s gives %s: %s.", s.X.quantity(), target, s.Why(at.X.Why, &s.Fit))
	}
	var places []string
	for _, x := range in.Alike(at) {
		places = append(places, s.X.Resolving(at.Interval).EstimateWithUnit(x))
	}
	text := fmt.Sprintf("The %s reaches %s where %s is %s", s.Shape(), target, s.X.Noun, strings.Join(places, " or "))
	if len(places) > 1 {
		text += ", which cannot be told apart"
	}
	short, outside, caution := text+".", in.outsideText(at), in.SolutionCaution(at)
	switch {
	case in.Pending:
		text, caution = short, ""
	case at.Interval.OK():
		text += fmt.Sprintf("; for %s that reads %s, the %s interval is %s.",
			in.newRow(at.X.V), target, format.Percent(in.Level), s.X.Between(at.Interval))
	default:
		text += "; there is no interval, as " + Reason(at.Interval.Why) + "."
	}
	return format.Phrase{Long: Join(text, outside, caution), Short: Join(short, cmp.Or(outside, caution))}
}

func (in *Inference) outsideText(at stats.Solution) string {
	if s := in.study; at.Extrapolation {
		return s.extrapolationText()
	} else if in.LeavesData(at) {
		return fmt.Sprintf("The interval runs outside the data (%s), where the %s may not hold.", s.xSpan(), s.Shape())
	}
	return ""
}

// SolutionTexts reads every solution; those that cannot be told apart share a sentence.
func (in *Inference) SolutionTexts() (texts []string) {
	for _, at := range in.Solutions() {
		texts = append(texts, in.SolutionText(at).Long)
	}
	return slices.Compact(texts)
}

// SolutionsReport is each solution, and then what holds for all their intervals.
func (in *Inference) SolutionsReport() []string {
	if !in.SolvesWithInterval() {
		return in.SolutionTexts()
	}
	method := "An interval runs between the places where the prediction band crosses that value"
	if in.Adjusted() {
		method += ", " + Allowing(in.Method)
	}
	return append(in.SolutionTexts(), method+".")
}
