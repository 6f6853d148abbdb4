package stats

import "gonum.org/v1/gonum/mathext"

// PAgainst is the F test of a fit against a smaller one of the same rows, whose terms it spans. It is that of R's
// anova.
func (m *Multiple) PAgainst(smaller *Multiple) Value {
	residualSS := func(f *Multiple) float64 { return f.ResidualSE.V * f.ResidualSE.V * float64(f.DF) }
	added := max(0, residualSS(smaller)-residualSS(m))
	return nestedP(added, residualSS(m), float64(smaller.DF-m.DF), float64(m.DF))
}

// nestedP is the F test of a fit that leaves one sum of squares against a smaller fit that adds another.
// The upper tail is taken directly from the incomplete beta function so that it keeps its digits.
func nestedP(added, left, addedDF, leftDF float64) Value {
	share := Defined(left / (left + added))
	switch {
	case addedDF < 1:
		return Undefined(OneSlope)
	case leftDF <= 0:
		return Undefined(TooFewPoints)
	case left == 0:
		return Undefined(ExactGroups)
	case !share.OK():
		return share
	}
	return Defined(max(SmallestP, mathext.RegIncBeta(leftDF/2, addedDF/2, share.V)))
}
