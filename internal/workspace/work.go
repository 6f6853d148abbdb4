package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"time"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/load"
	"fulcrum/internal/table"
)

// Work is a recorded history of edits. It never changes.
type Work struct {
	Name  string // the source's; safe to show
	Saved time.Time
	Edits int // those in force: 0 if every one was undone

	store  *Store
	path   string
	header header
	edits  []byte // a line each
}

// Apply returns a new dataset of the source with the work's axes, edits and undo
// history. The source must have the content that the edits were made to.
func (w *Work) Apply(source *dataset.Source) (*dataset.Dataset, error) {
	o, err := originOf(source)
	if err != nil {
		return nil, err
	}
	if o.contentKey() != w.header.Source.contentKey() {
		return nil, fmt.Errorf("%s has changed since these edits were made, so they are not used", source.Name)
	}
	d, err := w.replay(source)
	if err != nil {
		return nil, unusable(w.path, fmt.Errorf("%w (%s)", errDamaged, format.Name(err.Error())))
	}
	return d, nil
}

func (w *Work) replay(source *dataset.Source) (*dataset.Dataset, error) {
	axes := w.header.Analysis
	if err := axes.Check(source.Table); err != nil {
		return nil, err
	}
	d, count := dataset.New(source, axes), 0
	for line := range bytes.Lines(w.edits) {
		count++
		e, err := decodeEdit(line, source.Table.Rows+count)
		if err == nil {
			err = d.Do(e)
		}
		if err != nil {
			return nil, fmt.Errorf("edit %d: %w", count, err)
		}
	}
	for range count - w.header.Done {
		d.Undo()
	}
	return d, nil
}

// Open loads the work's own source again, and applies the work to it.
func (w *Work) Open(ctx context.Context) (*dataset.Dataset, error) {
	o := w.header.Source
	source := &dataset.Source{Kind: o.Kind, Name: w.Name, Options: o.Options.forTable()}
	var err error
	switch {
	case o.Kind == dataset.FromFile:
		if source.Path, err = url.PathUnescape(o.Path); err != nil {
			return nil, unusable(w.path, errDamaged)
		}
		source.Table, err = readFile(ctx, source.Path, source.Options)
	case o.fleeting():
		source.Table, err = w.readStored(ctx)
	default:
		var d *dataset.Dataset
		if d, err = load.BuiltIn(o.Name, dataset.Request{}); err == nil {
			source = d.Source()
		}
	}
	if err != nil {
		return nil, err
	}
	return w.Apply(source)
}

func readFile(ctx context.Context, path string, options table.Options) (*table.Table, error) {
	shown := format.Clean(path)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is no longer there: if it has moved, open it with --resume", shown)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shown, errors.Unwrap(err))
	}
	defer file.Close()
	t, err := table.Read(ctx, file, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shown, err)
	}
	return t, nil
}

func (w *Work) readStored(ctx context.Context) (*table.Table, error) {
	path := tablePath(w.path)
	if w.header.Table == nil || !exists(path) {
		return nil, fmt.Errorf("only the edits to %s are kept: pipe the same data in again, with --resume", w.Name)
	}
	csv, err := w.store.read(path)
	if err != nil {
		return nil, unusable(path, err)
	}
	t, err := w.header.Table.decode(ctx, csv)
	if errors.Is(err, errDamaged) {
		return nil, unusable(path, err)
	}
	if err != nil {
		return nil, err
	}
	t.Digest = w.header.Source.Digest // the copy stands for the original
	return t, nil
}
