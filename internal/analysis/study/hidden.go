package study

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/parallel"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// HiddenGroup is rows that turn the line together, while each alone seems to
// matter little because the others hold the line in place.
type HiddenGroup struct {
	Contrast
	LargestD float64 // the largest Cook's D among them
}

// hiddenGroup looks for such a group of up to a quarter of the rows, and returns
// nil if there is none or the fit is not the plain line. It walks the data.
//
// Least trimmed squares finds the line of the majority. The rows far from it
// are cut at the widest gap in their distances, and are a group if the nearest
// is still an outlier from the others' fit and their fan, and if together they turn the line
// both by much and by more than any one does.
func (s *Study) hiddenGroup() *HiddenGroup {
	if !s.Fit.Model.Plain() || s.Fit.N < 10 || !s.Fit.R.OK() || s.Fit.Exact || s.IsBinary() {
		return nil
	}
	far := s.farFromMajority()
	if len(far) < 2 || len(far) > s.Fit.N/4 {
		return nil
	}
	rows := make([]int, len(far))
	for i, f := range far {
		rows[i] = f.row
	}
	group := HiddenGroup{Contrast: s.Contrast(points.RowsOf(rows...))}
	rest := &group.Fit
	if !rest.Slope.OK() {
		return nil
	}

	nearest := s.Set.At(rows[len(rows)-1])
	rejoined := stats.NewFit(rest.Add(nearest.X, nearest.Y, 1))
	alone := Ranked{Influence: rejoined.Influence(nearest.X, nearest.Y, 1,
		func() stats.Moments { return rest.Moments })}
	if rejoined.OutlierP(alone.distance())*float64(len(rows)) > 0.01 {
		return nil
	}

	for _, row := range group.Rows {
		group.LargestD = max(group.LargestD, s.Influence(row).CooksD.V)
	}
	variance := s.Fit.ResidualSE.V * s.Fit.ResidualSE.V
	jointD := (s.Fit.SumOfSquares(rest.Line).V - s.Fit.SSResidual.V) / (2 * variance)
	turn := math.Abs(s.Fit.Slope.V-rest.Slope.V) * s.Fit.SDX.V / s.Fit.SDY.V
	if jointD >= max(1, 2*group.LargestD) && turn >= 0.1 && !s.groupWithinFan(&group, nearest.Row) {
		return &group
	}
	return nil
}

// farFromMajority lists the rows beyond the widest gap, farthest first.
func (s *Study) farFromMajority() []scored {
	x, y := s.Set.Sample(500)
	line, scale, ok := stats.TrimmedSquares(x, y, 1)
	if !ok {
		return nil
	}
	// √(2 ln n) is about the largest of n normal errors.
	limit := max(scale, 1e-9*s.Fit.SDY.V) * max(3, math.Sqrt(2*math.Log(float64(s.Fit.N))))
	far := slices.Concat(parallel.Map(s.Set.Runs(), func(k int) (found []scored) {
		run := s.Set.FitRun(k)
		for i, x := range run.X {
			if distance := math.Abs(line.Residual(x, run.Y[i])); distance > limit {
				found = append(found, scored{run.First + i, distance})
			}
		}
		return found
	})...)
	slices.SortFunc(far, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), a.row-b.row) })

	cut, widest := 0, 0.0
	for i, f := range far {
		next := limit
		if i+1 < len(far) {
			next = far[i+1].score
		}
		if f.score/next > widest {
			cut, widest = i+1, f.score/next
		}
	}
	return far[:cut]
}
