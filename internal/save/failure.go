package save

import (
	"errors"
	"io/fs"
	"syscall"

	"fulcrum/internal/format"
)

// Failure words a failed write as one line that names the path and the cause,
// and no temporary file. It wraps err.
func Failure(path string, err error) error { return &failure{path, err} }

type failure struct {
	path string
	err  error
}

func (f *failure) Unwrap() error { return f.err }

func (f *failure) Error() string {
	return format.Clean("cannot write " + f.path + ": " + cause(f.err))
}

func cause(err error) string {
	var errno syscall.Errno
	if !errors.As(err, &errno) {
		return err.Error()
	}
	switch {
	case errno == syscall.ENOSPC:
		return "the disk is full"
	case errno == syscall.EDQUOT:
		return "your disk quota is used up"
	case errno == syscall.EISDIR:
		return "it is a folder"
	case errno == syscall.EROFS, errors.Is(errno, fs.ErrPermission):
		return "the folder is read-only or not yours"
	case errno == syscall.ENOTDIR, errors.Is(errno, fs.ErrNotExist):
		return "there is no such folder"
	}
	return errno.Error()
}
