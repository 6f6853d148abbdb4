package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/internal/store/workspace/format1"
)

// maxRows is the reader's limit, which bounds what an edit may unpack to.
const maxRows = 50_000_000

// Work is a recorded history of edits. It never changes.
type Work struct {
	Name  string // the source's; safe to show
	Saved time.Time
	Edits int // those in force: 0 if every one was undone

	store  *Store
	path   string
	header header
	prints fingerprints
	edits  []byte         // a line each
	found  *format1.Found // the layout of format 1, if a search has found it
}

// ChangedError says that a source is no longer the one that the edits were made to.
type ChangedError struct {
	Cause string
	dataset.Carried
	// Matching has the edits whose rows are still there. It is nil if there are none.
	Matching *dataset.Dataset
}

func (e *ChangedError) Error() string {
	describe := func(edits []dataset.Edit) string {
		var names []string
		for _, edit := range edits[:min(len(edits), 6)] {
			names = append(names, "the "+edit.String())
		}
		return format.List(names, len(edits))
	}
	switch {
	case e.Matching == nil:
		return e.Cause + ", and none of them matches its rows"
	case len(e.Lost) == 0:
		return fmt.Sprintf("%s, but they all still match their rows: %s", e.Cause, describe(e.Kept))
	}
	return fmt.Sprintf("%s. These still match their rows: %s. These do not: %s",
		e.Cause, describe(e.Kept), describe(e.Lost))
}

// Open loads the work's own source again, and applies the work to it.
func (w *Work) Open(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
	o := w.header.Source
	source := dataset.Source{Kind: o.Kind, Name: w.Name}
	var err error
	source.Path, err = url.PathUnescape(o.Path)
	if err != nil {
		return nil, unusable(w.path, errDamaged)
	}
	switch {
	case o.builtIn():
		d, err := load.BuiltIn(o.Name, dataset.Request{})
		if err != nil {
			return nil, err
		}
		source = *d.Source()
	case o.Kind != dataset.FromFile:
		source.Digest = o.Digest
		return w.applyToStored(ctx, source, request)
	default:
		if info, err := os.Stat(source.Path); err != nil || !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is no longer there: if it has moved, open it with --resume",
				format.Clean(source.Path))
		}
		source, err = disk.Source(source.Path, false)
		if err != nil {
			return nil, err
		}
	}
	return w.Apply(ctx, source, request)
}

// Apply reads a source as it was read for the work, and returns a new dataset with
// the work's analysis, edits and undo history. What the request names overrides
// them. If the rows are no longer the same, the error is a *[ChangedError].
func (w *Work) Apply(ctx context.Context, source dataset.Source, request dataset.Request) (_ *dataset.Dataset,
	err error) {
	o := w.header.Source
	if source.Digest == "" && source.Content != nil {
		source.Digest, err = load.Digest(ctx, source.Content)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case source.Content == nil, o.builtIn() && w.header.Version == 1:
		return w.replay(&source, source.Table.Rows, request, "")
	case w.header.Version == 1:
		return w.applyFormat1(ctx, source, request)
	case source.Digest != o.Digest || conflicts(o, request.Options):
		return w.applyToChanged(ctx, source, request)
	case o.Replaced && !source.Replaced:
		source.Replaced = true
		return w.applyToStored(ctx, source, request)
	}
	reading := dataset.Request{Options: o.Flags, Layout: o.Layout, Progress: request.Progress}
	for {
		loaded, err := load.Table(ctx, source, reading)
		if err != nil {
			return nil, err
		}
		t := loaded.Table
		isAsThen := t.Rows == o.Rows && rowsDigest(t.Columns, t.Rows) == o.RowsDigest
		s, needed := w.earlierReading(t, isAsThen)
		switch {
		case needed && isOfLayout(s):
			reading.Layout = reading.Layout.With(s)
		case needed:
			reading.Options = reading.Options.With(s)
		case t.Rows != o.Rows || slices.Contains(dataset.SameRows(o.Columns, t).Columns, table.None):
			return w.applyToChanged(ctx, source, request)
		case !isAsThen:
			return w.replay(loaded, o.Rows, request,
				"Some cells of "+w.Name+" are read better than when these edits were made, so the fit may differ.")
		default:
			return w.replay(loaded, o.Rows, request, "")
		}
	}
}

