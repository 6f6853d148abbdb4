// Package disk loads a data set from the file system.
package disk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/load"
)

// Open loads a file, or else a sample or the blank chart.
func Open(ctx context.Context, name string, request dataset.Request) (*dataset.Dataset, error) {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		if d, builtInErr := load.BuiltIn(name, request); !errors.Is(builtInErr, load.ErrNoSource) {
			return d, builtInErr
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w (`fulcrum samples` lists the samples)", format.Name(name), load.ErrNoSource)
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", format.Name(name))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source := &dataset.Source{Kind: dataset.FromPipe, Name: format.Name(filepath.Base(name))}
	if info != nil && info.Mode().IsRegular() {
		source.Kind = dataset.FromFile
		if source.Path, err = filepath.Abs(name); err != nil {
			return nil, err
		}
	}
	return load.Read(ctx, file, source, request)
}
