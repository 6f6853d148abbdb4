// Package load reads a stream or a built-in sample into a data set. It opens no file.
package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/samples"
)

// ErrNoSource is returned for a name that is neither a file nor a sample.
var ErrNoSource = errors.New("no such file or sample")

// BuiltIn loads a sample or the blank chart. It touches no file.
func BuiltIn(name string, request dataset.Request) (*dataset.Dataset, error) {
	if name == dataset.Blank {
		request.Columns.X, request.Columns.Y = cmp.Or(request.Columns.X, "1"), cmp.Or(request.Columns.Y, "2")
		empty := table.New(table.Numbers("x", nil), table.Numbers("y", nil))
		return dataset.Start(&dataset.Source{Kind: dataset.Drawn, Name: dataset.Blank, Table: empty}, request)
	}
	sample, found := samples.Find(name)
	if !found {
		return nil, fmt.Errorf("%s: %w", format.Name(name), ErrNoSource)
	}
	t, err := table.Read(context.Background(), bytes.NewReader(sample.CSV()), table.Options{})
	if err != nil {
		return nil, err
	}
	asked, choice := request.Columns, &request.Columns
	choice.Label = cmp.Or(asked.Label, sample.Label)
	// A sample's other columns are suggestions for its own x and y.
	if asked.X == "" && asked.Y == "" {
		choice.X, choice.Y = "1", "2"
		choice.Group, choice.Size = cmp.Or(asked.Group, sample.Group), cmp.Or(asked.Size, sample.Size)
		choice.Control = cmp.Or(asked.Control, sample.Control)
	}
	return dataset.Start(&dataset.Source{Kind: dataset.FromSample, Name: sample.Name, Sample: sample, Table: t}, request)
}

// Read loads the source's table from r.
func Read(ctx context.Context, r io.Reader, source *dataset.Source, request dataset.Request) (*dataset.Dataset, error) {
	options := request.Options
	if request.Lean {
		options.Only = dataset.Only(request.Columns)
	}
	t, err := table.Read(ctx, r, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	source.Table, source.Options = t, request.Options
	source.Options.Progress = nil
	return dataset.Start(source, request)
}
