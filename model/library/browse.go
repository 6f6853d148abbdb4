package library

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/samples"
	"fulcrum/views"
)

func (l *Library) showOpen() {
	l.listing = job.Memo[string, []fs.DirEntry]{} // a folder may have changed since it was last listed
	p := &dialog.Picker{Title: "Open", Search: dialog.SearchField(), Wide: true}
	p.Add(dialog.Option{
		Text: "type your own…", Keywords: dataset.Blank + ", new, empty, enter data, homework, draw", Pick: l.typeOwn,
		Preview: views.Blurb("Your own data", "Type each point's x and y, and see the line as you go. "+
			"Or press esc there, and draw on the empty chart."),
	})
	for _, o := range slices.Backward(l.opened) {
		if o.data == l.screens.Bench().Data || o.live ||
			!o.data.HasWork() && o.data.Source().Kind == dataset.FromSample {
			continue
		}
		_, done := o.data.History()
		note := format.Plural(done, "edit")
		if o.copied {
			note = "copy, " + note
		}
		name := o.data.Source().Name
		if o.data.Source().Kind == dataset.FromSample { // its own name opens it as it was loaded
			name = "your " + name
		}
		p.Add(l.dataOption(name, note, func() *dataset.Dataset { return o.data }))
	}
	if l.files != nil {
		const blurb = "Browse for a CSV or text file, a workbook, JSON or Parquet, or type its path. " +
			"A table pasted from a spreadsheet opens too."
		p.Add(dialog.Option{
			Text: "a file…", Keywords: "browse folder", Pick: func() { l.openPath(".") },
			Preview: views.Blurb("A file", blurb),
		})
		p.Typed = func(text string) []dialog.Option { return l.pathOptions(".", text) }
	}
	if l.store != nil {
		blurb := views.Blurb("Earlier work", "Edits are kept automatically. Pick up any of them, "+
			"with their undo history.")
		p.Add(dialog.Option{Text: "earlier work…", Keywords: "resume recent", Pick: l.showEarlierWork, Preview: blurb})
	}
	for _, sample := range samples.All() {
		p.Add(l.sampleOption(sample))
	}
	l.host.Show(p)
}

func builtIn(name string) *dataset.Dataset {
	data, _ := load.BuiltIn(name, dataset.Request{}) // a test opens every one
	return data
}

func (l *Library) typeOwn() {
	l.Open(builtIn(dataset.Blank))
	l.screens.Current.GoTo(ui.Explore)
	l.screens.Bench().TypeNew()
}

func (l *Library) sampleOption(sample samples.Sample) dialog.Option {
	var note string
	if sample.Origin != samples.Measured {
		note = string(sample.Origin)
	}
	o := l.dataOption(sample.Name, note, func() *dataset.Dataset { return builtIn(sample.Name) })
	o.Keywords = sample.Name + ", " + sample.Shows
	return o
}

func (l *Library) dataOption(name, note string, get func() *dataset.Dataset) dialog.Option {
	var previewed job.Memo[views.Rect, []views.Widget]
	preview := func(box views.Rect) []views.Widget {
		return previewed.Current(l.host.Jobs, box, job.AtOnce, func() []views.Widget {
			s := explain.New(get().Settled())
			return views.Preview(l.host.Theme, box, charts.Preview(s), panel.Preview(s))
		})
	}
	return dialog.Option{Text: name, Note: note, Pick: func() { l.Open(get()) }, Preview: preview}
}

// openPath browses a folder, or opens a file.
func (l *Library) openPath(path string) {
	dialog.Await(l.host, "Looking", func() {}, func(context.Context, job.Progress) func() {
		entries, err := l.files.List(path)
		return func() {
			if err == nil {
				l.browse(path, entries)
			} else {
				l.loadAndOpen(l.fileLoader(path))
			}
		}
	})
}

func (l *Library) browse(folder string, entries []fs.DirEntry) {
	p := &dialog.Picker{Title: "Files in " + format.Name(folder), Search: dialog.SearchField(),
		FewestRows: 12, Current: 1}
	if folder == "." {
		p.Title = "Files in this folder"
	}
	p.Typed = func(text string) []dialog.Option { return l.pathOptions(folder, text) }
	p.Add(dialog.Option{Text: "../", Note: "up", Pick: func() { l.openPath(filepath.Join(folder, "..")) }})
	p.Add(l.entryOptions(folder, entries)...)
	l.host.Show(p)
}

// pathOptions completes a typed path, or offers it as it is.
func (l *Library) pathOptions(folder, typed string) []dialog.Option {
	resolve := func(path string) string {
		if filepath.IsAbs(path) || strings.HasPrefix(path, "~") {
			return path
		}
		return filepath.Join(folder, path)
	}
	typed = strings.TrimSpace(typed)
	if within, start := filepath.Split(typed); within != "" {
		entries := l.listing.Current(l.host.Jobs, resolve(within), job.Slow, func() []fs.DirEntry {
			entries, _ := l.files.List(resolve(within)) // a folder that cannot be listed has nothing to offer
			return entries
		})
		entries = slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool {
			return !strings.HasPrefix(strings.ToLower(e.Name()), strings.ToLower(start))
		})
		if options := l.entryOptions(resolve(within), entries); len(options) > 0 {
			return options
		}
	}
	return []dialog.Option{{Text: "open " + typed, Note: "as a path", Pick: func() { l.openPath(resolve(typed)) }}}
}

var tableExtensions = strings.Fields(".csv .tsv .tab .txt .dat .xlsx .xls .ods .json .jsonl .ndjson .parquet .gz")

// entryOptions lists likely tables first, then folders, then the rest.
func (l *Library) entryOptions(folder string, entries []fs.DirEntry) []dialog.Option {
	var tables, folders, others []dialog.Option
	for _, entry := range entries {
		name := entry.Name()
		o := dialog.Option{Text: format.Name(name), Pick: func() { l.openPath(filepath.Join(folder, name)) }}
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			o.Text += "/"
			folders = append(folders, o)
		case slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(name))):
			tables = append(tables, o)
		default:
			o.Dim = true
			others = append(others, o)
		}
	}
	return slices.Concat(tables, folders, others)
}
