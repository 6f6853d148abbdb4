package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var replace = Options{Replace: true}

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks a file's content, and that nothing lies beside it.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("content = %q, %v; want %q", got, err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestReplacesOnlyWhenAllowed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, Write(path, Options{}, text("old")))
	if err := Write(path, Options{}, text("new")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("err = %v", err)
	}
	wantOnly(t, path, "old")
	must(t, Write(path, replace, text("")))
	wantOnly(t, path, "")
}

func TestFileThatAppearsDuringTheWriteIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	err := Write(path, Options{}, func(io.Writer) error { return os.WriteFile(path, []byte("theirs"), 0o600) })
	if !errors.Is(err, fs.ErrExist) {
		t.Errorf("err = %v", err)
	}
	wantOnly(t, path, "theirs")
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, Write(path, Options{}, text("old")))
	err := Write(path, replace, func(w io.Writer) error {
		must(t, text("half")(w))
		return &fs.PathError{Op: "write", Path: "temporary", Err: syscall.ENOSPC}
	})
	if want := "cannot write " + path + ": the disk is full"; err == nil || err.Error() != want {
		t.Errorf("err = %v, want %s", err, want)
	}
	wantOnly(t, path, "old")
}

func TestErrorsNameTheCause(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "file"), Options{}, text("")))
	for path, want := range map[string]string{
		dir:                                   "it is a folder",
		filepath.Join(dir, "absent", "a.csv"): "there is no such folder",
		filepath.Join(dir, "absent") + "/":    "there is no such folder",
		filepath.Join(dir, "file", "a.csv"):   "there is no such folder",
		filepath.Join(dir, "a\n\x1b[2J", "a"): "cannot write",
		"":                                    "the name is empty",
	} {
		err := Write(path, replace, text("x"))
		if err == nil || !strings.Contains(err.Error(), want) || strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Errorf("%q: err = %v, want %s", path, err, want)
		}
	}
	for _, errno := range []error{syscall.EROFS, syscall.EACCES} {
		if got := Failure("a", &fs.PathError{Err: errno}).Error(); !strings.Contains(got, "read-only") {
			t.Errorf("%v: %s", errno, got)
		}
	}
}

func TestCheckComesAfterTheWriteAndCanAbandonIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, Write(path, Options{}, text("old")))
	written := false
	gone := &fs.PathError{Op: "reread", Path: "source", Err: syscall.ENOENT}
	check := func() error {
		if !written {
			t.Error("Check ran before the write")
		}
		return gone
	}
	err := Write(path, Options{Replace: true, Check: check}, func(w io.Writer) error {
		written = true
		return text("new")(w)
	})
	if !errors.Is(err, gone) || !strings.HasSuffix(err.Error(), gone.Error()) {
		t.Errorf("err = %v", err)
	}
	wantOnly(t, path, "old")
}

func TestHeldFileIsRetriedThenReportedTruly(t *testing.T) {
	for _, c := range []struct {
		refusal     syscall.Errno
		times       int
		says, holds string
		waited      time.Duration
	}{
		{syscall.EACCES, 3, "", "new", (8 + 16 + 32) * time.Millisecond},
		{syscall.EACCES, 100, "held by another program", "old", 2040 * time.Millisecond},
		{syscall.ENOSPC, 100, "the disk is full", "old", 0},
	} {
		path := filepath.Join(t.TempDir(), "a.csv")
		must(t, Write(path, Options{}, text("old")))
		var waited time.Duration
		var tries, checks int
		windows := system{
			rename: func(from, to string) error {
				tries++
				if tries <= c.times {
					return &os.LinkError{Err: c.refusal}
				}
				return os.Rename(from, to)
			},
			isHeld:     func(err error) bool { return errors.Is(err, syscall.EACCES) },
			sleep:      func(pause time.Duration) { waited += pause },
			syncFolder: syncFolder,
		}
		check := func() error {
			checks++
			return nil
		}
		err := windows.write(path, Options{Replace: true, Check: check}, text("new"))
		if (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) ||
			waited != c.waited || checks != tries {
			t.Errorf("%+v: err = %v after %v, %d tries and %d checks", c, err, waited, tries, checks)
		}
		wantOnly(t, path, c.holds)
	}
}

func TestFolderIsSyncedAfterTheRename(t *testing.T) {
	found := ""
	watched := system{rename: os.Rename, syncFolder: func(folder string) error {
		content, err := os.ReadFile(filepath.Join(folder, "a.csv"))
		found = string(content)
		return err
	}}
	must(t, watched.write(filepath.Join(t.TempDir(), "a.csv"), Options{}, text("new")))
	if found != "new" {
		t.Errorf("the synced folder held %q", found)
	}
}
