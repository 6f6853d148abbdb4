package model

import "testing"

// The figures are from R's cor.
func TestAPairIsChosenInTheMatrixAndOpenedInExplore(t *testing.T) {
	u := start(t, "penguins").keys("8").sees("8 Pairs", "-0.24g", "r = -0.235, n = 342", "same species")
	u.keys("down down right right").sees("body_mass_g against flipper_length_mm: r = 0.871")
	u.keys("S down").sees("Sorted by r", "body_mass_g against bill_length_mm: r = 0.595")
	u.keys("T").sees("Spearman's r = 0.584").comeBack().sees("Sorted by Spearman's r")
	u.keys("enter").sees("↑ body_mass_g", "0.595").hasEdits(0)
	u.keys("c x").sees("its r with body_mass_g", "r = 0.87", "r = -0.47")
}

func TestTheMatrixFollowsEditsAndSelectsTheRowThatItMarks(t *testing.T) {
	u := start(t, "florida-2000").keys("8").sees("One row weakens").keys("enter d").sees("Dropped row 50")
	u.keys("8").sees("n = 66, as edited").doesNotSee("One row").keys("#").doesNotSee("0.8")
	if sheet := u.screens.Current.Figure(); sheet.Tiles == nil || sheet.Notes[0] != "Left out as dropped: 1 row." {
		t.Errorf("the figure is %+v", sheet)
	}
}
