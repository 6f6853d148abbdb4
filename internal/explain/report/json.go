package report

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// schema is the version of the JSON report. Keys may be added without changing it.
const schema = 1

func (r *Report) newObject(fit *stats.Fit) *object {
	return &object{why: func(reason stats.Reason) string { return r.study.Why(reason, fit) }}
}

func (o *object) setFit(f *stats.Fit, in *stats.Inference) {
	if f.Model.HasCounts() {
		o.set("cases", f.Cases())
	}
	for _, figure := range explain.FitFigures {
		switch {
		case figure.Key == "":
		case figure.OfFit != nil:
			o.number(figure.Key, figure.OfFit(f))
		case figure.OfTest != nil:
			o.number(figure.Key, figure.OfTest(in))
		default:
			o.interval(figure.Key, figure.Interval(in))
		}
	}
	if !f.Model.HasSlope() {
		o.setCurve(f, in)
	}
}

// inferenceObject is the figures that the sentences use.
func (r *Report) inferenceObject() doc.Object {
	o, in := r.newObject(&r.study.Fit), r.inference
	o.set("method", in.Method)
	o.number("slope_se", in.Slope.SE)
	o.number("slope_p", in.Slope.P)
	o.interval("slope_ci", in.Slope.CI)
	o.number("slope_p_greater", in.Slope.PGreater)
	o.number("slope_p_less", in.Slope.PLess)
	model := r.study.Fit.Model
	if !model.HasSlope() {
		o.number("p_against_line", in.AgainstLine)
	}
	if in.Method == stats.Serial {
		o.set("effective_n", r.study.EffectiveRows(&r.diagnosis.Diagnosis))
		o.set("df", in.DF)
	}
	return o.closed(false)
}

// setReliance names the row, and any cluster, that matters most.
func (r *Report) setReliance(o *object, s *explain.Study, d *explain.Diagnosis) {
	if d.Most == nil {
		o.setUndefined("most_influential", cmp.Or(s.Missing(&s.Fit), s.ExactText()))
	} else {
		top, most := d.LargestD, r.newObject(&d.Most.Fit)
		most.set("row", top.Row+1)
		most.set("label", s.Label(top.Row))
		most.number("cooks_d", top.CooksD)
		most.number("slope_without", top.SlopeWithout)
		most.number("r_without", top.RWithout)
		o.set("most_influential", most.closed(false))
	}
	c := d.Clusters
	if c == nil {
		return
	}
	clusters := doc.Object{{"column", s.Column(c.Column).Name}, {"count", c.Count}}
	if c.Most != nil {
		most := r.newObject(&c.Most.Fit)
		most.set("name", c.Names[c.First])
		most.set("rows", len(c.Most.Rows))
		most.number("slope_without", c.Most.Fit.Slope)
		clusters = append(clusters, doc.Member{"most_influential", most.closed(false)})
	}
	o.set("clusters", clusters)
}

func each[T any](items iter.Seq[T], convert func(T) doc.Object) iter.Seq[doc.Object] {
	return func(yield func(doc.Object) bool) {
		for item := range items {
			if o := convert(item); o != nil && !yield(o) {
				return
			}
		}
	}
}

func numbered(rows points.Rows) []int {
	numbers := make([]int, len(rows))
	for i, row := range rows {
		numbers[i] = row + 1
	}
	return numbers
}

func (r *Report) setAlterations(o *object) {
	all := r.study.Alterations()
	o.set("moved", each(slices.Values(all.Moved), func(m dataset.Moved) doc.Object {
		var old any // null if the cell was missing
		if !math.IsNaN(m.Old) {
			old = m.Old
		}
		return doc.Object{{"row", m.Row + 1}, {"column", r.study.Column(m.Column).Name}, {"old", old}, {"new", m.New}}
	}))
	o.set("added", numbered(all.Added))
	o.set("deleted", all.Deleted)
}

func (o *object) setFormulas(data dataset.Snapshot) {
	if definitions := data.Analysis.Definitions(); definitions != nil {
		o.set("computed", each(slices.Values(definitions), func(d dataset.Definition) doc.Object {
			return doc.Object{{"name", d.Name}, {"formula", d.Formula}}
		}))
	}
	if where := data.Analysis.Where; where != "" {
		o.set("where", where)
		o.set("filtered", data.Set.FilteredCount())
		o.set("filtered_missing", data.Set.UnknownCount())
	}
}

// Object implements [doc.Report].
func (r *Report) Object() doc.Object {
	s := r.study
	o := r.newObject(&s.Fit)
	o.set("schema", schema)
	o.set("x", s.Column(s.Analysis.X).Name)
	o.set("y", s.Column(s.Analysis.Y).Name)
	if name := s.Analysis.XName; name != "" {
		o.set("x_name", name)
	}
	if name := s.Analysis.YName; name != "" {
		o.set("y_name", name)
	}
	o.set("x_unit", s.X.Unit)
	o.set("y_unit", s.Y.Unit)
	o.set("log_x", s.X.Log)
	o.set("log_y", s.Y.Log)
	r.setModel(o)
	o.set("level", r.options.Level)
	o.set("n", s.Fit.N)
	o.set("skipped", s.Set.SkippedCount())
	o.setFormulas(s.Snapshot)
	o.set("dropped", numbered(r.dropped))
	o.set("illustrative", s.Edited())
	r.setAlterations(o)
	o.setFit(&s.Fit, &r.inference.Classical)
	o.set("inference", r.inferenceObject())
	r.setReliance(o, s, r.diagnosis)
	o.set("findings", each(slices.Values(r.findings), func(f explain.Finding) doc.Object {
		return doc.Object{{"kind", f.Kind}, {"text", f.Text}, {"rows", numbered(f.Rows)}}
	}))
	r.setExtras(o)
	if r.options.Points {
		o.set("points", each(s.Set.All(), r.pointObject))
	}
	return o.closed(true)
}

