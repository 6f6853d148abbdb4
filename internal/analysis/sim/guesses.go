package sim

import (
	"math"
	"slices"
)

// Guesses is the record of the game of guessing r, with an entry for each round answered.
type Guesses struct {
	Guessed []float64 `cbor:"guessed"`
	Truths  []float64 `cbor:"truths"`
}

// With adds a round, and leaves g as it is.
func (g Guesses) With(guess, truth float64) Guesses {
	return Guesses{append(slices.Clip(g.Guessed), guess), append(slices.Clip(g.Truths), truth)}
}

func (g Guesses) miss(round int) float64 { return math.Abs(g.Guessed[round] - g.Truths[round]) }

// Points is 10 for a guess within 0.05, and one fewer for each 0.05 beyond.
func (g Guesses) Points(round int) int { return max(0, 10-int((g.miss(round)-1e-9)/0.05)) }

// Score is the points of all the rounds, the most that they could give, and the mean miss.
func (g Guesses) Score() (score, possible int, meanMiss float64) {
	var missed float64
	for round := range g.Truths {
		score, missed = score+g.Points(round), missed+g.miss(round)
	}
	return score, 10 * len(g.Truths), missed / float64(len(g.Truths))
}
