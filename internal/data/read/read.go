// Package read turns a file's bytes into a table, through a line of stages:
//
//	source  bytes to UTF-8 text or typed records (document reads workbooks, Parquet and JSON)
//	layout  the separator, the header and the first row, from a sample (record splits the fields)
//	column  one form for each column (table/cell says what each cell could be)
//	scan    every record, on all cores
//	foot    which rows at the edges are data
//
// Where the file settles how it is read, it is read. Where two readings are
// plausible and would give different fits, the result is a *table.Question.
package read

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"fulcrum/internal/data/read/column"
	"fulcrum/internal/data/read/foot"
	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
)

// Request says how to read.
type Request struct {
	Options table.Options
	// Layout is the table.Reading.Layout of an earlier read, to be used in place of any guess.
	Layout table.Options
	// Only, if set, keeps just some columns. It is given the table as known so far, and names
	// the columns to keep, and those whose kind must be judged from all their cells.
	Only func(*table.Table) (keep, judge []int)
	// Progress is told the bytes read so far, from any goroutine. total is 0 if unknown.
	Progress func(done, total int64)

	tuning scan.Tuning
}

var errNoRows = errors.New("there is no data: the input has a header but no rows")

// Table reads content, through [Await]; [source.Hold] makes content of a stream.
func Table(ctx context.Context, content io.ReaderAt, request Request) (*table.Table, error) {
	if request.tuning.Workers == 0 {
		request.tuning = scan.Usual()
	}
	r := &reader{Request: request}
	defer func() { // a cancelled read may outlive this call
		r.reporting.Lock()
		defer r.reporting.Unlock()
		r.Progress = nil
	}()
	return Await(ctx, func() (*table.Table, error) { return r.read(ctx, content) })
}

// Await gives the result of some reading, or returns at once when ctx ends. A panic comes back as an error.
func Await[T any](ctx context.Context, read func() (T, error)) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer scan.Recover(&err)
		result, err = read()
	}()
	select {
	case <-ctx.Done():
		return none, ctx.Err()
	case err := <-done:
		return result, err
	}
}

// advance adds to the progress, of a text whose size is 0 if it is unknown.
func (r *reader) advance(bytes, size int64) {
	r.reporting.Lock()
	defer r.reporting.Unlock()
	if r.done += bytes; r.Progress != nil {
		r.Progress(min(r.done, cmp.Or(size, r.done)), size)
	}
}

// reader is the state of one read.
type reader struct {
	Request
	reporting sync.Mutex // over Progress and done
	done      int64

	options table.Options // those in force: a saved file's own, then the request's
	heading table.Heading // of a saved file
	notes   []table.Note  // on where the table was cut
	doubts  []table.Doubt

	// Set by scanRows.
	scanner   *scan.Scanner
	subtotals []int // the rows whose values were left out
	hasMeans  bool  // some of those are groups' means
	marks     int   // the field that holds fulcrum's marks, or table.None
}

