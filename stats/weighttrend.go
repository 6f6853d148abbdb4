package stats

import (
	"math"
	"slices"
)

// WeightTrend is how weights for precision follow x: a line in log w against log x, or against x.
type WeightTrend struct {
	line     Line
	isPower  bool
	smallest float64 // x
}

// FitWeightTrend takes w as a power of x if that is asked for and every x is positive, and otherwise as exponential
// in x. It is nil unless the trend accounts for most of the variation in log w.
func FitWeightTrend(x, w []float64, asPower bool) *WeightTrend {
	if len(x) < 3 {
		return nil
	}
	t := &WeightTrend{smallest: slices.Min(x)}
	t.isPower = asPower && t.smallest > 0
	along, logs := make([]float64, len(x)), make([]float64, len(x))
	for i := range x {
		along[i], logs[i] = t.along(x[i]), math.Log(w[i])
	}
	fit := FitPoints(along, logs)
	if !(fit.RSquared.V > 0.5) {
		return nil
	}
	t.line = fit.Line
	return t
}

// along takes the smallest x of the data for one that has no logarithm.
func (t *WeightTrend) along(x float64) float64 {
	switch {
	case !t.isPower:
		return x
	case x <= 0:
		x = t.smallest
	}
	return math.Log(x)
}

// At is the weight that suits x. It stays finite and above 0, however far x lies from the data.
func (t *WeightTrend) At(x float64) float64 {
	const maxLogRatio = 200
	return math.Exp(max(t.line.Y0-maxLogRatio, min(t.line.At(t.along(x)), t.line.Y0+maxLogRatio)))
}
