// Package dataset is a table that is being worked on: where it came from,
// which columns are plotted, and the edits made to it, with undo.
package dataset

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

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
	Options    table.Options
	Choice     table.Choice
	LogX, LogY bool
	// Lean keeps only the chosen columns, for callers that never choose again.
	Lean bool
}

// ErrNoSource is returned for a name that is neither a file nor a sample.
var ErrNoSource = errors.New("no such file or sample")

// Open loads a file, or else a sample or the blank chart.
func Open(ctx context.Context, name string, request Request) (*Dataset, error) {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		if d, builtInErr := BuiltIn(name, request); !errors.Is(builtInErr, ErrNoSource) {
			return d, builtInErr
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w (`fulcrum samples` lists the samples)", format.Name(name), ErrNoSource)
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", format.Name(name))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source := &Source{Kind: FromPipe, Name: format.Name(filepath.Base(name))}
	if info != nil && info.Mode().IsRegular() {
		source.Kind = FromFile
		if source.Path, err = filepath.Abs(name); err != nil {
			return nil, err
		}
	}
	return Read(ctx, file, source, request)
}

// BuiltIn loads a sample or the blank chart. It touches no file.
func BuiltIn(name string, request Request) (*Dataset, error) {
	if name == Blank {
		return choose(&Source{Kind: Drawn, Name: Blank, Table: table.New(table.Numbers("x", nil), table.Numbers("y", nil))}, request)
	}
	sample, found := samples.Find(name)
	if !found {
		return nil, fmt.Errorf("%s: %w", format.Name(name), ErrNoSource)
	}
	t, err := table.Read(context.Background(), bytes.NewReader(sample.CSV()), table.Options{})
	if err != nil {
		return nil, err
	}
	asked, choice := request.Choice, &request.Choice
	choice.Label = cmp.Or(asked.Label, sample.Label)
	// A sample's other columns are suggestions for its own x and y.
	if asked.X == "" && asked.Y == "" {
		choice.X, choice.Y = "1", "2"
		choice.Group, choice.Size = cmp.Or(asked.Group, sample.Group), cmp.Or(asked.Size, sample.Size)
		choice.Control = cmp.Or(asked.Control, sample.Control)
	}
	return choose(&Source{Kind: FromSample, Name: sample.Name, Sample: sample, Table: t}, request)
}

// Read loads the source's table from r.
func Read(ctx context.Context, r io.Reader, source *Source, request Request) (*Dataset, error) {
	options := request.Options
	if request.Lean {
		options.Only = &request.Choice
	}
	t, err := table.Read(ctx, r, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	source.Table, source.Options = t, request.Options
	source.Options.Progress = nil
	return choose(source, request)
}

// FromColumns makes a data set of generated columns; the first is x and the second y.
func FromColumns(name string, columns ...*table.Column) *Dataset {
	roles := table.Roles{X: 0, Y: 1, Label: table.None, Group: table.None, Size: table.None, Control: table.None}
	return New(&Source{Kind: Generated, Name: format.Name(name), Table: table.New(columns...)}, Axes{Roles: roles})
}

func choose(source *Source, request Request) (*Dataset, error) {
	if source.Kind == Drawn {
		request.Choice.X, request.Choice.Y = cmp.Or(request.Choice.X, "1"), cmp.Or(request.Choice.Y, "2")
	}
	roles, err := source.Table.Choose(request.Choice)
	axes := Axes{Roles: roles, LogX: request.LogX, LogY: request.LogY}
	if err == nil {
		err = axes.Check(source.Table)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	return New(source, axes), nil
}

// Axes says which columns play which part, and on what scale x and y are plotted.
type Axes struct {
	table.Roles
	LogX, LogY bool
}

// Swapped exchanges x and y.
func (a Axes) Swapped() Axes {
	a.X, a.Y, a.LogX, a.LogY = a.Y, a.X, a.LogY, a.LogX
	return a
}

// Choice names the same columns by position.
func (a Axes) Choice() table.Choice {
	position := func(column int) string {
		if column == table.None {
			return ""
		}
		return strconv.Itoa(column + 1)
	}
	return table.Choice{X: position(a.X), Y: position(a.Y), Label: position(a.Label), Group: position(a.Group), Size: position(a.Size), Control: position(a.Control)}
}

// Check reports why the table cannot be plotted on these axes.
func (a Axes) Check(t *table.Table) error {
	all := []int{a.X, a.Y, a.Size, a.Control, a.Label, a.Group}
	if slices.Min(all) < table.None || slices.Max(all) >= len(t.Columns) || min(a.X, a.Y) < 0 {
		return errors.New("no such column")
	}
	for _, column := range all[:4] {
		if column == table.None {
			continue
		}
		if c := t.Columns[column]; c.Err() != nil {
			return c.Err()
		} else if c.Kind == table.Text {
			return fmt.Errorf("column %s holds text, not numbers", format.Name(c.Name))
		}
	}
	if a.LogX && t.Columns[a.X].Kind == table.Date || a.LogY && t.Columns[a.Y].Kind == table.Date {
		return errors.New("a date has no logarithm")
	}
	return nil
}
