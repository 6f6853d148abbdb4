package panel

import (
	"fmt"
	"math"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/byhand"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// WorkViews names the views of the Work screen.
func WorkViews() []string {
	return []string{"deviations", "z-scores", "residuals", "formulas", "variation"}
}

// WorkMessage says what the sums of one of the three tables are for.
func WorkMessage(view int, s *explain.Study) string {
	f := &s.Fit
	if missing := s.Missing(f); missing != "" {
		return format.Sentence("there is " + missing)
	}
	if !f.Model.Plain() {
		return fmt.Sprintf("%s (%s). No other such %s gives the last column a smaller sum.",
			s.Equation(f), s.FitName(), s.Shape())
	}
	switch view {
	case 0:
		return fmt.Sprintf("x is %s (mean x̄ = %s), and y is %s (ȳ = %s). "+
			"The last three sums give r = %s and the slope, %s.",
			s.X.Name, inSixDigits(f.MeanX), s.Y.Name, inSixDigits(f.MeanY),
			format.Unit(f.R.V), s.SlopeFigure(f.Slope.V))
	case 1:
		return fmt.Sprintf("A z-score is a deviation over the standard deviation (%s for x, %s for y). "+
			"r is the sum of the products over n - 1 = %d: %s.",
			inSixDigits(f.SDX), inSixDigits(f.SDY), f.N-1, format.Unit(f.R.V))
	}
	return fmt.Sprintf("%s. The residuals add up to 0, and no other line gives their squares a smaller sum.",
		s.Equation(f))
}

func inSixDigits(v stats.Value) string {
	return format.Value(v, func(v float64) string { return format.Digits(v, 6) })
}

// Formulas is the calculation step by step, ending with a row's residual.
func Formulas(s *explain.Study, row int, spaced bool) doc.Doc {
	p := doc.Doc{Title: "x is " + s.X.Name + ", y is " + s.Y.Name, Note: s.Count()}
	for _, step := range byhand.Steps(s, row) {
		if step.Name != "" && spaced {
			p.Add(doc.Gap())
		}
		p.Add(step)
	}
	return p
}

// Variation is total = explained + unexplained as a bar, over the ANOVA and coefficient tables.
func Variation(s *explain.Study, in *explain.Inference) doc.Doc {
	f := &s.Fit
	p := doc.Doc{Title: "Variation in " + s.Y.Name, Note: s.Count()}
	if f.RSquared.OK() {
		explained, rest := format.Split(f.RSquared.V)
		p.Blocks = []doc.Block{doc.Plain.Text(s.VariationText()),
			doc.Split{Share: f.RSquared.V, Left: "explained " + explained, Right: "unexplained " + rest}}
	} else {
		p.Blocks = []doc.Block{doc.Warn.Text(s.RSquaredText())}
	}
	if s.ModelText() != "" {
		p.Add(doc.Muted.Text(s.ModelText()))
	}
	p.Add(doc.Heading("Analysis of variance"), s.ANOVATable(&in.Classical),
		doc.Heading("Coefficients"), in.CoefficientTable())
	if working := in.ClusterWorking(); working != "" && !in.Pending {
		p.Add(doc.Plain.Text(working))
	}
	if in.Slope.P.OK() && !in.Pending {
		p.Add(doc.Plain.Text(in.OneSidedText()))
	}
	figures := fmt.Sprintf("residual standard error %s; adjusted R² %s",
		s.Y.Per.Name.Amount(format.Fixed(f.ResidualSE.V/s.Y.Per.Days)), format.Value(f.AdjRSquared, format.Unit))
	if f.Model.HasR() {
		template := "; %s interval for r %s"
		if in.Adjusted() {
			template = "; textbook %s interval for r %s"
		}
		figures += fmt.Sprintf(template, format.Percent(in.Level), format.Interval(in.RCI, format.Unit))
	}
	p.Add(doc.Gap(), doc.Plain.Text(figures))
	if s.Edited() {
		p.Add(doc.Warn.Text(explain.Illustrative))
	}
	return p
}

func showTerm(term byhand.Term, v stats.Value) string {
	if v.Why == stats.PlainOnly {
		return ""
	}
	if term.Signed {
		return format.Value(v, func(v float64) string { return format.Signed(format.Number(v)) })
	}
	return format.Value(v, format.Number)
}

func showPlotted(v explain.Variable, value float64) string {
	if math.IsNaN(value) {
		return "-"
	}
	return v.Show(value)
}

// Calculation lists rows in some order, with terms of the hand calculation and their sums.
func Calculation(s *explain.Study, terms []byhand.Term, order []int32, selected points.Rows) doc.Listing {
	total := func(v explain.Variable, mean stats.Value) string {
		if v.Date || !mean.OK() || s.IsWeighted() {
			return ""
		}
		return inSixDigits(mean.Times(float64(s.Fit.N)))
	}
	l := doc.Listing{
		Title: s.Source.Title(), Note: s.Count(), Labelled: s.Analysis.Label != table.None, Len: len(order),
		Headings: []string{"row", "x", "y"}, Sums: []string{"sum", total(s.X, s.Fit.MeanX), total(s.Y, s.Fit.MeanY)},
	}
	for _, term := range terms {
		l.Headings, l.Sums = append(l.Headings, term.Name), append(l.Sums, showTerm(term, term.Sum))
	}
	l.Row = func(place int) doc.ListedRow {
		p, ofTerms := s.Set.At(int(order[place])), make([]string, len(terms))
		switch {
		case p.InFit():
			for i, term := range terms {
				ofTerms[i] = showTerm(term, term.Of(p))
			}
		case p.Visible():
			ofTerms[0] = "dropped"
		default:
			ofTerms[0] = "left out"
		}
		return doc.ListedRow{
			Cells: append([]string{explain.RowNumber(p.Row), showPlotted(s.X, p.X), showPlotted(s.Y, p.Y)}, ofTerms...),
			Label: format.Name(s.Label(p.Row)), Selected: selected.Has(p.Row), Faint: !p.InFit(),
			Selectable: p.Visible(),
		}
	}
	return l
}
