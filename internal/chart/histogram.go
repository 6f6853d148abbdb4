package chart

import "math"

// AddHistogram counts values into bars that start at multiples of width, and extends the axes to hold them.
// Each value counts as so many cases, or as one if cases is nil.
func (c *Chart) AddHistogram(role Role, values, cases []float64, width float64) {
	span := NoRange().With(values...)
	first := math.Floor(span.Min / width)
	bars := math.Floor(span.Max/width) - first + 1
	if !(bars >= 1 && bars < 1e4) {
		return
	}
	counts := make([]float64, int(bars))
	for i, v := range values {
		switch bar := int(math.Floor(v/width) - first); {
		case math.IsNaN(v):
		case cases == nil:
			counts[bar]++
		default:
			counts[bar] += cases[i]
		}
	}
	for i, count := range counts {
		bar := Bar{role, Range{(first + float64(i)) * width, (first + float64(i) + 1) * width}, count}
		c.Bars, c.X.Range, c.Y.Range = append(c.Bars, bar), c.X.Range.Union(bar.Span), c.Y.Range.With(0, count)
	}
}
