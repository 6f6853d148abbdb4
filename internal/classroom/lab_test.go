package classroom

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/lesson"
	"fulcrum/internal/store/archive"
)

// The slope of anscombe-3 is 0.4997.
const quiz = `title = "Quiz"
[[step]]
data = "anscombe-3"
text = "Which way?"
choices = ["up", "down"]
answer = 1
[[step]]
text = "What is the slope?"
number = "slope"
tolerance = 0.01
[[step]]
text = "Why?"
written = true
`

func newLab(t *testing.T) *testClass {
	c := newClass(t)
	c.config.Lessons = []*lesson.Lesson{must(lesson.Parse("quiz.toml", []byte(quiz)))}
	c.config.ShowAnswers = true
	return c
}

// resumed carries on a class that has been closed.
func (c *testClass) resumed() *testClass {
	again := newClass(c.t)
	again.config.Store, again.config.Resume, again.config.JoinCode = c.config.Store, archive.Latest, ""
	return again
}

func (c *testClass) joinAs(name string) *person {
	c.t.Helper()
	return c.join().sees("Your name").press(name + "\r").sees("1 of ")
}

// escape waits for the key to take effect, since one that follows at once would be read with it.
func (p *person) escape(then string) { p.press("\x1b").sees(then) }

func (p *person) neverSaw(words ...string) {
	p.t.Helper()
	for _, word := range words {
		if strings.Contains(p.sent(), word) {
			p.t.Errorf("%q was sent", word)
		}
	}
}

func TestTheRosterIsLiveAndForTheTeacherAlone(t *testing.T) {
	c := newLab(t).open()
	teacher, ann, twin, bob := c.teach(), c.joinAs("Annabel"), c.joinAs("annabel"), c.joinAs("Roberto")
	annCode := ann.code()
	bob.press("V").sees("Following")
	teacher.press("G").sees("3 in, 0 away, 0 stuck", "#1 Annabel", "#2 annabel", "Roberto .* following")
	ann.press("a\rn\r0.5\rn\rQuokkas did it\rn").sees("Your teacher has your answers")
	twin.press("b\rn\r1\r\r2\r\r3\r").sees("3 is not it")
	teacher.sees(`Annabel ✓ ✓ a 2/3\? done`, `annabel x \[x\] 0/3 stuck`, "1 right, 1 wrong", `✓ a \(up\):? \S+ 1`)
	teacher.press("ll\r").sees("Annabel: Quokkas did it").press("h").sees("annabel: 1, wrong; expected 0.4997; 3 at try 3").escape("Roster")
	teacher.press("c").sees(annCode)

	teacher.press("jv").sees("Looking at", "3 is not it")
	twin.sees("LOOKING AT YOUR SCREEN").press("\r0.5\r")
	teacher.sees("✓ Right").escape("0 stuck")
	eventually(t, func() bool { return !strings.Contains(twin.text(), "LOOKING") }, twin.text)

	teacher.press("P").sees("a student")
	teacher.watchFor("nnabel", "Roberto", "Quokkas", annCode)
	teacher.press("c").sees("on the projector").press("vxl\r").sees("not shown while presenting").escape("Roster")
	teacher.watchFor()
	teacher.press("Pjjx").sees("Remove Roberto").press("c").sees("2 in, 0 away")
	bob.sees("removed you").neverSaw("nnabel", "Quokkas", "Roster", annCode)
	twin.neverSaw("Annabel", "Roberto", "Quokkas", annCode)
	for _, code := range []string{joinCode, regexp.MustCompile(`\w{5}-\w{5}`).FindString(bob.sent())} {
		if _, err := c.dial("bob", gossh.Password(code)); err == nil {
			t.Errorf("%s still works", code)
		}
	}
	ann.client.Close()
	teacher.sees("done, away")
}

