package explain

import (
	"fmt"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// CoefficientTable is the classical estimates with their tests and intervals,
// and then the slope's by the adjusted method if there is one.
func (in *Inference) CoefficientTable() doc.Table {
	s := in.study
	slopes := func(of *stats.Inference, name, suffix string) [][]string {
		if !s.Fit.Model.HasSlope() {
			return in.termRows(of, suffix)
		}
		return [][]string{coefficientRow(name+suffix, of.Slope, s.rate(1))}
	}
	t := doc.Table{Headings: coefficientHeadings(in.Level), Rows: slopes(&in.Classical, s.SlopeName(), "")}
	if s.Fit.Model.HasIntercept() {
		t.Rows = append([][]string{in.interceptRow()}, t.Rows...)
	}
	if in.Adjusted() && !in.Pending {
		t.Headings[0] = "classical"
		t.Rows = append(t.Rows, slopes(in.Suited(), "slope", ", "+MethodName(in.Method))...)
	}
	return t
}

func coefficientHeadings(level float64) []string {
	return []string{"term", "estimate", "std. error", "t", "p", format.Percent(level) + " interval"}
}

// coefficientRow multiplies the estimate by a factor that puts it into the periods of dates.
func coefficientRow(name string, c stats.Coefficient, factor float64) []string {
	scaled := func(v float64) string { return format.Fixed(v * factor) }
	return []string{name, format.Value(c.Estimate, scaled), format.Value(c.SE, scaled),
		format.Value(c.T, format.Fixed), format.Value(c.P, format.P), format.Interval(c.CI, scaled)}
}

// interceptRow has no test where a date is involved, since the zero of a date is arbitrary.
func (in *Inference) interceptRow() []string {
	s, c := in.study, in.Classical.Intercept
	if s.X.Date || s.Y.Date {
		interval := in.Classical.Predict(s.InterceptX()).Confidence
		return []string{s.InterceptName(), s.Intercept(&s.Fit), "", "", "", format.Interval(interval, s.Y.Mean)}
	}
	if !s.Fit.Model.HasSlope() {
		return coefficientRow("constant", in.Classical.Term(0, s.X.origin), 1)
	}
	row := coefficientRow("intercept", c, 1)
	row[1] = s.Intercept(&s.Fit)
	return row
}

// ANOVATable splits the variation in y, with the classical test.
func (s *Study) ANOVATable(in *stats.Inference) doc.Table {
	f := &s.Fit
	perSquare := 1 / (s.Y.Per.Days * s.Y.Per.Days)
	show := func(v stats.Value) string { return format.Value(v.Times(perSquare), format.Fixed) }
	df := func(n int) string { return format.Count(max(0, n)) }
	terms, total := f.Model.Terms()-1, "total"
	if !f.Model.HasIntercept() {
		terms, total = f.Model.Terms(), "total about 0"
	}
	totalDF := f.DF() + terms
	return doc.Table{
		Headings: []string{"variation", "df", "sum of squares", "mean square", "F", "p"},
		Rows: [][]string{
			{"explained", df(min(terms, totalDF)), show(f.SSRegression),
				show(f.SSRegression.Times(1 / float64(terms))),
				format.Value(in.F, format.Fixed), format.Value(in.P, format.P)},
			{"unexplained", df(f.DF()), show(f.SSResidual), show(f.ResidualSE.Times(f.ResidualSE.V)), "", ""},
			{total, df(totalDF), show(f.SSTotal), "", "", ""},
		},
	}
}

// VariationText splits the total sum of squares, in figures that add up.
func (s *Study) VariationText() string {
	perSquare := 1 / (s.Y.Per.Days * s.Y.Per.Days)
	explained, rest := s.Fit.SSRegression.V*perSquare, s.Fit.SSResidual.V*perSquare
	r := format.RoundingFor(explained+rest, explained, rest)
	total := r.Round(explained + rest)
	return fmt.Sprintf("total %s = explained %s + unexplained %s",
		r.Show(total), r.Show(total-r.Round(rest)), r.Show(rest))
}

// FitTable has a row for each of some named fits, with the classical interval for its slope.
func (s *Study) FitTable(heading string, names []string, fits []*stats.Fit, level float64) doc.Table {
	if !s.Fit.Model.HasR() {
		return s.equationTable(heading, names, fits, level)
	}
	t := doc.Table{Headings: []string{heading, "n", s.SlopeName(), "classical " + format.Percent(level),
		s.InterceptName(), "r", "R²"}}
	for i, f := range fits {
		t.Rows = append(t.Rows, []string{
			names[i], format.Count(f.N), s.Show(Rate, f.Slope),
			s.RateInterval(f.Infer(level).Slope.CI, format.Fixed),
			s.Intercept(f), format.Value(f.R, format.Unit), format.Value(f.RSquared, format.Unit),
		})
	}
	return t
}

// equationTable is FitTable for fits that have no r.
func (s *Study) equationTable(heading string, names []string, fits []*stats.Fit, level float64) doc.Table {
	t := doc.Table{Headings: []string{heading, "n", "equation", s.RSquaredName(),
		"slope, classical " + format.Percent(level)}}
	if !s.Fit.Model.HasSlope() {
		t.Headings[4] = "p against a line"
	}
	for i, f := range fits {
		in := f.Infer(level)
		last, equation := s.RateInterval(in.Slope.CI, format.Fixed), format.None
		if !f.Model.HasSlope() {
			last = format.Value(in.AgainstLine, format.P)
		}
		if f.Exists() {
			equation = s.Equation(f)
		}
		t.Rows = append(t.Rows, []string{names[i], format.Count(f.N), equation,
			format.Value(f.RSquared, format.Unit), last})
	}
	return t
}

// GroupTable is FitTable for some groups.
func (s *Study) GroupTable(groups []study.Group, level float64) doc.Table {
	var names []string
	var fits []*stats.Fit
	for i := range groups {
		names, fits = append(names, format.ShortName(groups[i].Name, 24)), append(fits, &groups[i].Fit)
	}
	return s.FitTable("group", names, fits, level)
}

// SummaryTable describes each variable by itself.
func (s *Study) SummaryTable() doc.Table {
	row := func(name string, v Variable, mean, sd stats.Value, m stats.Margin) []string {
		spread := v.Per.Name.Amount(format.Number(sd.V / v.Per.Days))
		if v.Log {
			name = "log10(" + name + ")"
		}
		return []string{name, format.Value(mean, v.estimate), spread, v.Show(m.Min), v.Show(m.Max)}
	}
	f, mean := &s.Fit, "mean"
	if f.Model.HasPrecisions() {
		mean = "weighted mean"
	}
	return doc.Table{
		Headings: []string{"variable", mean, "std. deviation", "lowest", "highest"},
		Rows:     [][]string{row("x", s.X, f.MeanX, f.SDX, f.X), row("y", s.Y, f.MeanY, f.SDY, f.Y)},
	}
}
