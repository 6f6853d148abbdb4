package library

import (
	"context"
	"fmt"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/reading"
	"fulcrum/model/ui"
)

// reread reads the content on show with other options, and carries the work over.
// The request may name other columns. done is called however it ends.
func (l *Library) reread(request dataset.Request, done func(error)) {
	old := l.screens.Bench().Data
	data := old.Clone()
	source := *data.Source()
	if o := l.find(old); o != nil && o.onDisk != source.Digest {
		source.Replaced, source.Digest = true, o.onDisk
	}
	openKey := l.host.KeyFor(ui.ActOpen) // the host is not for the background
	fetch := func(ctx context.Context, answered dataset.Request) (*dataset.Dataset, error) {
		answered.Options, answered.Columns = request.Options.With(answered.Options...), request.Columns
		loaded, err := load.Table(ctx, source, answered)
		if err != nil {
			return nil, err
		}
		fresh, carried, err := data.Reread(loaded, answered)
		if len(carried.Lost) > 0 {
			loaded.Notice = fmt.Sprintf("Read this way, the %s no longer applies; the data as they were are under %s.",
				carried.Lost[0], openKey)
		}
		return fresh, err
	}
	l.Load(fetch, func(fresh *dataset.Dataset) {
		if fresh.Source().Notice == "" {
			l.opened = slices.DeleteFunc(l.opened, func(o *openDataset) bool { return o.data == old })
		}
		l.Open(fresh)
		done(nil)
	}, done)
}

// AskIfAmbiguous implements [columns.Reader].
func (l *Library) AskIfAmbiguous(analysis dataset.Analysis) bool {
	source := l.screens.Bench().Data.Source()
	if !isQuestion(analysis.Check(source.Table)) || source.Content == nil {
		return false
	}
	request := dataset.Request{Options: source.Table.Reading.Options}
	for _, role := range dataset.Roles {
		if column := *analysis.Of(role); column != table.None {
			*request.Columns.Of(role) = fmt.Sprint(table.AtPosition, column+1)
		}
	}
	l.reread(request, l.failUnlessCancelled)
	return true
}

// AskSheet opens another sheet as data of their own. The answers that hold for a whole workbook carry over.
func (l *Library) AskSheet() {
	source := *l.screens.Bench().Data.Source()
	read := source.Table.Reading
	options := slices.DeleteFunc(slices.Clone(read.Options), func(s table.Setting) bool {
		column, _ := s.CutColumn()
		return column != "" || !slices.Contains([]table.Flag{table.Decimal, table.DateOrder,
			table.FirstYear, table.Missing}, s.Flag)
	})
	p := dialog.Search(l.host, "Sheets of "+source.Name, "")
	p.Current = slices.Index(read.Sheets, read.Sheet)
	for _, sheet := range read.Sheets {
		fetch := func(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
			request.Options = options.With(table.Sheet.Is(sheet)).With(request.Options...)
			return load.Read(ctx, source, request)
		}
		p.Add("", format.Name(sheet), "", func() { l.loadAndOpen(fetch) })
	}
}

// ShowReading shows how the data were read, and reports whether they were read at all.
func (l *Library) ShowReading() bool {
	source := l.screens.Bench().Data.Source()
	if source.Table.Reading.Origin == nil || source.Content == nil || source.Kind == dataset.FromSample {
		return false
	}
	l.host.Show(reading.New(l.screens.Bench(), l.host, l))
	return true
}

// Reread implements [reading.Changer].
func (l *Library) Reread(options table.Options, done func(error)) {
	l.reread(dataset.Request{Options: options}, func(err error) { done(ui.Either(isDismissed(err), nil, err)) })
}
