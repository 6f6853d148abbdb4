package workspace

import (
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
)

// editEveryWay makes each kind of edit, and leaves one to redo.
func editEveryWay(t *testing.T, d *dataset.Dataset) {
	for range 2 {
		for i := range 4 {
			must(t, d.Do(d.Now().Place(d.Now().Set.Len(), float64(i), 0.1+float64(i*i)/3)))
		}
		must(t, d.Do(d.Now().Place(0, 7, math.Copysign(0, -1))))
		drop(t, d, 1, 2)
		for _, e := range []dataset.Edit{
			{Op: dataset.Restore, Rows: points.Rows{1}}, {Op: dataset.Delete, Rows: points.Rows{3}},
			{Op: dataset.Reset},
		} {
			must(t, d.Do(e))
		}
	}
	d.Undo()
	d.SetAnalysis(d.Analysis().Swapped())
}

func TestEveryKindOfSourceComesBack(t *testing.T) {
	nan := math.NaN()
	for name, d := range map[string]*dataset.Dataset{
		"file": inFile(t, filepath.Join(t.TempDir(), "50% é.csv"), "a;b\n1,234;2\n2,500;3\n",
			flag(table.Decimal, "comma")),
		"sample":      builtIn(t, "florida-2000"),
		"blank":       builtIn(t, dataset.Blank),
		"pipe":        piped(t, constructed, nil),
		"dates":       piped(t, "day,y\n03/04/2020,1\n05/06/2020,2\n", flag(table.DateOrder, "dmy")),
		"marks":       piped(t, "x,y,dropped,dropped\n1,2,3,TRUE\n2,3,4,FALSE\n", flag(table.DroppedColumn, "marks")),
		"own dropped": piped(t, "x,y,dropped\n1,2,yes\n2,3,no\n", nil),
		"no header":   piped(t, "1 2\n3 4\n5 7\n", nil),
		"empty": dataset.FromColumns("class", table.Numbers("x", nil), table.Numbers("y", nil),
			table.Texts("who", nil)),
		"unclear kinds": dataset.FromColumns("made", table.Numbers("x", []float64{1, nan}),
			table.Numbers("y", []float64{nan, nan}), table.Texts("group", []string{"1", "2"})),
	} {
		t.Run(name, func(t *testing.T) {
			s := storeAt(t.TempDir())
			editEveryWay(t, d)
			keep(t, s, d)
			work := find(t, s, d)
			if work.Edits != 17 || work.Name != d.Source().Name {
				t.Errorf("work = %s with %d edits", work.Name, work.Edits)
			}
			applied, err := work.Apply(t.Context(), *d.Source(), dataset.Request{})
			must(t, err)
			wantSame(t, applied, d)
			opened, err := work.Open(t.Context(), dataset.Request{})
			must(t, err)
			wantSame(t, opened, d)

			keep(t, s, drop(t, opened, 0))
			again, err := find(t, s, d).Open(t.Context(), dataset.Request{})
			must(t, err)
			wantSame(t, again, opened)
		})
	}
}

func TestAPipeComesBackByteForByte(t *testing.T) {
	const text = "Title\nx;y;z\n1;2;1.230\n2;3;2.500\n3;4;5;6\n4;4;1.000\n"
	s := storeAt(t.TempDir())
	keep(t, s, drop(t, piped(t, text, nil), 0))
	works, _ := s.Recent(1)
	opened, err := works[0].Open(t.Context(), dataset.Request{})
	must(t, err)
	if got, _ := io.ReadAll(source.Stream(opened.Source().Content)); string(got) != text {
		t.Errorf("got %q", got)
	}
}

func TestStoredTableWithNoRowsReopens(t *testing.T) {
	s, d := storeAt(t.TempDir()), dataset.FromColumns("none", table.Numbers("a", nil), table.Numbers("b", nil))
	must(t, d.Do(d.Now().Place(0, 1, 2)))
	keep(t, s, d)
	opened, err := find(t, s, d).Open(t.Context(), dataset.Request{})
	must(t, err)
	wantSame(t, opened, d)
}

func TestNothingIsWrittenForLookingOrForChoicesOnPipedData(t *testing.T) {
	dir := t.TempDir()
	s, d := storeAt(dir), piped(t, constructed, nil)
	keep(t, s, builtIn(t, "cars"))
	d.SetAnalysis(d.Analysis().Swapped())
	keep(t, s, d)
	work, notices := s.Find(t.Context(), *d.Source(), nil)
	if entries, _ := os.ReadDir(dir); work != nil || notices != nil || len(progressIn(s))+len(entries) > 0 {
		t.Errorf("work %v, notices %q, files %v", work, notices, entries)
	}
}

func TestNewestRevisionWins(t *testing.T) {
	s, d := storeAt(t.TempDir()), builtIn(t, "cars")
	var clones []*dataset.Dataset
	for row := range 12 {
		drop(t, d, row)
		if row%3 == 1 {
			clones = append(clones, d.Clone())
			d.Undo()
		}
		clones = append(clones, d.Clone())
	}
	for _, together := range []bool{false, true} {
		k := s.Keeper()
		var saving sync.WaitGroup
		for _, clone := range append(clones, clones[0]) {
			saving.Go(func() {
				if err := k.Save(clone); err != nil {
					t.Error(err)
				}
			})
			if !together {
				saving.Wait()
			}
		}
		saving.Wait()
		got, err := find(t, s, d).Apply(t.Context(), *d.Source(), dataset.Request{})
		must(t, err)
		wantSame(t, got, d)
	}
}

