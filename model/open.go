package model

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/load"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/samples"
	"fulcrum/views"
)

// Files is the model's only way to the user's files.
type Files interface {
	Open(ctx context.Context, path string, request dataset.Request) (*dataset.Dataset, error)
	List(folder string) ([]fs.DirEntry, error)
	// Same reports whether two paths name one file.
	Same(a, b string) bool
	// Write gives save.ErrExists for a file that is there, unless replace is set.
	Write(path string, replace bool, write func(io.Writer) error) error
}

// open shows other data, and says what the user must know about them.
func (m *Model) open(data *dataset.Dataset) {
	m.settle()
	left := m.keptOf(m.data)
	m.show(data)
	if !m.showsData() || m.active == lessonsTab {
		m.active = exploreTab
	}
	m.shelve(data)
	s := m.study
	var notices []string
	if s.Source.Kind == dataset.FromFile || s.Source.Kind == dataset.FromPipe || s.Source.Kind == dataset.FromPaste {
		notices = s.Warnings()
		read := format.Plural(s.Source.Table.Rows, "row")
		if skipped := s.Set.SkippedCount(); skipped > 0 {
			read += " and left out " + format.Count(skipped)
		}
		m.say(fmt.Sprintf("Read %s. This is %s against %s. Press %s to choose other columns, or %s to see what was read.",
			read, s.Y.Name, s.X.Name, m.keyFor("columns"), m.keyFor("about")))
	}
	if rows := s.NotPositive(); len(rows) > 0 {
		notices = append(notices, study.NotPositiveText(rows))
	}
	if notices = append(m.lookForEarlierWork(), notices...); len(notices) > 0 {
		m.warn(strings.Join(notices, " "))
	} else if left != nil && left.data != data && left.hasEdits() && m.offer == nil {
		m.say(strings.TrimSpace(fmt.Sprintf("%s Your edited %s is still under %s.", m.notice.Text, left.data.Source().Name, m.keyFor("open"))))
	}
}

// paste types into a dialog, or opens a table copied from a spreadsheet.
func (m *Model) paste(text string) {
	oneLine := !strings.ContainsAny(strings.TrimSpace(text), "\r\n")
	switch m.notice = (views.Span{}); {
	case text == "":
		m.warn("That paste is too large.")
	case m.dialog != nil:
		m.dialog.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(format.Clean(strings.TrimSpace(text[:min(len(text), 4*longestField)]))), Paste: true})
	case m.following:
	case oneLine && m.Files != nil && len(text) <= longestField && strings.ContainsAny(text, `/\`):
		// A file dragged onto a terminal arrives as its path, quoted as for a shell.
		m.openPath(strings.ReplaceAll(strings.Trim(strings.TrimSpace(text), `'"`), `\ `, " "))
	case oneLine:
		m.warn("To open a table, paste at least two rows of two columns.")
	default:
		most := m.Limits.Cells
		m.loadAndOpen(func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
			var request dataset.Request
			adjust(&request.Options)
			data, err := load.Read(ctx, strings.NewReader(text), &dataset.Source{Kind: dataset.FromPaste, Name: "pasted table"}, request)
			if err == nil && most > 0 && data.Source().Table.Rows*len(data.Source().Table.Columns) > most {
				return nil, fmt.Errorf("a pasted table may have at most %s here", format.Plural(most, "cell"))
			}
			return data, err
		})
	}
}

func (m *Model) showOpen() {
	p := &picker{m: m, title: "Open", search: searchField(), wide: true}
	p.search.Label = "Search:"
	for _, k := range slices.Backward(m.shelf) {
		if k.data != m.data && !k.shared && (k.hasEdits() || k.data.Source().Kind != dataset.FromSample) {
			_, done := k.data.History()
			note := format.Plural(done, "edit")
			if k.copied {
				note = "copy, " + note
			}
			p.options = append(p.options, m.dataOption(k.data.Source().Name, note, func() *dataset.Dataset { return k.data }))
		}
	}
	if m.Files != nil {
		p.options = append(p.options, option{Choice: views.Choice{Text: "a file…"}, also: "browse folder", pick: func() { m.browse(".") },
			preview: views.Blurb("A file", "Browse for a CSV, TSV, text, Excel or JSON file, or type its path. A table pasted from a spreadsheet opens too.")})
		p.typed = func(text string) []option { return m.pathOptions(".", text) }
	}
	if m.Store != nil {
		p.options = append(p.options, option{Choice: views.Choice{Text: "earlier work…"}, also: "resume recent", pick: m.showEarlierWork,
			preview: views.Blurb("Earlier work", "Edits are kept automatically. Pick up any of them, with their undo history.")})
	}
	p.current = len(p.options)
	for _, sample := range append(samples.All(), samples.Sample{Name: dataset.Blank, Origin: samples.Measured}) {
		var note string
		if sample.Origin != samples.Measured {
			note = string(sample.Origin)
		}
		o := m.dataOption(sample.Name, note, func() *dataset.Dataset {
			data, _ := load.BuiltIn(sample.Name, dataset.Request{}) // a test opens every sample
			return data
		})
		o.also = sample.Shows
		p.options = append(p.options, o)
	}
	m.dialog = p
}

func (m *Model) dataOption(name, note string, get func() *dataset.Dataset) option {
	var previewed memo[views.Rect, []views.Widget]
	return option{
		Choice: views.Choice{Text: name, Note: note},
		pick:   func() { m.open(get()) },
		preview: func(box views.Rect) []views.Widget {
			return previewed.current(m, box, true, func() []views.Widget { return views.Preview(m.theme, box, study.New(get().Settled())) })
		},
	}
}
