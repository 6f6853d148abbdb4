package model

import (
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
	"fulcrum/views"
)

// dialog takes the keyboard and mouse until it closes. Esc always closes it.
type dialog interface {
	compose(area views.Rect) ([]views.Widget, []views.Hint)
	press(tea.KeyMsg)
	mouse(tea.MouseEvent)
}

func (m *Model) closeDialog() {
	closed := m.dialog
	m.dialog = nil
	if c, ok := closed.(interface{ cancelled() }); ok {
		c.cancelled()
	}
}

// longestField bounds what can be typed or pasted into one field.
const longestField = 1000

// typeInto edits a field. Bubbles' text input is not used, because its Ctrl-V
// would read the server's clipboard for an SSH guest.
func typeInto(f *views.Field, key tea.KeyMsg) {
	fresh := f.Fresh
	f.Fresh = false
	switch key.Type {
	case tea.KeyRunes, tea.KeySpace:
		if fresh {
			f.Text, f.Caret = nil, 0
		}
		typed := key.Runes[:min(len(key.Runes), longestField-len(f.Text))]
		if key.Type == tea.KeySpace && len(f.Text) < longestField {
			typed = []rune{' '}
		}
		f.Text, f.Caret = slices.Concat(f.Text[:f.Caret], typed, f.Text[f.Caret:]), f.Caret+len(typed)
	case tea.KeyBackspace, tea.KeyCtrlH, tea.KeyCtrlU:
		from := max(0, f.Caret-1)
		if fresh || key.Type == tea.KeyCtrlU {
			from = 0
		}
		f.Text, f.Caret = slices.Concat(f.Text[:from], f.Text[f.Caret:]), from
	case tea.KeyDelete:
		f.Text = slices.Concat(f.Text[:f.Caret], f.Text[min(f.Caret+1, len(f.Text)):])
	case tea.KeyLeft:
		f.Caret = max(0, f.Caret-1)
	case tea.KeyRight:
		f.Caret = min(len(f.Text), f.Caret+1)
	case tea.KeyHome, tea.KeyCtrlA:
		f.Caret = 0
	case tea.KeyEnd, tea.KeyCtrlE:
		f.Caret = len(f.Text)
	}
}

// form is a few fields to fill in.
type form struct {
	m            *Model
	title, intro string
	fields       []views.Field
	focus        int
	// early lets Enter submit from any field; otherwise it first moves on to the last.
	early bool
	// submit acts on the fields. An error keeps the form open.
	submit  func(typed []string) error
	problem string
}

// fieldError is a mistake in one field of a form.
type fieldError struct {
	field int
	error
}

func (f *form) addField(label, text string) {
	runes := []rune(text)
	f.fields = append(f.fields, views.Field{Label: label + ":", Text: runes, Caret: len(runes), Fresh: true})
}

func (f *form) compose(area views.Rect) ([]views.Widget, []views.Hint) {
	var items []views.Item
	for i, field := range f.fields {
		field.Focused = i == f.focus
		items = append(items, field)
	}
	if f.problem != "" {
		items = append(items, views.Text{Text: f.problem, Ink: views.Warn})
	} else if f.intro != "" {
		items = append(items, views.Text{Text: f.intro, Ink: views.Muted})
	}
	hints := []views.Hint{{Key: "enter", Label: "done"}}
	if !f.early && f.focus < len(f.fields)-1 {
		hints[0].Label = "next"
	}
	if len(f.fields) > 1 {
		hints = append(hints, views.Hint{Key: "tab", Label: "other field"})
	}
	return []views.Widget{views.Dialog(f.m.theme, area, f.title, items)}, hints
}

func (f *form) press(key tea.KeyMsg) {
	count := len(f.fields)
	switch {
	case key.Type == tea.KeyEnter && (f.early || f.focus == count-1):
		f.finish()
	case key.Type == tea.KeyEnter, key.Type == tea.KeyTab, key.Type == tea.KeyDown:
		f.focus = (f.focus + 1) % count
	case key.Type == tea.KeyShiftTab, key.Type == tea.KeyUp:
		f.focus = (f.focus + count - 1) % count
	default:
		typeInto(&f.fields[f.focus], key)
		f.problem = ""
	}
}

func (f *form) finish() {
	var typed []string
	for _, field := range f.fields {
		typed = append(typed, string(field.Text))
	}
	f.m.dialog = nil
	err := f.submit(typed)
	if err == nil {
		return
	}
	f.m.dialog, f.problem = f, format.Sentence(err.Error())
	if wrong, ok := errors.AsType[fieldError](err); ok {
		field := &f.fields[wrong.field]
		f.focus, field.Fresh, field.Caret = wrong.field, true, len(field.Text)
	}
}

func (*form) mouse(tea.MouseEvent) {}

// notes is text to read.
type notes struct {
	m      *Model
	title  string
	items  []views.Item
	scroll scroller
}

func (n *notes) compose(area views.Rect) ([]views.Widget, []views.Hint) {
	panel := views.Dialog(n.m.theme, area, n.title, n.items)
	n.scroll.apply(n.m.theme, panel)
	return []views.Widget{panel}, nil
}

func (n *notes) press(key tea.KeyMsg) {
	if s, ok := stepOf(key.String()); ok {
		n.scroll.steer(s)
	} else {
		n.m.dialog = nil
	}
}

func (n *notes) mouse(e tea.MouseEvent) { n.scroll.steer(step{y: wheel(e)}) }

// scroller is the lines of a panel that are hidden above.
type scroller int

func (s *scroller) steer(by step) {
	_, up := by.times(10)
	*s -= scroller(up)
}

// apply scrolls the panel, no further than its end.
func (s *scroller) apply(t *views.Theme, p *views.Panel) {
	*s = max(0, min(*s, scroller(p.Height(t)-p.Box.H)))
	p.Scroll, p.More = int(*s), "↓ more"
}
