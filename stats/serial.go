package stats

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"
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

// Sample is a point with its weight.
type Sample struct{ X, Y, Weight float64 }

// Memory measures the points of the shape, which the series yields in order of time. Line is of the fit's own
// weighted residuals, and Parabola and Cubic of what one and two more powers leave. [Shape.Wave] must be defined,
// and the model have no counts.
func (s *Shape) Memory(series iter.Seq[Sample]) Memory {
	q, along, found := s.orthogonal()
	var oneMore, twoMore polynomial // the fits of the residuals
	for j := range found {
		oneMore = twoMore
		floats.AddScaled(twoMore[:], along[j], q[j][:])
	}
	var sums lagSums
	scale := s.fit.standardizer()
	for p := range series {
		z, e := scale.of(p.X, p.Y)
		root := math.Sqrt(p.Weight)
		sums.add([3]float64{root * e, root * (e - oneMore.at(z)), root * (e - twoMore.at(z))})
	}
	memory := sums.memory(s.n)
	memory.extraTerms = s.fit.Model.degree() - 1
	return memory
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
