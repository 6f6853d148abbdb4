package study

import (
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
	x, y := s.Set.Columns()
	r := &Robust{Spearman: s.Fit.R, TheilSen: stats.TheilSen(x, y, 1)}
	if s.Fit.R.OK() {
		r.Spearman = stats.Spearman(x, y)
	}
	return r
}

// SmoothLimit is the most points that LOWESS is given; more are sampled.
const SmoothLimit = 20_000

// Smooth is a LOWESS curve.
type Smooth struct {
	X, Y      []float64
	Estimated bool // from a sample of the points
}

// Smooth fits LOWESS, and keeps a few hundred of its vertices. It walks the data.
func (s *Study) Smooth() *Smooth {
	x, y := stats.Lowess(s.Set.Sample(SmoothLimit))
	smooth := &Smooth{Estimated: s.Fit.N > SmoothLimit}
	for i := range x {
		if i == 0 || i == len(x)-1 || x[i]-smooth.X[len(smooth.X)-1] > (x[len(x)-1]-x[0])/400 {
			smooth.X, smooth.Y = append(smooth.X, x[i]), append(smooth.Y, y[i])
		}
	}
	return smooth
}

// Residuals is the residuals in rising order.
type Residuals struct {
	Sorted []float64
	Rows   []int // Rows[i] has the residual Sorted[i]
}

// SortedResiduals walks and sorts the data. It is empty when there is no line.
func (s *Study) SortedResiduals() *Residuals {
	if !s.Fit.Slope.OK() {
		return &Residuals{}
	}
	all := make([]points.Keyed, 0, s.Fit.N)
	for p := range s.Set.All() {
		if e := s.Fit.Residual(p.X, p.Y); p.InFit() && e.OK() {
			all = append(all, points.Keyed{Key: e.V, Row: p.Row})
		}
	}
	points.Sort(all)
	r := &Residuals{make([]float64, len(all)), make([]int, len(all))}
	for i, e := range all {
		r.Sorted[i], r.Rows[i] = e.Key, e.Row
	}
	return r
}
