package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Spread is a model of unequal spread: a line, with errors whose standard
// deviation is a line in x (a fan) or in the distance from x̄ (a bow tie). It is
// for judging points and bends, and not for reporting.
type Spread struct {
	// Unequal is Glejser's (1969) test of that model against an equal spread.
	Unequal Test

	scale  standardizer
	z, e   []float64 // the points, standardized
	bowTie bool
	centre Line    // the weighted fit of e on z
	size   Line    // the mean distance from it, against along(z)
	mean   float64 // of those distances
}

// FitSpread alternates between weighted least squares and a line in the absolute
// residuals (Davidian and Carroll, 1987). The fit must be of these points, which
// hold no NaN, and must have a residual standard error above 0.
func FitSpread(f *Fit, x, y []float64) *Spread {
	n := len(x)
	s := &Spread{scale: f.standardizer(), z: make([]float64, n), e: make([]float64, n), size: Line{Y0: 1}}
	distances, along := make([]float64, n), make([]float64, n)
	for i := range x {
		s.z[i], s.e[i] = s.scale.of(x[i], y[i])
		distances[i], along[i] = math.Abs(s.e[i]), math.Abs(s.z[i])
	}
	r, bowTieR := stat.Correlation(s.z, distances, nil), stat.Correlation(along, distances, nil)
	s.bowTie = bowTieR > 1.5*math.Abs(r) // skewed x makes the two alike, and then a fan is likelier
	if s.bowTie {
		r = bowTieR
	} else {
		along = s.z
	}
	s.Unequal = Test{P: Defined(1)}
	if math.IsNaN(r) { // every residual has the same size
		return s
	}
	s.Unequal = correlationTest(r, n-2)
	for range 6 {
		weights := s.weights()
		s.centre.Y0, s.centre.Slope = stat.LinearRegression(s.z, s.e, weights, false)
		for i, z := range s.z {
			distances[i] = math.Abs(s.centre.Residual(z, s.e[i]))
		}
		s.size.Y0, s.size.Slope = stat.LinearRegression(along, distances, weights, false)
		s.mean = stat.Mean(distances, nil)
	}
	return s
}

// sizeAt has a floor, so that no few points take all the weight.
func (s *Spread) sizeAt(z float64) float64 {
	if s.bowTie {
		z = math.Abs(z)
	}
	return max(s.size.At(z), s.mean/10)
}

func (s *Spread) weights() []float64 {
	weights := make([]float64, len(s.z))
	for i, z := range s.z {
		weights[i] = 1 / (s.sizeAt(z) * s.sizeAt(z))
	}
	return weights
}

// Distance is how far a point lies from the weighted line, in the standard
// deviations that belong to its x, and whether those are wider than on average.
func (s *Spread) Distance(x, y float64) (distance float64, wide bool) {
	z, e := s.scale.of(x, y)
	sd := s.sizeAt(z) * math.Sqrt(math.Pi/2) // E|e| = σ√(2/π) for normal errors
	return math.Abs(s.centre.Residual(z, e)) / sd, s.sizeAt(z) > s.mean
}

// Bends is [Shape.Curve] and [Shape.Wave] by weighted least squares. byRank adds
// the rank of x to the line, which finds a bend among the crowded values of a
// skewed x. It needs at least five points, and four values of x.
func (s *Spread) Bends() (curve, wave, byRank Test) {
	ranks := Ranks(s.z)
	return s.testLast(2, func(i int) float64 { return s.z[i] * s.z[i] }),
		s.testLast(3, func(i int) float64 { return s.z[i] * s.z[i] * s.z[i] }),
		s.testLast(2, func(i int) float64 { return ranks[i] })
}

// testLast is the weighted t test of the last of two or three terms, which follows z and any z².
func (s *Spread) testLast(terms int, last func(i int) float64) Test {
	weights, row := s.weights(), make([]float64, terms+1)
	m := FitMultiple(func(yield func([]float64, float64) bool) {
		for i, z := range s.z {
			row[0], row[1] = z, z*z
			row[terms-1], row[terms] = last(i), s.e[i]
			if !yield(row, weights[i]) {
				return
			}
		}
	}, terms, Precision)
	if len(m.Aliased) > 0 {
		return Test{P: Defined(1)}
	}
	y := m.r[terms]
	return correlationTest(y[terms-1]/floats.Norm(y[terms-1:], 2), m.DF)
}
