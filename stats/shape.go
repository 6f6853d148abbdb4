package stats

import "math"

// Shape holds the sums from which a bend, a fan and non-normal residuals are
// tested. Feed it every point of a fit through [Screen.Measure].
type Shape struct {
	n, z3, z4, z5, z6, e2, e3, e4, ez2, ez3, e2z float64
	w, wz, wz2                                   float64 // with w = e²/(1 − h)², for HC3
	model                                        modelShape
}

// Add takes in a run of points. NaNs are passed over.
func (s *Shape) Add(screen Screen, x, y []float64) {
	sum := *s
	for i := range x {
		z, e := screen.Measure(x[i], y[i])
		if math.IsNaN(e) {
			continue
		}
		z2, e2 := z*z, e*e
		z3 := z2 * z
		sum.n++
		sum.z3, sum.z4, sum.z5, sum.z6 = sum.z3+z3, sum.z4+z2*z2, sum.z5+z3*z2, sum.z6+z3*z3
		sum.e2, sum.e3, sum.e4 = sum.e2+e2, sum.e3+e2*e, sum.e4+e2*e2
		sum.ez2, sum.ez3, sum.e2z = sum.ez2+e*z2, sum.ez3+e*z3, sum.e2z+e2*z
		rest := 1 - screen.Leverage(z)
		w := e2 / (rest * rest)
		if rest < 1e-9 { // the point decides the slope alone, and e/(1 − h) is 0/0
			w = math.NaN()
		}
		sum.w, sum.wz, sum.wz2 = sum.w+w, sum.wz+w*z, sum.wz2+w*z2
	}
	*s = sum
}

// Merge adds the sums of other points of the same fit.
func (s *Shape) Merge(o Shape) {
	*s = Shape{
		s.n + o.n, s.z3 + o.z3, s.z4 + o.z4, s.z5 + o.z5, s.z6 + o.z6,
		s.e2 + o.e2, s.e3 + o.e3, s.e4 + o.e4, s.ez2 + o.ez2, s.ez3 + o.ez3, s.e2z + o.e2z,
		s.w + o.w, s.wz + o.wz, s.wz2 + o.wz2, s.model,
	}
	s.model.merge(&o.model)
}

// Test is the outcome of a test of shape: how large the departure is, and how
// surprising. P is undefined when the data cannot tell.
type Test struct {
	Size float64
	P    Value

	t, df float64
}

// Discounted is the test for rows that give only so many degrees of freedom.
func (t Test) Discounted(df float64) Test {
	if t.P.OK() && df < t.df {
		t.t, t.df = t.t*math.Sqrt(df/t.df), df
		t.P = Defined(twoSidedP(t.t, df))
	}
	return t
}

// HC3Ratio is the slope's HC3 standard error over its classical one.
func (s *Shape) HC3Ratio() Value {
	if t, stop := s.cannotTell(3); stop {
		return t.P
	}
	if s.model.fit != nil {
		return s.model.hc3Ratio()
	}
	if math.IsNaN(s.wz2) {
		return Undefined(FullLeverage)
	}
	return Defined(math.Sqrt(s.wz2 / s.n))
}

func (s *Shape) cannotTell(fewest float64) (Test, bool) {
	switch {
	case s.e2 == 0:
		return Test{P: Undefined(ExactLine)}, true
	case s.n < fewest:
		return Test{P: Undefined(TooFewPoints)}, true
	}
	return Test{}, false
}

// Curve is the t test for adding x² to the line. Size is the partial
// correlation of y with x²: positive for a valley, negative for an arch. For a
// polynomial fit, this and Wave test the next two powers.
func (s *Shape) Curve() Test {
	if s.model.fit != nil {
		return s.nextPower(1)
	}
	if t, stop := s.cannotTell(6); stop {
		return t
	}
	spread := s.spreadOfSquares()
	if spread < 1e-9*s.z4 {
		return Test{P: Undefined(TwoXValues)}
	}
	return correlationTest(s.ez2/math.Sqrt(spread*s.e2), int(s.n)-3)
}

// spreadOfSquares is the variation of z² beyond what a line in z explains.
func (s *Shape) spreadOfSquares() float64 { return s.z4 - s.z3*s.z3/s.n - s.n }

// spreadOfCubes is the variation of z³ beyond what a parabola in z explains, and
// the sum of its products with what a line leaves of z².
func (s *Shape) spreadOfCubes() (spread, shared float64) {
	shared = s.z5 - s.z3 - s.z3*s.z4/s.n
	return s.z6 - (s.z3*s.z3+s.z4*s.z4)/s.n - shared*shared/s.spreadOfSquares(), shared
}

// Wave is the t test for adding x³ to a parabola. Size is the partial
// correlation of y with x³: negative where the slope is highest in the middle.
func (s *Shape) Wave() Test {
	if s.model.fit != nil {
		return s.nextPower(2)
	}
	if t, stop := s.cannotTell(8); stop {
		return t
	}
	squares := s.spreadOfSquares()
	cubes, shared := s.spreadOfCubes()
	left := s.e2 - s.ez2*s.ez2/squares
	switch {
	case squares < 1e-9*s.z4 || cubes < 1e-9*s.z6: // fewer than four values of x
		return Test{P: Undefined(TooFewPoints)}
	case left < 1e-9*s.e2: // an exact parabola
		return Test{P: Defined(1)}
	}
	return correlationTest((s.ez3-s.ez2*shared/squares)/math.Sqrt(cubes*left), int(s.n)-4)
}

// Fan correlates the squared residuals with x, as in Koenker's (1981) form of
// the Breusch–Pagan test. Size is the change in the residuals' variance, as a
// share of its mean, for each standard deviation of x.
func (s *Shape) Fan() Test {
	if t, stop := s.cannotTell(10); stop {
		return t
	}
	spread := s.e4 - s.e2*s.e2/s.n
	if spread < 1e-9*s.e4 { // every residual has the same size
		return Test{P: Defined(1)}
	}
	together := s.standardizedFan()
	if math.IsNaN(together) {
		return Test{P: Undefined(ConstantX)}
	}
	t := correlationTest(together/math.Sqrt(spread*s.n), int(s.n)-2)
	t.Size = together / s.e2
	return t
}

// CorrelationP is the two-sided p-value of a correlation, partial or not, on df degrees of freedom; 1 if there are none.
func CorrelationP(r float64, df int) float64 {
	if df < 1 {
		return 1
	}
	return correlationTest(r, df).P.V
}

func correlationTest(r float64, df int) Test {
	t := r * math.Sqrt(float64(df)/max(1-r*r, epsilon))
	return Test{Size: r, P: Defined(TwoSidedP(t, df)), t: t, df: float64(df)}
}

// Normality is the K² test of D'Agostino and Pearson (1973), with the
// residuals' skewness and excess kurtosis.
func (s *Shape) Normality() (p Value, skewness, kurtosis float64) {
	if t, stop := s.cannotTell(10); stop {
		return t.P, 0, 0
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
