package stats

import "math"

// vector has an entry for each term of the largest model.
type vector [MaxDegree + 1]float64

func (v vector) dot(o vector) float64 { return v[0]*o[0] + v[1]*o[1] + v[2]*o[2] + v[3]*o[3] }

// power is the coefficients of (a·u + b)ⁿ, from the constant up.
func power(a, b float64, n int) vector {
	p := vector{1}
	for range n {
		p = vector{b * p[0], b*p[1] + a*p[0], b*p[2] + a*p[1], b*p[3] + a*p[2]}
	}
	return p
}

// basis is a model's terms as polynomials q in u that are orthonormal over the weighted points.
// The fit is θ·q(x), and its variance s²|q(x)|². Everything is in scaled units.
type basis struct {
	perX, origin   float64               // u = x·perX − origin
	q              [MaxDegree + 1]vector // each from the constant up
	theta          vector
	powers         vector // the fit's coefficients of 1, u, u² and u³
	explained, sse float64
}

func (b *basis) at(x float64) vector {
	u := x*b.perX - b.origin
	return vector{b.q[0].at(u), b.q[1].at(u), b.q[2].at(u), b.q[3].at(u)}
}

// at is the polynomial with these coefficients, by Horner's rule.
func (v *vector) at(u float64) float64 { return v[0] + u*(v[1]+u*(v[2]+u*v[3])) }

// of turns a linear function of the coefficients of u's powers into one of θ.
func (b *basis) of(powers vector) vector {
	return vector{b.q[0].dot(powers), b.q[1].dot(powers), b.q[2].dot(powers), b.q[3].dot(powers)}
}

// term gives the coefficient of (x − x0)ʲ as a function of θ, in scaled units.
func (b *basis) term(j int, x0 float64) vector {
	var powers vector
	for k := range powers {
		powers[k] = power(1, x0*b.perX-b.origin, k)[j]
	}
	return b.of(powers)
}

// addTerm makes term j of a polynomial p that is orthogonal to the others, given Σw·p² and the coefficient of p.
func (b *basis) addTerm(j int, p vector, squares, coefficient float64) {
	length := math.Sqrt(squares)
	for k := range p {
		b.q[j][k] = p[k] / length
		b.powers[k] += coefficient * p[k]
	}
	b.theta[j] = coefficient * length
}

// solve fits the model, or says why it cannot. The constant and the slope come from the centred sums,
// and a curve's higher terms from the factor.
func (m *Moments) solve() (b basis, why Reason) {
	b.perX, b.origin = math.Ldexp(1, -m.X.exp), math.Ldexp(m.X.origin, -m.X.exp)
	switch {
	case m.N == 0:
		return b, NoPoints
	case !m.Model.HasIntercept():
		return m.throughOrigin(b)
	case m.N == 1:
		return b, OnePoint
	case m.X.Constant():
		return b, ConstantX
	}
	b.addTerm(0, vector{1}, m.weight, m.Y.offset)
	b.addTerm(1, vector{-m.X.offset, 1}, m.X.ss, m.scaledSlope())
	b.explained, b.sse = m.scaledSlope()*m.sxy, m.sse

	r, terms := &m.factor, m.Model.Terms()
	for j := 2; j < terms; j++ {
		// uʲ = Σ R[i][j]·qᵢ, once row i of R has the sign that makes its diagonal positive.
		var p vector
		var length float64
		p[j] = 1
		for i := range j {
			length = math.Hypot(length, r[i][j])
			for k := range j {
				p[k] -= r[i][j] * math.Copysign(1, r[i][i]) * b.q[i][k]
			}
		}
		if math.Abs(r[j][j]) <= 1e-10*length {
			return b, FewXValues
		}
		b.addTerm(j, p, r[j][j]*r[j][j], r[j][terms]/r[j][j])
		b.explained, b.sse = b.explained+r[j][terms]*r[j][terms], r[terms][terms]*r[terms][terms]
	}
	return b, ""
}

// throughOrigin has the slope Σwxy/Σwx². Its residual sum of squares is the free
// line's plus two terms that are not negative, as in [Fit.SumOfSquares].
func (m *Moments) throughOrigin(b basis) (basis, Reason) {
	meanX, meanY := b.origin+m.X.offset, math.Ldexp(m.Y.origin, -m.Y.exp)+m.Y.offset
	squares := m.X.ss + m.weight*meanX*meanX
	if m.X.magnitude() == 0 {
		return b, ConstantX
	}
	slope := (m.sxy + m.weight*meanX*meanY) / squares
	tilt, gap := slope-m.scaledSlope(), meanY-slope*meanX
	b.addTerm(0, vector{1: 1}, squares, slope)
	b.origin, b.explained = 0, b.theta[0]*b.theta[0]
	b.sse = m.sse + m.X.ss*tilt*tilt + m.weight*gap*gap
	return b, ""
}
