package tipping

import (
	"context"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"fulcrum/internal/analysis/study"
	"fulcrum/stats"
)

// heldTraceSteps is few, since each step fits the controls again.
const heldTraceSteps = 20

// searchHeld finds rows for the adjusted slope. A search of the added-variable plot keeps the controls' coefficients
// as they are, so it is only a guide: half of the rows that it gives are taken, the model is fitted again, and so on.
func (p *Path) searchHeld(ctx context.Context, keepsOn func(removed int) bool) (out []int) {
	rest, limit := p.study, p.study.Fit.N/2
	for len(out) < limit && ctx.Err() == nil {
		rows, x, y := rest.FitPoints()
		search := stats.Tipping{X: x, Y: y, Continue: func(n int) bool { return keepsOn(min(len(out)+n, limit)) }}
		order := p.Goal.search(search, plainLevel(rest, p.Level)).Order
		if len(order) == 0 {
			break
		}
		more := slices.Clone(out)
		for _, i := range order[:min((len(order)+1)/2, limit-len(out))] {
			more = append(more, rows[i])
		}
		if rest = p.without(more); p.isTipped(p.outcome(rest)) {
			surplus := sort.Search(len(more)-len(out)-1, func(k int) bool {
				return !p.isTipped(p.outcome(p.without(more[:len(more)-k-1])))
			})
			return more[:len(more)-surplus]
		}
		if !p.outcome(rest).P.OK() || rest.Fit.Slope.V == 0 {
			break
		}
		out = more
	}
	return out
}

// plainLevel is the level at which a plain line through the added-variable plot has the whole model's verdict. At one
// r, t grows with √df, and that line has n − 2 degrees of freedom.
func plainLevel(s *study.Study, level float64) float64 {
	df := float64(s.ModelDF())
	critical := distuv.StudentsT{Sigma: 1, Nu: df}.Quantile((1 + level) / 2)
	return 1 - max(1e-15, stats.TwoSidedP(critical*math.Sqrt(float64(s.Fit.DF())/df), s.Fit.DF()))
}

func (p *Path) traceHeld(ctx context.Context) {
	steps := max(1, min(len(p.Rows), heldTraceSteps))
	for step := 0; step <= steps && ctx.Err() == nil; step++ {
		removed := step * len(p.Rows) / steps
		p.Trace = append(p.Trace, Step{removed, p.classical(p.without(p.Rows[:removed]))})
	}
}
