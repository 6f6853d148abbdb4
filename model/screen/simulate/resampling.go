package simulate

import (
	"context"
	"fmt"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/stats"
	"fulcrum/views"
)

// resampling shuffles or bootstraps the loaded data. It holds only counts: the runs follow from the
// seed, so an edit makes them again on the new points, and each follower makes their own.
type resampling struct {
	Method    int `cbor:"method"` // places in the controls' lists
	Statistic int `cbor:"statistic"`
	Tail      int `cbor:"tail"`
	// Wanted is the runs asked for, and Landed those of them that are in the histogram.
	Wanted int `cbor:"wanted"`
	Landed int `cbor:"landed"`
	Frame  int `cbor:"frame"` // of a single run on its way
	// Picked says that a bar is selected: the one nearest PickedAt.
	Picked   bool    `cbor:"picked"`
	PickedAt float64 `cbor:"pickedAt"`
}

// resampler works out the runs that a resampling asks for.
type resampler struct {
	*resampling
	bench *workbench.Workbench
	host  *ui.Host

	runs    job.Memo[runsKey, *resample.Runs]
	counted job.Memo[histogramKey, *runHistogram]
	drawn   job.Memo[sampleKey, *resample.Sample]
}

type runsKey struct {
	setup resample.Setup
	count int
}

const (
	maxResamples = 10_000
	// A limit on people bounds the rows drawn in all, at so many runs of that size.
	limitedResamples = 2000

	// A single run's points move, and then its figure falls.
	moveFrames, fallFrames = 20, 12
)

func (r *resampling) method() resample.Method { return resample.Method(r.Method) }

func (r *resampling) restart() { r.Wanted, r.Landed, r.Frame, r.Picked = 0, 0, 0, false }

func (r *resampling) noun() string { return resampletext.Noun(r.method()) }

func (r *resampler) simulation() simulation {
	p := r.currentHistogram()
	return simulation{
		whyNot:       r.whyNot(),
		instructions: explain.Join(r.bench.Study.UnadjustedText(), r.guidance(p)),
		controls:     r.controls(p),
		proceed:      func() { r.draw(1) }, proceedLabel: r.noun() + " once",
		results: r.results(p),
		sample: func() (x, y []float64) {
			if p == nil || r.shownRun(p) < 0 {
				return nil, nil
			}
			return p.made.Sample(r.shownRun(p)).Points()
		},
		compose: func(body *ui.Body, area views.Rect) { r.compose(body, area, p) },
	}
}

func (r *resampler) whyNot() string {
	if err := resampletext.Check(r.bench.Study, 1, r.maxDraws()); err != nil {
		return err.Error()
	}
	return ""
}

func (r *resampler) guidance(p *runHistogram) string {
	if remark := r.remark(p); remark != "" {
		return remark
	}
	if r.method() == resample.Shuffle {
		return "If x and y had no link, any y could go with any x. Shuffle them: " +
			"how often does chance alone match your data?"
	}
	return "Draw as many " + ui.Either(r.bench.Inference().Method == stats.Cluster, "whole clusters", "rows") +
		" again from your data, with replacement. How much does the line vary from one resample to the next?"
}

// batch is ten runs, and after those a thousand.
func (r *resampling) batch() int {
	if r.Wanted < 10 {
		return 10
	}
	return 1000
}

func (r *resampler) maxDraws() int { return r.bench.Limits.People * limitedResamples }

// allowed is the most runs that the data can have now.
func (r *resampler) allowed() int {
	draws := resample.MaxDraws
	if r.maxDraws() > 0 {
		draws = r.maxDraws()
	}
	return min(maxResamples, draws/max(1, r.bench.Study.Fit.N))
}

func (r *resampler) draw(count int) {
	if r.host.Refuse(r.whyNot()) {
		return
	}
	most := r.allowed()
	if r.Wanted >= most {
		r.host.Refuse(r.host.Sprintf("these data get at most %s here; press %s to start again",
			format.Plural(most, r.noun()), actNewSeed))
		return
	}
	if r.isSingle() { // one still on its way lands at once
		r.Landed++
	}
	r.Wanted, r.Frame, r.Picked = min(r.Wanted+count, most), 0, false
	if !r.bench.Cost(job.Sort).Quick() {
		r.Landed = r.Wanted
	}
}

// advance shows a single run in full, ten one after another, and more ever faster.
func (r *resampling) advance() {
	r.Frame++
	switch {
	case r.isSingle() && r.Frame < moveFrames+fallFrames:
		return
	case r.Wanted-r.Landed <= 10 && r.Landed < 20 && r.Frame < 4:
		return
	}
	r.Landed, r.Frame = min(r.Wanted, r.Landed+1+r.Landed/20*3), 0
	if r.isSingle() { // the last of many is not a single one
		r.Landed++
	}
}

