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
	AskSheet()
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
	host    *ui.Host
	changer Changer

	focus   pane
	choice  int
	line    int // the number of the current line
	scroll  ui.Scroller
	problem string

	lines job.Memo[window, []sourceLine]
	notes job.Memo[*table.Table, []string]
}

// New opens the screen on the workbench's data.
func New(bench *workbench.Workbench, host *ui.Host, changer Changer) *Screen {
	return &Screen{bench: bench, host: host, changer: changer, line: 1}
}

func (s *Screen) table() *table.Table { return s.bench.Study.Source.Table }

// Compose implements [ui.Dialog].
func (s *Screen) Compose(o *ui.Overlay) {
	area := o.Area
	t, study, choices := s.table(), s.bench.Study, s.choices()
	s.choice = max(0, min(s.choice, len(choices)-1))
	s.line = max(1, min(s.line, t.Reading.Lines))
	top, bottom := area.SplitY(area.H - max(4, min(14, area.H*3/8)))
	left, right := top.SplitX(min(30, top.W/2))
	o.Add(views.Blank(area))
	o.OnMouse(func(e tea.MouseEvent) {
		under := ui.BoxAt([]views.Rect{choicesPane: left, linesPane: right, resultPane: bottom}, e)
		if under >= 0 && (ui.IsClick(e) || ui.Wheel(e) != 0) {
			s.focus = pane(under)
		}
		s.move(-3 * ui.Wheel(e))
	})

	list := &views.List{Box: left, Title: "How it is read", Current: s.choice}
	for _, c := range choices {
		list.Choices = append(list.Choices, c.Choice)
	}
	o.AddList(list, func(index int) {
		s.choice = index
		choices[index].Pick()
	})
	if s.focus != choicesPane {
		o.Widgets[len(o.Widgets)-1] = list.Resting(o.Theme)
	}
	s.composeLines(o, right)

	result := &views.Panel{Box: bottom, Title: "Result", Focused: s.focus == resultPane}
	if s.problem != "" {
		result.Items = append(result.Items, doc.Warn.Text(s.problem))
	}
	result.Items = append(result.Items, panel.FitInBrief(study, doc.Strong),
		doc.Accent.Text(commandLine(study.Snapshot)))
	notes := func() []string { return provenance.Notes(study) }
	for _, note := range s.notes.Current(s.host.Jobs, t, job.Walk.Times(t.Rows), notes) {
		result.Items = append(result.Items, doc.Muted.Text(note))
	}
	o.AddScrolled(result, &s.scroll)

	o.Other = s.press
	switch s.focus {
	case choicesPane:
		o.On("enter", "change", choices[s.choice].Pick)
	case linesPane:
		o.On("enter", "header, first or last line", s.askLine)
		o.Hint("G", "end")
	}
	o.Hint("↑↓", "move")
	o.Hint("tab", "next panel")
	o.On("q I", "", o.Host.Close)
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

func (s *Screen) press(key tea.KeyMsg) {
	const page, far = 10, 1 << 30
	s.problem = ""
	name := ui.KeyName(key)
	step, _ := ui.StepOf(name)
	_, up := step.Times(page)
	s.focus = (s.focus + panes + pane(step.X+map[string]int{"tab": 1, "shift-tab": -1}[name])) % panes
	s.move(map[string]int{"pgup": -page, "pgdn": page, "home": -far, "g": -far, "end": far, "G": far}[name] - up)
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
