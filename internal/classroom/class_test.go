package classroom

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/class"
)

func TestStudentsWorkApartAtTheirOwnSizes(t *testing.T) {
	c := newClass(t).open()
	teacher, ann := c.teach(), c.join()
	bob := c.connect("ascii", joinCode, 120, 40).sees("n = 11", `R\^2`)
	teacher.sees("ssh -p", joinCode, "2 in", "SHA256:")
	ann.dropOutlier().sees("0.999997", "R²")
	bob.press("\t").sees("Row 8", "n = 11 ")
	teacher.press("\t").sees("Row 8", "n = 11 ")
	if strings.ContainsFunc(bob.sent(), func(r rune) bool { return r > 127 }) {
		t.Error("the user ascii was sent more than seven bits")
	}
	_ = bob.session.WindowChange(10, 30)
	bob.sees("40")
	ann.press("q").sees("To get your work back").hasTerminalBack()
	if err := <-ann.ended; err != nil {
		t.Errorf("quitting gave %v", err)
	}
	teacher.sees("1 in")
}

func TestFollowingShowsEveryScreenAndGivesACopy(t *testing.T) {
	c := newClass(t).open()
	teacher, ann := c.teach(), c.join()
	ann.press("e20\r20\r").sees("n = 12").press("V").sees("Following the teacher", "n = 11")
	teacher.sees("1 following").dropOutlier()
	ann.sees("n = 10 of 11", "0.999997")
	for _, screen := range [][2]string{
		{"2", "seed 7"}, {"3", "Checks"}, {"4", "side by side"}, {"5", "deviations"}, {"6", "dial"},
		{"7", "Plot first"},
		{"\r", "1 of "},
	} {
		teacher.press(screen[0])
		ann.sees(screen[1])
	}
	teacher.press("q1")
	ann.sees("n = 10 of 11", "Row 3").press("t").sees("This copy is yours").press("u").sees("Nothing to undo").press("d").sees("n = 11 ")
	teacher.sees("1 in · A", "n = 10 of 11")
	ann.press("oanscombe-3").sees("anscombe-3 1 edit")
}

// Under the race detector this shows that a scene shares nothing that changes.
func TestFollowersSurviveWhateverTheTeacherDoes(t *testing.T) {
	c := newClass(t)
	c.config.Plot = &[2]string{"shoe size", "height"}
	c.open()
	teacher, ann, bob := c.teach(), c.join().press("V"), c.join()
	teacher.sees("1 following")
	keys := append(strings.Split("123456123456\t\t\r\r\r hjkllLKidaumwtTbyxXzSvnCZ", ""), "\x1b[3~")
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		teacher.press(keys[random.IntN(len(keys))])
		bob.press([]string{"V", "C", keys[random.IntN(len(keys))]}[min(random.IntN(8), 2)])
		time.Sleep(2 * time.Millisecond)
	}
	teacher.press("\x03").sees("End the class")
	ann.press("V").sees("n = 11 ", "view teacher")
}

