package model

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/stats"
	"fulcrum/views"
)

func screenNames() []string {
	var names []string
	for _, s := range newScreens(nil) {
		names = append(names, s.title())
	}
	return names
}

// screenNamed is the place of a screen, or −1.
func screenNamed(name string) int {
	return slices.IndexFunc(screenNames(), func(title string) bool { return strings.EqualFold(title, name) })
}

func (m *Model) generalActions() []action {
	all := []action{
		{id: "open", keys: keys("o"), help: "Open a sample, a file or earlier work", run: m.showOpen, private: true},
		{id: "columns", keys: keys("c"), help: "Choose columns (x, y, label, group, size, control) or a sheet", run: m.showColumns, private: true},
		{id: "predict", keys: keys("p"), help: "Predict y at any x, with intervals", run: m.askPrediction, private: true},
		{id: "save", keys: keys("s"), help: "Save the data, the report or a figure", run: m.showSave, whyNot: m.whyNoFiles, private: true},
		{id: "resume", keys: keys("ctrl+o"), help: "Bring back earlier edits to these data", run: m.resume, private: true},
		{id: "about", keys: keys("I"), help: "Say what was read, and credit the data", run: m.showAbout, private: true},
	}
	for i, name := range screenNames() {
		all = append(all, action{id: strings.ToLower(name), keys: keys(strconv.Itoa(i + 1)), help: "Go to " + name, run: func() { m.active = i }})
	}
	return append(all, m.leavingActions()...)
}

func (m *Model) leavingActions() []action {
	return []action{
		{id: "help", keys: keys("?"), help: "List and search every action", run: m.showHelp, private: true},
		{id: "quit", keys: keys("q", "ctrl+c"), help: "Quit", run: m.quit, private: true},
	}
}

func (m *Model) presentActions() []action {
	toggle := func(flag func() *bool, what string) func() {
		return func() {
			if *flag() = !*flag(); *flag() {
				m.say(fmt.Sprintf("Hiding the %s on Explore. The same key reveals.", what))
			}
		}
	}
	return []action{
		{id: "present", keys: keys("P"), help: "Present: large figures, heavy marks, the last key", holds: true, private: true,
			run: func() { m.theme = m.theme.Presenting(!m.theme.Present) }},
		{id: "hide-numbers", keys: keys("#"), help: "Hide or reveal the numbers", run: toggle(func() *bool { return &m.hidden.numbers }, "numbers"), holds: true},
		{id: "hide-line", keys: keys("/"), help: "Hide or reveal the line", run: toggle(func() *bool { return &m.hidden.line }, "line"), holds: true},
		{id: "hide-points", keys: keys("."), help: "Hide or reveal the points", run: toggle(func() *bool { return &m.hidden.points }, "points"), holds: true},
	}
}

func (m *Model) quit() {
	m.settle()
	// Asking twice, with Ctrl-C, is a yes.
	if _, asking := m.dialog.(*quitDialog); asking || m.page.TooSmall() && m.dialog != nil {
		m.send(tea.Quit)
		return
	}
	if bar, waiting := m.dialog.(*progressBar); waiting && bar.title == saving { // the user must hear that it was not saved
		m.closeDialog()
		return
	}
	unkept, err := m.keepNow()
	if err == nil {
		if !m.askToEndClass() {
			m.send(tea.Quit)
		}
		return
	}
	m.closeDialog()
	choices := []option{{Choice: views.Choice{Text: "Stay"}}, {Choice: views.Choice{Text: "Quit and lose the edits"}, pick: func() { m.send(tea.Quit) }}}
	if m.Files != nil {
		choices = append(choices, option{Choice: views.Choice{Text: "Save to a file first"}, pick: func() { m.open(unkept); m.showSave() }})
	}
	why := fmt.Sprintf("Your edits to %s could not be kept. %s", unkept.Source().Name, format.Sentence(format.Clean(err.Error())))
	m.dialog = &quitDialog{&picker{m: m, title: "Quit?", intro: why, options: choices}}
}

type quitDialog struct{ *picker }

// prediction is at the chosen x; ok is false if none is chosen, or it has no logarithm.
func (m *Model) prediction(in *stats.Inference) (p stats.Prediction, ok bool) {
	if m.predict == nil || math.IsNaN(m.study.PlottedX(*m.predict)) {
		return p, false
	}
	return in.Predict(m.study.PlottedX(*m.predict)), true
}

func (m *Model) askPrediction() {
	column := m.study.Column(m.study.Analysis.X)
	f := &form{m: m, title: "Predict " + m.study.Y.Name, intro: "Leave it empty to stop predicting.", early: true}
	var text string
	if m.predict != nil {
		text = table.FormatValue(column.Kind, *m.predict)
	} else {
		f.intro = ""
	}
	f.addField("at "+format.Name(column.Name), text)
	f.addField("confidence level", format.Datum(m.Level))
	f.submit = func(typed []string) error {
		level, err := study.ParseLevel(typed[1])
		if err != nil {
			return fieldError{1, err}
		}
		if m.Level = level; strings.TrimSpace(typed[0]) == "" {
			m.predict = nil
			return nil
		}
		x, err := table.ParseValue(column.Kind, typed[0])
		if err == nil && math.IsNaN(m.study.PlottedX(x)) {
			err = errors.New("only a positive value has a logarithm")
		}
		if err != nil {
			return fieldError{0, err}
		}
		if m.predict = &x; m.active != compareTab {
			m.active = exploreTab
			m.choose()
		}
		return nil
	}
	m.dialog = f
}

func (m *Model) showAbout() {
	s := m.study
	items := []views.Item{}
	for _, note := range s.Provenance() {
		items = append(items, views.Text{Text: note})
	}
	m.dialog = &notes{m: m, title: s.Source.Title(), items: items}
}
