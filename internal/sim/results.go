package sim

import (
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Text says what a cloud of this shape shows. r is the whole cloud's, and shown that of the points in the sample.
func (s Shape) Text(r float64, shown stats.Value) string {
	switch s {
	case Curve:
		return "At r = 0 this y follows x almost perfectly. r only sees straight lines."
	case Fan:
		return "The same r as an even cloud would have, but the line predicts far better at the left than at the right."
	case Clusters:
		return "The two clusters make the r. Within each one there is much less."
	case Restricted:
		return fmt.Sprintf("r is %s for everyone, and %s in the top third of x. A narrow range usually weakens r.",
			TwoDecimals(r), format.Value(shown, TwoDecimals))
	}
	return "r says how closely the points follow a straight line, and which way it tilts."
}

// Guesses is the record of the game of guessing r, with an entry for each round answered.
type Guesses struct{ Guessed, Truths []float64 }

// With adds a round, and leaves g as it is.
func (g Guesses) With(guess, truth float64) Guesses {
	return Guesses{append(slices.Clip(g.Guessed), guess), append(slices.Clip(g.Truths), truth)}
}

func (g Guesses) miss(round int) float64 { return math.Abs(g.Guessed[round] - g.Truths[round]) }

// points is 10 for a guess within 0.05, and one fewer for each 0.05 beyond.
func (g Guesses) points(round int) int { return max(0, 10-int((g.miss(round)-1e-9)/0.05)) }

// ScoreText gives the score so far, or the rules before the first round.
func (g Guesses) ScoreText() string {
	rounds := len(g.Truths)
	if rounds == 0 {
		return "A guess within 0.05 scores 10, and each 0.05 beyond costs a point."
	}
	score, missed := 0, 0.0
	for round := range rounds {
		score += g.points(round)
		missed += g.miss(round)
	}
	return fmt.Sprintf("Score: %d of %d. On average you are off by %s.", score, 10*rounds, TwoDecimals(missed/float64(rounds)))
}

// LastText says how the latest round went. There must be one.
func (g Guesses) LastText() string {
	last := len(g.Truths) - 1
	return fmt.Sprintf("You said %s and r is %s: %s.",
		TwoDecimals(g.Guessed[last]), TwoDecimals(g.Truths[last]), format.Plural(g.points(last), "point"))
}

// CountCovering counts the intervals that hold the true slope.
func CountCovering(estimates []Estimate) (count int) {
	for _, e := range estimates {
		if e.Covers {
			count++
		}
	}
	return count
}

// CoverageText says how many intervals hold the true slope, and gives the latest. There must be one.
func CoverageText(estimates []Estimate) string {
	runs, covered := len(estimates), CountCovering(estimates)
	last := estimates[runs-1]
	return fmt.Sprintf("Holding the true slope: %d of %s (%s). The latest: slope %s, interval %s, %s, R² = %s.",
		covered, format.Plural(runs, "interval"), format.Percent(float64(covered)/float64(runs)), format.Number(last.Line.Slope),
		format.Interval(last.CI, format.Number), format.PIs(last.P.V), format.Number(last.RSquared.V))
}

// LineUpText says whether the plot that was picked is the real one, and gives the score.
func LineUpText(picked, real string, right, answers int) string {
	if picked == real {
		return fmt.Sprintf("Yes, %s is the real one. A blind guess is right one time in six; your score is %d of %d.", real, right, answers)
	}
	return fmt.Sprintf("No, the real one is %s. Does it have a pattern that the others lack? Your score is %d of %d.", real, right, answers)
}
