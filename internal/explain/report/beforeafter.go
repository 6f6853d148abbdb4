package report

import (
	"slices"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/stats"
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
	found, o := r.options.BeforeAfter, r.newObject(&r.study.Fit)
	o.set("chosen", found.Chosen)
	o.set("first_mean", found.FirstMean)
	o.set("second_mean", found.SecondMean)
	o.set("change", found.Change)
	o.set("rest", found.Rest())
	for i, part := range []stats.Coefficient{found.FromRegression, found.Shift, found.Extra} {
		if key := []string{"from_regression", "shift", "extra"}[i]; part.Estimate.Why != beforeafter.OnlyOneLine {
			o.number(key, part.Estimate)
			o.interval(key+"_ci", part.CI)
		}
	}
	o.set("verdict", found.Verdict)
	o.set("population_mean", found.Mean)
	o.set("caution", explain.Join(found.Caution(), found.ShapeText()))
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

// beforeAfterSentences lead the summary, as the answer to what was asked.
func (r *Report) beforeAfterSentences() []sentence {
	found := r.options.BeforeAfter
	if found == nil {
		return nil
	}
	pooled := ""
	if found.Comparisons != nil {
		pooled = "With the groups taken together:"
	}
	return []sentence{{asked, r.study.UnadjustedText(), 0}, {asked, found.Caution(), 0},
		{asked, found.ComparisonText().Long, 0}, {asked, pooled, 0}, {asked, found.VerdictText().Long, 0},
		{asked, found.SplitText(), 0},
		{asked, found.ShapeText(), 0}}
}
