package stats

import (
	"cmp"
	"math"
)

// Fit is the least-squares fit of y on x for the moments' [Model], with the figures that
// describe it. One that the model does not have, such as a curve's slope, is undefined.
// Variances divide by n − 1.
type Fit struct {
	Moments
	MeanX, MeanY, SDX, SDY, Covariance Value
	Sxx, Sxy                           Value // Σ(x−x̄)² and Σ(x−x̄)(y−ȳ)
	R, RSquared, AdjRSquared           Value
	Slope, Intercept, ResidualSE       Value
	SSRegression, SSResidual, SSTotal  Value

	// Why says why there is no line or curve; "" if there is one, and Line is meaningful.
	Why  Reason
	Line Line
	// Exact is set when every residual is zero but for rounding.
	Exact bool

	basis basis
}

// Exists reports whether there is a line or curve.
func (f *Fit) Exists() bool { return f.Why == "" }

// NewFit fits the line. It takes constant time.
func NewFit(m Moments) Fit {
	f := Fit{Moments: m}
	f.describe()
	f.regress()
	return f
}

// FitPoints is NewFit(Summarize(x, y)).
func FitPoints(x, y []float64) Fit { return NewFit(Summarize(x, y)) }

func undefine(why Reason, values ...*Value) {
	for _, v := range values {
		*v = Undefined(why)
	}
}

func (f *Fit) describe() {
	if f.N == 0 {
		undefine(NoPoints, &f.MeanX, &f.MeanY, &f.SDX, &f.SDY, &f.Covariance, &f.Sxx, &f.Sxy, &f.SSTotal)
		return
	}
	// Storing x and y as floats disturbs r by about this much.
	noise := 2 * epsilon * math.Sqrt(f.Weight()) * (math.Sqrt(f.X.ss) + math.Sqrt(f.Y.ss))
	f.sxy = unlessNoise(f.sxy, min(noise, 1e-11*math.Sqrt(f.X.ss*f.Y.ss)))

	f.MeanX = Defined(unlessNoise(f.X.mean(), epsilon*f.X.magnitude()/2))
	f.MeanY = Defined(unlessNoise(f.Y.mean(), epsilon*f.Y.magnitude()/2))
	f.Sxx = Defined(math.Ldexp(f.X.ss, 2*f.X.exp))
	f.Sxy = Defined(math.Ldexp(f.sxy, f.X.exp+f.Y.exp))
	f.SSTotal = Defined(math.Ldexp(f.Y.ss, 2*f.Y.exp))
	if f.Cases() == 1 {
		undefine(OnePoint, &f.SDX, &f.SDY, &f.Covariance)
		return
	}
	df := float64(f.Cases()-1) * f.UsualWeight()
	f.SDX = Defined(math.Ldexp(math.Sqrt(f.X.ss/df), f.X.exp))
	f.SDY = Defined(math.Ldexp(math.Sqrt(f.Y.ss/df), f.Y.exp))
	f.Covariance = Defined(math.Ldexp(f.sxy/df, f.X.exp+f.Y.exp))
}

func (f *Fit) regress() {
	b, why := f.solve()
	slope := Defined(math.Ldexp(b.powers[1], f.Y.exp-f.X.exp))
	if f.Why = cmp.Or(why, slope.Why); !f.Exists() {
		undefine(f.Why, &f.R, &f.RSquared, &f.AdjRSquared, &f.Slope, &f.Intercept)
		undefine(f.Why, &f.ResidualSE, &f.SSRegression, &f.SSResidual)
		return
	}
	// Scaled values lie within ±1, so rounding moves a residual in proportion to 1 + |b|.
	// The second test keeps real scatter from being excused by a huge offset in x.
	rounding := f.rounding() * (1 + math.Abs(b.powers[1]))
	if f.N == f.Model.Terms() || b.sse <= f.weight*rounding*rounding && b.sse <= 1e-10*(b.explained+b.sse) {
		f.Exact, b.sse = true, 0
	}
	if f.Model.HasSlope() && f.Exact {
		f.sse = 0
	}
	f.basis, f.Slope = b, slope
	f.setLine()
	f.SSRegression, f.SSResidual = Defined(math.Ldexp(b.explained, 2*f.Y.exp)), Defined(math.Ldexp(b.sse, 2*f.Y.exp))
	f.ResidualSE = Defined(math.Ldexp(f.scaledSE(), f.Y.exp))
	if !f.Model.HasIntercept() {
		f.SSTotal = Defined(math.Ldexp(b.explained+b.sse, 2*f.Y.exp))
	}
	f.setShares()
	if f.DF() == 0 {
		undefine(f.Model.narrowed(NoSparePoints), &f.ResidualSE, &f.AdjRSquared)
	}
}

