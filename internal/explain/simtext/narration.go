package simtext

import (
	"fmt"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// GroupName names the chosen: "top 20".
func (r Retest) GroupName(g *sim.Group) string {
	if r.Design.Bottom {
		return "bottom " + format.Count(len(g.Chosen))
	}
	return "top " + format.Count(len(g.Chosen))
}

// Narration tells the user what this stage shows and what to do; next is the key that
// goes on. Its claims hold for any seed; what happened in this run is left to [Retest.Result].
func (r Retest) Narration(g *sim.Group, next string) string {
	if r.OnData() {
		return r.dataNarration(g, next)
	}
	story, d, group := r.Story, r.Design, r.GroupName(g)
	if d.Rho == 1 && r.Stage >= sim.StageRetest && r.Stage != sim.StagePlay {
		return "With r = 1 there is no luck, so everyone repeats the same result and nothing regresses. " +
			"Lower r, in the settings below, to bring luck back."
	}
	switch r.Stage {
	case sim.StageTest:
		return fmt.Sprintf("%d %s %s. Each result is part %s, which lasts, and part luck, which does not. "+
			"Press %s to go on.",
			d.People, story.Who, story.Opening, story.Skill, next)
	case sim.StageChoose:
		return fmt.Sprintf("Pick out the %s. Left and right change the share; down, then right, "+
			"picks the other end. Then press %s.",
			group, next)
	case sim.StageGuess:
		return fmt.Sprintf("Now for %s. Nobody has changed. "+
			"What will the %s average this time? Set your guess with left and right, then press %s.",
			story.Second, group, next)
	case sim.StageRetest:
		return fmt.Sprintf("The fit is flatter than y = x, so on average an extreme group falls back: "+
			"regression to the mean. "+
			"From z standard deviations out, the prediction is r times z. Press %s to see why.", next)
	case sim.StageLuck:
		return fmt.Sprintf("Here is what no real test shows. An extreme result usually takes both %s and luck, "+
			"pushing the same way. "+
			"The %s lasts, but luck is drawn afresh, and fresh luck averages 0.", story.Skill, story.Skill)
	case sim.StageBackwards:
		return fmt.Sprintf("Now choose the %s of %s, and look back. On average they were nearer the mean in %s too. "+
			"Time pulls no one there: it comes from choosing extremes.", group, story.Second, story.First)
	case sim.StagePlay:
		return "Turn r with left and right. At r = 1 there is no luck and nothing regresses; " +
			"at r = 0 it is all luck and all of it does. " +
			"A group z standard deviations out is predicted to return to r·z."
	case sim.StageRemedy:
		return fmt.Sprintf("In a study of %d, the worst %d get %s. Its true effect is %s, as set below. "+
			"Compare their results before and after: does it seem to work?", d.People, len(g.Chosen),
			story.Remedy, r.effectText())
	case sim.StageControl:
		return fmt.Sprintf("Run it again, but a lottery gives only half of them %s. "+
			"Both halves move back toward the mean, so the gap between the two is a fair estimate. "+
			"Try another true effect.", story.Remedy)
	}
	return "One trial can be lucky, so here are a thousand. " +
		"Before-and-after counts regression to the mean as part of the effect, every time. " +
		"The control group's estimates centre on the truth."
}

func (r Retest) dataNarration(g *sim.Group, next string) string {
	first, second, group := r.Units(false).Name, r.Units(true).Name, r.GroupName(g)
	switch r.Stage {
	case sim.StageChoose:
		return fmt.Sprintf("Pick out the %s rows by %s. Left and right change how many; down, then right, "+
			"picks the other end. "+
			"Then press %s.", group, first, next)
	case sim.StageGuess:
		return fmt.Sprintf("Will the %s be as extreme in %s? Set your guess of their average with left and right, "+
			"then press %s.",
			group, second, next)
	case sim.StageRetest:
		return fmt.Sprintf("A group z standard deviations (SD) from the mean in x is predicted r·z from it in y. "+
			"Here r = %s. "+
			"Unless r is ±1 that is nearer the mean, which is regression to the mean.", format.Unit(g.R))
	}
	return fmt.Sprintf("Now choose the %s by %s, and look at their %s. The prediction is r·z in this direction too.",
		group, second, first)
}

// amount is a difference with its unit.
func (r Retest) amount(z float64) string {
	if r.InSD {
		return r.Units(true).Gap(z)
	}
	return r.Units(true).Gap(z) + r.Story.Unit
}

func (r Retest) effectText() string {
	if r.Effect == 0 {
		return "zero"
	}
	return r.amount(r.Effect)
}

// inBoth is a score in its units and in standard deviations.
func (r Retest) inBoth(u Units, z float64) string {
	if r.InSD {
		return inSDs(z)
	}
	return fmt.Sprintf("%s (%s)", u.Show(z), inSDs(z))
}

// Result says what happened in this run, at any stage but the last. guess is the user's, or nil.
func (r Retest) Result(g *sim.Group, guess *float64) string {
	by, other, group := r.Units(r.Backwards()), r.Units(!r.Backwards()), r.GroupName(g)
	switch r.Stage {
	case sim.StageTest:
		return fmt.Sprintf("The population's mean is %s and its standard deviation (SD) is %s.", by.Show(0), by.Gap(1))
	case sim.StageChoose, sim.StageGuess:
		return r.choiceResult(g)
	case sim.StageLuck:
		skill := sim.MeanOf(g.Skill, g.Chosen)
		gap := func(z float64) string { return format.Signed(by.Gap(z)) }
		return fmt.Sprintf("The %s, against the mean: %s %s both times; luck %s in %s and %s in %s.",
			group, r.Story.Skill, gap(skill), gap(g.ChosenBy-skill), by.Name, gap(g.Other-skill), other.Name)
	case sim.StageRemedy:
		return fmt.Sprintf("They improve by %s on average. The true effect is %s.",
			r.amount(g.Trial.Naive), r.effectText())
	case sim.StageControl:
		return r.controlResult(g.Trial)
	}
	from, to, predicted := r.inBoth(by, g.ChosenBy), r.inBoth(other, g.Other), r.inBoth(other, g.R*g.ChosenBy)
	if r.OnData() {
		return format.Sentence(fmt.Sprintf("%s: %s %s, %s %s. r·z predicts %s",
			group, by.Name, from, other.Name, to, predicted))
	}
	text := fmt.Sprintf("The %s go from %s to %s; r·z predicts %s. %s of them moved away from the mean.",
		group, from, to, predicted, format.Count(g.Outlasting))
	if guess != nil {
		text += " You guessed " + other.Show(*guess) + "."
	}
	return text
}

func (r Retest) choiceResult(g *sim.Group) string {
	u, limit, tie := r.Units(false), "or more", ""
	if r.Design.Bottom {
		limit = "or less"
	}
	if g.SplitsTie {
		tie = " A tie goes to the earlier row."
	} else if g.KeepsTie {
		tie = fmt.Sprintf(" Ties are kept together, so this is %s of the rows.",
			format.Percent(float64(len(g.Chosen))/float64(len(g.First))))
	}
	cutOff := g.First[g.Chosen[len(g.Chosen)-1]]
	return fmt.Sprintf("The %s (%s %s) average %s; the mean of all is %s.%s",
		r.GroupName(g), u.Show(cutOff), limit, r.inBoth(u, g.ChosenBy), u.Show(0), tie)
}

func (r Retest) controlResult(t sim.Trial) string {
	gap := r.Units(true).Gap
	return fmt.Sprintf("The treated improve by %s and the untreated by %s. The gap is %s, give or take %s by chance. "+
		"The true effect is %s.", r.amount(t.TreatedGain), gap(t.ControlGain),
		gap(r.asShown(t.TreatedGain)-r.asShown(t.ControlGain)), gap(r.Design.Chance(t)), r.effectText())
}

// asShown is the z that a simulated difference stands for once it is rounded, so that the gap between two adds up.
func (r Retest) asShown(z float64) float64 {
	if r.InSD {
		return format.Rounding(-2).Round(z)
	}
	return format.Rounding(-r.Story.Decimals).Round(z*r.Story.SD) / r.Story.SD
}

// RepeatResult says what happened over all the trials.
func (r Retest) RepeatResult(e *sim.Estimates) string {
	gap, means := r.Units(true).Gap, stats.FitPoints(e.Naive, e.Controlled)
	return fmt.Sprintf("Over %d trials, before-and-after says %s on average and the control group says %s. "+
		"The true effect is %s.",
		sim.Trials, gap(means.MeanX.V), gap(means.MeanY.V), r.effectText())
}
