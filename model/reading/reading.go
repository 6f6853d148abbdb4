// Package reading is the screen that shows how a file was read, and changes it.
package reading

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fulcrum/internal/doc"
	"fulcrum/internal/explain/panel"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// Changer reads the data again.
type Changer interface {
	// Reread puts the result on the workbench, and then calls done.
	Reread(options table.Options, done func(error))
	AskSheet(then func())
}

type pane int

const (
	choicesPane pane = iota
	linesPane
	resultPane
	panes
)

// Screen takes the whole body, as a dialog.
type Screen struct {
	bench   *workbench.Workbench
	changer Changer

	focus   pane
	choice  int
	line    int // the number of the current line
	scroll  ui.Scroller
	problem string

	lines job.Memo[window, []views.SourceLine]
	notes job.Memo[*table.Table, []string]
	page  *views.Reading
}

// window is a stretch of a table's lines.
type window struct {
	table *table.Table
	first int
}

// windowStep is how far apart the windows start. Each covers three steps, so it fills any screen.
const windowStep = 200

// New opens the screen on the workbench's data.
func New(bench *workbench.Workbench, changer Changer) *Screen {
	return &Screen{bench: bench, changer: changer, line: 1}
}

func (s *Screen) table() *table.Table { return s.bench.Study.Source.Table }

// Compose implements [ui.Dialog].
func (s *Screen) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	t, study, choices := s.table(), s.bench.Study, s.choices(h)
	s.choice = max(0, min(s.choice, len(choices)-1))
	s.line = max(1, min(s.line, t.Reading.Lines))
	w := window{t, max(1, (s.line/windowStep-1)*windowStep)}
	inFit := study.Snapshot
	s.page = &views.Reading{
		Area: area, Title: study.Source.Name, Current: s.choice, Line: s.line, LastLine: t.Reading.Lines, Focus: int(s.focus),
		Lines:   s.lines.Current(h.Jobs, w, job.Slow, func() []views.SourceLine { return sourceLines(inFit, w.first) }),
		Notes:   s.notes.Current(h.Jobs, t, job.Walk.Times(t.Rows), study.Provenance),
		Problem: s.problem, Command: commandLine(study.Snapshot), Fit: panel.FitInBrief(study, doc.Strong),
	}
	for _, c := range choices {
		s.page.Choices = append(s.page.Choices, views.Choice{Text: c.name, Note: c.value})
	}
	widgets := s.page.Widgets(h.Theme)
	s.scroll.Apply(h.Theme, s.page.Result)
	hints := []views.Hint{{Key: "↑↓", Label: "move"}, {Key: "tab", Label: "next panel"}}
	switch s.focus {
	case choicesPane:
		hints = slices.Insert(hints, 0, views.Hint{Key: "enter", Label: "change"})
	case linesPane:
		hints = slices.Insert(hints, 0, views.Hint{Key: "enter", Label: "header or last line"}, views.Hint{Key: "G", Label: "end"})
	}
	return widgets, hints
}

// sourceLines reads a window of the source, and says what became of each line.
func sourceLines(data dataset.Snapshot, first int) (lines []views.SourceLine) {
	const longest = 1000
	t := data.Source.Table
	for line, err := range t.Reading.Origin.Lines(first) {
		if err != nil || line.Number >= first+3*windowStep {
			break
		}
		shown := views.SourceLine{Number: line.Number, Text: string(line.Text[:min(len(line.Text), longest)]), Use: views.Skipped}
		if t.Reading.Style.Separator == "" {
			var cells []string
			for _, f := range line.Fields[:min(len(line.Fields), longest/4)] {
				cells = append(cells, f.String())
			}
			shown.Text = strings.Join(cells, " | ")
		}
		switch {
		case line.Role == table.HeaderLine && line.Number == t.Reading.Style.HeaderLine:
			shown.Mark, shown.Use = "header", views.Header
		case line.Role.IsRow() && data.Loaded.At(line.Row).Visible():
			shown.Mark, shown.Use = fmt.Sprint("row ", line.Row+1), views.InUse
		case line.Role.IsRow():
			shown.Mark, shown.Use = "no value", views.LeftOut
		case line.Role == table.BelowLine:
			shown.Mark, shown.Use = "left out", views.LeftOut
		case line.Role != table.BlankLine:
			shown.Mark = "skipped"
		}
		lines = append(lines, shown)
	}
	return lines
}

// commandLine opens the data as they are read and plotted now.
func commandLine(data dataset.Snapshot) string {
	t, a := data.Table, data.Analysis
	words := []string{"fulcrum", "-"}
	if data.Source.Kind == dataset.FromFile {
		words[1] = table.ShellWord(cmp.Or(data.Source.Typed, data.Source.Name))
	}
	for _, role := range dataset.Roles {
		column, dashes := *a.Of(role), "--"
		if !role.Optional {
			dashes = "-"
		}
		if column != table.None {
			words = append(words, dashes+role.Flag(), table.ShellWord(t.Columns[column].Name))
		}
	}
	for _, d := range a.Definitions() {
		words = append(words, "--column", table.ShellWord(d.String()))
	}
	a.Computed = ""
	settings := a.Texts()
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		words = append(words, "--"+strings.ReplaceAll(key, "_", "-"))
		if value := settings.Get(key); value != "true" {
			words = append(words, table.ShellWord(value))
		}
	}
	return format.Clean(strings.TrimSpace(strings.Join(words, " ") + " " + t.Reading.Options.String()))
}

// Press implements [ui.Dialog].
func (s *Screen) Press(h *ui.Host, key tea.KeyMsg) {
	const page, far = 10, 1 << 30
	s.problem = ""
	step, isStep := ui.StepOf(key.String())
	switch name := key.String(); {
	case name == "tab" || isStep && step.X > 0:
		s.focus = (s.focus + 1) % panes
	case name == "shift+tab" || isStep && step.X < 0:
		s.focus = (s.focus + panes - 1) % panes
	case isStep:
		_, by := step.Times(page)
		s.move(-by)
	case name == "enter" && s.focus == choicesPane:
		s.choices(h)[s.choice].change()
	case name == "enter" && s.focus == linesPane:
		s.askLine(h)
	case name == "q" || name == "I":
		h.Dialog = nil
	default:
		s.move(map[string]int{"pgup": -page, "pgdown": page, "home": -far, "g": -far, "end": far, "G": far}[name])
	}
}

func (s *Screen) move(down int) {
	switch s.focus {
	case choicesPane:
		s.choice += down
	case linesPane:
		s.line += down
	default:
		s.scroll.Steer(ui.Step{Y: -down})
	}
}

// Mouse implements [ui.Dialog].
func (s *Screen) Mouse(h *ui.Host, e tea.MouseEvent) {
	if s.page == nil || !ui.IsClick(e) && ui.Wheel(e) == 0 {
		return
	}
	if under := ui.BoxAt(s.page.Boxes, e); under >= 0 {
		s.focus = pane(under)
	}
	if !ui.IsClick(e) {
		s.move(-3 * ui.Wheel(e))
	} else if index, ok := s.page.List.ChoiceAt(h.Theme, e.X, e.Y); ok {
		s.choice = index
		s.choices(h)[index].change()
	} else if line, ok := s.page.LineAt(e.X, e.Y); ok {
		s.line = line
		s.askLine(h)
	}
}
