package study

import (
	"math"
	"slices"

	"fulcrum/internal/analysis/roworder"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

const (
	lurkerRows  = 20_000 // more are sampled
	lurkerAlarm = 0.01   // for all the columns together
	strongTrend = 0.7    // the r with time from which a series is said to rise or fall
	maxSuspects = 5
	maxLevels   = 12
)

// Lurker looks through the other columns for groups that reverse the trend or clusters that hold it, then for a time
// that x and y both follow. It is nil if there are none. Its time is bounded.
func (s *Study) Lurker() *Finding {
	if !s.Fit.Model.HasR() || !(math.Abs(s.Fit.R.V) >= minReversed) {
		return nil
	}
	cluster := s.ClusterColumn()
	groupings, times := s.suspects(cluster)
	for _, g := range groupings {
		within := s.split(g)
		found := &Finding{Role: &dataset.RoleGroup, Column: g.Column,
			Size: within.Classical(DefaultLevel).Slope.Estimate.V}
		switch _, _, reversed := within.against(lurkerAlarm / float64(len(groupings))); {
		case !(within.Pooled.R.V*s.Fit.R.V > 0) || within.restsOnOne():
		case reversed:
			found.Kind = Reversal
			return found
		case g.Column == cluster && within.isConfounded():
			found.Kind = Confounded
			return found
		}
	}
	if times == nil {
		return nil
	}
	rows, parts := s.Table.Spread(times, lurkerRows)
	sample := s.sampleOf(rows)
	for i, j := range times {
		if s.sharesTrend(j, parts[i].Values, sample.x, sample.y) {
			return &Finding{Kind: SharedTrend, Role: &dataset.RoleControl, Column: j}
		}
	}
	return nil
}

// suspects lists the clusters, the first few columns of categories, and those of times, that have no part in the fit.
func (s *Study) suspects(cluster int) (groupings []*dataset.Grouping, times []int) {
	inUse := s.Analysis.Columns
	inUse.Label, inUse.Cluster = table.None, table.None
	used := append(s.Inputs(inUse.All()...), inUse.All()...)
	for _, g := range s.Groupings() {
		isFew := s.Column(g.Column).Kind == table.Text && len(g.Names) <= maxLevels && len(groupings) < maxSuspects
		if (isFew || g.Column == cluster) && !slices.Contains(used, g.Column) {
			groupings = append(groupings, g)
		}
	}
	for j, c := range s.Source.Table.Columns {
		if !c.Hidden && c.Question == nil && c.Kind != table.Text && s.IsTime(j) && !s.xIsTime() &&
			!slices.Contains(used, j) {
			times = append(times, j)
		}
	}
	return groupings, times[:min(len(times), maxSuspects)]
}

// split gives only the fits of some groups.
func (s *Study) split(groups *dataset.Grouping) *Groups {
	g := &Groups{}
	pooled := stats.Moments{Model: s.Fit.Model}
	for members := range s.samplesBy(groups) {
		x, y, weights := make([]float64, len(members)), make([]float64, len(members)), make([]float64, len(members))
		for i, p := range members {
			x[i], y[i], weights[i] = p.X, p.Y, p.Weight
		}
		own := s.Fit.Model.Summarize(x, y, weights)
		g.All, pooled = append(g.All, Group{Fit: stats.NewFit(own)}), pooled.Merge(own)
	}
	g.Pooled = stats.NewFit(pooled)
	return g
}

// restsOnOne reports whether one of many groups holds most of the variation in x within them.
func (g *Groups) restsOnOne() bool {
	var sxx, largest float64
	for i := range g.All {
		if own := g.All[i].Fit.Sxx; own.OK() {
			sxx, largest = sxx+own.V, max(largest, own.V)
		}
	}
	return len(g.All) > maxLevels && 2*largest > sxx
}

// sharesTrend needs a row for each time, and both x and y to follow it strongly and by more than chance.
func (s *Study) sharesTrend(column int, times, x, y []float64) bool {
	times = slices.Clone(times)
	for i := range times {
		if math.IsNaN(x[i]) {
			times[i] = math.NaN()
		}
	}
	follows := func(values []float64) bool {
		fit := stats.FitPoints(times, values)
		return math.Abs(fit.R.V) >= strongTrend &&
			(fit.Exact && fit.N > 3 || fit.Infer(DefaultLevel).Slope.P.V < lurkerAlarm)
	}
	return follows(x) && follows(y) && roworder.IsByTime(s.Snapshot, column,
		slices.DeleteFunc(slices.Clone(times), math.IsNaN))
}
