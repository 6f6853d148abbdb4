package model

import (
	"fmt"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
	"fulcrum/views"
)

// control is a setting that steps through a list of values.
type control struct {
	label   string
	at      *int
	count   int
	show    func(i int) string
	changed func() // may be nil
}

func (c control) set(i int) {
	if i = max(0, min(i, c.count-1)); i != *c.at {
		if *c.at = i; c.changed != nil {
			c.changed()
		}
	}
}

// among is a control over a list.
func among[T any](label string, at *int, values []T, show func(T) string) control {
	return control{label: label, at: at, count: len(values), show: func(i int) string { return show(values[i]) }}
}

func (c control) then(changed func()) control {
	c.changed = changed
	return c
}

func twoDecimals(v float64) string { return format.Decimals(v, 2) }

// sizes is the sample sizes up to the user's limit.
func (m *Model) sizes(all ...int) []int {
	return slices.DeleteFunc(all, func(n int) bool { return m.Limits.People > 0 && n > m.Limits.People })
}

// controlled is a screen with controls.
type controlled interface{ controls() []control }

// controlRow is the focus among a screen's controls.
type controlRow struct {
	focus int
	drawn views.Controls
}

func (r *controlRow) action(screen controlled) action {
	return action{id: "adjust", help: "Left and right change a setting; up and down choose which", steer: func(s step) {
		all := screen.controls()
		if len(all) == 0 {
			return
		}
		r.focus = (min(r.focus, len(all)-1) - s.y + len(all)) % len(all)
		by, _ := s.times(5)
		all[r.focus].set(*all[r.focus].at + by)
	}}
}

func (r *controlRow) compose(box views.Rect, all []control) views.Widget {
	r.focus = max(0, min(r.focus, len(all)-1))
	r.drawn = views.Controls{Box: box, Focus: r.focus}
	for _, c := range all {
		r.drawn.All = append(r.drawn.All, views.Control{Label: c.label, Value: c.show(min(*c.at, c.count-1))})
	}
	return r.drawn
}

// mouse turns a control with a click on either end of it, or with the wheel.
func (r *controlRow) mouse(t *views.Theme, e tea.MouseEvent, all []control) {
	index, side, over := r.drawn.At(t, e.X, e.Y)
	if !over || index >= len(all) {
		return
	}
	by := wheel(e)
	if isClick(e) && index == r.focus {
		by = side
	}
	if isClick(e) || by != 0 {
		r.focus = index
		all[index].set(*all[index].at + by)
	}
}

// setControl turns a control of the active screen to the value that reads as given.
func (m *Model) setControl(label, value string) error {
	var all []control
	if screen, ok := m.screen().(controlled); ok {
		all = screen.controls()
	}
	at := slices.IndexFunc(all, func(c control) bool { return c.label == label })
	if at < 0 {
		return fmt.Errorf("there is no setting named %q on this screen now", label)
	}
	number, notNumber := strconv.ParseFloat(value, 64)
	for i := range all[at].count {
		shown := all[at].show(i)
		if v, err := strconv.ParseFloat(shown, 64); shown == value || err == nil && notNumber == nil && v == number {
			all[at].set(i)
			return nil
		}
	}
	c := all[at]
	return fmt.Errorf("%s cannot be set to %s; its values are %s, %s and so on to %s", label, value, c.show(0), c.show(min(1, c.count-1)), c.show(c.count-1))
}
