package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/views"
)

// Layer is some widgets, and what the mouse does to them. It is made afresh for each page, so an event is always
// tested against what the user sees.
type Layer struct {
	Theme   *views.Theme
	Widgets []views.Widget
	mice    []func(tea.MouseEvent)
}

// Add appends widgets, which are drawn in order.
func (l *Layer) Add(widgets ...views.Widget) { l.Widgets = append(l.Widgets, widgets...) }

// Notice fills an area with a sentence.
func (l *Layer) Notice(area views.Rect, text string) { l.Add(views.Notice(area, text)) }

// OnMouse asks for every event.
func (l *Layer) OnMouse(take func(tea.MouseEvent)) { l.mice = append(l.mice, take) }

// OnClick asks for the presses of the left button within a box.
func (l *Layer) OnClick(box views.Rect, click func(x, y int)) {
	l.OnMouse(func(e tea.MouseEvent) {
		if IsClick(e) && box.Holds(e.X, e.Y) {
			click(e.X, e.Y)
		}
	})
}

// OnWheel takes each notch of the wheel for an arrow up or down.
func (l *Layer) OnWheel(steer func(Step)) {
	l.OnMouse(func(e tea.MouseEvent) {
		if Wheel(e) != 0 {
			steer(Step{Y: Wheel(e)})
		}
	})
}

// Mouse gives an event to all that asked for it.
func (l *Layer) Mouse(e tea.MouseEvent) {
	for _, take := range l.mice {
		take(e)
	}
}

// AddList adds a list, and tells of the choice that is clicked.
func (l *Layer) AddList(list *views.List, click func(index int)) {
	l.Add(list)
	l.OnMouse(func(e tea.MouseEvent) {
		if index, ok := list.ChoiceAt(l.Theme, e.X, e.Y); ok && IsClick(e) {
			click(index)
		}
	})
}

// AddScrolled adds a panel, scrolled no further than its end.
func (l *Layer) AddScrolled(p *views.Panel, s *Scroller) {
	*s = max(0, min(*s, Scroller(p.Height(l.Theme)-p.Box.H)))
	p.Scroll, p.More = int(*s), "↓ more"
	l.Add(p)
}
