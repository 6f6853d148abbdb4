package beforeafter

import (
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// Split is the parts of the chosen's change. With everyone in the data it is R's lm(y - x ~ I(x - μ) + chosen): the
// chosen have a step of their own, so that a treatment cannot bend the line that predicts them, and the three parts add
// up to their change. With only the chosen there is one line and no Extra.
type Split struct {
	Mean float64 // μ, the population's mean first score
	// Slope is that of the change on the first score, which is that of the second score less 1.
	Slope, SlopeSE float64
	// FromRegression is Slope·(the chosen's first mean − μ), Shift the change at μ, and Extra the step.
	FromRegression, Shift, Extra stats.Coefficient
}

// sides is the fits of the change on the first score, for the others and for the chosen.
type sides [2]*stats.Fit

const (
	others = iota
	chosen
)

// model is a question put to some rows on one scale.
type model struct {
	Question
	set   *points.Set
	scale func(score float64) float64
	// hasStep is set when the rows reach from the chosen to the population's mean.
	hasStep bool
}

func asPlotted(score float64) float64 { return score }

// change is held within the range of floats.
func change(first, second float64) float64 {
	return max(-math.MaxFloat64, min(second-first, math.MaxFloat64))
}

// place gives a point's side, first score and change.
func (m *model) place(x, y float64) (side int, first, _ float64) {
	if m.Chooses(x) {
		side = chosen
	}
	first = m.scale(x)
	return side, first, change(first, m.scale(y))
}

func (m *model) fitSides() sides {
	var total [2]stats.Moments
	for _, part := range parallel.Map(m.set.Runs(), func(k int) [2]stats.Moments {
		run := m.set.FitRun(k)
		changes := make([]float64, len(run.X))
		firsts := [2][]float64{slices.Clone(changes), slices.Clone(changes)}
		for i, x := range run.X {
			side, first, change := m.place(x, run.Y[i])
			firsts[side][i], firsts[1-side][i], changes[i] = first, math.NaN(), change
		}
		return [2]stats.Moments{stats.Summarize(firsts[others], changes), stats.Summarize(firsts[chosen], changes)}
	}) {
		total = [2]stats.Moments{total[others].Merge(part[others]), total[chosen].Merge(part[chosen])}
	}
	return sides{new(stats.NewFit(total[others])), new(stats.NewFit(total[chosen]))}
}

func (s sides) pooled() *stats.Fit { return new(stats.NewFit(s[others].Merge(s[chosen].Moments))) }

// parts is the estimates of a Split: from regression, the shift and the extra.
type parts [3]float64

// estimate gives μ, the slope and the parts. Any may be NaN.
func (m *model) estimate(s sides) (mean, slope float64, _ parts) {
	all, base := s.pooled(), s[others]
	if mean = all.MeanX.V; m.HasPopulationMean {
		mean = m.scale(m.PopulationMean)
	}
	slope = (base.Sxy.V + s[chosen].Sxy.V) / (base.Sxx.V + s[chosen].Sxx.V)
	if !m.hasStep {
		base, slope = all, all.Slope.V
	}
	at := func(x float64) float64 { return base.MeanY.V + slope*(x-base.MeanX.V) }
	first := s[chosen].MeanX.V
	return mean, slope, parts{slope * (first - mean), at(mean), s[chosen].MeanY.V - at(first)}
}

// split walks the data if there is a step.
func (m *model) split(s sides, level float64) Split {
	mean, slope, p := m.estimate(s)
	all, distance := s.pooled(), s[chosen].MeanX.V-mean
	if !m.hasStep {
		in := all.Infer(level)
		return Split{mean, slope, in.Slope.SE.V, stats.Estimate(p[0], in.Slope.SE.V*math.Abs(distance), all.N-2, level),
			in.Term(0, mean), stats.Coefficient{Estimate: stats.Undefined(OnlyOneLine)}}
	}
	v := m.variances(s, mean, slope)
	slopeSE := math.Sqrt(v[0])
	v[0] *= distance * distance
	if !m.HasPopulationMean { // μ is itself an estimate
		ofMean := slope * slope * all.SDX.V * all.SDX.V / float64(all.N)
		v[0], v[1] = v[0]+ofMean, v[1]+ofMean
	}
	test := func(i int) stats.Coefficient { return stats.Estimate(p[i], math.Sqrt(v[i]), all.N-3, level) }
	return Split{mean, slope, slopeSE, test(0), test(1), test(2)}
}

// OnlyOneLine is why there is no Extra.
const OnlyOneLine stats.Reason = "only_chosen"

// minForHC3 is the fewest rows on a side that can show their own scatter.
const minForHC3 = 5

// variances is those of the slope, the shift and the step. Each estimate is Σ cᵢ·changeᵢ, so its HC3 variance is
// Σ (cᵢeᵢ/(1 − hᵢ))². The rows of a side with too few are given at least the scatter of all.
func (m *model) variances(s sides, mean, slope float64) (total parts) {
	sxx := s[others].Sxx.V + s[chosen].Sxx.V
	pooled := stats.FitParallel(s[:], 0.95).Slope.SE.V * math.Sqrt(sxx) // the residual standard error
	gap := s[chosen].MeanX.V - s[others].MeanX.V
	for _, part := range parallel.Map(m.set.Runs(), func(k int) (part parts) {
		run := m.set.FitRun(k)
		for i, x := range run.X {
			side, first, change := m.place(x, run.Y[i])
			if math.IsNaN(change) {
				continue
			}
			f := s[side]
			dx, share := first-f.MeanX.V, 1/float64(f.N)
			e := math.Abs(change-f.MeanY.V-slope*dx) / (1 - share - dx*dx/sxx)
			if f.N < minForHC3 && !(e > pooled && f.N > 1) {
				e = pooled
			}
			c := parts{dx / sxx, (mean - s[others].MeanX.V) * dx / sxx, share - gap*dx/sxx}
			if side == others {
				c[1], c[2] = c[1]+share, c[2]-2*share
			}
			for j := range c {
				part[j] += c[j] * e * c[j] * e
			}
		}
		return part
	}) {
		for j := range total {
			total[j] += part[j]
		}
	}
	return total
}

// stepWithBend is the step beside a parabola; nil if that adds nothing to the line and the step.
func (m *model) stepWithBend(mean, level float64) *stats.Coefficient {
	rows := func(yield func([]float64, float64) bool) {
		row := make([]float64, 4)
		for p := range m.set.All() {
			side, first, change := m.place(p.X, p.Y)
			row[0], row[1], row[2], row[3] = first-mean, (first-mean)*(first-mean), float64(side), change
			if p.InFit() && !yield(row, 1) {
				return
			}
		}
	}
	_, terms := stats.FitMultiple(rows, 3, stats.Unweighted).Coefficients(level)
	if terms[1].P.V < 0.05 {
		return &terms[2].Coefficient
	}
	return nil
}
