package sim

import (
	"context"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/parallel"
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

// InTrial reports whether the chosen are given a remedy.
func (s Stage) InTrial() bool { return s >= StageRemedy }

// Trials is how often the last stage repeats the trial.
const Trials = 1000

// Retest is one stage of the experiment, on simulated people or on a study's rows.
type Retest struct {
	TrialSetup
	Stage Stage
	Study *study.Study // nil for simulated people
	// Rows is how many are chosen from a study of at most FewRows.
	Rows int
}

// TrialSetup is all that a simulated trial depends on.
type TrialSetup struct {
	Design Design
	Effect float64 // of the remedy, in standard deviations
	Seed   uint64
}

// Repeat runs the trial [Trials] times, or until ctx ends.
func (t TrialSetup) Repeat(ctx context.Context) (*Estimates, error) {
	e := &Estimates{}
	for run := 0; run < Trials && parallel.Yield(ctx) == nil; run++ {
		trial := t.Design.treat(t.Effect, Random(t.Seed, run))
		e.Naive, e.Controlled = append(e.Naive, trial.Naive), append(e.Controlled, trial.TreatedGain-trial.ControlGain)
	}
	return e, ctx.Err()
}

// OnData reports whether the experiment is on a study's rows.
func (r Retest) OnData() bool { return r.Study != nil }

// Backwards reports whether people are chosen by their second score.
func (r Retest) Backwards() bool { return r.Stage == StageBackwards }

// The problems of the experiment on a study's rows.
const (
	NoR        study.Problem = "no_r"
	TooFewRows study.Problem = "too_few_rows"
)

// CheckRetest says why a study cannot show regression to the mean.
func CheckRetest(s *study.Study) study.Problem {
	switch {
	case !s.Fit.Model.Plain():
		return study.NeedsPlainLine
	case !s.Fit.R.OK():
		return NoR
	case s.Fit.N < 4:
		return TooFewRows
	}
	return ""
}
