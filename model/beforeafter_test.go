package model

import (
	"testing"

	"fulcrum/internal/chart"
)

// The figures are R's, in testdata/reference/trust.
func TestBeforeAndAfterIsTheLastStepOnData(t *testing.T) {
	u := start(t, "galton").keys("2 D enter enter enter enter").sees("Step 5 of 5")
	u.keys("e tab 71 enter").sees("The 66 rows at 71 inches or more", "predicts -1.263", "-0.2197")
	u.follower().sees("The 66 rows at 71 inches or more")
	u.keys("b").sees("Step 4 of 5").keys("enter").sees("The 66 rows").keys("enter").sees("Step 1 of 5")
}

func TestTheCutOffIsDraggedAndSteered(t *testing.T) {
	u := start(t, "galton").keys("? before-after enter")
	x, y := cellOf(u.scatter(), chart.XY{X: 71, Y: 68})
	toX, _ := cellOf(u.scatter(), chart.XY{X: 72, Y: 68})
	u.drag(x, y, toX, y)
	u.sees("The 23 rows").hasEdits(0)
	u.keys("left left left left left").sees("The 66 rows").keys("down right").sees("The 862 rows")
	u.keys("1 e 70 tab 60 enter 2").sees("The 863 rows", "Only illustrative")
}

func TestDataOfOnlyTheChosenAskForThePopulationsMean(t *testing.T) {
	u := start(t, "galton").keys("? before-after enter e tab 60 enter").sees("Press e to give it").doesNotSee("predicts")
	u.keys("e tall enter").sees("population mean").keys("68 enter").sees("The 928 rows", "predicts")
	u.keys("1 x 2").doesNotSee("The 928 rows") // the mean was of another column
}
