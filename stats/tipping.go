package stats

import (
	"math"
	"slices"
)

// Tipping searches for few points whose removal changes a fit's conclusion
// (Broderick, Giordano and Meager, 2020). It removes the point that moves a
// figure most, refits exactly, and repeats, through at most half the points.
// What it finds is enough, but a smaller set may exist.
type Tipping struct {
	X, Y []float64 // free of NaN, and never changed
	// Continue, if set, is told now and then how many points are out. False abandons the search.
	Continue func(removed int) bool
}

// Removal is indexes of points in the order of their removal. Unless Tipped, it is as far as the search went.
type Removal struct {
	Order  []int
	Tipped bool
}

// severalRoutesLimit is the most points for which a second figure is tried too. With
// more, one point changes the sums so little that the figures rank the points alike.
const severalRoutesLimit = 20_000

// Sign looks for points without which the slope has the other sign. The fit must have a slope other than 0.
func (t Tipping) Sign() Removal {
	fit := FitPoints(t.X, t.Y)
	against := -math.Copysign(1, fit.Slope.V)
	flipped := func(f *Fit) bool { return f.Slope.V*against > 0 }
	// The covariance has the slope's sign, and is not misled by far points that hide one another.
	routes := []route{{bySlope, against}, {byCovariance, against}}
	return t.shortest(routes, 1, min(fit.N/2, fit.N-2), flipped)
}

// Significance looks for points without which the slope's classical p-value lies on
// the other side of 1 − level. The fit must have a p-value.
func (t Tipping) Significance(level float64) Removal {
	fit := FitPoints(t.X, t.Y)
	most := min(fit.N/2, fit.N-3)
	was := fit.slopeP() < 1-level
	crossed := func(f *Fit) bool {
		p := f.slopeP()
		return !math.IsNaN(p) && p < 1-level != was
	}
	sign := math.Copysign(1, fit.Slope.V)
	if was {
		return t.shortest([]route{{byStrength, -1}, {byCovariance, -sign}, {bySlope, -sign}}, 1, most, crossed)
	}
	return t.shortest([]route{{byCorrelation, sign}, {byCorrelation, -sign}, {bySlope, sign}, {bySlope, -sign}},
		2, most, crossed)
}

// slopeP is the plain line's classical p-value, or NaN. It is quicker than [Fit.Infer], which finds intervals too.
func (f *Fit) slopeP() float64 {
	if !f.ResidualSE.OK() || f.Exact {
		return math.NaN()
	}
	return TwoSidedP(f.scaledSlope()*math.Sqrt(f.X.ss)/f.scaledSE(), f.N-2)
}

// shortest follows each route only while it could still beat the best so far. Large data take only the essential
// first ones.
func (t Tipping) shortest(routes []route, essential, most int, goal func(*Fit) bool) (best Removal) {
	if len(t.X) > severalRoutesLimit {
		routes = routes[:essential]
	}
	for i, r := range routes {
		found := t.follow(r, most, goal)
		if found.Tipped {
			most = len(found.Order) - 1
		}
		if found.Tipped || i == 0 {
			best = found
		}
	}
	return best
}

// A long search may take several points in one step, up to a share of those already out. So its first 4,000 go singly.
const minStride, maxStride, strideShare = 16, 256, 250

func (t Tipping) follow(r route, most int, goal func(*Fit) bool) (found Removal) {
	if most < 1 {
		return found
	}
	p := newPool(t.X, t.Y, r)
	stride := 1 // grows while points can go several at a time
	for step := 0; len(found.Order) < most && !found.Tipped; step++ {
		if t.Continue != nil && step%16 == 0 && !t.Continue(len(found.Order)) {
			break
		}
		if count := min(stride, len(found.Order)/strideShare, most-len(found.Order)); count >= minStride {
			several := p.removeSeveral(count, goal)
			found.Order, stride = append(found.Order, several...), min(2*count, maxStride)
			if several == nil {
				stride = count / 2
			}
			continue
		}
		index, ok := p.removeBest()
		if !ok {
			break
		}
		fit := NewFit(p.moments())
		found.Order, found.Tipped, stride = append(found.Order, index), goal(&fit), stride+1
	}
	found.Order = slices.Clip(found.Order)
	return found
}

// figure is what a route drives up or down.
type figure uint8

const (
	bySlope       figure = iota
	byCovariance         // Sxy
	byCorrelation        // r·|r|, which at a given n rises with t
	byStrength           // r², which cannot overshoot from one tail into the other
)

type route struct {
	figure    figure
	direction float64 // ±1
}

// score is higher the further along the route a fit with these sums lies.
func (r route) score(sxx, sxy, syy float64) float64 {
	switch r.figure {
	case bySlope:
		return r.direction * sxy / sxx
	case byCovariance:
		return r.direction * sxy
	case byCorrelation:
		return r.direction * sxy * math.Abs(sxy) / (sxx * syy)
	}
	return r.direction * sxy * sxy / (sxx * syy)
}