// earlierReading gives a setting that a table of the same bytes still lacks, to have the rows and roles that an earlier
// release gave it unasked. Only what is needed is pinned, so that other columns can still raise their questions.
func (w *Work) earlierReading(t *table.Table, isAsThen bool) (_ table.Setting, needed bool) {
	a, inForce := w.header.Analysis, t.Reading.Layout.With(t.Reading.Options...)
	var wanted []table.Setting
	if t.Rows < w.header.Source.Rows && w.header.Source.Layout.Get(table.LastLine) == "" &&
		t.Reading.Options.Get(table.LastLine) == "" {
		wanted = append(wanted, table.LastLine.Is("end"))
	}
	if !isAsThen && t.Reading.InForce.Get(table.Subtotals) == "skip" && len(w.header.Source.Layout) == 0 {
		wanted = append(wanted, table.Subtotals.Is("keep")) // records had none
	}
	isUncomputed := func(j int) bool { return j >= 0 && j < len(t.Columns) && t.Columns[j].Nearness == table.Uncomputed }
	if !isAsThen && slices.ContainsFunc(a.All(), isUncomputed) {
		wanted = append(wanted, table.StoredZeros.Is("keep"))
	}
	for _, j := range a.Controls() {
		if !isAsThen && j >= 0 && j < len(t.Columns) && t.Columns[j].Notated { // it was held fixed as categories
			wanted = append(wanted, table.ReadAs.Is(t.Columns[j].Name+"=text"))
		}
	}
	if q := a.Question(t); q != nil {
		wanted = append(wanted, format1.Unasked(q))
	}
	for _, s := range wanted {
		if !slices.Contains(t.Reading.Options, s) && (!isOfLayout(s) || !slices.Contains(inForce, s)) {
			return s, true
		}
	}
	return table.Setting{}, false
}

// isOfLayout reports whether a setting is kept with the layout, since as a flag it would outlast a change to the file.
func isOfLayout(s table.Setting) bool { return s.Flag == table.LastLine || s.Flag == table.StoredZeros }

// HasAny reports whether there is anything to bring back.
func (w *Work) HasAny() bool {
	return w.Edits > 0 || w.header.Chosen || w.header.Analysis.HasFormulas()
}

// IsWorthOffering reports whether the work has a formula, or edits that no reset has cancelled.
func (w *Work) IsWorthOffering() bool {
	endsInReset := func() bool {
		last := bytes.SplitN(w.edits, []byte("\n"), w.Edits+1)[w.Edits-1]
		e, err := decodeEdit(last, 0) // a reset has no rows to unpack
		return err == nil && e.Op == dataset.Reset
	}
	return w.header.Analysis.HasFormulas() || w.Edits > 0 && !endsInReset()
}

// Summary says what the work holds: "3 edits and filter".
func (w *Work) Summary() string {
	var parts []string
	a := w.header.Analysis
	if w.Edits == 0 && !a.HasFormulas() && w.header.Chosen {
		return "columns and fit"
	}
	if w.Edits > 0 || !a.HasFormulas() {
		parts = append(parts, format.Plural(w.Edits, "edit"))
	}
	if computed := len(a.Definitions()); computed > 0 {
		parts = append(parts, format.Plural(computed, "computed column"))
	}
	if a.Where != "" {
		parts = append(parts, "filter")
	}
	return format.And(parts)
}

// conflicts reports whether flags would read the source in another way than the work did.
func conflicts(o origin, flags table.Options) bool {
	then := o.Layout.With(o.Flags...)
	return slices.ContainsFunc(flags, func(s table.Setting) bool { return !slices.Contains(then, s) })
}

// applyToChanged applies the work whole if the table starts with the rows that it had.
func (w *Work) applyToChanged(ctx context.Context, source dataset.Source,
	request dataset.Request) (*dataset.Dataset, error) {
	o := w.header.Source
	flags, cause := o.Flags, w.Name+" was read with other flags when these edits were made"
	if source.Digest != o.Digest {
		// A line number may no longer be the table's last.
		flags = slices.DeleteFunc(slices.Clone(flags),
			func(s table.Setting) bool { return s.Flag == table.LastLine && s.Value != "end" })
		cause = w.Name + " has changed since these edits were made"
	}
	flags = flags.With(request.Options...)
	sheet := o.Layout.Without(table.Delimiter, table.Transpose, table.HeaderRow, table.FirstLine,
		table.LastLine, table.Align)
	var loaded *dataset.Source
	var err error
	for _, layout := range []table.Options{o.Layout.Without(table.LastLine), sheet} {
		if request.Options.Get(table.HeaderRow)+request.Options.Get(table.Sheet)+request.Options.Get(table.Transpose) != "" {
			layout = sheet
		}
		loaded, err = load.Table(ctx, source, dataset.Request{Options: flags, Layout: layout,
			Progress: request.Progress})
		if err != nil {
			continue
		}
		t := loaded.Table
		columns := dataset.SameRows(o.Columns, t).Columns
		if t.Rows >= o.Rows && !slices.Contains(columns, table.None) &&
			rowsDigest(pick(t, columns), o.Rows) == o.RowsDigest {
			return w.replay(loaded, o.Rows, request, gained(w.Name, t.Rows-o.Rows))
		}
	}
	if err != nil {
		return nil, err
	}
	m := dataset.SameRows(o.Columns, loaded.Table)
	m.Row = w.prints.match(loaded.Table, m)
	d, carried, err := w.carry(loaded, o.Rows, m, request)
	if _, asks := errors.AsType[*table.Question](err); asks {
		return nil, err
	}
	if err == nil && len(w.edits) == 0 { // there is no edit to match
		changed := w.Name + " has changed since then, or is read with other flags."
		loaded.Notice = strings.TrimSpace(changed + " " + loaded.Notice)
		return d, nil
	}
	if err != nil || len(carried.Kept) == 0 {
		d = nil
	}
	return nil, &ChangedError{cause, carried, d}
}

