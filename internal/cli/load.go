package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/load"
	"fulcrum/internal/load/disk"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/internal/workspace"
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

// load reads a source, and drops the rows that the flags name. With no source,
// it opens the latest work or else the default sample.
func (a *app) load(ctx context.Context, source string, d *dataFlags, adjust func(*table.Options)) (data *dataset.Dataset, err error) {
	request := d.request
	adjust(&request.Options)
	switch {
	case source == "" && d.resume:
		data, err = a.latestWork(ctx)
	case source == "":
		data, err = load.BuiltIn(samples.Default, request)
	case source == standardInput:
		data, err = load.Read(ctx, a.stdin, &dataset.Source{Kind: dataset.FromPipe, Name: "standard input"}, request)
	default:
		data, err = disk.Open(ctx, source, request)
	}
	if err == nil && d.resume && source != "" {
		data, err = a.earlierWork(data)
	}
	if err == nil && d.resume {
		err = d.rechoose(data)
	}
	if err != nil {
		return nil, err
	}
	return data, d.applyDrops(data)
}

func (a *app) latestWork(ctx context.Context) (*dataset.Dataset, error) {
	works, notices := workspace.New(a.getenv).Recent(1)
	if len(works) == 0 {
		return nil, errors.New(strings.Join(append([]string{"there is no earlier work to resume."}, notices...), " "))
	}
	return works[0].Open(ctx)
}

func (a *app) earlierWork(data *dataset.Dataset) (*dataset.Dataset, error) {
	work, notices := workspace.New(a.getenv).Find(data.Source())
	if work == nil {
		return nil, errors.New(strings.Join(append([]string{data.Source().Name + ": there are no edits to resume."}, notices...), " "))
	}
	return work.Apply(data.Source())
}

// study loads data for a command that shows no screen, with a progress bar on a
// terminal and notices of what a reader must not miss.
func (a *app) study(ctx context.Context, source string, d *dataFlags) (*study.Study, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	bar := a.startProgress()
	d.request.Lean = !d.resume // earlier work is found by the whole content
	data, err := a.load(ctx, source, d, func(o *table.Options) { o.Progress = bar.update })
	if bar.stop(); err != nil {
		return nil, err
	}

	s := study.New(data.Now())
	if s.Source.Kind == dataset.FromFile || s.Source.Kind == dataset.FromPipe {
		if choice := d.request.Columns; choice.X == "" || choice.Y == "" {
			a.notice(fmt.Sprintf(`took the column "%s" for x and "%s" for y; -x and -y choose others`, s.X.Name, s.Y.Name))
		}
		for _, warning := range s.Warnings() {
			a.notice(warning)
		}
	}
	if _, done := data.History(); d.resume {
		a.notice("resumed with " + format.Plural(done, "edit"))
	}
	if rows := s.NotPositive(); len(rows) > 0 {
		a.notice(study.NotPositiveText(rows))
	}
	return s, nil
}
