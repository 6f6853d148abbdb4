package stats

import "math"

// basis is a model's terms as polynomials q that are orthonormal over the weighted
// points: q = R⁻ᵀ(1, u, u², u³). The fit is θ·q(x), and its variance s²|q(x)|².
type basis struct {
	perX, origin float64                // u = x·perX − origin
	q            [MostDegree + 1]vector // each from the constant up
	theta        vector                 // in the scaled units of y
	sse          float64                // scaled
}

func (b *basis) at(x float64) (q vector) {
	u := x*b.perX - b.origin
	return b.of(vector{1, u, u * u, u * u * u})
}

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

// newBasis solves any model but the plain one, or says why it cannot.
func (m *Moments) newBasis() (b basis, why Reason) {
	b.perX, b.origin = math.Ldexp(1, -m.X.exp), math.Ldexp(m.X.origin, -m.X.exp)
	switch {
	case m.N == 0:
		return b, NoPoints
	case m.Model.Origin:
		return m.throughOrigin(b)
	case m.N == 1:
		return b, OnePoint
	case m.X.Constant():
		return b, ConstantX
	}
	r, terms := &m.factor, m.Model.Terms()
	for j := range terms {
		length := 0.0
		b.q[j][j] = 1
		for i := range j {
			length = math.Hypot(length, r[i][j])
			for k := range j {
				b.q[j][k] -= r[i][j] * b.q[i][k]
			}
		}
		if math.Abs(r[j][j]) <= 1e-10*length {
			return b, FewXValues
		}
		for k := range j + 1 {
			b.q[j][k] /= r[j][j]
		}
		b.theta[j] = r[j][terms]
	}
	b.sse = r[terms][terms] * r[terms][terms]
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
	slope, length := (m.sxy+m.weight*meanX*meanY)/squares, math.Sqrt(squares)
	tilt, gap := slope-m.scaledSlope(), meanY-slope*meanX
	b.origin, b.q[0][1], b.theta[0] = 0, 1/length, slope*length
	b.sse = m.sse + m.X.ss*tilt*tilt + m.weight*gap*gap
	return b, ""
}

// regressModel is regress for any model but the plain one.
func (f *Fit) regressModel() {
	b, why := f.newBasis()
	c := vector{} // the coefficients of u's powers
	for j := range c {
		c[j] = b.theta.dot(vector{b.q[0][j], b.q[1][j], b.q[2][j], b.q[3][j]})
	}
	if why == "" {
		why = Defined(math.Ldexp(c[1], f.Y.exp-f.X.exp)).Why
	}
	if why != "" {
		f.undefineLine(why)
		return
	}
	explained := 0.0
	for _, theta := range b.theta[f.firstTested():] {
		explained += theta * theta
	}
	rounding := 32 * epsilon * (1 + math.Abs(c[1]))
	if f.N == f.Model.Terms() || b.sse <= f.weight*rounding*rounding && b.sse <= 1e-10*(explained+b.sse) {
		f.Exact, b.sse = true, 0
	}
	if f.Model.FreeLine() && f.sxy == 0 { // it was only rounding
		c[1], b.theta[1], explained = 0, 0, 0
	}
	f.basis = b
	f.setLine(c)
	f.SSRegression, f.SSResidual = Defined(math.Ldexp(explained, 2*f.Y.exp)), Defined(math.Ldexp(b.sse, 2*f.Y.exp))
	f.ResidualSE = Defined(math.Ldexp(f.scaledSE(), f.Y.exp))
	if f.Model.Origin {
		f.SSTotal = Defined(math.Ldexp(explained+b.sse, 2*f.Y.exp))
	}
	f.setShares(explained)
	if f.DF() == 0 {
		undefine(NoSparePoints, &f.ResidualSE, &f.AdjRSquared)
	}
}

// firstTested is the first term that R² and the F test count: all but the constant.
func (f *Fit) firstTested() int {
	if f.Model.Origin {
		return 0
	}
	return 1
}

func (f *Fit) setLine(c vector) {
	f.Slope = Defined(math.Ldexp(c[1], f.Y.exp-f.X.exp))
	if f.Model.Origin {
		f.Line, f.Intercept = Line{Slope: f.Slope.V}, Undefined(ThroughOrigin)
		return
	}
	f.Line = Line{X0: f.X.origin, Y0: f.Y.origin, Slope: f.Slope.V, shift: math.Ldexp(c[0], f.Y.exp)}
	if f.Model.Curved() {
		f.Line.bend, f.Slope = &bend{f.basis.perX, math.Ldexp(c[2], f.Y.exp), math.Ldexp(c[3], f.Y.exp)}, Undefined(CurveSlope)
	}
	f.Intercept = f.Fitted(0)
}

// setShares gives R², which through the origin is a share of Σwy² as in R's lm, and r where the model has one.
func (f *Fit) setShares(explained float64) {
	total, most := explained+f.basis.sse, almostOne
	if f.Exact {
		most = 1
	}
	f.RSquared = Defined(min(explained/total, most))
	f.AdjRSquared = Defined(min(1-f.basis.sse/total*float64(f.Cases()-f.firstTested())/float64(f.DF()), most))
	f.R = Defined(math.Copysign(min(math.Sqrt(f.RSquared.V), most), f.Slope.V))
	if total == 0 || f.Y.Constant() && !f.Model.Origin {
		undefine(ConstantY, &f.R, &f.RSquared, &f.AdjRSquared)
	}
	if !f.Model.FreeLine() {
		f.R = Undefined(NoR)
	}
}

