package study

import (
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// IsWeighted reports whether the rows have weights or counts.
func (s *Study) IsWeighted() bool { return s.Fit.Model.HasWeights() }

// TypicalMiss is a fit's residual standard error for a row of the usual weight, which is in the units of y.
func TypicalMiss(f *stats.Fit) stats.Value { return f.ResidualSE.Times(1 / math.Sqrt(f.UsualWeight())) }

// FitWithout refits the other rows.
func (s *Study) FitWithout(rows ...int) stats.Fit { return stats.NewFit(s.Set.Without(rows...)) }

// FitWith is the fit if a point were added at a place on the chart; nil if it would be left out for its weight.
func (s *Study) FitWith(x, y float64) *stats.Fit {
	weight := 1.0
	if s.IsWeighted() {
		weight = s.NewWeight(x, y)
	}
	if !(weight > 0) {
		return nil
	}
	return new(stats.NewFit(s.Set.Moments().Add(x, y, weight)))
}

// StraightFit is the straight line with a free intercept through the same weighted rows, to set against the chosen fit.
func (s *Study) StraightFit() *stats.Fit { return new(stats.NewFit(s.Set.Moments().Straight())) }

// WeightedResidual is a row's residual as it would be at the mean weight, so that all should spread alike.
// Without weights for precision it is the residual itself.
func (s *Study) WeightedResidual(row int, x, y float64) float64 {
	e := s.Fit.Residual(x, y).V
	if !s.Fit.Model.HasPrecisions() || row < 0 {
		return e
	}
	return e * math.Sqrt(s.Set.Weight(row)/s.Fit.UsualWeight())
}

// WeightedResiduals is [Study.WeightedResidual] for a whole run, with NaN for the rows that are not part of it.
func (s *Study) WeightedResiduals(run points.Run, into []float64) {
	s.Fit.Residuals(into, run.X, run.Y)
	if !s.Fit.Model.HasPrecisions() {
		return
	}
	usual := s.Fit.UsualWeight()
	for i, w := range run.W {
		into[i] *= math.Sqrt(w / usual)
	}
}

// ManualFitExcess is a line's sum of squared residuals as a multiple of the least possible.
func (s *Study) ManualFitExcess(line stats.Line) stats.Value {
	return stats.Defined(s.Fit.SumOfSquares(line).V / s.Fit.SSResidual.V)
}

// Beyond is the x, a quarter of the data's width past the end nearer to a place, at which a curve's extrapolation
// is shown.
func (s *Study) Beyond(near float64) float64 {
	x, quarter := s.Fit.X, s.Fit.X.Max/4-s.Fit.X.Min/4
	if near-x.Min < x.Max-near {
		return x.Min - quarter
	}
	return x.Max + quarter
}

// Course is the ends of the data with a curve's turning points between them, in rising order of x.
func (s *Study) Course() []float64 {
	x := s.Fit.X
	turns := slices.DeleteFunc(s.Fit.TurningPoints(), func(turn float64) bool { return turn <= x.Min || turn >= x.Max })
	return slices.Concat([]float64{x.Min}, turns, []float64{x.Max})
}

// LargestGap is how far apart two fits lie at most, over the x that they share; 0 if that is only rounding.
func LargestGap(a, b *stats.Fit) (gap float64) {
	const steps = 64
	low, high := max(a.X.Min, b.X.Min), min(a.X.Max, b.X.Max)
	for i := range steps + 1 {
		x := low + (high-low)*float64(i)/steps
		gap = max(gap, math.Abs(b.Line.At(x)-a.Line.At(x)))
	}
	if gap <= 1e-12*(a.Y.Max-a.Y.Min) {
		return 0
	}
	return gap
}

// Association is the strength of r.
type Association int

// The strengths.
const (
	Negligible Association = iota
	Weak
	Moderate
	Strong
	Perfect
)

// Association judges r to three decimals, as it is shown, so that 0.700 is never moderate.
func (s *Study) Association() Association {
	switch size := math.Round(1000 * math.Abs(s.Fit.R.V)); {
	case s.Fit.Exact:
		return Perfect
	case size >= 700:
		return Strong
	case size >= 400:
		return Moderate
	case size >= 100:
		return Weak
	}
	return Negligible
}

// DoublingStretch is the stretch of x over which y, on a log scale, doubles or halves; ok is false unless
// x is on its own scale and the data are that long.
func (s *Study) DoublingStretch() (stretch float64, ok bool) {
	stretch = math.Log10(2) / math.Abs(s.Fit.Slope.V)
	return stretch, s.Analysis.LogY && !s.Analysis.LogX && stretch <= s.Fit.X.Max-s.Fit.X.Min
}
