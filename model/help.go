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
	ui.ActPredict, ui.ActOpen, ui.ActColumns, ui.ActReport, ui.ActSave, ui.ActionID(ui.Lessons),
}

// maxEveryday and the glossary leave room at 80×24 for the next heading. The footer's first hints lead them.
const maxEveryday, leadingHints = 14, 3

// showHelp lists the actions that apply now, and runs the chosen one. A search finds those of the other screens
// too, and the terms of the glossary.
func (m *Model) showHelp() {
	p := &dialog.Picker{Title: "Help", Search: dialog.NewField("Action or term", "")}
	active := m.keymap.Active()
	listed := map[ui.ActionID]bool{ui.ActHelp: true}
	list := func(id ui.ActionID, section string) {
		if a := ui.Named(active, id); a != nil && !listed[id] {
			listed[id] = true
			option := m.helpOption(a)
			option.Section = section
			p.Add(option)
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
	p.Options = slices.Concat(m.termOptions(true), p.Options, m.optionsElsewhere())
	m.host.Show(p)
}

func (m *Model) helpOption(a *ui.Action) dialog.Option {
	pick := func() { m.keymap.Perform(a, ui.Step{}) }
	if a.Steer != nil {
		pick = func() {
			m.host.Say("Use the arrow keys or h j k l. For big steps, use Shift with the arrows, or H J K L.")
		}
	}
	return dialog.Option{
		Tag: a.KeyName(), Text: a.Help, Dim: m.keymap.whyNot(a) != "",
		Keywords: string(a.ID) + ", " + searchTerms[a.ID], Pick: pick,
	}
}

// optionsElsewhere is the actions of the other screens, for a search to find.
func (m *Model) optionsElsewhere() (options []dialog.Option) {
	for tab, a := range m.actionsElsewhere {
		options = append(options, m.optionOn(tab, a))
	}
	return options
}

// actionsElsewhere yields the other screens' actions, each with its tab. A follower has none.
func (m *Model) actionsElsewhere(yield func(int, *ui.Action) bool) {
	set := m.screens.Current
	for tab, actions := range set.ActionsByScreen() {
		for i := range actions {
			a := &actions[i]
			if !m.class.Following() && tab != set.Tab() && a.Steer == nil && a.Applies() && !yield(tab, a) {
				return
			}
		}
	}
}

// optionOn is an action of another screen. Picking it goes there first.
func (m *Model) optionOn(tab int, a *ui.Action) dialog.Option {
	set, option := m.screens.Current, m.helpOption(a)
	there := set.All()[tab]
	option.Tag, option.Note, option.SearchOnly = "", "on "+there.Title(), true
	option.Pick = func() {
		m.runAction(ui.ActionID(ui.IDOf(there)))
		if set.Tab() == tab { // a teacher may be keeping the class on one screen
			m.compose()
			m.runAction(a.ID)
		}
	}
	return option
}
