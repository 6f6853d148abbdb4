package report

import (
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// setModel names a fit other than the plain line.
func (r *Report) setModel(o *object) {
	s := r.study
	switch s.Fit.Model.Weights {
	case stats.Precision:
		o.set("weight", s.Column(s.Analysis.Weight).Name)
		o.number("mean_weight", stats.Defined(s.Fit.UsualWeight()))
	case stats.Frequency:
		o.set("count", s.Column(s.Analysis.Count).Name)
	}
	if !s.Fit.Model.HasIntercept() {
		o.set("origin", true)
	}
}

// setCurve gives a polynomial's coefficients from the constant up, with their classical standard errors.
func (o *object) setCurve(f *stats.Fit, in *stats.Inference) {
	curve := &object{why: o.why}
	curve.set("degree", f.Model.Degree)
	list := func(key string, of func(stats.Coefficient) stats.Value) {
		var values []float64
		for j, highest := f.Model.Powers(); j <= highest; j++ {
			v := of(in.Term(j, 0))
			if !v.OK() {
				curve.number(key, v)
				return
			}
			values = append(values, v.V)
		}
		curve.set(key, values)
	}
	list("coefficients", func(c stats.Coefficient) stats.Value { return c.Estimate })
	list("coefficients_se", func(c stats.Coefficient) stats.Value { return c.SE })
	curve.number("r_squared", f.RSquared)
	curve.number("line_r_squared", stats.NewFit(f.Unbent()).RSquared)
	curve.number("p_against_line", in.AgainstLine)
	o.set("curve", curve.closed(false))
}

func (r *Report) solutionObjects() (all []doc.Object) {
	s, in := r.study, r.inference
	for _, y := range s.Targets() {
		adjusted := in.Solve(s.PlottedY(y))
		for i, at := range in.SolveBy(&in.Classical, s.PlottedY(y)) {
			o, inference := r.newObject(&s.Fit), r.newObject(&s.Fit)
			o.set("y", y)
			o.number("x", s.X.Unplotted(at.X))
			o.interval("interval", s.X.UnplottedInterval(at.Interval))
			o.set("extrapolation", at.Extrapolation)
			inference.interval("interval", s.X.UnplottedInterval(adjusted[i].Interval))
			o.set("inference", inference.closed(false))
			o.set("caution", in.SolutionCaution(adjusted[i]))
			all = append(all, o.closed(false))
		}
	}
	return all
}

func (r *Report) setControls(o *object) {
	s, p := r.study, r.partial
	var names []string
	for _, column := range s.Analysis.Controls() {
		names = append(names, s.Column(column).Name)
	}
	o.set("control", names[0])
	o.set("controls", names)
	if p.Why != "" {
		o.setUndefined("partial_r", p.Why)
	} else {
		o.number("partial_r", p.Fit.R)
	}
	o.set("partial_n", p.Plain.N)
	o.number("r_same_rows", p.Plain.R)
	a := p.Adjusted(r.options.Level)
	if a == nil {
		o.setUndefined("adjusted", p.Why)
		return
	}
	adjusted := r.newObject(&p.Plain)
	adjusted.set("n", a.N)
	adjusted.number("partial_r", p.Fit.R)
	adjusted.number("r_squared", a.RSquared)
	adjusted.number("residual_se", a.ResidualSE)
	adjusted.setCoefficient("slope", a.ClassicalSlope())
	inference := r.newObject(&p.Plain)
	inference.set("method", a.Method)
	inference.setCoefficient("slope", a.Slope)
	adjusted.set("inference", inference.closed(false))
	r.setReliance(adjusted, r.checked.study, r.checked.diagnosis)
	adjusted.number("slope_same_rows", p.Plain.Slope)
	adjusted.set("coefficients", each(slices.Values(a.Estimates), func(e study.Estimate) doc.Object {
		term := r.newObject(&p.Plain)
		term.set("column", p.ColumnOf(e.Of))
		if e.Of.Level != "" {
			term.set("level", e.Of.Level)
			term.set("base", e.Of.Base)
		}
		term.setCoefficient("estimate", e.Coefficient)
		if e.Inflation > 0 {
			term.number("vif", stats.Defined(e.Inflation))
		}
		return term.closed(false)
	}))
	adjusted.set("collinear", p.CollinearText())
	adjusted.set("caution", r.controlCaution())
	o.set("adjusted", adjusted.closed(false))
}

func (o *object) setCoefficient(name string, c stats.Coefficient) {
	o.number(name, c.Estimate)
	o.number(name+"_se", c.SE)
	o.number(name+"_t", c.T)
	o.number(name+"_p", c.P)
	o.interval(name+"_ci", c.CI)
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
	flag := table.ShellWord(dataset.FactorOf(r.study.Column(codes.Column)))
	return explain.Join(r.partial.CodesText(), "For that, use --control "+format.Clean(flag)+" in its place.",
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
