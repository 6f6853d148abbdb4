package model

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/store/workspace"
)

func (f *folder) latest(t *testing.T) *dataset.Dataset {
	t.Helper()
	works, _ := workspace.New(func(string) string { return f.path("state") }).Recent(1)
	data, err := works[0].Open(t.Context(), dataset.Request{})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestResumeBringsBackWhatWasOnTheScreenAtQuit(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("tab d tab d tab d q")
	f.sit(t, "class.csv").keys("i d ctrl+o").sees("n = 2 of 5").keys("q")
	if n := f.latest(t).Now().Set.Moments().N; n != 2 {
		t.Errorf("the slip came back in place of the three drops: n = %d", n)
	}
	f.sit(t, "class.csv").keys("i d o cars enter i d o class.csv enter q")
	if name := f.latest(t).Source().Name; name != "class.csv" {
		t.Errorf("%s came back, though class.csv was on the screen", name)
	}
}

func TestWorkOnAFileThatHasChangedIsOffered(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("i d i d q") // C, then E
	f.put(t, "class.csv", fiveStudents+"9,99,F\n")
	f.sit(t, "class.csv").sees("has changed since your 2 edits").keys("ctrl+o").sees("gained 1 row", "n = 4 of 6")

	f.put(t, "class.csv", strings.Replace(fiveStudents, "6,80,C", "6,88,C", 1))
	f.sit(t, "class.csv").keys("ctrl+o").sees("These do not: the drop of row 3").keys("y").sees("n = 4 of 5")
}

func TestSavingOverTheSourceChangesNothingOnTheScreen(t *testing.T) {
	f := newFolder(t)
	f.put(t, "class.csv", "hours,score,name,set,nick\n2,65,A,p,a\n4,75,B,p,b\n6,80,C,q,c\n3,70,D,q,d\n5,85,E,q,e\n")
	u := f.sit(t, "class.csv").keys("c g set enter c l nick enter i delete")
	data, analysis := u.screens.Bench().Data, u.screens.Bench().Data.Analysis()
	u.keys("s d class.csv enter y").sees("Saved class.csv")
	if now := u.screens.Bench().Data; now != data || now.Analysis() != analysis {
		t.Error("the analysis changed")
	}
	if got := f.sit(t, "class.csv").screens.Bench().Data.Analysis(); got != analysis {
		t.Errorf("the file reopens as %+v, not %+v", got, analysis)
	}
	u.keys("u").sees("n = 5").keys("s d class.csv enter y").sees("Saved class.csv")
	if got := f.read("class.csv"); !strings.Contains(got, "\n6,80,C,q,c,TRUE,-\n") {
		t.Errorf("the row that undo brought back is not in the file:\n%s", got)
	}
}

func TestAFileThatChangedOnDiskIsNotReplaced(t *testing.T) {
	const newer = fiveStudents + "9,99,F\n"
	for name, keys := range map[string][2]string{
		"before the save":       {"i d", "s d class.csv enter"},
		"during the question":   {"i d s d class.csv enter", "y"},
		"after an earlier save": {"i d s d class.csv enter y", "s d class.csv enter"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			u := f.sit(t, "class.csv").keys(keys[0])
			f.put(t, "class.csv", newer)
			u.keys(keys[1]).sees("has changed on disk", "class-edited.csv").keys("enter").sees("Saved class-edited.csv")
			if saved := f.read("class-edited.csv"); f.read("class.csv") != newer ||
				!strings.Contains(saved, "6,80,C,FALSE,dropped") {
				t.Errorf("the source holds\n%s\nand the other file\n%s", f.read("class.csv"), saved)
			}
		})
	}
}

func TestOnlyDataReplaceTheDataAndOnlyIfTheyAreText(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("s t class.csv enter").sees("holds your data")
	const records = `[{"x":1,"y":2},{"x":2,"y":5}]`
	f.put(t, "records.txt", records)
	f.sit(t, "records.txt").keys("s d records.txt enter").sees("a CSV cannot replace it")
	if f.read("class.csv") != fiveStudents || f.read("records.txt") != records {
		t.Error("a source was replaced")
	}
}

func TestAHeldLockFreezesNothing(t *testing.T) {
	f := newFolder(t)
	u := f.sit(t, "class.csv").keys("7 enter n n")
	before, lock := f.read("state/fulcrum/lessons.json"), lockedfile.MutexAt(f.path("state/fulcrum/lessons.lock"))
	release, err := lock.Lock()
	if err != nil {
		t.Fatal(err)
	}
	unlock := sync.OnceFunc(release)
	defer unlock()
	u.slow = true // from here on only the event loop runs
	u.keys("n n n").sees("3 of 6")
	for !u.shows("not being kept") && u.step() { // until a write gives up waiting
	}
	u.sees("Another program holds", "Your progress in lessons is not being kept")
	unlock()
	u.idle() // each write is made once the lock is free
	if u.doesNotSee("in lessons is not being kept"); f.read("state/fulcrum/lessons.json") == before {
		t.Error("the progress was not stored")
	}
}

