package points

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"fulcrum/internal/parallel"
)

// Sorted lists the points that pass a test in rising order of a key, with NaNs last and ties in row order.
// Both functions may run on several goroutines.
func (s *Set) Sorted(test func(Point) bool, key func(Point) float64) []int32 {
	rows, _ := s.SortedWithKeys(test, key)
	return rows
}

// SortedWithKeys is [Set.Sorted] with each row's key. It is a sample sort: rows are dealt into ranges
// of a few thousand keys, each sorted by itself. That reads the points in order, and uses every core.
func (s *Set) SortedWithKeys(test func(Point) bool, key func(Point) float64) (rows []int32, keys []float64) {
	limits := s.sampleKeys(test, key)
	finder := newFinder(limits)
	// An odd range holds one limit alone, so that ties need no sorting. The last holds the NaNs.
	ranges := 2*len(limits) + 2
	rangeOf := make([]uint16, s.rows) // plus one, or 0 for a row that is left out
	workers := parallel.Workers(len(s.blocks))
	next := make([][]int, workers)
	for w := range next {
		next[w] = make([]int, ranges+1)
	}
	parallel.Each(len(s.blocks), workers, func(worker, k int) {
		b := s.blocks[k]
		for i := range b.x {
			if p := b.at(k*BlockSize, i); test(p) {
				r := 1 + finder.place(key(p))
				rangeOf[p.Row] = uint16(r)
				next[worker][r]++
			}
		}
	})
	ends, total := make([]int, ranges+1), 0
	for r := 1; r <= ranges; r++ {
		for _, counts := range next {
			counts[r], total = total, total+counts[r]
		}
		ends[r] = total
	}
	rows, keys = make([]int32, total), make([]float64, total)
	parallel.Each(len(s.blocks), workers, func(worker, k int) {
		b, next := s.blocks[k], next[worker]
		for i, r := range rangeOf[k*BlockSize:][:len(b.x)] {
			if r != 0 {
				rows[next[r]], keys[next[r]] = int32(k*BlockSize+i), key(b.at(k*BlockSize, i))
				next[r]++
			}
		}
	})
	sorters := make([]sorter, workers)
	parallel.Each(len(limits)+1, workers, func(worker, i int) {
		from, to := ends[2*i], ends[2*i+1]
		sorters[worker].sort(rows[from:to], keys[from:to])
	})
	return rows, keys
}

// EachRank visits the points that pass a test in rising order of a key, with ranks from 1. Ties share their mean rank.
func (s *Set) EachRank(test func(Point) bool, key func(Point) float64, visit func(row int32, rank float64)) {
	rows, keys := s.SortedWithKeys(test, key)
	for start, end := 0, 0; start < len(rows); start = end {
		end++
		for end < len(rows) && keys[end] == keys[start] {
			end++
		}
		for _, row := range rows[start:end] {
			visit(row, float64(start+end+1)/2)
		}
	}
}

// sampleKeys draws distinct keys that cut the rows into ranges.
func (s *Set) sampleKeys(test func(Point) bool, key func(Point) float64) (limits []float64) {
	const perRange, most = 2 * BlockSize, 1<<15 - 2
	random := rand.New(rand.NewPCG(1, 0))
	for range min(s.rows/perRange, most) {
		if p := s.At(random.IntN(s.rows)); test(p) && !math.IsNaN(key(p)) {
			limits = append(limits, key(p))
		}
	}
	slices.Sort(limits)
	return slices.Compact(limits)
}

// steps cuts a stretch of keys into equal steps, from 0 to last.
type steps struct{ least, scale, last float64 }

func newSteps(least, most float64, last int) steps {
	return steps{least, float64(last) / (most - least), float64(last)}
}

// of never falls as the key rises.
func (s steps) of(key float64) int {
	switch at := (key - s.least) * s.scale; {
	case at >= s.last:
		return int(s.last)
	case at >= 0:
		return int(at)
	}
	return 0 // the key is below the stretch, or that has no width, or no end
}

// finder spares most of a binary search among limits.
type finder struct {
	limits []float64
	steps  steps
	before []int32 // for each step, the limits in earlier ones
}

func newFinder(limits []float64) *finder {
	last := 8 * len(limits)
	f := &finder{limits: limits, before: make([]int32, last+2)}
	if last > 0 {
		f.steps = newSteps(limits[0], limits[len(limits)-1], last)
	}
	for _, limit := range limits {
		f.before[f.steps.of(limit)+1]++
	}
	accumulate(f.before)
	return f
}

func accumulate(counts []int32) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}

// place is the range of a key.
func (f *finder) place(key float64) int {
	limits := f.limits
	if math.IsNaN(key) {
		return 2*len(limits) + 1
	}
	at := f.steps.of(key)
	below := int(f.before[at])
	for size := int(f.before[at+1]) - below; size > 0; size /= 2 { // a binary search with no branch to mispredict
		step, past := size-size/2, 0
		if limits[below+step-1] < key {
			past = 1
		}
		below += step & -past
	}
	if below < len(limits) && limits[below] == key {
		return 2*below + 1
	}
	return 2 * below
}

type keyed struct {
	key float64
	row int32
}

// sorter holds the room in which one worker sorts range after range.
type sorter struct {
	dealt []keyed
	ends  []int32
}

// sort deals the rows by key into as many equal steps as there are rows. Within a narrow range, few share a step.
func (w *sorter) sort(rows []int32, keys []float64) {
	n := len(rows)
	if n < 2 {
		return
	}
	w.dealt, w.ends = sized(w.dealt, n), sized(w.ends, n+2)
	steps := newSteps(slices.Min(keys), slices.Max(keys), n)
	clear(w.ends)
	for _, key := range keys {
		w.ends[steps.of(key)+1]++
	}
	accumulate(w.ends)
	for i, key := range keys {
		next := &w.ends[steps.of(key)]
		w.dealt[*next] = keyed{key, rows[i]}
		*next++
	}
	from := int32(0)
	for _, to := range w.ends[:n+1] {
		if to-from > 1 {
			slices.SortFunc(w.dealt[from:to], func(a, b keyed) int { return cmp.Or(cmp.Compare(a.key, b.key), int(a.row-b.row)) })
		}
		from = to
	}
	for i, e := range w.dealt {
		rows[i], keys[i] = e.row, e.key
	}
}

func sized[T any](room []T, n int) []T { return slices.Grow(room[:0], n)[:n] }
