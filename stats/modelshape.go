package stats

import (
	"iter"
	"math"
)

// mostPowers counts the powers of z, from 0, that the tests of a cubic's shape need.
const mostPowers = MostDegree + 3

// modelShape is the sums of a [Shape] that only models other than the plain one need.
// z is x in weighted standard deviations, and e the residual over s.
type modelShape struct {
	fit         *Fit
	powers      [2*mostPowers - 1]float64 // Σw·zᵏ
	products    [mostPowers]float64       // Σw·e·zᵏ
	z, z2       float64                   // Σz and Σz², over the cases
	e           float64                   // the sum of the cases' weighted residuals
	sandwich    covariance                // HC3's Σw·e²·qqᵀ/(1 − h)²
	decidesSome bool                      // a point has leverage 1
}

// AddOf is [Shape.Add] for a fit of any model. w is read only if it has weights.
func (s *Shape) AddOf(f *Fit, x, y, w []float64) {
	if f.Model.Plain() {
		s.Add(f.Screen(), x, y)
		return
	}
	m, screen, count := &s.model, f.Screen(), f.Model.degree()+3
	m.fit = f
	for i := range x {
		z, e := screen.measureCurve(x[i], y[i])
		if math.IsNaN(e) {
			continue
		}
		weight, cases := 1.0, 1.0
		if f.Model.Weights != Unweighted {
			weight = w[i]
		}
		for k, term := 0, weight; k < 2*count-1; k, term = k+1, term*z {
			m.powers[k] += term
			if k < count {
				m.products[k] += term * e
			}
		}
		if f.Model.Weights == Frequency {
			weight, cases = 1, weight
		}
		e *= math.Sqrt(weight)
		e2, q := e*e, f.basis.at(x[i])
		s.n, s.e2, s.e3, s.e4, s.e2z = s.n+cases, s.e2+cases*e2, s.e3+cases*e2*e, s.e4+cases*e2*e2, s.e2z+cases*e2*z
		m.z, m.z2, m.e = m.z+cases*z, m.z2+cases*z*z, m.e+cases*e
		free := 1 - weight*q.dot(q)
		m.decidesSome = m.decidesSome || free < 1e-9
		share := cases * weight * e2 / (free * free)
		for j := range f.Model.Terms() {
			for k := range q {
				m.sandwich[j][k] += share * q[j] * q[k]
			}
		}
	}
}

func (s *Screen) measureCurve(x, y float64) (z, e float64) {
	return (x - s.line.X0 - s.xShift) * s.perSDX, s.line.Residual(x, y) * s.perS
}

func (m *modelShape) merge(o *modelShape) {
	if o.fit == nil {
		return
	}
	add := func(to, from []float64) {
		for k, v := range from {
			to[k] += v
		}
	}
	add(m.powers[:], o.powers[:])
	add(m.products[:], o.products[:])
	for j := range m.sandwich {
		add(m.sandwich[j][:], o.sandwich[j][:])
	}
	m.fit, m.z, m.z2, m.e, m.decidesSome = o.fit, m.z+o.z, m.z2+o.z2, m.e+o.e, m.decidesSome || o.decidesSome
}

// orthogonal is the Cholesky factor of the powers' cross-products, and the residuals' component along
// each orthonormal polynomial. found counts the powers before the first that adds nothing.
func (m *modelShape) orthogonal() (l [mostPowers][mostPowers]float64, along [mostPowers]float64, found int) {
	for j := range m.fit.Model.degree() + 3 {
		along[j] = m.products[j]
		left := m.powers[2*j]
		for i := range j {
			l[j][i] = m.powers[i+j]
			for k := range i {
				l[j][i] -= l[j][k] * l[i][k]
			}
			l[j][i] /= l[i][i]
			left, along[j] = left-l[j][i]*l[j][i], along[j]-l[j][i]*along[i]
		}
		if !(left > 1e-9*m.powers[2*j]) {
			break
		}
		l[j][j] = math.Sqrt(left)
		along[j], found = along[j]/l[j][j], j+1
	}
	return l, along, found
}

// nextPower is the t test for the power of x that lies so far beyond the model's degree, given all lower ones.
func (s *Shape) nextPower(beyond int) Test {
	j := s.model.fit.Model.degree() + beyond
	if t, stop := s.cannotTell(float64(j + 3 + beyond)); stop {
		return t
	}
	_, along, found := s.model.orthogonal()
	if found <= j {
		return Test{P: Undefined(NoSpareXValues)}
	}
	left := s.e2
	for _, lower := range along[:j] {
		left -= lower * lower
	}
	if left < 1e-9*s.e2 {
		return Test{P: Defined(1)}
	}
	return correlationTest(along[j]/math.Sqrt(left), int(s.n)-j-1)
}

// hc3Ratio is that of the highest term.
func (m *modelShape) hc3Ratio() Value {
	if m.decidesSome {
		return Undefined(DecidesAlone)
	}
	last := m.fit.Model.Terms() - 1
	return Defined(math.Sqrt(m.sandwich[last][last]))
}

// standardizedFan is Σe²z with z standardized over the cases, which the weighted z is not.
func (s *Shape) standardizedFan() float64 {
	if s.model.fit == nil {
		return s.e2z
	}
	mean := s.model.z / s.n
	return (s.e2z - mean*s.e2) / math.Sqrt(s.model.z2/s.n-mean*mean)
}

// centralMoments is the residuals' second to fourth. Their mean is 0 only with an intercept and no weights.
func (s *Shape) centralMoments() (m2, m3, m4 float64) {
	c, m2, m3, m4 := s.model.e/s.n, s.e2/s.n, s.e3/s.n, s.e4/s.n
	return m2 - c*c, m3 - 3*c*m2 + 2*c*c*c, m4 - 4*c*m3 + 6*c*c*m2 - 3*c*c*c*c
}

// Sample is a point of a series.
type Sample struct{ X, Y, Weight float64 }

// MemoryOf is [Shape.Memory] for a fit of any model without counts. Line is then of the
// fit's own weighted residuals, and Parabola and Cubic of what one and two more powers leave.
func (s *Shape) MemoryOf(f *Fit, series iter.Seq[Sample]) Memory {
	screen := f.Screen()
	if f.Model.Plain() {
		return s.Memory(screen, func(yield func(x, y float64) bool) {
			series(func(p Sample) bool { return yield(p.X, p.Y) })
		})
	}
	l, along, found := s.model.orthogonal()
	var sums lagSums
	for p := range series {
		z, e := screen.measureCurve(p.X, p.Y)
		root := math.Sqrt(p.Weight)
		left := [3]float64{root * e}
		var q [mostPowers]float64
		for j, term := 0, 1.0; j < found; j, term = j+1, term*z {
			q[j] = term
			for i := range j {
				q[j] -= l[j][i] * q[i]
			}
			q[j] /= l[j][j]
			e -= along[j] * q[j]
			left[1], left[2] = left[2], root*e
		}
		sums.add(left)
	}
	memory := sums.memory(s.n)
	memory.extraTerms = f.Model.degree() - 1
	return memory
}
