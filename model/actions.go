package model

import (
	"strconv"

	"fulcrum/internal/explain/provenance"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

func (m *Model) dataActions(menu ui.Menu) {
	menu.Private().Add(ui.ActPredict, "p", "Predict y at any x, with intervals", m.askPrediction)
	menu.Private().Add(ui.ActAbout, "I", "See or change how the file was read, or the data's source", m.showAbout)
}

func (m *Model) screenActions(menu ui.Menu) {
	for i, s := range m.screens.Current.All() {
		id := ui.IDOf(s)
		menu.Add(id, strconv.Itoa(i+1), "Go to "+s.Title(), func() { m.screens.Current.GoTo(id) })
	}
}

// constantActions apply even while following the teacher.
func (m *Model) constantActions(menu ui.Menu) {
	menu = menu.Private()
	menu.Add(ui.ActHelp, "?", "Search the actions and the glossary", m.showHelp)
	menu.Add(actGlossary, "", "Glossary: what each term means, in these data", m.showGlossary)
	menu.Add("looks", "", "Looks: font, colours, dark or light theme, and motion", m.looks.Ask)
	menu.Add(ui.ActQuit, "q ctrl-c", "Quit", m.quit)
}

func (m *Model) presenterActions(menu ui.Menu) {
	menu = menu.InGesture()
	menu.Private().Add("present", "P", "Present: large figures, heavy marks, the last key", m.host.TogglePresenting)
	hide := func(what, key string, flag func(*workbench.Hidden) *bool) {
		menu.Add(ui.ActionID("hide-"+what), key, "Hide or reveal the "+what, func() {
			hidden := flag(&m.screens.Bench().Hidden)
			*hidden = !*hidden
			if *hidden {
				m.host.Sayf("Hiding the %s on Explore. The same key reveals.", what)
			}
		})
	}
	hide("numbers", "#", func(h *workbench.Hidden) *bool { return &h.Numbers })
	hide("line", "/", func(h *workbench.Hidden) *bool { return &h.Line })
	hide("points", ".", func(h *workbench.Hidden) *bool { return &h.Points })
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
	case m.library.Saving(): // the user must hear that it was not saved
		m.host.Cancel()
	default:
		m.library.KeepThen(m.quitOrAsk)
	}
}

// quitOrAsk quits, unless the edits or the class raise a question.
func (m *Model) quitOrAsk() {
	if m.library.AskBeforeLosing(m.exit) || m.class.AskBeforeEnding(m.exit) {
		m.quitQuestion = m.host.Dialog
	} else {
		m.exit()
	}
}
