// Package byhand works a fit out as a student would on paper.
package byhand

import (
	"fmt"
	"math"

	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Term is a column of the hand calculation.
type Term struct {
	Name string
	// Of is the term for a point in the fit.
	Of func(points.Point) stats.Value
	// Sum is the column's total, from the moments.
	Sum    stats.Value
	Signed bool
}

func times(a, b Term, name string, sum stats.Value) Term {
	return Term{name, func(p points.Point) stats.Value { return a.Of(p).Times(b.Of(p).V) },
		sum, a.Name != b.Name}
}

func deviation(name string, mean stats.Value, of func(points.Point) float64) Term {
	return Term{name, func(p points.Point) stats.Value {
		if d := of(p) - mean.V; math.Abs(d) > 0x1p-51*math.Abs(mean.V) {
			return stats.Defined(d)
		}
		return stats.Defined(0)
	}, mean.Times(0), true}
}

func deviations(s *explain.Study) (dx, dy Term) {
	return deviation("x-x̄", s.Fit.MeanX, func(p points.Point) float64 { return p.X }),
		deviation("y-ȳ", s.Fit.MeanY, func(p points.Point) float64 { return p.Y })
}

// DeviationTerms is the deviations, their product and their squares.
func DeviationTerms(s *explain.Study) []Term {
	dx, dy := deviations(s)
	return []Term{dx, dy, times(dx, dy, "product", s.Fit.Sxy), times(dx, dx, "(x-x̄)²", s.Fit.Sxx),
		times(dy, dy, "(y-ȳ)²", s.Fit.SSTotal)}
}

// ZTerms is the z-scores and their product, whose sum is (n − 1)·r.
func ZTerms(s *explain.Study) []Term {
	z := func(name string, d Term, sd stats.Value) Term {
		return Term{name, func(p points.Point) stats.Value { return d.Of(p).Times(1 / sd.V) },
			d.Sum.Times(1 / sd.V), true}
	}
	dx, dy := deviations(s)
	zx, zy := z("z of x", dx, s.Fit.SDX), z("z of y", dy, s.Fit.SDY)
	return []Term{zx, zy, times(zx, zy, "product", s.Fit.R.Times(float64(s.Fit.N-1)))}
}

// ResidualTerms is the fitted values, the residuals and their squares.
func ResidualTerms(s *explain.Study) []Term {
	f := &s.Fit
	zero := f.SSResidual.Times(0)
	fitted := Term{"fitted ŷ", func(p points.Point) stats.Value { return f.Fitted(p.X) }, zero, false}
	if zero.OK() {
		fitted.Sum = f.MeanY.Times(float64(f.N))
	}
	residual := Term{"residual", func(p points.Point) stats.Value { return f.Residual(p.X, p.Y) }, zero, true}
	squares := times(residual, residual, "residual²", f.SSResidual)
	if s.IsWeighted() || !f.Model.HasIntercept() { // the residuals do not add up to 0
		fitted.Sum, residual.Sum = stats.Undefined(stats.PlainOnly), stats.Undefined(stats.PlainOnly)
	}
	if !s.IsWeighted() {
		return []Term{fitted, residual, squares}
	}
	weight := Term{"w", func(p points.Point) stats.Value { return stats.Defined(s.Set.Weight(p.Row)) },
		stats.Defined(f.Weight()), false}
	weighted := times(weight, squares, "w·residual²", f.SSResidual)
	weighted.Signed = false
	return []Term{fitted, residual, weight, weighted}
}

// Steps works the fit out by hand, ending with the residual of a row if it is in the fit.
func Steps(s *explain.Study, row int) []doc.Formula {
	f := &s.Fit
	if f.N == 0 {
		return []doc.Formula{{Name: "n", Working: format.Sentence(explain.Reason(stats.NoPoints))}}
	}
	// Six digits, so that a reader who repeats a line gets the same four; and
	// more where the data lie far from 0, so that a and b·x nearly cancel.
	largest := max(math.Abs(f.MeanY.V), math.Abs(f.Slope.V*f.MeanX.V))
	digits := max(6, format.DigitsToResolve(largest, f.SDY.V/1000))
	n := func(v stats.Value) string {
		return format.Value(v, func(v float64) string { return format.Digits(v, digits) })
	}
	term := func(v stats.Value) string {
		if v.V < 0 {
			return "(" + n(v) + ")"
		}
		return n(v)
	}
	var steps []doc.Formula
	add := func(name string, result stats.Value, formula string, args ...any) {
		if result.OK() {
			steps = append(steps, doc.Formula{Name: name, Working: fmt.Sprintf(formula, args...) + " =",
				Result: n(result)})
		} else {
			steps = append(steps, doc.Formula{Name: name, Working: "There is none: " + s.Why(result.Why, f) + "."})
		}
	}
	count := float64(f.N)
	add("Means", f.MeanX, "x̄ = Σx / n = %s / %d", n(f.MeanX.Times(count)), f.N)
	add("", f.MeanY, "ȳ = Σy / n = %s / %d", n(f.MeanY.Times(count)), f.N)
	add("Sums", f.Sxy, "Sxy = Σ(x-x̄)(y-ȳ)")
	add("", f.Sxx, "Sxx = Σ(x-x̄)²")
	add("", f.SSTotal, "Syy = Σ(y-ȳ)²")
	add("r", f.R, "r = Sxy / √(Sxx × Syy) = %s / √(%s × %s)", n(f.Sxy), n(f.Sxx), n(f.SSTotal))
	add("Slope", f.Slope, "b = Sxy / Sxx = %s / %s", n(f.Sxy), n(f.Sxx))
	if f.R.OK() {
		add("Spreads", f.SDX, "sx = √(Sxx / (n-1)) = √(%s / %d)", n(f.Sxx), f.N-1)
		add("", f.SDY, "sy = √(Syy / (n-1)) = √(%s / %d)", n(f.SSTotal), f.N-1)
		add("Slope again", f.Slope, "b = r·sy/sx = %s × %s / %s", n(f.R), n(f.SDY), n(f.SDX))
	}
	add("Intercept", f.Intercept, "a = ȳ - b·x̄ = %s - %s × %s", n(f.MeanY), term(f.Slope), term(f.MeanX))
	add("R²", f.RSquared, "R² = r² = %s²", term(f.R))
	if p := s.Set.At(row); p.InFit() && f.Slope.OK() {
		fitted := f.Fitted(p.X)
		add(fmt.Sprintf("Row %d", row+1), fitted, "ŷ = a + b·x = %s + %s × %s",
			n(f.Intercept), term(f.Slope), term(stats.Defined(p.X)))
		add("", f.Residual(p.X, p.Y), "residual = y - ŷ = %s - %s", n(stats.Defined(p.Y)), term(fitted))
	}
	return steps
}
