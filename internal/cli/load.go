package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/provenance"
	"fulcrum/internal/format"
	"fulcrum/internal/store/workspace"
	"fulcrum/model/library"
	"fulcrum/samples"
)

// standardInput is the SOURCE that names it.
const standardInput = "-"

// piped reports whether data are waiting on standard input.
func (a *app) piped() bool {
	file, isFile := a.stdin.(*os.File)
	if !isFile {
		return a.stdin != nil
	}
	info, err := file.Stat()
	return err == nil && (info.Mode().IsRegular() || info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0)
}

// source is the SOURCE given or implied; "" if there is none.
func (a *app) source(args []string) string {
	switch {
	case len(args) > 0:
		return args[0]
	case a.piped():
		return standardInput
	}
	return ""
}

// loader gives the function that reads a source, applies any earlier work, and drops the
// rows that the flags name. With no source, it opens the latest work or else the default sample.
func (a *app) loader(source string, d *dataFlags) library.Loader {
	// An answer to a question reads the same content again, and a pipe gives it only once.
	open := sync.OnceValues(func() (dataset.Source, error) { return a.open(source, d.request.Lean) })
	var fetch library.Loader
	fetch = func(ctx context.Context, answered dataset.Request) (data *dataset.Dataset, err error) {
		request := d.request
		request.Options, request.Progress = request.Options.With(answered.Options...), answered.Progress
		var unread dataset.Source
		if source != "" {
			unread, err = open()
			if err != nil {
				return nil, err
			}
		}
		isBuiltIn := source == "" && !d.resume || unread.Table != nil
		switch {
		case isBuiltIn && len(d.request.Options) > 0:
			return nil, usagef("--%s is for reading a file, and %s is built in", d.request.Options[0].Flag,
				cmp.Or(source, samples.Default))
		case source == "" && d.resume:
			data, err = a.latestWork(ctx, request)
		case d.resume:
			data, err = a.earlierWork(ctx, unread, request)
		case isBuiltIn:
			data, err = load.BuiltIn(cmp.Or(source, samples.Default), request)
		default:
			data, err = load.Read(ctx, unread, request)
		}
		if changed, ok := errors.AsType[*workspace.ChangedError](err); ok && changed.Matching != nil {
			if !d.resumeMatching {
				return nil, fmt.Errorf("%w; --resume-matching makes those that match", err)
			}
			data, err = changed.Matching, nil
			data.Source().Notice = changed.Error() + "."
		}
		// Rows that --drop takes out of the fit need no question.
		if q, asks := errors.AsType[*table.Question](err); asks && len(d.drop) > 0 && q.Matters != nil {
			answered.Options = answered.Options.With(q.AsWritten())
			if all, err := fetch(ctx, answered); err == nil && !q.Matters(inFit(all)) {
				return all, nil
			}
		}
		if err == nil {
			err = data.Now().NonePass()
		}
		if err != nil {
			return nil, err
		}
		return data, d.applyDrops(data)
	}
	return fetch
}

func inFit(data *dataset.Dataset) table.Fitted {
	set := data.Now().Set
	return func(row int) bool { return set.At(row).InFit() }
}

// open gives a source's content. Only a built-in one comes with its table.
func (a *app) open(source string, lean bool) (dataset.Source, error) {
	const piped = "standard input"
	file, isFile := a.stdin.(*os.File)
	switch {
	case source == standardInput && isFile:
		content, err := disk.Content(file, lean)
		if err != nil {
			return dataset.Source{}, fmt.Errorf("%s %w", piped, err)
		}
		return dataset.Source{Kind: dataset.FromPipe, Name: piped, Content: content}, nil
	case source == standardInput:
		return load.Stream(dataset.FromPipe, piped, a.stdin), nil
	case !disk.IsBuiltIn(source):
		return disk.Source(source, lean)
	}
	data, err := load.BuiltIn(source, dataset.Request{})
	if err != nil {
		return dataset.Source{}, err
	}
	return *data.Source(), nil
}

