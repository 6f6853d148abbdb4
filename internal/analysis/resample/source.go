package resample

import (
	"math"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
)

// source is the rows in the fit. It reads the study's own blocks, one at a time, so that it holds no
// copy of the points and a run stays within the processor's cache.
type source struct {
	parts   []part
	n       int
	watched int // a row, or −1
	// Clusters are drawn whole by the bootstrap, and leave a shuffle with no p; nil for independent rows.
	Clusters *study.Clusters
	// clustered is set for a bootstrap of clusters.
	clustered *clustered

	x, y standardizer
	// meanProduct is z̄x·z̄y, which is what rounding left in the means. It matters at a large offset.
	meanProduct float64
}

// part is a block that has rows in the fit.
type part struct {
	points.Run
	inFit  []uint16 // places in the run
	before int      // the rows in earlier parts
}

type standardizer struct{ mean, perSD float64 }

func (s standardizer) z(v float64) float64 { return (v - s.mean) * s.perSD }

func newSource(setup Setup) *source {
	s, fit := setup.Study, &setup.Study.Fit
	src := &source{watched: -1, x: standardizer{fit.MeanX.V, 1 / fit.SDX.V},
		y: standardizer{fit.MeanY.V, 1 / fit.SDY.V}}
	var sumX, sumY float64
	for k := range s.Set.Runs() {
		p := part{s.Set.FitRun(k), make([]uint16, 0, min(fit.N, points.BlockSize)), src.n}
		for i, x := range p.X {
			if !math.IsNaN(x) && !math.IsNaN(p.Y[i]) {
				p.inFit, sumX, sumY = append(p.inFit, uint16(i)), sumX+src.x.z(x), sumY+src.y.z(p.Y[i])
			}
		}
		if len(p.inFit) > 0 {
			src.parts, src.n = append(src.parts, p), src.n+len(p.inFit)
		}
	}
	src.meanProduct = sumX / float64(src.n) * (sumY / float64(src.n))
	src.Clusters = allowedFor(s)
	switch c := src.Clusters; {
	case s.Set.At(setup.Watched).InFit():
		src.watched = setup.Watched
	case setup.Method == Shuffle:
	case c != nil && c.Most != nil:
		src.watched = c.Most.Rows[0]
	default:
		for _, most := range s.Extremes(1).Influential {
			src.watched = most.Row
		}
	}
	if setup.Method == Bootstrap && src.Clusters != nil {
		src.clustered = src.byCluster(src.Clusters)
	}
	return src
}
