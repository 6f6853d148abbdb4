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
//
// It is a sample sort: rows are dealt into ranges of a few thousand keys, each sorted by itself. That
// holds six bytes for a row where a plain sort holds sixteen, and uses every core.
func (s *Set) Sorted(test func(Point) bool, key func(Point) float64) []int32 {
	limits := s.sampleKeys(test, key)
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
				r := 1 + place(limits, key(p))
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
	rows := make([]int32, total)
	parallel.Each(len(s.blocks), workers, func(worker, k int) {
		for row := k * BlockSize; row < min(s.rows, (k+1)*BlockSize); row++ {
			if r := rangeOf[row]; r != 0 {
				rows[next[worker][r]] = int32(row)
				next[worker][r]++
			}
		}
	})
	sorters := make([]sorter, workers)
	parallel.Each(len(limits)+1, workers, func(worker, i int) { sorters[worker].sort(s, rows[ends[2*i]:ends[2*i+1]], key) })
	return rows
}

// Gather gives a value for each of some rows. of may run on several goroutines.
func (s *Set) Gather(rows []int32, of func(Point) float64) []float64 {
	values, runs := make([]float64, len(rows)), (len(rows)+BlockSize-1)/BlockSize
	workers := parallel.Workers(runs)
	sorters := make([]sorter, workers)
	parallel.Each(runs, workers, func(worker, k int) {
		for i, p := range sorters[worker].fetch(s, rows[k*BlockSize:min(len(rows), (k+1)*BlockSize)]) {
			values[k*BlockSize+i] = of(p)
		}
	})
	return values
}

// EachRank visits the points that pass a test in rising order of a key, with ranks from 1. Ties share their mean rank.
func (s *Set) EachRank(test func(Point) bool, key func(Point) float64, visit func(row int32, rank float64)) {
	const atOnce = 256 * BlockSize
	order := s.Sorted(test, key)
	start, tied := 0, math.NaN()
	endTie := func(end int) {
		for _, row := range order[start:end] {
			visit(row, float64(start+end+1)/2)
		}
		start = end
	}
	for from := 0; from < len(order); from += atOnce {
		for i, k := range s.Gather(order[from:min(len(order), from+atOnce)], key) {
			if k != tied {
				endTie(from + i)
				tied = k
			}
		}
	}
	endTie(len(order))
}

// sampleKeys draws distinct keys that cut the rows into ranges.
func (s *Set) sampleKeys(test func(Point) bool, key func(Point) float64) (limits []float64) {
	const perRange, most = 4096, 1<<15 - 2
	random := rand.New(rand.NewPCG(1, 0))
	for range min(s.rows/perRange, most) {
		if p := s.At(random.IntN(s.rows)); test(p) && !math.IsNaN(key(p)) {
			limits = append(limits, key(p))
		}
	}
	slices.Sort(limits)
	return slices.Compact(limits)
}

// place is the range of a key.
func place(limits []float64, key float64) int {
	if math.IsNaN(key) {
		return 2*len(limits) + 1
	}
	below := 0
	for size := len(limits); size > 0; size /= 2 { // a binary search with no branch to mispredict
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
	points         []Point
	entries, dealt []keyed
	ends           []int32
}

// fetch reads scattered rows in a loop with no call in it, so that the waits for memory overlap.
func (w *sorter) fetch(s *Set, rows []int32) []Point {
	w.points = sized(w.points, len(rows))
	for i, row := range rows {
		w.points[i] = s.blocks[row/BlockSize].at(int(row-row%BlockSize), int(row%BlockSize))
	}
	return w.points
}

// sort deals the rows by key into as many equal steps as there are rows. Within a narrow range, few share a step.
func (w *sorter) sort(s *Set, rows []int32, key func(Point) float64) {
	n := len(rows)
	w.entries, w.dealt, w.ends = sized(w.entries, n), sized(w.dealt, n), sized(w.ends, n+2)
	least, most := math.Inf(1), math.Inf(-1)
	for i, p := range w.fetch(s, rows) {
		k := key(p)
		w.entries[i], least, most = keyed{k, rows[i]}, min(least, k), max(most, k)
	}
	scale := float64(n) / (most - least)
	stepOf := func(k float64) int {
		if at := (k - least) * scale; at >= 0 {
			return int(min(at, float64(n)))
		}
		return 0 // the range has no width, or no end
	}
	clear(w.ends)
	for _, e := range w.entries {
		w.ends[stepOf(e.key)+1]++
	}
	for i := 1; i < len(w.ends); i++ {
		w.ends[i] += w.ends[i-1]
	}
	for _, e := range w.entries {
		next := &w.ends[stepOf(e.key)]
		w.dealt[*next] = e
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
		rows[i] = e.row
	}
}

func sized[T any](room []T, n int) []T { return slices.Grow(room[:0], n)[:n] }