func (a *app) latestWork(ctx context.Context, request dataset.Request) (*dataset.Dataset, error) {
	works, notices := workspace.New(a.getenv).Recent(1)
	if len(works) == 0 {
		return nil, errors.New(strings.Join(append([]string{"there is no earlier work to resume."}, notices...), " "))
	}
	return works[0].Open(ctx, request)
}

func (a *app) earlierWork(ctx context.Context, source dataset.Source, request dataset.Request) (_ *dataset.Dataset,
	err error) {
	if source.Table == nil {
		source.Digest, err = load.Digest(ctx, source.Content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.Name, err)
		}
	}
	work, notices := workspace.New(a.getenv).Find(ctx, source, request.Options)
	if work == nil {
		return nil, errors.New(strings.Join(append([]string{source.Name + ": there are no edits to resume."},
			notices...), " "))
	}
	return work.Apply(ctx, source, request)
}

// loadWithProgress loads data for a command that shows no screen, with a progress bar on a terminal.
func (a *app) loadWithProgress(ctx context.Context, source string, d *dataFlags) (*dataset.Dataset, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	bar := a.startProgress(readingText)
	defer bar.stop()
	return a.loader(source, d)(ctx, dataset.Request{Progress: bar.update})
}

// study loads only the columns in use, and gives notice of what a reader must not miss.
func (a *app) study(ctx context.Context, source string, d *dataFlags) (*explain.Study, error) {
	d.request.Lean = !d.resume && !d.whole // earlier work is found by the whole content
	data, err := a.loadWithProgress(ctx, source, d)
	if err != nil {
		return nil, err
	}

	s := explain.New(data.Now())
	if s.Source.Kind == dataset.FromFile || s.Source.Kind == dataset.FromPipe {
		isChosen := d.request.Columns.X != "" && d.request.Columns.Y != "" || d.resume ||
			s.Source.Table.Saved.Version > 1
		if !isChosen {
			a.notice(fmt.Sprintf(`took the column "%s" for x and "%s" for y; -x and -y choose others`,
				format.Name(s.Column(s.Analysis.X).Name), format.Name(s.Column(s.Analysis.Y).Name)))
		}
		for _, warning := range s.Warnings() {
			a.notice(warning)
		}
	}
	if _, done := data.History(); d.resume {
		a.notice("resumed with " + format.Plural(done, "edit") + " to " + s.Source.Name)
	}
	if s.Analysis.Where != d.request.Where { // it came with a saved file or earlier work
		a.notice(provenance.FilterText(s))
	}
	a.countLeftOut(s)
	if d.fair {
		return fairStudy(ctx, data, s)
	}
	return s, nil
}

func fairStudy(ctx context.Context, data *dataset.Dataset, s *explain.Study) (*explain.Study, error) {
	c := changetext.FindCoupling(s)
	if c == nil {
		return nil, changetext.ErrNotCoupled
	}
	data, err := data.Analysed(ctx, c.FairAnalysis())
	if err != nil {
		return nil, err
	}
	return explain.New(data.Now()), nil
}

// countLeftOut accounts for every row that is not in the fit, since a script may read nothing but n.
func (a *app) countLeftOut(s *explain.Study) {
	if unknown := s.Set.UnknownCount(); unknown > 0 {
		a.notice(fmt.Sprintf("left out %s that the filter could not test for lack of a value",
			format.Plural(unknown, "row")))
	}
	notPositive := s.NotPositive()
	if len(notPositive) > 0 {
		a.notice(explain.NotPositiveText(notPositive))
	}
	if lacking := s.Set.SkippedCount() - len(notPositive); lacking > 0 && s.IsWeighted() {
		a.notice(fmt.Sprintf(`in all, left out %s with no value for "%s" or "%s", or none above 0 for "%s"`,
			format.Plural(lacking, "row"), s.X.Name, s.Y.Name, s.WeightName()))
	} else if lacking > 0 {
		a.notice(fmt.Sprintf(`in all, left out %s with no value for "%s" or "%s"`,
			format.Plural(lacking, "row"), s.X.Name, s.Y.Name))
	}
	if marked := s.Source.Table.Saved.Dropped; len(marked) > 0 {
		a.notice(fmt.Sprintf("the file marks %s as dropped", format.Plural(len(marked), "row")))
	}
}
