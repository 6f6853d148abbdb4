package model

import (
	"fmt"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
	"fulcrum/internal/sim"
	"fulcrum/internal/study"
	"fulcrum/views"
)

// mean is the experiment on regression to the mean, on simulated people or on the user's data.
type mean struct {
	m *Model
	meanState

	group     memo[groupKey, *chosenGroup]
	estimates memo[trialKey, *sim.Estimates]
	bins      binsMemo[meanClouds]
	scatter   *views.Plot
}

type meanState struct {
	controlRow
	stage     stage
	frame     int // of the stage's animation
	own, inSD bool
	// The user's guess in standard deviations, and the first mean of the group that it was about.
	guessed, guessedFor float64
	// Places in the controls' lists.
	rho, people, trialPeople, share, few, end, story, effect, guess int
}

type meanClouds struct {
	group        *chosenGroup
	stage, frame int
}

type stage int

const (
	stageTest stage = iota
	stageChoose
	stageGuess
	stageRetest
	stageLuck
	stageBackwards
	stagePlay
	stageRemedy
	stageControl
	stageRepeat
)

func (s stage) id() string {
	return []string{"test", "choose", "guess", "retest", "luck", "backwards", "play", "remedy", "control", "repeat"}[s]
}

func (s stage) name() string {
	return []string{"A test", "Choose", "Guess", "Retest", "Skill and luck", "Time runs backwards", "Turn the dial", "A remedy", "A control group", "A thousand trials"}[s]
}

const (
	stageFrames = 45
	usualRho    = 14 // twentieths
	trials      = 1000
	// A guess is this many tenths of a standard deviation to either side of no change.
	guessReach = 30
	// Up to this many rows are chosen one by one; more are chosen by share.
	fewRows = 50
)

func shares() []float64 { return []float64{0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.33, 0.5} }

func (x *mean) sizes() []int { return x.m.sizes(100, 200, 500, 1000, 2000, 5000) }

func newMean(m *Model) *mean {
	return &mean{m: m, meanState: meanState{rho: usualRho, people: 1, trialPeople: 3, share: 2, few: 4, guess: guessReach}}
}

func (*mean) title() string { return "Mean" }

func (x *mean) state() any { return x.meanState }

func (x *mean) adopt(state any) { x.meanState = state.(meanState) }

func (x *mean) showsData() bool { return x.own }

func (x *mean) stages() []stage {
	if x.own {
		return []stage{stageChoose, stageGuess, stageRetest, stageBackwards}
	}
	return []stage{stageTest, stageChoose, stageGuess, stageRetest, stageLuck, stageBackwards, stagePlay, stageRemedy, stageControl, stageRepeat}
}

func (x *mean) actions() []action {
	simulated := func() bool { return !x.own }
	all := []action{
		{id: "next-stage", keys: keys("enter", " ", "pgdown"), help: "Go on to the next step", run: func() { x.turn(1) }},
		{id: "previous-stage", keys: keys("b", "pgup"), help: "Go back a step", run: func() { x.turn(-1) }},
		x.action(x),
		{id: "new-seed", keys: keys("r"), help: "Run it again with other people: the next seed", run: func() { x.m.seed++; x.frame = 0 }, when: simulated},
		{id: "own-data", keys: keys("D"), help: "Use the loaded data, or simulated people", run: func() { x.own = !x.own; x.enter(x.stages()[0]) }},
		{id: "standardise", keys: keys("z"), help: "Show standard deviations, or the original units", run: func() { x.inSD = !x.inSD }},
	}
	for s := stageTest; s <= stageRepeat; s++ {
		all = append(all, action{id: "stage-" + s.id(), help: "Go to the step: " + s.name(), run: func() { x.enter(s) },
			when: func() bool { return slices.Contains(x.stages(), s) }})
	}
	return all
}

func (x *mean) turn(by int) {
	if g := x.currentGroup(); x.stage == stageGuess && g != nil {
		x.guessed, x.guessedFor = x.guessFor(g), g.chosenBy
	}
	stages := x.stages()
	at := slices.Index(stages, x.stage) + by
	x.enter(stages[max(0, at)%len(stages)])
}

func (x *mean) enter(s stage) {
	if s <= stageChoose {
		x.guess, x.guessedFor = guessReach, 0
	}
	if s == stageRemedy && x.stage == stagePlay { // wherever the dial was left, the trap needs both skill and luck
		x.rho = usualRho
	}
	x.stage, x.frame, x.focus = s, 0, 0
}

func (x *mean) guessFor(g *chosenGroup) float64 { return g.chosenBy + float64(x.guess-guessReach)/10 }

// answers reports whether the retest is of the group that the user made a guess about.
func (x *mean) answers(g *chosenGroup) bool {
	return x.stage == stageRetest && x.guessedFor == g.chosenBy
}

func (x *mean) animating() bool {
	still := x.stage == stageChoose || x.stage == stageGuess || x.stage == stagePlay || x.own && !x.m.within(quickToWalk)
	return x.frame < stageFrames && !still
}

func (x *mean) advance() { x.frame++ }

// progress runs from 0 to 1 through the stage's animation, after a pause, easing in and out.
func (x *mean) progress() float64 {
	if !x.animating() {
		return 1
	}
	const pause = 8
	t := max(0, float64(x.frame-pause)/(stageFrames-pause))
	return t * t * (3 - 2*t)
}

func (x *mean) stageName() string {
	if name, differs := map[stage]string{stageRetest: "Reveal", stageBackwards: "The other way round"}[x.stage]; differs && x.own {
		return name
	}
	return x.stage.name()
}

func (x *mean) theStory() sim.Story { return sim.Stories()[x.story] }

func (x *mean) inTrial() bool { return x.stage >= stageRemedy }

