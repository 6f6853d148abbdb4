package beforeafter

import (
	"math"
	"slices"

	"fulcrum/internal/analysis/scales"
	"fulcrum/internal/analysis/study"
	"fulcrum/stats"
)

// Verdict says who, if anyone, is shown to have changed.
type Verdict string

// The verdicts.
const (
	ChosenChanged  Verdict = "chosen_changed"
	AllChanged     Verdict = "all_changed"
	NoChangeShown  Verdict = "no_change_shown"
	DependsOnScale Verdict = "depends_on_scale"
)

// Doubt is why a verdict is DependsOnScale.
type Doubt int

// The doubts.
const (
	NoDoubt      Doubt = iota
	NotInLogs          // the scores show a change that their logarithms do not
	OnlyInLogs         // the reverse
	NotWithBend        // a curve in place of the line takes the step away, or brings one
	SharedInLogs       // the scores and their logarithms disagree about what everyone shared
)

// direction is the sign of a figure whose interval leaves out 0; else 0.
func direction(c stats.Coefficient) float64 {
	if !c.CI.OK() || c.CI.Contains(0) {
		return 0
	}
	return math.Copysign(1, c.Estimate.V)
}

// Own is the chosen's own change: the step or, where the data hold only them, the shift.
func (s *Split) Own() stats.Coefficient {
	if s.HasStep() {
		return s.Extra
	}
	return s.Shift
}

// HasStep reports whether the chosen could be set against others.
func (s *Split) HasStep() bool { return s.Extra.Estimate.Why != OnlyOneLine }

// judge claims a change only if it shows on every scale that suits the scores. logs is nil if they need none.
func (r *Result) judge(logs *Split) {
	if logs == nil {
		logs = &r.Split
	}
	own, shared := direction(r.Own()), direction(r.Shift)
	switch {
	case own != 0 && own != direction(logs.Own()):
		r.Doubt = NotInLogs
	case r.ExtraWithBend != nil && own != direction(*r.ExtraWithBend):
		r.Doubt = NotWithBend
	case own != 0:
		r.Verdict = ChosenChanged
	case !r.HasStep(): // the logarithm of μ is not the mean of the logarithms, so they cannot make a claim
		r.Verdict = NoChangeShown
	case direction(logs.Own()) != 0:
		r.Doubt = OnlyInLogs
	case shared == 0:
		r.Verdict = NoChangeShown
	case shared != direction(logs.Shift):
		r.Doubt = SharedInLogs
	default:
		r.Verdict = AllChanged
	}
	if r.Doubt != NoDoubt {
		r.Verdict = DependsOnScale
	}
}

// shapeRows is the most rows from which the shape of the scores is judged.
const shapeRows = 20_000

// shape is a sample of the first and second scores, with their skewness.
type shape struct {
	x, y         []float64
	skewX, skewY float64
}

func shapeOf(s *study.Study) shape {
	skew := func(scores []float64, mean, sd stats.Value) (sum float64) {
		for _, score := range scores {
			z := (score - mean.V) / sd.V
			sum += z * z * z
		}
		return sum / float64(len(scores))
	}
	x, y := s.Set.Sample(shapeRows)
	return shape{x, y, skew(x, s.Fit.MeanX, s.Fit.SDX), skew(y, s.Fit.MeanY, s.Fit.SDY)}
}

// looksCutOff reports whether the first scores are a tail of a distribution and the second are not:
// the first are narrower, begin abruptly, and are skewed where the second hardly are.
func (h shape) looksCutOff(fit *stats.Fit) bool {
	const halfNormal = 1.5 // a little more than the SDs from its edge to its mean
	isAbrupt := min(fit.MeanX.V-fit.X.Min, fit.X.Max-fit.MeanX.V) < halfNormal*fit.SDX.V
	return fit.N >= 15 && isAbrupt && fit.SDY.V >= 1.3*fit.SDX.V && math.Abs(h.skewX) > 0.4+math.Abs(h.skewY)
}

// logarithm is the other scale for scores that are never negative, if they are skewed or their shape is unknown; else
// nil.
func (h shape) logarithm(s *study.Study, m *model) func(float64) float64 {
	const minSkew = 0.5
	least := min(s.Fit.X.Min, s.Fit.Y.Min)
	if m.HasPopulationMean {
		least = min(least, m.PopulationMean)
	}
	if least < 0 || s.Analysis.LogX || m.hasStep && h.skewX < minSkew {
		return nil
	}
	lift := scales.Lift(slices.Concat(h.x, h.y, []float64{least}))
	return func(score float64) float64 { return math.Log(score + lift) }
}
