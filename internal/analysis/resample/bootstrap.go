package resample

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"fulcrum/stats"
)

// drawsByPart says how many of a resample's rows come from each part. The counts are multinomial,
// so drawing within each part in turn is the same as drawing from all the rows.
func (r *Runs) drawsByPart(run int) []int {
	draws, left, dealer := make([]int, len(r.parts)), r.n, r.generator(run, -1)
	last := len(r.parts) - 1
	for k := 0; k < last && left > 0; k++ {
		share := float64(len(r.parts[k].inFit)) / float64(r.n-r.parts[k].before)
		draws[k] = int(distuv.Binomial{N: float64(left), P: share, Src: &dealer.pcg}.Rand())
		left -= draws[k]
	}
	draws[last] = left
	return draws
}

// bootstrapped sums z-scores in one pass. Where centring would then cancel, as for a sample that
// lacks a huge outlier or has one x, it fits the sample's own points instead. spare has room for two values for
// each row of a part.
func (r *Runs) bootstrapped(run int, spare []float64) Run {
	var sx, sy, sxx, sxy, syy float64
	var result Run
	ofX, ofY := r.x, r.y
	for k, draws := range r.drawsByPart(run) {
		p, g := r.parts[k], r.generator(run, k)
		// Reading the part in order first is quicker than missing the cache at random.
		zx, zy, watched := spare[:len(p.inFit)], spare[len(p.inFit):][:len(p.inFit)], -1
		for j, i := range p.inFit {
			zx[j], zy[j] = ofX.z(p.X[i]), ofY.z(p.Y[i])
			if p.First+int(i) == r.watched {
				watched = j
			}
		}
		for range draws {
			i := g.below(len(zx))
			x, y := zx[i], zy[i]
			sx, sy, sxx, sxy, syy = sx+x, sy+y, sxx+x*x, sxy+x*y, syy+y*y
			if i == watched {
				result.HasWatched = true
			}
		}
	}
	fit, n := &r.Study.Fit, float64(r.n)
	cxx, cxy, cyy := sxx-sx*sx/n, sxy-sx*sy/n, syy-sy*sy/n
	if cxx <= 1e-4*sxx || cyy <= 1e-4*syy {
		return r.runOf(stats.FitPoints(r.Sample(run).Points()), result.HasWatched)
	}
	result.Slope, result.R = cxy/cxx*(fit.SDY.V/fit.SDX.V), max(-1, min(cxy/math.Sqrt(cxx*cyy), 1))
	result.Height = fit.MeanY.V + fit.SDY.V*(sy-cxy/cxx*sx)/n
	return result
}

func (r *Runs) runOf(fit stats.Fit, hasWatched bool) Run {
	return Run{fit.Slope.V, fit.R.V, fit.Fitted(r.Study.Fit.MeanX.V).V, hasWatched}
}
