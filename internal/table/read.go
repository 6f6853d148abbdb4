package table

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"runtime"
	"slices"
)

// reader is the state of one Read.
type reader struct {
	settings
	tuning
	progress *progress
	source   *source
	layout   *layout
	blocks   []block
}

// tuning changes how fast a table is read, and never what is read.
type tuning struct {
	workers    int
	blockBytes int
	careful    bool // do without the fast path
}

// Read reads delimited or aligned text, an .xlsx workbook or JSON records,
// whichever the content is. A regular *os.File is read in parallel from its
// current position. When ctx ends Read returns at once, even if r is blocked.
// A panic while reading comes back as an error.
func Read(ctx context.Context, r io.Reader, opts Options) (*Table, error) {
	return tuning{workers: runtime.GOMAXPROCS(0), blockBytes: blockBytes}.read(ctx, r, opts)
}

func (tune tuning) read(ctx context.Context, input io.Reader, opts Options) (*Table, error) {
	parsed, err := opts.parse()
	if err != nil {
		return nil, err
	}
	r := &reader{settings: parsed, tuning: tune, progress: &progress{report: opts.Progress}}
	defer r.progress.stop()
	var t *Table
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer recoverInto(&err)
		if err = r.open(ctx, input); err == nil {
			t, err = r.readTable(ctx)
		}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return t, nil
	}
}

func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("reading failed unexpectedly: %v", cause)
	}
}

// readTable reads the data of a source whose layout is known.
func (r *reader) readTable(ctx context.Context) (*Table, error) {
	l := r.layout
	var above lineReport
	preamble := r.source.head[:l.start]
	above.repair(preamble, 1)

	// The same bytes read with another layout are other rows.
	digest := sha256.New()
	fmt.Fprintf(digest, "%d %d %q\n%s", l.separator, l.start, l.header, preamble)
	var err error
	r.blocks, err = r.source.cut(ctx, l, r.blockBytes*(1+l.width/1024), func(text []byte) {
		if r.Only == nil {
			digest.Write(text)
		}
	})
	if err != nil {
		return nil, err
	}
	t, err := r.readFirstTable(ctx)
	if err != nil {
		return nil, err
	}
	if t.Rows == 0 && !l.saved() {
		return nil, errNoRows
	}
	if l.second > 0 {
		fmt.Fprintf(digest, "\nabove line %d", l.second)
	}
	t.lines.merge(&above)
	t.Sheet, t.Sheets = l.sheet, l.sheets
	if r.Only == nil {
		t.Digest = hex.EncodeToString(digest.Sum(nil))
	}
	l.rows, l.headerRow = nil, nil // they point into the text
	r.progress.finish()
	return t, nil
}

// readFirstTable reads the rows above any second table and any totals.
func (r *reader) readFirstTable(ctx context.Context) (*Table, error) {
	for l := r.layout; ; {
		totals, err := r.cutTotals()
		if err != nil {
			return nil, err
		}
		t, err := r.readColumns(ctx)
		if err != nil {
			return nil, err
		}
		t.lines.roles[totalLine] = totals
		if found, err := r.cutSecondTable(&t.lines); err != nil {
			return nil, err
		} else if !found {
			return r.withoutSums(ctx, t)
		}
		l.rows = slices.DeleteFunc(l.rows, func(row record) bool { return row.line >= l.second })
		if l.total > l.second {
			l.total = 0
		}
	}
}
