package classroom

import (
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
)

func (c *testClass) withList(text string) *testClass {
	c.config.Students = must(marks.ReadList([]byte(text)))
	return c
}

func (c *testClass) refuses(password string) {
	c.t.Helper()
	if _, err := c.dial("student", gossh.Password(password)); err == nil {
		c.t.Errorf("%q was let in", password)
	}
}

func TestOnlyAListedCodeLetsAnyoneInAndNoScreenShowsIt(t *testing.T) {
	c := newTest(t).withList("Ann\nBob\n").open()
	codes := must(c.stored().Codes())
	teacher := c.teach().press("G").sees("Ann not come yet").press("o").sees("Only those on the class list")
	c.refuses(joinCode)
	c.refuses("")
	ann := c.returnAs(1).sees("1 of 3", "You are Ann").press("a\r").sees("✓ Right")
	teacher.sees(`Ann \[✓\] 1/3`).press("c").sees("never on this screen").press("v").sees("Looking at")
	ann.press("A").sees("Keep it to yourself").closeDialog()
	ann.press("V").sees("Following")
	must(0, c.Close())
	ann.sees("The class has ended", "the same code gets your work back")
	must(0, <-ann.ended)
	for _, p := range []*person{teacher, ann} {
		p.neverSaw(codes[1], codes[2], joinCode)
	}
}

func TestANewerListAddsNewcomersAndRenewsARemovedStudentsCode(t *testing.T) {
	c := newTest(t).withList("name,id\nAnn,1\nBob,2\nCy,3\n").open()
	was := must(c.stored().Codes())
	c.returnAs(2).press("a\r").sees("✓ Right")
	c.room.teacher.Remove(2, false)
	must(0, c.Close())

	again := c.resumed().withList("name,id\nAnn,4\nBob,2\nAnn Lee,1\n")
	again.config.Due = time.Now().Add(-time.Hour)
	if text := strings.Join(again.open().Invitation(), "\n"); !strings.Contains(text, "adds 1 student. It lacks 1") ||
		!strings.Contains(text, "The lesson opens first") {
		t.Errorf("it says %s", text)
	}
	again.refuses(was[2])
	again.connect("ann", was[1], 80, 24).sees("overdue since", "Ann Lee")
	again.connect("cy", was[3], 80, 24).sees("Cy")
	again.returnAs(2).sees("which is right")
	again.returnAs(4).sees("You are Ann").press("b\r").sees("Not quite")
	again.teach().press("G").sees(`Ann \[x\] 0/3 1 overdue`)
}

func TestAListMustSuitTheClassThatIsResumed(t *testing.T) {
	listed, open := newTest(t).withList("name,id\nAnn,1\n").open(), newTest(t).open()
	open.joinAs("Ann")
	for c, want := range map[*testClass]string{listed: "has the columns name, id", open: "began without a list"} {
		must(0, c.Close())
		again := c.resumed().withList("Ann\n")
		_, err := start(again.config, again.limits, again.newExplorer)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAClassKeepsABuiltInLessonAsItWasSet(t *testing.T) {
	c := newTest(t)
	c.config.Lessons = []*lesson.Lesson{must(lesson.Parse("plot-first.toml", []byte(quiz)))}
	c.open().joinAs("Ann").press("a\r").sees("Answer kept")
	must(0, c.Close())
	again := c.resumed()
	again.config.Lessons = must(lesson.BuiltIn())[:1]
	again.open().returnAs(1).sees("Which way", "Answer kept: a")
}
