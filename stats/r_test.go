package stats

import (
	"encoding/json"
	"iter"
	"math"
	"os"
	"slices"
	"testing"
)

// fromR is testdata/r.json. The fit and influence are checked against R in internal/cli.
type fromR struct {
	Cases []struct {
		Name               string
		X, Y, Lowess       []float64
		NormalScores       []float64 `json:"normal_scores"`
		CurveP             float64   `json:"curve_p"`
		WaveT              float64   `json:"wave_t"`
		FanP               float64   `json:"fan_p"`
		Skewness, Kurtosis float64
		NormalityP         float64    `json:"normality_p"` // 0 below 20 points, which fBasics refuses
		NormalityK2        float64    `json:"normality_k2"`
		HC3SE              [2]float64 `json:"hc3_se"`
		HC3FittedSE        float64    `json:"hc3_fitted_se"` // at the largest x
		GreaterP           float64    `json:"greater_p"`
		LessP              float64    `json:"less_p"`
	}
	Series []struct {
		Name              string
		X, Y, Lags, P, CI []float64
	}
	Parallel struct {
		X, Y, Slope, CI []float64
		Group           []int
		EqualP          float64 `json:"equal_p"`
	}
	Sandwiched []struct {
		Weighting       Weighting
		X, Y, W, Common []float64
		Group           []int
		EqualP          float64 `json:"equal_p"`
	}
	Quantiles []struct{ DF, Level, T float64 }
	Tails     []struct{ DF, T, P float64 }
}

