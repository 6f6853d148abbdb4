package points

import (
	"math"
	"slices"

	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// Rows lists rows, counted from 0, in rising order and without repeats.
type Rows []int

// RowsOf puts rows in order.
func RowsOf(rows ...int) Rows { return slices.Compact(slices.Sorted(slices.Values(rows))) }

// Has reports whether the row is listed.
func (r Rows) Has(row int) bool {
	_, found := slices.BinarySearch(r, row)
	return found
}

// Below returns the rows before the given one.
func (r Rows) Below(row int) Rows {
	end, _ := slices.BinarySearch(r, row)
	return r[:end]
}

// inRun returns the rows that fall in run i.
func (r Rows) inRun(i int) Rows { return r.Below((i + 1) * BlockSize)[len(r.Below(i*BlockSize)):] }

// WithState returns the set with the rows, which it must have, in a new state.
func (s *Set) WithState(rows Rows, state State) *Set {
	if len(rows) == 0 {
		return s
	}
	blocks := slices.Clone(s.blocks)
	first, last := rows[0]/BlockSize, rows[len(rows)-1]/BlockSize
	copy(blocks[first:], parallel.Map(last-first+1, func(k int) *block {
		b, inside := s.blocks[first+k], rows.inRun(first+k)
		if len(inside) == 0 {
			return b
		}
		states := make([]State, len(b.x))
		copy(states, b.states)
		for _, row := range inside {
			states[row%BlockSize] = state
		}
		return newBlock(s.Model(), b.x, b.y, b.w, states, b.verdicts)
	}))
	return assemble(s.Model(), blocks)
}

// WithPoint returns the set with a row moved, or added if row is Len(). The weight counts only if the model has
// weights.
func (s *Set) WithPoint(row int, x, y, weight float64, verdict Verdict) *Set {
	blocks := slices.Clone(s.blocks)
	if row/BlockSize == len(blocks) {
		blocks = append(blocks, &block{})
	}
	b, i := blocks[row/BlockSize], row%BlockSize
	size := max(len(b.x), i+1)
	xs, ys, states := resized(b.x, size), resized(b.y, size), b.states
	if states != nil {
		states = resized(states, size)
	}
	xs[i], ys[i] = x, y
	verdicts := b.verdicts
	if verdicts != nil || verdict != Passes {
		verdicts = resized(verdicts, size)
		verdicts[i] = verdict
	}
	var weights []float64
	if s.Model().HasWeights() {
		weights = resized(b.w, size)
		weights[i] = weight
	}
	if verdict != Passes || !Usable(s.Model().Weights, weight) {
		xs[i] = math.NaN()
	}
	blocks[row/BlockSize] = newBlock(s.Model(), xs, ys, weights, states, verdicts)
	return assemble(s.Model(), blocks)
}

func resized[T any](values []T, size int) []T {
	fresh := make([]T, size)
	copy(fresh, values)
	return fresh
}

// Without refits the points that remain when the rows are left out.
func (s *Set) Without(rows ...int) stats.Moments { return s.WithState(rows, Dropped).moments }
