package save

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func wantMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	if info.Mode() != want {
		t.Errorf("mode = %v, want %v", info.Mode(), want)
	}
}

func TestModes(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	path := filepath.Join(t.TempDir(), strings.Repeat("n", 255))
	must(t, File(path, false, text("new")))
	wantMode(t, path, 0o640)
	must(t, os.Chmod(path, 0o606))
	must(t, File(path, true, text("newer")))
	wantMode(t, path, 0o606)
}

func TestFollowsLinks(t *testing.T) {
	links, files := t.TempDir(), t.TempDir()
	link, target := filepath.Join(links, "link"), filepath.Join(files, "a.csv")
	relative, err := filepath.Rel(links, target)
	must(t, err)
	must(t, os.Symlink(relative, link))
	must(t, File(link, false, text("first")))
	wantOnly(t, target, "first")
	must(t, File(link, true, text("second")))
	wantOnly(t, target, "second")
	wantOnly(t, link, "second")
}

func TestRedirectedStreamIsWrittenInPlace(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer file.Close()
	must(t, text("before ")(file))
	must(t, File(fmt.Sprintf("/dev/fd/%d", file.Fd()), false, text("after")))
	wantOnly(t, file.Name(), "before after")
}

func TestFullDevice(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	err := File("/dev/full", false, text("x"))
	if want := "cannot write /dev/full: the disk is full"; err == nil || err.Error() != want {
		t.Errorf("err = %v, want %s", err, want)
	}
}
