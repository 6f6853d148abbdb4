package sim

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"fulcrum/stats"
)

// Shape is the form of a cloud of points.
type Shape string

// The shapes.
const (
	Oval       Shape = "cloud"
	Curve      Shape = "curve"
	Fan        Shape = "fan"
	Clusters   Shape = "clusters"
	Restricted Shape = "restricted" // an oval, of which only the top of x is to be kept
)

// Shapes lists the shapes.
func Shapes() []Shape { return []Shape{Oval, Curve, Fan, Clusters, Restricted} }

// Cloud makes n ≥ 3 points in z-scores whose sample correlation is exactly r.
// From one source, a change of r moves the same points.
func Cloud(shape Shape, n int, r float64, random *rand.Rand) (x, y []float64) {
	x, y = make([]float64, n), make([]float64, n)
	for i := range x {
		even, noise := 2*(float64(i)+random.Float64())/float64(n)-1, random.NormFloat64()
		x[i], y[i] = random.NormFloat64(), noise
		switch shape {
		case Curve:
			x[i], y[i] = even, 0.06*noise-even*even
		case Fan:
			x[i], y[i] = even, noise*(even+1.1)
		case Clusters:
			x[i] = 0.25*x[i] + float64(i%2*2-1)
		}
	}
	return Correlated(x, y, r)
}

// Correlated gives z-scores of x, and y = r·x + √(1 − r²)·e, where e is the scatter with every trace of x taken out.
func Correlated(x, scatter []float64, r float64) (_, y []float64) {
	standardise(x)
	y = residuals(x, scatter)
	floats.Scale(math.Sqrt(1-r*r), y)
	floats.AddScaled(y, r, x)
	return x, y
}

// standardise turns values, which must vary, into z-scores.
func standardise(values []float64) {
	fit := stats.FitPoints(values, values)
	for i, v := range values {
		values[i] = (v - fit.MeanX.V) / fit.SDX.V
	}
}

// residuals is what least squares leaves of y, in z-scores. x must vary.
func residuals(x, y []float64) []float64 {
	left := make([]float64, len(x))
	stats.FitPoints(x, y).Line.Residuals(left, x, y)
	standardise(left)
	return left
}

// LineUp hides the residuals of y among others that a true line with normal
// errors would leave at the same x (Buja and others, 2009). All have a standard
// deviation of 1. The fit must have residuals.
func LineUp(x, y []float64, plots int, random *rand.Rand) (all [][]float64, real int) {
	real = random.IntN(plots)
	for plot := range plots {
		values := y
		if plot != real {
			values = make([]float64, len(x))
			for i := range values {
				values[i] = random.NormFloat64()
			}
		}
		all = append(all, residuals(x, values))
	}
	return all, real
}
