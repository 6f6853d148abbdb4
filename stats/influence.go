package stats

import "math"

// Influence describes one point of a fit. With e its residual, h its leverage
// and s the residual standard error (Cook and Weisberg, 1982):
type Influence struct {
	Fitted, Residual Value
	Leverage         Value // h = 1/n + (x − x̄)²/Sxx
	Standardized     Value // e / (s√(1 − h))
	Studentized      Value // the same, with s estimated without the point
	CooksD           Value // standardized² · h / (2(1 − h))
	SlopeWithout     Value
	RWithout         Value
}

// fragile is the share of a sum below which a leave-one-out subtraction has
// lost too many digits to be trusted.
const fragile = 1e-3

// Influence describes the point (x, y), which must be one of the fit's.
//
// The closed forms for leaving a point out cancel when the point holds nearly
// all of a sum of squares. Only then is rest called, for the moments of the
// other points; that happens for a handful of points at most.
func (f *Fit) Influence(x, y float64, rest func() Moments) Influence {
	if !f.Model.Plain() && f.Exists() {
		return f.InfluenceOf(x, y, 1, rest)
	}
	in := Influence{Fitted: f.Fitted(x), Residual: f.Residual(x, y)}
	if !f.Exists() {
		undefine(f.Why, &in.Leverage, &in.Standardized, &in.Studentized, &in.CooksD, &in.SlopeWithout, &in.RWithout)
		return in
	}
	n, h := float64(f.N), f.reach(x)
	dx, dy := f.X.deviation(x), f.Y.deviation(y)
	e := math.Ldexp(in.Residual.V, -f.Y.exp)
	if f.Exact {
		e = 0
	}
	sxx, syy, sse := f.X.ss-dx*dx*n/(n-1), f.Y.ss-dy*dy*n/(n-1), f.sse-e*e/(1-h)
	if f.N <= 3 || 1-h < fragile || syy < fragile*f.Y.ss || sse < fragile*f.sse {
		return f.influenceByRefit(in, x, y, NewFit(rest()))
	}

	sxy := f.sxy - dx*dy*n/(n-1)
	sxy = unlessNoise(sxy, 8*epsilon*math.Abs(f.sxy))
	in.Leverage = Defined(h)
	if f.Exact {
		undefine(f.whyExact(), &in.Standardized, &in.Studentized, &in.CooksD)
		in.SlopeWithout, in.RWithout = f.Slope, f.R
		return in
	}
	in.SlopeWithout = Defined(math.Ldexp(sxy/sxx, f.Y.exp-f.X.exp))
	in.RWithout = Defined(max(-1, min(1, sxy/math.Sqrt(sxx*syy))))
	standardized := e / (f.scaledSE() * math.Sqrt(1-h))
	in.Standardized = Defined(standardized)
	in.Studentized = Defined(e / math.Sqrt(sse/(n-3)*(1-h)))
	in.CooksD = Defined(standardized * standardized * h / (2 * (1 - h)))
	return in
}

// influenceByRefit works from the fit of the other points. With d the point's
// distance from their line and g = 1/(1 − h), its residual is d/g.
func (f *Fit) influenceByRefit(in Influence, x, y float64, rest Fit) Influence {
	in.SlopeWithout, in.RWithout = rest.Slope, rest.R
	if !rest.Slope.OK() {
		in.Leverage, in.Residual = Defined(1), Defined(0)
		undefine(FullLeverage, &in.Standardized, &in.Studentized, &in.CooksD)
		return in
	}
	d, g := rest.Residual(x, y).V, 1+rest.reach(x)
	h := 1 - 1/g
	in.Leverage = Defined(h)
	if f.Exact {
		undefine(f.whyExact(), &in.Standardized, &in.Studentized, &in.CooksD)
		return in
	}
	in.Residual = Defined(d / g)
	inSEs := d / f.ResidualSE.V
	in.Standardized = Defined(inSEs / math.Sqrt(g))
	in.CooksD = Defined(inSEs * inSEs * h / 2)
	switch {
	case f.N == 3:
		in.Studentized = Undefined(ThreePoints)
	case rest.Exact:
		in.Studentized = Undefined(OthersExact)
	default:
		in.Studentized = Defined(d / (rest.ResidualSE.V * math.Sqrt(g)))
	}
	return in
}

// Screen gives the leverage and residual of many points quickly, for finding
// the few that deserve a call to [Fit.Influence].
type Screen struct {
	line                 Line
	xShift, perSDX, perS float64
	perN                 float64
}

// Screen prepares a scan of the fit's points. The fit must exist. Measure and Leverage
// are for the plain line; any other model has [Fit.Measure].
func (f *Fit) Screen() Screen {
	n := f.Weight()
	s := Screen{line: f.Line, xShift: (f.X.origin - f.Line.X0) + math.Ldexp(f.X.offset, f.X.exp), perN: 1 / n}
	s.perSDX = math.Ldexp(math.Sqrt(n/f.X.ss), -f.X.exp)
	if f.X.Constant() { // a line through the origin needs no spread
		s.perSDX = 0
	}
	if !f.Exact {
		s.perS = 1 / f.ResidualSE.V
	}
	return s
}

// Measure returns x as a z-score (its variance divided by n), and the residual
// in residual standard errors: 0 throughout an exact fit.
func (s *Screen) Measure(x, y float64) (z, e float64) {
	return (x - s.line.X0 - s.xShift) * s.perSDX, s.line.straightResidual(x, y) * s.perS
}

// Leverage is h for a z from Measure.
func (s *Screen) Leverage(z float64) float64 { return (1 + z*z) * s.perN }

// OutlierP is the Bonferroni p-value of the largest of n studentized residuals.
// It needs n ≥ 4.
func OutlierP(studentized float64, n int) float64 {
	return min(1, float64(n)*TwoSidedP(studentized, n-3))
}

// CooksTail is the chance that a point of leverage h has a Cook's D above d
// when the errors are normal. It needs n ≥ 4.
func CooksTail(d, h float64, n int) float64 { return cooksTail(d, h, 2, n-2) }

func cooksTail(d, h float64, terms, df int) float64 {
	squared := float64(terms) * d * (1 - h) / h // the standardized residual that it takes, squared
	if squared >= float64(df) {
		return 0
	}
	return TwoSidedP(math.Sqrt(squared*float64(df-1)/(float64(df)-squared)), df-1)
}
