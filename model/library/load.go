package library

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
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
	waiting := dialog.Await(l.host, "Loading", func(ctx context.Context, progress job.Progress) func() {
		data, err := ld.fetch(ctx, dataset.Request{Options: ld.answers, Progress: progress})
		return func() { l.loaded(ld, data, err) }
	})
	waiting.OnCancel = func() { ld.failed(ErrCancelled) }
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
	changed, ok := errors.AsType[*workspace.ChangedError](err)
	return isQuestion(err) || ok && changed.Matching != nil
}

func (l *Library) loadAndOpen(fetch Loader) { l.Load(fetch, l.Open, l.failUnlessCancelled) }

func (l *Library) failUnlessCancelled(err error) {
	switch {
	case err == nil, isDismissed(err):
	case errors.Is(err, errNoEarlierEdits):
		l.host.Warn("There are no earlier edits to these data.")
	default:
		l.host.Fail(err) // it may start with a file's name, whose case must stay
	}
}

func (l *Library) fileLoader(path string) Loader {
	return func(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
		return l.files.Open(ctx, path, request)
	}
}

// Paste opens a table copied from a spreadsheet, or a file dragged onto the terminal.
func (l *Library) Paste(text string) {
	switch {
	case load.MayBeTable(text):
		l.loadAndOpen(pasteLoader(text, l.screens.Bench().Limits.Cells))
	case l.files != nil && len(text) <= dialog.LongestField && strings.ContainsAny(text, `/\`):
		// A dragged file arrives as its path, quoted as for a shell.
		l.openPath(strings.ReplaceAll(strings.Trim(strings.TrimSpace(text), `'"`), `\ `, " "))
	default:
		l.host.Warn("To open a table, paste at least two rows of two columns.")
	}
}

func pasteLoader(text string, maxCells int) Loader {
	return func(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
		data, err := load.Read(ctx, load.Pasted(text), request)
		if err == nil && maxCells > 0 && data.Source().Table.Rows*len(data.Source().Table.Columns) > maxCells {
			return nil, fmt.Errorf("a pasted table may have at most %s here", format.Plural(maxCells, "cell"))
		}
		return data, err
	}
}

func isQuestion(err error) bool {
	_, asks := errors.AsType[*table.Question](err)
	return asks
}

// isDismissed reports whether a load failed because the user cancelled it, or closed its question.
func isDismissed(err error) bool { return isQuestion(err) || errors.Is(err, ErrCancelled) }
