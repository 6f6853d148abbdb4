package tutor

import (
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/workbench"
	"fulcrum/stats"
)

// addInferenceFacts gives tests and intervals as the screens and the report show them, which is
// adjusted where the residuals call for it, and with classical_ as a textbook's formulas give them.
func addInferenceFacts(f lesson.Facts, bench *workbench.Workbench) {
	settled := func() *explain.Inference {
		if in := bench.Inference(); !in.Pending {
			return in
		}
		return nil
	}
	add := func(name string, form func(float64) string, value func(*stats.Inference) stats.Value) {
		f[name] = lesson.Later(settled, func(in *explain.Inference) lesson.Fact {
			return lesson.Figure(value(in.Suited()), form)
		})
		f.Figure("classical_"+name, form, func() stats.Value { return value(new(bench.Study.Fit.Infer(bench.Level))) })
	}
	addEnds := func(name string, form func(float64) string, interval func(*stats.Inference) stats.Interval) {
		add(name+"_low", form, func(in *stats.Inference) stats.Value { return endOf(interval(in), interval(in).Low) })
		add(name+"_high", form, func(in *stats.Inference) stats.Value { return endOf(interval(in), interval(in).High) })
	}
	for _, figure := range explain.FitFigures {
		if figure.ID != "" && figure.OfTest != nil {
			add(figure.ID, figure.Scale.Bare, figure.OfTest)
		} else if figure.ID != "" && figure.Interval != nil {
			addEnds(figure.ID, figure.Scale.Bare, figure.Interval)
		}
	}
	addEnds("confidence", format.Number, func(in *stats.Inference) stats.Interval {
		if p, ok := bench.Prediction(in); ok {
			return p.Confidence
		}
		return stats.Interval{Why: stats.NoPoints}
	})
}

func endOf(interval stats.Interval, end float64) stats.Value {
	if !interval.OK() {
		return lesson.NoValue()
	}
	return stats.Defined(end)
}

// addClusterFacts gives the count of clusters, and the one that moves the slope most. Each name begins with
// "cluster", by which it is kept from a class.
func addClusterFacts(f lesson.Facts, bench *workbench.Workbench) {
	add := func(name string, fact func(*study.Clusters) lesson.Fact) {
		f[name] = lesson.Later(bench.Diagnosis, func(d *explain.Diagnosis) lesson.Fact {
			if !d.Clusters.CanAllow() || d.Clusters.Most == nil {
				return lesson.Figure(lesson.NoValue(), format.Number)
			}
			return fact(d.Clusters)
		})
	}
	add("clusters", func(c *study.Clusters) lesson.Fact { return lesson.Count(c.Count) })
	add("cluster_rows", func(c *study.Clusters) lesson.Fact { return lesson.Count(len(c.Most.Rows)) })
	add("cluster", func(c *study.Clusters) lesson.Fact {
		return lesson.Words(bench.Study.ClusterName(c.Grouping, c.First))
	})
	add("cluster_slope_without", func(c *study.Clusters) lesson.Fact {
		return lesson.Figure(c.Most.Fit.Slope, format.Number)
	})
	f["clustered"] = lesson.Later(bench.Diagnosis, func(d *explain.Diagnosis) lesson.Fact {
		return lesson.Truth(d.Has(study.Clustered))
	})
}
