package cli

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/store/safefile"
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

func (files) Same(a, b string) bool { return disk.Same(expand(a), expand(b)) }

func (files) Digest(ctx context.Context, path string) (string, error) {
	return disk.Digest(ctx, expand(path))
}

func (files) Write(path string, replace bool, check func() error, write func(io.Writer) error) error {
	return safefile.Write(expand(path), safefile.Options{Replace: replace, Check: check}, write)
}
