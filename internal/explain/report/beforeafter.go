package report

import (
	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
)

func (r *Report) beforeAfterSection(p doc.Page) {
	found := r.options.BeforeAfter
	r.unadjustedHeading(p, "Before and after")
	parts := doc.Table{Headings: []string{"", "estimate", format.Percent(found.Level) + " interval"}}
	for _, part := range found.Parts() {
		row := []string{part.Name, part.Figure, ""}
		if part.CI.OK() {
			row[2] = format.Interval(part.CI, found.Gap)
		}
		parts.Rows = append(parts.Rows, row)
	}
	p.Add(parts)
	addText(p, found.Meaning(), found.Basis())
	if len(found.Comparisons) > 0 {
		p.Add(found.ComparisonTable())
		addText(p, "The groups are compared over all their rows. "+changetext.Lord)
	}
}

func (r *Report) beforeAfterCharts(p doc.Page) {
	p.Add(doc.Heading("Charts: the chosen, then their change"))
	p.Add(doc.Charts{Sheet: trustchart.BeforeAfterSheet(r.options.BeforeAfter), Height: 15})
}

func (r *Report) beforeAfterObject() doc.Object {
	found, fit := r.options.BeforeAfter, &r.study.Fit
	groups := when(found.Comparisons != nil, list(found.Comparisons, func(c beforeafter.Comparison) doc.Object {
		return r.object(fit, doc.Object{
			{"name", c.Name}, {"n", c.N},
			{"adjusted", c.Adjusted.Estimate}, {"adjusted_ci", c.Adjusted.CI}, {"adjusted_p", c.Adjusted.P},
			{"naive", c.Plain.Estimate}, {"naive_ci", c.Plain.CI}, {"naive_p", c.Plain.P},
		})
	}))
	if why := found.NoComparison(); why != "" {
		groups = undefined(why)
	}
	return r.object(fit, doc.Object{
		{"chosen", found.Chosen}, {"first_mean", found.FirstMean}, {"second_mean", found.SecondMean},
		{"change", found.Change}, {"rest", found.Rest()},
		{"from_regression", found.FromRegression.Estimate}, {"from_regression_ci", found.FromRegression.CI},
		{"shift", found.Shift.Estimate}, {"shift_ci", found.Shift.CI},
		{"extra", when(found.HasStep(), found.Extra.Estimate)}, {"extra_ci", when(found.HasStep(), found.Extra.CI)},
		{"verdict", found.Verdict}, {"population_mean", found.Mean},
		{"caution", explain.Join(found.Caution(), found.ShapeText())},
		{"reference", when(found.Comparisons != nil, found.Reference)}, {"groups", groups},
	})
}
