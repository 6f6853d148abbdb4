package stats

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// SmallestP is the floor of every p-value. The t distribution's tail underflows
// below it, and a p-value is never 0.
const SmallestP = 1e-300

// Coefficient is an estimate with its standard error, its t tests against zero
// and its confidence interval.
type Coefficient struct {
	Estimate, SE, T Value
	P               Value // two-sided
	PGreater, PLess Value // one-sided: for a true value above 0, and below
	CI              Interval
}

// newCoefficient tests an estimate on df degrees of freedom. exact is why there is no test if se is 0.
func newCoefficient(estimate, se Value, df, criticalT float64, exact Reason) Coefficient {
	c := untested(estimate, cmp.Or(estimate.Why, se.Why, exact))
	if !estimate.OK() || !se.OK() {
		return c
	}
	c.SE, c.CI = se, around(estimate.V, criticalT*se.V)
	if se.V == 0 {
		return c
	}
	c.T = Defined(estimate.V / se.V)
	p := twoSidedP(estimate.V/se.V, df)
	c.P, c.PGreater, c.PLess = Defined(p), Defined(max(SmallestP, p/2)), Defined(1-p/2)
	if estimate.V < 0 {
		c.PGreater, c.PLess = c.PLess, c.PGreater
	}
	return c
}

// untested is an estimate that has no standard error.
func untested(estimate Value, why Reason) Coefficient {
	none := Undefined(why)
	return Coefficient{estimate, none, none, none, none, none, noInterval(why)}
}

// Method is a way of estimating standard errors.
type Method string

// The methods.
const (
	Classical Method = "classical" // for independent errors of equal variance
	HC3       Method = "hc3"       // for independent errors of any variances
	Serial    Method = "serial"    // for errors that go with their neighbours
	Cluster   Method = "cluster"   // for errors that go together within clusters
)

// Inference is what a fit says about the population behind it, if the errors
// are as its Method supposes.
type Inference struct {
	Method           Method
	Level            float64
	DF               float64 // of t
	Slope, Intercept Coefficient
	F                Value    // t² of the slope, or the test of all a curve's terms
	P                Value    // of F
	AgainstLine      Value    // the p-value of a curve's higher terms
	RCI              Interval // Fisher: tanh(atanh r ± z/√(n − 3)), whatever the method
	// NewWeight gives a new row the weight that suits its x. If it is nil, the row has the usual weight.
	NewWeight *WeightTrend

	fit        Fit
	covariance covariance
	criticalT  float64
}

// covariance is that of a model's θ, in units of s². The classical one is the identity.
type covariance [MaxDegree + 1]vector

func diagonal(v float64) covariance { return covariance{{0: v}, {1: v}, {2: v}, {3: v}} }

// of is the variance of g·θ.
func (c *covariance) of(g vector) float64 {
	return max(0, g.dot(vector{c[0].dot(g), c[1].dot(g), c[2].dot(g), c[3].dot(g)}))
}

// Infer computes the classical tests, and intervals at a level strictly between 0 and 1.
func (f *Fit) Infer(level float64) Inference {
	return f.infer(Classical, level, float64(f.DF()), diagonal(1))
}

// InferHC3 is Infer with the standard errors of MacKinnon and White (1985), in
// which each point stands for a variance of e²/(1 − h)². The shape must be of
// this fit, and its [Shape.HC3Ratio] defined.
func (f *Fit) InferHC3(level float64, shape *Shape) Inference {
	return f.infer(HC3, level, float64(f.DF()), shape.sandwich)
}

// InferSerial is Infer for a series whose errors go with their neighbours.
func (f *Fit) InferSerial(level float64, drift *Drift) Inference {
	c := diagonal(drift.Fit.Inflation)
	for j, inflation := range drift.lower[:f.Model.Terms()-1] {
		c[j][j] = max(1, inflation)
	}
	return f.infer(Serial, level, drift.Fit.DF, c)
}

func (f *Fit) infer(method Method, level, df float64, c covariance) Inference {
	in := Inference{Method: method, Level: level, DF: df, RCI: f.fisherInterval(level), fit: *f, covariance: c,
		criticalT: criticalT(level, df)}
	in.Slope, in.Intercept = in.test(f.Slope, 1, 0), in.test(f.Intercept, 0, 0)
	if !f.Model.HasSlope() {
		in.F, in.P = in.wald(f.Model.firstTested())
		_, in.AgainstLine = in.wald(f.Model.firstTested() + 1)
		return in
	}
	in.F, in.P, in.AgainstLine = in.Slope.T.Times(in.Slope.T.V), in.Slope.P, Undefined(NoCurve)
	return in
}

