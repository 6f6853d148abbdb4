package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/store/save"
)

// inFit lists the points in the fit.
func inFit(d *dataset.Dataset) string {
	var all []string
	for p := range d.Settled().Set.All() {
		if p.InFit() {
			all = append(all, fmt.Sprint(p.X, ",", p.Y))
		}
	}
	return strings.Join(all, " ")
}

// resume is `fulcrum PATH --resume` with flags.
func resume(t *testing.T, s *Store, path string, flags table.Options) (*dataset.Dataset, error) {
	t.Helper()
	source, err := disk.Source(path, false)
	must(t, err)
	source.Digest, err = disk.Digest(t.Context(), path)
	must(t, err)
	work, notices := s.Find(t.Context(), source, flags)
	if work == nil {
		t.Fatalf("no work on %s: %q", path, notices)
	}
	return work.Apply(t.Context(), source, dataset.Request{Options: flags})
}

// resumeTwice also gives the work once it has been kept again, in today's format.
func resumeTwice(t *testing.T, state, path string) (first, again *dataset.Dataset) {
	t.Helper()
	first, err := resume(t, storeAt(state), path, nil)
	must(t, err)
	later := storeAt(t.TempDir())
	must(t, later.ResumedKeeper().Save(first))
	again, err = resume(t, later, path, nil)
	must(t, err)
	return first, again
}

// edited drops b, moves c to (3, 5) and adds (9, 9).
func edited(t *testing.T, text string, flags table.Options) (s *Store, path string) {
	s, path = storeAt(t.TempDir()), filepath.Join(t.TempDir(), "a.csv")
	d := drop(t, inFile(t, path, text, flags), 1)
	must(t, d.Do(d.Now().Place(2, 3, 5)))
	must(t, d.Do(d.Now().Place(d.Now().Set.Len(), 9, 9)))
	keep(t, s, d)
	return s, path
}

const fourRows = "n,x,y\na,1,2\nb,2,3\nc,3,9\nd,4,4"

func TestWorkOutlivesRowsAtTheEnd(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"appended":         {fourRows + "\n", fourRows + "\ne,5,8\nf,6,7\n"},
		"no last line end": {fourRows, fourRows + "\ne,5,8\nf,6,7"},
		"above a total":    {fourRows + "\nTotal,10,18\n", fourRows + "\ne,5,8\nf,6,7\nTotal,21,33\n"},
		"and a title":      {fourRows, "Results\n" + strings.ReplaceAll(fourRows+"\ne,5,8\nf,6,7\n", ",", ";")},
	} {
		t.Run(name, func(t *testing.T) {
			s, path := edited(t, c.before, nil)
			must(t, os.WriteFile(path, []byte(c.after), 0o600))
			d, err := resume(t, s, path, nil)
			must(t, err)
			if got := inFit(d); got != "1,2 3,5 4,4 5,8 6,7 9,9" ||
				!strings.Contains(d.Source().Notice, "gained 2 rows") {
				t.Errorf("got %s, and the notice %q", got, d.Source().Notice)
			}
		})
	}
}

func TestAChangedFileOffersTheEditsThatMatch(t *testing.T) {
	for name, c := range map[string]struct{ after, message, fit string }{
		"sorted": {"n,x,y\nd,4,4\nc,3,9\nb,2,3\na,1,2\n", "all still match", "4,4 3,5 1,2 9,9"},
		"a row corrected": {"n,x,y\na,1,2\nb,2,30\nc,3,9\nd,4,4\n", "These do not: the drop of row 2",
			"1,2 2,30 3,5 4,4 9,9"},
		"a longer number": {fourRows + "4\n", "all still match", "1,2 3,5 4,44 9,9"},
		"a twin appears": {"n,x,y\nb,2,3\na,1,2\nb,2,3\nc,3,9\n", "These do not: the drop of row 2",
			"2,3 1,2 2,3 3,5 9,9"},
		"columns swapped":  {"y,n,x\n9,c,3\n3,b,2\n2,a,1\n", "all still match", "3,5 1,2 9,9"},
		"a column is gone": {"n,x,z\na,1,2\nb,2,3\n", "none of them matches", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s, path := edited(t, fourRows, nil)
			must(t, os.WriteFile(path, []byte(c.after), 0o600))
			_, err := resume(t, s, path, nil)
			wantError(t, err, c.message)
			if changed, _ := errors.AsType[*ChangedError](err); c.fit != "" && inFit(changed.Matching) != c.fit {
				t.Errorf("got %s", inFit(changed.Matching))
			}
		})
	}
}

func TestAnswersComeBackAndOtherAnswersAreOtherData(t *testing.T) {
	s, path := edited(t, "x;y\n1,000;2\n2,000;3\n3,000;9\n", flag(table.Decimal, "comma"))
	for _, flags := range []table.Options{nil, flag(table.Decimal, "comma"), flag(table.DateOrder, "dmy")} {
		d, err := resume(t, s, path, flags)
		if err != nil || inFit(d) != "1,2 3,5 9,9" {
			t.Errorf("with %v: %v", flags, err)
		}
	}
	_, err := resume(t, s, path, flag(table.Decimal, "dot"))
	wantError(t, err, "other flags")
}