func TestNobodyIsShownAnAnswerWhileAnybodyCanJoin(t *testing.T) {
	c := newClass(t)
	c.config.Lessons = []*lesson.Lesson{must(lesson.Parse("test.toml", []byte(`title = "Test"
[[step]]
data = "anscombe-3"
setup = ["hide-numbers"]
text = "What is the slope?"
number = "slope"
tolerance = 0.01
hint = "Quokka"
reveal = ["hide-numbers"]
[[step]]
text = "Drop the outlier."
goal = ["r > 0.99"]
hint = "Quokka"
solution = ["influential", "drop"]
[[step]]
text = "Which way?"
choices = ["up", "down"]
answer = 1
after = "Quokka"`)))}
	teacher, ann, scout := c.open().teach().sees("until you close joining"), c.joinAs("Ann"), c.joinAs("Scout")
	for _, p := range []*person{ann, scout} {
		p.watchFor("Quokka", "Right", "not it", "Not quite", "The answer is", "which is", "n = 10")
	}
	scout.press("\r3\r").sees("Answer kept: 3",
		`slope \?`).press("#").sees("answers are not shown").press("n").sees("2 of 3")
	scout.press("nn").sees("3 of 3").press("b\r").sees("Answer kept: b").press("n7").sees("Set for the class")
	ann.press("nnnnnn").sees("You answered 0 of 3").press("\r\r0.5\r").sees("Answer kept: 0.5")
	ann.press("nid").watchFor("Quokka", "Right").sees("Done").press("na\r").sees("Answer kept: a")
	ann.press("n").sees("Your teacher has your answers").press("ka").sees("answers are shown").press("r").sees("Answer kept: 0.5").watchFor()
	scout.watchFor().press("rnn").sees("Answer kept: b")

	teacher.press("G").sees(`Ann \[l\] l l`, `Scout x s \[x\]`).press("o").sees("joining closed",
		"2 students on the roster")
	ann.sees("answer is 0.4997")
	scout.sees("which is wrong", "Quokka")
	c.connect("late", joinCode, 80, 24).sees("has closed joining")
	code := ann.code()
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	again := c.resumed().open()
	again.connect("late", joinCode, 80, 24).sees("has closed joining")
	back := again.connect("ann", code, 80, 24).sees("answer is 0.4997")
	again.teach().press("Go").sees("can join again")
	again.joinAs("Late")
	back.press("n").sees("2 of 3", "no hints or answers")
}

func TestALessonSetInMidClassAsksForNames(t *testing.T) {
	c := newClass(t).open()
	teacher, ann := c.teach(), c.join().dropOutlier()
	teacher.press("G").sees("Student 1").press("sleast-squares\r").sees("is set")
	ann.sees("Your name").press("\r").sees("ive a name").press("Ann\r").sees("Least squares by eye", "1 of 7")
	ann.press("q1").sees("n = 10 of 11").press("7").sees("Set for the class").press("a").sees("only once you have answered")
}

func TestVotesAreHiddenUntilRevealed(t *testing.T) {
	c := newClass(t).open()
	teacher, ann, bob := c.teach(), c.join().press("V"), c.join()
	teacher.press("QaPick one\r").sees("0 of 2 have answered")
	bob.sees("A vote is open").press("V").sees("Pick one").press("a").sees("You sent a").press("c").sees("You sent c")
	ann.sees("Press a letter").press("c")
	teacher.sees("2 of 2 have answered").press("Q")
	ann.sees(`a: 0 b: 0 c: \S+ 2 d: 0`).press("a").sees("Only the teacher's keys")

	teacher.press("QQn\r")
	ann.sees("guess a number").press("\r4\r").sees("You sent 4")
	bob.sees("guess a number").press("7.0\r").sees("You sent 7")
	bob.press("\r").sees("Your guess")
	teacher.sees("2 of 2").press("Q").sees("median guess is 5.5")
	bob.sees("That vote is over")

	teacher.press("QQl")
	eventually(t, func() bool { return !strings.Contains(bob.text(), "That vote is over") }, bob.text)
	ann.sees("tilt your line", `slope \?`).press("t").sees("no copies").press("L\r").sees("You sent slope 0.[1-9]")
	bob.sees("tilt your line").press("\r").sees("You sent slope 0,")
	teacher.sees("2 of 2").press("Q")
	bob.sees("slopes run from 0 to 0.[1-9]", "slope 0.4997")
	teacher.press("x")
	eventually(t, func() bool { return !strings.Contains(bob.text(), "Guess the line") }, bob.text)
}

func TestAnImplausiblePointIsQueriedAndTheTeacherCanCorrectAndUndo(t *testing.T) {
	c := newClass(t)
	c.config.Plot = &[2]string{"shoe size", "height (in) 55 to 80"}
	teacher, ann := c.open().teach().press("C"), c.join()
	ann.press("Ce9\r165\r").sees(`You gave 165 for height \(in\), which is usually 55 to 80`)
	ann.press("n").sees("A new point").press("9\r165\r")
	ann.sees("Is that right")
	teacher.sees("n = 0")
	ann.press("y").sees("n = 1 ")
	y := func(want float64) {
		t.Helper()
		eventually(t, func() bool {
			plot := c.room.takeUnkept().record.Plot
			return len(plot.Points) == 1 && plot.Points[0] == archive.Point{Student: 1, X: 9, Y: want}
		}, teacher.text)
	}
	teacher.sees("n = 1 ").press("\te\r65\r")
	y(65)
	teacher.press("\x1b[3~").sees("n = 0")
	ann.sees("n = 0")
	teacher.press("u").sees("Undid the deletion")
	y(65)
	teacher.press("u").sees("Undid the move")
	y(165)
	teacher.press("\te\r66\r")
	y(66)
	ann.sees("n = 1 ").press("e9\r67\r")
	y(67)
	teacher.press("u").sees("nothing of yours to undo")
}

