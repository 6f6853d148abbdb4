package report

import (
	"fmt"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/explain/trustchart"
)

func (r *Report) seedText() string {
	return fmt.Sprintf("The resampling used seed %d.", r.options.Resampling.Shuffles.Seed)
}

func (r *Report) resamplingSection(p doc.Page) {
	found := r.options.Resampling
	shuffle, bootstrap := resampletext.Sentences(found, r.diagnosis, r.inference)
	correlations := found.Resamples.Summarize(resample.R)
	r.unadjustedList(p, "Shuffling and resampling", []string{shuffle, bootstrap,
		explain.Join(resampletext.IntervalText(correlations, r.inference), resampletext.UndefinedText(correlations))})
	methods := "A shuffle pairs each x with a y at random, and gives the same p for r as for the slope. " +
		"A resample draws whole rows with replacement."
	if found.Resamples.Clusters != nil {
		methods = "A shuffle pairs each x with a y at random. A resample draws whole clusters with replacement."
	}
	addText(p, methods, r.seedText())
}

func (r *Report) resamplingCharts(p doc.Page) {
	sheet := trustchart.ResamplingSheet(r.options.Resampling, r.diagnosis, r.inference,
		resample.Shuffle, resample.Bootstrap)
	p.Add(doc.Heading("Charts: the slopes of the shuffles, then of the resamples"))
	p.Add(doc.Charts{Sheet: sheet, Height: 14})
}

func (r *Report) resamplingObject() doc.Object {
	found, level := r.options.Resampling, r.options.Level
	shuffles, slopes := found.Shuffles.Summarize(resample.Slope), found.Resamples.Summarize(resample.Slope)
	correlations := found.Resamples.Summarize(resample.R)
	p := func(tail resample.Tail) any {
		if shuffles.Clusters != nil {
			return undefined(resampletext.NoPUnderClusters)
		}
		return shuffles.P(tail)
	}
	return r.object(&r.study.Fit, doc.Object{
		{"runs", len(shuffles.All)}, {"seed", shuffles.Seed},
		{"shuffle_p", p(resample.Both)}, {"shuffle_p_greater", p(resample.Above)},
		{"shuffle_p_less", p(resample.Below)},
		{"bootstrap_ci", slopes.Percentiles(level)}, {"bootstrap_r_ci", correlations.Percentiles(level)},
		{"no_slope", slopes.Undefined}, {"no_r", correlations.Undefined},
		{"caution", explain.Join(resampletext.Caution(resample.Shuffle, r.diagnosis, r.inference),
			resampletext.Caution(resample.Bootstrap, r.diagnosis, r.inference))},
	})
}
