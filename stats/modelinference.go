package stats

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
)

// covariance is that of a model's θ, in units of s². The classical one is the identity.
type covariance [MostDegree + 1]vector

func diagonal(v float64) covariance { return covariance{{0: v}, {1: v}, {2: v}, {3: v}} }

// of is the variance of g·θ.
func (c *covariance) of(g vector) float64 {
	return max(0, g.dot(vector{c[0].dot(g), c[1].dot(g), c[2].dot(g), c[3].dot(g)}))
}

// inferModel completes an inference for any model but the plain one.
func (in *Inference) inferModel() {
	f := &in.fit
	if f.ResidualSE.OK() {
		in.criticalT = criticalT(in.Level, in.DF)
	}
	in.Slope, in.Intercept = in.test(f.Slope, 1, 0), in.test(f.Intercept, 0, 0)
	in.F, in.P = in.wald(f.firstTested())
	in.AgainstLine = Undefined(NoCurve)
	if f.Model.Curved() {
		_, in.AgainstLine = in.wald(2)
	}
}

// Term tests the coefficient of (x − x0)ʲ in a polynomial fit.
func (in *Inference) Term(j int, x0 float64) Coefficient {
	return in.test(in.fit.Coefficient(j, x0), j, x0)
}

func (in *Inference) test(estimate Value, j int, x0 float64) Coefficient {
	f, se := &in.fit, in.fit.ResidualSE
	if !estimate.OK() {
		se = estimate
	} else if se.OK() {
		se = Defined(math.Ldexp(se.V*math.Sqrt(in.variances.model.of(f.basis.term(j, x0))), -j*f.X.exp))
	}
	var untestable Reason
	if f.Exact {
		untestable = f.whyExact()
	}
	return newCoefficient(estimate, se, in.DF, in.criticalT, untestable)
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
		variance.SetRow(i, in.variances.model[first+i][first:first+count])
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
	tail := mathext.RegIncBeta(in.DF/2, float64(count)/2, in.DF/(in.DF+sum.V))
	return Defined(sum.V / float64(count)), Defined(max(SmallestP, tail))
}
