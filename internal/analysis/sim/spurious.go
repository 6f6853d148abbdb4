package sim

import (
	"math"

	"fulcrum/stats"
)

// Walk is the numbered random walk of a seed, in z-scores. It needs at least 3 steps.
func Walk(seed uint64, number, steps int) []float64 {
	random, walk := Random(seed, number), make([]float64, steps)
	for i := 1; i < steps; i++ {
		walk[i] = walk[i-1] + random.NormFloat64()
	}
	standardise(walk)
	return walk
}

// StrongR is the size of r from which a match is counted as strong.
const StrongR = 0.7

// Search looks through unrelated walks for the best match with walk 0.
type Search struct {
	Seed  uint64 `cbor:"seed"`
	Steps int    `cbor:"steps"`

	Tried  int     `cbor:"tried"`
	Strong int     `cbor:"strong"` // walks with |r| of at least StrongR
	Best   int     `cbor:"best"`   // the number of the walk with the highest r; 0 before any is tried
	R      float64 `cbor:"r"`
}

// Target is the series to be matched.
func (s Search) Target() []float64 { return Walk(s.Seed, 0, s.Steps) }

// Match is the best walk so far.
func (s Search) Match() []float64 { return Walk(s.Seed, s.Best, s.Steps) }

// Continued is the search after more walks have been tried.
func (s Search) Continued(more int) Search {
	target := s.Target()
	for range more {
		s.Tried++
		r := stats.FitPoints(Walk(s.Seed, s.Tried, s.Steps), target).R.V
		if math.Abs(r) >= StrongR {
			s.Strong++
		}
		if s.Best == 0 || r > s.R {
			s.Best, s.R = s.Tried, r
		}
	}
	return s
}

// LaterR is the correlation of the two walks over as many steps again, which
// the search did not see.
func (s Search) LaterR() stats.Value {
	return stats.FitPoints(Walk(s.Seed, s.Best, 2*s.Steps)[s.Steps:], Walk(s.Seed, 0, 2*s.Steps)[s.Steps:]).R
}
