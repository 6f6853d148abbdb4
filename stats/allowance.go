package stats

import "math"

// Allowance turns the classical test of a slope that is fitted beside other terms into that of another method.
// The zero value leaves it classical.
type Allowance struct {
	Method    Method
	Inflation float64 // the method's variance over the classical one
	DF        float64
	Fan       Test // [Shape.Fan] of this fit's own residuals, from a [Sandwich]
}

// IsClassical reports whether the allowance changes nothing.
func (a Allowance) IsClassical() bool { return a.Method == "" }

// Apply tests a classical coefficient again.
func (a Allowance) Apply(c Coefficient, level float64) Coefficient {
	if a.IsClassical() || !c.T.OK() {
		return c
	}
	return newCoefficient(c.Estimate, c.SE.Times(math.Sqrt(a.Inflation)), a.DF, criticalT(level, a.DF), NoScatter)
}

// Sandwich sums the HC3 variance of a slope that is fitted beside other terms: Σ (w·dx·e/(1 − h))² / (Σ w·dx²)²,
// where dx is what the other terms leave of x. With counts, each case is a term of the sum.
type Sandwich struct {
	Weights Weighting

	sxx, sse, sum float64
	unknown       float64 // the part of sxx in rows of leverage 1
	// For the test of a fan, with each case a term and v = w·e²: the count, Σdx, Σdx², Σv·dx and Σv².
	n, x, x2, vx, v2 float64
}

// Add takes in a row with its residual e, weight w and leverage h.
func (s *Sandwich) Add(dx, e, w, h float64) {
	s.sxx, s.sse = s.sxx+w*dx*dx, s.sse+w*e*e
	times := 1.0
	if s.Weights == Frequency {
		times, w, h = w, 1, h/w
	}
	v := w * e * e
	s.n, s.x, s.x2, s.vx, s.v2 = s.n+times, s.x+times*dx, s.x2+times*dx*dx, s.vx+times*v*dx, s.v2+times*v*v
	// A row of leverage 1 has e/(1 − h) = 0/0. That is harmless if it has no part in the slope, as in a group of one.
	if 1-h < 1e-9 {
		s.unknown += w * dx * dx
		return
	}
	pull := w * dx * e / (1 - h)
	s.sum += times * pull * pull
}

// Merge adds the sums of other rows of the same fit.
func (s *Sandwich) Merge(o Sandwich) {
	s.sxx, s.sse, s.sum, s.unknown = s.sxx+o.sxx, s.sse+o.sse, s.sum+o.sum, s.unknown+o.unknown
	s.n, s.x, s.x2, s.vx, s.v2 = s.n+o.n, s.x+o.x, s.x2+o.x2, s.vx+o.vx, s.v2+o.v2
}

// Allowance is for a fit with df degrees of freedom. Its Inflation is NaN if HC3 is undefined.
func (s *Sandwich) Allowance(df int) Allowance {
	return Allowance{HC3, s.variance() / (s.sse / float64(df)), float64(df),
		fanTest(s.n, s.x, s.x2, s.sse, s.vx, s.v2)}
}

// variance is that of one error, as the slope feels it.
func (s *Sandwich) variance() float64 {
	if s.unknown > 1e-12*s.sxx {
		return math.NaN()
	}
	return s.sum / s.sxx
}
