package simtext

import (
	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// Retest is a stage of the experiment on regression to the mean, told as a story or in a study's own units.
type Retest struct {
	sim.Retest
	Story Story
	InSD  bool // show standard deviations, not the original units
}

var stageNames = [sim.StageCount]struct{ id, title string }{
	{"test", "A test"}, {"choose", "Choose"}, {"guess", "Guess"}, {"retest", "Retest"}, {"luck", "Skill and luck"},
	{"backwards", "Time runs backwards"}, {"play", "Turn the dial"}, {"remedy", "A remedy"},
	{"control", "A control group"}, {"repeat", "A thousand trials"},
}

// StageID is the stage's name in one word.
func StageID(s sim.Stage) string { return stageNames[s].id }

// StageTitle is the stage's heading.
func StageTitle(s sim.Stage) string { return stageNames[s].title }

// Title is the stage's heading, reworded where the study's columns need not be in time order.
func (r Retest) Title() string {
	switch {
	case r.OnData() && r.Stage == sim.StageRetest:
		return "Reveal"
	case r.OnData() && r.Backwards():
		return "The other way round"
	}
	return StageTitle(r.Stage)
}

// WhyNoRetest says why a study cannot show regression to the mean; "" if it can.
func WhyNoRetest(s *explain.Study) string {
	switch sim.CheckRetest(&s.Study) {
	case study.NeedsPlainLine:
		return "it needs the plain line, and the fit is: " + s.FitName()
	case sim.NoR:
		return s.Why(s.Fit.R.Why, &s.Fit)
	case sim.TooFewRows:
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
	if r.OnData() {
		s := explain.Of(r.Study)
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

// Occasions is the one that people are chosen by, and the other.
func (r Retest) Occasions() (by, other Units) { return r.Units(r.Backwards()), r.Units(!r.Backwards()) }

// TwoDecimals is the form of the simulations' correlations and z-scores.
func TwoDecimals(v float64) string { return format.Decimals(v, 2) }

func inSDs(z float64) string { return format.Signed(TwoDecimals(z)) + " SD" }
