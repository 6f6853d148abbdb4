package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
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
	must(t, Write(path, Options{}, text("new")))
	wantMode(t, path, 0o640)
	must(t, os.Chmod(path, 0o606))
	must(t, Write(path, replace, text("newer")))
	wantMode(t, path, 0o606)
}

func TestFollowsLinks(t *testing.T) {
	links, files := t.TempDir(), t.TempDir()
	link, target := filepath.Join(links, "link"), filepath.Join(files, "a.csv")
	relative, err := filepath.Rel(links, target)
	must(t, err)
	must(t, os.Symlink(relative, link))
	must(t, Write(link, Options{}, text("first")))
	wantOnly(t, target, "first")
	must(t, Write(link, replace, text("second")))
	wantOnly(t, target, "second")
	wantOnly(t, link, "second")
}

func TestRedirectedStreamIsWrittenInPlace(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer file.Close()
	must(t, text("before ")(file))
	must(t, Write(fmt.Sprintf("/dev/fd/%d", file.Fd()), Options{}, text("after")))
	wantOnly(t, file.Name(), "before after")
}

func TestFullDevice(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	err := Write("/dev/full", Options{}, text("x"))
	if want := "cannot write /dev/full: the disk is full"; err == nil || err.Error() != want {
		t.Errorf("err = %v, want %s", err, want)
	}
}

func TestOwnerAndGroupAreKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, os.WriteFile(path, nil, 0o600))
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip("only root can give a file away")
	}
	must(t, Write(path, replace, text("new")))
	var got syscall.Stat_t
	must(t, syscall.Stat(path, &got))
	if got.Uid != 1234 || got.Gid != 5678 {
		t.Errorf("owner = %d:%d", got.Uid, got.Gid)
	}
}

func TestNobodyGainsAccessUnderAnotherGroup(t *testing.T) {
	for old, want := range map[fs.FileMode]fs.FileMode{0o660: 0o600, 0o664: 0o644, 0o606: 0o600, 0o666: 0o666} {
		if got := withoutGroup(old); got != want {
			t.Errorf("%v became %v, want %v", old, got, want)
		}
	}
}

func TestContentIsPrivateWhileItIsWritten(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, Write(path, replace, func(w io.Writer) error {
		staged := w.(*os.File).Name()
		wantMode(t, staged, 0o600)
		wantMode(t, filepath.Dir(staged), fs.ModeDir|0o700)
		return nil
	}))
}

func TestAccessListIsKeptAndNoneIsGained(t *testing.T) {
	// user::rw-, user:1234:r--, group::---, mask::r--, other::---, in the kernel's form.
	list := []byte("\x02\x00\x00\x00" + "\x01\x00\x06\x00\xff\xff\xff\xff" + "\x02\x00\x04\x00\xd2\x04\x00\x00" +
		"\x04\x00\x00\x00\xff\xff\xff\xff" + "\x10\x00\x04\x00\xff\xff\xff\xff" + "\x20\x00\x00\x00\xff\xff\xff\xff")
	dir := t.TempDir()
	listed, plain := filepath.Join(dir, "listed"), filepath.Join(dir, "plain")
	must(t, os.WriteFile(listed, nil, 0o640))
	must(t, os.WriteFile(plain, nil, 0o640))
	if err := unix.Setxattr(listed, accessList, list, 0); err != nil {
		t.Skip("this file system has no access lists")
	}
	must(t, Write(listed, replace, text("new")))
	got := make([]byte, len(list))
	if _, err := unix.Getxattr(listed, accessList, got); err != nil || !bytes.Equal(got, list) {
		t.Errorf("list = %q, %v", got, err)
	}
	must(t, unix.Setxattr(dir, "system.posix_acl_default", list, 0))
	must(t, Write(plain, replace, text("new")))
	if _, err := unix.Getxattr(plain, accessList, got); !errors.Is(err, unix.ENODATA) {
		t.Errorf("the folder's list was inherited: %v", err)
	}
}
