package pairs

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// column is values with NaN where there are none.
type column struct {
	values   []float64
	n        int
	mean, sd float64
	// hasFarRow says that one row holds enough of the variation to move an r by itself.
	hasFarRow bool
}

func newColumn(values []float64) *column {
	fit := stats.NewFit(points.NewSet(values, values).Moments())
	c := &column{values: values, n: fit.N, mean: fit.MeanX.V, sd: fit.SDX.V}
	if !(c.sd > 0) {
		c.mean, c.sd = 0, math.Inf(1) // every z is 0, which sends its pairs to the exact sums
	}
	far := max(fit.X.Max-c.mean, c.mean-fit.X.Min) / c.sd
	c.hasFarRow = far*far > 0.02*float64(c.n)
	return c
}

// sums is, for columns a and b, sums of a's z-scores over the rows that have both values.
type sums struct{ n, z, z2, product float64 }

// scale is a column's mean and standard deviation in the rows that it shares with another.
type scale struct{ mean, sd float64 }

// scaleOf takes the column's sums, and their squares about their own mean.
func (c *column) scaleOf(s sums, squares float64) scale {
	return scale{c.mean + c.sd*s.z/s.n, c.sd * math.Sqrt(squares/(s.n-1))}
}

// correlate gets every r from dot products of z-scores, with a missing value as 0. A pair
// whose shared rows hold little of a column's variation would lose digits that way, and is summed afresh.
// The scale of x beside y is at x·k + y.
func (m *Matrix) correlate(ctx context.Context, columns []*column) (scales []scale) {
	k := len(columns)
	all, scales := sumAll(ctx, columns), make([]scale, k*k)
	eachPair(ctx, k, func(x, y int) {
		a, b := all[x*k+y], all[y*k+x]
		n := int(a.n)
		sxx, syy := a.z2-a.z*a.z/a.n, b.z2-b.z*b.z/b.n
		r := stats.Defined((a.product - a.z*b.z/a.n) / math.Sqrt(sxx*syy))
		cx, cy := columns[x], columns[y]
		scales[x*k+y], scales[y*k+x] = cx.scaleOf(a, sxx), cy.scaleOf(b, syy)
		switch {
		case m.Spearman && (n != cx.n || n != cy.n):
			r = stats.FitPoints(rerank(cx.values, cy.values), rerank(cy.values, cx.values)).R
		case !(sxx > 1e-3*float64(cx.n) && syy > 1e-3*float64(cy.n) && math.Abs(r.V) < 0.9999):
			fit := stats.FitPoints(cx.values, cy.values)
			r, scales[x*k+y], scales[y*k+x] = fit.R, scale{fit.MeanX.V, fit.SDX.V}, scale{fit.MeanY.V, fit.SDY.V}
		}
		*m.At(x, y), *m.At(y, x) = Pair{X: x, Y: y, N: n, R: r}, Pair{X: y, Y: x, N: n, R: r}
	})
	return scales
}

// eachPair calls step for each x ≤ y, until ctx ends. The work shrinks as x grows, so it is shared out
// by taking columns from the two ends in turn.
func eachPair(ctx context.Context, k int, step func(x, y int)) {
	_ = parallel.Run(ctx, k, parallel.Cores(k/2), func(_, i int) {
		x := i / 2
		if i%2 == 1 {
			x = k - 1 - x
		}
		for y := x; y < k && parallel.Yield(ctx) == nil; y++ {
			step(x, y)
		}
	})
}

// sumAll splits the rows into a fixed number of parts, so that the result does not depend on the cores.
func sumAll(ctx context.Context, columns []*column) []sums {
	const maxParts, blockRows = 8, 512 // a block of every column stays in the cache
	k := len(columns)
	total := make([]sums, k*k)
	if k == 0 || ctx.Err() != nil {
		return total
	}
	rows := len(columns[0].values)
	blocks := (rows + blockRows - 1) / blockRows
	parts := min(maxParts, blocks)
	byPart := make([][]sums, parts)
	_ = parallel.Run(ctx, parts, max(1, min(parts, parallel.Workers(blocks))), func(_, part int) {
		all, z := make([]sums, k*k), make([]float64, k*blockRows)
		for block := part; block < blocks && parallel.Yield(ctx) == nil; block += parts {
			sumBlock(all, z, columns, block*blockRows, min(rows, (block+1)*blockRows))
		}
		byPart[part] = all
	})
	for _, part := range byPart {
		for i, s := range part {
			t := &total[i]
			t.n, t.z, t.z2, t.product = t.n+s.n, t.z+s.z, t.z2+s.z2, t.product+s.product
		}
	}
	return total
}

func sumBlock(all []sums, scratch []float64, columns []*column, from, to int) {
	k, size := len(columns), to-from
	z, missing := func(j int) []float64 { return scratch[j*size : (j+1)*size] }, make([][]int, k)
	for j, c := range columns {
		zj := z(j)
		for i, v := range c.values[from:to] {
			zj[i] = (v - c.mean) / c.sd
			if math.IsNaN(v) {
				zj[i], missing[j] = 0, append(missing[j], i)
			}
		}
	}
	for a, c := range columns {
		za, values := z(a), c.values[from:to]
		whole := sums{n: float64(size - len(missing[a])), z: floats.Sum(za), z2: floats.Dot(za, za)}
		for b := range columns {
			s := whole
			for _, i := range missing[b] {
				if !math.IsNaN(values[i]) {
					s.n, s.z, s.z2 = s.n-1, s.z-za[i], s.z2-za[i]*za[i]
				}
			}
			t := &all[a*k+b]
			t.n, t.z, t.z2 = t.n+s.n, t.z+s.z, t.z2+s.z2
			if a <= b {
				t.product += floats.Dot(za, z(b))
			}
		}
	}
}

// ranks is [stats.Ranks], with NaN for the rows that are left out or have no value.
func ranks(values []float64, out []int) []float64 {
	all := copyWithout(values, out)
	points.NewSet(all, all).EachRank(points.ByX, func(_ int, rows []int32, ranks []float64) {
		for i, row := range rows { // the sort is over, so the values can go
			all[row] = ranks[i]
		}
	})
	return all
}

// rerank gives ranks among only the rows that the other column has, by counting and with no sort.
func rerank(ranks, other []float64) []float64 {
	// Tied ranks end in a half, but two different ranks are at least 1 apart.
	below := make([]int32, len(ranks)+2)
	for row, rank := range ranks {
		if !math.IsNaN(rank + other[row]) {
			below[int(rank)+1]++
		}
	}
	for i := 1; i < len(below); i++ {
		below[i] += below[i-1]
	}
	shared := make([]float64, len(ranks))
	for row, rank := range ranks {
		shared[row] = math.NaN()
		if !math.IsNaN(rank + other[row]) {
			shared[row] = float64(below[int(rank)]+below[int(rank)+1]+1) / 2
		}
	}
	return shared
}
