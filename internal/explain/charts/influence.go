package charts

import (
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// Quantity is a figure that the influence map can shade by.
type Quantity string

// The quantities of the influence map.
const (
	OfSlope Quantity = "slope"
	OfR     Quantity = "r"
)

// influenceMap is how far one new point at each place would move the slope or r;
// nil if the fit has none. With w = n/(n + 1), a point at (dx, dy) from the means
// adds w·dx², w·dy² and w·dx·dy to the three sums. With weights, it has the usual one.
func influenceMap(s *explain.Study, of Quantity, w chart.Window) *chart.Field {
	fit := &s.Fit
	if !fit.Slope.OK() || of == OfR && !fit.R.OK() {
		return nil
	}
	n, meanX, meanY, sdX, sdY := float64(fit.Cases()), fit.MeanX.V, fit.MeanY.V, fit.SDX.V, fit.SDY.V
	weight, r := n/(n+1)/(n-1), fit.R.V
	name, rate := string(of), s.Rate(stats.Defined(1)).V
	if of == OfSlope {
		name = s.SlopeName()
	}
	f := &chart.Field{Name: name, At: func(x, y float64) float64 {
		if of == OfSlope {
			return rate * fit.SlopePull(x, y)
		}
		zx, zy := (x-meanX)/sdX, (y-meanY)/sdY
		return (r+weight*zx*zy)/math.Sqrt((1+weight*zx*zx)*(1+weight*zy*zy)) - r
	}}
	// Set the shades from the window, so that each covers a fair part of it.
	const samples = 12
	var sizes []float64
	for i := range samples * samples {
		x := w.X.Min + w.X.Length()*(float64(i%samples)+0.5)/samples
		y := w.Y.Min + w.Y.Length()*(float64(i/samples)+0.5)/samples
		sizes = append(sizes, math.Abs(f.At(x, y)))
	}
	slices.Sort(sizes)
	deepest := sizes[len(sizes)*9/10]
	if !(deepest > 0) || math.IsInf(deepest, 0) {
		return nil
	}
	f.Steps[2] = chart.RoundBelow(deepest)
	f.Steps[1] = chart.RoundBelow(f.Steps[2] / 2)
	f.Steps[0] = chart.RoundBelow(f.Steps[1] / 2)
	return f
}

// MapText explains the influence map of a quantity.
func (q Quantity) MapText() string {
	if q == OfR {
		return "Shades show how far one new point would move r: toward ±1 far along the line, and toward 0 far off it."
	}
	return "Shades show how far one new point would move the slope. " +
		"Straight above or below the mean point it does not tilt the line, which pivots there."
}
