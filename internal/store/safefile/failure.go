package safefile

import (
	"errors"
	"io/fs"
	"syscall"

	"fulcrum/internal/format"
)

var errHeld = errors.New("it is held by another program: close it there, or choose another name")

// refusal is the error from Options.Check, which keeps its own words.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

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
	_, refused := errors.AsType[refusal](err)
	errno, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case !refused && errors.Is(err, fs.ErrExist):
		return "it already exists"
	case refused || !fromSystem:
		return err.Error()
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
