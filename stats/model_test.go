package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var otherModels = []Model{
	{Weights: Precision}, {Weights: Frequency}, {Origin: true}, {Degree: 2, Weights: Frequency},
	{Degree: 3, Weights: Precision},
}

func weightedCloud(n int, offset float64) (x, y, w []float64) {
	random := rand.New(rand.NewPCG(3, 4))
	for range n {
		u := 10 * random.Float64()
		x, y, w = append(x, offset+u), append(y, u*u/5+u*random.NormFloat64()), append(w, float64(1+random.IntN(5)))
	}
	return x, y, w
}

func wantClose(t *testing.T, model Model, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%+v: %s is %v, want %v", model, name, got, want)
	}
}

func TestMergedModelsEqualOneFitOfAll(t *testing.T) {
	for _, model := range otherModels {
		for _, offset := range []float64{0, 1e9} {
			x, y, w := weightedCloud(200, offset)
			var merged Moments
			for _, cut := range [][2]int{{0, 1}, {1, 3}, {3, 3}, {3, 150}, {150, 200}} {
				merged = merged.Merge(model.Summarize(x[cut[0]:cut[1]], y[cut[0]:cut[1]], w[cut[0]:cut[1]]))
			}
			got, want := NewFit(merged), NewFit(model.Summarize(x, y, w))
			wantClose(t, model, "s", got.ResidualSE.V, want.ResidualSE.V, 1e-12)
			wantClose(t, model, "ŷ", got.Fitted(offset+12).V, want.Fitted(offset+12).V, 1e-11)
			wantClose(t, model, "leverage", got.Leverage(x[0], 1), want.Leverage(x[0], 1), 1e-11)
		}
	}
}

func TestACubicKeepsItsDigitsFarFromTheOrigin(t *testing.T) {
	var x, y []float64
	for u := -4.0; u <= 6; u++ {
		x, y = append(x, 1e12+u), append(y, 5-2*u+u*u*u)
	}
	model := Model{Degree: 3}
	f := NewFit(model.Summarize(x, y, nil))
	if !f.Exact || f.RSquared.V != 1 || f.Slope.Why != CurveSlope || f.R.Why != NoR || f.Coefficient(2, 1e12).V != 0 {
		t.Errorf("got %+v", f)
	}
	wantClose(t, model, "the linear term", f.Coefficient(1, 1e12).V, -2, 1e-12)
	wantClose(t, model, "ŷ", f.Fitted(1e12+10).V, 985, 1e-12)
	if few := NewFit(model.Summarize([]float64{1, 1, 2, 3, 3}, y, nil)); few.Why != FewXValues {
		t.Errorf("three values of x give %q", few.Why)
	}
}

// Equal weights change nothing, so the general sums must give what the plain line's own do.
func TestEqualWeightsGiveThePlainLinesChecks(t *testing.T) {
	x, y, w := weightedCloud(60, 100)
	for i := range w {
		w[i] = 7
	}
	model := Model{Weights: Precision}
	figures := func(f Fit) []float64 {
		var shape Shape
		shape.Add(&f, x, y, w)
		normal, _, _ := shape.Normality()
		series := func(yield func(Sample) bool) {
			for i := range x {
				yield(Sample{x[i], y[i], w[i]})
			}
		}
		memory := shape.Memory(series)
		hc3, serial := f.InferHC3(0.95, &shape), f.InferSerial(0.95, shape.Drift(series))
		return []float64{
			shape.Curve().P.V, shape.Wave().P.V, shape.Fan().P.V, shape.Fan().Size, normal.V,
			shape.HC3Ratio().V, f.SDX.V, f.R.V,
			memory.Line, memory.Parabola, memory.Cubic, hc3.Slope.P.V, hc3.P.V,
			hc3.Predict(90).Prediction.Low, serial.Predict(90).Prediction.Low,
		}
	}
	want := figures(FitPoints(x, y))
	for i, got := range figures(NewFit(model.Summarize(x, y, w))) {
		wantClose(t, model, string(rune('a'+i)), got, want[i], 1e-9)
	}
}

func TestCountsGiveTheChecksOfRepeatedRows(t *testing.T) {
	x, y, w := weightedCloud(40, 0)
	var allX, allY []float64
	for i := range x {
		for range int(w[i]) {
			allX, allY = append(allX, x[i]), append(allY, y[i])
		}
	}
	figures := func(model Model, x, y []float64) []float64 {
		f, shape := NewFit(model.Summarize(x, y, w)), Shape{}
		shape.Add(&f, x, y, w)
		normal, _, _ := shape.Normality()
		hc3 := f.InferHC3(0.95, &shape)
		return []float64{shape.Curve().P.V, shape.Fan().P.V, normal.V, hc3.P.V, hc3.Intercept.SE.V, f.SDY.V}
	}
	for _, degree := range []uint8{0, 2} {
		want, model := figures(Model{Degree: degree}, allX, allY), Model{Degree: degree, Weights: Frequency}
		for i, got := range figures(model, x, y) {
			wantClose(t, model, string(rune('a'+i)), got, want[i], 1e-8)
		}
	}
}

// Scaling x and y by powers of two changes no figure that has no unit.
func TestInfluenceIsTheSameForValuesTooLargeToSquare(t *testing.T) {
	x, y, w := weightedCloud(12, 0)
	w[0] = 1
	hugeX, hugeY := slices.Clone(x), slices.Clone(y)
	floats.Scale(0x1p1000, hugeX)
	floats.Scale(0x1p1000, hugeY)
	for _, model := range append(otherModels, Model{}) {
		first := func(x, y []float64) Influence {
			f := NewFit(model.Summarize(x, y, w))
			return f.Influence(x[0], y[0], 1, func() Moments { return model.Summarize(x[1:], y[1:], w[1:]) })
		}
		got, want := first(hugeX, hugeY), first(x, y)
		wantClose(t, model, "studentized", got.Studentized.V, want.Studentized.V, 1e-12)
		wantClose(t, model, "Cook's D", got.CooksD.V, want.CooksD.V, 1e-12)
	}
}
