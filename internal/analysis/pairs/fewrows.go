package pairs

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// bulk is where most of a column's values lie: their median, and a standard deviation from their median distance.
type bulk struct{ centre, spread float64 }

// bulkOf overwrites the values. Its spread is NaN if most of them are the same, and then none is far.
func bulkOf(values []float64) bulk {
	if len(values) == 0 {
		return bulk{}
	}
	centre := stats.Median(values)
	for i, v := range values {
		values[i] = math.Abs(v - centre)
	}
	return bulk{centre, cmp.Or(1.4826*stats.Median(values), math.NaN())}
}

func (b bulk) distance(v float64) float64 {
	if d := math.Abs(v-b.centre) / b.spread; d > 0 {
		return d
	}
	return 0
}

// fewRows marks up to a quarter of the rows that lie apart from the bulk of either column, and together move r.
// They must all be twice as far out as any other, so that a long tail is no group.
func (w *marker) fewRows(s shared, x, y int) Mark {
	const minDistance, minGap = 3, 2
	type placed struct {
		at       int
		distance float64
	}
	var far []placed
	within := 0.0 // the distance of the farthest row that is not far
	for i := range s.rows {
		if d := max(w.bulks[x].distance(s.x[i]), w.bulks[y].distance(s.y[i])); d >= minDistance {
			far = append(far, placed{i, d})
		} else {
			within = max(within, d)
		}
	}
	slices.SortFunc(far, func(a, b placed) int { return cmp.Compare(a.distance, b.distance) })
	for len(far) > 0 && (far[0].distance < minGap*within || 4*len(far) > len(s.rows)) {
		within, far = far[0].distance, far[1:]
	}
	if len(far) < 2 {
		return Mark{}
	}
	others, rows := slices.Clone(s.x), make([]int, len(far))
	for i, p := range far {
		others[p.at], rows[i] = math.NaN(), s.rows[p.at]
	}
	rest, nearest := stats.FitPoints(others, s.y), far[0].at
	// The nearest must be farther from the others than normal data would put any row: Hotelling's T² for a new one.
	m, r := float64(rest.N), rest.R.V
	zx, zy := (s.x[nearest]-rest.MeanX.V)/rest.SDX.V, (s.y[nearest]-rest.MeanY.V)/rest.SDY.V
	chance := math.Pow(1+(zx*zx+(zy-r*zx)*(zy-r*zx)/(1-r*r))*m/(m*m-1), -(m-2)/2)
	if chance*float64(len(s.rows)) < w.level && math.Abs(r-w.At(x, y).R.V) >= minShift {
		return Mark{Kind: FewRows, Rows: points.RowsOf(rows...), R: rest.R}
	}
	return Mark{}
}
