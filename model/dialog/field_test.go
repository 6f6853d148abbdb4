package dialog

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func typed(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)} }

func TestAFieldIsEdited(t *testing.T) {
	left, backspace := tea.KeyMsg{Type: tea.KeyLeft}, tea.KeyMsg{Type: tea.KeyBackspace}
	for want, keys := range map[string][]tea.KeyMsg{
		"7":        {typed("7")}, // the text starts selected
		"":         {backspace},
		"größe.5":  {typed("größe"), typed(".5")},
		"12 c m":   {left, {Type: tea.KeySpace}},
		"12 m":     {left, backspace},
		"12 ":      {{Type: tea.KeyCtrlW}},
		"x12 cm":   {{Type: tea.KeyHome}, typed("x")},
		"12 cm":    {{Type: tea.KeyCtrlV}},
		"a b":      {typed("a\nb")},
		"[31m red": {typed("\x1b[31m red")},
	} {
		f := NewField("length", "12 cm")
		for _, key := range keys {
			f.Press(key)
		}
		if f.Text() != want {
			t.Errorf("%v gave %q, want %q", keys, f.Text(), want)
		}
	}
}

func TestAFieldNeverAsksForTheClipboard(t *testing.T) {
	if _, command := NewField("a", "").input.Update(tea.KeyMsg{Type: tea.KeyCtrlV}); command != nil {
		t.Error("Ctrl-V gave a command")
	}
}

func TestNoKeysBreakAFieldOrOverfillIt(t *testing.T) {
	keys := []tea.KeyMsg{typed("b"), typed("d"), typed("f"), typed("東 x"), typed(strings.Repeat("long ", 150))}
	for kind := tea.KeyCtrlShiftEnd; kind <= tea.KeyBackspace; kind++ {
		if kind <= tea.KeyCtrlUnderscore || kind == tea.KeyBackspace {
			keys = append(keys, tea.KeyMsg{Type: kind})
		}
	}
	random, f := rand.New(rand.NewPCG(1, 1)), NewField("a", "one two")
	for range 20_000 {
		key := keys[random.IntN(len(keys))]
		key.Alt = random.IntN(3) == 0
		f.Press(key)
		if v := f.View(true); len(v.Text) > LongestField || v.Caret > len(v.Text) {
			t.Fatalf("after %v the caret is at %d of %d", key, v.Caret, len(v.Text))
		}
	}
}
