package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/views"
)

// Step is an arrow key: one of X and Y is ±1, and Y is up.
type Step struct {
	X, Y  int
	Large bool
}

// Times scales a large step.
func (s Step) Times(large int) (x, y int) {
	if s.Large {
		return s.X * large, s.Y * large
	}
	return s.X, s.Y
}

// StepOf reads an arrow key, or one of h j k l, by its [KeyName]. Shift makes the step large.
func StepOf(key string) (Step, bool) {
	plain := strings.ToLower(strings.TrimPrefix(key, "shift-"))
	large := plain != key
	switch plain {
	case "left", "h":
		return Step{-1, 0, large}, true
	case "down", "j":
		return Step{0, -1, large}, true
	case "up", "k":
		return Step{0, 1, large}, true
	case "right", "l":
		return Step{1, 0, large}, true
	}
	return Step{}, false
}

// IsClick reports whether the left button has gone down.
func IsClick(e tea.MouseEvent) bool {
	return e.Action == tea.MouseActionPress && e.Button == tea.MouseButtonLeft
}

// Wheel is +1 for a notch away from the user, −1 for one toward, and else 0.
func Wheel(e tea.MouseEvent) int {
	switch e.Button {
	case tea.MouseButtonWheelUp:
		return 1
	case tea.MouseButtonWheelDown:
		return -1
	}
	return 0
}

// BoxAt is the index of the box under the mouse, or −1.
func BoxAt(boxes []views.Rect, e tea.MouseEvent) int {
	return slices.IndexFunc(boxes, func(r views.Rect) bool { return r.Holds(e.X, e.Y) })
}

// Scroller counts the lines of a panel that are hidden above.
type Scroller int

// Steer scrolls by an arrow key.
func (s *Scroller) Steer(by Step) {
	_, up := by.Times(10)
	*s -= Scroller(up)
}