func TestWorkGoesOnAfterASaveOverTheSource(t *testing.T) {
	s, path := storeAt(t.TempDir()), filepath.Join(t.TempDir(), "a.csv")
	d, k := inFile(t, path, fourRows, nil), s.Keeper()
	must(t, d.Do(dataset.Edit{Op: dataset.Delete, Rows: points.Rows{0}}))
	must(t, k.Save(d.Clone()))
	var text strings.Builder
	_, err := save.CSV(&text, study.New(d.Settled()), false)
	must(t, err)
	k.SavedOver(d.Clone(), inFile(t, path, text.String(), nil).Source())
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() {}, "2,3 3,9 4,4"},
		{func() { drop(t, d, 2) }, "2,3 4,4"},
		{func() { d.Undo(); d.Undo() }, "1,2 2,3 3,9 4,4"}, // the file no longer has the first row
	} {
		step.do()
		must(t, k.Save(d.Clone()))
		got, err := resume(t, s, path, nil)
		must(t, err)
		if works, _ := s.Recent(9); inFit(got) != step.want || len(works) != 1 {
			t.Errorf("got %s in %d records, want %s", inFit(got), len(works), step.want)
		}
	}
}

// computing plots ratio = y / x, under a filter that names it, with row 2 dropped. Row 4 fails the filter.
func computing(t *testing.T) (s *Store, path string) {
	s, path = storeAt(t.TempDir()), filepath.Join(t.TempDir(), "a.csv")
	d := drop(t, inFile(t, path, "x,y,g\n1,2,u\n2,6,u\n4,4,v\n5,45,u\n", nil), 1)
	request := dataset.Request{Columns: dataset.Columns[string]{Y: "twice", Group: "g"}}
	request.Computed = "ratio = y / x\ntwice = 2 * `ratio`\nloud = upper(g)"
	request.Where = `"ratio" < 5 and g != "ratio"`
	a, err := request.Override(d.Analysis(), d.Source().Table)
	must(t, err)
	d.SetAnalysis(a)
	keep(t, s, d)
	return s, path
}

func TestAComputedColumnMakesWayForOneThatTheFileGains(t *testing.T) {
	s, path := computing(t)
	must(t, os.WriteFile(path, []byte("Ratio,x,y,g,ratio_2\n9,1,2,u,0\n9,2,6,u,0\n9,4,4,v,0\n1,5,45,u,0\n"), 0o600))
	d, err := resume(t, s, path, nil)
	must(t, err)
	a := d.Analysis()
	if inFit(d) != "1,4 4,2" || a.Where != `ratio_3 < 5 and g != "ratio"` ||
		!strings.Contains(d.Source().Notice, `is now "ratio_3"`) {
		t.Errorf("got %s where %s, and the notice %q", inFit(d), a.Where, d.Source().Notice)
	}
	wantAgreement(t, d, false)

	// The same command as before, with --resume.
	works, _ := s.Recent(1)
	again := dataset.Request{Columns: dataset.Columns[string]{Y: "ratio"}}
	again.Computed = "ratio = y / x"
	d, err = works[0].Open(t.Context(), again)
	must(t, err)
	if inFit(d) != "1,2 4,1" {
		t.Errorf("got %s", inFit(d))
	}
}

func TestAPointAddedUnderAFilterStillPassesItAfterARenaming(t *testing.T) {
	s, path := storeAt(t.TempDir()), filepath.Join(t.TempDir(), "a.csv")
	d := inFile(t, path, "x,y,z\n1,2,1\n2,6,0\n4,4,1\n", nil)
	a := d.Analysis()
	a.Computed, a.Where = "keep = z > 0", "keep"
	d.SetAnalysis(a)
	must(t, d.Do(d.Now().Completed(d.Now().Place(3, 9, 9))))
	keep(t, s, d)
	must(t, os.WriteFile(path, []byte("x,y,z,keep\n1,2,1,no\n2,6,0,no\n4,4,1,no\n"), 0o600))
	d, err := resume(t, s, path, nil)
	must(t, err)
	if inFit(d) != "1,2 4,4 9,9" {
		t.Errorf("got %s", inFit(d))
	}
}

func TestEditsOutliveAColumnThatFormulasNeeded(t *testing.T) {
	s, path := computing(t)
	must(t, os.WriteFile(path, []byte("x,y\n1,2\n2,6\n4,4\n5,45\n"), 0o600))
	_, err := resume(t, s, path, nil)
	changed, ok := errors.AsType[*ChangedError](err)
	if !ok || changed.Matching == nil || inFit(changed.Matching) != "1,4 4,2 5,18" {
		t.Fatalf("got %v", err)
	}
	for _, want := range []string{`formula for "loud"`, "Gave up the filter", `"g", which was the group, is gone`} {
		if notice := changed.Matching.Source().Notice; !strings.Contains(notice, want) {
			t.Errorf("the notice %q lacks %q", notice, want)
		}
	}
}
