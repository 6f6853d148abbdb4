package simtext

import (
	"cmp"
	"fmt"
	"strings"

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

// Narration tells the user what this stage shows and what to do; next is the key that goes on. Its short form is the
// stage's question. Its claims hold for any seed; what happened in this run is left to [Retest.Result].
func (r Retest) Narration(g *sim.Group, next string) format.Phrase {
	story, d, group := r.Story, r.Design, r.GroupName(g)
	told := map[sim.Stage]format.Phrase{
		sim.StageTest: {Short: "{people} {who} {opening}.",
			Long: "{people} {who} {opening}. Each result is part {skill}, which lasts, and part luck, which does " +
				"not. Press {next} to go on."},
		sim.StageChoose: {Short: "Pick out the {group}.",
			Long: "Pick out the {group}. Left and right change how many; down, then right, picks the other end. " +
				"Then press {next}."},
		sim.StageGuess: {Short: "What will the {group} average in {second}?",
			Long: "Now for {second}. Nobody has changed. What will the {group} average this time? Set your guess " +
				"with left and right, then press {next}."},
		sim.StageRetest: {Short: "Where did the {group} go?",
			Long: "On average an extreme group falls part of the way back: regression to the mean. Others take " +
				"their places, so the whole pile stays as wide. Press {next} to see why."},
		sim.StageLuck: {Short: "How lucky were the {group} each time?",
			Long: "Here is what no real test shows: everyone's luck. An extreme result takes both {skill} and luck. " +
				"The {skill} lasts, but luck is drawn afresh, and averages 0."},
		sim.StageBackwards: {Short: "How had the {group} of {second} done in {first}?",
			Long: "Now choose the {group} of {second}, and look back. They were nearer the mean in {first} too. " +
				"Time pulls no one there: it comes from choosing extremes."},
		sim.StagePlay: {Short: "How much of their lead do they keep?",
			Long: "Turn r, the correlation of the two results, with left and right. It is the share of its lead " +
				"that a group keeps: all at r = 1, and none at r = 0."},
		sim.StageRemedy: {Short: "The worst get {remedy}. Does it work?",
			Long: "In a study of {people}, the worst {chosen} get {remedy}. Its true effect is {effect}, as set " +
				"below. Compare their results before and after: does it seem to work?"},
		sim.StageControl: {Short: "What if only half get {remedy}?",
			Long: "Run it again, but a lottery gives only half of them {remedy}. Both halves move back toward the " +
				"mean, so the gap between the two is a fair estimate. Try another true effect."},
		sim.StageRepeat: {Short: "Which estimate finds the true effect?",
			Long: "One trial can be lucky, so here are a thousand. Before-and-after counts regression to the mean " +
				"as part of the effect, every time. The control group's estimates centre on the truth."},
	}[r.Stage]
	if r.OnData() {
		told.Long = cmp.Or(onData[r.Stage], told.Long)
	} else if d.Rho == 1 && r.Stage >= sim.StageRetest && r.Stage != sim.StagePlay {
		told.Long = "With r = 1 there is no luck, so everyone repeats the same result and nothing regresses. " +
			"Lower r, in the settings below, to bring luck back."
	}
	fill := strings.NewReplacer("{people}", format.Count(d.People), "{who}", story.Who, "{opening}", story.Opening,
		"{skill}", story.Skill, "{remedy}", story.Remedy, "{group}", group, "{chosen}", format.Count(len(g.Chosen)),
		"{first}", r.Units(false).Name, "{second}", r.Units(true).Name, "{effect}", r.effectText(),
		"{r}", format.Decimals(g.R, 2), "{next}", next).Replace
	return format.Phrase{Long: fill(told.Long), Short: fill(told.Short)}
}

// onData is the narration of a study's rows, where that differs.
var onData = map[sim.Stage]string{
	sim.StageGuess: "Will the {group} be as extreme in {second}? Set your guess of their average with " +
		"left and right, " +
		"then press {next}.",
	sim.StageRetest: "Measured in standard deviations (SDs), a group keeps about the share r of its lead: here {r}. " +
		"So it ends nearer the mean, which is regression to the mean.",
	sim.StageBackwards: "Now choose the {group} by {second}, and look at their {first}. " +
		"They are nearer the mean in this direction too.",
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

// Result says what happened in this run, at any stage but the last. guess is the user's, or nil.
func (r Retest) Result(g *sim.Group, guess *float64) string {
	by, other := r.Occasions()
	group := r.GroupName(g)
	switch r.Stage {
	case sim.StageTest:
		return fmt.Sprintf("Their mean is %s, and their standard deviation (SD) is %s.",
			by.Show(g.Piles[0].Mean), by.Gap(g.Piles[0].SD))
	case sim.StageChoose, sim.StageGuess:
		return r.choiceResult(g)
	case sim.StageLuck:
		skill := sim.MeanOf(g.Skill, g.Chosen)
		gap := func(z float64) string { return format.Signed(by.Gap(z)) }
		return fmt.Sprintf("The %s, against the usual %s: %s %s both times; luck %s in %s and %s in %s.",
			group, by.Show(0), r.Story.Skill, gap(skill), gap(g.ChosenBy-skill), by.Name, gap(g.Other-skill), other.Name)
	case sim.StageRemedy:
		return fmt.Sprintf("They improve by %s on average. The true effect is %s.",
			r.amount(g.Trial.Naive), r.effectText())
	case sim.StageControl:
		return r.controlResult(g.Trial)
	}
	expected := other.Show(g.R * g.ChosenBy)
	if r.OnData() {
		return fmt.Sprintf("The %s go from %s in %s to %s in %s. With r = %s, expect %s.", group, inSDs(g.ChosenBy),
			by.Name, inSDs(g.Other), other.Name, TwoDecimals(g.R), inSDs(g.R*g.ChosenBy))
	}
	text := fmt.Sprintf("The %s go from %s to %s.", group, by.Show(g.ChosenBy), other.Show(g.Other))
	if r.Stage == sim.StagePlay {
		return fmt.Sprintf("%s At r = %s, expect them to keep %s of their lead over the usual %s, and so average %s.",
			text, TwoDecimals(g.R), format.Percent(g.R), by.Show(0), expected)
	}
	if guess != nil {
		text += " You guessed " + other.Show(*guess) + "."
	}
	return fmt.Sprintf("%s It holds only on average: %s of them went even %s.", text, format.Count(g.Outlasting),
		map[bool]string{false: "higher", true: "lower"}[r.Design.Bottom])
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
		r.GroupName(g), u.Show(cutOff), limit, u.Show(g.ChosenBy), u.Show(g.Piles[0].Mean), tie)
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
