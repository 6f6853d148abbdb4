package explain

import (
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
		text += fmt.Sprintf(" That is an extrapolation outside the data (%s): the pattern may not hold.", s.xSpan())
		if !s.Fit.Model.HasSlope() {
			text += " A straight line would give " + s.Y.EstimateWithUnit(s.StraightFit().Fitted(p.X).V) + "."
		}
	}
	return text
}

var predictionDoubts = map[study.FindingKind]string{
	study.Curve:     "Predictions and their intervals cannot be trusted: the data bend.",
	study.Intercept: "Predictions and their intervals cannot be trusted: the data do not point to the origin.",
	study.Serial:    "The prediction interval cannot be trusted: it ignores where the series last stood.",
	study.Fan: "The prediction interval cannot be trusted: " +
		"it is too narrow where the points spread widely, and too wide elsewhere.",
	study.Outlier:   "The prediction interval cannot be trusted: rows far off the {line} distort it.",
	study.NonNormal: "The prediction interval cannot be trusted: it supposes normal residuals, and these are not.",
}

// PredictionCaution says why a prediction interval cannot be trusted; "" if the checks saw no reason.
func (in *Inference) PredictionCaution() string {
	switch s := in.study; {
	case !in.HasBands():
		return ""
	case !in.HasPredictionInterval():
		return fmt.Sprintf("A prediction interval does not apply: in a new row, %s is either %s or %s.",
			s.Y.Noun, s.Y.amount(s.Fit.Y.Min), s.Y.amount(s.Fit.Y.Max))
	case in.PredictionDoubt() == study.Curve && !s.Fit.Model.HasSlope():
		return "Predictions and their intervals cannot be trusted: " +
			"the data bend in a way that the curve does not follow."
	}
	return in.study.fill(predictionDoubts[in.PredictionDoubt()])
}

// PredictionHeadline is the prediction with the one warning that matters most; warns says whether it has one.
func (in *Inference) PredictionHeadline(p stats.Prediction) (text string, warns bool) {
	text = in.study.predictionText(p)
	if p.Extrapolation || in.Pending || in.PredictionCaution() == "" {
		return text, p.Extrapolation
	}
	return text + " " + in.PredictionCaution(), true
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
	classical := "The classical interval is " + between(in.Classical.Predict(x).Confidence)
	if in.HasPredictionInterval() {
		c := in.Classical.Predict(x)
		intervals += "; the prediction interval, for " + weightings[s.Fit.Model.Weights].newRow +
			", is " + between(p.Prediction)
		classical = fmt.Sprintf("The classical intervals are %s and %s", between(c.Confidence), between(c.Prediction))
	}
	if in.Adjusted() {
		intervals = in.Allowance() + ", " + intervals + ". " + classical
	}
	return Join(text, format.Sentence(intervals), in.PredictionCaution())
}

// SolutionText reads one solution with its interval, and warns outside the data.
func (in *Inference) SolutionText(at stats.Solution) string {
	s := in.study
	target := s.Y.amount(at.Y)
	if !at.X.OK() {
		return format.Sentence(fmt.Sprintf("no %s gives %s: %s", s.X.quantity(), target, s.Why(at.X.Why, &s.Fit)))
	}
	var places []string
	for _, x := range in.Alike(at) {
		places = append(places, s.X.Resolving(at.Interval).EstimateWithUnit(x))
	}
	text := fmt.Sprintf("The %s reaches %s where %s is %s", s.Shape(), target, s.X.Noun, strings.Join(places, " or "))
	if len(places) > 1 {
		text += ", which cannot be told apart"
	}
	switch {
	case in.Pending:
		text += "."
	case at.Interval.OK():
		text += fmt.Sprintf("; for %s that reads %s, the %s interval is %s.",
			weightings[s.Fit.Model.Weights].newRow, target, format.Percent(in.Level), s.X.Between(at.Interval))
	default:
		text += "; there is no interval, as " + Reason(at.Interval.Why) + "."
	}
	if at.Extrapolation {
		text += fmt.Sprintf(" That is an extrapolation outside the data (%s).", s.xSpan())
	} else if in.LeavesData(at) {
		text += fmt.Sprintf(" It runs outside the data (%s), where the %s may not hold.", s.xSpan(), s.Shape())
	}
	return text
}

// SolutionTexts reads every solution; those that cannot be told apart share a sentence.
func (in *Inference) SolutionTexts() (texts []string) {
	for _, at := range in.Solutions() {
		texts = append(texts, in.SolutionText(at))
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
		method += ", " + in.Allowance()
	}
	return append(in.SolutionTexts(), Join(method+".", in.PredictionCaution()))
}
