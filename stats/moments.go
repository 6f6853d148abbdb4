package stats

import (
	"math"
	"math/bits"
)

// Moments is all that least squares needs to know about a set of points. The
// zero value is the empty set.
//
// Sums are centred, and scaled by a power of two, so neither a large offset nor
// a large magnitude costs digits. Moments can be merged but never subtracted:
// taking a huge value out of a sum leaves nothing of the small ones.
type Moments struct {
	N    int
	X, Y Margin
	sxy  float64 // Σ(x−x̄)(y−ȳ), scaled
	sse  float64 // Σ residual² about this set's own line, scaled

	// Model is what [NewFit] will fit. The means and sums above have its weights.
	Model  Model
	weight float64
	factor factor // read only for the terms of a curve
	byQR   bool   // the sums were read off a factor
}

// Margin describes one variable.
type Margin struct {
	Min, Max float64
	exp      int     // scaled values are the true ones times 2^−exp
	origin   float64 // the mean to within rounding, not scaled
	offset   float64 // mean − origin, scaled
	ss       float64 // Σ(v−v̄)², scaled
	distinct int     // the number of different values, counted up to 3
}

// Constant reports whether the variable takes a single value.
func (m Margin) Constant() bool { return m.Min == m.Max }

// TwoValued reports whether the variable takes exactly two values.
func (m Margin) TwoValued() bool { return m.distinct == 2 }

func (m *Margin) countValues(anyBetween bool) {
	switch {
	case anyBetween:
		m.distinct = 3
	case m.Constant():
		m.distinct = 1
	default:
		m.distinct = 2
	}
}

func (m Margin) surrounds(v float64) bool { return m.Min < v && v < m.Max }

// anyBetween reports whether a complete pair has a value of v strictly between Min and Max.
func (m Margin) anyBetween(v, other []float64) bool {
	for i := range v {
		if m.surrounds(v[i]) && !math.IsNaN(other[i]) {
			return true
		}
	}
	return false
}

func (m Margin) magnitude() float64 { return max(math.Abs(m.Min), math.Abs(m.Max)) }

func (m Margin) mean() float64 { return m.origin + math.Ldexp(m.offset, m.exp) }

// deviation is v − v̄ in scaled units.
func (m Margin) deviation(v float64) float64 {
	return math.Ldexp(v, -m.exp) - math.Ldexp(m.origin, -m.exp) - m.offset
}

func newMargin(low, high, origin float64) Margin {
	m := Margin{Min: low, Max: high, origin: min(max(origin, low), high)}
	_, m.exp = math.Frexp(max(m.magnitude(), 0x1p-1000))
	return m
}

// Summarize reduces the points (x[i], y[i]) to their moments. A pair that
// holds a NaN is left out whole. The slices must be equally long and free of ±Inf.
func Summarize(x, y []float64) Moments {
	y = y[:len(x)]
	m := locate(x, y)
	if m.N == 0 {
		return m
	}
	kx, ky := math.Ldexp(1, -m.X.exp), math.Ldexp(1, -m.Y.exp)
	ox, oy := m.X.origin*kx, m.Y.origin*ky

	// The corrected two-pass algorithm (Chan, Golub and LeVeque, 1983).
	var sx, sy, sxx, syy, sxy float64
	for i := range x {
		dx, dy := x[i]*kx-ox, y[i]*ky-oy
		if p := dx * dy; !math.IsNaN(p) {
			sx, sy = sx+dx, sy+dy
			sxx, syy, sxy = sxx+dx*dx, syy+dy*dy, sxy+p
		}
	}
	n := float64(m.N)
	m.weight = n
	m.X.offset, m.Y.offset = sx/n, sy/n
	m.X.ss, m.Y.ss, m.sxy = sxx-sx*sx/n, syy-sy*sy/n, sxy-sx*sy/n

	// Syy − Sxy²/Sxx would cancel for a close fit, so sum the residuals themselves.
	slope := m.scaledSlope()
	shift := m.Y.offset - slope*m.X.offset
	var sse float64
	for i := range x {
		if e := (y[i]*ky - oy) - slope*(x[i]*kx-ox) - shift; !math.IsNaN(e) {
			sse += e * e
		}
	}
	m.sse = sse
	return m
}

