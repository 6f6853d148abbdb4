package stats

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// exactFit is least squares in rational arithmetic.
func exactFit(x, y []float64) (slope, rSquared, sse float64) {
	rat := func(v float64) *big.Rat { return new(big.Rat).SetFloat64(v) }
	centred := func(a, b []float64) *big.Rat {
		sumA, sumB, sumAB := new(big.Rat), new(big.Rat), new(big.Rat)
		for i := range a {
			sumA.Add(sumA, rat(a[i]))
			sumB.Add(sumB, rat(b[i]))
			sumAB.Add(sumAB, new(big.Rat).Mul(rat(a[i]), rat(b[i])))
		}
		return sumAB.Sub(sumAB, sumA.Quo(sumA.Mul(sumA, sumB), rat(float64(len(a)))))
	}
	sxx, sxy, syy := centred(x, x), centred(x, y), centred(y, y)
	b := new(big.Rat).Quo(sxy, sxx)
	explained := new(big.Rat).Mul(b, sxy)
	slope, _ = b.Float64()
	rSquared, _ = new(big.Rat).Quo(explained, syy).Float64()
	sse, _ = new(big.Rat).Sub(syy, explained).Float64()
	return slope, rSquared, sse
}

// awkward makes a noisy line at an awkward offset and scale.
func awkward(random *rand.Rand) (x, y []float64) {
	pick := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	offsetX, offsetY, scaleX, scaleY := pick(0, 1e6, -1.7e9, 1e15), pick(0, 1e9), pick(1, 1e-100, 1e80),
		pick(1, 1e-60, 1e100)
	for i := range 4 + random.IntN(30) {
		v := float64(i) + random.Float64()
		x, y = append(x, (offsetX+v)*scaleX), append(y, (offsetY+3*v+random.NormFloat64())*scaleY)
	}
	return x, y
}

func TestFitIsExactAtAnyOffsetAndScaleHoweverItIsMerged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		x, y := awkward(random)
		slope, rSquared, sse := exactFit(x, y)
		var merged Moments
		for from := 0; from < len(x); {
			to := min(len(x), from+1+random.IntN(6))
			merged, from = merged.Merge(Summarize(x[from:to], y[from:to])), to
		}
		for _, fit := range []Fit{FitPoints(x, y), NewFit(merged)} {
			near(t, "slope", fit.Slope.V, slope, 1e-12)
			near(t, "R²", fit.RSquared.V, rSquared, 1e-12)
			near(t, "r²", fit.R.V*fit.R.V, rSquared, 1e-12)
			near(t, "SSE", fit.SSResidual.V, sse, 1e-11)
		}
	}
}

func TestShiftingAndScalingKeepRAndScaleTheSlope(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 200 {
		var x, y, movedX, movedY []float64
		kx, ky := math.Ldexp(1, random.IntN(400)-200), -math.Ldexp(1, random.IntN(400)-200)
		for range 3 + random.IntN(40) {
			a, b := float64(random.IntN(1000)), float64(random.IntN(1000))
			x, y, movedX, movedY = append(x, a), append(y, b), append(movedX, (a+1e12)*kx), append(movedY, (b-1e9)*ky)
		}
		plain, moved := FitPoints(x, y), FitPoints(movedX, movedY)
		near(t, "r", moved.R.V, -plain.R.V, 1e-10)
		near(t, "slope", moved.Slope.V, plain.Slope.V*ky/kx, 1e-10)
		near(t, "p", moved.Infer(0.95).Slope.P.V, plain.Infer(0.95).Slope.P.V, 1e-9)
	}
}

func TestAnExactLineHasROfOneAndNoT(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	for range 500 {
		a, b := float64(random.IntN(2000)-1000)/10, float64(1+random.IntN(999))/100
		var x, y []float64
		for i := range 3 + random.IntN(20) {
			v := float64(7*i+random.IntN(7)) / 10
			x, y = append(x, v), append(y, a-b*v)
		}
		fit := FitPoints(x, y)
		if in := fit.Infer(0.95); fit.R.V != -1 || fit.ResidualSE.V != 0 || in.Slope.T.Why != ExactLine ||
			fit.Residual(x[1], y[1]).V != 0 {
			t.Fatalf("y = %v - %v·x: r %v, s %v, t %+v", a, b, fit.R.V, fit.ResidualSE.V, in.Slope.T)
		}
	}
}

