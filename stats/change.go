package stats

import "math"

// Estimate tests a figure with a known standard error on df degrees of freedom.
func Estimate(value, se float64, df int, level float64) Coefficient {
	if df < 1 {
		return untested(Defined(value), TooFewPoints)
	}
	return newCoefficient(Defined(value), Defined(se), float64(df), criticalT(level, float64(df)), NoScatter)
}

// MeanYTest is the mean of y with its one-sample t interval. Of differences, it is the paired t. The fit must have
// a point.
func (f *Fit) MeanYTest(level float64) Coefficient {
	return Estimate(f.MeanY.V, f.SDY.V/math.Sqrt(float64(f.N)), f.N-1, level)
}

// Difference compares a group with the first one.
type Difference struct {
	// Plain is that of the means of y: R's lm(y ~ group).
	Plain Coefficient
	// Adjusted is that at equal x: R's lm(y ~ x + group).
	Adjusted Coefficient
}

// Differences compares each group after the first with it, pooling the scatter of all. Every group must have a point.
func Differences(groups []*Fit, level float64) []Difference {
	var sxx, syy float64
	var df int
	for _, f := range groups {
		sxx, syy, df = sxx+f.Sxx.V, syy+f.SSTotal.V, df+f.N-1
	}
	slope, first := FitParallel(groups, level).Slope, groups[0]
	differences := make([]Difference, len(groups)-1)
	for i, f := range groups[1:] {
		dx, dy, size := f.MeanX.V-first.MeanX.V, f.MeanY.V-first.MeanY.V, 1/float64(f.N)+1/float64(first.N)
		d := &differences[i]
		d.Plain = Estimate(dy, math.Sqrt(syy/float64(df)*size), df, level)
		if !slope.Estimate.OK() {
			d.Adjusted = slope
			continue
		}
		// The slope's standard error is s/√Sxx, and this one s·√(1/n₁ + 1/n₂ + Δx̄²/Sxx).
		d.Adjusted = Estimate(dy-slope.Estimate.V*dx, slope.SE.V*math.Sqrt(sxx*size+dx*dx), df-1, level)
	}
	return differences
}
