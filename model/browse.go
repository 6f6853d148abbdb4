package model

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/views"
)

// pathOptions completes a typed path, or offers it as it is.
func (m *Model) pathOptions(folder, typed string) []option {
	resolve := func(path string) string {
		if filepath.IsAbs(path) || strings.HasPrefix(path, "~") {
			return path
		}
		return filepath.Join(folder, path)
	}
	typed = strings.TrimSpace(typed)
	if within, start := filepath.Split(typed); within != "" {
		entries, _ := m.Files.List(resolve(within)) // a folder that cannot be listed has nothing to offer
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(strings.ToLower(e.Name()), strings.ToLower(start)) })
		if options := m.entryOptions(resolve(within), entries); len(options) > 0 {
			return options
		}
	}
	return []option{{Choice: views.Choice{Text: "open " + typed, Note: "as a path"}, pick: func() { m.openPath(resolve(typed)) }}}
}

func (m *Model) openPath(path string) {
	if _, err := m.Files.List(path); err == nil {
		m.browse(path)
	} else {
		m.loadAndOpen(m.fileLoader(path, table.Options{}))
	}
}

func (m *Model) fileLoader(path string, options table.Options) Loader {
	return func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
		request := dataset.Request{Options: options}
		adjust(&request.Options)
		return m.Files.Open(ctx, path, request)
	}
}

// entryOptions lists likely tables first, then folders, then the rest.
func (m *Model) entryOptions(folder string, entries []fs.DirEntry) []option {
	var tables, folders, others []option
	for _, entry := range entries {
		name := entry.Name()
		o := option{Choice: views.Choice{Text: format.Name(name)}, pick: func() { m.openPath(filepath.Join(folder, name)) }}
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			o.Text += "/"
			folders = append(folders, o)
		case slices.Contains(strings.Fields(".csv .tsv .tab .txt .dat .xlsx .json .jsonl .ndjson"), strings.ToLower(filepath.Ext(name))):
			tables = append(tables, o)
		default:
			o.Dim = true
			others = append(others, o)
		}
	}
	return slices.Concat(tables, folders, others)
}

func (m *Model) browse(folder string) {
	entries, err := m.Files.List(folder)
	if m.fail(err) {
		return
	}
	p := &picker{m: m, title: "Files in " + format.Name(folder), search: searchField(), fewestRows: 12}
	if folder == "." {
		p.title = "Files in this folder"
	}
	p.typed = func(text string) []option { return m.pathOptions(folder, text) }
	up := option{Choice: views.Choice{Text: "../", Note: "up"}, pick: func() { m.browse(filepath.Join(folder, "..")) }}
	p.options, p.current = append([]option{up}, m.entryOptions(folder, entries)...), 1
	m.dialog = p
}
