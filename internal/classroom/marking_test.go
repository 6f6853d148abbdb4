package classroom

import (
	"reflect"
	"strings"
	"testing"

	"fulcrum/internal/lesson"
	"fulcrum/internal/store/archive"
)

const pageDown = "\x1b[6~"

// newTest is a lab whose answers wait.
func newTest(t *testing.T) *testClass {
	c := newLab(t)
	c.config.ShowAnswers = false
	return c
}

// endAndMark closes the class, and reads the first student's answers from the disk.
func (c *testClass) endAndMark() (answers []lesson.Answer) {
	if err := c.Close(); err != nil {
		c.t.Fatal(err)
	}
	class := must(must(archive.Find(c.config.Store, archive.Latest)).Marks())
	for step := range class.Lessons[0].Steps {
		answers = append(answers, class.Students[0].Answer(class.Lessons[0], step))
	}
	return answers
}

func TestALessonWaitsWhileItsStudentIsOnTheClassPlot(t *testing.T) {
	c := newTest(t).open()
	teacher, ann := c.teach(), c.joinAs("Ann").press("a\rn\td\t").sees("n = 10 of 11").press("V\t")
	teacher.press("Cspan\rreach\r")
	ann.sees("to add your own point").press("Ce9\r71\r").sees("class plot, n = 1 ")
	teacher.sees("class plot, n = 1 ").press(".")
	ann.press("VC").sees("class plot, n = 1 ", "C lesson")
	back := c.connect("ann", ann.code(), 80, 24).sees("class plot, n = 1 ")
	back.press("C").sees("What is the slope", "n = 10 of 11").press("C\t").sees("class plot, n = 1 ")
}

func TestAWaitingAnswerCanBeChangedOnlyUntilItsStudentCouldKnowBetter(t *testing.T) {
	c := newTest(t).open()
	teacher, ann := c.teach(), c.joinAs("Ann")
	ann.press("a\r").sees("Answer kept: a", "can change it").press("b\r").sees("Answer kept: b")
	ann.press("nN\t").sees("shows the right one later").press("an50\r").sees("Answer kept: 50").press("5\r").sees("Answer kept: 5\\.")
	ann.press("\t\r").sees("Your answer").press("5\r").sees("Answer kept: 5\\.") // and not the selected point
	teacher.press("Go")
	ann.sees("You answered 5, which is marked wrong")
	teacher.press("o")
	ann.sees("no hints or answers").press("0.5\r").sees("Answer kept: 5\\.")
	if got := c.endAndMark(); got[0].First != "b" || got[0].Tries != 1 || got[1].First != "5" ||
		got[1].Result != lesson.Wrong {
		t.Errorf("got %+v", got)
	}
}

func TestClosingJoiningGivesEachStudentTheirMarks(t *testing.T) {
	c := newTest(t).open()
	teacher, bob := c.teach(), c.joinAs("Bob").watchFor("of 3 points")
	bob.press("b\rn0.5\rn\rSo\rn").sees("Your teacher has your answers", "✓ done").watchFor()
	teacher.press("Go")
	bob.sees("has your score", "done, 1 of 3 points").press("k\r").sees(`You answered b \(down\), which is wrong. The answer is a`)
	bob.press("n").sees("You answered 0.5, which is right")
}

func TestAnAnswerAfterASkipIsMarkedLate(t *testing.T) {
	c := newTest(t).open()
	ann := c.joinAs("Ann").press(pageDown+"n").sees("1 of 3", "n again to skip")
	ann.press("n").sees("2 of 3").press("N\t").sees("You skipped this step").press("b\ra\r").sees("Answer kept: a")
	c.teach().press("G").sees(`Ann \[l\]`, "1 late")
	if got := c.endAndMark()[0]; got.Result != lesson.Late {
		t.Errorf("got %+v", got)
	}
}

func TestTheProjectorCountsNoRightAnswers(t *testing.T) {
	c := newTest(t).open()
	c.joinAs("Ann").press("a\r")
	c.joinAs("Bob").press("b\r")
	teacher := c.teach().press("G").sees("1 right, 1 wrong").press("P").sees("2 answered",
		`a student \[a\] .* a student \[a\]`)
	teacher.watchFor("1 right", "✓ a").press("\r").sees("Answers to step 1", "2 answered")
}

func TestATeacherIsToldThatStudentsHaveWhatTheyHide(t *testing.T) {
	const told = "Students can open these data"
	c := newClinicClass(t)
	c.config.Plot = &[2]string{"span", "reach"}
	teacher := c.open().teach().press("#").sees(told).press("C").sees("class plot, n = 0")
	eventually(t, func() bool { return !strings.Contains(teacher.text(), told) }, teacher.text)
}

func TestAClosedClassStaysClosedWithoutItsTeacher(t *testing.T) {
	c := newTest(t).open()
	code := c.joinAs("Ann").code()
	c.room.teacher.CloseJoining(true)
	c.endAndMark()

	again := c.resumed()
	again.config.Headless = true
	if text := strings.Join(again.open().Invitation(), "\n"); !strings.Contains(text, "resume without --headless") ||
		strings.Contains(text, joinCode) {
		t.Errorf("it says %s", text)
	}
	again.connect("late", joinCode, 80, 24).sees("has closed joining")
	again.connect("ann", code, 80, 24).sees("1 of ")
	again.endAndMark()
	c.resumed().open().connect("late", joinCode, 80, 24).sees("has closed joining")
}

func TestAHeadlessClassPromisesNoTeacherAndAdmitsLatecomers(t *testing.T) {
	c := newTest(t).open()
	c.joinAs("Ann")
	c.endAndMark()

	again := c.resumed()
	again.config.Headless = true
	if text := strings.Join(again.open().Invitation(), "\n"); strings.Contains(text, "roster") {
		t.Errorf("it says %s", text)
	}
	late := again.connect("late", joinCode, 80, 24).watchFor("shows the right one", "look at your screen", "look it up")
	late.sees("Your name").press("Late\ra\rnN\t").sees("Answer kept: a").press("A").sees("start again")
}

func TestGoingOverAClassChangesNoMark(t *testing.T) {
	c := newTest(t).open()
	code := c.joinAs("Ann").press("b\rnnnSo\r").sees("3 of 3", "Answer kept").code()
	marked := c.endAndMark()

	again := c.resumed()
	again.config.ShowAnswers = true
	ann := again.open().connect("ann", code, 80, 24).sees("Marks are closed. You wrote: So")
	ann.press("N").sees("this is practice").press("0.5\r").sees("Right", "your mark stays skipped")
	ann.press("Nn").sees("The answer is 0.4997").press("NN\t").sees("which is wrong").press("q7").sees("0 of 3 points")
	if got := again.endAndMark(); !reflect.DeepEqual(got, marked) {
		t.Errorf("the marks were %+v, and are %+v", marked, got)
	}
}

func TestOneKeyCannotCostAMarkThatTheTeacherGets(t *testing.T) {
	ann := newLab(t).open().joinAs("Ann").press("n").sees("n again to be shown the answer", "1 of 3")
	ann.press("\tn").sees("n again to be shown the answer", "Row 8").press("a\r").sees("✓ Right\\. ")
	ann.press("nn").sees("2 of 3", "n again to be shown").press("n").sees("The answer is 0.4997")
}