func TestLeavingOneOutMatchesAnExactRefitBesideAHugeOutlier(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for _, outlier := range [][2]float64{{5, 30}, {5, 1e9}, {1e9, 3}, {1e9, -1e9}, {300, 900}} {
		x, y := []float64{outlier[0]}, []float64{outlier[1]}
		for i := range 9 {
			x, y = append(x, float64(i)), append(y, 2*float64(i)+random.NormFloat64())
		}
		fit := FitPoints(x, y)
		_, _, sse := exactFit(x, y)
		for i := range x {
			restX, restY := slices.Delete(slices.Clone(x), i, i+1), slices.Delete(slices.Clone(y), i, i+1)
			slope, rSquared, restSSE := exactFit(restX, restY)
			in := fit.Influence(x[i], y[i], 1, func() Moments { return Summarize(restX, restY) })
			near(t, "slope without", in.SlopeWithout.V, slope, 1e-9)
			near(t, "r² without", in.RWithout.V*in.RWithout.V, rSquared, 1e-9)
			if i == 0 { // t² = (n − 3)(SSE − SSE′)/SSE′
				near(t, "studentized²", in.Studentized.V*in.Studentized.V, 7*(sse-restSSE)/restSSE, 1e-9)
			}
		}
	}
}

func TestValuesTooLargeToSquareKeepTheirFit(t *testing.T) {
	fit := FitPoints([]float64{2e300, 4e300, 6e300, 3e300, 5e300}, []float64{65e300, 75e300, 80e300, 70e300, 85e300})
	near(t, "r", fit.R.V, 0.9, 1e-14)
	near(t, "slope", fit.Slope.V, 4.5, 1e-14)
	if fit.SSTotal.Why != OutOfRange {
		t.Errorf("a sum of squares of 2.5e602 is %+v", fit.SSTotal)
	}
}

func TestSumOfSquaresAboutAnyLine(t *testing.T) {
	fit := FitPoints([]float64{2, 4, 6, 3, 5}, []float64{65, 75, 80, 70, 85})
	// About y = 67 + 2x the residuals are −6, 0, 1, −3 and 8.
	near(t, "sum of squares", fit.SumOfSquares(Line{Y0: 67, Slope: 2}).V, 110, 1e-14)
}

func TestTheilSenIsTheMedianOfAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	for _, n := range []int{2, 7, 201, 600} {
		for _, distinct := range []int{3, 20, 1e6} {
			x, y := []float64{-1}, []float64{0}
			for range n - 1 {
				x, y = append(x, float64(random.IntN(distinct))), append(y, float64(random.IntN(distinct)))
			}
			var slopes []float64
			for i := range x {
				for j := range i {
					if x[i] != x[j] {
						slopes = append(slopes, (y[j]-y[i])/(x[j]-x[i]))
					}
				}
			}
			if got, want := TheilSen(x, y, 1), Median(slopes); got.Slope.V != want || got.Estimated {
				t.Errorf("n = %d, %d values: %+v, want the slope %v", n, distinct, got, want)
			}
		}
	}
}

func TestTheilSenOnManyPointsIsASeededEstimateThatResistsOutliers(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 1))
	x, y := make([]float64, 20_000), make([]float64, 20_000)
	for i := range x {
		x[i] = random.NormFloat64()
		if y[i] = 1 + 2*x[i] + 0.1*random.NormFloat64(); i%50 == 0 {
			y[i] = 1e6
		}
	}
	line := TheilSen(x, y, 1)
	near(t, "slope", line.Slope.V, 2, 0.01)
	near(t, "intercept", line.Intercept.V, 1, 0.01)
	if !line.Estimated || line != TheilSen(x, y, 1) {
		t.Errorf("%+v should be marked as an estimate, and repeat", line)
	}
}

func TestNormalityRejectsNormalErrorsAtItsLevel(t *testing.T) {
	const runs, n = 4000, 60
	random, rejected := rand.New(rand.NewPCG(7, 1)), 0
	x, y := make([]float64, n), make([]float64, n)
	for range runs {
		for i := range x {
			x[i], y[i] = random.NormFloat64(), random.NormFloat64()
		}
		fit := FitPoints(x, y)
		var shape Shape
		shape.Add(&fit, x, y, nil)
		if p, _, _ := shape.Normality(); p.V < 0.1 {
			rejected++
		}
	}
	near(t, "share rejected", float64(rejected)/runs, 0.1, 0.15)
}

func Example() {
	fit := FitPoints([]float64{2, 4, 6, 3, 5}, []float64{65, 75, 80, 70, 85})
	fmt.Printf("y = %.0f + %.1f·x, r = %.1f\n", fit.Intercept.V, fit.Slope.V, fit.R.V)

	flat := FitPoints([]float64{8, 8, 8}, []float64{1, 2, 3})
	fmt.Println(flat.Slope.OK(), flat.Slope.Why)
	// Output:
	// y = 57 + 4.5·x, r = 0.9
	// false constant_x
}
