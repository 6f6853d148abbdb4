package stats

import "math"

// Influence describes one point of a fit. With e its residual, h its leverage
// and s the residual standard error (Cook and Weisberg, 1982):
type Influence struct {
	Fitted, Residual Value
	Leverage         Value // h, which for the plain line is 1/n + (x − x̄)²/Sxx
	Standardized     Value // e / (s√(1 − h))
	Studentized      Value // the same, with s estimated without the point
	CooksD           Value // standardized² · h / (terms·(1 − h))
	SlopeWithout     Value
	RWithout         Value
}

// fragile is the share of a sum below which a leave-one-out subtraction has
// lost too many digits to be trusted.
const fragile = 1e-3

// Influence describes the point (x, y) of weight w, which must be one of the fit's. With counts, the
// standardized and studentized residuals are those of one case, and the other figures those of the whole row.
//
// The closed forms for leaving a point out cancel when the point holds nearly
// all of a sum of squares. Only then is rest called, for the moments of the
// other points; that happens for a handful of points at most.
func (f *Fit) Influence(x, y, w float64, rest func() Moments) Influence {
	in := Influence{Fitted: f.Fitted(x), Residual: f.Residual(x, y)}
	if !f.Exists() {
		undefine(f.Why, &in.Leverage, &in.Standardized, &in.Studentized, &in.CooksD, &in.SlopeWithout, &in.RWithout)
		return in
	}
	out, ok := f.leaveOut(x, y, w, in.Residual.V)
	if !ok {
		out, ok = refit(NewFit(rest()), x, y, w)
	}
	in.SlopeWithout, in.RWithout, in.Leverage = out.slope, out.r, Defined(out.leverage)
	switch {
	case !ok:
		in.Residual = Defined(0)
		undefine(f.Model.narrowed(DecidesAlone), &in.Standardized, &in.Studentized, &in.CooksD)
		return in
	case f.Exact:
		undefine(f.whyExact(), &in.Standardized, &in.Studentized, &in.CooksD)
		return in
	}
	s := f.ResidualSE.V
	inSEs := out.residual / s
	in.Residual = Defined(out.residual)
	in.CooksD = Defined(w * (inSEs / out.free) * (inSEs / out.free) * out.leverage / float64(f.Model.Terms()))
	standardized := inSEs * math.Sqrt(w/out.free)
	if f.Model.HasCounts() && w > 1 {
		standardized = inSEs / math.Sqrt(1-out.leverage/w)
		out.se = f.seWithout(standardized * standardized)
	}
	in.Standardized, in.Studentized = Defined(standardized), Defined(standardized*(s/out.se))
	if f.DF() == 1 {
		in.Studentized = Undefined(f.Model.narrowed(TooFewPoints))
	} else if out.se == 0 {
		in.Studentized = Undefined(OthersExact)
	}
	return in
}

// leftOut is a point's place in a fit, and the figures of the other points.
type leftOut struct {
	leverage, free float64 // h and 1 − h, each with all its digits
	residual       float64
	slope, r       Value
	se             float64
}

// leaveOut uses the closed forms, for a point with the residual e. ok is false where they would cancel.
func (f *Fit) leaveOut(x, y, w, e float64) (out leftOut, ok bool) {
	q := f.basis.at(x)
	h := w * q.dot(q)
	out = leftOut{leverage: h, free: 1 - h, residual: e, slope: f.Slope, r: f.R}
	dx, dy, pull := f.X.deviation(x), f.Y.deviation(y), w*f.weight/(f.weight-w)
	sxx, syy := f.X.ss-pull*dx*dx, f.Y.ss-pull*dy*dy
	if f.N <= f.Model.Terms()+1 || out.free < fragile || sxx < fragile*f.X.ss || syy < fragile*f.Y.ss {
		return out, false
	}
	if f.Exact {
		return out, true
	}
	squared := w * (e / f.ResidualSE.V) * (e / f.ResidualSE.V) / out.free
	out.se = f.seWithout(squared)
	switch {
	case f.R.OK():
		sxy := unlessNoise(f.sxy-pull*dx*dy, 8*epsilon*math.Abs(f.sxy))
		out.slope = Defined(math.Ldexp(sxy/sxx, f.Y.exp-f.X.exp))
		out.r = Defined(max(-1, min(1, sxy/math.Sqrt(sxx*syy))))
	case f.Slope.OK():
		out.slope = Defined(f.Slope.V - f.slopeShare(q)*w*e/out.free)
	}
	return out, 1-squared/float64(f.DF()) >= fragile
}

