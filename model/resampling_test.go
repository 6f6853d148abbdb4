package model

import (
	"testing"

	"fulcrum/internal/chart"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

func TestShufflingGoesFromOneToThousands(t *testing.T) {
	u := start(t, "cars").keys("? shuffle enter enter").sees("Shuffle 1 has slope", "the data have 3.932")
	u.keys("m").sees("0 of 11 shuffles").keys("m").sees("0 of 1011 shuffles", "two-sided")
	u.keys("down right").sees("gave an r as far from 0 as 0.807").keys("down right right").sees("1011 of 1011",
		"one-sided")
	u.follower().sees("1011 of 1011 shuffles gave an r of 0.807 or less")
	u.keys("r").sees("to shuffle once")
}

func TestABarShowsASampleThatMadeIt(t *testing.T) {
	u := start(t, "cars").keys("? bootstrap enter m m")
	histogram := views.Plots(u.page.Body)[1]
	u.click(cellOf(histogram, chart.XY{X: 3.2, Y: 1}))
	u.sees("This bar holds").keys("e")
	if fit := u.bench().Study.Fit; fit.N != 50 || fit.Slope.V < 3 || fit.Slope.V > 3.4 {
		t.Errorf("the sample has %d rows and a slope of %v", fit.N, fit.Slope.V)
	}
}

func TestTheBootstrapFollowsEdits(t *testing.T) {
	u := start(t, "florida-2000").keys("? bootstrap enter m m").sees("Row 50 (Palm Beach) splits the resamples in two")
	u.keys("i d").doesNotSee("Palm Beach) splits").sees("in 1010 resamples", "n = 66 of 67")
	start(t, "anscombe-4").keys("? bootstrap enter m m").sees("had no slope")
}

func TestResamplingIsBoundedAndCanBeStopped(t *testing.T) {
	u := startWith(t, Config{Data: builtIn(t, "galton"), Limits: workbench.Limits{People: 200}})
	u.keys("? shuffle enter m m m").sees("at most 431 shuffles")

	u = start(t, "dutch-schools").keys("? shuffle enter m")
	u.slow = true
	u.keys("m").sees("Drawing").keys("esc").idle()
	u.sees("in 10 shuffles")
}
