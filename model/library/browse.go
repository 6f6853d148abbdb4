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
	p := dialog.Search(l.host, "Open", "")
	p.Wide = true
	add := func(text, keywords, title, blurb string, pick func()) {
		option := p.Add("", text, "", pick)
		option.Keywords, option.Preview = keywords, views.Blurb(title, blurb)
	}
	add("type your own…", dataset.Blank+", new, empty, enter data, homework, draw", "Your own data",
		"Type each point's x and y, and see the line as you go. Or press esc there, and draw on the empty chart.",
		l.typeOwn)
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
		l.addData(p, name, note, func() *dataset.Dataset { return o.data })
	}
	if l.files != nil {
		add("a file…", "browse folder", "A file", "Browse for a CSV or text file, a workbook, JSON or Parquet, "+
			"or type its path. A table pasted from a spreadsheet opens too.", func() { l.openPath(".") })
		p.Typed = func(text string) dialog.Options { return l.pathOptions(".", text) }
	}
	if l.store != nil {
		add("earlier work…", "resume recent", "Earlier work",
			"Edits are kept automatically. Pick up any of them, with their undo history.", l.showEarlierWork)
	}
	for _, sample := range samples.All() {
		note := ui.Either(sample.Origin == samples.Measured, "", string(sample.Origin))
		option := l.addData(p, sample.Name, note, func() *dataset.Dataset { return builtIn(sample.Name) })
		option.Keywords = sample.Name + ", " + sample.Shows
	}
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

func (l *Library) addData(p *dialog.Picker, name, note string, get func() *dataset.Dataset) *dialog.Option {
	option := p.Add("", name, note, func() { l.Open(get()) })
	var previewed job.Memo[views.Rect, []views.Widget]
	option.Preview = func(box views.Rect) []views.Widget {
		return previewed.Current(l.host.Jobs, box, job.AtOnce, func() []views.Widget {
			s := explain.New(get().Settled())
			return views.Preview(l.host.Theme, box, charts.Preview(s), panel.Preview(s))
		})
	}
	return option
}

// openPath browses a folder, or opens a file.
func (l *Library) openPath(path string) {
	dialog.Await(l.host, "Looking", func(context.Context, job.Progress) func() {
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
	p := dialog.Search(l.host, "Files in "+format.Name(folder), "")
	p.FewestRows, p.Current = 12, 1
	if folder == "." {
		p.Title = "Files in this folder"
	}
	p.Typed = func(text string) dialog.Options { return l.pathOptions(folder, text) }
	p.Add("", "../", "up", func() { l.openPath(filepath.Join(folder, "..")) })
	p.Options = append(p.Options, l.entryOptions(folder, entries)...)
}

// pathOptions completes a typed path, or offers it as it is.
func (l *Library) pathOptions(folder, typed string) (options dialog.Options) {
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
		options = l.entryOptions(resolve(within), entries)
	}
	if len(options) == 0 {
		options.Add("", "open "+typed, "as a path", func() { l.openPath(resolve(typed)) })
	}
	return options
}

var tableExtensions = strings.Fields(".csv .tsv .tab .txt .dat .xlsx .xls .ods .json .jsonl .ndjson .parquet .gz")

// entryOptions lists likely tables first, then folders, then the rest.
func (l *Library) entryOptions(folder string, entries []fs.DirEntry) dialog.Options {
	var tables, folders, others dialog.Options
	for _, entry := range entries {
		name := entry.Name()
		text, open := format.Name(name), func() { l.openPath(filepath.Join(folder, name)) }
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			folders.Add("", text+"/", "", open)
		case slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(name))):
			tables.Add("", text, "", open)
		default:
			others.Add("", text, "", open).Dim = true
		}
	}
	return slices.Concat(tables, folders, others)
}
