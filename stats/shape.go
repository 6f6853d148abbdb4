package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Test is the outcome of a test of shape: how large the departure is, and how
// surprising. P is undefined when the data cannot tell.
type Test struct {
	Size float64
	P    Value

	t float64
}

// Allowing makes a classical test again.
func (t Test) Allowing(a Allowance) Test {
	if !a.IsClassical() && t.P.OK() {
		t.P = Defined(twoSidedP(t.t/math.Sqrt(a.Inflation), a.DF))
	}
	return t
}

// HC3Ratio is the HC3 standard error of the slope, or of a curve's highest term, over its classical one.
func (s *Shape) HC3Ratio() Value {
	if why := s.whyNoTest(3); why != "" {
		return Undefined(why)
	}
	if s.decidesSome {
		return Undefined(s.fit.Model.narrowed(DecidesAlone))
	}
	last := s.fit.Model.Terms() - 1
	return Defined(math.Sqrt(s.sandwich[last][last]))
}

// whyNoTest is "" if there is some scatter, and so many cases.
func (s *Shape) whyNoTest(fewest int) Reason {
	switch {
	case s.e2 == 0:
		return ExactLine
	case s.n < float64(fewest):
		return TooFewPoints
	}
	return ""
}

// Curve is the t test for adding x² to the line. Size is the partial
// correlation of y with x²: positive for a valley, negative for an arch. For a
// polynomial fit, this and Wave test the next two powers.
func (s *Shape) Curve() Test { return s.nextPower(1) }

// Wave is the t test for adding x³ to a parabola. Size is the partial
// correlation of y with x³: negative where the slope is highest in the middle.
func (s *Shape) Wave() Test { return s.nextPower(2) }

// nextPower is the t test for the power of x that lies so far beyond the model's degree, given all lower ones.
func (s *Shape) nextPower(beyond int) Test {
	j := s.fit.Model.degree() + beyond
	if why := s.whyNoTest(j + 3 + beyond); why != "" {
		return Test{P: Undefined(why)}
	}
	_, along, found := s.orthogonal()
	if found <= j {
		return Test{P: Undefined(s.fit.Model.narrowed(NoSpareXValues))}
	}
	left := s.e2 - floats.Dot(along[:j], along[:j])
	if left < 1e-9*s.e2 {
		return Test{P: Defined(1)}
	}
	return correlationTest(along[j]/math.Sqrt(left), int(s.n)-j-1)
}

// centralMoments is the residuals' second to fourth. Their mean is 0 only with an intercept and no weights.
func (s *Shape) centralMoments() (m2, m3, m4 float64) {
	c, m2, m3, m4 := s.e/s.n, s.e2/s.n, s.e3/s.n, s.e4/s.n
	return m2 - c*c, m3 - 3*c*m2 + 2*c*c*c, m4 - 4*c*m3 + 6*c*c*m2 - 3*c*c*c*c
}

// Fan correlates the squared residuals with x, as in Koenker's (1981) form of
// the Breusch–Pagan test. Size is the change in the residuals' variance, as a
// share of its mean, for each standard deviation of x.
func (s *Shape) Fan() Test {
	if why := s.whyNoTest(10); why != "" {
		return Test{P: Undefined(why)}
	}
	return fanTest(s.n, s.z, s.z2, s.e2, s.e2z, s.e4)
}

// fanTest takes the count of cases, Σx, Σx², Σv, Σv·x and Σv², where v is a squared residual.
func fanTest(n, x, x2, v, vx, v2 float64) Test {
	sxx, svv, svx := x2-x*x/n, v2-v*v/n, vx-v*x/n
	switch {
	case n < 3 || !(svv > 1e-9*v2): // every residual has the same size
		return Test{P: Defined(1)}
	case !(sxx > 0):
		return Test{P: Undefined(ConstantX)}
	}
	t := correlationTest(svx/math.Sqrt(sxx*svv), int(n)-2)
	t.Size = svx / math.Sqrt(sxx/n) / v
	return t
}

// CorrelationP is the two-sided p-value of a correlation, partial or not, on df degrees of freedom; 1 if there are
// none.
func CorrelationP(r float64, df int) float64 {
	if df < 1 {
		return 1
	}
	return correlationTest(r, df).P.V
}

func correlationTest(r float64, df int) Test {
	t := r * math.Sqrt(float64(df)/max(1-r*r, epsilon))
	return Test{Size: r, P: Defined(TwoSidedP(t, df)), t: t}
}

// Normality is the K² test of D'Agostino and Pearson (1973), with the
// residuals' skewness and excess kurtosis.
func (s *Shape) Normality() (p Value, skewness, kurtosis float64) {
	if why := s.whyNoTest(10); why != "" {
		return Undefined(why), 0, 0
	}
	variance, third, fourth := s.centralMoments()
	if variance < 1e-9*s.e2/s.n { // a line through the origin that misses every point alike
		return Undefined(ExactLine), 0, 0
	}
	skewness, kurtosis = third/math.Pow(variance, 1.5), fourth/(variance*variance)
	z1, z2 := skewnessZ(skewness, s.n), kurtosisZ(kurtosis, s.n)
	return Defined(max(SmallestP, math.Exp(-(z1*z1+z2*z2)/2))), skewness, kurtosis - 3 // χ² tail, 2 df
}

// skewnessZ is D'Agostino's (1970) transformation to a standard normal.
func skewnessZ(skewness, n float64) float64 {
	y := skewness * math.Sqrt((n+1)*(n+3)/(6*(n-2)))
	beta := 3 * (n*n + 27*n - 70) * (n + 1) * (n + 3) / ((n - 2) * (n + 5) * (n + 7) * (n + 9))
	w2 := math.Sqrt(2*(beta-1)) - 1
	return math.Asinh(y*math.Sqrt((w2-1)/2)) / math.Sqrt(math.Log(w2)/2)
}

// kurtosisZ is Anscombe and Glynn's (1983) transformation to a standard normal.
func kurtosisZ(kurtosis, n float64) float64 {
	x := (kurtosis - 3*(n-1)/(n+1)) / math.Sqrt(24*n*(n-2)*(n-3)/((n+1)*(n+1)*(n+3)*(n+5)))
	skew := 6 * (n*n - 5*n + 2) / ((n + 7) * (n + 9)) * math.Sqrt(6*(n+3)*(n+5)/(n*(n-2)*(n-3)))
	a := 6 + 8/skew*(2/skew+math.Sqrt(1+4/(skew*skew)))
	base := max(1+x*math.Sqrt(2/(a-4)), epsilon) // not positive only for the flattest samples
	return (1 - 2/(9*a) - math.Cbrt((1-2/a)/base)) / math.Sqrt(2/(9*a))
}

// NormalScore is where the i-th smallest of n standard normal values (from 0)
// is expected, with the plotting positions of R's qqnorm.
func NormalScore(i, n int) float64 {
	a := 0.5
	if n <= 10 {
		a = 3.0 / 8
	}
	return math.Sqrt2 * math.Erfinv(2*(float64(i+1)-a)/(float64(n+1)-2*a)-1)
}
