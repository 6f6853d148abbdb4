package points

import (
	"math"
	"slices"

	"fulcrum/internal/parallel"
)

// Verdict is what a filter says of a row. A row that does not pass has no X, so it is in no fit and on no chart.
type Verdict uint8

// The verdicts.
const (
	Passes  Verdict = iota
	Fails           // the test is false
	Unknown         // the test needs a value that is missing
)

// NewFilteredSet is [NewSet] with a verdict for each row. With none, every row passes.
func NewFilteredSet(x, y []float64, verdicts []Verdict) *Set {
	return assemble(parallel.Map((len(x)+BlockSize-1)/BlockSize, func(i int) *block {
		from, to := i*BlockSize, min((i+1)*BlockSize, len(x))
		if verdicts == nil {
			return newBlock(x[from:to:to], y[from:to:to], nil, nil)
		}
		passing := slices.Clone(x[from:to])
		for j, verdict := range verdicts[from:to] {
			if verdict != Passes {
				passing[j] = math.NaN()
			}
		}
		return newBlock(passing, y[from:to:to], nil, verdicts[from:to:to])
	}))
}

// Verdict is the filter's word on a row that the set has.
func (s *Set) Verdict(row int) Verdict {
	if verdicts := s.blocks[row/BlockSize].verdicts; verdicts != nil {
		return verdicts[row%BlockSize]
	}
	return Passes
}

// Includes reports whether a row is neither deleted nor left out by the filter. It may still lack x or y.
func (s *Set) Includes(row int) bool { return s.At(row).State != Deleted && s.Verdict(row) == Passes }

// FilteredCount counts the rows that the filter leaves out.
func (s *Set) FilteredCount() int { return s.fails + s.unknown }

// UnknownCount counts those of them that it could not test.
func (s *Set) UnknownCount() int { return s.unknown }
