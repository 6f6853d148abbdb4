package scales

import (
	"math"
	"math/rand/v2"
	"testing"

	"fulcrum/stats"
)

func sample(of func(x, e float64) float64) (x, y []float64) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		v := math.Exp(random.NormFloat64())
		x, y = append(x, v), append(y, of(v, random.NormFloat64()))
	}
	return x, y
}

func TestAPowerLawSuitsBothLogarithms(t *testing.T) {
	x, y := sample(func(x, e float64) float64 { return x * x * math.Exp(e/5) })
	both := Logs{X: true, Y: true}
	if got := BestLogs(x, y, both, both); got != both {
		t.Errorf("got %+v", got)
	}
	if got := BestLogs(x, y, Logs{Y: true}, both); got.X {
		t.Error("x has a logarithm that it cannot have")
	}
}

// Errors whose standard deviation is x^(k/2) have the precision 1/xᵏ.
func TestWeightsAreTheInverseOfTheVariance(t *testing.T) {
	for k := range 3 {
		x, y := sample(func(x, e float64) float64 { return x + e*math.Pow(x, float64(k)/2) })
		if got := WeightPower(stats.Model{}, x, y, func(stats.Test) bool { return false }); got != k {
			t.Errorf("got the power %d, want %d", got, k)
		}
	}
}
