// Package safefile writes a user's file so that it is either whole or as it was.
package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Options say when a file may be put in place.
type Options struct {
	// Replace allows an existing file to be replaced. Without it, the error is [fs.ErrExist].
	Replace bool
	// Check, if set, runs just before each try at the rename. Its error abandons the write.
	Check func() error
}

// Write writes a file atomically: a failed write leaves the old file and nothing
// else. A replaced file keeps its permissions, and its owner and group where it
// can. A symbolic link is followed. Devices and pipes are written directly, with
// no Check. What killed writes have left in the same folder is cleared.
func Write(path string, options Options, write func(io.Writer) error) error {
	return system{os.Rename, isHeld, time.Sleep, syncFolder}.write(path, options, write)
}

// system is the part of the operating system that tests replace.
type system struct {
	rename     func(from, to string) error
	isHeld     func(error) bool
	sleep      func(time.Duration)
	syncFolder func(path string) error
}

func (s system) write(path string, options Options, write func(io.Writer) error) (err error) {
	defer func() {
		if err != nil {
			err = Failure(path, err)
		}
	}()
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
	case !options.Replace:
		return fs.ErrExist
	case isProtected(path):
		return errors.New("the file is read-only")
	}
	target, err := followLinks(path)
	if err != nil {
		return err
	}
	clearLeftovers(filepath.Dir(target))
	stage, err := newStage(filepath.Dir(target))
	if err != nil {
		return err
	}
	defer stage.remove()
	if err := stage.fill(target, old, write); err != nil {
		return err
	}
	if err := s.putInPlace(stage.content(), target, options); err != nil {
		return err
	}
	return s.syncFolder(filepath.Dir(target))
}

// putInPlace renames a file. On Windows that fails while another program has
// either file open, which a virus scanner or indexer does for a moment.
func (s system) putInPlace(staged, target string, options Options) error {
	const firstPause, lastPause = 8 * time.Millisecond, 1024 * time.Millisecond // two seconds in all
	for pause := firstPause; ; pause *= 2 {
		if options.Check != nil {
			if err := options.Check(); err != nil {
				return refusal{err}
			}
		}
		if _, err := os.Lstat(target); err == nil && !options.Replace {
			return fs.ErrExist // it appeared during the write
		}
		err := s.rename(staged, target)
		if err == nil || !s.isHeld(err) {
			return err
		}
		if pause > lastPause {
			return errHeld
		}
		s.sleep(pause)
	}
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
	defer file.Close()
	if err := write(file); err != nil {
		return err
	}
	return file.Close()
}

// followLinks is filepath.EvalSymlinks for a file that need not exist yet.
func followLinks(path string) (string, error) {
	const maxLinks = 255
	for range maxLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path, err = os.Readlink(filepath.Join(dir, name))
		if err != nil {
			return filepath.Join(dir, name), nil // not a link
		}
		if !filepath.IsAbs(path) {
			path = dir + string(filepath.Separator) + path // Join would cancel ".." against a link
		}
	}
	return "", syscall.ELOOP
}