func TestTheScreenSaysSoForAsLongAsWorkIsNotKept(t *testing.T) {
	const warning = "Your edits are not being kept · s saves them to a file"
	f := newFolder(t)
	f.put(t, "state", "a file where the folder should be")
	u := f.sit(t, "class.csv").doesNotSee("not being kept").keys("i d")
	for _, keys := range []string{"tab", "d", "3", "?", "esc 1 u"} {
		u.keys(keys).sees(warning)
	}
	u.keys("o cars enter tab").sees("Your edits to class.csv are not being kept")
	u.keys("o class.csv enter s d enter tab").doesNotSee("not being kept").keys("d tab").sees(warning)
	if err := os.Remove(f.path("state")); err != nil {
		t.Fatal(err)
	}
	u.keys("u").doesNotSee("not being kept")
	f.sit(t, "class.csv").keys("ctrl+o").sees("n = 4 of 5")
}

func TestASaveOffersItsCallsForRAndPandas(t *testing.T) {
	f := newFolder(t)
	f.put(t, "lab.csv", "\ufeff1,5;2;Köln\n2,5;.;Ulm\n3,5;9;Au\n4,5;4;Hof\n6;7;Aue\n")
	u := f.sit(t, "lab.csv").keys("s").doesNotSee("pandas").keys("esc i d s d enter")
	u.sees("Saved lab-edited.csv. To read it in R or pandas, press s and then r.", "TRUE for the 3 in it.").keys("s r")
	u.sees(`d <- read.csv("lab-edited.csv", sep = ";", dec = ",", header = FALSE,`,
		`fileEncoding = "UTF-8-BOM", na.strings = c("", "."))`,
		"summary(fit)", `header=None`, "x, y = d.iloc[:, 0], d.iloc[:, 1]", "r copy for R")
	u.keys("r").sees("Sent to your clipboard")
}

func TestWorkComesBackWhenTheFileGainsAComputedColumnsName(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("i d c = rate=score/hours enter y").sees("n = 4 of 5", "↑ rate").keys("q")
	f.put(t, "class.csv", "hours,score,name,rate\n2,65,A,1\n4,75,B,1\n6,80,C,2\n3,70,D,1\n5,85,E,3\n")
	f.sit(t, "class.csv").keys("ctrl+o").sees("n = 4 of 5", "↑ rate_2", `is now "rate_2".`)
}

const withCodes = "Lab 3\nsite,dose,resp,day\nA,1,2,01/02/2020\nB,2,4,01/03/2020\nC,3,6,01/04/2020\nD,4,-999,01/05/2020\nE,5,13,01/06/2020\n"

func TestAQuestionPreviewsEachReadingAndIsNotAskedTwice(t *testing.T) {
	f := newFolder(t)
	f.put(t, "lab.csv", withCodes)
	u := f.sit(t, "lab.csv").sees(`"-999" on line 6`, "n = 4", "n = 5").keys("1").sees("n = 4", "left out 1")
	// An answer for another column keeps the first answer and the edits.
	u.keys("i d c x day enter").sees("day/month/year").keys("2").sees("n = 3 of 4", "slope/day 2.000").keys("q")
	if data := f.latest(t); data.Now().Set.Moments().N != 3 || data.Analysis().X != 3 {
		t.Errorf("resumed as %+v", data.Analysis())
	}
}

func TestTheReadingIsShownAndCanBeChanged(t *testing.T) {
	f := newFolder(t)
	f.put(t, "lab.csv", withCodes)
	u := f.sit(t, "lab.csv").keys("1 I").sees("1 skipped Lab 3", "2 header site,dose", "5 row 3 C,3,6",
		"6 no value D,4,-999", "in doubt",
		"--label site --missing resp=-999")
	u.keys("tab j j j j enter enter").sees("7 left out E,5,13", "n = 3", "r = 1.000", "--last-line 5")
	u.click(u.find("Header"))
	u.keys("9 enter").sees("Not changed", "no names on that line").keys("esc").sees("slope 2.000")
}

func TestEditsFollowTheirLinesIntoAnotherReading(t *testing.T) {
	f := newFolder(t)
	f.put(t, "a.csv", "1,1\n2,2\n3,3\n4,9\n5,5\n")
	u := f.sit(t, "a.csv").keys("tab tab tab tab d").sees("n = 4 of 5").keys("I j enter 1 enter esc")
	u.sees("n = 3 of 4", "slope 1.000").keys("u").sees("n = 4")
}

func TestChoicesAloneAreResumedAndHideNoEdits(t *testing.T) {
	f := newFolder(t)
	f.put(t, "other.csv", "a,b\n1,2\n2,5\n3,4\n4,9\n")
	f.sit(t, "class.csv").keys("i d q")
	f.sit(t, "other.csv").keys("Y ^ q")
	f.put(t, "other.csv", "a,b\n1,3\n2,5\n3,4\n4,9\n")
	if d := f.latest(t); d.Source().Name != "other.csv" || !d.Analysis().LogY || d.Analysis().Degree != 2 {
		t.Errorf("%s came back, with %+v", d.Source().Name, d.Analysis().Settings)
	}
	f.sit(t, "other.csv").doesNotSee("resume")

	f.sit(t, "class.csv").keys("X q")
	store := workspace.New(func(string) string { return f.path("state") })
	startWith(t, Config{Files: f, Store: store, Data: f.latest(t), Resumed: true}).sees("resume your 1 edit").keys("q")
	f.sit(t, "class.csv").sees("resume your 1 edit").keys("ctrl+o").sees("n = 4 of 5", "1 edit to class.csv")
}

func TestEditsThatEndInAResetAreNotOffered(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("i d R").sees("n = 5").keys("q")
	f.sit(t, "class.csv").doesNotSee("resume").keys("ctrl+o u").sees("n = 4 of 5")
}
