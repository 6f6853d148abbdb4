// Package reading is the screen that shows how a file was read, and changes it.
package reading

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/explain/provenance"
	"fulcrum/internal/format"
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

	lines job.Memo[window, []sourceLine]
	notes job.Memo[*table.Table, []string]

	// As last composed.
	boxes []views.Rect // by pane
	list  *views.List
	shown []sourceLine
}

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
	top, bottom := area.SplitY(area.H - max(4, min(14, area.H*3/8)))
	left, right := top.SplitX(min(30, top.W/2))
	s.boxes = []views.Rect{choicesPane: left, linesPane: right, resultPane: bottom}

	s.list = &views.List{Box: left, Title: "How it is read", Current: s.choice}
	for _, c := range choices {
		s.list.Choices = append(s.list.Choices, views.Choice{Text: c.name, Note: c.value})
	}
	var list views.Widget = s.list
	if s.focus != choicesPane {
		list = s.list.Resting(h.Theme)
	}
	lines := s.linesPanel(h, right)

	result := &views.Panel{Box: bottom, Title: "Result", Focused: s.focus == resultPane}
	if s.problem != "" {
		result.Items = append(result.Items, doc.Warn.Text(s.problem))
	}
	result.Items = append(result.Items, panel.FitInBrief(study, doc.Strong),
		doc.Accent.Text(commandLine(study.Snapshot)))
	notes := func() []string { return provenance.Notes(study) }
	for _, note := range s.notes.Current(h.Jobs, t, job.Walk.Times(t.Rows), notes) {
		result.Items = append(result.Items, doc.Muted.Text(note))
	}
	s.scroll.Apply(h.Theme, result)

	hints := []views.Hint{{Key: "↑↓", Label: "move"}, {Key: "tab", Label: "next panel"}}
	switch s.focus {
	case choicesPane:
		hints = slices.Insert(hints, 0, views.Hint{Key: "enter", Label: "change"})
	case linesPane:
		hints = slices.Insert(hints, 0, views.Hint{Key: "enter", Label: "header, first or last line"},
			views.Hint{Key: "G", Label: "end"})
	}
	return []views.Widget{views.Blank(area), list, lines, result}, hints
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
	step, isStep := ui.StepOf(ui.KeyName(key))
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
	if s.list == nil || !ui.IsClick(e) && ui.Wheel(e) == 0 {
		return
	}
	under := ui.BoxAt(s.boxes, e)
	if under >= 0 {
		s.focus = pane(under)
	}
	if !ui.IsClick(e) {
		s.move(-3 * ui.Wheel(e))
	} else if index, ok := s.list.ChoiceAt(h.Theme, e.X, e.Y); ok {
		s.choice = index
		s.choices(h)[index].change()
	} else if i := e.Y - s.boxes[linesPane].Y - 1; under == int(linesPane) && i >= 0 && i < len(s.shown) {
		s.line = s.shown[i].number
		s.askLine(h)
	}
}
