package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// HiddenGroup is rows that turn the line together, while each alone seems to
// matter little because the others hold the line in place.
type HiddenGroup struct {
	*Omission
	// Shared is a value that all the rows have and few others do, in the column SharedIn; "" if there is none.
	Shared   string
	SharedIn int
	// Stretch is the group's range of x; nil if another row lies within it.
	Stretch *stats.Interval
}

// hiddenGroup looks for such a group of up to a quarter of the rows, and returns
// nil if there is none or the fit is not the plain line. It walks the data.
func (s *Study) hiddenGroup() *HiddenGroup {
	if !s.Fit.Model.Plain() || s.ModelDF() < 8 || !s.Fit.R.OK() || s.Fit.Exact || s.IsBinary() ||
		s.unheld().isMostlyAtFloor() {
		return nil
	}
	rows := New(s.Snapshot).hiddenRows()
	if rows == nil {
		return nil
	}
	group := &HiddenGroup{Omission: s.Omit(rows)}
	group.SharedIn, group.Shared = s.sharedBy(rows)
	group.Stretch = s.AlongX().stretchOf(rows)
	return group
}

func (s *Study) stretchOf(rows points.Rows) *stats.Interval {
	own := &stats.Interval{Low: math.Inf(1), High: math.Inf(-1)}
	for _, row := range rows {
		own.Low, own.High = min(own.Low, s.Set.At(row).X), max(own.High, s.Set.At(row).X)
	}
	if len(s.Set.Where(func(p points.Point) bool { return p.InFit() && own.Contains(p.X) })) > len(rows) {
		return nil
	}
	return own
}

// isMostlyAtFloor reports whether half the rows have the lowest y, as with counts that are mostly 0. The majority then
// has no line of its own.
func (s *Study) isMostlyAtFloor() bool {
	_, y := s.Set.Sample(maxTrimmed)
	return 2*floats.Count(func(v float64) bool { return v == s.Fit.Y.Min }, y) >= len(y)
}

// maxTrimmed is the most points from which the line of the majority is found; more are sampled.
const maxTrimmed = 500

// hiddenRows finds the line of the majority by least trimmed squares. The rows far from it are cut at the widest gap
// in their distances, and are a group if the nearest is still an outlier from the others' fit and their fan, and if
// together they turn the line both by much and by more than any one does.
func (s *Study) hiddenRows() points.Rows {
	far := s.farFromMajority()
	if len(far) < 2 || len(far) > s.Fit.N/4 {
		return nil
	}
	rows := make([]int, len(far))
	for i, f := range far {
		rows[i] = f.row
	}
	group := s.Contrast(points.RowsOf(rows...))
	rest := &group.Fit
	if !rest.Slope.OK() {
		return nil
	}

	nearest := s.Set.At(rows[len(rows)-1])
	rejoined := stats.NewFit(rest.Add(nearest.X, nearest.Y, 1))
	alone := Ranked{Influence: rejoined.Influence(nearest.X, nearest.Y, 1,
		func() stats.Moments { return rest.Moments })}
	if !(alone.distance() > 0) || rejoined.OutlierP(alone.distance())*float64(len(rows)) > 0.01 {
		return nil
	}

	var largestD float64
	for _, row := range group.Rows {
		largestD = max(largestD, s.Influence(row).CooksD.V)
	}
	variance := s.Fit.ResidualSE.V * s.Fit.ResidualSE.V
	jointD := (s.Fit.SumOfSquares(rest.Line).V - s.Fit.SSResidual.V) / (2 * variance)
	turn := math.Abs(s.Fit.Slope.V-rest.Slope.V) * s.Fit.SDX.V / s.Fit.SDY.V
	if jointD >= max(1, 2*largestD) && turn >= 0.1 && !s.groupWithinFan(&group, nearest.Row) {
		return group.Rows
	}
	return nil
}

// sharedBy finds the rarest value that some rows all have, in a column where they are a third of the rows with it.
func (s *Study) sharedBy(rows points.Rows) (column int, value string) {
	fewest := 3*len(rows) + 1
	for _, sampled := range s.Groupings() {
		var codes []int32
		for i, row := range sampled.Rows {
			if rows.Has(row) {
				codes = append(codes, sampled.Codes[i])
			}
		}
		if len(slices.Compact(codes)) != 1 || codes[0] < 0 || sampled.Column == s.Analysis.X ||
			sampled.Column == s.Analysis.Y {
			continue
		}
		g := s.Grouping(sampled.Column)
		code := g.CodeOf(rows[0])
		if code < 0 || slices.ContainsFunc(rows, func(row int) bool { return g.CodeOf(row) != code }) {
			continue
		}
		if count := len(s.RowsOf(g, code)); count < fewest {
			column, value, fewest = g.Column, g.Names[code], count
		}
	}
	return column, value
}

type scored struct {
	row   int
	score float64
}

// farFromMajority lists the rows beyond the widest gap, farthest first.
func (s *Study) farFromMajority() []scored {
	x, y := s.Set.Sample(maxTrimmed)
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
