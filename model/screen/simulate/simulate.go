// Package simulate is the screen of seeded experiments.
package simulate

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/stats"
	"fulcrum/views"
)

// simulation is one experiment. Its exported fields are part of the screen's state.
type simulation interface {
	name() string
	controls(*Screen) []ui.Control
	// proceed is what Enter does, and proceedLabel the footer's word for it.
	proceed(*Screen)
	proceedLabel() string
	// instructions say what to do, above the charts.
	instructions(*Screen) string
	compose(s *Screen, body *ui.Body, area views.Rect)
	// results are its main figures, for a projector.
	results(*Screen) []doc.Result
	// sample is the points that can be opened in Explore; nil if there are none yet.
	sample(*Screen) (x, y []float64)
	// restart forgets the results and keeps the settings.
	restart()
}

// runner is a simulation that can draw samples by itself.
type runner interface {
	running() bool
	advance(*Screen)
}

// dataUser is a simulation on the loaded data, which may not suit it.
type dataUser interface {
	// whyNot is "" if they do.
	whyNot(*Screen) string
}

// Screen implements [ui.Screen].
type Screen struct {
	bench *workbench.Workbench
	host  *ui.Host
	open  func(*dataset.Dataset)
	state
	tabs      views.Tabs
	resampled resamplingWork
}

// state can be copied, since no slice in it is changed in place.
type state struct {
	Row     ui.ControlRow `cbor:"row"`
	Current int           `cbor:"current"`

	Dial       dial       `cbor:"dial"`
	Guessing   guessing   `cbor:"guessing"`
	Coverage   coverage   `cbor:"coverage"`
	Spurious   spurious   `cbor:"spurious"`
	LineUp     lineUp     `cbor:"lineUp"`
	Resampling resampling `cbor:"resampling"`
}

// New makes the screen. open shows a sample in Explore.
func New(bench *workbench.Workbench, host *ui.Host, open func(*dataset.Dataset)) *Screen {
	return &Screen{bench: bench, host: host, open: open, state: state{
		Dial:     dial{R: rSteps + 12, Size: 2},
		Guessing: guessing{Guess: rSteps},
		Coverage: coverage{Size: 2, Slope: 5, Level: 3},
		Spurious: spurious{Length: 1},
	}}
}

func (s *Screen) all() []simulation {
	return []simulation{&s.Dial, &s.Guessing, &s.Coverage, &s.Spurious, &s.LineUp, &s.Resampling}
}

func (s *Screen) shown() simulation { return s.all()[s.Current] }

func (*Screen) Title() string { return "Simulate" }

// ShowsData implements [ui.DataShower].
func (s *Screen) ShowsData() bool { return s.shown() == &s.Resampling }

type savedState struct {
	State         state `cbor:"state"`
	LineUpCurrent bool  `cbor:"lineUpCurrent"` // its round is about the workbench's points
}

func (s *Screen) State() any {
	saved := savedState{s.state, s.LineUp.of == s.bench.Study.Set}
	saved.State.Coverage.Estimates = slices.Clip(s.Coverage.Estimates)
	saved.State.LineUp.of = nil
	return saved
}

func (s *Screen) Adopt(state any) {
	saved := state.(savedState)
	s.state = saved.State
	if saved.LineUpCurrent {
		s.LineUp.of = s.bench.Study.Set
	}
}

// Controls implements [ui.Controlled].
func (s *Screen) Controls() []ui.Control { return s.shown().controls(s) }

// The actions that hints and sentences name.
const (
	actDrawMany       ui.ActionID = "draw-many"
	actExploreSample  ui.ActionID = "explore-sample"
	actNewSeed        ui.ActionID = "new-seed"
	actNextSimulation ui.ActionID = "next-simulation"
	actResampleMany   ui.ActionID = "resample-many"
	actStopResampling ui.ActionID = "stop-resampling"
	actProceed        ui.ActionID = "proceed"
)

func (s *Screen) Actions(menu ui.Menu) {
	onCoverage := func() bool { return s.shown() == &s.Coverage }
	menu.Add(actProceed, "enter space", "Draw, answer or go on", func() { s.shown().proceed(s) })
	menu.When(onCoverage).Add(actDrawMany, "m", "Draw a hundred samples", func() { s.Coverage.Pending += 100 })
	s.Row.Declare(menu, s)
	menu.Add(actNextSimulation, "tab", "The next simulation", func() { s.showView(s.Current + 1) })
	menu.Add("previous-simulation", "shift-tab", "The previous simulation", func() { s.showView(s.Current - 1) })
	menu.Add(actNewSeed, "r", "Rerun with the next seed", s.reseed)
	menu.Add(actExploreSample, "e", "Open this sample in Explore", s.exploreSample)
	helps := []string{
		"Dial: see what each r looks like", "Guess: a game of guessing r",
		"Coverage: how often an interval holds the true slope",
		"Spurious: find a high r between unrelated series", "Line-up: spot your residual plot among random ones",
		"Resample: shuffle or bootstrap your data",
	}
	for i, one := range s.all() {
		menu.Add(ui.ActionID("simulate-"+one.name()), "", helps[i], func() { s.showView(i) })
	}
	s.resamplingActions(menu)
}

func (s *Screen) showView(i int) {
	count := len(s.all())
	s.Current, s.Row.Focus = (i+count)%count, 0
}

