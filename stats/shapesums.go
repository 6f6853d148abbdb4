package stats

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
)

// maxPowers counts the powers of z, from 0, that the tests of a cubic's shape need.
const maxPowers = MaxDegree + 3

// Shape holds the sums from which a bend, a fan and non-normal residuals are tested, and HC3's variance.
// z is x in weighted standard deviations, and e the residual over s. The zero value has no points.
type Shape struct {
	fit      *Fit
	powers   [2*maxPowers - 1]float64 // Σw·zᵏ
	products [maxPowers]float64       // Σw·e·zᵏ
	// Sums over the cases, with each e weighted by its precision.
	n, z, z2, e, e2, e3, e4, e2z float64
	sandwich                     covariance // Σw·e²·qqᵀ/(1 − h)²
	decidesSome                  bool       // a point has leverage 1, so that its e/(1 − h) is 0/0
}

// standardizer gives x as a z-score (its variance divided by Σw), and the residual in residual
// standard errors: 0 throughout an exact fit.
type standardizer struct {
	line                 Line
	xShift, perSDX, perS float64
}

func (f *Fit) standardizer() standardizer {
	s := standardizer{line: f.Line, xShift: (f.X.origin - f.Line.X0) + math.Ldexp(f.X.offset, f.X.exp)}
	if !f.X.Constant() { // a line through the origin needs no spread
		s.perSDX = math.Ldexp(math.Sqrt(f.weight/f.X.ss), -f.X.exp)
	}
	if !f.Exact {
		s.perS = 1 / f.ResidualSE.V
	}
	return s
}

func (s *standardizer) z(x float64) float64 { return (x - s.line.X0 - s.xShift) * s.perSDX }

func (s *standardizer) of(x, y float64) (z, e float64) { return s.z(x), s.line.Residual(x, y) * s.perS }

// Add takes in a run of a fit's points. NaNs are passed over, and w is read only if the model has weights.
func (s *Shape) Add(f *Fit, x, y, w []float64) {
	s.fit = f
	if f.Model.Plain() {
		s.Merge(plainShape(f, x, y))
		return
	}
	scale, count := f.standardizer(), f.Model.degree()+3
	for i := range x {
		z, e := scale.of(x[i], y[i])
		if math.IsNaN(e) {
			continue
		}
		weight, cases := 1.0, 1.0
		if f.Model.HasWeights() {
			weight = w[i]
		}
		for k, term := 0, weight; k < 2*count-1; k, term = k+1, term*z {
			s.powers[k] += term
			if k < count {
				s.products[k] += term * e
			}
		}
		if f.Model.HasCounts() {
			weight, cases = 1, weight
		}
		e *= math.Sqrt(weight)
		e2, q := e*e, f.basis.at(x[i])
		s.n, s.z, s.z2, s.e = s.n+cases, s.z+cases*z, s.z2+cases*z*z, s.e+cases*e
		s.e2, s.e3, s.e4, s.e2z = s.e2+cases*e2, s.e3+cases*e2*e, s.e4+cases*e2*e2, s.e2z+cases*e2*z
		free := 1 - weight*q.dot(q)
		s.decidesSome = s.decidesSome || free < 1e-9
		share := cases * weight * e2 / (free * free)
		for j := range f.Model.Terms() {
			for k := range q {
				s.sandwich[j][k] += share * q[j] * q[k]
			}
		}
	}
}

// plainShape is the same sums, unrolled for the plain line, where q = (1, z)/√n. Over all the points
// Σz, Σe and Σe·z are 0 and Σz² is n, so it takes each part's share of those for granted.
func plainShape(f *Fit, x, y []float64) (s Shape) {
	scale, perN := f.standardizer(), 1/f.weight
	var z3s, z4s, z5s, z6s, ez2, ez3, v, vz, vz2 float64
	for i := range x {
		z, e := scale.z(x[i]), scale.line.straightResidual(x[i], y[i])*scale.perS
		if math.IsNaN(e) {
			continue
		}
		z2, e2 := z*z, e*e
		z3, free := z2*z, 1-(1+z2)*perN
		z3s, z4s, z5s, z6s = z3s+z3, z4s+z2*z2, z5s+z3*z2, z6s+z3*z3
		ez2, ez3 = ez2+e*z2, ez3+e*z3
		s.n, s.e2, s.e3, s.e4, s.e2z = s.n+1, s.e2+e2, s.e3+e2*e, s.e4+e2*e2, s.e2z+e2*z
		if free < 1e-9 {
			s.decidesSome = true
		}
		share := e2 / (free * free)
		v, vz, vz2 = v+share, vz+share*z, vz2+share*z2
	}
	s.z2, s.products = s.n, [maxPowers]float64{2: ez2, 3: ez3}
	s.powers = [2*maxPowers - 1]float64{s.n, 0, s.n, z3s, z4s, z5s, z6s}
	s.sandwich = covariance{{v * perN, vz * perN}, {vz * perN, vz2 * perN}}
	return s
}

// Merge adds the sums of other points of the same fit.
func (s *Shape) Merge(o Shape) {
	floats.Add(s.powers[:], o.powers[:])
	floats.Add(s.products[:], o.products[:])
	for j := range s.sandwich {
		floats.Add(s.sandwich[j][:], o.sandwich[j][:])
	}
	s.n, s.z, s.z2, s.e = s.n+o.n, s.z+o.z, s.z2+o.z2, s.e+o.e
	s.e2, s.e3, s.e4, s.e2z = s.e2+o.e2, s.e3+o.e3, s.e4+o.e4, s.e2z+o.e2z
	s.fit, s.decidesSome = cmp.Or(s.fit, o.fit), s.decidesSome || o.decidesSome
}

// polynomial is coefficients of the powers of z, from the constant up.
type polynomial [maxPowers]float64

func (p *polynomial) at(z float64) float64 {
	return p[0] + z*(p[1]+z*(p[2]+z*(p[3]+z*(p[4]+z*p[5]))))
}

// orthogonal makes the powers of z orthonormal by Gram–Schmidt, up to two beyond the model's, and gives the
// residuals' component along each. found counts the powers before the first that adds nothing.
func (s *Shape) orthogonal() (q [maxPowers]polynomial, along [maxPowers]float64, found int) {
	for j := range s.fit.Model.degree() + 3 {
		left := s.powers[2*j]
		q[j][j], along[j] = 1, s.products[j]
		for i := range j {
			shared := floats.Dot(q[i][:i+1], s.powers[j:][:i+1]) // Σw·qᵢ·zʲ
			floats.AddScaled(q[j][:], -shared, q[i][:])
			left, along[j] = left-shared*shared, along[j]-shared*along[i]
		}
		if !(left > 1e-9*s.powers[2*j]) {
			break
		}
		floats.Scale(1/math.Sqrt(left), q[j][:])
		along[j], found = along[j]/math.Sqrt(left), j+1
	}
	return q, along, found
}
