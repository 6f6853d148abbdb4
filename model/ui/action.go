package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// ActionID names an action. Lessons use it, so it must not change once released.
type ActionID string

// Action is one thing that a user can do. Dispatch, the footer, help, lessons
// and docs/keys.md all derive from it.
type Action struct {
	ID   ActionID
	Keys []string // by [KeyName], the main one first; none for an action that is run from help
	Help string
	// Section heads it in help; "" for the general section.
	Section string

	// An action has Run, or else Steer and takes the arrow keys.
	Run   func()
	Steer func(Step)

	// Applies says whether the action takes its keys now; if not, they fall to the next action.
	Applies func() bool
	// WhyNot says why the action is unavailable; "" if it is available.
	WhyNot func() string
	// KeepsGesture lets a move or a box go on. Any other action first completes it.
	KeepsGesture bool
	// Private is set when a lesson may not run the action.
	Private bool
}

// Menu is where actions are declared. Its other methods give a menu whose actions all have something in common:
//
//	holding := menu.When(e.isHolding).InGesture()
//	holding.Add("put-down", "enter", "Put the held point down", e.putDown)
type Menu struct {
	all  *[]Action
	next Action
}

// Declare lists the actions that some functions add, under a heading in help.
func Declare(section string, adders ...func(Menu)) (all []Action) {
	always := Action{Section: section, Applies: func() bool { return true }, WhyNot: func() string { return "" }}
	for _, add := range adders {
		add(Menu{&all, always})
	}
	return all
}

// Add declares an action. Its keys have spaces between them.
func (m Menu) Add(id ActionID, keys, help string, run func()) {
	m.next.ID, m.next.Keys, m.next.Help, m.next.Run = id, strings.Fields(keys), help, run
	*m.all = append(*m.all, m.next)
}

// Arrows declares an action that takes the arrow keys.
func (m Menu) Arrows(id ActionID, help string, steer func(Step)) {
	m.next.Steer = steer
	m.Add(id, "", help, nil)
}

// When is for actions that apply only at times.
func (m Menu) When(applies func() bool) Menu {
	m.next.Applies = applies
	return m
}

// Unless is for actions that may be unavailable, and then say why.
func (m Menu) Unless(whyNot func() string) Menu {
	m.next.WhyNot = whyNot
	return m
}

// InGesture is for actions that let a move or a box go on.
func (m Menu) InGesture() Menu {
	m.next.KeepsGesture = true
	return m
}

// Private is for actions that a lesson may not run.
func (m Menu) Private() Menu {
	m.next.Private = true
	return m
}

// Toggle is a Run that flips a flag.
func Toggle(flag *bool) func() { return func() { *flag = !*flag } }

// KeyName is the action's main key, as the user reads it.
func (a *Action) KeyName() string {
	switch {
	case a.Steer != nil:
		return "arrows"
	case len(a.Keys) == 0:
		return ""
	}
	return a.Keys[0]
}

var keySpellings = strings.NewReplacer(" ", "space", "ctrl+", "ctrl-", "shift+", "shift-", "pgdown", "pgdn")

// KeyName is a key as the user reads it.
func KeyName(key tea.KeyMsg) string { return keySpellings.Replace(key.String()) }

func find(actions []Action, match func(*Action) bool) *Action {
	for i := range actions {
		if a := &actions[i]; match(a) && a.Applies() {
			return a
		}
	}
	return nil
}

// Named is the first action with an id that applies, or nil.
func Named(actions []Action, id ActionID) *Action {
	return find(actions, func(a *Action) bool { return a.ID == id })
}

// Keyed is the first action with a key that applies, or nil.
func Keyed(actions []Action, key string) *Action {
	_, steers := StepOf(key)
	return find(actions, func(a *Action) bool { return a.Steer != nil && steers || slices.Contains(a.Keys, key) })
}
