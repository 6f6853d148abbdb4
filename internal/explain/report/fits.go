package report

import (
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

func (r *Report) controlMembers() doc.Object {
	s, p := r.study, r.partial
	if p == nil {
		return nil
	}
	var names []string
	for _, column := range s.Analysis.Controls() {
		names = append(names, s.Column(column).Name)
	}
	var partialR, adjusted any = undefined(p.Why), undefined(p.Why)
	if a := p.Adjusted(r.options.Level); a != nil {
		inference := r.object(&p.Plain, doc.Object{{"method", a.Method}}, coefficientMembers("slope", a.Slope))
		partialR, adjusted = p.Fit.R, r.object(&p.Plain,
			doc.Object{{"n", a.N}, {"partial_r", p.Fit.R}, {"r_squared", a.RSquared}, {"residual_se", a.ResidualSE}},
			coefficientMembers("slope", a.ClassicalSlope()),
			doc.Object{{"inference", inference}},
			r.relianceMembers(r.checked.study, r.checked.diagnosis),
			doc.Object{{"slope_same_rows", p.Plain.Slope}, {"coefficients", list(a.Estimates, r.termObject)},
				{"collinear", p.CollinearText()}, {"caution", r.controlCaution()}})
	}
	return doc.Object{{"control", names[0]}, {"controls", names}, {"partial_r", partialR}, {"partial_n", p.Plain.N},
		{"r_same_rows", p.Plain.R}, {"adjusted", adjusted}}
}

func (r *Report) termObject(e study.Estimate) doc.Object {
	isCategory := e.Of.Level != ""
	return r.object(&r.partial.Plain,
		doc.Object{{"column", r.partial.ColumnOf(e.Of)}, {"level", when(isCategory, e.Of.Level)},
			{"base", when(isCategory, e.Of.Base)}},
		coefficientMembers("estimate", e.Coefficient),
		doc.Object{{"vif", when(e.Inflation > 0, stats.Defined(e.Inflation))}})
}

func coefficientMembers(name string, c stats.Coefficient) doc.Object {
	return doc.Object{{name, c.Estimate}, {name + "_se", c.SE}, {name + "_t", c.T}, {name + "_p", c.P},
		{name + "_ci", c.CI}}
}

// unadjustedHeading begins a section that takes no account of the control columns.
func (r *Report) unadjustedHeading(p doc.Page, heading string) {
	p.Add(doc.Heading(heading))
	addText(p, r.study.UnadjustedText())
}

// controlCaution gives any reason to doubt the adjusted slope.
func (r *Report) controlCaution() string {
	codes := r.partial.Codes
	if codes == nil {
		return r.partial.TrendText()
	}
	flag := typed(dataset.FactorOf(r.study.Column(codes.Column)))
	return explain.Join(r.partial.CodesText(), "For that, use --control "+flag+" in its place.",
		r.partial.TrendText())
}

func (r *Report) controlSection(p doc.Page) {
	held := r.partial
	if held.Why != "" { // the summary gives the reason
		return
	}
	p.Add(doc.Heading("Holding "+held.Control+" fixed"), held.Table(r.options.Level))
	addText(p, held.BasesText(), held.CollinearText())
}