func (r *reader) read(ctx context.Context, content io.ReaderAt) (*table.Table, error) {
	r.options = r.Layout.With(r.Options...)
	opening := r.options
	if r.Layout.Get(table.Transpose) != "" { // lists have no layout, so what had one is not read as lists
		opening = opening.With(table.Transpose.Is("false"))
	}
	isTable := func(sheet *source.Text) bool { return layout.IsTable(sheet, r.options) }
	text, err := source.Open(ctx, content, opening, isTable)
	if err != nil {
		return nil, err
	}
	if err := r.findHeading(text); err != nil {
		return nil, err
	}
	l, err := layout.Find(text, r.options)
	if err != nil {
		return nil, err
	}
	t, err := r.scanRows(ctx, l)
	if err == nil {
		t, err = r.findEnd(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	if t.Rows == 0 && !l.Verbatim {
		return nil, errNoRows
	}
	r.advance(l.Text.Size, l.Text.Size)
	return r.describe(t), nil
}

// scanRows reads the rows that a layout holds.
func (r *reader) scanRows(ctx context.Context, l *layout.Layout) (*table.Table, error) {
	progress := func(bytes int) { r.advance(int64(bytes), l.Text.Size) }
	r.scanner = &scan.Scanner{Tuning: r.tuning, Layout: l, Progress: progress}
	if err := r.scanner.Cut(ctx); err != nil {
		return nil, err
	}
	t, err := r.scanColumns(ctx, r.Only)
	if err != nil {
		return nil, err
	}
	if lines := r.scanner.Swallowing; lines.Count > 0 && r.options.Get(table.Multiline) == "" && !l.Verbatim {
		return nil, &table.Question{
			Ask: "Does a quote join several lines?",
			Cause: "a quote " + l.Text.Place.At(lines.First[0]) +
				" is closed on a later line, and the lines between look like rows",
			Answers: []table.Answer{
				table.Multiline.Answer("no", "a row on each line, with stray quotes or ditto marks"),
				table.Multiline.Answer("yes", "one cell of several lines"),
			},
		}
	}
	return r.withoutSubtotals(ctx, t)
}

// withoutSubtotals leaves out the values of rows among the data that are called totals, and are.
func (r *reader) withoutSubtotals(ctx context.Context, t *table.Table) (_ *table.Table, err error) {
	l, told := r.scanner.Layout, r.options.Get(table.Subtotals)
	r.subtotals, r.hasMeans = nil, false
	if told == "keep" || told == "" && (l.Verbatim && l.Text.Names == nil || !foot.HasSubtotals(l)) {
		return t, nil
	}
	if r.Only != nil { // totals are judged on all the columns
		t, err = r.scanColumns(ctx, nil)
		if err != nil {
			return nil, err
		}
	}
	if named := foot.NamedTotals(t.Columns); told == "skip" || foot.AreTotals(t, named) {
		r.subtotals = named
		foot.Blank(t.Columns, named)
	}
	// A long table is not searched for means, and work that was kept with them fitted stays so.
	if l.Text.Complete && (r.Layout == nil || told == "skip") {
		means := foot.GroupMeans(t.Columns, told == "skip")
		foot.Blank(t.Columns, means)
		r.subtotals, r.hasMeans = slices.Sorted(slices.Values(append(means, r.subtotals...))), means != nil
	}
	return t, nil
}

// scanColumns scans in the forms that the sample suggests, and again if the whole
// columns call for other forms or other columns. A cell's class does not depend
// on the form, and uses only grow, so this ends.
func (r *reader) scanColumns(ctx context.Context, only func(*table.Table) (keep, judge []int)) (*table.Table, error) {
	l := r.scanner.Layout
	columns, err := column.FromSample(l, r.withoutLostColumns(l))
	if err != nil {
		return nil, err
	}
	r.marks = r.findMarks(l)
	uses := slices.Repeat([]scan.Use{scan.Kept}, l.Width)
	finished := make([]*table.Column, l.Width)
	var t *table.Table
	run := func(s *scan.Scanner) (settled bool, err error) {
		plans := make([]scan.Plan, l.Width)
		for j, c := range columns {
			plans[j] = c.Plan(uses[j])
		}
		found, err := s.Run(ctx, plans)
		if err != nil {
			return false, err
		}
		settled = true
		for j, c := range columns {
			if uses[j] == scan.Skipped {
				continue
			}
			c.Judge(&found[j].Evidence)
			if uses[j] == scan.Kept {
				settled = settled && c.Plan(scan.Kept).Form == plans[j].Form
				finished[j] = c.Finish(&found[j], s)
			}
			finished[j].Kind = c.Kind()
		}
		t = r.assemble(finished, s.Rows)
		return settled, nil
	}
	if only != nil {
		if _, err := run(scan.Sample(l)); err != nil {
			return nil, err
		}
		clear(uses)
		r.widenUses(uses, only, t)
	}
	for runs := 1; ; runs++ {
		settled, err := run(r.scanner)
		if err != nil {
			return nil, err
		}
		widened := only != nil && r.widenUses(uses, only, t)
		if settled && !widened {
			return t, nil
		}
		if widened && runs > 2 && t.Rows*l.Width <= scan.MaxCells { // or each run might add one more of many columns
			uses = slices.Repeat([]scan.Use{scan.Kept}, l.Width)
		}
	}
}

// widenUses adds the columns that only asks for, and reports whether it added any.
func (r *reader) widenUses(uses []scan.Use, only func(*table.Table) (keep, judge []int),
	t *table.Table) (widened bool) {
	keep, judge := only(t)
	fields := r.columnOfField(t)
	for field, j := range fields {
		wanted := scan.Skipped
		if j == table.None || slices.Contains(keep, j) { // what fulcrum added to a saved file is in no column
			wanted = scan.Kept
		} else if slices.Contains(judge, j) {
			wanted = scan.Judged
		}
		widened = widened || wanted > uses[field]
		uses[field] = max(uses[field], wanted)
	}
	return widened
}

// findEnd leaves out a second table and totals, and doubts any other rows at the edges that may not be data.
func (r *reader) findEnd(ctx context.Context, t *table.Table) (_ *table.Table, err error) {
	l := r.scanner.Layout
	if l.Format1 || r.isAsSaved(t) {
		return t, nil
	}
	isOpen := r.options.Get(table.LastLine) == "" || l.Transposed
	var bottom foot.Edge
	if isOpen {
		t, bottom, err = r.cutEnd(ctx, t)
		if err != nil {
			return nil, err
		}
		if r.subtotals == nil {
			r.notes = append(r.notes, r.look().KeptTotal()...)
		}
	}
	if l.Transposed { // no line could answer a question
		r.doubts = nil
		return t, nil
	}
	// A stored layout always has a first line, so only a flag settles that.
	if r.Options.Get(table.FirstLine) == "" && r.options.Get(table.Subtotals) != "keep" && r.heading.Version == 0 {
		r.doubts = append(r.doubts, r.look().Top().Doubt(l.ColumnNames(), t.Columns))
	}
	if isOpen {
		r.doubts = append(r.doubts, bottom.Doubt(l.ColumnNames(), t.Columns))
	}
	return t, nil
}

func (r *reader) look() foot.Foot {
	f := foot.Foot{Scanner: r.scanner}
	for _, s := range r.options {
		if _, mark := s.CutColumn(); s.Flag == table.Missing {
			f.Missing = append(f.Missing, mark)
		}
	}
	return f
}

// cutEnd gives the table without a second one or totals, and its last rows.
func (r *reader) cutEnd(ctx context.Context, t *table.Table) (_ *table.Table, bottom foot.Edge, err error) {
	endAt := func(cut *foot.Cut) error {
		shorter, err := r.scanner.Layout.EndingAt(cut.LastLine)
		if err == nil {
			r.notes = append(r.notes, cut.Note)
			t, err = r.scanRows(ctx, shorter)
		}
		return err
	}
	var cut *foot.Cut
	if r.scanner.Layout.Text.Names == nil {
		cut, r.doubts = r.look().SecondTable()
	}
	if cut != nil {
		if err := endAt(cut); err != nil {
			return nil, bottom, err
		}
	}
	bottom = r.look().Bottom()
	cut, all := bottom.Totals(t.Columns)
	// Other columns may bear out what those in use do not, and a report must have the explorer's rows.
	if !all && r.Only != nil && t.Rows*r.scanner.Layout.Width <= scan.MaxCells {
		whole, err := r.scanColumns(ctx, nil)
		if err != nil {
			return nil, bottom, err
		}
		cut, _ = bottom.Totals(whole.Columns)
	}
	if cut != nil {
		if err := endAt(cut); err != nil {
			return nil, bottom, err
		}
		bottom = r.look().Bottom()
	}
	return t, bottom, nil
}
