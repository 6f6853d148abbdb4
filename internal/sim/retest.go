package sim

import (
	"context"
	"slices"

	"fulcrum/internal/format"
	"fulcrum/internal/study"
)

// Stage is a step of the experiment on regression to the mean.
type Stage int

// The stages, in order.
const (
	StageTest Stage = iota
	StageChoose
	StageGuess
	StageRetest
	StageLuck
	StageBackwards
	StagePlay
	StageRemedy
	StageControl
	StageRepeat
	StageCount
)

var stageNames = [StageCount]struct{ id, title string }{
	{"test", "A test"}, {"choose", "Choose"}, {"guess", "Guess"}, {"retest", "Retest"}, {"luck", "Skill and luck"},
	{"backwards", "Time runs backwards"}, {"play", "Turn the dial"}, {"remedy", "A remedy"},
	{"control", "A control group"}, {"repeat", "A thousand trials"},
}

// ID is the stage's name in one word.
func (s Stage) ID() string { return stageNames[s].id }

// Title is the stage's heading.
func (s Stage) Title() string { return stageNames[s].title }

// InTrial reports whether the chosen are given a remedy.
func (s Stage) InTrial() bool { return s >= StageRemedy }

// Trials is how often the last stage repeats the trial.
const Trials = 1000

// Retest is one stage of the experiment, on simulated people or on a study's rows.
type Retest struct {
	TrialSetup
	Stage Stage
	Story Story
	Study *study.Study // nil for simulated people
	// Rows is how many are chosen from a study of at most FewRows.
	Rows int
	InSD bool // show standard deviations, not the original units
}

// TrialSetup is all that a simulated trial depends on.
type TrialSetup struct {
	Design Design
	Effect float64 // of the remedy, in standard deviations
	Seed   uint64
}

// Repeat runs the trial [Trials] times, or until ctx ends.
func (t TrialSetup) Repeat(ctx context.Context) (*Estimates, error) {
	return new(t.Design.repeatTreatment(ctx, t.Effect, t.Seed, Trials)), ctx.Err()
}

// OnData reports whether the experiment is on a study's rows.
func (r Retest) OnData() bool { return r.Study != nil }

// Backwards reports whether people are chosen by their second score.
func (r Retest) Backwards() bool { return r.Stage == StageBackwards }

// Title is the stage's heading, reworded where the study's columns need not be in time order.
func (r Retest) Title() string {
	switch {
	case r.OnData() && r.Stage == StageRetest:
		return "Reveal"
	case r.OnData() && r.Backwards():
		return "The other way round"
	}
	return r.Stage.Title()
}

// WhyNoRetest says why a study cannot show regression to the mean; "" if it can.
func WhyNoRetest(s *study.Study) string {
	switch {
	case !s.Fit.Model.Plain():
		return "it needs the plain line, and the fit is: " + s.FitName()
	case !s.Fit.R.OK():
		return s.Why(s.Fit.R.Why, &s.Fit)
	case s.Fit.N < 4:
		return "there are too few points"
	}
	return ""
}

// Units turns standard deviations into what the user reads.
type Units struct {
	Name     string
	Mean, SD float64
	Show     func(z float64) string
	Gap      func(z float64) string // a difference
}

// Units describes the first occasion, or the second.
func (r Retest) Units(second bool) Units {
	story := r.Story
	u := Units{Name: story.First, Mean: story.Mean, SD: story.SD}
	if second {
		u.Name = story.Second
	}
	u.Gap = func(z float64) string { return format.Decimals(z*story.SD, story.Decimals) }
	u.Show = func(z float64) string { return format.Decimals(story.Mean+z*story.SD, story.Decimals) }
	if s := r.Study; s != nil {
		variable, mean, sd := s.X, s.Fit.MeanX.V, s.Fit.SDX.V
		if second {
			variable, mean, sd = s.Y, s.Fit.MeanY.V, s.Fit.SDY.V
		}
		u = Units{Name: variable.Name, Mean: mean, SD: sd}
		u.Gap = func(z float64) string { return format.Number(z * sd) }
		u.Show = func(z float64) string { return variable.Mean(mean + z*sd) }
	}
	if r.InSD {
		u.Mean, u.SD, u.Show = 0, 1, inSDs
		u.Gap = func(z float64) string { return TwoDecimals(z) + " SD" }
	}
	return u
}

// TwoDecimals is the form of the simulations' correlations and z-scores.
func TwoDecimals(v float64) string { return format.Decimals(v, 2) }

func inSDs(z float64) string { return format.Signed(TwoDecimals(z)) + " SD" }

// Outcome is each person's other score, with the remedy's effect if they had it.
func (r Retest) Outcome(g *Group) []float64 {
	_, after := g.Scores(r.Backwards())
	if !r.Stage.InTrial() {
		return after
	}
	treated := g.Trial.Chosen
	if r.Stage == StageControl {
		treated = g.Trial.Treated
	}
	after = slices.Clone(after)
	for _, person := range treated {
		after[person] += r.Design.better() * r.Effect
	}
	return after
}
