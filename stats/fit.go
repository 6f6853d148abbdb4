package stats

import "math"

// Line is a straight line, held as a slope and a point near the data so that
// it keeps its digits however far the data lie from the origin. That of a
// polynomial [Fit] also bends, and its Slope is the one at X0.
type Line struct {
	X0, Y0, Slope float64
	shift         float64 // what Y0 cannot hold
	bend          *bend   // nil if it is straight
}

// bend is a polynomial's higher terms, in u = (x − X0)·perX.
type bend struct{ perX, square, cube float64 }

func (b *bend) at(dx float64) float64 {
	if b == nil {
		return 0
	}
	u := dx * b.perX
	return u * u * (b.square + b.cube*u)
}

// At is the line's height at x.
func (l Line) At(x float64) float64 { return l.Y0 + (l.Slope*(x-l.X0) + l.shift + l.bend.at(x-l.X0)) }

// Residual is how far (x, y) lies above the line.
func (l Line) Residual(x, y float64) float64 { return l.straightResidual(x, y) - l.bend.at(x-l.X0) }

func (l *Line) straightResidual(x, y float64) float64 { return (y - l.Y0) - l.Slope*(x-l.X0) - l.shift }

// Residuals sets into[i] to the residual of (x[i], y[i]).
func (l Line) Residuals(into, x, y []float64) {
	into, y = into[:len(x)], y[:len(x)]
	x0, y0, slope, shift := l.X0, l.Y0, l.Slope, l.shift // as locals they stay in registers
	for i := range x {
		into[i] = (y[i] - y0) - slope*(x[i]-x0) - shift
	}
	for i := 0; l.bend != nil && i < len(x); i++ {
		into[i] -= l.bend.at(x[i] - l.X0)
	}
}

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

	basis basis // unless the model is plain
}

// Exists reports whether there is a line or curve.
func (f *Fit) Exists() bool { return f.Why == "" }

// NewFit fits the line. It takes constant time.
func NewFit(m Moments) Fit {
	f := Fit{Moments: m}
	f.describe()
	if m.Model.Plain() {
		f.regress()
	} else {
		f.regressModel()
	}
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

func (f *Fit) whyNoLine() Reason {
	switch {
	case f.N == 0:
		return NoPoints
	case f.N == 1:
		return OnePoint
	case f.X.Constant():
		return ConstantX
	}
	return Defined(math.Ldexp(f.scaledSlope(), f.Y.exp-f.X.exp)).Why
}

func (f *Fit) undefineLine(why Reason) {
	f.Why = why
	undefine(why, &f.R, &f.RSquared, &f.AdjRSquared, &f.Slope, &f.Intercept, &f.ResidualSE, &f.SSRegression, &f.SSResidual)
}

func (f *Fit) regress() {
	if why := f.whyNoLine(); why != "" {
		f.undefineLine(why)
		return
	}
	n, slope := float64(f.N), f.scaledSlope()

	// Scaled values lie within ±1, so rounding moves a residual by about ε(1 + |b|).
	// The second test keeps real scatter from being excused by a huge offset in x.
	rounding := 2 * epsilon * (1 + math.Abs(slope))
	if f.N == 2 || f.sse <= n*rounding*rounding && f.sse <= 1e-10*f.Y.ss {
		f.Exact, f.sse = true, 0
	}

	f.Slope = Defined(math.Ldexp(slope, f.Y.exp-f.X.exp))
	f.Line = Line{X0: f.X.origin, Y0: f.Y.origin, Slope: f.Slope.V, shift: math.Ldexp(f.Y.offset-slope*f.X.offset, f.Y.exp)}
	f.Intercept = f.Fitted(0)
	explained := slope * f.sxy
	f.SSRegression = Defined(math.Ldexp(explained, 2*f.Y.exp))
	f.SSResidual = Defined(math.Ldexp(f.sse, 2*f.Y.exp))
	f.ResidualSE = Defined(math.Ldexp(f.scaledSE(), f.Y.exp))

	if f.Y.Constant() {
		undefine(ConstantY, &f.R, &f.RSquared, &f.AdjRSquared)
	} else {
		r := f.sxy / math.Sqrt(f.X.ss*f.Y.ss)
		most := almostOne // only an exact line reaches 1
		if f.Exact {
			r, most = math.Copysign(1, r), 1
		}
		f.R = Defined(max(-most, min(r, most)))
		f.RSquared = Defined(min(explained/(explained+f.sse), most))
		f.AdjRSquared = Defined(min(1-f.sse/(explained+f.sse)*(n-1)/(n-2), most))
	}
	if f.N == 2 {
		undefine(TwoPoints, &f.ResidualSE, &f.AdjRSquared)
	}
}

// scaledSE is s = √(SSE/df) in scaled units.
func (f *Fit) scaledSE() float64 {
	if !f.Model.Plain() {
		return math.Sqrt(f.basis.sse / float64(f.DF()))
	}
	return math.Sqrt(f.sse / float64(f.N-2))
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
	noise := 4 * epsilon * (f.Y.magnitude() + math.Abs(f.Line.Slope)*f.X.magnitude())
	switch {
	case !f.Exact:
		return min(noise, 1e-9*f.ResidualSE.V)
	case !f.Model.Plain():
		return 16 * noise
	}
	return noise
}

// SumOfSquares is Σ residual² about any line: SSE + Sxx(b′ − b)² + n(gap at x̄)².
func (f *Fit) SumOfSquares(l Line) Value {
	if f.N == 0 {
		return Undefined(NoPoints)
	}
	if !f.Model.Plain() {
		return Undefined(PlainOnly)
	}
	gap := l.Residual(f.MeanX.V, f.MeanY.V)
	tilt := l.Slope - math.Ldexp(f.scaledSlope(), f.Y.exp-f.X.exp)
	return Defined(math.Ldexp(f.sse, 2*f.Y.exp) + f.Sxx.V*tilt*tilt + float64(f.N)*gap*gap)
}

// reach is 1/n + (x − x̄)²/Sxx: the leverage of a point in the fit, and the
// variance of the fitted value at any x in units of s².
func (f *Fit) reach(x float64) float64 {
	if !f.Model.Plain() {
		q := f.basis.at(x)
		return q.dot(q)
	}
	dx := f.X.deviation(x)
	return 1/float64(f.N) + dx*dx/f.X.ss
}
