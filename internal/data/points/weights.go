package points

import (
	"math"

	"fulcrum/stats"
)

// MaxCount is the largest count of one row. The sum of many still holds every whole number.
const MaxCount = 1e9

// Fitting is what is fitted to a set. The zero value is the plain line.
type Fitting struct {
	Model   stats.Model
	Weights []float64 // by row, if the model has weights
}

// Usable reports whether a row with this weight takes part. One that does not has no X, as if that were missing.
func Usable(weighting stats.Weighting, w float64) bool {
	switch weighting {
	case stats.Precision:
		return w > 0
	case stats.Frequency:
		return w > 0 && w <= MaxCount && w == math.Trunc(w)
	}
	return true
}

// Model is what is fitted to the set. Its moments carry it too.
func (s *Set) Model() stats.Model { return s.moments.Model }

// Weight gives a row's weight, or 1 if there are none. The row must be in the set.
func (s *Set) Weight(row int) float64 {
	if w := s.blocks[row/BlockSize].w; w != nil {
		return w[row%BlockSize]
	}
	return 1
}

// Weight gives the weight of the run's point i, or 1 if there are none.
func (r *Run) Weight(i int) float64 {
	if r.W == nil {
		return 1
	}
	return r.W[i]
}
