package simtext

import (
	"fulcrum/internal/analysis/sim"
	"fulcrum/stats"
)

// Figure is a number with its name.
type Figure struct{ Label, Text string }

// Figures is the main numbers of [Retest.Result]. Those that the stage reveals are "?" until it has ended.
func (r Retest) Figures(g *sim.Group, guess *float64, ended bool) []Figure {
	by, other := r.Occasions()
	reveal := func(label, text string) Figure {
		if !ended {
			text = "?"
		}
		return Figure{label, text}
	}
	before := Figure{r.GroupName(g) + ", " + by.Name, by.Show(g.ChosenBy)}
	gap, effect := r.Units(true).Gap, Figure{"true effect", r.Units(true).Gap(r.Effect)}
	switch {
	case r.Stage == sim.StageTest:
		return []Figure{{"mean", by.Show(g.Piles[0].Mean)}, {"SD", by.Gap(g.Piles[0].SD)}}
	case r.Stage == sim.StageChoose:
		return []Figure{before, {"everyone", by.Show(g.Piles[0].Mean)}}
	case r.Stage == sim.StageGuess && guess != nil:
		return []Figure{before, {"your guess, " + other.Name, other.Show(*guess)}}
	case r.Stage == sim.StageRemedy:
		return []Figure{reveal("they improve by", gap(g.Trial.Naive)), effect}
	case r.Stage == sim.StageControl:
		return []Figure{reveal("treated improve by", gap(g.Trial.TreatedGain)),
			reveal("untreated by", gap(g.Trial.ControlGain)), effect}
	}
	return []Figure{before, reveal("the same, "+other.Name, other.Show(g.Other)),
		{"everyone", other.Show(g.Fit.MeanY.V)}}
}

// RepeatFigures is the main numbers of [Retest.RepeatResult].
func (r Retest) RepeatFigures(e *sim.Estimates) []Figure {
	gap, means := r.Units(true).Gap, stats.FitPoints(e.Naive, e.Controlled)
	return []Figure{
		{"before-and-after says", gap(means.MeanX.V)}, {"control group says", gap(means.MeanY.V)},
		{"true effect", gap(r.Effect)},
	}
}
