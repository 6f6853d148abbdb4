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
// nil if the fit has none.
func influenceMap(s *explain.Study, of Quantity, w chart.Window) *chart.Field {
	fit := &s.Fit
	if !fit.Slope.OK() || of == OfR && !fit.R.OK() {
		return nil
	}
	rate := s.Rate(stats.Defined(1)).V
	f := &chart.Field{Name: s.SlopeName(), At: func(x, y float64) float64 { return rate * fit.SlopePull(x, y) }}
	if of == OfR {
		f.Name, f.At = "r", s.RPull()
	}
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
