package points

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"fulcrum/internal/parallel"
)

// All yields every row in order, whatever its state.
func (s *Set) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for k, b := range s.blocks {
			for i := range b.x {
				if !yield(b.at(k*BlockSize, i)) {
					return
				}
			}
		}
	}
}

// DroppedIn yields the dropped points of run k.
func (s *Set) DroppedIn(k int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		b := s.blocks[k]
		for i := 0; i < len(b.x) && b.dropped > 0; i++ {
			if p := b.at(k*BlockSize, i); p.State == Dropped && p.Visible() && !yield(p) {
				return
			}
		}
	}
}

// Dropped lists the dropped points.
func (s *Set) Dropped() Rows {
	rows := make(Rows, 0, s.dropped)
	for k := range s.blocks {
		for p := range s.DroppedIn(k) {
			rows = append(rows, p.Row)
		}
	}
	return rows
}

// Where lists the visible points that pass a test, which may run on several goroutines.
func (s *Set) Where(test func(Point) bool) Rows {
	return slices.Concat(parallel.Map(len(s.blocks), func(k int) (rows Rows) {
		b := s.blocks[k]
		for i := range b.x {
			if p := b.at(k*BlockSize, i); p.Visible() && test(p) {
				rows = append(rows, p.Row)
			}
		}
		return rows
	})...)
}

// Neighbour is the visible point after from (direction +1) or before it (−1),
// in order of x, then y, then row. It wraps round, and starts at an end when
// from is not visible. ok is false when no point is visible.
func (s *Set) Neighbour(from Point, direction int) (next Point, ok bool) {
	order := func(a, b Point) int {
		if a.X != b.X {
			return direction * cmp.Compare(a.X, b.X)
		}
		return direction * cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.Row, b.Row))
	}
	sign, bounded := float64(direction), from.Visible()
	found := slices.Concat(parallel.Map(len(s.blocks), func(k int) (best []Point) {
		b := s.blocks[k]
		for i, x := range b.x {
			if len(best) > 0 && sign*x > sign*best[0].X || bounded && sign*x < sign*from.X {
				continue
			}
			p := b.at(k*BlockSize, i)
			if p.Visible() && (!bounded || order(from, p) < 0) && (len(best) == 0 || order(p, best[0]) < 0) {
				best = append(best[:0], p)
			}
		}
		return best
	})...)
	switch {
	case len(found) > 0:
		return slices.MinFunc(found, order), true
	case bounded:
		return s.Neighbour(s.At(-1), direction)
	}
	return Point{}, false
}

// Columns copies out the points in the fit.
func (s *Set) Columns() (x, y []float64) {
	x, y = make([]float64, 0, s.moments.N), make([]float64, 0, s.moments.N)
	for _, b := range s.blocks {
		for i, v := range b.fitX {
			if !math.IsNaN(v) && !math.IsNaN(b.y[i]) {
				x, y = append(x, v), append(y, b.y[i])
			}
		}
	}
	return x, y
}

// Sample returns the points in the fit or, if there are more than most, about
// that many of them drawn at random, the same ones every time.
func (s *Set) Sample(most int) (x, y []float64) {
	if s.moments.N <= most {
		return s.Columns()
	}
	for p := range s.Sampled(most) {
		x, y = append(x, p.X), append(y, p.Y)
	}
	return x, y
}

// Sampled yields the points of [Set.Sample].
func (s *Set) Sampled(most int) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		skip := func() int { return 0 }
		if s.moments.N > most {
			random, perRow := rand.New(rand.NewPCG(1, 0)), math.Log1p(-float64(most)/float64(s.moments.N))
			skip = func() int { return int(-random.ExpFloat64() / perRow) } // geometric
		}
		for row := skip(); row < s.rows; row += 1 + skip() {
			if p := s.At(row); p.InFit() && !yield(p) {
				return
			}
		}
	}
}
