package stats

import (
	"iter"
	"math"
	"slices"
)

// Parallel is one slope shared by groups that each have their own intercept: R's
// lm(y ~ x + group).
type Parallel struct {
	Slope Coefficient
	// EqualSlopesP is the F test of that model against a slope for each group.
	EqualSlopesP Value

	added, separate     float64 // the residual sum of squares that sharing a slope adds, and that without
	addedDF, separateDF float64
}

// FitParallel combines the groups' own fits, with an interval at the given level.
func FitParallel(groups []*Fit, level float64) Parallel {
	var sxx, sxy, separate float64 // separate is the residual sum of squares with a line for each
	var df, sloped int             // df is that of the group means
	for _, f := range groups {
		switch {
		case !f.Model.HasR():
			return noParallel(NoCommonSlope)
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
		return noParallel(NoSlopes)
	}

	// Sharing a slope adds Σ Sxx(bᵢ − b)² to the residual sum of squares.
	slope, added := Defined(sxy/sxx), 0.0
	for _, f := range groups {
		if f.Slope.OK() {
			gap := unlessNoise(f.Slope.V-slope.V, 8*epsilon*math.Abs(slope.V))
			added += f.Sxx.V * gap * gap
		}
	}
	p := Parallel{added: added, separate: separate, addedDF: float64(sloped - 1), separateDF: float64(df - sloped)}
	p.Slope = untested(slope, TooFewPoints)
	if df := float64(df - 1); df > 0 {
		se := Defined(math.Sqrt((separate + added) / df / sxx))
		p.Slope = newCoefficient(slope, se, df, criticalT(level, df), ExactGroups)
	}
	p.EqualSlopesP = nestedP(p.added, p.separate, p.addedDF, p.separateDF)
	return p
}

func noParallel(why Reason) Parallel {
	return Parallel{Slope: untested(Undefined(why), why), EqualSlopesP: Undefined(why)}
}

// Allowing makes both tests again, each with its allowance. F is divided by the inflation (Rao and Scott, 1981).
func (p Parallel) Allowing(slope, equalSlopes Allowance, level float64) Parallel {
	p.Slope = slope.Apply(p.Slope, level)
	if !equalSlopes.IsClassical() && p.EqualSlopesP.OK() {
		variance := p.separate / p.separateDF * equalSlopes.Inflation
		if equalSlopes.Method == Serial { // that is measured on the residuals about the common slope
			variance = (p.separate + p.added) / (p.separateDF + p.addedDF) * equalSlopes.Inflation
		}
		p.EqualSlopesP = nestedP(p.added, variance*equalSlopes.DF, p.addedDF, equalSlopes.DF)
	}
	return p
}

// HC3 gives the allowances for unequal spread. points yields those of each group that p was fitted to, and p must
// have a slope. With two groups, the test of equal slopes is then HC3's t test of their difference.
func (p Parallel) HC3(groups []*Fit, points func(group int) iter.Seq[Sample]) (slope, equalSlopes Allowance) {
	sxx, common := sumOfSxx(groups), Sandwich{Weights: groups[0].Model.Weights}
	own := slices.Repeat([]Sandwich{common}, len(groups))
	for i, f := range groups {
		for at := range points(i) {
			dx, dy, w := at.X-f.MeanX.V, at.Y-f.MeanY.V, at.Weight
			common.Add(dx, dy-p.Slope.Estimate.V*dx, w, w*(1/f.Weight()+dx*dx/sxx))
			own[i].Add(dx, dy-f.Slope.V*dx, w, w*(1/f.Weight()+dx*dx/f.Sxx.V))
		}
	}
	slope = common.Allowance(int(p.addedDF + p.separateDF))
	equalSlopes = p.equalSlopes(HC3, p.separateDF, groups, func(i int) float64 { return own[i].variance() })
	equalSlopes.Fan = slope.Fan
	return slope, equalSlopes
}

func sumOfSxx(groups []*Fit) (sxx float64) {
	for _, f := range groups {
		if f.Slope.OK() {
			sxx += f.Sxx.V
		}
	}
	return sxx
}

// equalSlopes is the allowance for that test, given the variance of one error as each group's own slope feels it:
// NaN for a group that cannot tell.
func (p Parallel) equalSlopes(method Method, df float64, groups []*Fit, variance func(group int) float64) Allowance {
	var felt float64
	sxx, pooled := sumOfSxx(groups), p.separate/p.separateDF
	for i, f := range groups {
		if !f.Slope.OK() {
			continue
		}
		own := variance(i)
		if math.IsNaN(own) {
			own = pooled
		}
		felt += own * (1 - f.Sxx.V/sxx) // its part in the expected Σ Sxx(bᵢ − b)²
	}
	return Allowance{Method: method, Inflation: felt / p.addedDF / pooled, DF: df}
}
