package resample

import (
	"math"
	"slices"
)

// pileSize is about the most values that are shuffled in one piece.
const pileSize = 1 << 15

// shuffledY is the y of the rows in the fit, in a run's order. It fills y, which has room for them.
//
// Many values are first dealt at random into piles that fit in the cache, and each pile is shuffled by itself.
// Every order is still equally likely (Rao, 1961; Sandelius, 1962).
func (r *Runs) shuffledY(run int, y []float64) []float64 {
	piles := (r.n + pileSize - 1) / pileSize
	if piles > 1 {
		r.shuffleInPiles(run, y, piles)
		return y
	}
	for _, p := range r.parts {
		for j, i := range p.inFit {
			y[p.before+j] = p.Y[i]
		}
	}
	r.generator(run, 0).shuffle(y)
	return y
}

func (r *Runs) shuffleInPiles(run int, y []float64, piles int) {
	// The first deal only counts, and the second repeats its draws.
	next, g := make([]int, piles+1), r.generator(run, 0)
	for range y {
		next[1+g.below(piles)]++
	}
	for pile := range piles {
		next[pile+1] += next[pile]
	}
	starts, g := slices.Clone(next), r.generator(run, 0)
	for _, p := range r.parts {
		for _, i := range p.inFit {
			at := &next[g.below(piles)]
			y[*at] = p.Y[i]
			*at++
		}
	}
	for pile := range piles {
		g.shuffle(y[starts[pile]:starts[pile+1]])
	}
}

// fitShuffled needs only Σ zx·zy, since a shuffle keeps the means and the spreads.
func (r *Runs) fitShuffled(shuffled []float64) Run {
	var sum float64
	ofX, ofY := r.x, r.y
	for _, p := range r.parts {
		y := shuffled[p.before:][:len(p.inFit)]
		for j, i := range p.inFit {
			sum += ofX.z(p.X[i]) * ofY.z(y[j])
		}
	}
	fit, n := &r.Study.Fit, float64(r.n)
	correlation := max(-1, min((sum-n*r.meanProduct)/(n-1), 1))
	if math.Abs(correlation) < 1e-14 {
		correlation = 0
	}
	return Run{Slope: correlation * (fit.SDY.V / fit.SDX.V), R: correlation, Height: fit.MeanY.V}
}
