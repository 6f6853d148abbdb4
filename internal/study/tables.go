package study

import (
	"strings"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Table is rows of cells under headings.
type Table struct {
	Headings []string
	Rows     [][]string
}

// Aligned writes the table as lines of one width: the first column to the left
// and the rest to the right. Each cell first passes through spell.
func (t Table) Aligned(spell func(string) string) []string {
	rows := append([][]string{t.Headings}, t.Rows...)
	lines := make([]string, len(rows))
	for column := range t.Headings {
		width := 0
		for _, row := range rows {
			width = max(width, format.Width(spell(row[column])))
		}
		for i, row := range rows {
			cell := spell(row[column])
			if pad := strings.Repeat(" ", width-format.Width(cell)); column == 0 {
				lines[i] = cell + pad
			} else {
				lines[i] += "  " + pad + cell
			}
		}
	}
	return lines
}

// CoefficientTable is the estimates with their tests and intervals.
func (s *Study) CoefficientTable(in *stats.Inference) Table {
	row := func(name string, c stats.Coefficient) []string {
		return []string{name, format.Value(c.Estimate, format.Fixed), format.Value(c.SE, format.Fixed),
			format.Value(c.T, format.Fixed), format.Value(c.P, format.P), format.Interval(c.CI, format.Fixed)}
	}
	return Table{
		[]string{"term", "estimate", "std. error", "t", "p", format.Percent(in.Level) + " interval"},
		[][]string{row("intercept", in.Intercept), row("slope", in.Slope)},
	}
}

// ANOVATable splits the variation in y.
func (s *Study) ANOVATable(in *stats.Inference) Table {
	f := &s.Fit
	show := func(v stats.Value) string { return format.Value(v, format.Fixed) }
	df := func(n int) string { return format.Count(max(0, n)) }
	return Table{
		[]string{"variation", "df", "sum of squares", "mean square", "F", "p"},
		[][]string{
			{"explained", df(min(1, f.N-1)), show(f.SSRegression), show(f.SSRegression), show(in.F), format.Value(in.Slope.P, format.P)},
			{"unexplained", df(f.N - 2), show(f.SSResidual), show(product(f.ResidualSE, f.ResidualSE)), "", ""},
			{"total", df(f.N - 1), show(f.SSTotal), "", "", ""},
		},
	}
}

// SummaryTable describes each variable by itself.
func (s *Study) SummaryTable() Table {
	row := func(name string, v Variable, mean, sd stats.Value, m stats.Margin) []string {
		return []string{name, format.Value(mean, v.Estimate), format.Value(sd, format.Number), v.Show(m.Min), v.Show(m.Max)}
	}
	f := &s.Fit
	return Table{
		[]string{"variable", "mean", "std. deviation", "lowest", "highest"},
		[][]string{row("x", s.X, f.MeanX, f.SDX, f.X), row("y", s.Y, f.MeanY, f.SDY, f.Y)},
	}
}
