package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Targets is the values of y that the analysis solves for, in the column's own units.
func (s *Study) Targets() []float64 {
	if s.Analysis.Solve == "" {
		return nil
	}
	targets, _ := s.Analysis.Targets(s.Table) // the analysis has passed Check
	return targets
}

// Solutions reads the fit backwards at each target, on the plotted scales.
func (in *Inference) Solutions() (all []stats.Solution) {
	for _, y := range in.study.Targets() {
		all = append(all, in.Solve(in.study.PlottedY(y))...)
	}
	return all
}

// Solve gives no interval where there is no prediction band.
func (in *Inference) Solve(y float64) []stats.Solution { return in.SolveBy(&in.Inference, y) }

// SolveBy is Solve by one of the inference's two methods.
func (in *Inference) SolveBy(method *stats.Inference, y float64) []stats.Solution {
	solutions := method.Solve(y)
	for i := range solutions {
		if solutions[i].X.OK() && !in.HasPredictionInterval() {
			solutions[i].Interval.Why = stats.NoBand
		}
	}
	return solutions
}

// SolutionText reads one solution with its interval, and warns outside the data.
func (in *Inference) SolutionText(at stats.Solution) string {
	s := in.study
	target := s.Y.amount(at.Y)
	if !at.X.OK() {
		return format.Sentence(fmt.Sprintf("no %s gives %s: %s", s.X.quantity(), target, s.Why(at.X.Why, &s.Fit)))
	}
	var places []string
	for _, x := range in.alike(at) {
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
			s.newRow(), target, format.Percent(in.Level), s.X.Between(at.Interval))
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

// alike is the x of a solution and of any others for the same y that lie in its interval, in rising order.
func (in *Inference) alike(at stats.Solution) (xs []float64) {
	if in.Pending || !at.Interval.OK() || in.study.Fit.Model.HasSlope() {
		return []float64{at.X.V}
	}
	for _, other := range in.Solve(at.Y) {
		if other.X == at.X || at.Interval.Contains(other.X.V) {
			xs = append(xs, other.X.V)
		}
	}
	return xs
}

// LeavesData reports whether a solution's interval runs beyond the data's x.
func (in *Inference) LeavesData(at stats.Solution) bool {
	x := &in.study.Fit.X
	return !in.Pending && at.Interval.OK() && !in.study.Fit.Exact && (at.Interval.Low < x.Min || at.Interval.High > x.Max)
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
	items := in.SolutionTexts()
	if !slices.ContainsFunc(in.Solutions(), func(at stats.Solution) bool { return at.Interval.OK() }) {
		return items
	}
	method := "An interval runs between the places where the prediction band crosses that value"
	if in.Adjusted() {
		method += ", " + in.Allowance()
	}
	return append(items, Join(method+".", in.PredictionCaution()))
}

// newRow is what a prediction interval is for.
func (s *Study) newRow() string {
	return map[stats.Weighting]string{
		stats.Unweighted: "one new row", stats.Precision: "one new row of average weight", stats.Frequency: "one new case",
	}[s.Fit.Model.Weights]
}

// Unplotted puts a plotted value into the column's own units.
func (v Variable) Unplotted(value stats.Value) stats.Value {
	if !v.Log || !value.OK() {
		return value
	}
	return stats.Defined(math.Pow(10, value.V))
}

// UnplottedInterval is Unplotted for both ends.
func (v Variable) UnplottedInterval(i stats.Interval) stats.Interval {
	if !i.OK() {
		return i
	}
	low, high := v.Unplotted(stats.Defined(i.Low)), v.Unplotted(stats.Defined(i.High))
	return stats.Interval{Low: low.V, High: high.V, Why: cmp.Or(low.Why, high.Why)}
}
