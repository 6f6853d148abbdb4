package model

import (
	"cmp"
	"slices"

	"fulcrum/model/dialog"
	"fulcrum/model/ui"
)

// showHelp lists the actions that apply now, in sections, and runs the chosen one. A search finds those of the
// other screens too.
func (m *Model) showHelp() {
	p := &dialog.Picker{Title: "Actions on " + m.screens.Current.Active().Title(), Search: dialog.SearchField()}
	active := m.keymap.Active()
	listed := map[ui.ActionID]bool{ui.ActHelp: true}
	list := func(id ui.ActionID, section string) {
		if a := ui.Named(active, id); a != nil && !listed[id] {
			listed[id] = true
			option := m.helpOption(a)
			option.Section = cmp.Or(section, a.Section, "General")
			p.Add(option)
		}
	}
	for _, hint := range m.hinted[:min(len(m.hinted), maxMainActions)] {
		if hint.ID != ui.ActQuit {
			list(hint.ID, "Main actions")
		}
	}
	// Each section is kept together, and those that change points come first.
	sections := []string{"Lesson", "Points"}
	for _, a := range active {
		if a.Section != "" && !slices.Contains(sections, a.Section) {
			sections = append(sections, a.Section)
		}
	}
	for _, section := range append(sections, "") {
		for _, a := range active {
			if a.Section == section && a.Applies() {
				list(a.ID, "")
			}
		}
	}
	if !m.class.Following() {
		p.Add(m.optionsElsewhere()...)
	}
	m.host.Show(p)
}

// maxMainActions is how many of the footer's hints lead the list.
const maxMainActions = 7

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

// optionsElsewhere is the actions of the other screens. Picking one goes there first.
func (m *Model) optionsElsewhere() (options []dialog.Option) {
	set := m.screens.Current
	for tab, actions := range set.ActionsByScreen() {
		there := set.All()[tab]
		for i := range actions {
			a := &actions[i]
			if tab == set.Tab() || a.Steer != nil || !a.Applies() {
				continue
			}
			option := m.helpOption(a)
			option.Tag, option.Note, option.SearchOnly = "", "on "+there.Title(), true
			option.Pick = func() {
				m.runAction(ui.ActionID(ui.IDOf(there)))
				if set.Tab() == tab { // a teacher may be keeping the class on one screen
					m.compose()
					m.runAction(a.ID)
				}
			}
			options = append(options, option)
		}
	}
	return options
}