// isSingle reports whether one run is on its way by itself.
func (r *resampling) isSingle() bool { return r.Wanted-r.Landed == 1 }

// currentRuns is nil while they are pending, or if the data cannot be resampled.
func (r *resampler) currentRuns() *resample.Runs {
	bench := r.bench
	key := runsKey{resample.Setup{Study: &bench.Study.Study, Method: r.method(), Seed: bench.Seed, Watched: -1},
		min(r.Wanted, r.allowed())}
	if p, one := bench.Only(); one && r.method() == resample.Bootstrap {
		key.setup.Watched = p.Row
	}
	if r.whyNot() != "" {
		return nil
	}
	earlier, toDo := r.runs.Last(), key.count
	if earlier != nil && earlier.Setup == key.setup {
		toDo -= len(earlier.All)
	}
	cost := job.AtOnce
	if key.count > 0 {
		cost = max(bench.Cost(job.Walk), job.Draw.Times(toDo*bench.Study.Fit.N))
	}
	draw := func(ctx context.Context, progress job.Progress) (*resample.Runs, error) {
		return resample.Draw(ctx, key.setup, key.count, earlier, progress) // it is within the limits
	}
	return job.Fresh(r.runs.Run(r.host.Jobs, key, cost, draw))
}

// Release drops the copies of the data that resampling holds. The runs are made again from their seed.
func (s *Screen) Release() {
	s.resampler = resampler{resampling: &s.Resampling, bench: s.bench, host: s.host}
}

// ReportPart implements [ui.Reporter]. A report has both methods, each with as many runs as are on show.
func (s *Screen) ReportPart() ui.ReportPart {
	r := &s.resampler
	count := min(r.Landed, r.allowed())
	if !s.ShowsData() || count == 0 || resampletext.Check(s.bench.Study, count, r.maxDraws()) != nil {
		return nil
	}
	setup, earlier := resample.Setup{Study: &s.bench.Study.Study, Seed: s.bench.Seed, Watched: -1}, r.runs.Last()
	return func(ctx context.Context, options *report.Options) error {
		var both [2]*resample.Runs
		for _, setup.Method = range []resample.Method{resample.Shuffle, resample.Bootstrap} {
			runs, err := resample.Draw(ctx, setup, count, earlier, func(int64, int64) {})
			if err != nil {
				return err
			}
			both[setup.Method] = runs
		}
		options.Resampling = &resample.Pair{Shuffles: both[resample.Shuffle], Resamples: both[resample.Bootstrap]}
		return nil
	}
}

// stop gives up the runs that are not yet made.
func (r *resampler) stop() {
	made := 0
	if last := r.runs.Last(); last != nil && last.Study == &r.bench.Study.Study {
		made = len(last.All)
	}
	r.Wanted, r.Landed = min(r.Wanted, made), min(r.Landed, made)
}

func (r *resampler) controls(p *runHistogram) []ui.Control {
	unpick := func() { r.Picked = false }
	all := []ui.Control{
		ui.Words("method", &r.Method, "shuffle", "bootstrap").Then(r.restart),
		ui.Words("of", &r.Statistic, "slope", "r").Then(unpick),
	}
	if r.method() == resample.Shuffle {
		all = append(all, ui.Words("tail", &r.Tail, "both", "above", "below"))
	}
	if p != nil && len(p.Bars) > 0 {
		all = append(all, r.barControl(p.Histogram))
	}
	return all
}

// barControl steps through the bars, with none before the first.
func (r *resampling) barControl(h *trustchart.Histogram) ui.Control {
	at := 0
	if r.Picked {
		at = h.Nearest(r.PickedAt) + 1
	}
	show := func(i int) string { return ui.Either(i == 0, "none", fmt.Sprint(i)) }
	pick := func() { r.Picked, r.PickedAt = at > 0, h.Bars[max(0, at-1)].Span.Middle() }
	return ui.Control{Label: "bar", At: &at, Count: len(h.Bars) + 1, Show: show, Changed: pick}
}

func (s *Screen) resamplingActions(menu ui.Menu) {
	r := &s.resampler
	goTo := func(method resample.Method) func() {
		return func() {
			if r.method() != method {
				r.Method = int(method)
				r.restart()
			}
			s.showView(resampleTab)
		}
	}
	menu.When(s.ShowsData).Add(actResampleMany, "m", "Resample ten times, and then a thousand",
		func() { r.draw(r.batch()) })
	menu.When(func() bool { return s.ShowsData() && r.Wanted > 0 && r.runs.Running() }).Add(actStopResampling, "esc",
		"Stop resampling", r.stop)
	menu.Add("shuffle", "", "Shuffle your data: could chance give this slope?", goTo(resample.Shuffle))
	menu.Add("bootstrap", "", "Bootstrap your data: how much could the slope vary?", goTo(resample.Bootstrap))
}
