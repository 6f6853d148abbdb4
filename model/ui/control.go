package ui

import (
	"fmt"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/views"
)

// Control is a setting that steps through a list of values.
type Control struct {
	Label   string
	At      *int
	Count   int
	Show    func(i int) string
	Changed func() // may be nil
}

// Among is a control over a list.
func Among[T any](label string, at *int, values []T, show func(T) string) Control {
	return Control{Label: label, At: at, Count: len(values), Show: func(i int) string { return show(values[i]) }}
}

// Words is a control over a list of words.
func Words(label string, at *int, words ...string) Control {
	return Among(label, at, words, func(word string) string { return word })
}

// Then adds something to do after each change.
func (c Control) Then(changed func()) Control {
	c.Changed = changed
	return c
}

func (c Control) set(i int) {
	i = max(0, min(i, c.Count-1))
	if i == *c.At {
		return
	}
	*c.At = i
	if c.Changed != nil {
		c.Changed()
	}
}

// SetTo turns the control to the value that reads as given, or is the same number.
func (c Control) SetTo(value string) error {
	number, notNumber := strconv.ParseFloat(value, 64)
	for i := range c.Count {
		shown := c.Show(i)
		v, err := strconv.ParseFloat(shown, 64)
		if shown == value || err == nil && notNumber == nil && v == number {
			c.set(i)
			return nil
		}
	}
	return fmt.Errorf("%s cannot be set to %s; its values are %s, %s and so on to %s",
		c.Label, value, c.Show(0), c.Show(min(1, c.Count-1)), c.Show(c.Count-1))
}

// ControlRow is the focus among a screen's controls.
type ControlRow struct {
	Focus int `cbor:"focus"`
}

// Steer changes the setting in focus by left and right, and the focus by up and down.
func (r *ControlRow) Steer(s Step, all []Control) {
	if len(all) == 0 {
		return
	}
	r.Focus = (min(r.Focus, len(all)-1) - s.Y + len(all)) % len(all)
	by, _ := s.Times(5)
	all[r.Focus].set(*all[r.Focus].At + by)
}

// Declare lets the arrow keys work a screen's controls.
func (r *ControlRow) Declare(menu Menu, screen Controlled) {
	menu.Arrows(ActAdjust, "Left and right change a setting; up and down choose which",
		func(s Step) { r.Steer(s, screen.Controls()) })
}

// Compose lays the controls out in a row. A click on either end of one turns it, as does the wheel.
func (r *ControlRow) Compose(l *Layer, box views.Rect, all []Control) {
	r.Focus = max(0, min(r.Focus, len(all)-1))
	row := views.Controls{Box: box, Focus: r.Focus}
	for _, c := range all {
		row.All = append(row.All, views.Control{Label: c.Label, Value: c.Show(min(*c.At, c.Count-1))})
	}
	l.Add(row)
	l.OnMouse(func(e tea.MouseEvent) {
		index, side, over := row.At(l.Theme, e.X, e.Y)
		by := Wheel(e)
		if IsClick(e) && index == r.Focus {
			by = side
		}
		if over && (IsClick(e) || by != 0) {
			r.Focus = index
			all[index].set(*all[index].At + by)
		}
	})
}

// ControlHints says what the arrows do to some controls.
func ControlHints(all []Control) []Hint {
	hints := []Hint{ActAdjust.Across("change"), ActAdjust.UpDown("setting")}
	return hints[:min(len(all), len(hints))]
}
