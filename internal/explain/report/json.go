package report

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// schema is the version of the JSON report. Keys may be added without changing it.
const schema = 1

// Object implements [doc.Report].
func (r *Report) Object() doc.Object {
	s, in := r.study, r.inference
	a, model, changes := s.Analysis, s.Fit.Model, s.Alterations()
	return withReasons(r.object(&s.Fit,
		doc.Object{
			{"schema", schema}, {"x", s.Column(a.X).Name}, {"y", s.Column(a.Y).Name},
			{"x_name", when(a.XName != "", a.XName)}, {"y_name", when(a.YName != "", a.YName)},
			{"x_unit", s.X.Unit}, {"y_unit", s.Y.Unit}, {"log_x", s.X.Log}, {"log_y", s.Y.Log},
		},
		weightMembers(s.Snapshot),
		doc.Object{
			{"mean_weight", when(model.HasPrecisions(), stats.Defined(s.Fit.UsualWeight()))},
			{"origin", when(model.Origin, true)},
			{"level", r.options.Level}, {"n", s.Fit.N}, {"skipped", s.Set.SkippedCount()},
		},
		formulaMembers(s.Snapshot),
		doc.Object{
			{"dropped", numbered(r.dropped)}, {"illustrative", s.Edited()},
			{"moved", list(changes.Moved, r.movedObject)}, {"added", numbered(changes.Added)},
			{"deleted", changes.Deleted},
		},
		r.fitMembers(&s.Fit, &in.Classical),
		doc.Object{{"inference", r.inferenceObject()}},
		r.relianceMembers(s, r.diagnosis),
		r.results(),
	))
}

func weightMembers(data dataset.Snapshot) doc.Object {
	switch a := data.Analysis; {
	case a.Weight != table.None:
		return doc.Object{{"weight", data.Column(a.Weight).Name}}
	case a.Count != table.None:
		return doc.Object{{"count", data.Column(a.Count).Name}}
	}
	return nil
}

func formulaMembers(data dataset.Snapshot) (o doc.Object) {
	if definitions := data.Analysis.Definitions(); definitions != nil {
		o = doc.Object{{"computed", list(definitions, func(d dataset.Definition) doc.Object {
			return doc.Object{{"name", d.Name}, {"formula", d.Formula}}
		})}}
	}
	if where := data.Analysis.Where; where != "" {
		o = append(o, doc.Object{{"where", where}, {"filtered", data.Set.FilteredCount()},
			{"filtered_missing", data.Set.UnknownCount()}}...)
	}
	return o
}

func (r *Report) movedObject(m dataset.Moved) doc.Object {
	return doc.Object{{"row", m.Row + 1}, {"column", r.study.Column(m.Column).Name},
		{"old", when(!math.IsNaN(m.Old), m.Old)}, {"new", m.New}} // null if the cell was missing
}

func (r *Report) fitMembers(f *stats.Fit, in *stats.Inference) doc.Object {
	o := doc.Object{{"cases", when(f.Model.HasCounts(), f.Cases())}}
	for _, figure := range explain.FitFigures {
		if figure.Key != "" {
			o = append(o, doc.Member{figure.Key, figure.Of(f, in)})
		}
	}
	if f.Model.HasSlope() {
		return o
	}
	// A polynomial's coefficients are from the constant up, with their classical standard errors.
	var estimates, errors []stats.Value
	for j := range f.Model.Terms() {
		estimates, errors = append(estimates, in.Term(j, 0).Estimate), append(errors, in.Term(j, 0).SE)
	}
	return append(o, doc.Member{"curve", r.object(f, doc.Object{
		{"degree", f.Model.Degree}, {"coefficients", numbers(estimates)}, {"coefficients_se", numbers(errors)},
		{"r_squared", f.RSquared}, {"line_r_squared", explain.LineRSquared.OfFit(f)},
		{"p_against_line", in.AgainstLine},
	})})
}