func TestAGuestCopiesTheirReport(t *testing.T) {
	ann := newClass(t).open().join().dropOutlier().press("E").sees("Report: lines").press("c").sees("clipboard")
	copied := regexp.MustCompile("\x1b]52;c;([A-Za-z0-9+/=]+)\a")
	eventually(t, func() bool { return copied.MatchString(ann.sent()) }, ann.text)
	// Without row 3, R gives the slope 0.3454.
	if text := must(base64.StdEncoding.DecodeString(copied.FindStringSubmatch(ann.sent())[1])); !strings.Contains(string(text), "0.3454") {
		t.Errorf("copied %s", text)
	}
}

func TestAResumedClassHasItsLessonsDataEditsAndPlot(t *testing.T) {
	c := newClass(t)
	rows := "who,hours,score,secret\n" + strings.Repeat("Zelda,1,2,9\nYuri,2,5,9\nXena,4,6,9\n", 400)
	own := must(lesson.Parse("own.toml", []byte("title = 'Own'\n[[step]]\ndata = 'a.csv'\nx = 'hours'\ny = "+
		"'score'\ntext = 'All.'\n"+
		"[[step]]\nsample = 900\ntext = 'Yours {sxy}.'\nwritten = true")))
	err := own.ReadFiles(func(name string, request dataset.Request) (*dataset.Dataset, error) {
		return load.Read(t.Context(), dataset.Source{Kind: dataset.FromFile, Name: name,
			Content: strings.NewReader(rows)}, request)
	})
	if err != nil {
		t.Fatal(err)
	}
	c.config.Lessons, c.config.Plot = []*lesson.Lesson{own}, &[2]string{"a", "b"}
	ann := c.open().joinAs("Ann").press("q1\x1b[200~p,q\n1,2\n2,3\n4,9\n5,9\n\x1b[201~").sees("n = 4").press("\td").sees("n = 3 of 4")
	ann.press("Ce1\r2\r").sees("n = 1 ").press("C7\rn").sees("Type your answer").press("\td\t").sees("899 of 900")
	code, yours := ann.code(), regexp.MustCompile(`Yours \S+`).FindString(ann.text())
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	state := must(c.config.Store.Dir())
	err = filepath.Walk(filepath.Join(state, "classes"), func(path string, info os.FileInfo, err error) error {
		content, _ := os.ReadFile(path)
		if info.Mode().Perm()&0o077 != 0 && filepath.Separator == '/' || strings.Contains(string(content), "Zelda") {
			t.Errorf("%s has the mode %v, or a column that is not shared", path, info.Mode())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}

	again := c.resumed()
	back := again.open().connect("ann", code, 80, 24).sees("Welcome back", "899 of 900", regexp.QuoteMeta(yours))
	back.press("q\t1").sees("n = 3 of 4").press("u").sees("n = 4").press("Ce").sees("Values of row 1")
	again.joinAs("Bob").sees("n = 1200").press("cx").neverSaw("Zelda", "secret")
	if _, err := start(again.config, again.limits, again.newExplorer); err == nil ||
		!strings.Contains(err.Error(), "still being served") {
		t.Errorf("a second server gave %v", err)
	}
}

func TestAResumedClassSharesAndHidesWhatItDid(t *testing.T) {
	c := newClinicClass(t)
	c.config.Share, c.config.Plot = []int{3}, &[2]string{"span", "reach"}
	teacher := c.open().teach().press(toRow4 + "\x1b[3~").sees("Deleted row 4").press("C.").sees("Hiding the points")
	c.join().press("Ce1\r2\r").sees("n = 1 ")
	teacher.sees("n = 1 ")
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}

	again := c.resumed()
	again.config.Data = newClinicClass(t).config.Data // the file still has the deleted row
	teacher = again.open().teach().sees("class plot, n = 1 ")
	ann := again.joinWide().watchFor("7771", "Zelda").sees(`clinic \(edited\), n = 4`).press("cg").sees("diagnosis")
	ann.closeDialog()
	ann.press("C5").sees("is hiding the points").press("V")
	teacher.press(".C").sees("Show these data to the class")
	ann.sees("not shared")
}

func TestAStudentWhoJoinsAgainIsAskedBeforeTheirPointIsDoubled(t *testing.T) {
	c := newClass(t)
	c.config.Plot = &[2]string{"span", "reach"}
	ann, twin := c.open().join(), c.join()
	ann.press("Ce1\r2\r").sees("n = 1 ")
	twin.press("Ce1\r2\r").sees("n = 2 ") // she was in before Ann's point was
	again := c.join().press("Ce1\r2\r").sees("add this point earlier").press("\r").sees("n = 2 ", `\? help`)
	again.press("e1\r2\r").sees("add this point earlier").press("n").sees("n = 3 ")
	c.join().press("Ce1\r3\r").sees("n = 4 ")
}

func TestAHalfWrittenAnswerOutlivesADroppedLink(t *testing.T) {
	c := newLab(t).open()
	ann := c.joinAs("Ann").press("a\rnnnnBecause of the").sees("Because of the")
	c.connect("ann", ann.code(), 80, 24).sees("Welcome back").press("\r").sees("Answer: Because of the")
}
