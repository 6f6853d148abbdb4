package ui

import (
	"slices"
	"strings"
)

// ActionID names an action. Lessons use it, so it must not change once released.
type ActionID string

// Action is one thing that a user can do. Dispatch, the footer, help, lessons
// and docs/keys.md all derive from it.
type Action struct {
	ID   ActionID
	Keys []string // as Bubble Tea names them; none for an action that is run from help
	Help string
	// Section heads it in help; "" for the general section.
	Section string
	// An action has Run, or else Steer and takes the arrow keys.
	Run   func()
	Steer func(Step)
	// When says whether the action applies now; if not, its keys fall to the next action.
	When func() bool
	// WhyNot says why the action is unavailable; "" if it is available.
	WhyNot func() string
	// KeepsGesture lets a move or a box go on. Any other action first completes it.
	KeepsGesture bool
	// Private is set when a lesson may not run the action.
	Private bool
}

// Keys lists an action's keys, the main one first.
func Keys(names ...string) []string { return names }

// Toggle is a Run that flips a flag.
func Toggle(flag *bool) func() { return func() { *flag = !*flag } }

// Private marks actions as ones that a lesson may not run.
func Private(actions ...Action) []Action {
	for i := range actions {
		actions[i].Private = true
	}
	return actions
}

// InSection puts actions under a heading in help.
func InSection(heading string, actions ...Action) []Action {
	for i := range actions {
		actions[i].Section = heading
	}
	return actions
}

// Applies reports whether the action takes its keys now.
func (a *Action) Applies() bool { return a.When == nil || a.When() }

// Unavailable says why the action cannot be run; "" if it can.
func (a *Action) Unavailable() string {
	if a.WhyNot == nil {
		return ""
	}
	return a.WhyNot()
}

// Takes reports whether a key is one of the action's.
func (a *Action) Takes(key string) bool {
	_, steers := StepOf(key)
	return a.Steer != nil && steers || slices.Contains(a.Keys, key)
}

// KeyName is the action's main key, as the user reads it.
func (a *Action) KeyName() string {
	switch {
	case a.Steer != nil:
		return "arrows"
	case len(a.Keys) == 0:
		return ""
	}
	return KeyName(a.Keys[0])
}

var keySpellings = strings.NewReplacer(" ", "space", "ctrl+", "ctrl-", "shift+", "shift-", "pgdown", "pgdn")

// KeyName turns Bubble Tea's name for a key into the one that the user reads.
func KeyName(key string) string { return keySpellings.Replace(key) }

// Find is the first action that matches and applies, or nil.
func Find(actions []Action, match func(*Action) bool) *Action {
	for i := range actions {
		if a := &actions[i]; match(a) && a.Applies() {
			return a
		}
	}
	return nil
}

// Named is the first action with an id that applies, or nil.
func Named(actions []Action, id ActionID) *Action {
	return Find(actions, func(a *Action) bool { return a.ID == id })
}
