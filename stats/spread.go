package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Spread is a model of a fan: a line, with errors whose standard deviation is
// itself a line in x. It is for judging points and bends where the spread is
// unequal, and not for reporting.
type Spread struct {
	screen Screen
	z, e   []float64 // the points, as the screen measures them
	// Lines in z: the weighted fit of e, and the mean distance from it.
	centre, size Line
	floor        float64 // the least size
}

// FitSpread alternates between weighted least squares and a line in the absolute
// residuals (Davidian and Carroll, 1987). The fit must be of these points, which
// hold no NaN, and must have a residual standard error above 0.
func FitSpread(f *Fit, x, y []float64) *Spread {
	s := &Spread{screen: f.Screen(), z: make([]float64, len(x)), e: make([]float64, len(x)), size: Line{Y0: 1}}
	for i := range x {
		s.z[i], s.e[i] = s.screen.Measure(x[i], y[i])
	}
	distances := make([]float64, len(x))
	for range 6 {
		weights := s.weights()
		s.centre.Y0, s.centre.Slope = stat.LinearRegression(s.z, s.e, weights, false)
		for i, z := range s.z {
			distances[i] = math.Abs(s.centre.Residual(z, s.e[i]))
		}
		s.size.Y0, s.size.Slope = stat.LinearRegression(s.z, distances, weights, false)
		s.floor = stat.Mean(distances, nil) / 5 // so that no few points take all the weight
	}
	return s
}

// sd uses E|e| = σ√(2/π), which holds for normal errors.
func (s *Spread) sd(z float64) float64 { return max(s.size.At(z), s.floor) * math.Sqrt(math.Pi/2) }

func (s *Spread) weights() []float64 {
	weights := make([]float64, len(s.z))
	for i, z := range s.z {
		weights[i] = 1 / (s.sd(z) * s.sd(z))
	}
	return weights
}

// Distance is how far a point lies from the weighted line, in the standard
// deviations that belong to its x.
func (s *Spread) Distance(x, y float64) float64 {
	z, e := s.screen.Measure(x, y)
	return math.Abs(s.centre.Residual(z, e)) / s.sd(z)
}

// Bends is [Shape.Curve] and [Shape.Wave] by weighted least squares. It needs
// at least five points, and four values of x.
func (s *Spread) Bends() (curve, wave Test) {
	// Gram–Schmidt on the weighted powers of z, taking each out of the residuals in turn.
	power := s.weights()
	for i, w := range power {
		power[i] = math.Sqrt(w)
	}
	left := floats.MulTo(make([]float64, len(power)), power, s.e)
	var basis [][]float64
	var tests [4]Test
	for degree := range tests {
		unit := append([]float64(nil), power...)
		for _, lower := range basis {
			floats.AddScaled(unit, -floats.Dot(unit, lower), lower)
		}
		floats.Scale(1/floats.Norm(unit, 2), unit)
		along := floats.Dot(unit, left)
		tests[degree] = correlationTest(along/floats.Norm(left, 2), len(left)-degree-1)
		floats.AddScaled(left, -along, unit)
		basis = append(basis, unit)
		floats.Mul(power, s.z)
	}
	return tests[2], tests[3]
}
