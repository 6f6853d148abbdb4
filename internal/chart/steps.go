package chart

import "math"

// Weights sums up the weights of a chart's marks, from which its steps of shade are chosen.
type Weights struct {
	Range
	sum   float64
	marks int
}

// NoWeights is ready to be extended.
func NoWeights() Weights { return Weights{Range: NoRange()} }

// Add takes in one mark.
func (w *Weights) Add(weight float64) {
	w.Range, w.sum, w.marks = w.With(weight), w.sum+weight, w.marks+1
}

// CountSteps is the n round counts, rising from 1, at which each shade begins. They
// are even in the logarithm, which keeps a thin tail in view. A large, smooth
// cloud would then be nearly all of the last shade, so its steps are even in count^0.6.
func (w Weights) CountSteps(n int) []float64 {
	most := max(1, w.Max)
	smooth := most >= 200 && w.sum/float64(w.marks) >= most/16
	steps := []float64{1}
	for i := 1; i < n; i++ {
		step := math.Pow(most, float64(i)/(float64(n)-0.4))
		if smooth {
			step = most * math.Pow(float64(i)/float64(n), 1/0.6)
		}
		steps = append(steps, max(steps[i-1]+1, math.Round(roundTo(step, step))))
	}
	return steps
}

// SizeSteps is at most n round sizes at which each shade begins; the first is the least of all.
// They are even in the logarithm if the sizes are positive and far apart, and else even.
func (w Weights) SizeSteps(n int) []float64 {
	steps := []float64{w.Min}
	for i := 1; i < n && w.Length() > 0; i++ {
		share := float64(i) / float64(n)
		step := roundTo(w.Min+share*w.Length(), w.Length()/float64(n))
		if w.Min > 0 && w.Max > 30*w.Min {
			step = w.Min * math.Pow(w.Max/w.Min, share)
			step = roundTo(step, step)
		}
		if step > steps[len(steps)-1] {
			steps = append(steps, step)
		}
	}
	return steps
}

// roundTo rounds v to the place of the first digit of scale > 0.
func roundTo(v, scale float64) float64 {
	unit := powerBelow(scale)
	return Tidy(math.Round(v/unit) * unit)
}
