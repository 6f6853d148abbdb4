package model

import (
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/internal/sim"
	"fulcrum/stats"
)

// group names the chosen: "top 20".
func (x *mean) groupName(g *chosenGroup) string {
	if x.design().Bottom {
		return "bottom " + format.Count(len(g.chosen))
	}
	return "top " + format.Count(len(g.chosen))
}

// narration tells the user what this step shows and what to do. Its claims hold
// for any seed; what happened in this run is left to figures.
func (x *mean) narration(g *chosenGroup) string {
	if x.own {
		return x.ownNarration(g)
	}
	story, d, next := x.theStory(), x.design(), x.m.keyFor("next-stage")
	group := x.groupName(g)
	if d.Rho == 1 && x.stage >= stageRetest && x.stage != stagePlay {
		return "With r = 1 there is no luck, so everyone repeats the same result and nothing regresses. Lower r, in the settings below, to bring luck back."
	}
	switch x.stage {
	case stageTest:
		return fmt.Sprintf("%d %s %s. Each result is part %s, which lasts, and part luck, which does not. Press %s to go on.",
			d.People, story.Who, story.Opening, story.Skill, next)
	case stageChoose:
		return fmt.Sprintf("Pick out the %s. Left and right change the share; down, then right, picks the other end. Then press %s.", group, next)
	case stageGuess:
		return fmt.Sprintf("Now for %s. Nobody has changed. What will the %s average this time? Set your guess with left and right, then press %s.", story.Second, group, next)
	case stageRetest:
		return fmt.Sprintf("The fitted line is flatter than y = x. On average an extreme group falls back toward the mean: that is regression to the mean. "+
			"From z standard deviations out, the prediction is r times z. Press %s to see why.", next)
	case stageLuck:
		return fmt.Sprintf("Here is what no real test shows. An extreme result usually takes both %s and luck, pushing the same way. "+
			"The %s lasts, but luck is drawn afresh, and fresh luck averages 0.", story.Skill, story.Skill)
	case stageBackwards:
		return fmt.Sprintf("Now choose the %s of %s, and look back. On average they were nearer the mean in %s too. "+
			"So nothing pulls people toward the mean over time: it comes from choosing extremes.", group, story.Second, story.First)
	case stagePlay:
		return "Turn r with left and right. At r = 1 there is no luck and nothing regresses; at r = 0 it is all luck and all of it does. " +
			"A group z standard deviations out is predicted to return to r·z."
	case stageRemedy:
		return fmt.Sprintf("In a study of %d, the worst %d get %s. Its true effect is %s, as set below. Compare their results before and after: does it seem to work?",
			d.People, len(g.chosen), story.Remedy, x.effectText())
	case stageControl:
		return fmt.Sprintf("Run it again, but a lottery gives only half of them %s. Both halves move back toward the mean, so the gap between the two is a fair estimate. Try another true effect.", story.Remedy)
	}
	return "One trial can be lucky, so here are a thousand. Before-and-after counts regression to the mean as part of the effect, every time. The control group's estimates centre on the truth."
}

// amount is a difference with its unit.
func (x *mean) amount(z float64) string {
	if x.inSD {
		return x.units(true).gap(z)
	}
	return x.units(true).gap(z) + x.theStory().Unit
}

func (x *mean) effectText() string {
	if x.effect == 0 {
		return "zero"
	}
	return x.amount(x.trueEffect())
}

func (x *mean) ownNarration(g *chosenGroup) string {
	first, second, group, next := x.units(false).name, x.units(true).name, x.groupName(g), x.m.keyFor("next-stage")
	switch x.stage {
	case stageChoose:
		return fmt.Sprintf("Pick out the %s rows by %s. Left and right change how many; down, then right, picks the other end. Then press %s.", group, first, next)
	case stageGuess:
		return fmt.Sprintf("Will the %s be as extreme in %s? Set your guess of their average with left and right, then press %s.", group, second, next)
	case stageRetest:
		return fmt.Sprintf("A group z standard deviations (SD) from the mean in x is predicted r·z from it in y. Here r = %s. Unless r is ±1 that is nearer the mean, which is regression to the mean.", format.Unit(g.r))
	}
	return fmt.Sprintf("Now choose the %s by %s, and look at their %s. The prediction is r·z in this direction too.", group, second, first)
}

