package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Parallel is one slope shared by groups that each have their own intercept: R's
// lm(y ~ x + group).
type Parallel struct {
	Slope Coefficient
	// EqualSlopesP is the F test of that model against a slope for each group.
	EqualSlopesP Value
}

// FitParallel combines the groups' own fits, with an interval at the given level.
func FitParallel(groups []*Fit, level float64) Parallel {
	var sxx, sxy, separate float64 // separate is the residual sum of squares with a line for each
	var df, sloped int             // df is that of the group means
	for _, f := range groups {
		switch {
		case !f.Model.FreeLine():
			none := Undefined(NoCommonSlope)
			return Parallel{newCoefficient(none, none, 0, 0, ""), none}
		case f.N == 0:
			continue
		case f.Slope.OK():
			sxx, sxy, separate = sxx+f.Sxx.V, sxy+f.Sxy.V, separate+f.SSResidual.V
			sloped++
		default:
			separate += f.SSTotal.V
		}
		df += f.Cases() - 1
	}
	if sloped == 0 {
		none := Undefined(NoSlopes)
		return Parallel{newCoefficient(none, none, 0, 0, ""), none}
	}

	// Sharing a slope adds Σ Sxx(bᵢ − b)² to the residual sum of squares.
	slope, added := Defined(sxy/sxx), 0.0
	for _, f := range groups {
		if f.Slope.OK() {
			gap := unlessNoise(f.Slope.V-slope.V, 8*epsilon*math.Abs(slope.V))
			added += f.Sxx.V * gap * gap
		}
	}
	se, critical := Undefined(TooFewPoints), 0.0
	if df > 1 {
		se, critical = Defined(math.Sqrt((separate+added)/float64(df-1)/sxx)), criticalT(level, float64(df-1))
	}
	var untestable Reason
	if separate+added == 0 {
		untestable = ExactGroups
	}
	return Parallel{newCoefficient(slope, se, float64(df-1), critical, untestable), equalSlopesP(added, separate, sloped-1, df-sloped)}
}

// equalSlopesP is the upper tail of F, taken directly from the incomplete beta function so that it keeps its digits.
func equalSlopesP(added, separate float64, addedDF, separateDF int) Value {
	share := Defined(separate / (separate + added))
	switch {
	case addedDF < 1:
		return Undefined(OneSlope)
	case separateDF < 1:
		return Undefined(TooFewPoints)
	case separate == 0:
		return Undefined(ExactGroups)
	case !share.OK():
		return share
	}
	return Defined(max(SmallestP, mathext.RegIncBeta(float64(separateDF)/2, float64(addedDF)/2, share.V)))
}
