package simulate

import (
	"context"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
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

// resamplingWork is what is worked out from that.
type resamplingWork struct {
	runs      job.Memo[runsKey, *resample.Runs]
	counted   job.Memo[histogramKey, *runHistogram]
	sample    job.Memo[sampleKey, *resample.Sample]
	bins      job.Bins[sampleClouds]
	histogram *views.Plot
	scatter   *views.Plot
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

func (*resampling) name() string { return "resample" }

func (r *resampling) method() resample.Method { return resample.Method(r.Method) }

func (r *resampling) proceedLabel() string { return resampletext.Noun(r.method()) + " once" }

func (r *resampling) restart() { r.Wanted, r.Landed, r.Frame, r.Picked = 0, 0, 0, false }

func (r *resampling) whyNot(s *Screen) string {
	if err := resampletext.Check(s.bench.Study, 1, s.maxDraws()); err != nil {
		return err.Error()
	}
	return ""
}

func (r *resampling) instructions(s *Screen) string {
	return explain.Join(s.bench.Study.UnadjustedText(), r.guidance(s))
}

func (r *resampling) guidance(s *Screen) string {
	if remark := r.remark(s); remark != "" {
		return remark
	}
	if r.method() == resample.Shuffle {
		return "If x and y had no link, any y could go with any x. Shuffle them: " +
			"how often does chance alone match your data?"
	}
	if s.bench.Inference().Method == stats.Cluster {
		return "Draw as many whole clusters again from your data, with replacement. " +
			"How much does the line vary from one resample to the next?"
	}
	return "Draw as many rows again from your data, with replacement. " +
		"How much does the line vary from one resample to the next?"
}

// batch is ten runs, and after those a thousand.
func (r *resampling) batch() int {
	if r.Wanted < 10 {
		return 10
	}
	return 1000
}

func (r *resampling) proceed(s *Screen) { r.draw(s, 1) }

func (s *Screen) maxDraws() int { return s.bench.Limits.People * limitedResamples }

// allowed is the most runs that the data can have now.
func (r *resampling) allowed(s *Screen) int {
	draws := resample.MaxDraws
	if s.maxDraws() > 0 {
		draws = s.maxDraws()
	}
	return min(maxResamples, draws/max(1, s.bench.Study.Fit.N))
}

func (r *resampling) draw(s *Screen, count int) {
	if s.host.Refuse(r.whyNot(s)) {
		return
	}
	most := r.allowed(s)
	if r.Wanted >= most {
		s.host.Refuse(s.host.Sprintf("these data get at most %s here; press %s to start again", format.Plural(most, resampletext.Noun(r.method())), actNewSeed))
		return
	}
	if r.isSingle() { // one still on its way lands at once
		r.Landed++
	}
	r.Wanted, r.Frame, r.Picked = min(r.Wanted+count, most), 0, false
	if !s.bench.Cost(job.Sort).Quick() {
		r.Landed = r.Wanted
	}
}

func (r *resampling) running() bool { return r.Landed < r.Wanted }

// advance shows a single run in full, ten one after another, and more ever faster.
func (r *resampling) advance(*Screen) {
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
func (r *resampling) currentRuns(s *Screen) *resample.Runs {
	bench, work := s.bench, &s.resampled
	key := runsKey{resample.Setup{Study: &bench.Study.Study, Method: r.method(), Seed: bench.Seed, Watched: -1},
		min(r.Wanted, r.allowed(s))}
	if p, one := bench.Only(); one && r.method() == resample.Bootstrap {
		key.setup.Watched = p.Row
	}
	if r.whyNot(s) != "" {
		return nil
	}
	earlier, toDo := work.runs.Last(), key.count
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
	return job.Fresh(work.runs.Run(s.host.Jobs, key, cost, draw))
}

// Release drops the copies of the data that resampling holds. The runs are made again from their seed.
func (s *Screen) Release() { s.resampled = resamplingWork{} }

// ReportPart implements [ui.Reporter]. A report has both methods, each with as many runs as are on show.
func (s *Screen) ReportPart() ui.ReportPart {
	r := &s.Resampling
	count := min(r.Landed, r.allowed(s))
	if s.shown() != r || count == 0 || resampletext.Check(s.bench.Study, count, s.maxDraws()) != nil {
		return nil
	}
	setup, earlier := resample.Setup{Study: &s.bench.Study.Study, Seed: s.bench.Seed, Watched: -1},
		s.resampled.runs.Last()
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

// isWaiting reports whether runs have been asked for that are not yet made.
func (r *resampling) isWaiting(s *Screen) bool { return r.Wanted > 0 && s.resampled.runs.Running() }

// stop gives up the runs that are not yet made.
func (r *resampling) stop(s *Screen) {
	made := 0
	if last := s.resampled.runs.Last(); last != nil && last.Study == &s.bench.Study.Study {
		made = len(last.All)
	}
	r.Wanted, r.Landed = min(r.Wanted, made), min(r.Landed, made)
}

func (r *resampling) controls(s *Screen) []ui.Control {
	plain := func(name string) string { return name }
	unpick := func() { r.Picked = false }
	all := []ui.Control{
		ui.Among("method", &r.Method, []string{"shuffle", "bootstrap"}, plain).Then(r.restart),
		ui.Among("of", &r.Statistic, []string{"slope", "r"}, plain).Then(unpick),
	}
	if r.method() == resample.Shuffle {
		all = append(all, ui.Among("tail", &r.Tail, []string{"both", "above", "below"}, plain))
	}
	if p := r.currentHistogram(s); p != nil && len(p.Bars) > 0 {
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
	show := func(i int) string {
		if i == 0 {
			return "none"
		}
		return fmt.Sprint(i)
	}
	pick := func() { r.Picked, r.PickedAt = at > 0, h.Bars[max(0, at-1)].Span.Middle() }
	return ui.Control{Label: "bar", At: &at, Count: len(h.Bars) + 1, Show: show, Changed: pick}
}

// mouse selects a bar of the histogram, or a row of the data.
func (r *resampling) mouse(s *Screen, e tea.MouseEvent) {
	if p := s.resampled.histogram; p != nil && e.Button == tea.MouseButtonLeft && p.Area.Holds(e.X, e.Y) {
		r.Picked, r.PickedAt = true, p.View.Centre(p.Cell(e.X, e.Y)).X
		return
	}
	s.bench.PickOn(s.resampled.scatter, e)
}

func (s *Screen) resamplingActions(menu ui.Menu) {
	r := &s.Resampling
	shown := func() bool { return s.shown() == r }
	goTo := func(method resample.Method) func() {
		return func() {
			if r.method() != method {
				r.Method = int(method)
				r.restart()
			}
			s.showView(len(s.all()) - 1)
		}
	}
	menu.When(shown).Add(actResampleMany, "m", "Resample ten times, and then a thousand", func() { r.draw(s, r.batch()) })
	menu.When(func() bool { return shown() && r.isWaiting(s) }).Add(actStopResampling, "esc", "Stop resampling", func() { r.stop(s) })
	menu.Add("shuffle", "", "Shuffle your data: could chance give this slope?", goTo(resample.Shuffle))
	menu.Add("bootstrap", "", "Bootstrap your data: how much could the slope vary?", goTo(resample.Bootstrap))
}
