package model

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
)

// waves is 60 years that swing slowly about a level, with some jitter.
func waves(t *testing.T) *user {
	var csv strings.Builder
	csv.WriteString("year,level\n")
	for i := range 60 {
		fmt.Fprintf(&csv, "%d,%.2f\n", 1960+i, 10+math.Sin(float64(i)/3)+0.6*math.Sin(float64(i*i)))
	}
	return startWith(t, Config{Data: fromText(t, csv.String(), dataset.Request{})})
}

func TestTheScreensFollowTheMethodAndNameTheClassicalInterval(t *testing.T) {
	u := waves(t).keys("esc").sees("Allowing for serial correlation", "the textbook's is", "(x - 2000)")
	u.keys("b").sees("serial correlation").keys("p 1990 enter").sees("intervals, serial")
	u.keys("5 left").sees("Allowing for serial correlation", "slope, serial")
	start(t, "florida-2000").keys("b").sees("Allowing for unequal spread,", "the textbook's is 0.00339 to 0.006444")
}

func TestUnitsAreSetInTheColumnsDialog(t *testing.T) {
	u := start(t, "anscombe-1").keys("c u hours tab kg enter").sees("For each additional hour of x",
		"0.5001 kg", "y (kg)")
	u.keys("x").sees("x (hours)", "y (kg) →")
}

// The figures are R's, from lm(depth ~ length + species) and the fit of Adelie alone.
func TestCompareShowsTheCommonSlopeAndEachGroupsInterval(t *testing.T) {
	u := start(t, "penguins").keys("4 right").sees("common slope 0.1999", "0.6202")
	u.keys("left left").sees("Adelie 151 0.1788 0.1108 to 0.2469 11.41", "common slope is 0.1999",
		"test of equal slopes")
	start(t, "shoe-reading").keys("4").sees("The trend lies mostly between the groups")
}
