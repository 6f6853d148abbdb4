package resample

import (
	"math"

	"fulcrum/internal/data/points"
)

// pileSize is the most values that are shuffled without dealing them first.
const pileSize = 1 << 15

// shuffledY is the y of the rows in the fit, in a run's order. It fills y, which has room for them.
//
// Many values are first dealt at random into 256 piles, which fit in the cache, and each pile is shuffled by itself.
// Every order is still equally likely (Rao, 1961; Sandelius, 1962).
func (r *Runs) shuffledY(run int, y []float64) []float64 {
	if r.n > pileSize {
		r.shuffleInPiles(run, y)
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

func (r *Runs) shuffleInPiles(run int, y []float64) {
	const piles = 256
	var pileOf [points.BlockSize]byte
	var starts [piles + 1]int
	// The first deal only counts, and the second repeats its draws.
	g := r.generator(run, 0)
	for _, p := range r.parts {
		for _, pile := range g.bytes(&pileOf, len(p.inFit)) {
			starts[1+int(pile)]++
		}
	}
	for pile := range piles {
		starts[pile+1] += starts[pile]
	}
	next, g := starts, r.generator(run, 0)
	for _, p := range r.parts {
		for j, pile := range g.bytes(&pileOf, len(p.inFit)) {
			y[next[pile]] = p.Y[p.inFit[j]]
			next[pile]++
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
