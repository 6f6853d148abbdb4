package stats

import (
	"math"
	"testing"
)

// For a constant term, ΣᵢΣⱼρ^|i − j| = n(1 + ρ)/(1 − ρ) − 2ρ(1 − ρⁿ)/(1 − ρ)².
func TestALongMemoryIsSummedInBlocksWithLittleLoss(t *testing.T) {
	const n, rho = 100_000, 0.9999
	v := (&seriesSums{n: n}).newTermVariance([]candidate{{rho: rho}})
	for range n {
		v.add(1)
	}
	v.endBlock()
	if v.blockSize < 100 {
		t.Errorf("blocks have only %d rows", v.blockSize)
	}
	near(t, "sum", v.total[0], n*(1+rho)/(1-rho)-2*rho*(1-math.Pow(rho, n))/(1-rho)/(1-rho), 1e-3)
}
