// Package simulate is the screen of seeded experiments.
package simulate

import (
	"fmt"
	"slices"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// simulation is one experiment as it now stands.
type simulation struct {
	// whyNot says why the loaded data do not suit it. Then it is not composed.
	whyNot string
	// instructions say what to do, above the charts.
	instructions string
	controls     []ui.Control
	// proceed is what Enter does, and proceedLabel the footer's word for it.
	proceed      func()
	proceedLabel string
	compose      func(*ui.Body, views.Rect)
	// results are its main figures, for a projector.
	results []doc.Result
	// x and y are the points that can be opened in Explore; nil if there are none yet. If they take a pass over the
	// loaded data, sample gives them instead.
	x, y   []float64
	sample func() (x, y []float64)
}

// The simulations, in the order of their tabs. The last two are of the loaded data.
const (
	dialTab = iota
	guessTab
	coverageTab
	spuriousTab
	lineUpTab
	resampleTab
	tabCount
)

var names = []string{"dial", "guess", "coverage", "spurious", "line-up", "resample"}

// Screen implements [ui.Screen].
type Screen struct {
	bench *workbench.Workbench
	host  *ui.Host
	open  func(*dataset.Dataset)
	state
	lineUpOf  *points.Set // the points that the line-up's round is about
	rounds    job.Memo[roundKey, lineUpRound]
	resampler resampler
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
	s := &Screen{bench: bench, host: host, open: open, state: state{
		Dial:     dial{R: rSteps + 12, Size: 2},
		Guessing: guessing{Guess: rSteps},
		Coverage: coverage{Size: 2, Slope: 5, Level: 3},
		Spurious: spurious{Length: 1},
	}}
	s.Release()
	return s
}

func (s *Screen) shown() simulation {
	return []func() simulation{s.dial, s.guess, s.coverage, s.spurious, s.lineUp, s.resampler.simulation}[s.Current]()
}

func (*Screen) Title() string { return "Simulate" }

// ShowsData implements [ui.DataShower].
func (s *Screen) ShowsData() bool { return s.Current == resampleTab }

type savedState struct {
	State         state `cbor:"state"`
	LineUpCurrent bool  `cbor:"lineUpCurrent"` // its round is about the workbench's points
}

func (s *Screen) State() any {
	saved := savedState{s.state, s.lineUpOf == s.bench.Study.Set}
	saved.State.Coverage.Estimates = slices.Clip(s.Coverage.Estimates)
	return saved
}

func (s *Screen) Adopt(state any) {
	saved := state.(savedState)
	s.state, s.lineUpOf = saved.State, ui.Either(saved.LineUpCurrent, s.bench.Study.Set, nil)
}

// Controls implements [ui.Controlled].
func (s *Screen) Controls() []ui.Control { return s.shown().controls }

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
	onCoverage := func() bool { return s.Current == coverageTab }
	menu.Add(actProceed, "enter space", "Draw, answer or go on", func() { s.shown().proceed() })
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
	for i, name := range names {
		menu.Add(ui.ActionID("simulate-"+name), "", helps[i], func() { s.showView(i) })
	}
	s.resamplingActions(menu)
}

func (s *Screen) showView(i int) {
	s.Current, s.Row.Focus = (i+tabCount)%tabCount, 0
}

// reseed forgets the results and keeps the settings.
func (s *Screen) reseed() {
	s.bench.Seed++
	s.Dial.Draw, s.Guessing, s.LineUp, s.lineUpOf = 0, guessing{Guess: rSteps}, lineUp{}, nil
	s.Coverage.restart()
	s.Spurious.restart()
	s.Resampling.restart()
}

func (s *Screen) exploreSample() {
	shown := s.shown()
	x, y := shown.x, shown.y
	if shown.sample != nil {
		x, y = shown.sample()
	}
	if x == nil {
		s.host.Warnf("There is no sample to open yet; press %s first.", actProceed)
		return
	}
	name := fmt.Sprintf("simulated %s, seed %d", names[s.Current], s.bench.Seed)
	s.open(dataset.FromColumns(name, table.Numbers("x", x), table.Numbers("y", y)))
}

