package model

import (
	"slices"

	"fulcrum/model/dialog"
	"fulcrum/model/ui"
)

// editingActions come early in help, after those in the footer.
var editingActions = []ui.ActionID{ui.ActDrop, ui.ActUndo, ui.ActRedo, ui.ActReset, ui.ActDelete, ui.ActPickUp, ui.ActType}

// showHelp lists every action that applies now, and runs the chosen one.
func (m *Model) showHelp() {
	rank := func(a ui.Action) int {
		switch {
		case slices.ContainsFunc(m.hinted, func(h ui.Hint) bool { return h.ID == a.ID }):
			return 0
		case slices.Contains(editingActions, a.ID):
			return 1
		}
		return 2
	}
	p := &dialog.Picker{Title: "Actions on " + m.screens.Current.Active().Title(), Search: dialog.SearchField()}
	actions := m.keymap.Active()
	for _, a := range slices.SortedStableFunc(slices.Values(actions), func(a, b ui.Action) int { return rank(a) - rank(b) }) {
		if !a.Applies() || a.ID == ui.ActHelp || ui.Named(actions, a.ID).Help != a.Help { // the last is overridden by the screen
			continue
		}
		pick := func() { m.keymap.Perform(&a, ui.Step{}) }
		if a.Steer != nil {
			pick = func() { m.host.Say("Use the arrow keys or h j k l, with Shift for large steps.") }
		}
		p.Add(dialog.Option{Tag: a.KeyName(), Text: a.Help, Dim: m.keymap.whyNot(&a) != "", Keywords: string(a.ID), Pick: pick})
	}
	m.host.Show(p)
}
