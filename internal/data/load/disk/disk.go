// Package disk loads a data set from the file system.
package disk

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/format"
	"fulcrum/samples"
)

// Open loads a file, or else a sample or the blank chart.
func Open(ctx context.Context, name string, request dataset.Request) (*dataset.Dataset, error) {
	if IsBuiltIn(name) {
		return load.BuiltIn(name, request)
	}
	unread, err := Source(name, request.Lean)
	if err != nil {
		return nil, err
	}
	return load.Read(ctx, unread, request)
}

// IsBuiltIn reports whether a name is that of a sample or the blank chart, and of no file.
func IsBuiltIn(name string) bool {
	_, isSample := samples.Find(name)
	info, err := os.Stat(name)
	return (isSample || name == dataset.Blank) && (err != nil || info.IsDir())
}

// Source opens a file without reading a table from it.
func Source(name string, lean bool) (dataset.Source, error) {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return dataset.Source{}, fmt.Errorf("%s: %w (`fulcrum samples` lists the samples)",
			format.Name(name), load.ErrNoSource)
	}
	if err != nil {
		return dataset.Source{}, err
	}
	s := dataset.Source{Kind: dataset.FromPipe, Name: format.Name(filepath.Base(name))}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		s.Kind, s.Typed = dataset.FromFile, name
		s.Path, err = filepath.Abs(name)
		if err != nil {
			return s, err
		}
	}
	s.Content, err = Content(file, lean)
	if err != nil {
		return s, fmt.Errorf("%s %w", format.Name(name), err)
	}
	return s, nil
}

// maxHeld is the size up to which a file is kept in memory, so that its cells
// can be saved as they were read whatever happens to it meanwhile.
const maxHeld = 32 << 20

// Content gives what an open file holds from its current position, and takes the file over.
// Unless the read is lean, a file too large to hold is copied.
func Content(file *os.File, lean bool) (io.ReaderAt, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		file.Close()
		return nil, errors.New("is a folder, not a file")
	}
	offset, err := file.Seek(0, io.SeekCurrent)
	size := info.Size() - offset
	switch {
	case err != nil || !info.Mode().IsRegular() || size <= 0:
		return source.Hold(file), nil
	case size <= maxHeld && !lean:
		content, err := source.ReadUpTo(file, make([]byte, size), offset)
		if file != os.Stdin {
			file.Close()
		}
		return bytes.NewReader(content), err
	}
	content := io.NewSectionReader(file, offset, size)
	if runtime.GOOS == "windows" && file != os.Stdin { // Windows would let nobody replace an open file
		path, err := filepath.Abs(file.Name())
		file.Close()
		if err != nil {
			return nil, err
		}
		content = io.NewSectionReader(reopened(path), offset, size)
	}
	if lean {
		return content, nil
	}
	return startCopy(content), nil
}

// reopened is a file that is opened for each read.
type reopened string

func (path reopened) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(p, offset)
}

// Digest is [load.Digest] of what a regular file holds now. For anything else it gives fs.ErrNotExist.
func Digest(ctx context.Context, path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", fs.ErrNotExist
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return load.Digest(ctx, file)
}

// Same reports whether two paths name one file.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
