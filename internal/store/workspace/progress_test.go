package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/lockedfile"
)

func TestProgressMergesBetweenCopies(t *testing.T) {
	dir := t.TempDir()
	var copies sync.WaitGroup
	for i := range 8 {
		copies.Go(func() {
			for _, lesson := range []string{"shared", fmt.Sprint(i)} {
				if err := storeAt(dir).SetProgress(lesson, Progress{Step: i, Finished: i == 3}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	copies.Wait()
	must(t, storeAt(dir).SetProgress("shared", Progress{}))
	if got := progressIn(storeAt(dir)); len(got) != 9 || got["shared"].Step != 7 ||
		!got["shared"].Finished || got["5"].Step != 5 || got["5"].Finished {
		t.Errorf("progress = %v", got)
	}
}

func TestUnusableProgressIsLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		`{"version":2,"lessons":[]}`: "newer", `{"version":1,"lessons":[]}`: "damaged", `{`: "damaged",
	} {
		s := storeAt(t.TempDir())
		must(t, s.SetProgress("a", Progress{Step: 1}))
		path := filepath.Join(s.dir, progressFile)
		must(t, os.WriteFile(path, []byte(content), 0o600))
		wantError(t, s.SetProgress("a", Progress{Step: 2}), want)
		if got, _ := os.ReadFile(path); string(got) != content || len(progressIn(s)) > 0 {
			t.Errorf("%s became %s, read as %v", content, got, progressIn(s))
		}
	}
}

func TestStateFolder(t *testing.T) {
	state := t.TempDir()
	for _, c := range []struct{ goos, xdg, want string }{
		{"linux", "", "/home/a/.local/state/fulcrum"},
		{"linux", "relative", "/home/a/.local/state/fulcrum"},
		{"darwin", "", "/home/a/Library/Application Support/fulcrum"},
		{"windows", "", "/local/fulcrum"},
		{"darwin", state, state + "/fulcrum"},
	} {
		env := map[string]string{"HOME": "/home/a", "LOCALAPPDATA": "/local", "XDG_STATE_HOME": c.xdg}
		if got := stateFolder(func(name string) string { return env[name] },
			c.goos); got != filepath.FromSlash(c.want) {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func progressIn(s *Store) map[string]Progress {
	progress, _ := s.Lessons()
	return progress
}

func TestProgressIsKeptWhereFilesHaveNoLocks(t *testing.T) {
	openLocked = func(string, int, os.FileMode) (*lockedfile.File, error) { return nil, syscall.ENOLCK }
	defer func() { openLocked = lockedfile.OpenFile }()
	s := storeAt(t.TempDir())
	must(t, errors.Join(s.SetProgress("a", Progress{Step: 2}), s.SetDrafts(map[string]string{"a 1": "Half a"})))
	if progress, drafts := s.Lessons(); progress["a"].Step != 2 || drafts["a 1"] != "Half a" {
		t.Errorf("read %v and %v", progress, drafts)
	}
}
