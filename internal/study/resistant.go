package study

import (
	"math"

	"fulcrum/internal/points"
	"fulcrum/stats"
)

// Robust is the figures that a few wild points cannot move far.
type Robust struct {
	Spearman stats.Value
	TheilSen stats.Resistant
}

// Robust ranks and pairs the points. It walks and sorts the data.
func (s *Study) Robust() *Robust {
	if s.IsWeighted() {
		none := stats.Undefined(stats.IgnoresWeights)
		return &Robust{none, stats.Resistant{Slope: none, Intercept: none}}
	}
	x, y := s.Set.Columns()
	r := &Robust{Spearman: s.StraightFit().R, TheilSen: stats.TheilSen(x, y, 1)}
	if r.Spearman.OK() {
		r.Spearman = stats.Spearman(x, y)
	}
	return r
}

// SmoothLimit is the most points that LOWESS is given; more are sampled.
const SmoothLimit = 20_000

// Smooth is a LOWESS curve.
type Smooth struct {
	X, Y       []float64
	Estimated  bool // from a sample of the points
	Unweighted bool // though the fit has weights or counts
}

// Smooth fits LOWESS, and keeps a few hundred of its vertices. It walks the data.
func (s *Study) Smooth() *Smooth {
	x, y := stats.Lowess(s.Set.Sample(SmoothLimit))
	smooth := &Smooth{Estimated: s.Fit.N > SmoothLimit, Unweighted: s.IsWeighted()}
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
	Rows   []int     // Rows[i] has the residual Sorted[i]
	Counts []float64 // of those rows; nil if each is one case
}

// SortedResiduals walks and sorts the data. It is empty when there is no line.
func (s *Study) SortedResiduals() *Residuals {
	if !s.Fit.Exists() {
		return &Residuals{}
	}
	all := make([]points.Keyed, 0, s.Fit.N)
	for p := range s.Set.All() {
		if e := s.WeightedResidual(p.Row, p.X, p.Y); p.InFit() && !math.IsNaN(e) {
			all = append(all, points.Keyed{Key: e, Row: p.Row})
		}
	}
	points.Sort(all)
	r := &Residuals{Sorted: make([]float64, len(all)), Rows: make([]int, len(all))}
	for i, e := range all {
		r.Sorted[i], r.Rows[i] = e.Key, e.Row
		if s.Fit.Model.Weights == stats.Frequency {
			r.Counts = append(r.Counts, s.Set.Weight(e.Row))
		}
	}
	return r
}

// NormalScores is where each residual would be expected among normal ones. A row of many cases has the score of its middle one.
func (r *Residuals) NormalScores() []float64 {
	scores, cases, before := make([]float64, len(r.Sorted)), r.cases(), 0
	for i := range scores {
		count := r.count(i)
		scores[i] = stats.NormalScore(before+count/2, cases)
		if count%2 == 0 {
			scores[i] = (scores[i] + stats.NormalScore(before+count/2-1, cases)) / 2
		}
		before += count
	}
	return scores
}

// Quantile is R's default one, over the cases. There must be some.
func (r *Residuals) Quantile(p float64) float64 {
	at := func(rank int) float64 {
		i := 0
		for ; i < len(r.Sorted)-1 && rank >= r.count(i); i++ {
			rank -= r.count(i)
		}
		return r.Sorted[i]
	}
	whole, part := math.Modf(p * float64(r.cases()-1))
	return (1-part)*at(int(whole)) + part*at(int(whole)+1)
}

func (r *Residuals) count(i int) int {
	if r.Counts == nil {
		return 1
	}
	return int(r.Counts[i])
}

func (r *Residuals) cases() (total int) {
	for i := range r.Sorted {
		total += r.count(i)
	}
	return total
}
