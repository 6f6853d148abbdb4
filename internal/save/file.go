// Package save writes files for the user: any content atomically, and the data as CSV.
package save

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/moby/sys/atomicwriter"
)

// ErrExists is the cause when a file is in the way and may not be replaced.
var ErrExists = errors.New("it already exists")

// File writes a file atomically: a failed write leaves the old file and nothing
// else. An existing file gives [ErrExists] unless replace is set, and keeps its
// mode. A symbolic link is followed. Devices and pipes are written directly.
func File(path string, replace bool, write func(io.Writer) error) error {
	if err := writeFile(path, replace, write); err != nil {
		return Failure(path, err)
	}
	return nil
}

func writeFile(path string, replace bool, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case path == "":
		return errors.New("the name is empty")
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return syscall.EISDIR
	case !old.Mode().IsRegular() || isDescriptor(path):
		return writeDirectly(path, write)
	case !replace:
		return ErrExists
	case isProtected(path):
		return errors.New("the file is read-only")
	}
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	return writeStaged(target, old, replace, write)
}

// isDescriptor matches the names of open streams, which lead to a regular file
// when the shell has redirected them.
func isDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/")
}

// isProtected respects a file's own permissions, which a rename would ignore.
func isProtected(path string) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, fs.ErrPermission)
}

func writeDirectly(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return writeAndClose(file, write)
}

func writeAndClose(w io.WriteCloser, write func(io.Writer) error) error {
	if err := write(w); err != nil {
		w.Close()
		return err
	}
	return w.Close()
}

// followLinks is filepath.EvalSymlinks for a file that need not exist yet.
func followLinks(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		if path, err = os.Readlink(filepath.Join(dir, name)); err != nil {
			return filepath.Join(dir, name), nil // not a link
		}
		if !filepath.IsAbs(path) {
			path = dir + string(filepath.Separator) + path // Join would cancel ".." against a link
		}
	}
	return "", syscall.ELOOP
}

// writeStaged writes and syncs the content in a private folder beside the target,
// then renames it. It takes a WriteSet because the library's single-file writer
// cannot be cancelled, ignores the umask and discards an empty file.
func writeStaged(target string, old fs.FileInfo, replace bool, write func(io.Writer) error) error {
	const name = "content"
	stage, err := atomicwriter.NewWriteSet(filepath.Dir(target))
	if err != nil {
		return err
	}
	defer func() { _ = stage.Cancel() }()
	file, err := stage.FileWriter(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := writeAndClose(file, write); err != nil {
		return err
	}
	staged := filepath.Join(stage.String(), name)
	if old != nil {
		if err := os.Chmod(staged, old.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := os.Lstat(target); err == nil && !replace {
		return ErrExists // it appeared during the write
	}
	return os.Rename(staged, target)
}
