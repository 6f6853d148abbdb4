package save

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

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
	must(t, File(path, false, text("old")))
	if err := File(path, false, text("new")); !errors.Is(err, ErrExists) {
		t.Errorf("err = %v", err)
	}
	wantOnly(t, path, "old")
	must(t, File(path, true, text("")))
	wantOnly(t, path, "")
}

func TestFileThatAppearsDuringTheWriteIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	err := File(path, false, func(io.Writer) error { return os.WriteFile(path, []byte("theirs"), 0o600) })
	if !errors.Is(err, ErrExists) {
		t.Errorf("err = %v", err)
	}
	wantOnly(t, path, "theirs")
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, File(path, false, text("old")))
	err := File(path, true, func(w io.Writer) error {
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
	must(t, File(filepath.Join(dir, "file"), false, text("")))
	for path, want := range map[string]string{
		dir:                                   "it is a folder",
		filepath.Join(dir, "absent", "a.csv"): "there is no such folder",
		filepath.Join(dir, "absent") + "/":    "there is no such folder",
		filepath.Join(dir, "file", "a.csv"):   "there is no such folder",
		filepath.Join(dir, "a\n\x1b[2J", "a"): "cannot write",
		"":                                    "the name is empty",
	} {
		err := File(path, true, text("x"))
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
