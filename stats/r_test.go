package stats

import (
	"encoding/json"
	"math"
	"os"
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

func TestLowessAndShapeAgreeWithR(t *testing.T) {
	for _, c := range readR(t).Cases {
		t.Run(c.Name, func(t *testing.T) {
			_, smooth := Lowess(c.X, c.Y)
			for i := range smooth {
				near(t, "lowess", smooth[i], c.Lowess[i], 1e-9)
				near(t, "normal score", 10+NormalScore(i, len(c.X)), 10+c.NormalScores[i], 1e-10)
			}
			fit := FitPoints(c.X, c.Y)
			var shape Shape
			shape.Add(fit.Screen(), c.X, c.Y)
			near(t, "curve p", shape.Curve().P.V, c.CurveP, 1e-6)
			wave, df := shape.Wave(), len(c.X)-4
			near(t, "wave's partial r", wave.Size, c.WaveT/math.Sqrt(c.WaveT*c.WaveT+float64(df)), 1e-8)
			near(t, "wave p", wave.P.V, TwoSidedP(c.WaveT, df), 1e-6)
			near(t, "fan p", shape.Fan().P.V, c.FanP, 1e-6)
			_, skewness, kurtosis := shape.Normality()
			near(t, "skewness", skewness, c.Skewness, 1e-9)
			near(t, "kurtosis", kurtosis, c.Kurtosis, 1e-9)
		})
	}
}

func TestStudentsTAgreesWithRAtAnySize(t *testing.T) {
	r := readR(t)
	for _, q := range r.Quantiles {
		near(t, "critical t", criticalT(q.Level, int(q.DF)), q.T, 1e-9)
	}
	for _, tail := range r.Tails {
		near(t, "p", TwoSidedP(tail.T, int(tail.DF)), tail.P, 1e-6)
	}
	if p := TwoSidedP(1e6, 1000); p != SmallestP {
		t.Errorf("an underflowing p is %v, want the floor", p)
	}
}