// numbers is a list of all the values, or else the first that is undefined.
func numbers(values []stats.Value) any {
	var all []float64
	for _, v := range values {
		if all = append(all, v.V); !v.OK() {
			return v
		}
	}
	return all
}

// inferenceObject is the figures that the sentences use.
func (r *Report) inferenceObject() doc.Object {
	s, in := r.study, r.inference
	o := doc.Object{
		{"method", in.Method}, {"slope_se", in.Slope.SE}, {"slope_p", in.Slope.P}, {"slope_ci", in.Slope.CI},
		{"slope_p_greater", in.Slope.PGreater}, {"slope_p_less", in.Slope.PLess},
		{"p_against_line", when(!s.Fit.Model.HasSlope(), in.AgainstLine)},
	}
	if in.Method == stats.Serial {
		o = append(o, doc.Object{{"effective_n", s.EffectiveRows(&r.diagnosis.Diagnosis)}, {"df", in.DF}}...)
	}
	return r.object(&s.Fit, o)
}

// relianceMembers name the row, and any cluster, that matters most.
func (r *Report) relianceMembers(s *explain.Study, d *explain.Diagnosis) doc.Object {
	var most, clusters any = undefined(cmp.Or(s.Missing(&s.Fit), s.ExactText())), nil
	if top := d.LargestD; d.Most != nil {
		most = r.object(&d.Most.Fit, doc.Object{{"row", top.Row + 1}, {"label", s.Label(top.Row)},
			{"cooks_d", top.CooksD}, {"slope_without", top.SlopeWithout}, {"r_without", top.RWithout}})
	}
	if c := d.Clusters; c != nil {
		o := doc.Object{{"column", s.Column(c.Column).Name}, {"count", c.Count}}
		if c.Most != nil {
			o = append(o, doc.Member{"most_influential", r.object(&c.Most.Fit, doc.Object{
				{"name", c.Names[c.First]}, {"rows", len(c.Most.Rows)}, {"slope_without", c.Most.Fit.Slope}})})
		}
		clusters = o
	}
	return doc.Object{{"most_influential", most}, {"clusters", clusters}}
}

// results is the findings, and what the options asked for.
func (r *Report) results() doc.Object {
	s := r.study
	o := doc.Object{
		{"findings", list(r.findings, func(f explain.Finding) doc.Object {
			return doc.Object{{"kind", f.Kind}, {"text", f.Text}, {"rows", numbered(f.Rows)}}
		})},
		{"predictions", when(len(r.options.Predict) > 0, list(r.options.Predict, r.ownPredictionObject))},
	}
	add := func(key string, value any) { o = append(o, doc.Member{key, value}) }
	if r.options.Tipping != nil {
		add("tipping", r.tippingObject())
	}
	if r.options.BeforeAfter != nil {
		add("retest", r.beforeAfterObject())
	}
	if c := r.coupling; c != nil {
		add("coupling", r.object(&c.Fair,
			doc.Object{{"r_by_chance", c.RByChance}, {"oldham_r", c.Fair.R}, {"oldham_p", c.P()}}))
	}
	if r.options.League != nil {
		add("league", r.leagueObject())
	}
	if r.options.Resampling != nil {
		add("resampling", r.resamplingObject())
	}
	if found := r.robust; found != nil {
		line := found.TheilSen
		add("robust", r.object(&s.Fit, doc.Object{{"spearman", found.Spearman}, {"theil_sen_slope", line.Slope},
			{"theil_sen_intercept", line.Intercept}, {"estimated", line.Estimated}}))
	}
	if solutions := r.solutionObjects(); solutions != nil {
		add("solutions", slices.Values(solutions))
	}
	return slices.Concat(o, r.controlMembers(), r.groupMembers(),
		doc.Object{{"points", when(r.options.Points, each(s.Set.All(), r.pointObject))}})
}

func (r *Report) predictionObject(fit *stats.Fit, in *stats.Inference, x float64) doc.Object {
	p := in.Predict(r.study.PlottedX(x))
	return r.object(fit, doc.Object{{"x", x}, {"y", p.Y}, {"confidence", p.Confidence}, {"prediction", p.Prediction},
		{"extrapolation", p.Extrapolation}})
}

