package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

func TestWorkFollowsContent(t *testing.T) {
	s, dir := storeAt(t.TempDir()), t.TempDir()
	path := filepath.Join(dir, "a.csv")
	keep(t, s, drop(t, inFile(t, path, constructed, nil), 1))
	find(t, s, inFile(t, filepath.Join(dir, "moved.csv"), constructed, nil))
	work := find(t, s, piped(t, constructed, flag(table.Delimiter, "comma")))

	must(t, os.Remove(path))
	_, err := work.Open(t.Context(), dataset.Request{})
	wantError(t, err, "a.csv is no longer there")

	if work, notices := s.Find(t.Context(), *builtIn(t, "cars").Source(), nil); work != nil || notices != nil {
		t.Errorf("another source finds %v, %q", work, notices)
	}
}

func TestWorkThatWasWhollyUndoneHidesNothing(t *testing.T) {
	s := storeAt(t.TempDir())
	three := drop(t, drop(t, drop(t, builtIn(t, "cars"), 1), 2), 3)
	keep(t, s, three)
	slip := drop(t, builtIn(t, "cars"), 9)
	slip.Undo()
	keep(t, s, slip)
	if recent, _ := s.Recent(1); find(t, s, slip).Edits != 3 || recent[0].Edits != 3 {
		t.Error("the three drops are hidden")
	}
	// Undoing the resumed work itself is another matter.
	for range 3 {
		three.Undo()
	}
	must(t, s.ResumedKeeper().Save(three))
	if got := find(t, s, slip).Edits; got != 0 {
		t.Errorf("%d edits came back after they were undone", got)
	}
}

func TestTwoCopiesKeepTheirOwnWork(t *testing.T) {
	dir := t.TempDir()
	mine, theirs := drop(t, builtIn(t, "cars"), 1), drop(t, drop(t, builtIn(t, "cars"), 2), 3)
	keep(t, storeAt(dir), mine)
	keep(t, storeAt(dir), theirs)
	keep(t, storeAt(dir), drop(t, drop(t, mine, 4), 5)) // resumed, so its first record is not listed
	for most, want := range map[int][]int{9: {3, 2}, 1: {3}, 0: nil} {
		works, notices := storeAt(dir).Recent(most)
		var edits []int
		for _, w := range works {
			edits = append(edits, w.Edits)
		}
		if !slices.Equal(edits, want) || notices != nil {
			t.Errorf("Recent(%d) has %v edits, and notices %q", most, edits, notices)
		}
	}
}

func TestUnusableRecordsAreReportedAndLeftAlone(t *testing.T) {
	replace := func(old, new string) func(string) string {
		return func(s string) string { return strings.Replace(s, old, new, 1) }
	}
	for name, c := range map[string]struct {
		change func(string) string
		notice string
	}{
		"empty":       {func(string) string { return "" }, "damaged"},
		"binary":      {func(string) string { return "\x00\xff\n\x1b" }, "damaged"},
		"cut short":   {func(s string) string { return s[:strings.Index(s, `{"crc32"`)] }, "damaged"},
		"another row": {replace("[7]", "[8]"), "damaged"},
		"other axes":  {replace(`"log_x":false`, `"log_x":true`), "damaged"},
		"newer":       {replace(`"version":2`, `"version":3,"done":"later"`), "newer version"},
	} {
		t.Run(name, func(t *testing.T) {
			s, d := storeAt(t.TempDir()), drop(t, builtIn(t, "cars"), 1)
			keep(t, s, d)
			path := keep(t, s, drop(t, d, 7))
			want := rewrite(t, path, c.change)
			work, notices := s.Find(t.Context(), *d.Source(), nil)
			wantNotice(t, notices, c.notice)
			if work == nil || work.Edits != 1 {
				t.Errorf("the older record should serve; got %v", work)
			}
			_, notices = s.Recent(5)
			wantNotice(t, notices, path)
			keep(t, s, d)
			if got, _ := os.ReadFile(path); string(got) != want {
				t.Error("the record was touched")
			}
		})
	}
}

func TestDamagedTable(t *testing.T) {
	s, d := storeAt(t.TempDir()), drop(t, piped(t, constructed, nil), 1)
	rewrite(t, dataPath(keep(t, s, d)), func(csv string) string { return strings.Replace(csv, "3,9", "3,8", 1) })
	_, err := find(t, s, d).Open(t.Context(), dataset.Request{})
	wantError(t, err, "damaged")
}

func BenchmarkFindAmongThousandRecords(b *testing.B) {
	s, d := storeAt(b.TempDir()), drop(b, builtIn(b, "cars"), 1)
	for range 1000 {
		keep(b, s, d)
	}
	for b.Loop() {
		find(b, s, d)
	}
}
