package pairs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// MaxColumns is the limit on the numeric columns of a matrix.
const MaxColumns = 300

// TooManyColumns is the error of a table with so many, more than [MaxColumns].
type TooManyColumns int

func (TooManyColumns) Error() string { return "too_many_columns" }

// WeightedRanks is the problem of asking for Spearman's r of rows with weights or counts.
const WeightedRanks study.Problem = "weighted_ranks"

// Matrix is every pair of some columns, over the rows that pass the filter and are not dropped.
type Matrix struct {
	Data     dataset.Snapshot
	Spearman bool
	Columns  []int // in the table
	// InDoubt holds a question for each column that is left out until it is answered.
	InDoubt map[int]*table.Question

	pairs []Pair // by y, then x
}

// Pair is one column against another, over the rows that have both values.
type Pair struct {
	X, Y int // places in Matrix.Columns
	N    int
	R    stats.Value
	Mark Mark
}

// New makes the matrix of Pearson's r, or of Spearman's. It walks the data, and stops when ctx ends.
func New(ctx context.Context, data dataset.Snapshot, spearman bool) (*Matrix, error) {
	m := &Matrix{Data: data, Spearman: spearman, InDoubt: map[int]*table.Question{}}
	for _, j := range data.Measurements() {
		if j == data.Analysis.WeightColumn() && j != data.Analysis.X && j != data.Analysis.Y {
			continue
		}
		if q := data.QuestionAbout(j); q != nil {
			m.InDoubt[j] = q
		} else {
			m.Columns = append(m.Columns, j)
		}
	}
	if k := len(m.Columns); k > MaxColumns {
		return nil, TooManyColumns(k)
	}
	if m.IsWeighted() && spearman {
		return nil, WeightedRanks
	}
	out := rowsLeftOut(data)
	m.pairs = make([]Pair, len(m.Columns)*len(m.Columns))
	if m.IsWeighted() {
		m.correlateWeighted(ctx, out)
	} else {
		columns := mapColumns(ctx, m.Columns, func(j int) *column {
			if spearman {
				return newColumn(ranks(data.Values(j), out))
			}
			return newColumn(valuesOf(data, j, out))
		})
		m.mark(ctx, columns, m.correlate(ctx, columns))
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return m, nil
}

// mapColumns leaves the rest of its results zero once ctx ends. Every later loop then does nothing.
func mapColumns[T any](ctx context.Context, columns []int, of func(column int) T) []T {
	all := make([]T, len(columns))
	_ = parallel.Run(ctx, len(all), parallel.Workers(len(all)), func(_, i int) { all[i] = of(columns[i]) })
	return all
}

// IsWeighted reports whether the rows have weights or counts. No r is then marked.
func (m *Matrix) IsWeighted() bool { return m.Data.Analysis.WeightColumn() != table.None }

func (m *Matrix) correlateWeighted(ctx context.Context, out []int) {
	values := mapColumns(ctx, m.Columns, func(j int) []float64 { return valuesOf(m.Data, j, out) })
	correlate := correlator(m.Data)
	eachPair(ctx, len(values), func(x, y int) {
		fit := correlate(values[x], values[y])
		*m.At(x, y), *m.At(y, x) = Pair{X: x, Y: y, N: fit.N, R: fit.R}, Pair{X: y, Y: x, N: fit.N, R: fit.R}
	})
}

// correlator fits a line with the data's weights or counts, if they have any.
func correlator(data dataset.Snapshot) func(x, y []float64) stats.Fit {
	model := stats.Model{Weights: data.Analysis.Model().Weights}
	if model.Plain() {
		return stats.FitPoints
	}
	weights := data.Values(data.Analysis.WeightColumn())
	return func(x, y []float64) stats.Fit { return stats.NewFit(model.Summarize(x, y, weights)) }
}

// At is column y against column x.
func (m *Matrix) At(x, y int) *Pair { return &m.pairs[y*len(m.Columns)+x] }

// Ranked gives the other columns' pairs with y, the strongest first.
func (m *Matrix) Ranked(y int) []*Pair {
	var ranked []*Pair
	for x := range m.Columns {
		if x != y {
			ranked = append(ranked, m.At(x, y))
		}
	}
	strength := func(p *Pair) float64 {
		if !p.R.OK() {
			return -1
		}
		return math.Abs(p.R.V)
	}
	slices.SortStableFunc(ranked, func(a, b *Pair) int { return cmp.Compare(strength(b), strength(a)) })
	return ranked
}

// Marked lists the pairs that have a mark. One that holds both ways round is listed once.
func (m *Matrix) Marked() (marked []*Pair) {
	for i := range m.pairs {
		if p := &m.pairs[i]; p.Mark.Kind == Bend || p.Mark.Kind != "" && p.X < p.Y {
			marked = append(marked, p)
		}
	}
	return marked
}

// Against gives the r of each of some columns with one axis as it is plotted. It walks the data.
func Against(ctx context.Context, data dataset.Snapshot, axis dataset.Role, columns []int) ([]stats.Value, error) {
	a := data.Analysis
	plotted := copyWithout(data.Values(*a.Of(axis)), rowsLeftOut(data))
	onAxis := data.PlottedX
	if axis == dataset.RoleY {
		onAxis = data.PlottedY
	}
	for row, v := range plotted {
		plotted[row] = onAxis(v)
	}
	correlate := correlator(data)
	all := mapColumns(ctx, columns, func(j int) stats.Value { return correlate(plotted, data.Values(j)).R })
	return all, ctx.Err()
}

// rowsLeftOut lists the rows that are dropped, deleted, filtered out or of no weight. Each has no x in the fit.
func rowsLeftOut(data dataset.Snapshot) []int {
	set := data.Set
	return slices.Concat(parallel.Map(set.Runs(), func(k int) (rows []int) {
		run := set.FitRun(k)
		for i, x := range run.X {
			if !math.IsNaN(x) {
				continue
			}
			row := run.First + i
			if set.At(row).State != points.Active || !set.Includes(row) ||
				!points.Usable(set.Model().Weights, run.Weight(i)) {
				rows = append(rows, row)
			}
		}
		return rows
	})...)
}

// valuesOf is a column with NaN for the rows left out. It must not be changed.
func valuesOf(data dataset.Snapshot, column int, out []int) []float64 {
	if len(out) == 0 {
		return data.Values(column)
	}
	return copyWithout(data.Values(column), out)
}

func copyWithout(values []float64, out []int) []float64 {
	all := slices.Clone(values)
	for _, row := range out {
		all[row] = math.NaN()
	}
	return all
}

// Counts gives the fewest and the most rows that any pair has.
func (m *Matrix) Counts() (fewest, most int) {
	fewest = m.Data.Set.Len()
	for _, p := range m.pairs {
		if p.X != p.Y {
			fewest, most = min(fewest, p.N), max(most, p.N)
		}
	}
	return fewest, most
}

// Has reports whether any pair has a mark of a kind.
func (m *Matrix) Has(kind MarkKind) bool {
	return slices.ContainsFunc(m.pairs, func(p Pair) bool { return p.Mark.Kind == kind })
}
