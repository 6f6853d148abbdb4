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

// NewFittedSet is [NewSet] for any fit, with a verdict for each row.
func NewFittedSet(x, y []float64, verdicts []Verdict, fitting Fitting) *Set {
	model := fitting.Model
	return assemble(model, parallel.Map((len(x)+BlockSize-1)/BlockSize, func(i int) *block {
		from, to := i*BlockSize, min((i+1)*BlockSize, len(x))
		xs, weights, own := x[from:to:to], part(fitting.Weights, from, to), part(verdicts, from, to)
		if weights != nil || own != nil {
			xs = slices.Clone(xs)
		}
		for j, verdict := range own {
			if verdict != Passes {
				xs[j] = math.NaN()
			}
		}
		for j, w := range weights {
			if !Usable(model.Weights, w) {
				xs[j] = math.NaN()
			}
		}
		return newBlock(model, xs, y[from:to:to], weights, nil, own)
	}))
}

func part[T any](all []T, from, to int) []T {
	if all == nil {
		return nil
	}
	return all[from:to:to]
}

// Verdict says whether a row passes the filter. The row must be in the set.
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
