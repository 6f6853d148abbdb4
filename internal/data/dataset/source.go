// Package dataset is a table that is being worked on: where it came from,
// which columns are plotted, and the edits made to it, with undo.
package dataset

import (
	"cmp"
	"fmt"
	"io"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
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
	Copied     Kind = "shared" // values alone, taken from other data, so it cannot be read again
)

// Blank is the name that opens an empty chart.
const Blank = "blank"

// Source is a table as it was loaded. It never changes.
type Source struct {
	Kind   Kind
	Name   string         // safe to show
	Typed  string         // the path as the user gave it, if they did
	Path   string         // absolute; FromFile only
	Sample samples.Sample // FromSample only
	Table  *table.Table
	// Content is the bytes that were read, from which the table can be read in another way. It is nil for generated
	// data.
	Content io.ReaderAt
	// Digest is the SHA-256 of Content in hex, or "" if the read was lean.
	Digest string
	// Replaced says that a save has since replaced the file. Digest is then that of what was saved.
	Replaced bool
	// Notice is anything that the user must know of how earlier work came back on it.
	Notice string
	// Withheld is the verdict on each row of a filter that was applied before the table was made, which Filter names.
	// Rows that did not pass are blank.
	Withheld []points.Verdict
	Filter   string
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
	// Layout is that of an earlier reading of the same content, to be used in place of any guess.
	Layout  table.Options
	Columns Columns[string] // as [Choose] takes them
	Settings
	stated []string // the keys of the settings that [Request.Set] was given, on or off
	// Lean keeps only the chosen columns, for callers that never choose again.
	Lean bool
	// Progress is told the bytes read so far, from any goroutine. total is 0 if unknown.
	Progress func(done, total int64)
}

// Start begins the analysis that a request asks for, on a source that has been read.
func Start(source *Source, request Request) (*Dataset, error) {
	const notUsed = "the columns and filter saved in this file are not used: "
	if saved, ok := savedAnalysis(source.Table); ok {
		if _, err := saved.outline(source.Table); err != nil {
			source.Notice = format.Sentence(notUsed + format.Clean(err.Error()))
		}
	} else if source.Table.Saved.Version > 1 {
		source.Notice = format.Sentence(notUsed + "a column has been renamed or removed")
	}
	analysis, err := request.analysis(source.Table)
	if err == nil {
		err = analysis.Check(source.Table)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	d := New(source, analysis)
	source.Notice = cmp.Or(source.Notice, d.Now().storedColumnsText())
	source.Table.Saved.StoredComputed, source.Table.Saved.StoredInFit = nil, nil
	return d, nil
}

// analysis starts from a saved file's own, or else from the default columns.
func (r Request) analysis(t *table.Table) (Analysis, error) {
	if saved, ok := savedAnalysis(t); ok {
		if _, err := saved.outline(t); err == nil {
			return r.Override(saved, t)
		}
	}
	r = r.withFactors(t)
	f, mistake := r.outline(t)
	columns, err := Choose(f.table, r.Columns)
	if err != nil {
		err = cmp.Or(mistake, err)
	}
	return Analysis{columns, r.Settings}, cmp.Or(err, r.checkNewFilter("", t))
}

// Override changes an analysis by whatever the request names.
func (r Request) Override(a Analysis, t *table.Table) (Analysis, error) {
	a.Define(r.withFactors(t).Definitions()...)
	f, _ := a.outline(t) // Check reports a mistake
	for _, role := range Roles {
		name := *r.Columns.Of(role)
		if isBlank(name) {
			continue
		}
		column, err := find(f.table, name)
		if err != nil {
			return a, err
		}
		a = a.With(role, column)
	}
	old := a.Where
	for _, key := range r.stated {
		a.Set(key, "")
	}
	r.Computed = "" // they were added to the earlier ones
	a.setAll(r.Texts())
	return a, a.checkNewFilter(old, t)
}

// FromColumns makes a data set of generated columns; the first is x and the second y.
func FromColumns(name string, columns ...*table.Column) *Dataset {
	return New(&Source{Kind: Generated, Name: format.Name(name), Table: table.New(columns...)}, Plotting(0, 1))
}
