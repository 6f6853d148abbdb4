package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// SmallestP is the floor of every p-value. The t distribution's tail underflows
// below it, and a p-value is never 0.
const SmallestP = 1e-300

// Coefficient is an estimate with its standard error, its two-sided t test
// against zero and its confidence interval.
type Coefficient struct {
	Estimate, SE, T, P Value
	CI                 Interval
}

// Inference is what a fit says about the population behind it, if the errors
// are independent and normal with equal variance.
type Inference struct {
	Level            float64
	Slope, Intercept Coefficient
	F                Value    // t² of the slope, on 1 and n − 2 degrees of freedom
	RCI              Interval // Fisher: tanh(atanh r ± z/√(n − 3))

	fit       Fit
	criticalT float64
}

// Infer computes tests, and intervals at a level strictly between 0 and 1.
func (f *Fit) Infer(level float64) Inference {
	in := Inference{Level: level, fit: *f, RCI: f.fisherInterval(level)}
	slopeSE, interceptSE := f.ResidualSE, f.ResidualSE
	if f.ResidualSE.OK() {
		in.criticalT = criticalT(level, f.N-2)
		slopeSE = Defined(math.Ldexp(f.scaledSE()/math.Sqrt(f.X.ss), f.Y.exp-f.X.exp))
		interceptSE = Defined(f.ResidualSE.V * math.Sqrt(f.reach(0)))
	}
	in.Slope, in.Intercept = in.coefficient(f.Slope, slopeSE), in.coefficient(f.Intercept, interceptSE)
	if in.F = in.Slope.T; in.F.OK() {
		in.F = Defined(in.F.V * in.F.V)
	}
	return in
}

func (in *Inference) coefficient(estimate, se Value) Coefficient {
	c := Coefficient{Estimate: estimate, SE: se, T: se, P: se, CI: noInterval(se.Why)}
	if !se.OK() {
		return c
	}
	c.CI = around(estimate.V, in.criticalT*se.V)
	if in.fit.Exact {
		undefine(in.fit.whyExact(), &c.T, &c.P)
		return c
	}
	c.T = Defined(estimate.V / se.V)
	if c.P = c.T; c.T.OK() {
		c.P = Defined(TwoSidedP(c.T.V, in.fit.N-2))
	}
	return c
}

func (f *Fit) whyExact() Reason {
	if f.Y.Constant() {
		return ConstantY
	}
	return ExactLine
}

func (f *Fit) fisherInterval(level float64) Interval {
	switch {
	case !f.R.OK():
		return noInterval(f.R.Why)
	case f.N == 2:
		return noInterval(TwoPoints)
	case f.N == 3:
		return noInterval(ThreePoints)
	case f.Exact:
		return noInterval(ExactLine)
	}
	z := math.Atanh(f.R.V)
	half := -distuv.UnitNormal.Quantile((1-level)/2) / math.Sqrt(float64(f.N-3))
	return Interval{Low: max(math.Tanh(z-half), -almostOne), High: min(math.Tanh(z+half), almostOne)}
}

// Prediction is the fitted value at one x.
type Prediction struct {
	X             float64
	Y             Value
	Confidence    Interval // for the mean y at X: ŷ ± t·s·√h, h = 1/n + (x − x̄)²/Sxx
	Prediction    Interval // for one new y at X: ŷ ± t·s·√(1 + h)
	Extrapolation bool     // X lies outside the data
}

// Predict gives the fitted value at x with both intervals.
func (in *Inference) Predict(x float64) Prediction {
	f := &in.fit
	p := Prediction{X: x, Y: f.Fitted(x), Extrapolation: f.N == 0 || x < f.X.Min || x > f.X.Max}
	if !f.ResidualSE.OK() {
		p.Confidence, p.Prediction = noInterval(f.ResidualSE.Why), noInterval(f.ResidualSE.Why)
		return p
	}
	h, unit := f.reach(x), in.criticalT*f.ResidualSE.V
	p.Confidence, p.Prediction = around(p.Y.V, unit*math.Sqrt(h)), around(p.Y.V, unit*math.Sqrt(1+h))
	return p
}

// TwoSidedP is P(|T| ≥ |t|) for Student's t with df ≥ 1, and at least [SmallestP].
func TwoSidedP(t float64, df int) float64 {
	// Survival keeps the tail, which 1 − CDF loses.
	return min(1, max(SmallestP, 2*studentsT(df).Survival(math.Abs(t))))
}

// criticalT is the t that leaves (1 − level)/2 in each tail.
func criticalT(level float64, df int) float64 {
	tail := (1 - level) / 2
	if df < 100_000 {
		return -studentsT(df).Quantile(tail)
	}
	// The incomplete beta function loses digits here; Fisher's expansion does not.
	z, v := -distuv.UnitNormal.Quantile(tail), float64(df)
	return z + z*(z*z+1)/(4*v) + z*((5*z*z+16)*z*z+3)/(96*v*v)
}

func studentsT(df int) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(df)} }
