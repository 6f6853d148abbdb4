package simulate

import (
	"cmp"
	"fmt"
	"math"

	tea "github.com/charmbracelet/bubbletea"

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
	made *resample.Runs // with those that have yet to land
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

// currentHistogram is nil while the runs are pending.
func (r *resampler) currentHistogram() *runHistogram {
	runs := r.currentRuns()
	if runs == nil {
		return nil
	}
	key := histogramKey{runs, r.Landed, resample.Statistic(r.Statistic), r.bench.Level}
	return r.counted.Current(r.host.Jobs, key, job.AtOnce, func() *runHistogram {
		landed := runs.First(key.landed)
		return &runHistogram{trustchart.NewHistogram(landed.Summarize(key.statistic)),
			trustchart.Band(landed, key.level), runs}
	})
}

// shownRun is the one on its way, or else the latest of the selected bar or of all; −1 for none.
func (r *resampling) shownRun(p *runHistogram) int {
	switch {
	case r.isSingle():
		return min(r.Wanted, len(p.made.All)) - 1
	case r.Picked && len(p.Bars) > 0:
		inBar := p.Bars[p.Nearest(r.PickedAt)].Runs
		return inBar[len(inBar)-1]
	}
	return len(p.All) - 1
}

func (r *resampler) compose(body *ui.Body, area views.Rect, p *runHistogram) {
	if p == nil {
		done, total, _ := r.runs.Progress()
		body.Add(views.Waiting(area, "Drawing", done, total, r.noun()+"s"))
		body.Hints = []ui.Hint{actStopResampling.As("stop")}
		return
	}
	if r.Landed > 0 {
		body.Caption = fmt.Sprintf("%s Seed %d.", r.finding(p), r.bench.Seed)
	}
	left, right := area.SplitX(ui.Either(area.W < 60, 0, area.W/2))
	if left.W > 0 || r.bench.IsEnlarged() {
		r.addScatter(body, left, p)
	}
	if !r.bench.Shown().Conclusions { // even its axis would give the answer away
		body.Notice(right, "Predict first.")
		return
	}
	bars := body.Plot(right, r.histogram(p))
	body.OnMouse(func(e tea.MouseEvent) {
		if e.Button == tea.MouseButtonLeft && bars.Area.Holds(e.X, e.Y) {
			r.Picked, r.PickedAt = true, bars.View.Centre(bars.Cell(e.X, e.Y)).X
		}
	})
	body.Message = r.message(p)
}

func (r *resampler) addScatter(body *ui.Body, box views.Rect, p *runHistogram) {
	s, runs, run, cost := r.bench.Study, p.made, r.shownRun(p), r.bench.Cost(job.Walk)
	v := trustchart.Resampling{Runs: runs.First(max(len(p.All), run+1)), Run: run, Progress: 1, Band: p.band}
	if run >= 0 {
		draw := func() *resample.Sample { return runs.Sample(run) }
		v.Sample = r.drawn.Current(r.host.Jobs, sampleKey{runs.Setup, run}, cost, draw)
	}
	if t := float64(r.Frame) / moveFrames; r.isSingle() && t < 1 {
		v.Progress = t * t * (3 - 2*t)
	}
	c := v.Scatter(r.bench.Level)
	if _, one := r.bench.Only(); one && (v.Sample == nil || runs.Method == resample.Bootstrap) {
		charts.MarkSelection(&c, s, s.Set, r.bench.Selection(), nil)
	}
	plot := body.Plot(box, c)
	plot.Notes = []string{s.Source.Name + ", " + s.Count(), s.Count()}
	body.Bins.Fill(plot, cost, s, v.Sample, v.Progress)
	r.bench.LetPick(body, plot)
}

// showsSplit reports whether the watched row is worth pointing out: the user selected it, or it parts the runs widely.
func (r *resampler) showsSplit(p *runHistogram) bool {
	selected, _ := r.bench.Only()
	return p.Split != nil && (p.Split.Wide || p.Split.Row == selected.Row)
}

func (r *resampler) histogram(p *runHistogram) chart.Chart {
	var c chart.Chart
	if r.method() == resample.Shuffle {
		c = p.Shuffles(resample.Tail(r.Tail))
	} else {
		c = p.Resamples(r.bench.Inference(), r.showsSplit(p))
	}
	if r.Picked && len(p.Bars) > 0 {
		bar := p.Bars[p.Nearest(r.PickedAt)]
		c.AddMark(chart.Selected, chart.XY{X: bar.Span.Middle(), Y: float64(len(bar.Runs))}, "")
	}
	if fallen := float64(r.Frame-moveFrames) / fallFrames; r.isSingle() && fallen >= 0 {
		v := resampletext.Shown(p.Summary, p.made.Summarize(p.Statistic).Value(r.shownRun(p)))
		if !math.IsNaN(v) {
			c.AddMark(chart.Selected, chart.XY{X: v, Y: c.Y.Range.Max * (1 - fallen*fallen)}, "")
		}
	}
	return c
}

func (r *resampler) finding(p *runHistogram) string {
	if r.method() == resample.Shuffle {
		return resampletext.ShuffleText(p.Summary, resample.Tail(r.Tail))
	}
	return resampletext.IntervalText(p.Summary, r.bench.Inference())
}

func (r *resampler) caution() string {
	if d := r.bench.Diagnosis(); d != nil {
		return resampletext.Caution(r.method(), d, r.bench.Inference())
	}
	return ""
}

// message gives the latest result, in the colour of a warning while a caution stands over the charts.
func (r *resampler) message(p *runHistogram) doc.Message {
	run := r.shownRun(p)
	var text string
	switch {
	case r.Wanted == 0:
		text = r.host.Sprintf("Press %s to %s once, or %s for ten.", actProceed, r.noun(), actResampleMany)
	case r.isSingle() || run < 0:
	case r.Picked && len(p.Bars) > 0:
		bar := p.Bars[p.Nearest(r.PickedAt)]
		return doc.Message{Text: "This bar holds " + format.Plural(len(bar.Runs), r.noun()) +
			". " + resampletext.RunText(p.Summary, run)}
	case len(p.All) < 10:
		text = resampletext.RunText(p.Summary, run)
	default:
		text = r.finding(p)
	}
	if r.bench.Study.Edited() && len(p.All) >= 10 {
		text = explain.Join(panel.OnlyIllustrative, text)
	}
	return ui.Either(r.Wanted > 0 && r.caution() != "", doc.Warn, doc.Plain).Message(format.Words(text))
}

// remark takes the place of the instructions once the runs have something to add; "" until then.
func (r *resampler) remark(p *runHistogram) string {
	if p == nil || r.Wanted == 0 {
		return ""
	}
	if r.method() == resample.Shuffle {
		return r.caution()
	}
	var split, small string
	if r.showsSplit(p) {
		split = resampletext.SplitText(p.Summary, p.Split)
	}
	if p.Percentiles(r.bench.Level).OK() {
		small = resampletext.SmallText(p.Runs)
	}
	return explain.Join(r.caution(), cmp.Or(resampletext.UndefinedText(p.Summary), split, small))
}

func (r *resampler) results(p *runHistogram) []doc.Result {
	results := []doc.Result{{Label: "shuffle p", Figure: "?"}, {Label: "shuffles", Figure: format.Count(r.Landed)}}
	if r.method() == resample.Bootstrap {
		results = []doc.Result{{Label: "percentile interval from", Figure: "?"}, {Label: "to", Figure: "?"}}
	}
	switch {
	case p == nil || len(p.All) == 0:
	case r.method() == resample.Shuffle:
		results[0].Figure = format.Value(stats.Defined(p.P(resample.Tail(r.Tail))), format.P)
	case p.Percentiles(r.bench.Level).OK():
		interval := p.Percentiles(r.bench.Level)
		results[0].Figure, results[1].Figure = resampletext.Show(p.Summary, interval.Low),
			resampletext.Show(p.Summary, interval.High)
	}
	return results
}

func (r *resampler) facts() lesson.Facts {
	if r.Landed == 0 {
		return lesson.Facts{}
	}
	p := r.currentHistogram()
	if p == nil {
		return nil
	}
	if tail := resample.Tail(r.Tail); r.method() == resample.Shuffle {
		return lesson.Facts{
			"shuffle_hits": lesson.Shown(float64(p.Hits(tail)), format.Datum),
			"shuffle_p":    lesson.Shown(p.P(tail), format.P),
		}
	}
	interval := p.Percentiles(r.bench.Level)
	return lesson.Facts{
		"bootstrap_low":  lesson.Number(resampletext.Shown(p.Summary, interval.Low)),
		"bootstrap_high": lesson.Number(resampletext.Shown(p.Summary, interval.High)),
		"no_slope":       lesson.Shown(float64(p.Undefined), format.Datum),
	}
}
