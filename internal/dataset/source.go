// Package dataset is a table that is being worked on: where it came from,
// which columns are plotted, and the edits made to it, with undo.
package dataset

import (
	"fmt"

	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/samples"
)

// Kind says where a table came from.
type Kind string

// The kinds of source.
const (
	FromSample Kind = "sample"
	FromFile   Kind = "file"
	FromPipe   Kind = "pipe"
	FromPaste  Kind = "paste"
	Drawn      Kind = "blank" // starts empty
	Generated  Kind = "generated"
)

// Blank is the name that opens an empty chart.
const Blank = "blank"

// Source is a table as it was loaded. It never changes.
type Source struct {
	Kind    Kind
	Name    string         // safe to show
	Path    string         // absolute; FromFile only
	Options table.Options  // how it was read
	Sample  samples.Sample // FromSample only
	Table   *table.Table
}

// Title is the source's name, with a word on data that are not measurements.
func (s *Source) Title() string {
	if s.Kind == FromSample && s.Sample.Origin != samples.Measured {
		return fmt.Sprintf("%s (%s)", s.Name, s.Sample.Origin)
	}
	return s.Name
}

// Request says how to read a table and what to plot.
type Request struct {
	Options table.Options
	Columns Columns[string] // as [Choose] takes them
	Settings
	// Lean keeps only the chosen columns, for callers that never choose again.
	Lean bool
}

// Start begins the analysis that a request asks for, on a source that has been read.
func Start(source *Source, request Request) (*Dataset, error) {
	columns, err := Choose(source.Table, request.Columns)
	analysis := Analysis{columns, request.Settings}
	if err == nil {
		err = analysis.Check(source.Table)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	return New(source, analysis), nil
}

// FromColumns makes a data set of generated columns; the first is x and the second y.
func FromColumns(name string, columns ...*table.Column) *Dataset {
	return New(&Source{Kind: Generated, Name: format.Name(name), Table: table.New(columns...)}, Plotting(0, 1))
}