func (r *Report) setExtras(o *object) {
	fit := &r.study.Fit
	if len(r.predictions) > 0 {
		predictions := make([]doc.Object, len(r.predictions))
		for i, p := range r.predictions {
			adjusted := r.newObject(fit)
			adjusted.interval("confidence", p.Confidence)
			adjusted.interval("prediction", p.Prediction)
			predictions[i] = append(r.predictionObject(fit, r.options.Predict[i], r.inference.Classical.Predict(p.X)),
				doc.Member{"inference", adjusted.closed(false)},
				doc.Member{"caution", r.inference.PredictionCaution(p.X)})
		}
		o.set("predictions", slices.Values(predictions))
	}
	if r.options.Tipping != nil {
		o.set("tipping", r.tippingObject())
	}
	if r.options.BeforeAfter != nil {
		o.set("retest", r.beforeAfterObject())
	}
	if c := r.coupling; c != nil {
		coupled := r.newObject(&c.Fair)
		coupled.set("r_by_chance", c.RByChance)
		coupled.number("oldham_r", c.Fair.R)
		coupled.number("oldham_p", c.P())
		o.set("coupling", coupled.closed(false))
	}
	if r.options.League != nil {
		o.set("league", r.leagueObject())
	}
	if r.options.Resampling != nil {
		o.set("resampling", r.resamplingObject())
	}
	if r.robust != nil {
		robust := r.newObject(fit)
		robust.number("spearman", r.robust.Spearman)
		robust.number("theil_sen_slope", r.robust.TheilSen.Slope)
		robust.number("theil_sen_intercept", r.robust.TheilSen.Intercept)
		robust.set("estimated", r.robust.TheilSen.Estimated)
		o.set("robust", robust.closed(false))
	}
	if solutions := r.solutionObjects(); solutions != nil {
		o.set("solutions", slices.Values(solutions))
	}
	if r.partial != nil {
		r.setControls(o)
	}
	if r.groups != nil {
		o.set("group", r.study.Column(r.study.Analysis.Group).Name)
		means := r.newObject(&r.groups.Means)
		means.number("r_of_group_means", r.groups.Means.R)
		o.members, o.undefined = append(o.members, means.members...), append(o.undefined, means.undefined...)
		classical, inference := r.groups.Classical(r.options.Level), r.newObject(&r.groups.Pooled)
		o.number("common_slope", classical.Slope.Estimate)
		o.setGroupTests(classical)
		inference.set("method", r.groups.Method())
		inference.setGroupTests(r.groups.Parallel(r.options.Level))
		o.set("group_inference", inference.closed(false))
		byAppearance := func(a, b study.Group) int { return a.Appearance - b.Appearance }
		o.set("groups", each(slices.Values(slices.SortedFunc(slices.Values(r.groups.All), byAppearance)),
			r.groupObject))
	}
}

func (o *object) setGroupTests(p stats.Parallel) {
	o.number("common_slope_se", p.Slope.SE)
	o.number("common_slope_p", p.Slope.P)
	o.interval("common_slope_ci", p.Slope.CI)
	o.number("equal_slopes_p", p.EqualSlopesP)
}

func (r *Report) predictionObject(fit *stats.Fit, x float64, p stats.Prediction) doc.Object {
	o := r.newObject(fit)
	o.set("x", x)
	o.number("y", p.Y)
	o.interval("confidence", p.Confidence)
	o.interval("prediction", p.Prediction)
	o.set("extrapolation", p.Extrapolation)
	return o.closed(false)
}

func (r *Report) groupObject(g study.Group) doc.Object {
	o, in := r.newObject(&g.Fit), g.Fit.Infer(r.options.Level)
	in.NewWeight = r.inference.NewWeight
	o.set("name", g.Name)
	o.set("n", g.Fit.N)
	o.setFit(&g.Fit, &in)
	if len(r.predictions) > 0 {
		var predictions []doc.Object
		for i, p := range r.predictions {
			predictions = append(predictions, r.predictionObject(&g.Fit, r.options.Predict[i], in.Predict(p.X)))
		}
		o.set("predictions", slices.Values(predictions))
	}
	return o.closed(true)
}

func (r *Report) pointObject(p points.Point) doc.Object {
	r.wrote(p.Row + 1)
	if !p.InFit() {
		return nil
	}
	s := r.study
	o, in := r.newObject(&s.Fit), s.Influence(p.Row)
	o.set("row", p.Row+1)
	o.set("label", s.Label(p.Row))
	o.set("x", p.X)
	o.set("y", p.Y)
	if s.IsWeighted() {
		o.set("weight", s.Set.Weight(p.Row))
	}
	for _, figure := range explain.RowFigures {
		if figure.Has != nil && !in.RWithout.OK() && s.Fit.R.OK() { // a figure of the fit without the row
			rest := s.FitWithout(p.Row)
			o.why = func(reason stats.Reason) string { return "without this row " + s.Why(reason, &rest) }
		}
		o.number(figure.Key, figure.OfRow(&in))
	}
	return o.closed(false)
}
