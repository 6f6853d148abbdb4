// Package mean is regression to the mean: an experiment on simulated people or on the user's data, before and after,
// and a league table.
package mean

import (
	"slices"
	"strconv"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

// Screen implements [ui.Screen].
type Screen struct {
	bench *workbench.Workbench
	host  *ui.Host
	state

	group     job.Memo[sim.GroupKey, *sim.Group]
	estimates job.Memo[sim.TrialSetup, *sim.Estimates]
	answer    job.Memo[changeKey, *answer]
	league    job.Memo[leagueKey, *ranked]
	laters    job.Memo[*explain.Study, []int]
	dragging  bool // the cut-off
}

type state struct {
	Row    ui.ControlRow `cbor:"row"`
	Stage  sim.Stage     `cbor:"stage"`
	Frame  int           `cbor:"frame"` // of the stage's animation
	OnData bool          `cbor:"onData"`
	InSD   bool          `cbor:"inSD"`
	Change changeState   `cbor:"change"`
	League leagueState   `cbor:"league"`
	// The user's guess in standard deviations, and the first mean of the group that it was about.
	Guessed    float64 `cbor:"guessed"`
	GuessedFor float64 `cbor:"guessedFor"`
	HasGuess   bool    `cbor:"hasGuess"` // the user has turned the guess from where it starts
	// Places in the controls' lists.
	Rho         int `cbor:"rho"`
	People      int `cbor:"people"`
	TrialPeople int `cbor:"trialPeople"`
	Share       int `cbor:"share"`
	Rows        int `cbor:"rows"`
	End         int `cbor:"end"`
	Story       int `cbor:"story"`
	Effect      int `cbor:"effect"`
	Guess       int `cbor:"guess"`
}

const (
	stageFrames = 45
	usualRho    = 14 // twentieths
	// A guess is up to this many tenths of a standard deviation to either side of no change.
	guessReach = 30
)

var shares = []float64{0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.33, 0.5}

// New makes the screen.
func New(bench *workbench.Workbench, host *ui.Host) *Screen {
	return &Screen{bench: bench, host: host, state: state{Rho: usualRho, People: 1, TrialPeople: 3,
		Share: 2, Rows: 4, Guess: guessReach}}
}

func (*Screen) Title() string { return "Retest" }

func (*Screen) ID() ui.ScreenID { return ui.Retest }

func (m *Screen) State() any { return m.state }

func (m *Screen) Adopt(saved any) { m.state = saved.(state) }

// Release drops every row's scores.
func (m *Screen) Release() {
	m.group.Forget()
	m.answer.Forget()
	m.league.Forget()
	m.laters.Forget()
}

// ShowsData implements [ui.DataShower].
func (m *Screen) ShowsData() bool { return m.OnData }

func (m *Screen) stages() []sim.Stage {
	if m.OnData {
		return []sim.Stage{sim.StageChoose, sim.StageGuess, sim.StageRetest, sim.StageBackwards}
	}
	var all []sim.Stage
	for stage := range sim.StageCount {
		all = append(all, stage)
	}
	return all
}

// stepCount counts the stages and, on the user's data, before and after.
func (m *Screen) stepCount() int {
	if m.OnData {
		return len(m.stages()) + 1
	}
	return len(m.stages())
}

// step is the one on show, from 0.
func (m *Screen) step() int {
	if m.view() == beforeAfter {
		return len(m.stages())
	}
	return slices.Index(m.stages(), m.Stage)
}

// The actions that hints and sentences name.
const (
	actNewSeed       ui.ActionID = "new-seed"
	actNextStage     ui.ActionID = "next-stage"
	actOwnData       ui.ActionID = "own-data"
	actPreviousStage ui.ActionID = "previous-stage"
	actStandardise   ui.ActionID = "standardise"
)

func (m *Screen) Actions(menu ui.Menu) {
	menu.Add(actNextStage, "enter space pgdn n", "Go on to the next step", func() { m.turn(1) })
	menu.Add(actPreviousStage, "b pgup N", "Go back a step", func() { m.turn(-1) })
	m.Row.Declare(menu, m)
	menu.When(func() bool { return !m.OnData }).Add(actNewSeed, "r", "Rerun with the next seed, and so other people",
		m.reseed)
	menu.Add(actOwnData, "D", "Use the loaded data, or simulated people", m.toggleData)
	menu.When(m.in(experiment)).Add(actStandardise, "z", "Show standard deviations, or the original units",
		ui.Toggle(&m.InSD))
	for stage := range sim.StageCount {
		isOne := func() bool { return slices.Contains(m.stages(), stage) }
		menu.When(isOne).Add(ui.ActionID("stage-"+simtext.StageID(stage)), "",
			"Go to the step: "+simtext.StageTitle(stage), func() { m.enter(stage) })
	}
	m.viewActions(menu)
	m.changeActions(menu)
	m.leagueActions(menu)
}

func (m *Screen) reseed() {
	m.bench.Seed++
	m.Frame = 0
}

func (m *Screen) toggleData() {
	m.OnData = !m.OnData
	m.enter(m.stages()[0])
}

func (m *Screen) turn(by int) {
	if m.view() == leagueTable {
		m.League.Step, m.Frame = max(0, m.League.Step+leagueStep(by))%leagueSteps, 0
		return
	}
	if g := m.currentGroup(); m.Stage == sim.StageGuess && g != nil {
		m.Guessed, m.GuessedFor = guessAt(g, m.Guess), g.ChosenBy
	}
	if at := max(0, m.step()+by) % m.stepCount(); at < len(m.stages()) {
		m.enter(m.stages()[at])
	} else {
		m.show(beforeAfter)
	}
}

func (m *Screen) enter(stage sim.Stage) {
	if stage <= sim.StageChoose {
		m.Guess, m.GuessedFor, m.HasGuess = guessReach, 0, false
	}
	if stage == sim.StageRemedy && m.Stage == sim.StagePlay {
		// Wherever r was left, the trial needs both skill and luck.
		m.Rho = usualRho
	}
	m.Stage, m.Frame, m.Row.Focus, m.Change.Shown, m.League.Shown = stage, 0, 0, false, false
}

// guessAt is a setting of the guess, in standard deviations.
func guessAt(g *sim.Group, setting int) float64 { return g.ChosenBy + float64(setting-guessReach)/10 }

// shownGuess is the guess being made, or the one that this retest answers; else nil.
func (m *Screen) shownGuess(g *sim.Group) *float64 {
	switch {
	case m.Stage == sim.StageGuess:
		return new(guessAt(g, m.Guess))
	case m.Stage == sim.StageRetest && m.HasGuess && m.GuessedFor == g.ChosenBy:
		return new(m.Guessed)
	}
	return nil
}

// Animating implements [ui.Animator].
func (m *Screen) Animating() bool {
	moves := m.view() == experiment && m.Stage >= sim.StageRetest && m.Stage != sim.StagePlay ||
		m.view() == leagueTable && m.League.Step == stepForecasts
	return m.Frame < stageFrames && moves && m.cost().Quick()
}

// Advance implements [ui.Animator].
func (m *Screen) Advance() { m.Frame++ }

func (m *Screen) cost() job.Cost {
	if !m.OnData {
		return job.AtOnce
	}
	return m.bench.Cost(job.Walk)
}

// progress runs from 0 to 1 through the stage's animation, after a pause, easing in and out.
func (m *Screen) progress() float64 {
	if !m.Animating() {
		return 1
	}
	const pause = 8
	t := max(0, float64(m.Frame-pause)/(stageFrames-pause))
	return t * t * (3 - 2*t)
}

func (m *Screen) sizes() []int { return m.bench.Limits.Sizes(100, 200, 500, 1000, 2000, 5000) }

// retest is the experiment as the controls have it.
func (m *Screen) retest() simtext.Retest {
	r := simtext.Retest{Retest: sim.Retest{Stage: m.Stage}, Story: simtext.Stories()[m.Story], InSD: m.InSD}
	r.Effect, r.Seed = float64(m.Effect)/10, m.bench.Seed
	r.Design = sim.Design{Rho: float64(m.Rho) / 20, Share: shares[m.Share], Bottom: m.End == 1}
	sizes, people := m.sizes(), m.People
	if m.Stage.InTrial() {
		people, r.Design.Bottom = m.TrialPeople, r.Story.LowIsBad
	}
	r.Design.People = sizes[min(people, len(sizes)-1)]
	if m.OnData {
		r.Study, r.Rows = &m.bench.Study.Study, m.Rows+1
	}
	return r
}

// currentGroup is nil while it is pending, or if the user's data have no r.
func (m *Screen) currentGroup() *sim.Group {
	if m.OnData && simtext.WhyNoRetest(m.bench.Study) != "" {
		return nil
	}
	key := m.retest().GroupKey()
	if !m.group.Has(key) && !m.group.Running() && m.bench.IsLarge() { // so that two groups are never held at once
		m.Release()
		m.host.Jobs.Released()
	}
	return m.group.Current(m.host.Jobs, key, m.cost(), key.Choose)
}

// Controls implements [ui.Controlled].
func (m *Screen) Controls() []ui.Control {
	units := m.retest().Units(true)
	rho := ui.Control{Label: "r", At: &m.Rho, Count: 21,
		Show: func(i int) string { return simtext.TwoDecimals(float64(i) / 20) }}
	share := ui.Among("share", &m.Share, shares, format.Percent)
	end := ui.Words("end", &m.End, "top", "bottom")
	switch m.view() {
	case beforeAfter:
		return m.changeControls(end)
	case leagueTable:
		return m.leagueControls()
	}
	people := ui.Among("people", &m.People, m.sizes(), strconv.Itoa)
	story := ui.Among("story", &m.Story, simtext.Stories(), func(s simtext.Story) string { return s.Name })
	if n := m.bench.Study.Fit.N; m.OnData && n <= sim.FewRows {
		share = ui.Control{Label: "rows", At: &m.Rows, Count: max(1, n/2),
			Show: func(i int) string { return strconv.Itoa(i + 1) }}
	}

	all := []ui.Control{rho, people, share, end, story}
	switch {
	case m.OnData:
		all = []ui.Control{share, end}
	case m.Stage.InTrial():
		people.At = &m.TrialPeople
		effect := ui.Control{Label: "true effect", At: &m.Effect, Count: 11,
			Show: func(i int) string { return units.Gap(float64(i) / 10) }}
		all = []ui.Control{effect, rho, people, share, story}
	case m.Stage == sim.StageTest:
		all = []ui.Control{story, people, rho}
	case m.Stage == sim.StageChoose:
		all = []ui.Control{share, end, people, rho, story}
	}
	if g := m.currentGroup(); m.Stage == sim.StageGuess && g != nil {
		show := func(i int) string { return units.Show(guessAt(g, i)) }
		guess := ui.Control{Label: "your guess", At: &m.Guess, Count: 2*guessReach + 1, Show: show}
		all = slices.Insert(all, 0, guess.Then(func() { m.HasGuess = true }))
	}
	return all
}