// ownPredictionObject is the classical prediction, and then the intervals that the sentences use.
func (r *Report) ownPredictionObject(x float64) doc.Object {
	fit, in := &r.study.Fit, r.inference
	p := in.Predict(r.study.PlottedX(x))
	return append(r.predictionObject(fit, &in.Classical, x), doc.Object{
		{"inference", r.object(fit, doc.Object{{"confidence", p.Confidence}, {"prediction", p.Prediction}})},
		{"caution", in.PredictionCaution(p.X)},
	}...)
}

func (r *Report) solutionObjects() (all []doc.Object) {
	s, in := r.study, r.inference
	for _, y := range s.Targets() {
		adjusted := in.Solve(s.PlottedY(y))
		for i, at := range in.SolveBy(&in.Classical, s.PlottedY(y)) {
			all = append(all, r.object(&s.Fit, doc.Object{
				{"y", y}, {"x", s.X.Unplotted(at.X)}, {"interval", s.X.UnplottedInterval(at.Interval)},
				{"extrapolation", at.Extrapolation},
				{"inference", r.object(&s.Fit, doc.Object{{"interval", s.X.UnplottedInterval(adjusted[i].Interval)}})},
				{"caution", in.SolutionCaution(adjusted[i])},
			}))
		}
	}
	return all
}

func (r *Report) groupMembers() doc.Object {
	s, g, level := r.study, r.groups, r.options.Level
	if g == nil {
		return nil
	}
	tests := func(p stats.Parallel) doc.Object {
		return doc.Object{{"common_slope_se", p.Slope.SE}, {"common_slope_p", p.Slope.P},
			{"common_slope_ci", p.Slope.CI}, {"equal_slopes_p", p.EqualSlopesP}}
	}
	classical := g.Classical(level)
	inOrder := slices.Clone(g.All)
	slices.SortFunc(inOrder, func(a, b study.Group) int { return a.Appearance - b.Appearance })
	return slices.Concat(
		doc.Object{{"group", s.Column(s.Analysis.Group).Name}, {"r_of_group_means", r.resolve(&g.Means, g.Means.R)},
			{"common_slope", classical.Slope.Estimate}},
		tests(classical),
		doc.Object{
			{"group_inference", r.object(&g.Pooled, doc.Object{{"method", g.Method()}}, tests(g.Parallel(level)))},
			{"groups", list(inOrder, r.groupObject)},
		})
}

func (r *Report) groupObject(g study.Group) doc.Object {
	in := g.Fit.Infer(r.options.Level)
	in.NewWeight = r.inference.NewWeight
	predictions := list(r.options.Predict, func(x float64) doc.Object { return r.predictionObject(&g.Fit, &in, x) })
	return withReasons(r.object(&g.Fit, doc.Object{{"name", g.Name}, {"n", g.Fit.N}}, r.fitMembers(&g.Fit, &in),
		doc.Object{{"predictions", when(len(r.options.Predict) > 0, predictions)}}))
}

func (r *Report) pointObject(p points.Point) doc.Object {
	r.wrote(p.Row + 1)
	if !p.InFit() {
		return nil
	}
	s := r.study
	in, figures := s.Influence(p.Row), make(doc.Object, len(explain.RowFigures))
	for i, figure := range explain.RowFigures {
		v := figure.OfRow(&in)
		switch figures[i] = (doc.Member{figure.Key, v.V}); {
		case v.OK():
		case figure.Has != nil && s.Fit.R.OK(): // a figure of the fit without the row
			figures[i].Value = undefined("without this row " + s.Why(v.Why, new(s.FitWithout(p.Row))))
		default:
			figures[i].Value = v
		}
	}
	return r.object(&s.Fit, doc.Object{{"row", p.Row + 1}, {"label", s.Label(p.Row)}, {"x", p.X}, {"y", p.Y},
		{"weight", when(s.IsWeighted(), s.Set.Weight(p.Row))}}, figures)
}