// Term tests the coefficient of (x − x0)ʲ in a polynomial fit.
func (in *Inference) Term(j int, x0 float64) Coefficient {
	return in.test(in.fit.Coefficient(j, x0), j, x0)
}

func (in *Inference) test(estimate Value, j int, x0 float64) Coefficient {
	f, se := &in.fit, in.fit.ResidualSE
	if se.OK() {
		se = Defined(math.Ldexp(f.scaledSE()*math.Sqrt(in.covariance.of(f.basis.term(j, x0))), f.Y.exp-j*f.X.exp))
	}
	return newCoefficient(estimate, se, in.DF, in.criticalT, f.whyExact())
}

// wald is the F test that the terms from first on are all 0: θᵀV⁻¹θ over their number.
func (in *Inference) wald(first int) (statistic, p Value) {
	f := &in.fit
	switch {
	case !f.ResidualSE.OK():
		return f.ResidualSE, f.ResidualSE
	case f.Exact:
		return Undefined(f.whyExact()), Undefined(f.whyExact())
	}
	count := f.Model.Terms() - first
	variance, theta := mat.NewDense(count, count, nil), mat.NewVecDense(count, nil)
	for i := range count {
		variance.SetRow(i, in.covariance[first+i][first:first+count])
		theta.SetVec(i, f.basis.theta[first+i]/f.scaledSE())
	}
	var solved mat.VecDense
	if solved.SolveVec(variance, theta) != nil {
		return Undefined(TooFewPoints), Undefined(TooFewPoints)
	}
	sum := Defined(max(0, mat.Dot(theta, &solved)))
	if !sum.OK() {
		return sum, sum
	}
	return Defined(sum.V / float64(count)), nestedP(sum.V, in.DF, float64(count), in.DF)
}

// whyExact is the reason for a standard error of 0.
func (f *Fit) whyExact() Reason {
	switch {
	case !f.Exact:
		return NoScatter
	case f.Y.Constant():
		return ConstantY
	case !f.Model.HasSlope():
		return ExactFit
	}
	return ExactLine
}

func (f *Fit) fisherInterval(level float64) Interval {
	switch {
	case !f.R.OK():
		return noInterval(f.R.Why)
	case f.Cases() == 2:
		return noInterval(TwoPoints)
	case f.Cases() == 3:
		return noInterval(ThreePoints)
	case f.Exact:
		return noInterval(ExactLine)
	}
	z := math.Atanh(f.R.V)
	half := -distuv.UnitNormal.Quantile((1-level)/2) / math.Sqrt(float64(f.Cases()-3))
	return Interval{Low: max(math.Tanh(z-half), -almostOne), High: min(math.Tanh(z+half), almostOne)}
}

// Prediction is the fitted value at one x. The formulas are the classical ones.
type Prediction struct {
	X             float64
	Y             Value
	Confidence    Interval // for the mean y at X: ŷ ± t·s·√h, h = 1/n + (x − x̄)²/Sxx
	Prediction    Interval // for one new y at X, of weight w: ŷ ± t·s·√(1/w + h)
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
	h, unit := in.covariance.of(f.basis.at(x)), in.criticalT*f.ResidualSE.V
	p.Confidence = around(p.Y.V, unit*math.Sqrt(h))
	p.Prediction = around(p.Y.V, unit*math.Sqrt(1/in.WeightAt(x)+h))
	return p
}

// WeightAt is that of one new row at x.
func (in *Inference) WeightAt(x float64) float64 {
	if in.NewWeight == nil {
		return in.fit.UsualWeight()
	}
	return in.NewWeight.At(x)
}

// CriticalT is the number of standard errors on each side of an interval.
func (in *Inference) CriticalT() float64 { return in.criticalT }

// TwoSidedP is P(|T| ≥ |t|) for Student's t with df ≥ 1, and at least [SmallestP].
func TwoSidedP(t float64, df int) float64 { return twoSidedP(t, float64(df)) }

func twoSidedP(t, df float64) float64 {
	// Survival keeps the tail, which 1 − CDF loses.
	return min(1, max(SmallestP, 2*studentsT(df).Survival(math.Abs(t))))
}

// criticalT is the t that leaves (1 − level)/2 in each tail; 0 without degrees of freedom.
func criticalT(level, df float64) float64 {
	tail := (1 - level) / 2
	if df <= 0 {
		return 0
	} else if df < 100_000 {
		return -studentsT(df).Quantile(tail)
	}
	// The incomplete beta function loses digits here; Fisher's expansion does not.
	z, v := -distuv.UnitNormal.Quantile(tail), df
	return z + z*(z*z+1)/(4*v) + z*((5*z*z+16)*z*z+3)/(96*v*v)
}

func studentsT(df float64) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: df} }
