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
func addInferenceFacts(f lesson.Sources, bench *workbench.Workbench) {
	suited := func() lesson.Facts {
		if in := bench.Inference(); !in.Pending {
			return inferenceFacts(bench, in.Suited())
		}
		return nil
	}
	for name, fact := range inferenceFacts(bench, new(bench.Study.Fit.Infer(bench.Level))) {
		f.Known(lesson.Facts{"classical_" + name: fact})
		f.Later(name, suited)
	}
}

func inferenceFacts(bench *workbench.Workbench, in *stats.Inference) lesson.Facts {
	facts := lesson.Facts{"confidence_low": lesson.None, "confidence_high": lesson.None}
	if p, ok := bench.Prediction(in); ok {
		facts.AddEnds("confidence", p.Confidence, format.Number)
	}
	for _, figure := range explain.FitFigures {
		if figure.ID != "" && figure.OfTest != nil {
			facts[figure.ID] = lesson.Figure(figure.OfTest(in), figure.Scale.Bare)
		} else if figure.ID != "" && figure.Interval != nil {
			facts.AddEnds(figure.ID, figure.Interval(in), figure.Scale.Bare)
		}
	}
	return facts
}

// addClusterFacts gives the count of clusters, and the one that moves the slope most. Each name begins with
// "cluster", by which it is kept from a class.
func addClusterFacts(f lesson.Sources, bench *workbench.Workbench) {
	f.Later("clustered clusters cluster cluster_rows cluster_slope_without", func() lesson.Facts {
		d := bench.Diagnosis()
		if d == nil {
			return nil
		}
		facts := lesson.Facts{"clustered": lesson.Truth(d.Has(study.Clustered))}
		if c := d.Clusters; c.CanAllow() && c.Most != nil {
			facts["clusters"], facts["cluster_rows"] = lesson.Count(c.Count), lesson.Count(len(c.Most.Rows))
			facts["cluster"] = lesson.Words(bench.Study.ClusterName(c.Grouping, c.First))
			facts["cluster_slope_without"] = lesson.Figure(c.Most.Fit.Slope, format.Number)
		}
		return facts
	})
}