func TestClassPlot(t *testing.T) {
	c := newClass(t).open()
	teacher, ann, bob, eve := c.teach(), c.join(), c.join(), c.join()
	ann.press("C").sees("has not started a class plot")
	teacher.press("Cspan\rspan\r").sees("two different names").press("\x15reach\r").sees("class plot, n = 0")
	ann.press("Ce1\r1\r").sees("n = 1 ", "span", "reach")
	bob.press("Ce2\r3\r").sees("n = 2 ")
	eve.press("Ce3\r2\r")
	// Sxy = 1 and Sxx = Syy = 2.
	for _, p := range []*person{teacher, ann, bob, eve} {
		p.sees("n = 3 ", `│ ?r 0\.500`)
	}
	eve.press("e3\r5\r")
	ann.sees("n = 3 ", `slope 2\.000`).press("\td").sees("only add and move your own point")
	ann.press("\r").sees("only add and move your own point", `slope 2\.000`)

	teacher.press("Z")
	bob.sees("Frozen").press("e").sees("has frozen", `slope 2\.000`)
	teacher.press("\td")
	bob.sees("n = 2 of 3")

	// Swapping raises the revision of the teacher's copy, which must not hide later points from the store.
	teacher.press("xxxxZ").sees("again")
	eve.sees("type your point").press("e3\r4\r")
	teacher.sees(`slope 1\.000`).press("?clear the class\r").sees("Cleared", "n = 0")
	ann.sees("A new class plot", "n = 0").press("C").sees("anscombe-3")
	teacher.press("q").sees("End the class", "3 students").press("y")
	if err := <-teacher.ended; err != nil {
		t.Fatal(err)
	}
	kept := latestWork(t, c.config.Store)
	if !slices.Equal(kept.Values(1), []float64{1, 3, 4}) || kept.Set.DroppedCount() != 1 ||
		kept.Column(0).Name != "span" {
		t.Errorf("kept %s, y = %v, with %d dropped", kept.Column(0).Name, kept.Values(1), kept.Set.DroppedCount())
	}
}

func latestWork(t *testing.T, store *workspace.Store) dataset.Snapshot {
	t.Helper()
	works, notices := store.Recent(1)
	if len(works) == 0 {
		t.Fatalf("nothing was kept: %v", notices)
	}
	return must(works[0].Open(context.Background(), dataset.Request{})).Now()
}

func TestHeadlessPlotIsKeptAndItsNamesStayText(t *testing.T) {
	for _, names := range [][2]string{{"shoe, \"EU\"", "height\x1b]0;title\a"}, {"2023", "2024"}} {
		c := newClass(t)
		c.config.Headless, c.config.Plot = true, &names
		ann := c.open().join().press("V").sees("no teacher's screen").press("Ce41\r175\r").sees("n = 1 ")
		if err := c.Close(); err != nil {
			t.Fatal(err)
		}
		if kept := latestWork(t, c.config.Store); kept.Value(0, 0) != 41 || kept.Value(1, 0) != 175 ||
			kept.Column(0).Name != names[0] {
			t.Errorf("kept %v and %v under %q", kept.Values(0), kept.Values(1), kept.Column(0).Name)
		}
		if strings.Contains(ann.sent(), "\x1b]") {
			t.Error("a name reached the terminal as a control sequence")
		}
	}
}

func TestWorkComesBackWithThePersonalCodeAlone(t *testing.T) {
	c := newClass(t)
	c.config.Plot = &[2]string{"shoe size", "height"}
	teacher := c.open().teach()
	first := c.join().dropOutlier().press("Ce41\r175\r").sees("n = 1 ")
	code := first.code()
	first.client.Close()
	teacher.sees("0 in")

	if namesake := c.join().sees("n = 11 "); namesake.code() == code {
		t.Error("a user name gave another's code")
	}
	second := c.connect("other", code, 100, 30).sees("Welcome back", "class plot, n = 1 ")
	second.press("e42\r176\r").sees("Moved row 1", "n = 1 ").press("C").sees("n = 10 of 11").press("7\rn").sees("1 of ",
		"Probably much as")

	// The second connection still seems alive.
	third := c.connect("other", strings.ReplaceAll(code, "-", ""), 80, 24).sees("Welcome back",
		"1 of ", "Probably much as")
	second.sees("used on another connection").hasTerminalBack()
	third.press("V").sees("Following").press("V").sees("Probably much as").press("q1").sees("n = 10 of 11").press("u").sees("n = 11 ")
	teacher.sees("2 in")
}

func TestDataBeyondTheLimitAreRefused(t *testing.T) {
	c := newClass(t)
	zeros := make([]float64, class.MaxRows+1)
	c.config.Data = dataset.FromColumns("constructed", table.Numbers("x", zeros), table.Numbers("y", zeros))
	if _, err := start(c.config, c.limits, c.newExplorer); err == nil || !strings.Contains(err.Error(), "at most") {
		t.Errorf("got %v", err)
	}
}
