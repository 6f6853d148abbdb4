package dialog

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Form is a few fields to fill in.
type Form struct {
	Title, Intro string
	// Problem is shown in place of Intro until the user types.
	Problem string
	// SubmitEarly lets Enter submit from any field; otherwise it first moves on to the last.
	SubmitEarly bool
	// Submit acts on the fields. An error keeps the form open.
	Submit func(typed []string) error

	fields []*Field
	focus  int
}

type fieldError struct {
	field int
	error
}

// InField marks an error from Submit as a mistake in one field, which then gets the focus.
func InField(field int, err error) error { return fieldError{field, err} }

// AddField appends a field with some text in it.
func (f *Form) AddField(label, text string) { f.fields = append(f.fields, NewField(label, text)) }

// Compose implements [ui.Dialog].
func (f *Form) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	var items []doc.Block
	for i, field := range f.fields {
		items = append(items, field.View(i == f.focus))
	}
	if f.Problem != "" {
		items = append(items, doc.Warn.Text(f.Problem))
	} else if f.Intro != "" {
		items = append(items, doc.Muted.Text(f.Intro))
	}
	hints := []views.Hint{{Key: "enter", Label: "done"}}
	if !f.SubmitEarly && f.focus < len(f.fields)-1 {
		hints[0].Label = "next"
	}
	if len(f.fields) > 1 {
		hints = append(hints, views.Hint{Key: "tab", Label: "next field"})
	}
	return []views.Widget{views.Dialog(h.Theme, area, f.Title, items)}, hints
}

// Press implements [ui.Dialog].
func (f *Form) Press(h *ui.Host, key tea.KeyMsg) {
	count := len(f.fields)
	switch {
	case key.Type == tea.KeyEnter && (f.SubmitEarly || f.focus == count-1):
		f.finish(h)
	case key.Type == tea.KeyEnter, key.Type == tea.KeyTab, key.Type == tea.KeyDown:
		f.focus = (f.focus + 1) % count
	case key.Type == tea.KeyShiftTab, key.Type == tea.KeyUp:
		f.focus = (f.focus + count - 1) % count
	default:
		f.fields[f.focus].Press(key)
		f.Problem = ""
	}
}

func (f *Form) finish(h *ui.Host) {
	var typed []string
	for _, field := range f.fields {
		typed = append(typed, field.Text())
	}
	h.Dialog = nil
	err := f.Submit(typed)
	if err == nil {
		return
	}
	h.Show(f)
	f.Problem = format.Sentence(err.Error())
	if wrong, ok := errors.AsType[fieldError](err); ok {
		f.focus = wrong.field
		f.fields[f.focus].SelectAll()
	}
}
