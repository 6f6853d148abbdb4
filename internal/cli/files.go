package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/load/disk"
	"fulcrum/internal/safefile"
)

// files is the user's own file system.
type files struct{}

// expand reads a leading ~ as a shell would.
func expand(path string) string {
	if rest, found := strings.CutPrefix(path, "~"); found && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

func (files) Open(ctx context.Context, path string, request dataset.Request) (*dataset.Dataset, error) {
	return disk.Open(ctx, expand(path), request)
}

func (files) List(folder string) ([]fs.DirEntry, error) { return os.ReadDir(expand(folder)) }

func (files) Same(a, b string) bool {
	first, errA := os.Stat(expand(a))
	second, errB := os.Stat(expand(b))
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (files) Write(path string, replace bool, write func(io.Writer) error) error {
	return safefile.Write(expand(path), safefile.Options{Replace: replace}, write)
}

// replay lets a pipe be read again from its start, if it is not very long.
type replay struct {
	rest io.Reader
	seen []byte
	long bool
}

const mostReplayed = 32 << 20

func (r *replay) reader() (io.Reader, error) {
	if r.long {
		return nil, errors.New("standard input is too long to be read twice; run the command again with that flag")
	}
	return io.MultiReader(bytes.NewReader(r.seen), io.TeeReader(r.rest, r)), nil
}

func (r *replay) Write(p []byte) (int, error) {
	if r.long = r.long || len(r.seen)+len(p) > mostReplayed; r.long {
		r.seen = nil
	} else {
		r.seen = append(r.seen, p...)
	}
	return len(p), nil
}