func gained(name string, rows int) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprintf("%s has gained %s at its end since these edits were made.", name, format.Plural(rows, "row"))
}

func (w *Work) applyFormat1(ctx context.Context, source dataset.Source, request dataset.Request) (*dataset.Dataset,
	error) {
	o, a := w.header.Source, w.header.Analysis
	found := w.found
	if found == nil {
		search := format1.Search{Options: o.Options, Digests: []string{o.Digest}, Thorough: true}
		if layout, ok := search.In(ctx, source.Content)[o.Digest]; ok {
			found = &layout
		}
	}
	flags := o.Options.Flags()
	if found == nil || conflicts(origin{Layout: found.Layout, Flags: flags},
		request.Options.Without(table.Missing, table.DroppedColumn)) {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s has changed since these edits were made, "+
			"or was read with other flags, "+
			"so they are not used", w.Name))
	}
	history, err := w.history(maxRows)
	if err != nil {
		return nil, err
	}
	rows := -1
	if i := slices.IndexFunc(history.Edits, func(e dataset.Edit) bool { return e.Op == dataset.Add && len(e.Rows) == 1 }); i >= 0 {
		rows = history.Edits[i].Rows[0]
	}
	var loaded *dataset.Source
	t, rows, err := found.Read(func(layout table.Options) (*table.Table, error) {
		// They become flags, so that they outlast a change to the file and show in the command line.
		answers := layout.Without(table.Delimiter, table.Transpose, table.HeaderRow, table.FirstLine, table.LastLine,
			table.Align, table.Multiline, table.Sheet, table.Subtotals, table.StoredZeros)
		reading := dataset.Request{Options: answers.With(flags...).With(request.Options...),
			Layout: layout, Progress: request.Progress}
		loaded, err = load.Table(ctx, source, reading)
		if err != nil {
			return nil, err
		}
		return loaded.Table, nil
	}, []int{a.X, a.Y, a.Size, a.Control}, rows)
	if err != nil {
		return nil, err
	}
	return w.replay(loaded, rows, request, gained(w.Name, max(0, t.Rows-rows)))
}

// replay makes every edit to a table that starts with the given number of rows, which it had then.
func (w *Work) replay(source *dataset.Source, rows int, request dataset.Request,
	notice string) (*dataset.Dataset, error) {
	source.Notice = notice
	names := w.header.Source.Columns
	if w.header.Version == 1 {
		names = source.Table.Names()
	}
	d, carried, err := w.carry(source, rows, dataset.SameRows(names, source.Table), request)
	if err == nil && len(carried.Lost) > 0 {
		err = unusable(w.path, fmt.Errorf("%w (the %s cannot be made)", errDamaged,
			format.Name(carried.Lost[0].String())))
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func (w *Work) carry(
	source *dataset.Source, rows int, m dataset.Match, request dataset.Request,
) (*dataset.Dataset, dataset.Carried, error) {
	history, err := w.history(rows)
	if err != nil {
		return nil, dataset.Carried{}, err
	}
	a, ok := m.Analysis(w.header.Analysis)
	if !ok {
		return nil, dataset.Carried{}, unusable(w.path, fmt.Errorf("%w (no such column)", errDamaged))
	}
	adapted, err := request.Adapt(a, source.Table)
	if err != nil {
		return nil, dataset.Carried{}, fmt.Errorf("%s: %w", w.Name, err)
	}
	notices := slices.Concat(adapted.Changes, w.lostRoles(a), []string{source.Notice})
	source.Notice, history.Edits = strings.TrimSpace(strings.Join(notices, " ")), adapted.Edits(history.Edits)
	d := dataset.New(source, adapted.Analysis)
	return d, d.Carry(history, m), nil
}

// lostRoles tells of the columns that the work used, and that an analysis of changed data lacks.
func (w *Work) lostRoles(now dataset.Analysis) (sentences []string) {
	names := w.header.Source.Columns
	for _, role := range dataset.Roles {
		if j := *w.header.Analysis.Of(role); j >= 0 && j < len(names) && *now.Of(role) == table.None {
			sentences = append(sentences,
				fmt.Sprintf("The column %s, which was the %s, is gone.", table.Quote(names[j]), role.Flag()))
		}
	}
	return sentences
}

func (w *Work) history(rows int) (dataset.History, error) {
	h := dataset.History{Rows: rows, Done: w.header.Done}
	for line := range bytes.Lines(w.edits) {
		e, err := decodeEdit(line, rows+len(h.Edits)+1)
		if err != nil {
			return h, unusable(w.path, fmt.Errorf("%w (edit %d: %w)", errDamaged, len(h.Edits)+1, err))
		}
		h.Edits = append(h.Edits, e)
	}
	return h, nil
}