// figures says what happened in this run.
func (x *mean) figures(g *chosenGroup) string {
	backwards := x.stage == stageBackwards
	by, other, group := x.units(backwards), x.units(!backwards), x.groupName(g)
	both := func(u units, z float64) string {
		if x.inSD {
			return inSDs(z)
		}
		return fmt.Sprintf("%s (%s)", u.show(z), inSDs(z))
	}
	switch x.stage {
	case stageTest:
		return fmt.Sprintf("The population's mean is %s and its standard deviation (SD) is %s.", by.show(0), by.gap(1))
	case stageChoose, stageGuess:
		scores, _ := g.scores(false)
		limit, tie := "or more", ""
		if x.design().Bottom {
			limit = "or less"
		}
		if g.splitsTie {
			tie = " A tie goes to the earlier row."
		} else if x.own && len(g.First) > fewRows && len(g.chosen) != g.asked {
			tie = fmt.Sprintf(" Ties are kept together, so this is %s of the rows.", format.Percent(float64(len(g.chosen))/float64(len(g.First))))
		}
		return fmt.Sprintf("The %s (%s %s) average %s; the mean of all is %s.%s", group, by.show(scores[g.chosen[len(g.chosen)-1]]), limit, both(by, g.chosenBy), by.show(0), tie)
	case stageLuck:
		skill := sim.MeanOf(g.Skill, g.chosen)
		gap := func(z float64) string { return format.Signed(by.gap(z)) }
		return fmt.Sprintf("The %s, against the mean: %s %s both times; luck %s in %s and %s in %s.",
			group, x.theStory().Skill, gap(skill), gap(g.chosenBy-skill), by.name, gap(g.other-skill), other.name)
	case stageRemedy, stageControl, stageRepeat:
		return x.trialFigures(g)
	}
	if x.own {
		return fmt.Sprintf("%s: %s %s, %s %s. r·z predicts %s.", strings.TrimSuffix(format.Sentence(group), "."),
			by.name, both(by, g.chosenBy), other.name, both(other, g.other), both(other, g.r*g.chosenBy))
	}
	text := fmt.Sprintf("The %s go from %s to %s; r·z predicts %s. %s of them moved away from the mean.",
		group, both(by, g.chosenBy), both(other, g.other), both(other, g.r*g.chosenBy), format.Count(g.outlasting))
	if x.answers(g) {
		text += " You guessed " + other.show(x.guessed) + "."
	}
	return text
}

func (x *mean) trialFigures(g *chosenGroup) string {
	gap, t, d := x.units(true).gap, g.trial, x.design()
	switch x.stage {
	case stageRemedy:
		return fmt.Sprintf("They improve by %s on average. The true effect is %s.", x.amount(t.Naive), x.effectText())
	case stageControl:
		// A gain's variance given the first score is 1 − ρ², and it varies a little with that score too.
		chance := 2 * math.Sqrt((1-d.Rho*d.Rho)*(1/float64(len(t.Treated))+1/float64(len(t.Controls))))
		return fmt.Sprintf("The treated improve by %s and the untreated by %s. The gap is %s, give or take %s by chance. The true effect is %s.",
			x.amount(t.TreatedGain), gap(t.ControlGain), gap(t.Controlled()), gap(chance), x.effectText())
	}
	e := x.currentEstimates()
	if e == nil {
		return ""
	}
	means := stats.FitPoints(e.Naive, e.Controlled)
	return fmt.Sprintf("Over %d trials, before-and-after says %s on average and the control group says %s. The true effect is %s.",
		trials, gap(means.MeanX.V), gap(means.MeanY.V), x.effectText())
}

// currentEstimates is nil while it is pending.
func (x *mean) currentEstimates() *sim.Estimates {
	key := x.trialKey()
	return x.estimates.current(x.m, key, false, func() *sim.Estimates { return new(key.design.RepeatTreatment(key.effect, key.seed, trials)) })
}
