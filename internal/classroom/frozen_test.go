package classroom

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/store/archive"
)

// frozen is a class of version 1, as that release wrote it. Its data are constructed.
const frozen = "../store/archive/testdata/v1"

func frozenClass(t *testing.T) (c *testClass, folder string) {
	c = newClass(t).resumed()
	c.config.ShowAnswers = true
	state := must(c.config.Store.Dir())
	must(0, os.CopyFS(state, os.DirFS(frozen)))
	return c, must(filepath.Glob(filepath.Join(state, "classes", "*")))[0]
}

func (c *testClass) stored() *archive.Folder {
	return must(archive.Find(c.config.Store, archive.Latest))
}

func (c *testClass) returnAs(number int) *person {
	return c.connect("student", must(c.stored().ReadClass()).Students[number-1].Code, 80, 24)
}

func TestAFrozenClassResumesWholeAndAgainOnceRewritten(t *testing.T) {
	c, folder := frozenClass(t)
	for range 2 {
		var marks bytes.Buffer
		must(0, must(c.stored().Marks()).WriteCSV(&marks))
		want := must(csv.NewReader(bytes.NewReader(must(os.ReadFile(frozen + "/marks.csv")))).ReadAll())
		keepsColumns := func(row, was []string) bool { return slices.Equal(row[:len(was)], was) }
		if got := must(csv.NewReader(&marks).ReadAll()); !slices.EqualFunc(got, want, keepsColumns) {
			t.Errorf("the marks are\n%q\nwant\n%q", got, want)
		}
		c.open()
		// R: cor(cars) is 0.807, and 0.805 without row 49.
		c.returnAs(33).sees("as you left it", "Not quite", "r went from 0.807 to 0.805", "n = 49 of 50")
		c.returnAs(34).sees("as you left it", "9 is not it", "n = 300")
		c.returnAs(35).sees("as you left it", "not sent yet").press("\r").sees("Because of").escape("not sent yet")
		c.returnAs(36).sees("class plot, n = 1", "height 170", "weight 60")
		must(0, c.Close())
		c = c.resumed()
		c.config.ShowAnswers = true
	}
	if _, err := os.Stat(filepath.Join(folder, "work.gob")); err == nil {
		t.Error("the work of version 1 is still there")
	}
}

func TestWorkThatCannotBeReadIsReportedAndKept(t *testing.T) {
	c, folder := frozenClass(t)
	path := filepath.Join(folder, "work.gob")
	damaged := must(os.ReadFile(path))[:1000]
	must(0, os.WriteFile(path, damaged, 0o600))
	c.open()
	if fault := <-c.faults; !strings.Contains(fault.Error(),
		"edits cannot be read; the file is kept as "+path+".unread") {
		t.Error(fault)
	}
	c.returnAs(33).sees("Lab")
	must(0, c.Close())
	if !bytes.Equal(must(os.ReadFile(path+".unread")), damaged) {
		t.Error("the damaged file was not kept")
	}
}
