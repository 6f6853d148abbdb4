package save

import (
	"math"
	"slices"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/stats"
)

const fittedName, residualName = "fitted", "residual"

// fitColumns gives fitted values and residuals on the plotted scale, under names
// that the other columns leave free. Dropped rows get them too.
func fitColumns(set *points.Set, others []column) []column {
	fit := refit(set)
	return []column{
		numbers(freeName(others, fittedName), func(row int) float64 { return fitted(&fit, set.At(row)) }),
		numbers(freeName(others, residualName), func(row int) float64 { return residual(&fit, set.At(row)) }),
	}
}

func fitted(fit *stats.Fit, p points.Point) float64 {
	if math.IsNaN(p.X) {
		return math.NaN()
	}
	return fit.Fitted(p.X).V
}

func residual(fit *stats.Fit, p points.Point) float64 {
	if !p.Visible() {
		return math.NaN()
	}
	return fit.Residual(p.X, p.Y).V
}

// refit sums the rows in the blocks that they will fall into once the deleted
// ones are gone, so that the reopened file gives this fit to the last bit.
func refit(set *points.Set) stats.Fit {
	var moments stats.Moments
	var x, y []float64
	for row := range remaining(set) {
		p := set.At(row)
		if p.State != points.Active {
			p.X = math.NaN()
		}
		if len(x) == points.BlockSize {
			moments, x, y = moments.Merge(stats.Summarize(x, y)), x[:0], y[:0]
		}
		x, y = append(x, p.X), append(y, p.Y)
	}
	return stats.NewFit(moments.Merge(stats.Summarize(x, y)))
}

// endsWithOwnFit reports whether the last two columns came from [fitColumns] and
// have not been used since. A name proves nothing: every value must be the very
// one that the file's default fit gives.
func endsWithOwnFit(s *study.Study) bool {
	t, axes := s.Source.Table, s.Analysis
	first := len(t.Columns) - 2
	if first < 2 || !strings.HasPrefix(t.Columns[first].Name, fittedName) || !strings.HasPrefix(t.Columns[first+1].Name, residualName) {
		return false
	}
	defaults, err := dataset.Choose(t, dataset.Columns[string]{})
	if err != nil || slices.Max([]int{axes.X, axes.Y, defaults.X, defaults.Y}) >= first ||
		len(s.Changes(first))+len(s.Changes(first+1)) > 0 {
		return false
	}
	loaded := points.NewSet(t.Columns[defaults.X].Values, t.Columns[defaults.Y].Values).WithState(t.Dropped, points.Dropped)
	fit := stats.NewFit(loaded.Moments())
	for row := range t.Rows {
		p := loaded.At(row)
		if !holds(t.Columns[first], row, fitted(&fit, p)) || !holds(t.Columns[first+1], row, residual(&fit, p)) {
			return false
		}
	}
	return true
}

func holds(c *table.Column, row int, v float64) bool {
	if math.IsNaN(v) {
		return c.Text(row) == ""
	}
	return c.Values != nil && c.Values[row] == v
}
