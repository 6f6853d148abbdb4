package model

import (
	"testing"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
)

// The figures are R's, in testdata/reference/trust.
func TestBeforeAndAfterIsTheLastStepOnData(t *testing.T) {
	u := start(t, "galton").keys("2 D enter enter enter enter").sees("[before and after]")
	u.keys("e 71 enter").sees("The 66 rows at 71 inches or more", "-1.43 from regression", "+0.59 inches (95% interval -0.07 to +1.25)")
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
	u := start(t, "galton").keys("? before-after enter e 60 enter").sees("Press e to give it").doesNotSee("from regression")
	u.keys("e tall enter").sees("population mean").keys("68 enter").sees("The 928 rows", "from regression")
	u.keys("1 x 2").doesNotSee("The 928 rows") // the mean was of another column
}

func TestOneKeyOrAClickLeadsToEachSubject(t *testing.T) {
	u := start(t, "nc-sids").keys("2").sees("[experiment]", "v before and after")
	u.keys("v").sees("[before and after]").keys("v").sees("[league table]", "Anson, Halifax and Robeson")
	u.click(3, 1)
	u.sees("[experiment]", "Step 1 of 10")
}

// The figures are R's, in testdata/reference/trust.
func TestALeagueTableSlidesAndFollowsEdits(t *testing.T) {
	u := start(t, "nc-sids").keys("? league enter enter").
		sees("Anson 9.55 1 4.97 1", "0.89 from the mean of 2.13 per 1,000", "forecasts per 1,000")
	u.keys("enter").sees("Choose the column").keys("right").sees("The forecasts did better", "2.1 times")
	u.follower().sees("2.1 times")
	u.keys("b shift+tab").sees("Mecklenburg has 44 in 21588").keys("d b").sees("of 99, where")
	u.keys("1 esc e 10 tab 11 enter 2").sees("row 101 has 11 of 10, which is more than its trials")
}

func TestAChangeAgainstItsBaselineLeadsToTheFairChart(t *testing.T) {
	data := builtIn(t, "two-tests")
	a := data.Analysis()
	a.Define(dataset.ParseDefinition("gain = posttest - pretest"))
	data.SetAnalysis(a.With(dataset.RoleY, 2))
	u := startWith(t, Config{Data: data}).sees("Regression to the mean", "Press M for the fair chart")
	u.keys("M").sees("mean_of_both").doesNotSee("Regression to the mean").keys("M").sees("no column with a like")
}

func TestAProjectorKeepsTheQuestion(t *testing.T) {
	start(t, "cars").keys("P 2 enter enter").sees("What will the top 20 average in exam 2?", "not yet seen")
}

func TestATypedCutOffChoosesItsOwnEnd(t *testing.T) {
	start(t, "two-tests").keys("2 v e 52 enter").sees("at 52 points or less").keys("e 70 enter").sees("at 70 points or more")
}

// The five fastest of the cars go at 24 mph or more.
func TestBeforeAndAfterStartsOnTheRowsThatTheExperimentChose(t *testing.T) {
	start(t, "cars").keys("2 D").sees("The top 5 (24.00 or more)").keys("v").sees("The 5 rows at 24")
}
