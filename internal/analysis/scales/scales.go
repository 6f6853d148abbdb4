// Package scales finds the logarithms or the weights that suit some points, by their normal likelihood.
package scales

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"fulcrum/stats"
)

// Logs says which axes would suit a line far better as logarithms.
type Logs struct{ X, Y bool }

// Any reports whether either would.
func (l Logs) Any() bool { return l.X || l.Y }

// And is the axes that are in both.
func (l Logs) And(other Logs) Logs { return Logs{l.X && other.X, l.Y && other.Y} }

const (
	minLogSkew = 1
	// Another scale must add this to the log-likelihood, and a logarithm this for each row too.
	minLogGain, minLogGainPerRow = 3, 0.05
)

// BestLogs compares lines on log scales with a line and a parabola on the present ones, for y as it stands (Box and
// Cox, 1964). It tries the axes that can have logarithms, of which one must be wide and skewed.
func BestLogs(x, y []float64, can, wide Logs) (best Logs) {
	logX, logY := naturalLogs(x), naturalLogs(y)
	skewed := wide.And(Logs{isSkewed(x, logX), isSkewed(y, logY)})
	n := float64(len(x))
	likelihood := func(m stats.Model, logs Logs) float64 {
		across, up, jacobian := x, y, 0.0
		if logs.X {
			across = logX
		}
		if logs.Y {
			up, jacobian = logY, floats.Sum(logY)
		}
		fit := stats.NewFit(m.Summarize(across, up, nil))
		return -n/2*math.Log(max(fit.SSResidual.V, 1e-24*fit.SSTotal.V)) - jacobian
	}
	gain := minLogGain + minLogGainPerRow*n
	toBeat := max(likelihood(stats.Model{}, Logs{})+gain, likelihood(stats.Model{Degree: 2}, Logs{}))
	for _, logs := range []Logs{{X: true}, {Y: true}, {X: true, Y: true}} {
		if logs.And(can) != logs || !logs.And(skewed).Any() {
			continue
		}
		if l := likelihood(stats.Model{}, logs); l > toBeat {
			best, toBeat = logs, l
		}
	}
	return best
}

func naturalLogs(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, v := range values {
		logs[i] = math.Log(v)
	}
	return logs
}

// isSkewed reports whether values have a long upper tail, and their logarithms less of one. A lone far value stays
// far on any scale.
func isSkewed(values, logs []float64) bool {
	skew := stat.Skew(values, nil)
	return skew >= minLogSkew && stat.Skew(logs, nil) < skew/2
}

// WeightPower is the k, 1 or 2, of the weights 1/xᵏ that are likeliest and leave no fan; 0 if neither beats none.
func WeightPower(model stats.Model, x, y []float64, isFan func(stats.Test) bool) (best int) {
	w, logX := make([]float64, len(x)), naturalLogs(x)
	model.Weights = stats.Precision
	var toBeat float64
	for power := range 3 {
		for i := range w {
			w[i] = math.Pow(x[i], -float64(power))
		}
		fit := stats.NewFit(model.Summarize(x, y, w))
		if !(fit.ResidualSE.V > 0) {
			return best
		}
		var shape stats.Shape
		shape.Add(&fit, x, y, w)
		switch l := -float64(len(x))*math.Log(fit.ResidualSE.V) - float64(power)*floats.Sum(logX)/2; {
		case power == 0:
			toBeat = l + minLogGain
		case l > toBeat && !isFan(shape.Fan()):
			best, toBeat = power, l
		}
	}
	return best
}

// Lift is what scores with zeros, such as counts, are raised by so that they have logarithms: half the least of the
// rest. It is 0 for any others.
func Lift(scores []float64) float64 {
	positive := slices.DeleteFunc(slices.Clone(scores), func(v float64) bool { return !(v > 0) })
	if len(positive) == 0 || !slices.Contains(scores, 0) {
		return 0
	}
	return slices.Min(positive) / 2
}