// seWithout is s without a case whose standardized residual has this square.
func (f *Fit) seWithout(squared float64) float64 {
	df := float64(f.DF())
	return f.ResidualSE.V * math.Sqrt(max(0, df-squared)/(df-1))
}

// refit works from the fit of the other points; ok is false if they have none. With d the point's
// distance from that fit, its residual is d(1 − h).
func refit(others Fit, x, y, w float64) (out leftOut, ok bool) {
	out = leftOut{leverage: 1, slope: others.Slope, r: others.R, se: others.ResidualSE.V}
	if others.Exists() {
		out.free = 1 / (1 + others.Leverage(x, w))
		out.leverage, out.residual = 1-out.free, others.Residual(x, y).V*out.free
	}
	return out, others.Exists()
}

// Leverage is the share of a move in y that the fit follows, for one of its points with weight w.
func (f *Fit) Leverage(x, w float64) float64 {
	q := f.basis.at(x)
	return w * q.dot(q)
}

// SlopePull is how far one more point of the usual weight would move the slope, which the fit must have.
func (f *Fit) SlopePull(x, y float64) float64 {
	q, w := f.basis.at(x), f.UsualWeight()
	return f.slopeShare(q) * w * f.Line.Residual(x, y) / (1 + w*q.dot(q))
}

// slopeShare is the change in the slope for each unit of weighted y at a point.
func (f *Fit) slopeShare(q vector) float64 { return f.basis.of(vector{1: f.basis.perX}).dot(q) }

// Measure gives each point's leverage, and its residual in the standard errors of a point of its weight: 0
// throughout an exact fit, and NaN for an incomplete pair. It is quick, for finding the few points that deserve
// a call to [Fit.Influence]. w is read only if the model has weights. The fit must exist.
func (f *Fit) Measure(leverage, residual, x, y, w []float64) {
	leverage, residual, y = leverage[:len(x)], residual[:len(x)], y[:len(x)]
	perS, b, l := f.standardizer().perS, &f.basis, &f.Line
	// As locals these stay in registers.
	perX, origin, x0, y0, slope, shift := b.perX, b.origin, l.X0, l.Y0, l.Slope, l.shift
	a0, b0, a1, b1 := b.q[0][0], b.q[0][1], b.q[1][0], b.q[1][1] // the first two terms are straight
	for i := range x {
		u := x[i]*perX - origin
		q0, q1 := a0+b0*u, a1+b1*u
		leverage[i], residual[i] = q0*q0+q1*q1, ((y[i]-y0)-slope*(x[i]-x0)-shift)*perS
	}
	for i := 0; l.bend != nil && i < len(x); i++ {
		leverage[i], residual[i] = f.Leverage(x[i], 1), l.Residual(x[i], y[i])*perS
	}
	for i := 0; f.Model.HasWeights() && i < len(x); i++ {
		leverage[i], residual[i] = leverage[i]*w[i], residual[i]*math.Sqrt(w[i])
	}
}

// OutlierP is the Bonferroni p-value of the largest of the cases' studentized residuals. It needs 2 degrees of freedom.
func (f *Fit) OutlierP(studentized float64) float64 {
	return min(1, float64(f.Cases())*TwoSidedP(studentized, f.DF()-1))
}
