package beforeafter

import (
	"maps"
	"math"
	"slices"

	"fulcrum/stats"
)

// allow gives some figures their intervals by the cluster jackknife. Clusters that were found never narrow one.
// estimate gives the figures from the fits of the change on the first score in some groups of rows.
func (r *Result) allow(figures []*stats.Coefficient, groups [][]int, scale func(float64) float64,
	estimate func(fits []*stats.Fit) []float64) {
	number, whole := r.Clusters.Numbering(), make([]*stats.Fit, len(groups))
	var rests []map[int]stats.Moments // by cluster, the groups that it touches as they are without it
	for g, rows := range groups {
		cells := map[int]stats.Moments{}
		for _, row := range rows {
			p, k := r.Study.Set.At(row), number(row)
			if k == len(rests) {
				rests = append(rests, map[int]stats.Moments{})
			}
			cells[k] = cells[k].Add(scale(p.X), scale(p.Y)-scale(p.X), 1)
		}
		var before, after stats.Moments
		touched := slices.Sorted(maps.Keys(cells))
		for _, k := range touched {
			rests[k][g], before = before, before.Merge(cells[k])
		}
		for _, k := range slices.Backward(touched) {
			rests[k][g], after = rests[k][g].Merge(after), after.Merge(cells[k])
		}
		whole[g] = new(stats.NewFit(before))
	}
	squares := make([]float64, len(figures))
	for _, rest := range rests {
		fits := slices.Clone(whole)
		for g, moments := range rest {
			fits[g] = new(stats.NewFit(moments))
		}
		for i, without := range estimate(fits) {
			shift := without - figures[i].Estimate.V
			squares[i] += shift * shift
		}
	}
	df := len(rests) - 1
	for i, c := range figures {
		clustered := stats.Estimate(c.Estimate.V, math.Sqrt(squares[i]*float64(df)/float64(df+1)), df, r.Level)
		if math.IsNaN(squares[i]) { // it cannot do without some cluster, so it has no interval
			clustered = stats.Estimate(c.Estimate.V, 0, 0, r.Level)
		}
		if c.CI.OK() && (r.Clusters.Stated || !(clustered.CI.High <= c.CI.High)) {
			*c = clustered
		}
	}
}

// split allows for any clusters.
func (r *Result) split(m *model, whole sides) Split {
	split := m.split(whole, r.Level)
	if r.Clusters == nil {
		return split
	}
	var rows [2][]int
	for p := range r.Study.Set.All() {
		if side, _, _ := m.place(p.X, p.Y); p.InFit() {
			rows[side] = append(rows[side], p.Row)
		}
	}
	r.allow([]*stats.Coefficient{&split.FromRegression, &split.Shift, &split.Extra}, rows[:], m.scale,
		func(fits []*stats.Fit) []float64 {
			_, _, without := m.estimate(sides(fits))
			return without[:]
		})
	return split
}

// compareByCluster takes the rows of the reference, and then of each comparison. A group within one cluster gets no
// interval.
func (r *Result) compareByCluster(groups [][]int) {
	var figures []*stats.Coefficient
	for i := range r.Comparisons {
		figures = append(figures, &r.Comparisons[i].Plain, &r.Comparisons[i].Adjusted)
	}
	r.allow(figures, groups, asPlotted, func(fits []*stats.Fit) (differences []float64) {
		var sxx, sxy float64 // within groups
		for _, f := range fits {
			if f.N > 0 {
				sxx, sxy = sxx+f.Sxx.V, sxy+f.Sxy.V
			}
		}
		for _, f := range fits[1:] {
			dx, dy := f.MeanX.V-fits[0].MeanX.V, f.MeanY.V-fits[0].MeanY.V
			differences = append(differences, dy, dy-sxy/sxx*dx)
		}
		return differences
	})
}
