package ui

import "cmp"

// Hint puts an action in the footer, if it applies and is available. The zero Hint shows nothing.
// A screen lists the arrows, then Enter, then the rest by importance, since the footer is cut at the right.
type Hint struct {
	ID    ActionID
	Label string
	keys  string // in place of the action's main key
}

// As is the hint that shows the action with a label.
func (id ActionID) As(label string) Hint { return Hint{ID: id, Label: label} }

// Across is the hint for what left and right do in a steered action.
func (id ActionID) Across(label string) Hint { return Hint{id, label, "←→"} }

// UpDown is the hint for what up and down do in a steered action.
func (id ActionID) UpDown(label string) Hint { return Hint{id, label, "↑↓"} }

// LargeSteps is the hint for a steered action's large steps. It names the letters, since some terminals send no
// Shift-arrows.
func (id ActionID) LargeSteps() Hint { return Hint{id, "big steps", "H J K L"} }

// WithKeys is the hint for a run of actions, of which this is the first.
func (id ActionID) WithKeys(keys, label string) Hint { return Hint{id, label, keys} }

// KeyName is the key that the hint shows for its action.
func (h Hint) KeyName(a *Action) string { return cmp.Or(h.keys, a.KeyName()) }

// Either is one of two labels, as for a key that toggles.
func Either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
