package report

import (
	"slices"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/trustchart"
)

func (r *Report) beforeAfterSection(p doc.Page) {
	found := r.options.BeforeAfter
	r.unadjustedHeading(p, "Before and after")
	items := []string{
		found.Caution(), found.SplitText(), explain.Join(found.Verdict(), found.Meaning()),
		found.Basis(), found.ComparisonText(),
	}
	p.Add(doc.List(slices.DeleteFunc(items, func(item string) bool { return item == "" })))
	if len(found.Comparisons) > 0 {
		p.Add(found.ComparisonTable())
		p.Add(doc.Plain.Text("The groups are compared over all their rows. " + changetext.Lord))
	}
}

func (r *Report) beforeAfterCharts(p doc.Page) {
	p.Add(doc.Heading("Charts: the chosen, then their change"))
	p.Add(doc.Charts{Sheet: trustchart.BeforeAfterSheet(r.options.BeforeAfter), Height: 15})
}

func (r *Report) beforeAfterObject() doc.Object {
	found, o := r.options.BeforeAfter, r.newObject(&r.study.Fit)
	o.set("chosen", found.Chosen)
	o.set("first_mean", found.FirstMean)
	o.set("second_mean", found.SecondMean)
	o.set("change", found.Change)
	o.set("from_regression", found.FromRegression)
	o.set("rest", found.Rest)
	o.number("shift", found.Shift)
	o.interval("shift_ci", found.ShiftCI)
	o.set("population_mean", found.Mean)
	o.set("caution", explain.Join(found.Caution(), found.BendText()))
	if found.NoComparison() != "" {
		o.setUndefined("groups", found.NoComparison())
	}
	if len(found.Comparisons) > 0 {
		o.set("reference", found.Reference)
		o.set("groups", each(slices.Values(found.Comparisons), r.comparisonObject))
	}
	return o.closed(false)
}

func (r *Report) comparisonObject(c beforeafter.Comparison) doc.Object {
	o := r.newObject(&r.study.Fit)
	o.set("name", c.Name)
	o.set("n", c.N)
	o.number("adjusted", c.Adjusted.Estimate)
	o.interval("adjusted_ci", c.Adjusted.CI)
	o.number("adjusted_p", c.Adjusted.P)
	o.number("naive", c.Plain.Estimate)
	o.interval("naive_ci", c.Plain.CI)
	o.number("naive_p", c.Plain.P)
	return o.closed(false)
}
