package model

import (
	"cmp"
	"slices"

	"fulcrum/model/dialog"
	"fulcrum/model/ui"
)

// everyday is the actions that help opens on, where they apply.
var everyday = []ui.ActionID{
	ui.ActInfluential, ui.ActNext, ui.ActDrop, ui.ActPickUp, ui.ActAdd, ui.ActType, ui.ActUndo, "reset",
	ui.ActPredict, ui.ActOpen, ui.ActColumns, ui.ActReport, ui.ActSave, ui.Lessons,
}

// maxEveryday and the glossary leave room at 80×24 for the next heading. The footer's first hints lead them.
const maxEveryday, leadingHints = 14, 3

// showHelp lists the actions that apply now, and runs the chosen one. A search finds those of the other screens
// too, and the terms of the glossary.
func (m *Model) showHelp() {
	p := dialog.Choose(m.host, "Help", "")
	p.Search = dialog.NewField("Action or term", "")
	active := m.keymap.Active()
	listed := map[ui.ActionID]bool{ui.ActHelp: true}
	list := func(id ui.ActionID, section string) {
		if a := ui.Named(active, id); a != nil && !listed[id] {
			listed[id] = true
			m.addAction(&p.Options, a).Section = section
		}
	}
	var hinted []ui.ActionID
	for _, hint := range m.hinted {
		hinted = append(hinted, hint.ID)
	}
	for _, id := range slices.Insert(hinted, min(len(hinted), leadingHints), everyday...) {
		if len(p.Options) < maxEveryday {
			list(id, "Everyday")
		}
	}
	list(actGlossary, "Everyday")
	for _, first := range active { // each section is kept together
		for _, a := range active {
			if a.Section == first.Section && a.Applies() {
				list(a.ID, "More: "+cmp.Or(a.Section, "General"))
			}
		}
	}
	terms := m.termOptions()
	for _, term := range terms {
		term.Note, term.SearchOnly = "meaning", true
	}
	p.Options = append(terms, p.Options...)
	m.addActionsElsewhere(&p.Options, everyAction)
}

func (m *Model) addAction(options *dialog.Options, a *ui.Action) *dialog.Option {
	option := options.Add(a.KeyName(), a.Help, "", func() {
		if a.Steer == nil {
			m.keymap.Perform(a, ui.Step{})
		} else {
			m.host.Say("Use the arrow keys or h j k l. For big steps, use Shift with the arrows, or H J K L.")
		}
	})
	option.Dim, option.Keywords = m.keymap.whyNot(a) != "", string(a.ID)+", "+searchTerms[a.ID]
	return option
}

const everyAction ui.ActionID = "*"

// addActionsElsewhere adds the other screens' actions with an id, for a search to find. Picking one goes there first.
// A follower has none.
func (m *Model) addActionsElsewhere(options *dialog.Options, id ui.ActionID) {
	set := m.screens.Current
	for tab, there := range set.All() {
		for _, a := range set.ActionsByScreen()[tab] {
			if id != everyAction && id != a.ID || m.class.Following() || tab == set.Tab() || a.Steer != nil ||
				!a.Applies() {
				continue
			}
			option := m.addAction(options, &a)
			option.Tag, option.Note, option.SearchOnly = "", "on "+there.Title(), true
			option.Pick = func() {
				m.runAction(ui.IDOf(there))
				if set.Tab() == tab { // a teacher may be keeping the class on one screen
					m.compose()
					m.runAction(a.ID)
				}
			}
		}
	}
}