func (f *Fit) setLine() {
	if !f.Model.HasIntercept() {
		f.Line, f.Intercept = Line{Slope: f.Slope.V}, Undefined(ThroughOrigin)
		return
	}
	c := &f.basis.powers
	f.Line = Line{X0: f.X.origin, Y0: f.Y.origin, Slope: f.Slope.V, shift: math.Ldexp(c[0], f.Y.exp)}
	if !f.Model.HasSlope() {
		f.Line.bend = &bend{f.basis.perX, math.Ldexp(c[2], f.Y.exp), math.Ldexp(c[3], f.Y.exp)}
		f.Slope = Undefined(CurveSlope)
	}
	f.Intercept = f.Fitted(0)
}

// setShares gives r and R², which without an intercept is a share of Σwy², as in R's lm.
func (f *Fit) setShares() {
	b := &f.basis
	total, r := b.explained+b.sse, f.sxy/math.Sqrt(f.X.ss*f.Y.ss)
	limit := almostOne // only an exact fit reaches 1
	if f.Exact {
		r, limit = math.Copysign(1, r), 1
	}
	f.R, f.RSquared = Defined(max(-limit, min(r, limit))), Defined(min(b.explained/total, limit))
	f.AdjRSquared = Defined(min(1-b.sse/total*float64(f.Cases()-f.Model.firstTested())/float64(f.DF()), limit))
	if total == 0 || f.Y.Constant() && f.Model.HasIntercept() {
		undefine(ConstantY, &f.R, &f.RSquared, &f.AdjRSquared)
	}
	if !f.Model.HasR() {
		f.R = Undefined(NoR)
	}
}

// scaledSE is s = √(SSE/df) in scaled units.
func (f *Fit) scaledSE() float64 { return math.Sqrt(f.basis.sse / float64(f.DF())) }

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

// Fitted is the line's height at x.
func (f *Fit) Fitted(x float64) Value {
	if !f.Exists() {
		return Undefined(f.Why)
	}
	l := f.Line
	noise := 4*epsilon*math.Abs(l.Y0) + epsilon*f.Y.magnitude()
	return Defined(unlessNoise(math.FMA(l.Slope, x-l.X0, l.Y0)+l.shift+l.bend.at(x-l.X0), noise))
}

// Residual is y minus the fitted value, and 0 where that is only rounding.
func (f *Fit) Residual(x, y float64) Value {
	if !f.Exists() {
		return Undefined(f.Why)
	}
	return Defined(unlessNoise(f.Line.Residual(x, y), f.residualNoise()))
}

// Residuals sets into[i] to the V of [Fit.Residual] for (x[i], y[i]). The fit must exist.
func (f *Fit) Residuals(into, x, y []float64) {
	f.Line.Residuals(into, x, y)
	noise := f.residualNoise()
	for i, e := range into[:len(x)] {
		switch size := math.Abs(e); {
		case size <= noise:
			into[i] = 0
		case size > math.MaxFloat64:
			into[i] = math.NaN()
		}
	}
}

// residualNoise is the largest residual that rounding alone could give.
func (f *Fit) residualNoise() float64 {
	size := f.Y.magnitude() + math.Abs(f.Line.Slope)*f.X.magnitude()
	if f.Exact {
		return 2 * f.rounding() * size
	}
	return min(4*epsilon*size, 1e-9*f.ResidualSE.V)
}

// SumOfSquares is Σw·residual² about any straight line: SSE + Sxx(b′ − b)² + Σw·(gap at x̄)², with the
// SSE and the slope b of the free line.
func (f *Fit) SumOfSquares(l Line) Value {
	if f.N == 0 {
		return Undefined(NoPoints)
	}
	gap := l.Residual(f.MeanX.V, f.MeanY.V)
	tilt := l.Slope - math.Ldexp(f.scaledSlope(), f.Y.exp-f.X.exp)
	return Defined(math.Ldexp(f.sse, 2*f.Y.exp) + f.Sxx.V*tilt*tilt + f.weight*gap*gap)
}
