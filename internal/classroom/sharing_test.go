package classroom

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/points"
	"fulcrum/internal/lesson"
)

// clinic is constructed. Nothing that secrets names may reach a guest by default.
const clinic = `name,age,weight,diagnosis
Zelda Quill,21,60,gout
Yorick Plume,32,71,shingles
Xerxes Nib,43,79,gout
Wanda Inkwell,54,7771,rickets
Vesper Blot,65,95,shingles
Uma Vellum,76,unweighable,gout
`

const toRow4 = "\t\t\t\t"

var secrets = strings.Fields("Zelda Yorick Xerxes Wanda Vesper diagnosis gout shingles rickets unweighable")

func newClinicClass(t *testing.T, edits ...dataset.Edit) *testClass {
	c := newClass(t)
	source := dataset.Source{Kind: dataset.FromPipe, Name: "clinic", Content: strings.NewReader(clinic)}
	c.config.Data = must(load.Read(t.Context(), source, dataset.Request{}))
	for _, e := range edits {
		if err := c.config.Data.Do(e); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func (c *testClass) joinWide() *person {
	return c.connect("student", joinCode, 170, 50).sees("your code")
}

// closeDialog waits, since a key straight after Esc would be read as part of a sequence.
func (p *person) closeDialog() {
	p.t.Helper()
	p.press("\x1b").sees(`\? help`)
}

// watchFor fails the test if a frame from now on holds one of the words. Only changed cells
// are sent, so it looks at the screen and not at the bytes.
func (p *person) watchFor(words ...string) *person {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.forbidden = words
	return p
}

// searches looks wherever a guest could find a value: in the history, the columns, the table, the notes and the trace.
func (p *person) searches() *person {
	p.t.Helper()
	p.press("u").sees("Nothing to undo").press("\x12").sees("Nothing to redo").press("R").sees("already as they were loaded")
	p.press("cl").sees("Column for label", `\(none\)`).closeDialog()
	p.press("I").sees("Plotted").closeDialog()
	return p.press("5").sees("deviations", "sum").press("1t").sees("Trace")
}

func TestGuestsStartOnTheColumnsInUseAlone(t *testing.T) {
	c := newClinicClass(t).open()
	teacher := c.teach().sees("Students get 2 of 4 columns: age and weight")
	c.joinWide().watchFor(secrets...).sees("clinic", "n = 5").press(toRow4).sees("Row 4").searches().
		press("ocars\r").sees("cars, n = 50").press("oclinic\r").sees("clinic, n = 5")
	teacher.press(toRow4).sees("Wanda")
}

func TestTheTeacherSharesMoreAndTakesItBack(t *testing.T) {
	c := newClinicClass(t)
	c.config.Share = []int{0}
	teacher := c.open().teach().sees("3 of 4 columns: name, age and weight")
	c.joinWide().watchFor("diagnosis").press(toRow4).sees("Wanda").searches()

	teacher.press("?share\r").sees("diagnosis private").press("diagnosis\r").sees("every column")
	c.joinWide().press("cg").sees("diagnosis")

	teacher.press("only\r").sees("2 of 4 columns")
	follower := c.joinWide().watchFor(secrets...).searches().press("V").sees("Following", "clinic")
	teacher.press("stop\r").sees("Not shown to students")
	follower.sees("not shared")
	c.joinWide().sees("florida-2000")
}

func TestFollowersAndTheirCopiesGetNoPrivateColumn(t *testing.T) {
	c := newClinicClass(t).open()
	teacher, ann := c.teach(), c.joinWide().watchFor(secrets...).press("V")
	teacher.sees("1 following").press(toRow4).sees("Wanda").press("d")
	ann.sees("Row 4", "n = 4 of 5", "with it", "was")
	teacher.press("5").sees("Zelda")
	ann.sees("deviations").press("t").sees("This copy is yours").press("1").searches()
}

func TestAColumnThatTheTeacherPutsToUseIsSharedOnceTheyAgree(t *testing.T) {
	c := newClinicClass(t).open()
	teacher, ann := c.teach(), c.joinWide().watchFor(secrets...).press("V")
	teacher.sees("1 following").press("4cgdiag\r").sees("Share diagnosis with the class")
	ann.sees("not shared").watchFor("Zelda", "Wanda")
	teacher.press("y").sees("3 of 4 columns: age, weight and diagnosis")
	ann.sees("gout", "shingles")

	teacher.press("cgnone\r").sees("2 of 4").press("cgdiag\r").sees("3 of 4") // they have it already
	teacher.press("cgnone\r").sees("2 of 4").press("?share\ronly\rdone\r").press("cgdiag\r").sees("Share diagnosis")
}

// newWardClass has constructed data in which pain rises with dose, but falls within each ward.
func newWardClass(t *testing.T, more string) *testClass {
	text := "dose,pain,ward" + more + "\n"
	for i := range 40 {
		step, ward := i%20, i/20
		text += fmt.Sprintf("%d,%d,%s", step+30*ward, 60*ward-step+i%3, []string{"Oncology", "Maternity"}[ward])
		text += strings.Repeat(fmt.Sprintf(",%d", 7000+i*i%37), strings.Count(more, ",")) + "\n"
	}
	c := newClass(t)
	source := dataset.Source{Kind: dataset.FromPipe, Name: "trial", Content: strings.NewReader(text)}
	c.config.Data = must(load.Read(t.Context(), source, dataset.Request{}))
	return c
}

var wards = []string{" ward", "Oncology", "Maternity", "salary"}

func TestAGroupThatPairsFindsIsNotSharedUnasked(t *testing.T) {
	c := newWardClass(t, "").open()
	teacher, ann := c.teach(), c.joinWide().watchFor(wards...).press("V")
	teacher.sees("1 following").press("8").sees("Where r misleads", "ward")
	ann.sees("All pairs")
	teacher.press("\r").sees("Share ward with the class")
	ann.sees("not shared").press("t").sees("nothing to copy")
	teacher.press("\r").sees("Not shown to students while ward is in use", "Oncology") // Enter is a no
	c.joinWide().watchFor(wards...).sees("trial, n = 40").press("V").sees("not shared")
	teacher.press("cgnone\r").sees("2 of 3 columns")
	ann.sees("trial, n = 40").press("t").sees("This copy is yours").press("8").sees("All pairs")
}

func TestAFormulaIsAskedAboutWheneverItDrawsOnAPrivateColumn(t *testing.T) {
	c := newWardClass(t, "").open()
	teacher, ann := c.teach(), c.joinWide().watchFor(wards...).press("V")
	teacher.sees("1 following").press("c=kind = dose > 25\rg").sees("Students get 3 of 4")
	ann.sees("TRUE")
	teacher.press("c").sees("computed").press(strings.Repeat("j", 9)).press("\r").sees("Computed column")
	teacher.press("\x15kind = ward\r").sees("Share kind with the class")
	ann.sees("not shared")
}

func TestALessonsCardGivesFollowersNoPrivatePair(t *testing.T) {
	c := newWardClass(t, ",salary")
	const text = "title = 'A'\n[[step]]\ndata = 'mine'\nsetup = ['pairs']\ntext = 'See {pair}, where r is {pair_r}.'"
	c.lesson = must(lesson.Parse("a.toml", []byte(text)))
	teacher, ann := c.open().teach().sees("See pain against dose"), c.joinWide().watchFor(wards...).press("V")
	teacher.sees("1 following").press("j").sees("See salary against dose").press("T")
	ann.sees("Spearman", `See the pair, where r is \?`)
}

func TestALessonsCardDoesNotRecallAColumnThatWasKeptPrivate(t *testing.T) {
	c := newWardClass(t, ",salary")
	const text = "title = 'A'\n[[step]]\ndata = 'mine'\nsetup = ['y salary']\ntext = 'It began with {start.y}.'"
	c.lesson = must(lesson.Parse("a.toml", []byte(text)))
	teacher, ann := c.open().teach().sees("Share salary"), c.joinWide().watchFor(wards...).press("V").sees("not shared")
	teacher.press("ncypain\r").sees("It began with salary")
	ann.sees("↑ pain").watchFor()
	teacher.press("?share\rsalary\r")
	ann.sees("It began with salary")
}

func TestTheTeacherIsAskedBeforeFollowersSeeOtherData(t *testing.T) {
	c := newClass(t).open()
	teacher, ann := c.teach(), c.joinWide().watchFor(append(secrets, "weight")...).press("V")
	teacher.sees("1 following").press("ocars\r")
	ann.sees("cars, n = 50") // a sample needs no asking

	teacher.press("\x1b[200~"+clinic+"\x1b[201~").sees("Show these data to the class", "age and weight")
	ann.sees("not shared").press("t").sees("nothing to copy")
	// Enter is a no, and the reader's warning is still there.
	teacher.press("\r").sees("Not shown to students", "unweighable")
	teacher.press("7"+strings.Repeat("j", 11)+"\r").sees("Your own data", "Not shown").press("q1").sees("residuals")
	ann.press("V").sees("anscombe-3").press("V").sees("not shared").watchFor(secrets...)

	teacher.press("\x1b[200~" + clinic + "\x1b[201~").sees("Show these data").press("y").sees("Students get 2 of 4")
	ann.sees("pasted table", "weight").press("t").sees("This copy is yours").searches()
}

func TestResumedWorkThatUsesAnotherColumnIsAskedAbout(t *testing.T) {
	c := newClinicClass(t)
	earlier := c.config.Data.Clone()
	earlier.SetAnalysis(earlier.Analysis().With(dataset.RoleGroup, 3))
	if err := errors.Join(earlier.Do(dataset.Edit{
		Op: dataset.Drop, Rows: points.Rows{0},
	}), c.config.Store.Keeper().Save(earlier)); err != nil {
		t.Fatal(err)
	}
	teacher, ann := c.open().teach(), c.joinWide().watchFor(secrets...).press("V")
	teacher.sees("1 following").press("4\x0f").sees("Show these data", "diagnosis")
	ann.sees("not shared")
}

// 7771 is a deleted value, and 95 the old value of a moved point. Before those edits r was 0.357.
func TestGuestsGetNoneOfTheTeachersHistory(t *testing.T) {
	c := newClinicClass(t,
		dataset.Edit{Op: dataset.Delete, Rows: points.Rows{3}},
		dataset.Edit{Op: dataset.Move, Rows: points.Rows{4}, Cells: []dataset.Cell{{Column: 2, Value: 88}}},
	).open()
	past := []string{"7771", " 95 ", "0.357", "0.36", "as loaded"}
	teacher, ann := c.teach(), c.joinWide().watchFor(past...)
	ann.sees(`clinic \(edited\), n = 4`).searches().press("V").sees("Following")
	teacher.sees("1 following").press("t").sees("Trace", "from 0.357", "as loaded").press("\t\t\t\t").sees("Row 5")
	ann.sees("Trace", "Row 5").press("t").sees("This copy is yours", "n = 4").searches()
}

func TestANewcomerDoesNotGetARowThatWasDeletedDuringClass(t *testing.T) {
	c := newClinicClass(t).open()
	teacher := c.teach().press(toRow4 + "\x1b[3~").sees("Deleted row 4").press("\td").sees("Dropped row 1")
	c.joinWide().watchFor("7771").sees(`clinic \(edited\), n = 4 [^o]`).searches() // the drop is only the teacher's
	teacher.press("uu").sees("Undid the deletion")
	c.joinWide().sees("clinic, n = 5")
}

func TestAFollowerSeesAMoveLiveButNotWhatItReplaced(t *testing.T) {
	c := newClinicClass(t).open()
	teacher, ann := c.teach(), c.joinWide().press("V")
	teacher.sees("1 following").press(toRow4 + "\rJ").sees("Moving row 4")
	ann.sees("Moving row 4", "as loaded")
	teacher.press("\r\x1b[3~").sees("Deleted row 4", "was")
	ann.sees("n = 4").watchFor("7771", "as loaded").sees(`slope`).press("t").sees("This copy is yours").searches()
}

func TestThereIsNoCopyWhileSomethingIsHidden(t *testing.T) {
	c := newClass(t).open()
	teacher, ann := c.teach(), c.join().press("V")
	teacher.sees("1 following")
	for _, hide := range []struct{ on, shows, what, off string }{
		{"#", `│ ?r \?`, "numbers", "#"}, {"/", "Hidden with the line", "line", "/"}, {"y", "your line", "line", "y"},
		{".b", "for the mean", "points", ".b"},
	} {
		teacher.press(hide.on)
		ann.sees(hide.shows).press("t").sees("no copies while the teacher is hiding the "+hide.what, "Following")
		teacher.press(hide.off)
	}
	teacher.press("i")
	ann.sees("Row 3").press("t").sees("This copy is yours")
}

// Row 3 of anscombe-3 is (13, 12.74), and the slope is 0.4997.
func TestFollowersGetNothingThatIsHiddenFromAnyScreen(t *testing.T) {
	c := newClass(t).open()
	teacher, ann := c.teach(), c.joinWide().press("V")
	teacher.sees("1 following").press(".i")
	ann.watchFor("12.74").sees("Row 3 selected")
	for _, screen := range []string{"3", "4", "5", "8"} {
		teacher.press(screen).sees("Followers do not see this screen while you hide the points")
		ann.sees("is hiding the points")
		teacher.press("1")
		ann.sees("Row 3 selected")
	}
	teacher.press("#")
	ann.sees(`slope \?`).watchFor("0.4997")
	teacher.press(".5").sees("while you hide the numbers")
	ann.sees("is hiding the numbers")
	teacher.press("6")
	ann.sees("Turn r").watchFor()
	teacher.press("5#")
	ann.sees("deviations", "12.74")
}

func newPlotClass(t *testing.T) (teacher, ann, bob, eve *person) {
	c := newClass(t)
	c.config.Plot = &[2]string{"span", "reach"}
	teacher, ann, bob, eve = c.open().teach().press("C").sees("class plot, n = 0"), c.joinWide(), c.join(), c.join()
	ann.press("Ce1\r1\r").sees("n = 1 ")
	bob.press("Ce2\r3\r").sees("n = 2 ")
	return teacher, ann, bob, eve
}

func TestWhatTheTeacherHidesOnTheClassPlotIsHiddenFromStudents(t *testing.T) {
	teacher, ann, bob, eve := newPlotClass(t)
	ann.press("5").sees("deviations")
	teacher.sees("n = 2 ").press("#")
	ann.sees(`│ ?r \?`).watchFor("0.500")
	bob.sees(`│ ?r \?`)
	eve.watchFor("0.500").press("Ce3\r2\r").sees("Added row 3", `│ ?r \?`) // Sxy = 1 and Sxx = Syy = 2
	for _, key := range []string{"#", "5", "7", "i", "\x1b[<0;22;1M\x1b[<0;22;1m"} {
		ann.press("h").sees("type your own|Row|Your point").press(key).sees("teacher is hiding the numbers", "n = 3 ")
	}
	eve.press("C").watchFor().sees("anscombe-3", `r 0\.816`) // her own work is not hidden
	ann.watchFor()
	teacher.press("#")
	ann.sees(`r 0\.500`).press("5").sees("deviations")
}

func TestALessonsCopyOfTheClassPlotHoldsNoDeletedPoint(t *testing.T) {
	teacher, ann, _, eve := newPlotClass(t)
	eve.press("Ce3\r7771\r").sees("n = 3 ")
	teacher.sees("n = 3 ").press("\t\t\t").sees("Row 3").press("\x1b[3~").sees("n = 2 ")
	ann.sees("n = 2 ").press("7" + strings.Repeat("j", 11) + "\r").sees("Your own data").watchFor("7771")
	ann.press("u").sees("Undid", "n = 2 ").press("5").sees("deviations", "sum")
}

func TestALessonsCardGivesFollowersNoLabel(t *testing.T) {
	c := newClinicClass(t)
	const text = "title = 'A'\n[[step]]\ndata = 'mine'\nsetup = ['select 4']\ntext = 'See {label}.'\nreveal = " +
		"['drop']\nafter " +
		"= 'Gone is {label}.'"
	c.lesson = must(lesson.Parse("a.toml", []byte(text)))
	teacher, ann := c.open().teach().sees("See row 4 .Wanda"),
		c.joinWide().watchFor(secrets...).press("V").sees("See the selection")
	teacher.press("n").sees("Gone is row 4 .Wanda")
	ann.sees("Gone is the selection")
}
