package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/load"
	"fulcrum/internal/table"
	"fulcrum/model/columns"
	"fulcrum/model/dialog"
)

// Loader fetches data. It first lets adjust change how they are read, and may
// be called again when the user has settled an ambiguous column.
type Loader func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error)

// ErrCancelled is the failure of a load that the user cancelled.
var ErrCancelled = errors.New("cancelled")

// Load fetches data behind a progress bar, asking about any column that could be read in two ways.
func (l *Library) Load(fetch Loader, then func(*dataset.Dataset), failed func(error)) {
	dialog.Await(l.host, "Loading", func() { failed(ErrCancelled) }, func(ctx context.Context, progress func(done, total int64)) func() {
		data, err := fetch(ctx, func(o *table.Options) { o.Progress = progress })
		return func() {
			ambiguous, isAmbiguous := errors.AsType[*table.AmbiguousError](err)
			switch {
			case isAmbiguous:
				l.askReading(ambiguous, fetch, then, failed)
			case err != nil:
				failed(err)
			default:
				then(data)
			}
		}
	})
}

// askReading lets the user settle what the file could not, and reads it again.
func (l *Library) askReading(ambiguous *table.AmbiguousError, fetch Loader, then func(*dataset.Dataset), failed func(error)) {
	p := &dialog.Picker{Title: "How should " + format.Name(ambiguous.Column) + " be read?", Intro: format.Sentence(ambiguous.Cause)}
	p.OnCancel = func() { failed(ambiguous) }
	for _, reading := range ambiguous.Readings {
		settled := func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
			return fetch(ctx, func(o *table.Options) {
				adjust(o)
				reading.Apply(o)
			})
		}
		p.Add(dialog.Option{Text: reading.Meaning, Note: reading.Flag, Pick: func() { l.Load(settled, then, failed) }})
	}
	l.host.Show(p)
}

func (l *Library) loadAndOpen(fetch Loader) { l.Load(fetch, l.Open, l.failUnlessCancelled) }

func (l *Library) failUnlessCancelled(err error) {
	if !errors.Is(err, ErrCancelled) {
		l.host.Fail(err)
	}
}

func (l *Library) fileLoader(path string, options table.Options) Loader {
	return func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
		request := dataset.Request{Options: options}
		adjust(&request.Options)
		return l.files.Open(ctx, path, request)
	}
}

func (l *Library) canReread(source *dataset.Source) bool {
	return source.Kind == dataset.FromFile && l.files != nil
}

// AskIfAmbiguous implements [columns.Reader].
func (l *Library) AskIfAmbiguous(analysis dataset.Analysis) bool {
	source := l.screens.Bench().Data.Source()
	ambiguous, isAmbiguous := errors.AsType[*table.AmbiguousError](analysis.Check(source.Table))
	if !isAmbiguous || !l.canReread(source) {
		return false
	}
	l.askReading(ambiguous, l.rereader(analysis), l.Open, l.failUnlessCancelled)
	return true
}

// rereader reads the open file again for another analysis, and makes the same edits to it.
func (l *Library) rereader(analysis dataset.Analysis) Loader {
	source := l.screens.Bench().Data.Source()
	edits, done := l.screens.Bench().Data.History()
	return func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
		request := dataset.Request{Options: source.Options, Columns: analysis.Positions(), Settings: analysis.Settings}
		adjust(&request.Options)
		data, err := l.files.Open(ctx, source.Path, request)
		for i := 0; i < done && err == nil && data.Source().Table.Digest == source.Table.Digest; i++ {
			err = data.Do(edits[i])
		}
		return data, err
	}
}

// ReadingOptions implements [columns.Reader].
func (l *Library) ReadingOptions() []dialog.Option {
	source := l.screens.Bench().Data.Source()
	if len(source.Table.Sheets) < 2 || !l.canReread(source) {
		return nil
	}
	return []dialog.Option{{Tag: "w", Text: columns.Line("worksheet", format.Name(source.Table.Sheet)), Pick: l.askSheet}}
}

func (l *Library) askSheet() {
	source := l.screens.Bench().Data.Source()
	sheets := source.Table.Sheets
	p := &dialog.Picker{Title: "Sheets of " + source.Name, Search: dialog.SearchField(), Current: slices.Index(sheets, source.Table.Sheet)}
	for _, sheet := range sheets {
		p.Add(dialog.Option{
			Text: format.Name(sheet), Pick: func() { l.loadAndOpen(l.fileLoader(source.Path, table.Options{Sheet: sheet})) },
		})
	}
	l.host.Show(p)
}

// Paste opens a table copied from a spreadsheet, or a file dragged onto the terminal.
func (l *Library) Paste(text string) {
	trimmed := strings.TrimSpace(text)
	switch {
	case strings.ContainsAny(trimmed, "\r\n"):
		l.loadAndOpen(pasteLoader(text, l.screens.Bench().Limits.Cells))
	case l.files != nil && len(text) <= dialog.LongestField && strings.ContainsAny(text, `/\`):
		// A dragged file arrives as its path, quoted as for a shell.
		l.openPath(strings.ReplaceAll(strings.Trim(trimmed, `'"`), `\ `, " "))
	default:
		l.host.Warn("To open a table, paste at least two rows of two columns.")
	}
}

func pasteLoader(text string, mostCells int) Loader {
	return func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
		var request dataset.Request
		adjust(&request.Options)
		data, err := load.Read(ctx, strings.NewReader(text), &dataset.Source{Kind: dataset.FromPaste, Name: "pasted table"}, request)
		if err == nil && mostCells > 0 && data.Source().Table.Rows*len(data.Source().Table.Columns) > mostCells {
			return nil, fmt.Errorf("a pasted table may have at most %s here", format.Plural(mostCells, "cell"))
		}
		return data, err
	}
}
