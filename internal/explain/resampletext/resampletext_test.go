package resampletext

import (
	"testing"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
)

// Of the 3.6 million orders of ten rows, only two are as strong as an exact line, and p is (0 + 1)/(99 + 1).
func TestAShuffleThatNeverMatchesGivesTheLeastP(t *testing.T) {
	x := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	runs, err := resample.Draw(t.Context(), resample.Setup{Study: study.OfPoints(x, x), Seed: 1},
		99, nil, func(int64, int64) {})
	if err != nil {
		t.Fatal(err)
	}
	want := "0 of 99 shuffles gave a slope as far from 0 as 1: two-sided p = 0.01, " +
		"the least that so many can show (R² = 1.000)."
	if got := ShuffleText(runs.Summarize(resample.Slope), resample.Both); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEachProblemHasItsSentence(t *testing.T) {
	for want, x := range map[string][]float64{
		"these data cannot be resampled: there is no slope or r: every x is 8": {8, 8, 8},
		"resampling needs at least 3 rows":                                     {1, 2},
		"4 rows can be resampled at most 25 times":                             {1, 2, 3, 4},
	} {
		if err := Check(explain.OfPoints(x, x), 26, 100); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
