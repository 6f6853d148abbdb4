package resample

import (
	"iter"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// allowedFor gives the clusters that a study's intervals allow for, or nil.
func allowedFor(s *study.Study) *study.Clusters {
	if s.ClusterColumn() == table.None { // which spares most data a diagnosis
		return nil
	}
	if c := s.Diagnose().Clusters; c.Used {
		return c
	}
	return nil
}

// clustered is the rows in the fit by cluster.
type clustered struct {
	moments []stats.Moments // by cluster
	of      []int32         // the cluster of each row in the fit, in order
	watched int             // a cluster, or −1
}

func (src *source) byCluster(clusters *study.Clusters) *clustered {
	c, number := &clustered{of: make([]int32, 0, src.n), watched: -1}, clusters.Numbering()
	for _, p := range src.parts {
		for _, i := range p.inFit {
			row := p.First + int(i)
			k := number(row)
			if k == len(c.moments) {
				c.moments = append(c.moments, stats.Moments{})
			}
			c.moments[k], c.of = c.moments[k].Add(p.X[i], p.Y[i], 1), append(c.of, int32(k))
			if row == src.watched {
				c.watched = k
			}
		}
	}
	return c
}

// drawnClusters yields as many clusters as there are, with replacement.
func (r *Runs) drawnClusters(run int) iter.Seq[int] {
	return func(yield func(int) bool) {
		g, count := r.generator(run, 0), len(r.clustered.moments)
		for range count {
			if !yield(g.below(count)) {
				return
			}
		}
	}
}

// bootstrappedClusters is the pairs cluster bootstrap.
func (r *Runs) bootstrappedClusters(run int) Run {
	var all stats.Moments
	hasWatched := false
	for k := range r.drawnClusters(run) {
		all, hasWatched = all.Merge(r.clustered.moments[k]), hasWatched || k == r.clustered.watched
	}
	return r.runOf(stats.NewFit(all), hasWatched)
}