func readR(t *testing.T) (r fromR) {
	t.Helper()
	text, err := os.ReadFile("testdata/r.json")
	if err == nil {
		err = json.Unmarshal(text, &r)
	}
	if err != nil || len(r.Cases) == 0 {
		t.Fatal("no answers from R:", err)
	}
	return r
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func fitWithShape(x, y []float64) (*Fit, *Shape) {
	fit, shape := FitPoints(x, y), new(Shape)
	shape.Add(&fit, x, y, nil)
	return &fit, shape
}

func TestHC3AndOneSidedTestsAgreeWithR(t *testing.T) {
	for _, c := range readR(t).Cases {
		fit, shape := fitWithShape(c.X, c.Y)
		classical, in := fit.Infer(0.95), fit.InferHC3(0.95, shape)
		near(t, c.Name+" p above", classical.Slope.PGreater.V, c.GreaterP, 1e-6)
		near(t, c.Name+" p below", classical.Slope.PLess.V, c.LessP, 1e-6)
		near(t, c.Name+" intercept's error", in.Intercept.SE.V, c.HC3SE[0], 1e-9)
		near(t, c.Name+" slope's error", in.Slope.SE.V, c.HC3SE[1], 1e-9)
		near(t, c.Name+" ratio", shape.HC3Ratio().V, c.HC3SE[1]/classical.Slope.SE.V, 1e-9)
		band := in.Predict(fit.X.Max).Confidence
		near(t, c.Name+" fitted value's error", (band.High-band.Low)/2/in.criticalT, c.HC3FittedSE, 1e-9)
	}
	if _, shape := fitWithShape([]float64{8, 8, 8, 19}, []float64{1, 3, 2, 9}); shape.HC3Ratio().Why != FullLeverage {
		t.Errorf("with leverage 1 the ratio is %+v", shape.HC3Ratio())
	}
}

func TestSeriesAgreeWithR(t *testing.T) {
	for _, c := range readR(t).Series {
		fit, shape := fitWithShape(c.X, c.Y)
		series := func(yield func(Sample) bool) {
			for i := range c.X {
				yield(Sample{c.X[i], c.Y[i], 1})
			}
		}
		memory, drift := shape.Memory(series), shape.Drift(series)
		in := fit.InferSerial(0.95, drift)
		curve, wave := shape.Curve().Allowing(drift.Curve), shape.Wave().Allowing(drift.Wave)
		for i, lag := range []float64{memory.Line, memory.Parabola, memory.Cubic} {
			near(t, c.Name+" lag", lag, c.Lags[i], 1e-9)
			near(t, c.Name+" p", []Value{in.Slope.P, curve.P, wave.P}[i].V, c.P[i], 1e-6)
		}
		near(t, c.Name+" low", in.Slope.CI.Low, c.CI[0], 1e-9)
		near(t, c.Name+" high", in.Slope.CI.High, c.CI[1], 1e-9)
	}
}

func TestTheCommonSlopeAgreesWithRWhereSomeGroupsHaveNone(t *testing.T) {
	c := readR(t).Parallel
	var moments [5]Moments // the last stays empty
	for i, group := range c.Group {
		moments[group] = moments[group].Add(c.X[i], c.Y[i], 1)
	}
	var fits []*Fit
	for _, m := range moments {
		fits = append(fits, new(NewFit(m)))
	}
	got := FitParallel(fits, 0.95)
	for i, v := range []Value{got.Slope.Estimate, got.Slope.SE, got.Slope.T, got.Slope.P} {
		near(t, "estimate, error, t or p", v.V, c.Slope[i], 1e-9)
	}
	near(t, "low", got.Slope.CI.Low, c.CI[0], 1e-9)
	near(t, "equal slopes", got.EqualSlopesP.V, c.EqualP, 1e-9)
	if one, none := FitParallel(fits[1:], 0.95), FitParallel(fits[2:], 0.95); one.EqualSlopesP.Why != OneSlope ||
		none.Slope.CI.Why != NoSlopes {
		t.Errorf("with one slope: %+v; with none: %+v", one, none)
	}
}

func TestHC3BesideGroupsAgreesWithR(t *testing.T) {
	for _, c := range readR(t).Sandwiched {
		var samples [3][]Sample
		var fits []*Fit
		for i, group := range c.Group {
			samples[group] = append(samples[group], Sample{c.X[i], c.Y[i], c.W[i]})
		}
		for _, group := range samples {
			m := Moments{Model: Model{Weights: c.Weighting}}
			for _, at := range group {
				m = m.Add(at.X, at.Y, at.Weight)
			}
			fits = append(fits, new(NewFit(m)))
		}
		if c.Weighting == Frequency { // R has left out the lone row, whose other cases would add degrees of freedom
			fits = fits[:2]
		}
		classical := FitParallel(fits, 0.95)
		slope, equalSlopes := classical.HC3(fits,
			func(group int) iter.Seq[Sample] { return slices.Values(samples[group]) })
		got := classical.Allowing(slope, equalSlopes, 0.95)
		near(t, "error", got.Slope.SE.V, c.Common[0], 1e-9)
		near(t, "p", got.Slope.P.V, c.Common[1], 1e-6)
		near(t, "equal slopes", got.EqualSlopesP.V, c.EqualP, 1e-6)

		rows := func(yield func([]float64, float64) bool) {
			for i := 1; i < len(c.X); i++ {
				if !yield([]float64{float64(c.Group[i]), c.X[i], c.Y[i]}, c.W[i]) {
					return
				}
			}
		}
		m, sandwich := FitMultiple(rows, 2, c.Weighting), Sandwich{Weights: c.Weighting}
		_, terms := m.Coefficients(0.95)
		for row, w := range rows {
			left := m.Leftovers()(row, w)
			sandwich.Add(left.X, left.Y-terms[1].Estimate.V*left.X, w, left.Leverage)
		}
		near(t, "error with the group as a control", sandwich.Allowance(m.DF).Apply(terms[1].Coefficient, 0.95).SE.V,
			c.Common[0], 1e-9)
	}
}

func TestLowessAndShapeAgreeWithR(t *testing.T) {
	for _, c := range readR(t).Cases {
		t.Run(c.Name, func(t *testing.T) {
			_, smooth := Lowess(c.X, c.Y)
			for i := range smooth {
				near(t, "lowess", smooth[i], c.Lowess[i], 1e-9)
				near(t, "normal score", 10+NormalScore(i, len(c.X)), 10+c.NormalScores[i], 1e-10)
			}
			_, shape := fitWithShape(c.X, c.Y)
			near(t, "curve p", shape.Curve().P.V, c.CurveP, 1e-6)
			wave, df := shape.Wave(), len(c.X)-4
			near(t, "wave's partial r", wave.Size, c.WaveT/math.Sqrt(c.WaveT*c.WaveT+float64(df)), 1e-8)
			near(t, "wave p", wave.P.V, TwoSidedP(c.WaveT, df), 1e-6)
			near(t, "fan p", shape.Fan().P.V, c.FanP, 1e-6)
			p, skewness, kurtosis := shape.Normality()
			if c.NormalityK2 > 0 {
				near(t, "K²", -2*math.Log(p.V), c.NormalityK2, 1e-8)
			}
			if c.NormalityP > 1e-9 { // fBasics takes 1 − the distribution function, which loses smaller ones
				near(t, "normality p", p.V, c.NormalityP, 1e-6)
			}
			near(t, "skewness", skewness, c.Skewness, 1e-9)
			near(t, "kurtosis", kurtosis, c.Kurtosis, 1e-9)
		})
	}
}

func TestStudentsTAgreesWithRAtAnySize(t *testing.T) {
	r := readR(t)
	for _, q := range r.Quantiles {
		near(t, "critical t", criticalT(q.Level, q.DF), q.T, 1e-9)
	}
	for _, tail := range r.Tails {
		near(t, "p", TwoSidedP(tail.T, int(tail.DF)), tail.P, 1e-6)
	}
	if p := TwoSidedP(1e6, 1000); p != SmallestP {
		t.Errorf("an underflowing p is %v, want the floor", p)
	}
}
