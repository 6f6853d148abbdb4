package model

import (
	"fmt"
	"slices"
	"strconv"

	"fulcrum/internal/explain/provenance"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

// generalActions apply on every screen.
func (m *Model) generalActions() []ui.Action {
	all := append(slices.Concat(m.library.Actions(), m.columns.Actions()),
		ui.Action{ID: ui.ActPredict, Keys: ui.Keys("p"), Help: "Predict y at any x, with intervals",
			Run: m.askPrediction, Private: true},
		ui.Action{
			ID: ui.ActAbout, Keys: ui.Keys("I"), Help: "See or change how the file was read, or the data's source",
			Run: m.showAbout, Private: true,
		},
	)
	all = ui.InSection("Data and files", all...)
	for i, s := range m.screens.Current.All() {
		id := ui.IDOf(s)
		all = append(all, ui.Action{
			ID: ui.ActionID(id), Keys: ui.Keys(strconv.Itoa(i + 1)), Help: "Go to " + s.Title(), Section: "Screens",
			Run: func() { m.screens.Current.GoTo(id) },
		})
	}
	return slices.Concat(all, m.constantActions(), ui.InSection("Presenting", m.presenterActions()...))
}

// constantActions apply even while following the teacher.
func (m *Model) constantActions() []ui.Action {
	return []ui.Action{
		{ID: ui.ActHelp, Keys: ui.Keys("?"), Help: "Search the actions and the glossary",
			Run: m.showHelp, Private: true},
		{ID: actGlossary, Help: "Glossary: what each term means, in these data", Run: m.showGlossary, Private: true},
		m.looks.Action(),
		{ID: ui.ActQuit, Keys: ui.Keys("q", "ctrl+c"), Help: "Quit", Run: m.quit, Private: true},
	}
}

func (m *Model) presenterActions() []ui.Action {
	hide := func(what, key string, flag func(*workbench.Hidden) *bool) ui.Action {
		toggle := func() {
			hidden := flag(&m.screens.Bench().Hidden)
			*hidden = !*hidden
			if *hidden {
				m.host.Say(fmt.Sprintf("Hiding the %s on Explore. The same key reveals.", what))
			}
		}
		return ui.Action{
			ID: ui.ActionID("hide-" + what), Keys: ui.Keys(key), Help: "Hide or reveal the " + what,
			Run: toggle, KeepsGesture: true,
		}
	}
	present := func() { m.host.Theme = m.host.Theme.Presenting(!m.host.Theme.Present) }
	return []ui.Action{
		{
			ID: "present", Keys: ui.Keys("P"), Help: "Present: large figures, heavy marks, the last key",
			Run: present, KeepsGesture: true, Private: true,
		},
		hide("numbers", "#", func(h *workbench.Hidden) *bool { return &h.Numbers }),
		hide("line", "/", func(h *workbench.Hidden) *bool { return &h.Line }),
		hide("points", ".", func(h *workbench.Hidden) *bool { return &h.Points }),
	}
}

// askPrediction then goes to Explore, unless the screen on show draws predictions too.
func (m *Model) askPrediction() {
	set := m.screens.Current
	set.Bench.AskPrediction(func() {
		if !set.On(ui.Compare) {
			set.GoTo(ui.Explore)
			set.Bench.Select()
		}
	})
}

func (m *Model) showAbout() {
	if m.library.ShowReading() {
		return
	}
	s := m.screens.Bench().Study
	m.host.Show(&dialog.Notes{Title: s.Source.Title(), Paragraphs: provenance.Notes(s)})
}

func (m *Model) quit() {
	m.screens.Current.EndGesture()
	asking := m.quitQuestion != nil && m.host.Dialog == m.quitQuestion
	switch {
	case asking, m.library.AbandonKeeping(), m.page.TooSmall() && m.host.Dialog != nil: // a second Ctrl-C is a yes
		m.exit()
		return
	case m.library.Saving(): // the user must hear that it was not saved
		m.host.CancelDialog()
		return
	}
	m.library.KeepThen(m.exit, m.quitOrAsk)
}

// quitOrAsk quits, unless the edits or the class raise a question.
func (m *Model) quitOrAsk(aboutEdits *dialog.Picker) {
	m.quitQuestion = aboutEdits
	if m.quitQuestion == nil {
		m.quitQuestion = m.class.QuitQuestion(m.exit)
	}
	if m.quitQuestion == nil {
		m.exit()
		return
	}
	m.host.CancelDialog()
	m.host.Show(m.quitQuestion)
}
