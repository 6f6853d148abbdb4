package study

import (
	"slices"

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

// Alike is the x of a solution and of any others for the same y that lie in its interval, in rising order.
func (in *Inference) Alike(at stats.Solution) (xs []float64) {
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
	return !in.Pending && at.Interval.OK() && !in.study.Fit.Exact &&
		(at.Interval.Low < x.Min || at.Interval.High > x.Max)
}

// SolvesWithInterval reports whether any solution has an interval.
func (in *Inference) SolvesWithInterval() bool {
	return slices.ContainsFunc(in.Solutions(), func(at stats.Solution) bool { return at.Interval.OK() })
}
