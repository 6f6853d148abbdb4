package simulate

import (
	"cmp"
	"math"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// runHistogram is the runs that are shown so far.
type runHistogram struct {
	*trustchart.Histogram
	band *chart.Band
}

type histogramKey struct {
	runs      *resample.Runs
	landed    int
	statistic resample.Statistic
	level     float64
}

type sampleKey struct {
	setup resample.Setup
	run   int
}

// sampleClouds is all that the scatter plot's clouds depend on.
type sampleClouds struct {
	study    *explain.Study
	sample   *resample.Sample
	progress float64
}

// currentHistogram is nil while the runs are pending.
func (r *resampling) currentHistogram(s *Screen) *runHistogram {
	runs := r.currentRuns(s)
	if runs == nil {
		return nil
	}
	key := histogramKey{runs, r.Landed, resample.Statistic(r.Statistic), s.bench.Level}
	return s.resampled.counted.Current(s.host.Jobs, key, job.AtOnce, func() *runHistogram {
		landed := runs.First(key.landed)
		return &runHistogram{trustchart.NewHistogram(landed.Summarize(key.statistic)),
			trustchart.Band(landed, key.level)}
	})
}

// shownRun is the one on its way, or else the latest of the selected bar or of all; −1 for none.
func (r *resampling) shownRun(runs *resample.Runs, p *runHistogram) int {
	switch {
	case r.isSingle():
		return min(r.Wanted, len(runs.All)) - 1
	case r.Picked && len(p.Bars) > 0:
		inBar := p.Bars[p.Nearest(r.PickedAt)].Runs
		return inBar[len(inBar)-1]
	}
	return len(p.All) - 1
}

func (r *resampling) sample(s *Screen) (x, y []float64) {
	runs, p := r.currentRuns(s), r.currentHistogram(s)
	if p == nil || r.shownRun(runs, p) < 0 {
		return nil, nil
	}
	return runs.Sample(r.shownRun(runs, p)).Points()
}

func (r *resampling) compose(s *Screen, body *ui.Body, area views.Rect) {
	work := &s.resampled
	work.scatter, work.histogram = nil, nil
	runs, p := r.currentRuns(s), r.currentHistogram(s)
	if p == nil {
		done, total, _ := work.runs.Progress()
		body.Add(views.Waiting(area, "Drawing", done, total, resampletext.Noun(r.method())+"s"))
		body.Hints = []ui.Hint{actStopResampling.As("stop")}
		return
	}
	left, right := area.SplitX(area.W / 2)
	if area.W < 60 {
		left, right = area.SplitX(0)
	}
	run := r.shownRun(runs, p)
	if left.W > 0 || s.bench.IsEnlarged() {
		work.scatter = r.scatterPlot(s, body, left, runs, p, run)
		body.Add(work.scatter)
	}
	if !s.bench.Shown().Conclusions { // even its axis would give the answer away
		body.Add(views.Notice(right, "Predict first."))
		return
	}
	work.histogram = body.Plot(right, r.histogram(s, runs, p))
	body.Add(work.histogram)
	body.Message = r.message(s, p, run)
}

func (r *resampling) scatterPlot(s *Screen, body *ui.Body, box views.Rect, runs *resample.Runs,
	p *runHistogram, run int) *views.Plot {
	cost := s.bench.Cost(job.Walk)
	v := trustchart.Resampling{Runs: runs.First(max(len(p.All), run+1)), Run: run, Progress: 1, Band: p.band}
	if run >= 0 {
		draw := func() *resample.Sample { return runs.Sample(run) }
		v.Sample = s.resampled.sample.Current(s.host.Jobs, sampleKey{runs.Setup, run}, cost, draw)
	}
	if t := float64(r.Frame) / moveFrames; r.isSingle() && t < 1 {
		v.Progress = t * t * (3 - 2*t)
	}
	c := v.Scatter(s.bench.Level)
	if _, one := s.bench.Only(); one && (v.Sample == nil || runs.Method == resample.Bootstrap) {
		charts.MarkSelection(&c, s.bench.Study, s.bench.Study.Set, s.bench.Selection(), nil)
	}
	plot := body.Plot(box, c)
	plot.Notes = []string{s.bench.Study.Source.Name + ", " + s.bench.Study.Count(), s.bench.Study.Count()}
	s.resampled.bins.Fill(s.host.Jobs, plot, sampleClouds{s.bench.Study, v.Sample, v.Progress}, cost)
	return plot
}

// showsSplit reports whether the watched row is worth pointing out: the user selected it, or it parts the runs widely.
func showsSplit(s *Screen, p *runHistogram) bool {
	selected, _ := s.bench.Only()
	return p.Split != nil && (p.Split.Wide || p.Split.Row == selected.Row)
}

func (r *resampling) histogram(s *Screen, runs *resample.Runs, p *runHistogram) chart.Chart {
	var c chart.Chart
	if r.method() == resample.Shuffle {
		c = p.Shuffles(resample.Tail(r.Tail))
	} else {
		c = p.Resamples(s.bench.Inference(), showsSplit(s, p))
	}
	if r.Picked && len(p.Bars) > 0 {
		bar := p.Bars[p.Nearest(r.PickedAt)]
		c.AddMark(chart.Selected, chart.XY{X: bar.Span.Middle(), Y: float64(len(bar.Runs))}, "")
	}
	if fallen := float64(r.Frame-moveFrames) / fallFrames; r.isSingle() && fallen >= 0 {
		v := resampletext.Shown(p.Summary, runs.Summarize(p.Statistic).Value(r.shownRun(runs, p)))
		if !math.IsNaN(v) {
			c.AddMark(chart.Selected, chart.XY{X: v, Y: c.Y.Range.Max * (1 - fallen*fallen)}, "")
		}
	}
	return c
}

func (r *resampling) finding(s *Screen, p *runHistogram) string {
	if r.method() == resample.Shuffle {
		return resampletext.ShuffleText(p.Summary, resample.Tail(r.Tail))
	}
	return resampletext.IntervalText(p.Summary, s.bench.Inference())
}

func (r *resampling) caution(s *Screen) string {
	if d := s.bench.Diagnosis(); d != nil {
		return resampletext.Caution(r.method(), d, s.bench.Inference())
	}
	return ""
}

// message gives the latest result, in the colour of a warning while a caution stands over the charts.
func (r *resampling) message(s *Screen, p *runHistogram, run int) doc.Message {
	var text string
	switch {
	case r.Wanted == 0:
		text = s.host.Sprintf("Press %s to %s once, or %s for ten.", actProceed, resampletext.Noun(r.method()), actResampleMany)
	case r.isSingle() || run < 0:
	case r.Picked && len(p.Bars) > 0:
		bar := p.Bars[p.Nearest(r.PickedAt)]
		return doc.Message{Text: "This bar holds " + format.Plural(len(bar.Runs), resampletext.Noun(r.method())) +
			". " + resampletext.RunText(p.Summary, run)}
	case len(p.All) < 10:
		text = resampletext.RunText(p.Summary, run)
	default:
		text = r.finding(s, p)
	}
	if s.bench.Study.Edited() && len(p.All) >= 10 {
		text = explain.Join(panel.OnlyIllustrative, text)
	}
	return ui.Either(r.Wanted > 0 && r.caution(s) != "", doc.Warn, doc.Plain).Message(format.Words(text))
}

// remark takes the place of the instructions once the runs have something to add; "" until then.
func (r *resampling) remark(s *Screen) string {
	p := r.currentHistogram(s)
	if p == nil || r.Wanted == 0 {
		return ""
	}
	if r.method() == resample.Shuffle {
		return r.caution(s)
	}
	var split, small string
	if showsSplit(s, p) {
		split = resampletext.SplitText(p.Summary, p.Split)
	}
	if p.Percentiles(s.bench.Level).OK() {
		small = resampletext.SmallText(p.Runs)
	}
	return explain.Join(r.caution(s), cmp.Or(resampletext.UndefinedText(p.Summary), split, small))
}

func (r *resampling) results(s *Screen) []doc.Result {
	results := []doc.Result{{Label: "shuffle p", Figure: "?"}, {Label: "shuffles", Figure: format.Count(r.Landed)}}
	p := r.currentHistogram(s)
	if r.method() == resample.Bootstrap {
		results = []doc.Result{{Label: "percentile interval from", Figure: "?"}, {Label: "to", Figure: "?"}}
	}
	switch {
	case p == nil || len(p.All) == 0:
	case r.method() == resample.Shuffle:
		results[0].Figure = format.Value(stats.Defined(p.P(resample.Tail(r.Tail))), format.P)
	case p.Percentiles(s.bench.Level).OK():
		interval := p.Percentiles(s.bench.Level)
		results[0].Figure, results[1].Figure = resampletext.Show(p.Summary, interval.Low),
			resampletext.Show(p.Summary, interval.High)
	}
	return results
}

func (r *resampling) addFacts(s *Screen, f lesson.Facts) {
	f.Count("resamples", func() int { return r.Landed })
	f.Truth("bar_selected", r.Picked)
	add := func(name string, method resample.Method, form func(float64) string, value func(*runHistogram) float64) {
		f[name] = func() lesson.Fact {
			if r.Landed == 0 || r.method() != method {
				return lesson.Figure(lesson.NoValue(), form)
			}
			figure := func(p *runHistogram) lesson.Fact { return lesson.Figure(stats.Defined(value(p)), form) }
			return lesson.Later(func() *runHistogram { return r.currentHistogram(s) }, figure)()
		}
	}
	tail, level := resample.Tail(r.Tail), s.bench.Level
	add("shuffle_hits", resample.Shuffle, format.Datum, func(p *runHistogram) float64 { return float64(p.Hits(tail)) })
	add("shuffle_p", resample.Shuffle, format.P, func(p *runHistogram) float64 { return p.P(tail) })
	add("bootstrap_low", resample.Bootstrap, format.Number,
		func(p *runHistogram) float64 { return resampletext.Shown(p.Summary, p.Percentiles(level).Low) })
	add("bootstrap_high", resample.Bootstrap, format.Number,
		func(p *runHistogram) float64 { return resampletext.Shown(p.Summary, p.Percentiles(level).High) })
	add("no_slope", resample.Bootstrap, format.Datum, func(p *runHistogram) float64 { return float64(p.Undefined) })
}
