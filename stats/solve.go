package stats

import (
	"cmp"
	"math"
	"slices"
)

// Solution is an x at which the fit has the height Y.
type Solution struct {
	Y float64
	X Value
	// Interval is the stretch about X over which the prediction band holds Y (Fieller, 1954).
	Interval      Interval
	Extrapolation bool
}

// Solve reads the fit backwards. A curve gives each solution within the data, or else the
// nearest one beyond them. There is always at least one result, whose X may be undefined.
func (in *Inference) Solve(y float64) []Solution {
	f := &in.fit
	roots, why := f.roots(y)
	if len(roots) == 0 {
		return []Solution{{Y: y, X: Undefined(why), Interval: noInterval(why)}}
	}
	beyond := func(x float64) float64 { return max(0, f.X.Min-x, x-f.X.Max) }
	nearest := slices.MinFunc(roots, func(a, b float64) int { return cmp.Compare(beyond(a), beyond(b)) })
	var solutions []Solution
	for _, x := range roots {
		if beyond(x) == 0 || x == nearest {
			outside := beyond(x) > 4*epsilon*f.X.magnitude()
			solutions = append(solutions, Solution{y, Defined(unlessNoise(x, 4*epsilon*f.X.magnitude())),
				in.crossings(x, y), outside})
		}
	}
	return solutions
}

// farthest is how many widths of the data a search goes beyond them.
const farthest = 1e9

func (f *Fit) width() float64 { return cmp.Or(f.X.Max-f.X.Min, f.X.magnitude()) }

// roots bisects each stretch between the turning points.
func (f *Fit) roots(y float64) (roots []float64, why Reason) {
	l := f.Line
	switch {
	case !f.Exists():
		return nil, f.Why
	case l.Slope == 0 && l.bend == nil, f.Y.Constant() && f.Model.HasIntercept():
		return nil, Flat
	case l.bend == nil:
		x := Defined(l.X0 + l.Residual(l.X0, y)/l.Slope)
		if !x.OK() {
			return nil, x.Why
		}
		return []float64{x.V}, ""
	}
	reach := farthest * f.width()
	ends := slices.Concat([]float64{l.X0 - reach}, f.TurningPoints(), []float64{l.X0 + reach})
	above := func(x float64) bool { return l.Residual(x, y) < 0 }
	for i, from := range ends[:len(ends)-1] {
		if to := ends[i+1]; above(from) != above(to) {
			roots = append(roots, Bisect(from, to, func(x float64) bool { return above(x) == above(from) }))
		}
	}
	return roots, NeverReaches
}

// TurningPoints lists the values of x at which a curve is level, in rising order.
func (f *Fit) TurningPoints() (xs []float64) {
	bend := f.Line.bend
	if bend == nil {
		return nil
	}
	// The roots of a·u² + b·u + c, in the form that does not cancel.
	size := f.Y.magnitude()
	a, b, c := 3*bend.cube/size, 2*bend.square/size, f.Line.Slope/bend.perX/size
	q := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2
	for _, u := range []float64{q / a, c / q} {
		if math.Abs(u/bend.perX) < farthest*f.width() {
			xs = append(xs, f.Line.X0+u/bend.perX)
		}
	}
	slices.Sort(xs)
	return xs
}

// crossings steps out from x on each side until the prediction band leaves y.
func (in *Inference) crossings(x, y float64) Interval {
	if se := in.fit.ResidualSE; !se.OK() {
		return noInterval(se.Why)
	}
	holds := func(x float64) bool { return in.Predict(x).Prediction.Contains(y) }
	width := in.fit.width()
	edge := func(direction float64) float64 {
		inside := x
		for step := width / 1024; step < farthest*width; step *= 1.1 {
			next := x + direction*step
			if !holds(next) {
				return Bisect(inside, next, holds)
			}
			inside = next
		}
		return math.NaN()
	}
	low, high := edge(-1), edge(1)
	if math.IsNaN(low + high) {
		return noInterval(NeverCloses)
	}
	return Interval{Low: low, High: high}
}

// Bisect finds where a test that holds at inside, and not at outside, changes.
func Bisect(inside, outside float64, holds func(float64) bool) float64 {
	for range 200 {
		middle := inside/2 + outside/2
		if middle == inside || middle == outside {
			break
		}
		if holds(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside
}
