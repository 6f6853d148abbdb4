package archive

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/rogpeppe/go-internal/lockedfile"
)

func TestWithNoFileLocksAClassIsStillHeldByOneProgramAtATime(t *testing.T) {
	openLocked = func(path string, _ int, _ fs.FileMode) (*lockedfile.File, error) {
		return nil, &fs.PathError{Op: "Lock", Path: path, Err: syscall.ENOLCK}
	}
	defer func() { openLocked = lockedfile.OpenFile }()
	synctest.Test(t, func(t *testing.T) {
		classes := t.TempDir()
		first, second := &Folder{path: classes}, &Folder{path: classes}
		if err := os.WriteFile(filepath.Join(classes, lockFile), []byte("from a killed server"), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := first.Hold(); err != nil {
			t.Fatal(err)
		}
		if err := second.Hold(); err == nil || !strings.Contains(err.Error(), "still being served") {
			t.Errorf("holding it twice gave %v", err)
		}
		first.Release()
		if err := second.Hold(); err != nil {
			t.Errorf("once it was released: %v", err)
		}
		second.Release()
	})
}
