package model

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/store/safefile"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/job"
)

// folder is Files within one scratch folder.
type folder struct {
	root    string
	failure error // of every write
}

func (f *folder) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.root, name)
}

func (f *folder) Open(ctx context.Context, path string, request dataset.Request) (*dataset.Dataset, error) {
	return disk.Open(ctx, f.path(path), request)
}

func (f *folder) List(path string) ([]fs.DirEntry, error) { return os.ReadDir(f.path(path)) }

func (f *folder) Same(a, b string) bool { return f.path(a) == f.path(b) }

func (f *folder) Digest(ctx context.Context, path string) (string, error) {
	return disk.Digest(ctx, f.path(path))
}

func (f *folder) Write(path string, replace bool, check func() error, write func(io.Writer) error) error {
	if f.failure != nil {
		return f.failure
	}
	return safefile.Write(f.path(path), safefile.Options{Replace: replace, Check: check}, write)
}

const fiveStudents = "hours,score,name\n2,65,A\n4,75,B\n6,80,C\n3,70,D\n5,85,E\n"

func newFolder(t *testing.T) *folder {
	f := &folder{root: t.TempDir()}
	f.put(t, "class.csv", fiveStudents)
	return f
}

func (f *folder) put(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(f.path(name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (f *folder) read(name string) string {
	content, _ := os.ReadFile(f.path(name))
	return string(content)
}

// sit starts the program on a file, with its state kept in the folder.
func (f *folder) sit(t *testing.T, name string) *user {
	store := workspace.New(func(string) string { return f.path("state") })
	fetch := func(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
		return f.Open(ctx, name, request)
	}
	return startWith(t, Config{Files: f, Store: store, Load: fetch})
}

func (u *user) pastes(text string) *user {
	u.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
	return u
}

func TestEditsSurviveAKillAndAreOfferedNotApplied(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("i d e 7 tab 1 enter") // and is never closed
	u := f.sit(t, "class.csv").sees("n = 5", "untouched data", "2 edits")
	u.keys("ctrl+o").sees("n = 4 of 5").keys("u u").sees("n = 5", "slope 4.500")
	f.sit(t, "cars").keys("ctrl+o").sees("There are no earlier edits to these data.")
}

func TestSavedDataReopenWithTheSameFit(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("i d s f enter").sees("Saved class-fitted.csv", "slope 6.500")
	f.sit(t, "class-fitted.csv").sees("n = 4 of 5", "slope 6.500")
}

func TestTheSourceIsReplacedOnlyAfterAYesAndLaterEditsAreKept(t *testing.T) {
	f := newFolder(t)
	u := f.sit(t, "class.csv").keys("i d s d class.csv enter").sees("is the file that these data came from").keys("enter")
	if f.read("class.csv") != fiveStudents {
		t.Fatal("Enter alone replaced the source")
	}
	u.keys("enter y").sees("Saved class.csv", "n = 4 of 5").keys("tab d")
	f.sit(t, "class.csv").doesNotSee("changed").keys("ctrl+o").sees("n = 3 of 5")
}

func TestReportsAndFiguresAreSaved(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("s m enter s t enter y s s enter 3 s p enter")
	for name, want := range map[string]string{
		"class-report.md": "## The line", "class-report.txt": "57 + 4.5·hours", "class.svg": "your line: ŷ = 75",
		"class.png": "PNG",
	} {
		if !strings.Contains(f.read(name), want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}

func TestAFailedSaveSaysWhyAndKeepsTheWork(t *testing.T) {
	f := newFolder(t)
	f.failure = errors.New("the disk is full")
	f.sit(t, "class.csv").keys("i d s d enter").sees("Not saved: the disk is full").keys("esc").sees("n = 4 of 5")
}

func TestQuittingAsksWhenEditsCannotBeKept(t *testing.T) {
	f := newFolder(t)
	f.put(t, "state", "a file where the folder should be")
	u := f.sit(t, "class.csv").keys("i d").sees("not being kept").keys("o cars enter q").sees("edits to class.csv could not be kept")
	u.keys("down down enter d enter")
	if u.quitted || !strings.Contains(f.read("class-edited.csv"), "6,80,C,FALSE,dropped") {
		t.Fatalf("the edits should be saved before any quit:\n%s", f.read("class-edited.csv"))
	}
	if !u.keys("q").quitted {
		t.Error("with the edits in a file, there is nothing to ask")
	}
}

func TestFilesAreBrowsedAndTablesPasted(t *testing.T) {
	f := newFolder(t)
	f.put(t, "other.tsv", "a\tb\n1\t1\n2\t3\n3\t5\n")
	u := f.sit(t, "class.csv").keys("o file enter").sees("class.csv").keys("oth enter").sees("ŷ = -1 + 2·x")
	u.pastes("Größe\tGewicht\r1,5\t3\r2,5\t6\r3,5\t9\r").sees("ŷ = -1.5 + 3·x", "pasted table")
	u.pastes("'" + f.path("class.csv") + "' ").sees("ŷ = 57 + 4.5·x").pastes("").sees("too large")
}

func TestAnAmbiguousColumnIsAskedAbout(t *testing.T) {
	f := newFolder(t)
	f.put(t, "dates.csv", "day,y\n01/02/2020,1\n01/03/2020,2\n01/04/2020,3\n")
	u := f.sit(t, "dates.csv").sees(`How should "day" be read?`)
	u.click(u.find("--date-order mdy"))
	u.sees("slope/day 1.000")
	u = f.sit(t, "dates.csv").keys("esc")
	if !u.quitted || u.Failure() == nil {
		t.Error("with no answer there are no data to show")
	}
}

func TestALongLoadShowsProgressAndCanBeCancelled(t *testing.T) {
	f := newFolder(t)
	u := f.sit(t, "class.csv")
	u.slow = true
	var cancelled bool
	u.tell(job.Done(func() {
		u.library.Load(func(ctx context.Context, _ dataset.Request) (*dataset.Dataset, error) {
			cancelled = ctx.Err() != nil
			return builtIn(t, "cars"), nil
		}, u.library.Open, func(error) {})
	}))
	u.doesNotSee("Loading").tell(job.Done(u.timers[len(u.timers)-1]))
	u.sees("Loading").keys("esc").idle()
	u.sees("n = 5")
	if !cancelled {
		t.Error("the load was not told to stop")
	}
}

func TestLessonProgressIsRemembered(t *testing.T) {
	f := newFolder(t)
	f.sit(t, "class.csv").keys("7 enter n n")
	f.sit(t, "class.csv").keys("7").sees("at step 2 of 6")
}

func TestWithoutFilesNoActionReachesThem(t *testing.T) {
	start(t, "cars").keys("s").sees("cannot be saved").keys("o").doesNotSee("a file").keys("../README.md").sees("Nothing matches").
		keys("esc").pastes("/etc/hostname").sees("paste at least two rows")
}

func TestEditsAreKeptDuringAndAfterALessonThatOpensOtherData(t *testing.T) {
	f := newFolder(t)
	f.put(t, "other.csv", "a,b\n1,1\n2,3\n3,4\n4,9\n")
	u := f.sit(t, "class.csv").keys("7 " + strings.Repeat("j", 11) + " enter").sees("Your own data")
	u.pastes(f.path("other.csv")).keys("i d q 1 i d")
	f.sit(t, "other.csv").keys("ctrl+o").sees("n = 3 of 4")
	f.sit(t, "class.csv").keys("ctrl+o").sees("n = 4 of 5")
}

func TestACancelledSaveLeavesNothingBehind(t *testing.T) {
	f := newFolder(t)
	u := f.sit(t, "class.csv").keys("s d")
	u.slow = true
	u.keys("enter ctrl+c").idle()
	if entries, _ := f.List("."); u.sees("was not saved").quitted || len(entries) != 1 {
		t.Errorf("quitted is %v, and the folder holds %v", u.quitted, entries)
	}
}