func (s *Screen) reseed() {
	s.bench.Seed++
	for _, one := range s.all() {
		one.restart()
	}
}

func (s *Screen) exploreSample() {
	x, y := s.shown().sample(s)
	if x == nil {
		s.host.Warnf("There is no sample to open yet; press %s first.", actProceed)
		return
	}
	name := fmt.Sprintf("simulated %s, seed %d", s.shown().name(), s.bench.Seed)
	s.open(dataset.FromColumns(name, table.Numbers("x", x), table.Numbers("y", y)))
}

// Animating implements [ui.Animator].
func (s *Screen) Animating() bool {
	r, ok := s.shown().(runner)
	return ok && r.running()
}

// Advance implements [ui.Animator].
func (s *Screen) Advance() { s.shown().(runner).advance(s) }

func (s *Screen) Compose(body *ui.Body, area views.Rect) {
	shown := s.shown()
	user, usesData := shown.(dataUser)
	top, rest := area.SplitY(1)
	s.tabs = views.Tabs{Box: top, Active: s.Current, Note: fmt.Sprintf("simulated, seed %d", s.bench.Seed)}
	if usesData {
		s.tabs.Note = fmt.Sprintf("your data, seed %d", s.bench.Seed)
	}
	for _, one := range s.all() {
		s.tabs.Names = append(s.tabs.Names, one.name())
	}
	next := actNextSimulation.As("next view")
	if usesData && user.whyNot(s) != "" {
		s.resampled.scatter, s.resampled.histogram, s.LineUp.boxes = nil, nil, nil
		body.Add(s.tabs, s.bench.Refusal(rest, user.whyNot(s)))
		body.Hints = []ui.Hint{next}
		return
	}
	body.Hints = append(ui.ControlHints(s.Controls()),
		actProceed.As(shown.proceedLabel()), actDrawMany.As("100 times"),
		actResampleMany.As(format.Count(s.Resampling.batch())+" times"),
		next, actExploreSample.As("explore"), actNewSeed.As("rerun"))
	var instructions string
	if s.bench.Shown().Guidance {
		instructions = shown.instructions(s)
	}
	layout := views.NewSimulation(s.host.Theme, rest, instructions)
	body.Add(s.tabs, layout.Story)
	shown.compose(s, body, layout.Charts)
	body.Add(s.Row.Compose(layout.Controls, s.Controls()))
}

// Caption implements [ui.Captioner], so that a saved figure of resampling gives its result and its seed.
func (s *Screen) Caption() (string, bool) {
	r := &s.Resampling
	if s.shown() != r || r.currentHistogram(s) == nil || r.Landed == 0 {
		return "", false
	}
	return fmt.Sprintf("%s Seed %d.", r.finding(s, r.currentHistogram(s)), s.bench.Seed), true
}

// addBeside lays out a main chart and, if there is room, a second to its right.
func (s *Screen) addBeside(body *ui.Body, area views.Rect, main, second chart.Chart) {
	left, right := views.Beside(area)
	narrow := left.W == 0
	if narrow {
		left = right
	}
	body.Add(body.Plot(left, main).Count())
	if !narrow || s.bench.IsEnlarged() {
		body.Add(body.Plot(right, second).Count())
	}
}

// Results implements [ui.Presenter].
func (s *Screen) Results(area views.Rect) []doc.Result {
	if _, _, folded := views.WithCard(area); s.shown() == &s.Dial && !folded && !s.bench.IsEnlarged() {
		// Its side panel has them.
		return nil
	}
	return s.shown().results(s)
}

func (s *Screen) Mouse(e tea.MouseEvent) {
	if i, ok := s.tabs.At(e.X, e.Y); ok && ui.IsClick(e) {
		s.showView(i)
	} else if s.shown() == &s.LineUp && ui.IsClick(e) {
		s.LineUp.click(s, e)
	} else if s.shown() == &s.Resampling {
		s.Resampling.mouse(s, e)
	}
	s.Row.Mouse(s.host.Theme, e, s.Controls())
}

// AddFacts implements [ui.FactSource].
func (s *Screen) AddFacts(f lesson.Facts) {
	s.Resampling.addFacts(s, f)
	estimates, population := s.Coverage.Estimates, s.Coverage.population(s)
	latest := sim.Estimate{P: lesson.NoValue(), RSquared: lesson.NoValue()}
	if len(estimates) > 0 {
		latest = estimates[len(estimates)-1]
	}
	f.Figure("dial", simtext.TwoDecimals, func() stats.Value { return stats.Defined(rAt(s.Dial.R)) })
	f.Count("rounds", func() int { return len(s.Guessing.Record.Truths) })
	f.Count("runs", func() int { return len(estimates) })
	f.Count("covered", func() int { return sim.CountCovering(estimates) })
	f.Count("sample_n", func() int { return population.N })
	f.Figure("true_slope", format.Number, func() stats.Value { return stats.Defined(population.Slope) })
	f.Figure("sample_p", format.P, func() stats.Value { return latest.P })
	f.Figure("sample_r2", format.Number, func() stats.Value { return latest.RSquared })
	f.Count("tried", func() int { return s.Spurious.Search.Tried })
	f.Figure("best_r", format.Unit, func() stats.Value { return stats.Defined(s.Spurious.Search.R) })
	f.Count("spotted", func() int { return s.LineUp.Right })
}
