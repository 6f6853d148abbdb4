package model

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/store/workspace"
	"fulcrum/internal/terminal/display"
	"fulcrum/views"
)

func startIn(t *testing.T, look display.Look, sample string) *user {
	return startWith(t, Config{Data: builtIn(t, sample), Theme: views.NewTheme(look)})
}

// To look at one of these frames, print it in a terminal.
func TestGoldenFramesInColour(t *testing.T) {
	dark, light := display.Dark.Usual(), display.Light.Usual()
	for name, frame := range map[string]struct {
		sample, keys string
		look         display.Look
	}{
		"groups":   {"penguins", "", display.Look{Ground: dark}},
		"bands":    {"cars", "b i", display.Look{Ground: light}},
		"map":      {"cars", "m", display.Look{}},
		"sizes":    {"risk-score", "", display.Look{Ground: dark}},
		"chosen":   {"cars", "2 enter enter enter", display.Look{Ground: dark}},
		"console":  {"galton", "", display.Look{Glyphs: display.Blocks, Colours: display.Colours16, Ground: dark}},
		"no-color": {"florida-2000", "i d", display.Look{Colours: display.NoColour}},
	} {
		golden(t, "testdata/"+name+".ansi", startIn(t, frame.look, frame.sample).keys(frame.keys).View()+"\n")
	}
}

func hasBraille(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= '⠀' && r <= '⣿' })
}

func TestTheConsoleIsSentNoBrailleOnAnyScreen(t *testing.T) {
	u := startIn(t, display.Look{Glyphs: display.Blocks, Colours: display.Colours16}, "penguins")
	for _, keys := range []string{"b T i m", "2 enter enter enter", "3", "4", "right", "6",
		"tab tab m", "1 o", "esc ? looks enter"} {
		if hasBraille(u.keys(keys).View()) {
			t.Errorf("after %s:\n%s", keys, u.View())
		}
	}
}

func TestTheReportedGroundIsUsedUnlessAThemeIsChosen(t *testing.T) {
	white := display.GroundOf(1, 1, 1)
	u := startIn(t, display.Look{}, "cars")
	area := u.scatter().Area
	if u.Frame().At(area.X, area.Y).Background == 0 {
		t.Error("the chart has no ground of its own, though the terminal's is unknown")
	}
	u.tell(white)
	if u.View() != startIn(t, display.Look{Ground: white}, "cars").View() ||
		u.Frame().At(area.X, area.Y).Background != 0 {
		t.Errorf("on white:\n%s", u.View())
	}
	u = startWith(t, Config{Data: builtIn(t, "cars"), Theme: views.NewTheme(display.Look{}),
		Look: display.Choice{Shade: display.Dark}})
	u.tell(white)
	if shade := u.host.Theme.Look.Ground.Shade; shade != display.Dark {
		t.Errorf("the shade is %v", shade)
	}
}

func TestAChosenLookIsRememberedAndACancelledOneIsNot(t *testing.T) {
	folder := t.TempDir()
	store := workspace.New(func(string) string { return folder })
	u := startWith(t, Config{Data: builtIn(t, "cars"), Theme: views.NewTheme(display.Look{Colours: display.NoColour}),
		Store: store})
	if !hasBraille(u.keys("? looks enter right esc").View()) || store.Look() != (display.Choice{}) {
		t.Errorf("after Esc, %+v is stored and the screen is\n%s", store.Look(), u.View())
	}
	// NO_COLOR is no choice of the user's, so it must not follow them to another terminal.
	want := display.Choice{Glyphs: display.Blocks, Shade: display.Light, Still: true}
	if hasBraille(u.keys("? looks enter right down right down right right down right enter").View()) ||
		store.Look() != want {
		t.Errorf("%+v is stored and the screen is\n%s", store.Look(), u.View())
	}

	path, newer := filepath.Join(folder, "fulcrum", "preferences.json"), `{"version":2,"marks":"sixel"}`
	if err := os.WriteFile(path, []byte(newer), 0o600); err != nil {
		t.Fatal(err)
	}
	u.keys("? looks enter enter").sees("not remembered")
	if kept, _ := os.ReadFile(path); string(kept) != newer {
		t.Errorf("a newer release's file is now %s", kept)
	}
}

func TestTheLineSwingsWhileTheNumbersAreExact(t *testing.T) {
	frames := func(prepare func(*user)) (count int) {
		u := startIn(t, display.Look{Colours: display.NoColour}, "anscombe-3").keys("i")
		prepare(u)
		u.slow = true
		u.keys("d").sees("0.3454")
		// At x = 14 the line falls from 9.999 to 8.841, by R's lm.
		for left := 9.999 - 8.841; u.scatter().Swing != nil; u.step() {
			if now := u.scatter().Swing(14); now > left || now <= 0 {
				t.Fatalf("the line is %v from its place, and was %v", now, left)
			} else if now < left {
				left, count = now, count+1
			}
		}
		return count
	}
	if count := frames(func(*user) {}); count != 6 {
		t.Errorf("%d frames", count)
	}
	slowLink := frames(func(u *user) { u.tell(display.SlowLink(true)) })
	turnedOff := frames(func(u *user) { u.keys("? looks enter up right enter") })
	if slowLink+turnedOff > 0 {
		t.Errorf("%d frames on a slow link, and %d with motion off", slowLink, turnedOff)
	}
}

func TestAnAltChordLeavesADialogOpen(t *testing.T) {
	u := start(t, "cars").keys("p 12")
	u.tell(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("b"), Alt: true})
	u.keys("enter").sees("29.61") // R: predict(lm(dist ~ speed, cars), list(speed = 12))
}

func TestExploreKeysTheGroupsOnShow(t *testing.T) {
	u := start(t, "penguins").sees("aA Adelie", "bB Gentoo", "cC Chinstrap").doesNotSee("no group")
	u.keys("left a").sees("? no g")
	start(t, "dutch-schools").sees("groups of class").keys("i").sees("c class C10180")
}

func TestLooksUndoesASCIIUntilTheTerminalGarblesTheRest(t *testing.T) {
	folder := t.TempDir()
	store := workspace.New(func(string) string { return folder })
	sit := func() *user {
		return startWith(t, Config{Data: builtIn(t, "cars"), Theme: views.PlainTheme(true), Store: store,
			Look: store.Look()})
	}
	u := sit()
	if view := u.keys("? looks enter").View(); strings.ContainsFunc(view, func(r rune) bool { return r > '~' }) {
		t.Errorf("before other marks are asked for:\n%s", view)
	}
	u.keys("left left enter")
	if u = sit(); !hasBraille(u.View()) || !u.Questions().Widths {
		t.Errorf("on the next run:\n%s", u.View())
	}
	if u.tell(display.Garbled{}); !u.host.Theme.ASCII || !store.Look().Unicode {
		t.Errorf("with wide characters, %+v is stored and the screen is\n%s", store.Look(), u.View())
	}
}
