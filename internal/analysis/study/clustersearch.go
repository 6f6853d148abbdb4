package study

import (
	"math"
	"slices"
	"sync"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

const (
	minClusters = 8
	// Fewer values than this need a unit's name or unbroken runs, or a region or a grade would be taken.
	minUnnamedClusters = 20
	clusterAlarm       = 0.01 // for all the columns together
	minClusterF        = 1.5
)

// clusterSearch keeps what findClusters gave for some points, since the slope, groups, controls and lurkers all ask.
type clusterSearch struct {
	sync.Once
	of     *points.Set
	column int
}

func (s *Study) foundClusters() int {
	if s.search == nil || s.search.of != s.Set {
		return s.findClusters()
	}
	s.search.Do(func() { s.search.column = s.findClusters() })
	return s.search.column
}

// findClusters looks for a column between whose values the residuals differ, and of several takes the one that gives
// the widest interval. It gives table.None for none. Its time is bounded, unless x is a time.
func (s *Study) findClusters() int {
	a := s.Analysis
	if a.NoClusters || a.Series == dataset.SeriesYes || s.Fit.Model.HasCounts() || s.whyNoResiduals() != "" {
		return table.None
	}
	all := s.Groupings()
	if all == nil {
		return table.None
	}
	sample := s.sampleOf(all[0].Rows)
	tried := slices.DeleteFunc(slices.Clone(all), func(g *dataset.Grouping) bool { return !s.mayCluster(g, sample) })
	if len(tried) == 0 || !(sample.fit.ResidualSE.V > 0) {
		return table.None
	}
	_, highest := s.Fit.Model.Powers()
	found, widest, residuals := table.None, 0.0, sample.beyondBends()
	for _, g := range tried {
		if t := sample.differ(g, residuals); !(t.P.V < clusterAlarm/float64(len(tried)) &&
			1+(t.Size-1)/sample.share >= minClusterF) {
			continue
		}
		in := sample.fit.InferClustered(DefaultLevel, sample.fit.Jackknife(s.samplesBy(g)))
		if w := width(in.Term(highest, 0).CI); w > widest {
			found, widest = g.Column, w
		}
	}
	if found != table.None && s.hasRowPerTime() { // its seasons are no clusters
		return table.None
	}
	return found
}

// hasRowPerTime reports whether x is a time with one row for each.
func (s *Study) hasRowPerTime() bool {
	unstated := *s
	unstated.Analysis.Series = dataset.SeriesUnstated
	return unstated.timeOrder() != noSeries
}

// rowSample is some rows with their own fit. x is NaN for a row that is not in it.
type rowSample struct {
	x, y, weights []float64
	fit           stats.Fit
	share         float64 // of the study's rows. Both F − 1 and the share of repeated values shrink with it.
}

func (s *Study) sampleOf(rows []int) *rowSample {
	x := slices.Repeat([]float64{math.NaN()}, len(rows))
	y, weights := slices.Clone(x), slices.Clone(x)
	for i, row := range rows {
		if p := s.Set.At(row); p.InFit() {
			x[i], y[i], weights[i] = p.X, p.Y, s.Set.Weight(row)
		}
	}
	fit := stats.NewFit(s.Fit.Model.Summarize(x, y, weights))
	return &rowSample{x, y, weights, fit, float64(fit.N) / float64(s.Fit.N)}
}

// beyondBends gives the residuals from a cubic, so that a bend does not pass for clusters. They are held within three
// standard errors, so that an outlier does not either.
func (r *rowSample) beyondBends() []float64 {
	fit := stats.NewFit(stats.Model{Degree: 3, Weights: r.fit.Model.Weights}.Summarize(r.x, r.y, r.weights))
	if !(fit.ResidualSE.V > 0) {
		fit = r.fit
	}
	residuals := make([]float64, len(r.x))
	fit.Residuals(residuals, r.x, r.y)
	for i, e := range residuals {
		limit := 3 * fit.ResidualSE.V / math.Sqrt(r.weights[i])
		residuals[i] = max(-limit, min(e, limit))
	}
	return residuals
}

func (r *rowSample) differ(g *dataset.Grouping, residuals []float64) stats.Test {
	return stats.GroupsDiffer(g.Codes, len(g.Names), residuals, r.weights)
}

// mayCluster takes a column of 8 to n/2 values that is text, the group, named as a unit, or in unbroken runs. One that
// is mostly one value is a count, such as of stays in hospital.
func (s *Study) mayCluster(g *dataset.Grouping, sample *rowSample) bool {
	a := s.Analysis
	if len(g.Names) < minClusters || g.Column == a.X || g.Column == a.Y ||
		slices.Contains(s.Inputs(a.X, a.Y), g.Column) {
		return false
	}
	x, y := g.Spans(sample.x), g.Spans(sample.y)
	switch count, n := len(x), float64(sample.fit.N); {
	case count < minClusters, n-float64(count) < n/2*sample.share, g.IsMostlyOne():
		return false
	case y.AreBands(), x.AreBands() && slices.ContainsFunc(x, dataset.Span.IsWide):
		return false
	case s.IsUnit(g.Column) || g.Runs() == len(g.Names):
		return true
	default:
		return count >= minUnnamedClusters && (s.Column(g.Column).Kind == table.Text || g.Column == a.Group)
	}
}
