package library

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/load"
	"fulcrum/internal/table"
	"fulcrum/internal/workspace"
	"fulcrum/model/dialog"
)

// Loader fetches data. The request holds the user's answers so far, and where to
// report progress. It may be called again with more answers, and from several goroutines.
type Loader func(ctx context.Context, request dataset.Request) (*dataset.Dataset, error)

// ErrCancelled is the failure of a load that the user cancelled.
var ErrCancelled = errors.New("cancelled")

// loading is one load, with the answers that it has been given.
type loading struct {
	fetch   Loader
	answers table.Options
	then    func(*dataset.Dataset)
	failed  func(error)
}

// Load fetches data behind a progress bar, asking whatever the file leaves open.
func (l *Library) Load(fetch Loader, then func(*dataset.Dataset), failed func(error)) {
	l.load(loading{fetch: fetch, then: then, failed: failed})
}

func (l *Library) load(ld loading) {
	dialog.Await(l.host, "Loading", func() { ld.failed(ErrCancelled) }, func(ctx context.Context, progress func(done, total int64)) func() {
		data, err := ld.fetch(ctx, dataset.Request{Options: ld.answers, Progress: progress})
		return func() { l.loaded(ld, data, err) }
	})
}

func (l *Library) loaded(ld loading, data *dataset.Dataset, err error) {
	if q, asks := errors.AsType[*table.Question](err); asks {
		l.ask(q, ld)
	} else if changed, ok := errors.AsType[*workspace.ChangedError](err); ok && changed.Matching != nil {
		l.askWhichEdits(changed, ld.then, ld.failed)
	} else if err != nil {
		ld.failed(err)
	} else {
		ld.then(data)
	}
}

// CanAsk reports whether a load's error is one that the screen would put to the user as a question.
func CanAsk(err error) bool {
	_, asks := errors.AsType[*table.Question](err)
	changed, ok := errors.AsType[*workspace.ChangedError](err)
	return asks || ok && changed.Matching != nil
}

func (l *Library) loadAndOpen(fetch Loader) { l.Load(fetch, l.Open, l.failUnlessCancelled) }

func (l *Library) failUnlessCancelled(err error) {
	if _, asks := errors.AsType[*table.Question](err); !asks && !errors.Is(err, ErrCancelled) {
		l.host.Warn(format.Clean(sentence(err)))
	}
}

// sentence leaves the case of a file's name alone.
func sentence(err error) string {
	if text := err.Error(); strings.HasPrefix(text, "there ") {
		return format.Sentence(text)
	}
	return err.Error()
}

func (l *Library) fileLoader(path string) Loader {
	return func(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
		return l.files.Open(ctx, path, request)
	}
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
	return func(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
		// A paste is text. Without this, a few bytes that unpack to a gigabyte could come from a guest.
		text := strings.ToValidUTF8(text, "\ufffd")
		if strings.HasPrefix(text, "PK\x03\x04") || strings.HasPrefix(text, "PAR1") {
			text = "\n" + text
		}
		data, err := load.Read(ctx, dataset.Source{
			Kind: dataset.FromPaste, Name: "pasted table", Content: strings.NewReader(text),
		}, request)
		if err == nil && mostCells > 0 && data.Source().Table.Rows*len(data.Source().Table.Columns) > mostCells {
			return nil, fmt.Errorf("a pasted table may have at most %s here", format.Plural(mostCells, "cell"))
		}
		return data, err
	}
}