// Coefficient is that of (x − x0)ʲ in a polynomial fit.
func (f *Fit) Coefficient(j int, x0 float64) Value {
	if j == 0 || !f.Exists() {
		return f.Fitted(x0)
	}
	g, size := f.basis.term(j, x0), 0.0
	for i := range g {
		size += math.Abs(g[i]) * math.Sqrt(f.Y.ss)
	}
	return Defined(math.Ldexp(unlessNoise(g.dot(f.basis.theta), 16*epsilon*size), f.Y.exp-j*f.X.exp))
}

// Leverage is the share of a move in y that the fit follows, for one of its points with weight w.
func (f *Fit) Leverage(x, w float64) float64 { return w * f.reach(x) }

// SlopePull is how far one more point of the usual weight would move the slope, for a straight model other than the plain one.
func (f *Fit) SlopePull(x, y float64) float64 {
	q, w := f.basis.at(x), f.UsualWeight()
	return f.slopeShare(q) * w * f.Line.Residual(x, y) / (1 + w*q.dot(q))
}

// slopeShare is the change in the slope for each unit of weighted y at a point.
func (f *Fit) slopeShare(q vector) float64 { return f.basis.of(vector{1: f.basis.perX}).dot(q) }

// InfluenceOf is [Fit.Influence] for a point with a weight. With counts, the standardized and
// studentized residuals are those of one case, and the other figures those of the whole row.
func (f *Fit) InfluenceOf(x, y, w float64, rest func() Moments) Influence {
	if f.Model.Plain() || !f.Exists() {
		return f.Influence(x, y, rest)
	}
	in, q := Influence{Fitted: f.Fitted(x), Residual: f.Residual(x, y)}, f.basis.at(x)
	e, free := in.Residual.V, 1-w*q.dot(q) // free is 1 − h
	sse := f.SSResidual.V - w*e*e/free     // without the row
	dx, dy, pull := f.X.deviation(x), f.Y.deviation(y), w*f.weight/(f.weight-w)
	sxx, syy := f.X.ss-pull*dx*dx, f.Y.ss-pull*dy*dy
	in.SlopeWithout, in.RWithout = f.Slope, f.R
	if free < fragile || sse < fragile*f.SSResidual.V || min(sxx/f.X.ss, syy/f.Y.ss) < fragile || f.N <= f.Model.Terms()+1 {
		others := NewFit(rest())
		in.SlopeWithout, in.RWithout = others.Slope, others.R
		if !others.Exists() {
			in.Leverage, in.Residual = Defined(1), Defined(0)
			undefine(DecidesAlone, &in.Standardized, &in.Studentized, &in.CooksD)
			return in
		}
		free = 1 / (1 + w*others.reach(x))
		e, sse = others.Residual(x, y).V*free, others.SSResidual.V
	} else if f.Slope.OK() {
		in.SlopeWithout = Defined(f.Slope.V - f.slopeShare(q)*w*e/free)
		if f.R.OK() {
			in.RWithout = Defined(max(-1, min(1, (f.sxy-pull*dx*dy)/math.Sqrt(sxx*syy))))
		}
	}
	in.Leverage = Defined(1 - free)
	if f.Exact {
		undefine(f.whyExact(), &in.Standardized, &in.Studentized, &in.CooksD)
		return in
	}
	inSEs := e / f.ResidualSE.V
	in.Residual, in.CooksD = Defined(e), Defined(w*inSEs*inSEs*(1-free)/(free*free*float64(f.Model.Terms())))
	if f.Model.Weights == Frequency && w > 1 {
		w, free = 1, 1-(1-free)/w
		sse = f.SSResidual.V - e*e/free
	}
	in.Standardized, in.Studentized = Defined(inSEs*math.Sqrt(w/free)), Defined(e*math.Sqrt(w/free*float64(f.DF()-1)/sse))
	if f.DF() == 1 {
		in.Studentized = Undefined(TooFewPoints)
	} else if sse <= 0 {
		in.Studentized = Undefined(OthersExact)
	}
	return in
}

// Measure gives a point's leverage, and its residual in the standard errors of a point of its weight: 0 throughout an exact fit.
// It is [Screen.Measure] for any model.
func (f *Fit) Measure(x, y, w float64) (leverage, residual float64) {
	residual = f.Line.Residual(x, y)
	if f.Exact {
		return f.Leverage(x, w), 0 * residual
	}
	return f.Leverage(x, w), math.Sqrt(w) * residual / f.ResidualSE.V
}

// OutlierP is the package's [OutlierP] for this fit's cases and terms.
func (f *Fit) OutlierP(studentized float64) float64 {
	return min(1, float64(f.Cases())*TwoSidedP(studentized, f.DF()-1))
}

// CooksTail is the package's [CooksTail] for this fit's terms. It does not hold for counts.
func (f *Fit) CooksTail(d, h float64) float64 { return cooksTail(d, h, f.Model.Terms(), f.DF()) }
