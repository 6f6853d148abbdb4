package library

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/figure"
	"fulcrum/internal/format"
	"fulcrum/internal/report"
	"fulcrum/internal/save"
	"fulcrum/internal/table"
	"fulcrum/model/dialog"
	"fulcrum/views"
)

// export is something that can be written to a file.
type export struct {
	key, what, suffix string
	isData            bool
	// prepare takes what it needs from the screens, and returns the writing, which runs in the background.
	prepare func(l *Library, path string) func(io.Writer) error
}

var exports = []export{
	{"d", "The data, with your edits (CSV)", "-edited.csv", true, exportData(false)},
	{"f", "The same, with fitted values and residuals", "-fitted.csv", true, exportData(true)},
	{"t", "The report, as text", "-report.txt", false, exportReport(report.Text)},
	{"m", "The report, as Markdown", "-report.md", false, exportReport(report.Markdown)},
	{"s", "These charts, as SVG", ".svg", false, exportFigure},
	{"p", "These charts, as PNG", ".png", false, exportFigure},
}

func exportData(withFit bool) func(*Library, string) func(io.Writer) error {
	return func(l *Library, _ string) func(io.Writer) error {
		s := l.screens.Bench().Study
		return func(w io.Writer) error { return save.CSV(w, s, withFit) }
	}
}

func exportReport(form report.Form) func(*Library, string) func(io.Writer) error {
	return func(l *Library, _ string) func(io.Writer) error {
		bench := l.screens.Bench()
		s, theme := bench.Study, views.PlainTheme(l.host.Theme.ASCII)
		options := report.Options{Level: bench.Level, Robust: l.screens.Current.ShowsRobust()}
		if bench.Predicting {
			options.Predict = []float64{bench.PredictX}
		}
		return func(w io.Writer) error {
			r, err := report.New(s, options)
			if err != nil {
				return err
			}
			return r.Write(w, form, theme)
		}
	}
}

func exportFigure(l *Library, path string) func(io.Writer) error {
	sheet := l.screens.Current.Figure()
	kind, _ := figure.FormatOf(path)
	return func(w io.Writer) error { return figure.Write(w, sheet, kind) }
}

func (l *Library) whyNoFiles() string {
	if l.files == nil {
		return "files cannot be saved from a classroom"
	}
	return ""
}

// Saving reports whether the user is waiting for a file to be written.
func (l *Library) Saving() bool { return l.saving != nil && l.host.Dialog == l.saving }

func (l *Library) showSave() {
	p := &dialog.Picker{Title: "Save"}
	for _, e := range exports {
		p.Add(dialog.Option{Tag: e.key, Text: e.what, Pick: func() { l.askPath(e, l.suggestedPath(e.suffix), "") }})
	}
	l.host.Show(p)
}

func (l *Library) suggestedPath(suffix string) string {
	source := l.screens.Bench().Data.Source()
	name := source.Name
	switch source.Kind {
	case dataset.FromFile:
		name = strings.TrimSuffix(name, filepath.Ext(name))
	case dataset.Drawn, dataset.Generated: // there is no original
		suffix = strings.TrimPrefix(suffix, "-edited")
	}
	return strings.NewReplacer(" ", "-", "/", "-", `\`, "-", ":", "", ",", "").Replace(name) + suffix
}

func (l *Library) askPath(e export, path, problem string) {
	form := &dialog.Form{Title: e.what, Problem: problem}
	form.AddField("File", path)
	form.Submit = func(typed []string) error {
		path := strings.TrimSpace(typed[0])
		if path == "" {
			return errors.New("type a name for the file")
		}
		if filepath.Ext(path) == "" {
			path += filepath.Ext(e.suffix)
		}
		_, wantsFigure := figure.FormatOf(e.suffix)
		_, isFigure := figure.FormatOf(path)
		if isFigure != wantsFigure || strings.EqualFold(filepath.Ext(path), ".xlsx") {
			return fmt.Errorf("end the name with %s", filepath.Ext(e.suffix))
		}
		l.write(e, path, false)
		return nil
	}
	l.host.Show(form)
}

func (l *Library) isSource(path string) bool {
	source := l.screens.Bench().Data.Source()
	return source.Kind == dataset.FromFile && l.files.Same(path, source.Path)
}

// progressWriter reports how much it has written, and fails once its context ends.
type progressWriter struct {
	io.Writer
	ctx      context.Context
	progress func(done, total int64)
	done     int64
}

func (w *progressWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.done += int64(len(p))
	w.progress(w.done, 0)
	return w.Writer.Write(p)
}

func (l *Library) write(e export, path string, replace bool) {
	bench := l.screens.Bench()
	write, s, opened, overSource := e.prepare(l, path), bench.Study, l.find(bench.Data), l.isSource(path)
	saved := "Saved " + format.Name(path) + "."
	cancelled := func() {
		l.host.Warn("Cancelled: " + format.Name(path) + " was not saved, unless it was just finishing.")
	}
	l.saving = dialog.Await(l.host, "Saving", cancelled, func(ctx context.Context, progress func(done, total int64)) func() {
		l.writing.Lock()
		defer l.writing.Unlock()
		err := ctx.Err()
		if err == nil {
			err = l.files.Write(path, replace, func(w io.Writer) error {
				return write(&progressWriter{Writer: w, ctx: ctx, progress: progress})
			})
		}
		return func() {
			switch {
			case errors.Is(err, fs.ErrExist):
				l.askToReplace(e, path)
			case err != nil:
				l.askPath(e, path, "Not saved: "+format.Clean(err.Error()))
			case !e.isData || opened == nil:
				l.host.Say(saved)
			case overSource:
				l.reopen(opened, path)
			default:
				if opened.data.Now().Set == s.Set {
					opened.exported = opened.data.Revision()
				}
				l.host.Say(strings.Join(append([]string{saved}, save.Losses(s)...), " "))
			}
		}
	})
}

// reopen reads a source that has just been saved over. Edits to its old content
// could never be resumed, so the work goes on from the new.
func (l *Library) reopen(old *openDataset, path string) {
	old.exported = old.data.Revision()
	l.Load(l.fileLoader(path, table.Options{}), func(data *dataset.Dataset) {
		l.opened = slices.DeleteFunc(l.opened, func(o *openDataset) bool { return o == old })
		if old.keeper != nil {
			_ = old.keeper.Discard() // at worst a stale record is reported later
		}
		l.Open(data)
		l.host.Say("Saved " + format.Name(path) + ", and opened it afresh.")
	}, l.failUnlessCancelled)
}

func (l *Library) askToReplace(e export, path string) {
	intro := format.Name(path) + " already exists."
	if l.isSource(path) {
		intro = format.Name(path) + " is the file that these data came from, and replacing it cannot be undone."
		intro = strings.Join(append([]string{intro}, save.Losses(l.screens.Bench().Study)...), " ")
	}
	l.host.Show(&dialog.Picker{Title: "Replace it?", Intro: intro, Options: []dialog.Option{
		{Tag: "n", Text: "No, choose another name", Pick: func() { l.askPath(e, path, "") }},
		{Tag: "y", Text: "Yes, replace it", Pick: func() { l.write(e, path, true) }},
	}})
}
