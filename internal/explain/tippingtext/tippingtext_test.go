package tippingtext

import (
	"strings"
	"testing"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/analysis/tipping"
)

// A fan's sentences use HC3, whose p may lie on the other side of the level already.
func TestAFailedSearchNamesTheClassicalPWhenTheSentencesUseAnother(t *testing.T) {
	x, y := sim.Population{N: 200}.Sample(1, 0)
	for i := range x {
		y[i] = 5*x[i] + y[i]*(3+x[i])
	}
	r, _ := tipping.Find(t.Context(), study.OfPoints(x, y), 0.95, func(int64, int64) {})
	if path := r.Paths[tipping.Significance]; path.Found() ||
		!strings.Contains(Text(path), "the textbook p above 0.05") {
		t.Error(Text(path))
	}
}

func TestEachProblemHasItsSentence(t *testing.T) {
	for want, y := range map[string][]float64{
		"The slope is 0, so it has no sign to flip.":                        {1, 2, 2, 1},
		"No removal flips the sign: the points lie exactly on a line.":      {1, 2, 3, 4},
		"No set of up to half the rows was found to flip the slope's sign.": {1, 2, 4, 8},
	} {
		r, _ := tipping.Find(t.Context(), study.OfPoints([]float64{1, 2, 3, 4}, y), 0.95, func(int64, int64) {})
		if got := Headline(r.Paths[tipping.Sign]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
