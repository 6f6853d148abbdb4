package classroom

import (
	"fmt"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/lesson"
)

var hospitals = []string{"hospital", "Mercy"}

// newHospitalClass has constructed data from ten hospitals, each with a level of its own. The last is a hidden group.
func newHospitalClass(t *testing.T) *testClass {
	text := "dose,pain,hospital\n"
	for i := range 60 {
		h := i / 6
		dose, pain := 3*h+i*i%7, 3*(h*h%7)+i%4+3*h
		if h == 9 {
			dose, pain = dose+60, pain-150
		}
		text += fmt.Sprintf("%d,%d,Mercy %d\n", dose, pain, h)
	}
	c := newClass(t)
	source := dataset.Source{Kind: dataset.FromPipe, Name: "trial", Content: strings.NewReader(text)}
	c.config.Data = must(load.Read(t.Context(), source, dataset.Request{}))
	return c
}

func TestClustersThatAreFoundStayPrivateAndBothSidesAreTold(t *testing.T) {
	c := newHospitalClass(t).open()
	teacher, ann := c.teach().sees("Share hospital with").press("n"), c.joinWide().watchFor(hospitals...)
	ann.press("c").sees("none found").closeDialog()
	ann.press("V").sees("teacher's intervals may be wider")
	teacher.sees("1 following", "cannot allow for clusters by hospital").press("3")
	ann.sees("Checks")
	teacher.press("1g").sees("hospital is Mercy 9")
	ann.sees("Selection")
	teacher.press("5")
	ann.sees("deviations")
	teacher.press("1cahosp\r").sees("Share hospital with the class")
	ann.sees("data that are not shared").watchFor()
	teacher.press("y").sees("every column")
	ann.sees("trial, n = 60").watchFor("teacher's intervals").press("t").sees("This copy is yours")
	ann.press("c").sees("clusters +hospital")
}

func TestALessonsCardGivesFollowersNoClusterOrFinding(t *testing.T) {
	c := newHospitalClass(t)
	const text = "title = 'A'\n[[step]]\ndata = 'mine'\ntext = 'See {cluster}. {findings_text}'"
	c.lesson = must(lesson.Parse("a.toml", []byte(text)))
	c.open().teach().sees("Share hospital with").press("n").sees("See Mercy 9")
	c.joinWide().watchFor(hospitals...).press("V").sees("Following", `See \?\. The checks say`)
}

func TestTheTeacherIsAskedToShareClustersWhenTheClassOpens(t *testing.T) {
	c := newHospitalClass(t).open()
	c.teach().sees("Share hospital with the class", "too narrow").press("y").sees("every column")
	c.joinWide().press("c").sees("clusters found: hospital")
}
