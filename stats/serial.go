package stats

import (
	"iter"
	"math"
)

// Memory is how strongly each residual of a series goes with the one before.
type Memory struct {
	n float64
	// The lag-1 correlations of what a line, a parabola and a cubic leave.
	// One that leaves only rounding has 0.
	Line, Parabola, Cubic float64
	// CubicLeaves is the share of the line's residual variation that a cubic leaves.
	CubicLeaves float64

	extraTerms int // that the fit has beyond a line's
}

// Memory measures the points of the shape, which the series yields in order of
// time. [Shape.Wave] must be defined.
func (s *Shape) Memory(screen Screen, series iter.Seq2[float64, float64]) Memory {
	squares := s.spreadOfSquares()
	cubes, shared := s.spreadOfCubes()
	skew, kurtosis, overlap := s.z3/s.n, s.z4/s.n, shared/squares
	bend, wave := s.ez2/squares, (s.ez3-s.ez2*overlap)/cubes

	var sums lagSums
	for x, y := range series {
		// The square and the cube are made orthogonal to all lower powers.
		z, e := screen.Measure(x, y)
		square := z*z - skew*z - 1
		cube := z*z*z - kurtosis*z - skew - overlap*square
		sums.add([3]float64{e, e - bend*square, e - bend*square - wave*cube})
	}
	return sums.memory(s.n)
}

// lagSums follows what three fits leave along a series.
type lagSums struct{ previous, products, squares [3]float64 }

func (s *lagSums) add(left [3]float64) {
	for k, v := range left {
		s.products[k] += v * s.previous[k]
		s.squares[k] += v * v
	}
	s.previous = left
}

func (s *lagSums) memory(n float64) Memory {
	lag := func(k int) float64 {
		if s.squares[k] < 1e-12*s.squares[0] {
			return 0
		}
		return s.products[k] / s.squares[k]
	}
	return Memory{n: n, Line: lag(0), Parabola: lag(1), Cubic: lag(2), CubicLeaves: s.squares[2] / s.squares[0]}
}

// ChanceLimit is the Parabola that about 3% of series with independent errors
// exceed. A parabola is the yardstick because a smooth curve also leaves runs about a line.
func (m Memory) ChanceLimit() float64 { return -3/m.n + 1.75/math.Sqrt(m.n) }

// rho is the lag-1 correlation of the errors. Fitting k terms biases that of the
// residuals, r, downwards by about k(1 + 2r)/n.
func (m Memory) rho(terms int) float64 {
	r := [...]float64{2: m.Line, 3: m.Parabola, 4: m.Cubic}[terms]
	return max(0, min(0.99, r+float64(terms+m.extraTerms)*(1+2*r)/m.n))
}

// EffectiveRows is the number of independent rows that the series is worth to a
// polynomial of 2, 3 or 4 terms: n(1 − ρ)/(1 + ρ), and at least terms + 0.5.
func (m Memory) EffectiveRows(terms int) float64 { return m.worth(m.rho(terms), terms) }

// EffectiveSquares is EffectiveRows for a line in the squared residuals, whose
// lag-1 correlation is ρ².
func (m Memory) EffectiveSquares() float64 { return m.worth(m.rho(2)*m.rho(2), 2) }

func (m Memory) worth(rho float64, terms int) float64 {
	return max(float64(terms+m.extraTerms)+0.5, m.n*(1-rho)/(1+rho))
}
