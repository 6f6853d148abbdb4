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
func (r *Result) leaveOut(groups [][]int, visit func(fits []*stats.Fit)) {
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
			c.moments = c.moments.Add(p.X, p.Y-p.X, 1)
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

// replaces reports whether an interval that allows for the clusters is to be used. Those that were found never narrow
// one.
func (r *Result) replaces(clustered, other stats.Interval) bool {
	return r.Clusters.Stated || !clustered.OK() || clustered.High-clustered.Low > other.High-other.Low
}

func (r *Result) shiftByCluster() {
	var rows []int
	for p := range r.Study.Set.All() {
		if p.InFit() {
			rows = append(rows, p.Row)
		}
	}
	shift := stats.LeftOut{Estimate: r.Shift.V}
	r.leaveOut([][]int{rows}, func(fits []*stats.Fit) {
		if r.HasPopulationMean {
			shift.Add(fits[0].Fitted(r.PopulationMean).V)
		} else {
			shift.Add(fits[0].MeanY.V)
		}
	})
	if clustered := shift.Test(r.Level).CI; r.replaces(clustered, r.ShiftCI) {
		r.ShiftCI = clustered
	}
}

// compareByCluster takes the rows of the reference, and then of each comparison. A group within one cluster gets no
// interval.
func (r *Result) compareByCluster(groups [][]int) {
	var plain, adjusted []stats.LeftOut
	for _, c := range r.Comparisons {
		plain = append(plain, stats.LeftOut{Estimate: c.Plain.Estimate.V})
		adjusted = append(adjusted, stats.LeftOut{Estimate: c.Adjusted.Estimate.V})
	}
	r.leaveOut(groups, func(fits []*stats.Fit) {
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
	allow := func(c *stats.Coefficient, clustered stats.Coefficient) {
		if c.CI.OK() && r.replaces(clustered.CI, c.CI) {
			*c = clustered
		}
	}
	for i := range r.Comparisons {
		allow(&r.Comparisons[i].Plain, plain[i].Test(r.Level))
		allow(&r.Comparisons[i].Adjusted, adjusted[i].Test(r.Level))
	}
}
