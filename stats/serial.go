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
	var previous, products, squares [3]float64 // of what the three fits leave
	scale := s.fit.standardizer()
	for p := range series {
		z, e := scale.of(p.X, p.Y)
		root := math.Sqrt(p.Weight)
		left := [3]float64{root * e, root * (e - oneMore.at(z)), root * (e - twoMore.at(z))}
		for k, v := range left {
			products[k] += v * previous[k]
			squares[k] += v * v
		}
		previous = left
	}
	lag := func(k int) float64 {
		if squares[k] < 1e-12*squares[0] {
			return 0
		}
		return products[k] / squares[k]
	}
	return Memory{n: s.n, Line: lag(0), Parabola: lag(1), Cubic: lag(2), CubicLeaves: squares[2] / squares[0]}
}

// ChanceLimit is the Parabola that about 3% of series with independent errors
// exceed. A parabola is the yardstick because a smooth curve also leaves runs about a line.
func (m Memory) ChanceLimit() float64 { return -3/m.n + 1.75/math.Sqrt(m.n) }
