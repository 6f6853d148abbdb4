package study

import (
	"fmt"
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

// CoefficientTable is the classical estimates with their tests and intervals,
// and then the slope's by the adjusted method if there is one.
func (in *Inference) CoefficientTable() Table {
	s := in.study
	slope := func(name string, c stats.Coefficient) []string {
		return []string{name, format.Value(s.Rate(c.Estimate), format.Fixed), format.Value(s.Rate(c.SE), format.Fixed),
			format.Value(c.T, format.Fixed), format.Value(c.P, format.P), s.RateInterval(c.CI, format.Fixed)}
	}
	t := Table{
		[]string{"term", "estimate", "std. error", "t", "p", format.Percent(in.Level) + " interval"},
		[][]string{in.interceptRow(), slope(s.SlopeName(), in.Classical.Slope)},
	}
	if in.Adjusted() && !in.Pending {
		t.Headings[0] = "classical"
		t.Rows = append(t.Rows, slope("slope, "+in.MethodName(), in.Slope))
	}
	return t
}

// interceptRow has no test where a date is involved, since the zero of a date is arbitrary.
func (in *Inference) interceptRow() []string {
	s, c := in.study, in.Classical.Intercept
	if s.X.Date || s.Y.Date {
		interval := in.Classical.Predict(s.InterceptX()).Confidence
		return []string{s.InterceptName(), s.Intercept(&s.Fit), "", "", "", format.Interval(interval, s.Y.Mean)}
	}
	return []string{"intercept", s.Intercept(&s.Fit), format.Value(c.SE, format.Fixed),
		format.Value(c.T, format.Fixed), format.Value(c.P, format.P), format.Interval(c.CI, format.Fixed)}
}

// ANOVATable splits the variation in y, with the classical test.
func (s *Study) ANOVATable(in *stats.Inference) Table {
	f := &s.Fit
	perSquare := stats.Defined(1 / (s.Y.Per.Days * s.Y.Per.Days))
	show := func(v stats.Value) string { return format.Value(product(v, perSquare), format.Fixed) }
	df := func(n int) string { return format.Count(max(0, n)) }
	return Table{
		[]string{"variation", "df", "sum of squares", "mean square", "F", "p"},
		[][]string{
			{"explained", df(min(1, f.N-1)), show(f.SSRegression), show(f.SSRegression),
				format.Value(in.F, format.Fixed), format.Value(in.Slope.P, format.P)},
			{"unexplained", df(f.N - 2), show(f.SSResidual), show(product(f.ResidualSE, f.ResidualSE)), "", ""},
			{"total", df(f.N - 1), show(f.SSTotal), "", "", ""},
		},
	}
}

// VariationText splits the total sum of squares, in figures that add up.
func (s *Study) VariationText() string {
	perSquare := 1 / (s.Y.Per.Days * s.Y.Per.Days)
	explained, rest := s.Fit.SSRegression.V*perSquare, s.Fit.SSResidual.V*perSquare
	r := format.RoundingFor(explained+rest, explained, rest)
	total := r.Round(explained + rest)
	return fmt.Sprintf("total %s = explained %s + unexplained %s", r.Show(total), r.Show(total-r.Round(rest)), r.Show(rest))
}

// FitTable has a row for each of some named fits, with the classical interval for its slope.
func (s *Study) FitTable(heading string, names []string, fits []*stats.Fit, level float64) Table {
	t := Table{Headings: []string{heading, "n", s.SlopeName(), "classical " + format.Percent(level), s.InterceptName(), "r", "R²"}}
	for i, f := range fits {
		t.Rows = append(t.Rows, []string{
			names[i], format.Count(f.N), format.Value(s.Rate(f.Slope), format.Fixed), s.RateInterval(f.Infer(level).Slope.CI, format.Fixed),
			s.Intercept(f), format.Value(f.R, format.Unit), format.Value(f.RSquared, format.Unit),
		})
	}
	return t
}

// GroupTable is FitTable for some groups.
func (s *Study) GroupTable(groups []Group, level float64) Table {
	var names []string
	var fits []*stats.Fit
	for i := range groups {
		names, fits = append(names, format.Cut(format.Name(groups[i].Name), 24, "…")), append(fits, &groups[i].Fit)
	}
	return s.FitTable("group", names, fits, level)
}

// SummaryTable describes each variable by itself.
func (s *Study) SummaryTable() Table {
	row := func(name string, v Variable, mean, sd stats.Value, m stats.Margin) []string {
		spread := v.Per.Name.Amount(format.Number(sd.V / v.Per.Days))
		if v.Log {
			name = "log10(" + name + ")"
		}
		return []string{name, format.Value(mean, v.Estimate), spread, v.Show(m.Min), v.Show(m.Max)}
	}
	f := &s.Fit
	return Table{
		[]string{"variable", "mean", "std. deviation", "lowest", "highest"},
		[][]string{row("x", s.X, f.MeanX, f.SDX, f.X), row("y", s.Y, f.MeanY, f.SDY, f.Y)},
	}
}