func TestUnwritableFolderThenRecovery(t *testing.T) {
	dir := t.TempDir()
	s, d := storeAt(dir), drop(t, piped(t, constructed, nil), 0)
	must(t, os.WriteFile(s.dir, nil, 0o600)) // a file where the folder should be
	k := s.Keeper()
	wantError(t, k.Save(d), "cannot write "+s.dir)
	wantError(t, s.SetProgress("a", Progress{}), "cannot write "+s.dir)
	for range 2 { // and again once the user has cleared the folder
		must(t, os.RemoveAll(s.dir))
		must(t, k.Save(d))
		opened, err := find(t, s, d).Open(t.Context(), dataset.Request{})
		must(t, err)
		wantSame(t, opened, d)
	}
	wantError(t, storeAt("").Keeper().Save(d), "XDG_STATE_HOME")
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the profile folder is private by its access list")
	}
	s := storeAt(t.TempDir())
	must(t, os.Mkdir(s.dir, 0o755))
	keep(t, s, drop(t, piped(t, constructed, nil), 0))
	must(t, s.SetProgress("a", Progress{}))
	must(t, filepath.Walk(s.dir, func(path string, info os.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestLargeTableKeepsItsEditsAlone(t *testing.T) {
	s, d := storeAt(t.TempDir()), drop(t, piped(t, constructed, nil), 2)
	s.limits.dataBytes = 50
	keep(t, s, d)
	again := piped(t, constructed, nil)
	work := find(t, s, again)
	_, err := work.Open(t.Context(), dataset.Request{})
	wantError(t, err, "pipe the same data")
	got, err := work.Apply(t.Context(), *again.Source(), dataset.Request{})
	must(t, err)
	wantSame(t, got, d)
}

func TestOverlongHistoryLeavesTheLastRecord(t *testing.T) {
	s, d := storeAt(t.TempDir()), drop(t, builtIn(t, "cars"), 0)
	s.limits.recordBytes = 1500
	k := s.Keeper()
	must(t, k.Save(d))
	for row := range 50 {
		drop(t, d, row)
	}
	wantError(t, k.Save(d), "too long")
	if work := find(t, s, d); work.Edits != 1 {
		t.Errorf("%d edits", work.Edits)
	}
}

func TestOldestRecordsMakeRoom(t *testing.T) {
	s := storeAt(t.TempDir())
	var paths []string
	for i := range 6 {
		paths = append(paths, keep(t, s, drop(t, piped(t, constructed, nil), i)))
	}
	rewrite(t, paths[0], func(old string) string { return strings.Replace(old, "drop", "drip", 1) })
	rewrite(t, paths[1], func(string) string { return `{"version":3}` })
	paths = append(paths, s.workPath(".tmp-killed"))
	must(t, os.WriteFile(paths[6], nil, 0o600))
	for i, path := range paths {
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Duration(i-9)*time.Hour)))
	}
	wantLeft := func(newest string, older ...string) {
		t.Helper()
		want := []string{newest}
		for _, path := range older {
			want = append(want, path, dataPath(path))
		}
		slices.Sort(want)
		if !slices.Equal(files(t, s), want) {
			t.Errorf("left %q, want %q", files(t, s), want)
		}
	}
	s.limits.records = 3
	wantLeft(keep(t, s, drop(t, builtIn(t, "cars"), 0)), paths[0], paths[1], paths[4], paths[5])
	s.limits.totalBytes = 1
	wantLeft(keep(t, s, drop(t, builtIn(t, "cars"), 0)), paths[0], paths[1])
}

func TestChoicesMakeRoomBeforeEditsDoAndLostEditsAreCounted(t *testing.T) {
	s := storeAt(t.TempDir())
	s.limits.records = 2
	edited, swapped := keep(t, s, drop(t, builtIn(t, "cars"), 0)), builtIn(t, "stars")
	swapped.SetAnalysis(swapped.Analysis().Swapped())
	keep(t, s, swapped)
	for lost := range 2 {
		k := s.Keeper()
		must(t, k.Save(drop(t, builtIn(t, "galton"), lost)))
		if removed := k.Removed(); removed != lost || exists(edited) != (lost == 0) {
			t.Errorf("%d were counted as lost, of %d", removed, lost)
		}
	}
}

// halfDropped has a random half of its rows dropped in one edit.
func halfDropped(t testing.TB, rows int) *dataset.Dataset {
	random, values := rand.New(rand.NewPCG(1, 2)), make([]float64, rows)
	var half []int
	for row := range values {
		values[row] = float64(row % 97)
		if random.IntN(2) == 0 {
			half = append(half, row)
		}
	}
	d := dataset.FromColumns("constructed", table.Numbers("x", values), table.Numbers("y", values))
	return drop(t, d, half...)
}

func TestLongListsOfRowsArePacked(t *testing.T) {
	const rows = 40000
	s, d := storeAt(t.TempDir()), halfDropped(t, rows)
	info, err := os.Stat(keep(t, s, d))
	must(t, err)
	// The choice holds a bit for each row, and base64 adds a third.
	if info.Size() > rows/4 {
		t.Errorf("the record takes %d bytes", info.Size())
	}
	got, err := find(t, s, d).Apply(t.Context(), *d.Source(), dataset.Request{})
	must(t, err)
	wantSame(t, got, d)
}

func BenchmarkFirstSaveOfFiveMillionDropped(b *testing.B) {
	s, d := storeAt(b.TempDir()), halfDropped(b, 1e7)
	for b.Loop() {
		keep(b, s, d)
	}
}

func BenchmarkSaveAfterLongHistory(b *testing.B) {
	k, d := storeAt(b.TempDir()).Keeper(), halfDropped(b, 1e7)
	for row := range 5000 {
		drop(b, d, row)
	}
	must(b, k.Save(d))
	for b.Loop() {
		must(b, k.Save(drop(b, d, 0).Clone()))
	}
}
