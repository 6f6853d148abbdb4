package points

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"fulcrum/internal/parallel"
)

// Key gives each point of a run its place in an order, or NaN to leave it out. It may run on several goroutines.
type Key func(run Run, keys []float64)

// ByX orders the points in the fit by x.
func ByX(run Run, keys []float64) { whereKnown(keys, run.X, run.Y) }

// ByY orders the points in the fit by y.
func ByY(run Run, keys []float64) { whereKnown(keys, run.Y, run.X) }

func whereKnown(keys, values, other []float64) {
	for i, v := range values {
		keys[i] = v + 0*other[i] // NaN spreads, and no value is infinite
	}
}

// Sorted lists the points that pass a test in rising order of a key, with NaNs last and ties in row order.
// Both functions may run on several goroutines.
func (s *Set) Sorted(test func(Point) bool, key func(Point) float64) []int32 {
	rows, _ := s.SortedBy(func(run Run, keys []float64) {
		for i := range keys {
			p := s.At(run.First + i)
			if !test(p) {
				keys[i] = math.NaN()
				continue
			}
			keys[i] = min(key(p), math.MaxFloat64)
			if math.IsNaN(keys[i]) {
				keys[i] = math.Inf(1)
			}
		}
	})
	return rows
}

// SortedBy lists rows and their keys in rising order, with ties in row order. It is a sample sort: rows are dealt
// into ranges of a few thousand keys, each sorted by itself. That reads the points in order, and uses every core.
func (s *Set) SortedBy(key Key) (rows []int32, keys []float64) {
	limits := s.sampleKeys(key)
	finder := newFinder(limits)
	ranges := 2*len(limits) + 1       // an odd range holds one limit alone, so that ties need no sorting
	rangeOf := make([]uint16, s.rows) // plus one, or 0 for a row that is left out
	workers := parallel.Workers(len(s.blocks))
	next, spares := make([][]int, workers), make([][]float64, workers)
	for w := range next {
		next[w], spares[w] = make([]int, ranges+1), make([]float64, min(s.rows, BlockSize))
	}
	keysOf := func(worker, k int) []float64 {
		own := spares[worker][:len(s.blocks[k].x)]
		key(s.FitRun(k), own)
		return own
	}
	parallel.Each(len(s.blocks), workers, func(worker, k int) {
		counts, rangeOf := next[worker], rangeOf[k*BlockSize:]
		for i, v := range keysOf(worker, k) {
			if !math.IsNaN(v) {
				r := 1 + finder.place(v)
				rangeOf[i] = uint16(r)
				counts[r]++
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
		next, rangeOf := next[worker], rangeOf[k*BlockSize:]
		for i, v := range keysOf(worker, k) {
			if r := rangeOf[i]; r != 0 {
				rows[next[r]], keys[next[r]] = int32(k*BlockSize+i), v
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

// EachRank ranks the points by a key, from 1, with ties sharing their mean rank. It hands them to visit
// in numbered stretches, at most [Set.Runs] of them, and may do so on several goroutines.
func (s *Set) EachRank(key Key, visit func(stretch int, rows []int32, ranks []float64)) {
	rows, keys := s.SortedBy(key)
	for start, end := 0, 0; start < len(keys); {
		for end < len(keys) && keys[end] == keys[start] {
			end++
		}
		for rank := float64(start+end+1) / 2; start < end; start++ {
			keys[start] = rank
		}
	}
	stretches := (len(rows) + BlockSize - 1) / BlockSize
	parallel.Each(stretches, parallel.Workers(stretches), func(_, k int) {
		from, to := k*BlockSize, min((k+1)*BlockSize, len(rows))
		visit(k, rows[from:to], keys[from:to])
	})
}

// sampleKeys draws distinct keys that cut the rows into ranges.
func (s *Set) sampleKeys(key Key) (limits []float64) {
	const perRange, most = 2 * BlockSize, 1<<15 - 2
	random, one := rand.New(rand.NewPCG(1, 0)), make([]float64, 1)
	for range min(s.rows/perRange, most) {
		key(s.RunOf(random.IntN(s.rows)), one)
		if !math.IsNaN(one[0]) {
			limits = append(limits, one[0])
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

// finder finds a key's range. A table by equal steps narrows the binary search to a few limits.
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
	const fewInStep = 16
	from := int32(0)
	for _, to := range w.ends[:n+1] {
		if to-from > fewInStep {
			slices.SortFunc(w.dealt[from:to], func(a,
				b keyed) int {
				return cmp.Or(cmp.Compare(a.key, b.key), int(a.row-b.row))
			})
		}
		from = to
	}
	for i, e := range w.dealt { // an insertion sort, in which no key has far to go
		for ; i > 0 && keys[i-1] > e.key; i-- {
			rows[i], keys[i] = rows[i-1], keys[i-1]
		}
		rows[i], keys[i] = e.row, e.key
	}
}

func sized[T any](room []T, n int) []T { return slices.Grow(room[:0], n)[:n] }
