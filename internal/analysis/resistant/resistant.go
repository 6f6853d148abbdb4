// Package resistant describes a study by ranks and local fits, which a few wild points cannot move far.
package resistant

import (
	"math"
	"sort"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// Robust is the figures that a few wild points cannot move far.
type Robust struct {
	Spearman stats.Value
	TheilSen stats.Resistant
}

// NewRobust ranks and pairs the points. It walks and sorts the data.
func NewRobust(s *study.Study) *Robust {
	if s.IsWeighted() {
		none := stats.Undefined(stats.IgnoresWeights)
		return &Robust{none, stats.Resistant{Slope: none, Intercept: none}}
	}
	x, y := s.Set.Sample(maxPaired)
	r := &Robust{Spearman: s.StraightFit().R, TheilSen: stats.TheilSen(x, y, 1)}
	if r.Spearman.OK() {
		r.Spearman = spearman(s)
	}
	return r
}

// maxPaired is the most points from which the Theil–Sen line is estimated; more are sampled.
const maxPaired = 1_000_000

// spearman is [stats.Spearman] with no copy of the points. A rank is kept doubled, since tied ones end in a half.
func spearman(s *study.Study) stats.Value {
	ofX := make([]int32, s.Set.Len())
	s.Set.EachRank(points.ByX, func(_ int, rows []int32, ranks []float64) {
		for i, row := range rows {
			ofX[row] = int32(2 * ranks[i])
		}
	})
	parts := make([]stats.Moments, s.Set.Runs())
	s.Set.EachRank(points.ByY, func(stretch int, rows []int32, ranks []float64) {
		var x [points.BlockSize]float64
		for i, row := range rows {
			x[i] = float64(ofX[row])
		}
		parts[stretch] = stats.Summarize(x[:len(rows)], ranks)
	})
	var all stats.Moments
	for _, part := range parts {
		all = all.Merge(part)
	}
	return stats.NewFit(all).R
}

// smoothLimit is the most points that LOWESS is given; more are sampled.
const smoothLimit = 20_000

// Smooth is a LOWESS curve.
type Smooth struct {
	X, Y       []float64
	Estimated  bool // from a sample of the points
	Unweighted bool // though the fit has weights or counts
}

// NewSmooth fits LOWESS, and keeps a few hundred of its vertices. It walks the data.
func NewSmooth(s *study.Study) *Smooth {
	x, y := stats.Lowess(s.Set.Sample(smoothLimit))
	smooth := &Smooth{Estimated: s.Fit.N > smoothLimit, Unweighted: s.IsWeighted()}
	for i := range x {
		if i == 0 || i == len(x)-1 || x[i]-smooth.X[len(smooth.X)-1] > (x[len(x)-1]-x[0])/400 {
			smooth.X, smooth.Y = append(smooth.X, x[i]), append(smooth.Y, y[i])
		}
	}
	return smooth
}

// Residuals is the weighted residuals in rising order.
type Residuals struct {
	Sorted []float64
	Rows   []int32   // Rows[i] has the residual Sorted[i]
	Counts []float64 // of those rows; nil if each is one case

	before []int // with Counts, the cases in the rows before each
	cases  int
}

// SortResiduals walks and sorts the data. It is empty when there is no line.
func SortResiduals(s *study.Study) *Residuals {
	if !s.Fit.Exists() {
		return &Residuals{}
	}
	r := &Residuals{}
	r.Rows, r.Sorted = s.Set.SortedBy(s.WeightedResiduals)
	r.cases = len(r.Rows)
	if s.Fit.Model.HasCounts() {
		r.Counts, r.cases = make([]float64, len(r.Rows)), 0
		for i, row := range r.Rows {
			r.Counts[i] = s.Set.Weight(int(row))
			r.before, r.cases = append(r.before, r.cases), r.cases+int(r.Counts[i])
		}
	}
	return r
}

// NormalScore is where residual i would be expected among normal ones. A row of many cases has the score of its
// middle one.
func (r *Residuals) NormalScore(i int) float64 {
	if r.Counts == nil {
		return stats.NormalScore(i, r.cases)
	}
	count := int(r.Counts[i])
	return (stats.NormalScore(r.before[i]+count/2, r.cases) + stats.NormalScore(r.before[i]+(count-1)/2, r.cases)) / 2
}

// Quantile is R's default one, over the cases. There must be some.
func (r *Residuals) Quantile(p float64) float64 {
	at := func(rank int) float64 {
		if r.Counts == nil {
			return r.Sorted[min(rank, len(r.Sorted)-1)]
		}
		return r.Sorted[sort.SearchInts(r.before, rank+1)-1]
	}
	whole, part := math.Modf(p * float64(r.cases-1))
	return (1-part)*at(int(whole)) + part*at(int(whole)+1)
}