// Animating implements [ui.Animator].
func (s *Screen) Animating() bool {
	return s.Current == coverageTab && s.Coverage.Pending > 0 || s.Current == spuriousTab && s.Spurious.Pending > 0 ||
		s.Current == resampleTab && s.Resampling.Landed < s.Resampling.Wanted
}

// Advance implements [ui.Animator].
func (s *Screen) Advance() {
	switch s.Current {
	case coverageTab:
		s.Coverage.Pending--
		s.drawEstimate()
	case spuriousTab:
		s.searchOn()
	default:
		s.Resampling.advance()
	}
}

func (s *Screen) Compose(body *ui.Body, area views.Rect) {
	shown, next := s.shown(), actNextSimulation.As("next view")
	area = body.AddTabs(area, names, s.Current, s.showView)
	body.Tabs.Note = fmt.Sprint(ui.Either(s.Current < lineUpTab, "simulated", "your data"), ", seed ", s.bench.Seed)
	if shown.whyNot != "" {
		body.Add(s.bench.Refusal(area, shown.whyNot))
		body.Hints = []ui.Hint{next}
		return
	}
	body.Hints = append(ui.ControlHints(shown.controls),
		actProceed.As(shown.proceedLabel), actDrawMany.As("100 times"),
		actResampleMany.As(format.Count(s.Resampling.batch())+" times"),
		next, actExploreSample.As("explore"), actNewSeed.As("rerun"))
	layout := views.NewSimulation(body.Theme, area, ui.Either(s.bench.Shown().Guidance, shown.instructions, ""))
	body.Add(layout.Story)
	shown.compose(body, layout.Charts)
	s.Row.Compose(&body.Layer, layout.Controls, shown.controls)
}

// addBeside lays out a main chart and, if there is room, a second to its right.
func (s *Screen) addBeside(body *ui.Body, area views.Rect, main, second chart.Chart) {
	left, right := views.Beside(area)
	body.Plot(ui.Either(left.W > 0, left, right), main).Count()
	if left.W > 0 || s.bench.IsEnlarged() {
		body.Plot(right, second).Count()
	}
}

// Results implements [ui.Presenter].
func (s *Screen) Results(area views.Rect) []doc.Result {
	if _, _, folded := views.WithCard(area); s.Current == dialTab && !folded && !s.bench.IsEnlarged() {
		return nil // its side panel has them
	}
	return s.shown().results
}

// AddFacts implements [ui.FactSource].
func (s *Screen) AddFacts(f lesson.Sources) {
	estimates, population := s.Coverage.Estimates, s.population()
	facts := lesson.Facts{
		"dial":         lesson.Shown(rAt(s.Dial.R), simtext.TwoDecimals),
		"rounds":       lesson.Count(len(s.Guessing.Record.Truths)),
		"runs":         lesson.Count(len(estimates)),
		"covered":      lesson.Count(sim.CountCovering(estimates)),
		"sample_n":     lesson.Count(population.N),
		"true_slope":   lesson.Number(population.Slope),
		"sample_p":     lesson.None,
		"sample_r2":    lesson.None,
		"tried":        lesson.Count(s.Spurious.Search.Tried),
		"best_r":       lesson.Shown(s.Spurious.Search.R, format.Unit),
		"spotted":      lesson.Count(s.LineUp.Right),
		"resamples":    lesson.Count(s.Resampling.Landed),
		"bar_selected": lesson.Truth(s.Resampling.Picked),
	}
	if len(estimates) > 0 {
		latest := estimates[len(estimates)-1]
		facts["sample_p"] = lesson.Figure(latest.P, format.P)
		facts["sample_r2"] = lesson.Figure(latest.RSquared, format.Number)
	}
	f.Known(facts)
	f.Later("shuffle_hits shuffle_p bootstrap_low bootstrap_high no_slope", s.resampler.facts)
}
