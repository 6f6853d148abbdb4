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
	r.unadjustedHeading(p, "Shuffling and resampling")
	p.Add(doc.List{shuffle, bootstrap, explain.Join(resampletext.IntervalText(correlations, r.inference),
		resampletext.UndefinedText(correlations))})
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
	found, o := r.options.Resampling, r.newObject(&r.study.Fit)
	shuffles, slopes := found.Shuffles.Summarize(resample.Slope), found.Resamples.Summarize(resample.Slope)
	correlations := found.Resamples.Summarize(resample.R)
	o.set("runs", len(shuffles.All))
	o.set("seed", shuffles.Seed)
	for tail, key := range []string{resample.Both: "shuffle_p", resample.Above: "shuffle_p_greater",
		resample.Below: "shuffle_p_less"} {
		if shuffles.Clusters != nil {
			o.setUndefined(key, resampletext.NoPUnderClusters)
		} else {
			o.set(key, shuffles.P(resample.Tail(tail)))
		}
	}
	o.interval("bootstrap_ci", slopes.Percentiles(r.options.Level))
	o.interval("bootstrap_r_ci", correlations.Percentiles(r.options.Level))
	o.set("no_slope", slopes.Undefined)
	o.set("no_r", correlations.Undefined)
	o.set("caution", explain.Join(resampletext.Caution(resample.Shuffle, r.diagnosis, r.inference),
		resampletext.Caution(resample.Bootstrap, r.diagnosis, r.inference)))
	return o.closed(false)
}
