package model

import (
	"cmp"
	"slices"

	"fulcrum/model/ui"
)

// keymap knows which actions are in force, and runs them.
type keymap struct {
	*Model
	general, inLesson, following, onPlot []ui.Action
}

func (k *keymap) declare() {
	k.general = slices.Concat(ui.Declare("Data and files", k.library.Actions, k.columns.Actions, k.dataActions),
		ui.Declare("Screens", k.screenActions), ui.Declare("", k.constantActions),
		ui.Declare("Presenting", k.presenterActions), ui.Declare("Class", k.class.Actions))
	k.onPlot, k.inLesson = ui.Declare("Class", k.class.PlotActions), ui.Declare("Lesson", k.tutor.Actions)
	k.following = ui.Declare("", k.class.FollowingActions, k.constantActions)
}

// Active lists what can be done now; an earlier action takes a key from a later one.
func (k *keymap) Active() []ui.Action { return slices.Concat(k.activeLists()...) }

func (k *keymap) activeLists() [][]ui.Action {
	if k.class.Following() {
		return [][]ui.Action{k.following}
	}
	ofScreen, onPoints := k.screens.Current.Actions()
	return [][]ui.Action{ui.Either(k.tutor.InLesson(), k.inLesson, nil), k.onPlot, ofScreen, onPoints, k.general}
}

// Every lists the active actions, and then those of all screens.
func (k *keymap) Every() []ui.Action {
	return slices.Concat(k.Active(), slices.Concat(k.screens.Current.ActionsByScreen()...))
}

// keyFor is called several times for each page, so it copies no action.
func (k *keymap) keyFor(id ui.ActionID) string {
	for _, actions := range slices.Concat(k.activeLists(), [][]ui.Action{k.general},
		k.screens.Current.ActionsByScreen()) {
		for i := range actions {
			if actions[i].ID == id {
				return actions[i].KeyName()
			}
		}
	}
	return ""
}

// whyNot says why an action cannot be run now; "" if it can.
func (k *keymap) whyNot(a *ui.Action) string {
	return cmp.Or(k.class.WhyNot(a.ID), k.tutor.WhyNot(a.ID), a.WhyNot())
}

// Perform runs an action, or says why it cannot.
func (k *keymap) Perform(a *ui.Action, step ui.Step) {
	if !a.KeepsGesture && !k.class.Following() {
		k.screens.Current.EndGesture()
	}
	switch {
	case k.host.Refuse(k.whyNot(a)):
	case a.Steer != nil:
		a.Steer(step)
	default:
		a.Run()
	}
	k.tutor.Record(a.ID)
	k.screens.Bench().Refresh()
}
