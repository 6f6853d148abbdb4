package stats

import (
	"math"
	"slices"
)

const (
	poolSize = 2048 // data of this size or less are searched whole at each step
	leafSize = 32
)

// pool is the points that are likeliest to be removed next, so that a step need not walk
// the data. Its fit is merged from a tree of moments, and never found by subtraction.
type pool struct {
	route      route
	allX, allY []float64 // x is NaN once the point is removed, or while it is in the pool

	index []int
	x, y  []float64 // x is NaN once the point is removed
	tree  []Moments // node i merges 2i and 2i + 1, and the second half are the leaves
	rest  Moments   // of the points outside the pool

	chosenAt Moments // the fit for which the points were chosen
	scores   []float64
}

func newPool(x, y []float64, r route) *pool {
	p := &pool{route: r, allX: slices.Clone(x), allY: y, scores: make([]float64, min(len(x), poolSize))}
	p.choose(Summarize(x, y))
	return p
}

func (p *pool) moments() Moments { return p.rest.Merge(p.tree[1]) }

// choose fills the pool with the points that score highest in the fit m, in their own order.
func (p *pool) choose(m Moments) {
	for k, i := range p.index {
		p.allX[i] = p.x[k]
	}
	p.index, p.x, p.y, p.chosenAt = p.highest(m), p.x[:0], p.y[:0], m
	for _, i := range p.index {
		p.x, p.y = append(p.x, p.allX[i]), append(p.y, p.allY[i])
		p.allX[i] = math.NaN()
	}
	p.rest = Summarize(p.allX, p.allY)

	leaves := (len(p.x) + leafSize - 1) / leafSize
	p.tree = make([]Moments, 2*leaves)
	for node := 2*leaves - 1; node > 0; node-- {
		p.refit(node)
	}
}

// highest keeps the best poolSize points in one pass, by raising a threshold whenever four times as many pass it.
func (p *pool) highest(m Moments) (indexes []int) {
	var scores []float64
	threshold := math.Inf(-1)
	trim := func() {
		if len(scores) <= poolSize {
			return
		}
		sorted := slices.Sorted(slices.Values(scores))[len(scores)-poolSize:]
		threshold = sorted[0]
		ties, kept := poolSize, 0
		for _, score := range sorted {
			if score > threshold {
				ties--
			}
		}
		for k, score := range scores {
			if score == threshold {
				ties--
			}
			if score > threshold || score == threshold && ties >= 0 {
				indexes[kept], scores[kept] = indexes[k], score
				kept++
			}
		}
		indexes, scores = indexes[:kept], scores[:kept]
	}
	for from := 0; from < len(p.allX); from += poolSize {
		to := min(from+poolSize, len(p.allX))
		for i, score := range p.scoreEach(m, p.allX[from:to], p.allY[from:to]) {
			if score > threshold {
				indexes, scores = append(indexes, from+i), append(scores, score)
			}
		}
		if len(scores) >= 4*poolSize {
			trim()
		}
	}
	trim()
	return indexes
}

func (p *pool) refit(node int) {
	leaves := len(p.tree) / 2
	if node < leaves {
		p.tree[node] = p.tree[2*node].Merge(p.tree[2*node+1])
		return
	}
	from := (node - leaves) * leafSize
	to := min(from+leafSize, len(p.x))
	p.tree[node] = Summarize(p.x[from:to], p.y[from:to])
}

func (p *pool) setX(k int, x float64) {
	p.x[k] = x
	for node := len(p.tree)/2 + k/leafSize; node > 0; node /= 2 {
		p.refit(node)
	}
}

// isStale reports whether a point outside the pool may by now be the best: half
// the pool is gone, or a sum has moved by a twentieth of its scale.
func (p *pool) isStale(now Moments) bool {
	then := p.chosenAt
	sxx, sxy, syy := now.sumsOnScaleOf(then)
	drift := max(math.Abs(sxx/then.X.ss-1), math.Abs(syy/then.Y.ss-1), math.Abs(sxy-then.sxy)/math.Sqrt(then.X.ss*then.Y.ss))
	return p.rest.N > 0 && (then.N-now.N >= poolSize/2 || drift > 0.05)
}

// removeBest removes the point that goes furthest along the route and leaves a correlation, if there is one.
func (p *pool) removeBest() (index int, ok bool) {
	now := p.moments()
	if p.isStale(now) {
		p.choose(now)
	}
	best, bestScore := -1, math.Inf(-1)
	for k, score := range p.scoreEach(now, p.x, p.y) {
		if score > math.MaxFloat64 {
			score = p.exactScore(k, now)
		}
		if score > bestScore {
			best, bestScore = k, score
		}
	}
	if best < 0 {
		return 0, false
	}
	p.setX(best, math.NaN())
	return p.index[best], true
}

func (p *pool) exactScore(k int, now Moments) float64 {
	x := p.x[k]
	p.setX(k, math.NaN())
	without := p.moments()
	p.setX(k, x)
	if without.X.Constant() || without.Y.Constant() {
		return math.NaN()
	}
	return p.route.score(without.sumsOnScaleOf(now))
}

func (m Moments) sumsOnScaleOf(other Moments) (sxx, sxy, syy float64) {
	ex, ey := m.X.exp-other.X.exp, m.Y.exp-other.Y.exp
	return math.Ldexp(m.X.ss, 2*ex), math.Ldexp(m.sxy, ex+ey), math.Ldexp(m.Y.ss, 2*ey)
}

// scoreEach scores up to poolSize points by the closed form: without a point at (dx, dy) from the means, the
// sums lose w·dx², w·dx·dy and w·dy², where w = n/(n − 1). A removed point gets NaN, and one that
// holds so much of a sum that the subtraction would cancel gets +Inf. The next call reuses the slice.
func (p *pool) scoreEach(m Moments, x, y []float64) []float64 {
	kx, ky := math.Ldexp(1, -m.X.exp), math.Ldexp(1, -m.Y.exp)
	ox, oy, w := m.X.origin*kx, m.Y.origin*ky, float64(m.N)/float64(m.N-1)
	scores, r := p.scores[:len(x)], p.route
	for i := range x {
		dx, dy := x[i]*kx-ox-m.X.offset, y[i]*ky-oy-m.Y.offset
		sxx, sxy, syy := m.X.ss-w*dx*dx, m.sxy-w*dx*dy, m.Y.ss-w*dy*dy
		scores[i] = r.score(sxx, sxy, syy)
		if sxx < 1e-6*m.X.ss || syy < 1e-6*m.Y.ss && !math.IsNaN(dx) {
			scores[i] = math.Inf(1)
		}
	}
	return scores
}