func (x *mean) design() sim.Design {
	sizes, people := x.sizes(), x.people
	d := sim.Design{Rho: float64(x.rho) / 20, Share: shares()[x.share], Bottom: x.end == 1}
	if x.inTrial() {
		people, d.Bottom = x.trialPeople, x.theStory().LowIsBad
	}
	d.People = sizes[min(people, len(sizes)-1)]
	return d
}

// trueEffect is in standard deviations.
func (x *mean) trueEffect() float64 { return float64(x.effect) / 10 }

func (x *mean) controls() []control {
	rho := control{label: "r", at: &x.rho, count: 21, show: func(i int) string { return twoDecimals(float64(i) / 20) }}
	share := among("share", &x.share, shares(), format.Percent)
	end := among("end", &x.end, []string{"top", "bottom"}, func(s string) string { return s })
	people := among("people", &x.people, x.sizes(), strconv.Itoa)
	story := among("story", &x.story, sim.Stories(), func(s sim.Story) string { return s.Name })
	if x.own && x.m.study.Fit.N <= fewRows {
		share = control{label: "rows", at: &x.few, count: max(1, x.m.study.Fit.N/2), show: func(i int) string { return strconv.Itoa(i + 1) }}
	}

	all := []control{rho, people, share, end, story}
	switch {
	case x.own:
		all = []control{share, end}
	case x.inTrial():
		people.at = &x.trialPeople
		effect := control{label: "true effect", at: &x.effect, count: 11, show: func(i int) string { return x.units(true).gap(float64(i) / 10) }}
		all = []control{effect, rho, people, share, story}
	case x.stage == stageTest:
		all = []control{story, people, rho}
	case x.stage == stageChoose:
		all = []control{share, end, people, rho, story}
	}
	if g := x.currentGroup(); x.stage == stageGuess && g != nil {
		guess := control{label: "your guess", at: &x.guess, count: 2*guessReach + 1}
		guess.show = func(i int) string { return x.units(true).show(g.chosenBy + float64(i-guessReach)/10) }
		all = append([]control{guess}, all...)
	}
	return all
}

// units turns standard deviations into what the user reads.
type units struct {
	name     string
	mean, sd float64
	show     func(z float64) string
	gap      func(z float64) string // a difference
}

// units describes the first occasion, or the second.
func (x *mean) units(second bool) units {
	story, s := x.theStory(), x.m.study
	u := units{name: story.First, mean: story.Mean, sd: story.SD}
	if second {
		u.name = story.Second
	}
	u.gap = func(z float64) string { return format.Decimals(z*story.SD, story.Decimals) }
	u.show = func(z float64) string { return format.Decimals(story.Mean+z*story.SD, story.Decimals) }
	if x.own {
		variable, mean, sd := s.X, s.Fit.MeanX.V, s.Fit.SDX.V
		if second {
			variable, mean, sd = s.Y, s.Fit.MeanY.V, s.Fit.SDY.V
		}
		u = units{name: variable.Name, mean: mean, sd: sd, show: func(z float64) string { return variable.Mean(mean + z*sd) }}
		u.gap = func(z float64) string { return format.Number(z * sd) }
	}
	if x.inSD {
		u.mean, u.sd, u.show, u.gap = 0, 1, inSDs, func(z float64) string { return twoDecimals(z) + " SD" }
	}
	return u
}

func inSDs(z float64) string { return format.Signed(twoDecimals(z)) + " SD" }

func (x *mean) compose(area views.Rect) body {
	m := x.m
	x.scatter = nil
	b := body{hints: []hint{{"next-stage", "next"}, {"adjust", "settings"}, {"previous-stage", "back"}, {"own-data", "your data"}, {"new-seed", "rerun"}, {"standardise", "units"}}}
	stages := x.stages()
	if x.stage == stages[len(stages)-1] {
		b.hints[0].label = "start again"
	}
	note := fmt.Sprintf("simulated, seed %d", m.seed)
	if x.own {
		b.hints[3].label, note = "simulate", m.study.Source.Title()+", "+m.study.Count()
	}
	if why := whyNoRetest(m.study); x.own && why != "" {
		b.add(views.Notice(area, fmt.Sprintf("These data cannot show regression to the mean (%s). Open galton or baseball-1970 with %s, or press %s for simulated people.",
			why, m.keyFor("open"), m.keyFor("own-data"))))
		b.hints = []hint{{"own-data", "simulate"}, {"open", "open"}}
		return b
	}
	g := x.currentGroup()
	if g == nil {
		b.add(views.Notice(area, "Working"+views.Pending))
		return b
	}

	title := fmt.Sprintf("Step %d of %d: %s", slices.Index(stages, x.stage)+1, len(stages), x.stageName())
	if m.narrated { // the lesson has its own steps
		title, b.hints = x.stageName(), b.hints[1:2]
	}
	layout := views.NewExperiment(m.theme, area, title, note, x.narration(g), !m.narrated)
	if b.add(layout.Story); !m.withholding {
		b.add(x.controlRow.compose(layout.Controls, x.controls()))
	}
	x.composeCharts(&b, layout.Charts, g)
	if !x.animating() && (!m.narrated || x.stage == stagePlay || x.stage == stageRepeat) {
		b.say(x.figures(g))
	}
	return b
}

func whyNoRetest(s *study.Study) string {
	switch {
	case !s.Fit.R.OK():
		return s.Why(s.Fit.R.Why, &s.Fit)
	case s.Fit.N < 4:
		return "there are too few points"
	}
	return ""
}

func (x *mean) mouse(e tea.MouseEvent) {
	x.controlRow.mouse(x.m.theme, e, x.controls())
	if x.own {
		x.m.pickOn(x.scatter, e)
	}
}
