package stats

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// TrimmedSquares seeks the line that best fits the closest three quarters of
// the points, so that up to a quarter can lie anywhere. It follows FAST-LTS
// (Rousseeuw and Van Driessen, 2006): seeded starts through two points, each
// improved by refitting to the points nearest it.
//
// scale estimates the errors' standard deviation if they are normal. ok is false
// when no start has a slope. The pairs must be complete, and at least four.
func TrimmedSquares(x, y []float64, seed uint64) (line Line, scale float64, ok bool) {
	const starts, quickSteps, finalSteps = 40, 2, 20
	n := len(x)
	keep, distances, nearX := (3*n+3)/4, make([]float64, n), make([]float64, n)
	// concentrate refits to the nearest points until that stops helping, and returns their residual standard error.
	concentrate := func(line Line, steps int) (Line, float64) {
		spread := math.Inf(1)
		for range steps {
			for i := range x {
				distances[i] = math.Abs(line.Residual(x[i], y[i]))
			}
			cutoff := NthSmallest(distances, keep-1)
			for i := range x {
				if nearX[i] = x[i]; math.Abs(line.Residual(x[i], y[i])) > cutoff {
					nearX[i] = math.NaN()
				}
			}
			fit := FitPoints(nearX, y)
			if !(fit.ResidualSE.V < spread) {
				break
			}
			line, spread = fit.Line, fit.ResidualSE.V
		}
		return line, spread
	}
	random := rand.New(rand.NewPCG(seed, 0))
	best := math.Inf(1)
	for range starts {
		i, j := random.IntN(n), random.IntN(n)
		if x[i] == x[j] {
			continue
		}
		start := Line{X0: x[i], Y0: y[i], Slope: (y[j] - y[i]) / (x[j] - x[i])}
		if candidate, spread := concentrate(start, quickSteps); spread < best {
			line, best, ok = candidate, spread, true
		}
	}
	if !ok {
		return Line{}, 0, false
	}
	line, best = concentrate(line, finalSteps)

	// The central share p of a normal has variance 1 − 2qφ(q)/p, with q = Φ⁻¹((1 + p)/2).
	p := float64(keep) / float64(n)
	q := distuv.UnitNormal.Quantile((1 + p) / 2)
	return line, best / math.Sqrt(1-2*q*distuv.UnitNormal.Prob(q)/p), true
}
