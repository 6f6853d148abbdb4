package stats

import (
	"math"
	"slices"
)

const (
	poolSize = 2048 // data of this size or less are searched whole at each step
	leafSize = 32
	// wideSize is of the list from which the pool is filled, in data several times as large.
	wideSize = 16 * poolSize
)

// shortlist is the points of a longer list that scored highest, in their own order.
type shortlist struct {
	size       int
	allX, allY []float64 // x is NaN once the point is removed, or while it is on the shortlist

	index    []int
	x, y     []float64 // x is NaN once the point is removed
	rest     Moments   // of all the other points
	chosenAt Moments   // the fit for which the points were chosen
}

func (l *shortlist) giveBack() {
	for k, i := range l.index {
		l.allX[i] = l.x[k]
	}
}

// take fills the list with the points that score highest in the fit m.
func (l *shortlist) take(scores []float64, m Moments) {
	l.index, l.x, l.y, l.chosenAt = Highest(scores, l.size), l.x[:0], l.y[:0], m
	for _, i := range l.index {
		l.x, l.y = append(l.x, l.allX[i]), append(l.y, l.allY[i])
		l.allX[i] = math.NaN()
	}
	l.rest = Summarize(l.allX, l.allY)
}

// pool is the points that are likeliest to be removed next, so that a step need not walk
// the data. Its fit is merged from a tree of moments, and never found by subtraction.
type pool struct {
	shortlist
	wide   *shortlist // nil if the pool is filled from the data themselves
	route  route
	tree   []Moments // node i merges 2i and 2i + 1, and the second half are the leaves
	scores []float64
}

func newPool(x, y []float64, r route) *pool {
	p := &pool{route: r, scores: make([]float64, len(x))}
	p.shortlist = shortlist{size: poolSize, allX: slices.Clone(x), allY: y}
	if len(x) > 4*wideSize {
		p.wide = &shortlist{size: wideSize, allX: p.allX, allY: y}
	}
	p.choose(Summarize(x, y))
	return p
}

func (p *pool) moments() Moments { return p.rest.Merge(p.tree[1]) }

// choose fills the pool with the points that score highest in the fit m.
func (p *pool) choose(m Moments) {
	p.giveBack()
	if wide := p.wide; wide != nil && (wide.index == nil || wide.isStale(m)) {
		wide.giveBack()
		wide.take(p.scoreEach(m, wide.allX, wide.allY), m)
		p.allX, p.allY = wide.x, wide.y
	}
	p.take(p.scoreEach(m, p.allX, p.allY), m)
	if p.wide != nil {
		p.rest = p.rest.Merge(p.wide.rest)
	}

	p.tree = make([]Moments, 2*((len(p.x)+leafSize-1)/leafSize))
	p.refitAll()
}

func (p *pool) refitAll() {
	for node := len(p.tree) - 1; node > 0; node-- {
		p.refit(node)
	}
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

// isStale reports whether a point off the list may by now be the best: half
// the list is gone, or a sum has moved by a twentieth of its scale.
func (l *shortlist) isStale(now Moments) bool {
	return l.rest.N > 0 && (l.chosenAt.N-now.N >= l.size/2 || now.driftFrom(l.chosenAt) > 0.05)
}

// driftFrom is the largest change in a sum, as a share of its scale.
func (m Moments) driftFrom(then Moments) float64 {
	sxx, sxy, syy := m.sumsOnScaleOf(then)
	return max(math.Abs(sxx/then.X.ss-1), math.Abs(syy/then.Y.ss-1),
		math.Abs(sxy-then.sxy)/math.Sqrt(then.X.ss*then.Y.ss))
}

// refreshed is the moments of the points that are left, with the pool fit for them.
func (p *pool) refreshed() Moments {
	now := p.moments()
	if p.isStale(now) {
		p.choose(now)
	}
	return now
}

// indexOf is the index in the data of the pool's point k.
func (p *pool) indexOf(k int) int {
	if p.wide != nil {
		return p.wide.index[p.index[k]]
	}
	return p.index[k]
}

// removeSeveral removes the best points in one step, and lists them. It removes none if they would reach
// the goal, or move a sum by over 1/√n. That is about one standard error of r, so no goal is stepped over.
func (p *pool) removeSeveral(count int, goal func(*Fit) bool) (indexes []int) {
	before := p.refreshed()
	scores := p.scoreEach(before, p.x, p.y)
	best := Ranking(scores, count)
	if len(best) < count || math.IsInf(scores[best[0]], 1) { // a score that the closed form cannot give
		return nil
	}
	x := slices.Clone(p.x)
	for _, k := range best {
		p.x[k], indexes = math.NaN(), append(indexes, p.indexOf(k))
	}
	p.refitAll()
	after := NewFit(p.moments())
	if goal(&after) || !(after.driftFrom(before) <= 1/math.Sqrt(float64(before.N))) {
		copy(p.x, x)
		p.refitAll()
		return nil
	}
	return indexes
}

// removeBest removes the point that goes furthest along the route and leaves a correlation, if there is one.
func (p *pool) removeBest() (index int, ok bool) {
	now := p.refreshed()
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
	return p.indexOf(best), true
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

// scoreEach scores points by the closed form: without a point at (dx, dy) from the means, the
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
