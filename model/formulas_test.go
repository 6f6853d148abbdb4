package model

import "testing"

// R's lm gives the slope 4.403 for subset(cars, speed > 10).
func TestAFilterIsTypedWithCompletionAndCountedLive(t *testing.T) {
	u := start(t, "cars").keys("&").pastes("sp").keys("tab").pastes(">10").sees("Kept: 41 of 50 rows.")
	u.keys("enter").sees("41 of 50 rows where speed_mph>10", "n = 41",
		"4.403").doesNotSee("illustrative").doesNotSee("meaningless").hasEdits(0)
	if u.row(9).Visible() || !u.row(10).InFit() {
		t.Error("rows must keep their numbers")
	}
	u.keys("5").sees("where speed_mph>10").comeBack().sees("where speed_mph>10")
	u.keys("& ctrl+u").pastes("sped > 1").keys("enter").sees("At character 1", "speed_mph")
	u.keys("end ctrl+u enter").doesNotSee("where").sees("n = 50")
}

func TestFormulasComeBackWithSavedFilesAndKeptWork(t *testing.T) {
	f := newFolder(t)
	const content = "a,b,site\n2,1,x\n9,3,x\n8,2,y\n20,4,x\n6,6,x\n"
	f.put(t, "lab.csv", content)
	u := f.sit(t, "lab.csv").keys("c =").pastes("ratio = a / b").sees("ratio: 2, 3, 4, 5").keys("enter y")
	u.keys("&").pastes(`site = "x"`).keys("enter").sees("4 of 5 rows")
	u.keys("tab enter up").sees("ratio is computed as a / b").keys("esc")
	want := u.bench().Study
	u.keys("s d ctrl+u").pastes("out.csv").keys("enter").idle()
	u.keys("q").idle()

	resumed := f.sit(t, "lab.csv").sees("1 computed column and filter").keys("ctrl+o")
	resumed.idle()
	for _, again := range []*user{f.sit(t, "out.csv"), resumed} {
		if got := again.bench().Study; got.Analysis != want.Analysis || got.Fit != want.Fit ||
			got.Source.Table.Rows != 5 {
			t.Errorf("got %+v with n = %d, want %+v", got.Analysis, got.Fit.N, want.Analysis)
		}
	}
}

func TestAFilterLeavesOnlyTheGroupsThatPass(t *testing.T) {
	u := start(t, "penguins").keys("&").pastes(`species != "Gentoo"`).keys("enter").doesNotSee("Simpson")
	u.keys("4 right right").sees("only two groups", "says nothing")
}
