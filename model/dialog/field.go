// Package dialog has the forms, lists, notes and progress bars that open over a screen.
package dialog

import (
	"slices"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
)

// LongestField and LongestText bound the characters that can be typed or pasted into a field, and into a long one.
const LongestField, LongestText = 1000, 10_000

// Field is a line of text being typed. Bubbles' text input edits it, and views draws it.
type Field struct {
	label string
	input textinput.Model
	// selected text is replaced by the first character typed.
	selected bool
}

// NewField makes a field whose text is selected.
func NewField(label, text string) *Field { return newField(label, text, LongestField) }

// NewLongField is NewField for paragraphs.
func NewLongField(label, text string) *Field { return newField(label, text, LongestText) }

func newField(label, text string, limit int) *Field {
	input := textinput.New()
	input.KeyMap.Paste.Unbind()             // it would read the server's clipboard for an SSH guest
	input.KeyMap.DeleteWordForward.Unbind() // it panics before the last character, in bubbles 1.0.0
	input.Cursor.SetMode(cursor.CursorStatic)
	input.CharLimit = limit
	input.SetValue(text)
	input.Focus()
	return &Field{label: label + ":", input: input, selected: true}
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

func (f *Field) SelectAll() {
	f.selected = true
	f.input.CursorEnd()
}

// Unselected keeps the text when typing starts.
func (f *Field) Unselected() *Field {
	f.selected = false
	return f
}

// BeforeCaret is the text to the left of the caret.
func (f *Field) BeforeCaret() string { return string([]rune(f.Text())[:f.input.Position()]) }

// MoveCaret puts the caret before a character.
func (f *Field) MoveCaret(at int) { f.input.SetCursor(at) }

// Replace puts text in place of so many characters before the caret.
func (f *Field) Replace(count int, text string) {
	all, at := []rune(f.Text()), f.input.Position()
	before := append(slices.Clone(all[:max(0, at-count)]), []rune(text)...)
	f.input.SetValue(string(before) + string(all[at:]))
	f.input.SetCursor(len(before))
}

// Press edits the text.
func (f *Field) Press(key tea.KeyMsg) {
	if key.Type == tea.KeySpace {
		key.Runes = []rune{' '}
	}
	replaces := len(key.Runes) > 0 || key.Type == tea.KeyBackspace || key.Type == tea.KeyCtrlH
	if f.selected && replaces {
		f.input.Reset()
	}
	f.selected = false
	f.input, _ = f.input.Update(key) // its commands only blink the cursor
}

// View is the field as it is drawn.
func (f *Field) View(focused bool) doc.Field {
	return doc.Field{Label: f.label, Text: []rune(f.Text()), Caret: f.input.Position(),
		Focused: focused, Fresh: f.selected}
}