// locate finds the count, the ranges, the approximate means and whether each margin has few values.
func locate(x, y []float64) Moments {
	first := 0
	for first < len(x) && (math.IsNaN(x[first]) || math.IsNaN(y[first])) {
		first++
	}
	if first == len(x) {
		return Moments{}
	}
	x0, y0 := x[first], y[first]
	k := math.Ldexp(1, -bits.Len(uint(len(x)))-1) // keeps the sums finite
	minX, maxX, minY, maxY := x0, x0, y0, y0
	var n int
	var sx, sy float64
	for i, vx := range x {
		vy := y[i]
		if math.IsNaN(vx) || math.IsNaN(vy) {
			continue
		}
		n++
		sx, sy = sx+(vx*k-x0*k), sy+(vy*k-y0*k)
		if vx < minX || vx > maxX {
			minX, maxX = min(minX, vx), max(maxX, vx)
		}
		if vy < minY || vy > maxY {
			minY, maxY = min(minY, vy), max(maxY, vy)
		}
	}
	m := Moments{
		N: n,
		X: newMargin(minX, maxX, (x0*k+sx/float64(n))/k),
		Y: newMargin(minY, maxY, (y0*k+sy/float64(n))/k),
	}
	m.X.countValues(m.X.anyBetween(x, y))
	m.Y.countValues(m.Y.anyBetween(y, x))
	return m
}

func (m Moments) scaledSlope() float64 {
	if m.X.ss <= 0 {
		return 0
	}
	return m.sxy / m.X.ss
}

// Add returns the moments with one more point. w is read only if the model has weights.
func (m Moments) Add(x, y, w float64) Moments {
	return m.Merge(m.Model.Summarize([]float64{x}, []float64{y}, []float64{w}))
}

// rounding is about how far, in all, the accumulation may have moved a value of size 1.
// Householder's reflections round each value several times, where the sums do so once.
func (m *Moments) rounding() float64 {
	if m.byQR {
		return 32 * epsilon
	}
	return 2 * epsilon
}

// Merge returns the moments of the union of two sets, which must be of one model. Every sum of squares is
// built from terms that are not negative, so nothing cancels.
func (m Moments) Merge(other Moments) Moments {
	if m.N == 0 {
		return other
	}
	if other.N == 0 {
		return m
	}
	if !m.Model.HasSlope() {
		return m.mergeFactors(&other)
	}
	all := Moments{N: m.N + other.N, Model: m.Model, weight: m.weight + other.weight, byQR: m.byQR || other.byQR}
	share := other.weight / all.weight
	weight := m.weight * share // n₁n₂/n, where n is a sum of weights
	var dx, dy float64
	all.X, dx = mergeMargins(m.X, other.X, share, weight)
	all.Y, dy = mergeMargins(m.Y, other.Y, share, weight)

	parts := [2]*Moments{&m, &other}
	all.sxy = weight * dx * dy
	for _, p := range parts {
		all.sxy += math.Ldexp(p.sxy, p.X.exp-all.X.exp+p.Y.exp-all.Y.exp)
	}

	// SSE = Σ [SSEᵢ + Sxxᵢ(bᵢ − b)²] + (n₁n₂/n)(Δȳ − bΔx̄)²
	slope := all.scaledSlope()
	gap := dy - slope*dx
	all.sse = weight * gap * gap
	for _, p := range parts {
		spread := math.Sqrt(p.X.ss)
		tilt := math.Ldexp(spread*p.scaledSlope(), p.Y.exp-all.Y.exp) - math.Ldexp(spread*slope, p.X.exp-all.X.exp)
		all.sse += math.Ldexp(p.sse, 2*(p.Y.exp-all.Y.exp)) + tilt*tilt
	}
	return all
}

// mergeMargins also returns the scaled distance from a's mean to b's.
func mergeMargins(a, b Margin, share, weight float64) (Margin, float64) {
	m := newMargin(min(a.Min, b.Min), max(a.Max, b.Max), a.origin)
	m.countValues(max(a.distinct, b.distinct) == 3 || m.surrounds(a.Min) || m.surrounds(a.Max) ||
		m.surrounds(b.Min) || m.surrounds(b.Max))
	originA, originB := math.Ldexp(a.origin, -m.exp), math.Ldexp(b.origin, -m.exp)
	offsetA, offsetB := math.Ldexp(a.offset, a.exp-m.exp), math.Ldexp(b.offset, b.exp-m.exp)
	distance := (originB - originA) + (offsetB - offsetA)
	step := offsetA + share*distance
	origin := originA + step
	m.origin, m.offset = math.Ldexp(origin, m.exp), step-(origin-originA)
	m.ss = math.Ldexp(a.ss, 2*(a.exp-m.exp)) + math.Ldexp(b.ss, 2*(b.exp-m.exp)) + weight*distance*distance
	return m, distance
}
