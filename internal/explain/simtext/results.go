// Package simtext words the simulations.
package simtext

import (
	"fmt"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// ShapeText says what a cloud of this shape shows. r is the whole cloud's, and shown that of the points in the sample.
func ShapeText(s sim.Shape, r float64, shown stats.Value) string {
	switch s {
	case sim.Curve:
		return "At r = 0 this y follows x almost perfectly. r only sees straight lines."
	case sim.Fan:
		return "The same r as an even cloud would have, but the line predicts far better at the left than at the right."
	case sim.Clusters:
		return "The two clusters make the r. Within each one there is much less."
	case sim.Restricted:
		return fmt.Sprintf("r is %s for everyone, and %s in the top third of x. A narrow range usually weakens r.",
			TwoDecimals(r), format.Value(shown, TwoDecimals))
	}
	return "r says how closely the points follow a straight line, and which way it tilts."
}

// ScoreText gives the score so far, or the rules before the first round.
func ScoreText(g sim.Guesses) string {
	if len(g.Truths) == 0 {
		return "A guess within 0.05 scores 10, and each 0.05 beyond costs a point."
	}
	score, possible, miss := g.Score()
	return fmt.Sprintf("Score: %d of %d. On average you are off by %s.", score, possible, TwoDecimals(miss))
}

// LastText says how the latest round went. There must be one.
func LastText(g sim.Guesses) string {
	last := len(g.Truths) - 1
	return fmt.Sprintf("You said %s and r is %s: %s.",
		TwoDecimals(g.Guessed[last]), TwoDecimals(g.Truths[last]), format.Plural(g.Points(last), "point"))
}

// CoverageText says how many intervals hold the true slope, and gives the latest. There must be one.
func CoverageText(estimates []sim.Estimate) string {
	runs, covered := len(estimates), sim.CountCovering(estimates)
	last := estimates[runs-1]
	return fmt.Sprintf("Holding the true slope: %d of %s (%s). The latest: slope %s, interval %s, %s, R² = %s.",
		covered, format.Plural(runs, "interval"), format.Percent(float64(covered)/float64(runs)),
		format.Number(last.Line.Slope),
		format.Interval(last.CI, format.Number), format.PIs(last.P.V), format.Number(last.RSquared.V))
}

// LineUpText says whether the plot that was picked is the real one, and gives the score.
func LineUpText(picked, real string, right, answers int) string {
	if picked == real {
		return fmt.Sprintf("Yes, %s is the real one. A blind guess is right one time in six; your score is %d of %d.",
			real, right, answers)
	}
	return fmt.Sprintf("No, the real one is %s. Does it have a pattern that the others lack? Your score is %d of %d.",
		real, right, answers)
}

// SearchText says what the search found. At least one walk must have been tried.
func SearchText(s sim.Search) string {
	return fmt.Sprintf("The best of %s has r = %s, and %s had |r| ≥ %v. "+
		"Over the next %d years, which the search did not see, the same pair has r = %s.",
		format.Plural(s.Tried, "unrelated walk"), format.Unit(s.R), format.Percent(float64(s.Strong)/float64(s.Tried)),
		sim.StrongR, s.Steps, format.Value(s.LaterR(), format.Unit))
}
