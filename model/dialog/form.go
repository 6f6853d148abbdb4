package dialog

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Form is a few fields to fill in.
type Form struct {
	// Problem is shown in place of the introduction until the user types.
	Problem string
	// SubmitEarly lets Enter submit from any field; otherwise it first moves on to the last.
	SubmitEarly bool
	// Submit, if set, runs once every field has been taken. An error keeps the form open.
	Submit func() error
	// Under, if set, is composed first, and may narrow the area.
	Under func(*ui.Overlay)

	title, intro string
	fields       []*Field
	takers       []func(typed string) error
	focus        int
}

// Ask opens a form that has no fields yet.
func Ask(h *ui.Host, title, intro string) *Form {
	f := &Form{title: title, intro: intro}
	h.Show(f)
	return f
}

// Field appends a field with some text in it. When the form is submitted, take gets what was typed, without the spaces
// around it. An error keeps the form open at this field.
func (f *Form) Field(label, text string, take func(typed string) error) *Form {
	f.fields, f.takers = append(f.fields, NewField(label, text)), append(f.takers, take)
	return f
}

// Compose implements [ui.Dialog].
func (f *Form) Compose(o *ui.Overlay) {
	if f.Under != nil {
		f.Under(o)
	}
	var items []doc.Block
	for i, field := range f.fields {
		items = append(items, field.View(i == f.focus))
	}
	if f.Problem != "" {
		items = append(items, doc.Warn.Text(f.Problem))
	} else if f.intro != "" {
		items = append(items, doc.Muted.Text(f.intro))
	}
	o.Add(views.Dialog(o.Theme, o.Area, f.title, items))

	count := len(f.fields)
	next := func() { f.focus = (f.focus + 1) % count }
	if f.SubmitEarly || f.focus == count-1 {
		o.On("enter", "done", func() { f.finish(o.Host) })
	} else {
		o.On("enter", "next", next)
	}
	o.On("tab down", ui.Either(count > 1, "next field", ""), next)
	o.On("shift-tab up", "", func() { f.focus = (f.focus + count - 1) % count })
	o.Other = func(key tea.KeyMsg) {
		f.fields[f.focus].Press(key)
		f.Problem = ""
	}
}

func (f *Form) finish(h *ui.Host) {
	h.Close()
	if err := f.submit(); err != nil {
		h.Show(f)
		f.Problem = format.Sentence(err.Error())
	}
}

func (f *Form) submit() error {
	for i, field := range f.fields {
		if err := f.takers[i](strings.TrimSpace(field.Text())); err != nil {
			if f.focus = i; len(f.fields) > 1 { // so that the one at fault stands out
				field.SelectAll()
			}
			return err
		}
	}
	if f.Submit == nil {
		return nil
	}
	return f.Submit()
}
