package beforeafter

import (
	"slices"

	"fulcrum/stats"
)

// cell is the changes of one group's rows in one cluster.
type cell struct {
	cluster int
	moments stats.Moments
}

// leaveOut calls visit without each cluster in turn, with the fits of the change on the first score in some groups of
// rows.
func (r *Result) leaveOut(groups [][]int, scale func(float64) float64, visit func(fits []*stats.Fit)) {
	number, whole := r.Clusters.Numbering(), make([]*stats.Fit, len(groups))
	var rests []map[int]stats.Moments // by cluster, the groups that it touches as they are without it
	for g, rows := range groups {
		var cells []cell
		places := map[int]int{}
		for _, row := range rows {
			p, k := r.Study.Set.At(row), number(row)
			if k == len(rests) {
				rests = append(rests, map[int]stats.Moments{})
			}
			if _, met := places[k]; !met {
				places[k], cells = len(cells), append(cells, cell{cluster: k})
			}
			c := &cells[places[k]]
			c.moments = c.moments.Add(scale(p.X), scale(p.Y)-scale(p.X), 1)
		}
		var before, after stats.Moments
		for _, c := range cells {
			rests[c.cluster][g], before = before, before.Merge(c.moments)
		}
		for _, c := range slices.Backward(cells) {
			rests[c.cluster][g], after = rests[c.cluster][g].Merge(after), after.Merge(c.moments)
		}
		whole[g] = new(stats.NewFit(before))
	}
	for _, rest := range rests {
		fits := slices.Clone(whole)
		for g, moments := range rest {
			fits[g] = new(stats.NewFit(moments))
		}
		visit(fits)
	}
}

// allow gives a figure the interval that allows for the clusters. Those that were found never narrow one.
func (r *Result) allow(c *stats.Coefficient, left stats.LeftOut) {
	clustered := left.Test(r.Level)
	wider := !clustered.CI.OK() || clustered.CI.High-clustered.CI.Low > c.CI.High-c.CI.Low
	if c.CI.OK() && (r.Clusters.Stated || wider) {
		*c = clustered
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
	figures := []*stats.Coefficient{&split.FromRegression, &split.Shift, &split.Extra}
	left := make([]stats.LeftOut, len(figures))
	for i, figure := range figures {
		left[i].Estimate = figure.Estimate.V
	}
	r.leaveOut(rows[:], m.scale, func(fits []*stats.Fit) {
		_, _, without := m.estimate(sides(fits))
		for i := range left {
			left[i].Add(without[i])
		}
	})
	for i, figure := range figures {
		r.allow(figure, left[i])
	}
	return split
}

// compareByCluster takes the rows of the reference, and then of each comparison. A group within one cluster gets no
// interval.
func (r *Result) compareByCluster(groups [][]int) {
	var plain, adjusted []stats.LeftOut
	for _, c := range r.Comparisons {
		plain = append(plain, stats.LeftOut{Estimate: c.Plain.Estimate.V})
		adjusted = append(adjusted, stats.LeftOut{Estimate: c.Adjusted.Estimate.V})
	}
	r.leaveOut(groups, asPlotted, func(fits []*stats.Fit) {
		var sxx, sxy float64 // within groups
		for _, f := range fits {
			if f.N > 0 {
				sxx, sxy = sxx+f.Sxx.V, sxy+f.Sxy.V
			}
		}
		for i, f := range fits[1:] {
			dx, dy := f.MeanX.V-fits[0].MeanX.V, f.MeanY.V-fits[0].MeanY.V
			plain[i].Add(dy)
			adjusted[i].Add(dy - sxy/sxx*dx)
		}
	})
	for i := range r.Comparisons {
		r.allow(&r.Comparisons[i].Plain, plain[i])
		r.allow(&r.Comparisons[i].Adjusted, adjusted[i])
	}
}
