package model

import (
	"flag"
	"os"
	"strings"
	"testing"

	"fulcrum/internal/lesson"
	"fulcrum/model/screen"
	"fulcrum/model/tutor"
	"fulcrum/model/ui"
	"fulcrum/views"
)

var update = flag.Bool("update", false, "rewrite the golden frames and docs/keys.md")

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); string(want) != got {
		t.Errorf("%s is out of date. If this is right, run: go test ./model -update\n%s", path, got)
	}
}

// Golden frames show only that a screen has not changed. Look at one before accepting it.
func TestGoldenFrames(t *testing.T) {
	for _, frame := range []struct {
		name, sample, keys string
		width, height      int
		ascii              bool
	}{
		{"opening", "florida-2000", "", 80, 24, false},
		{"selected", "anscombe-3", "i", 80, 24, false},
		{"selected-ascii", "anscombe-3", "i", 80, 24, true},
		{"curve", "anscombe-2", "", 80, 24, false},
		{"weights", "galton", "", 80, 24, false},
		{"large", "stars", "g d", 160, 48, false},
		{"smallest", "anscombe-4", "i d", 40, 12, false},
		{"too-small", "cars", "", 30, 5, false},
		{"retest", "cars", "2 enter enter enter", 80, 24, false},
		{"diagnose", "cars", "3", 80, 24, false},
		{"quartet", "anscombe", "4", 80, 24, false},
		{"by-hand", "five-students", "5", 80, 24, false},
	} {
		u := startWith(t, Config{Data: builtIn(t, frame.sample), Theme: views.PlainTheme(frame.ascii)})
		u.resize(frame.width, frame.height)
		golden(t, "testdata/"+frame.name+".txt", u.keys(frame.keys).View()+"\n")
	}
}

func TestTheLessonsPageNamesEveryFigure(t *testing.T) {
	page, _ := os.ReadFile("../docs/lessons.md")
	u := start(t, "cars")
	for _, name := range tutor.FactNames(u.screens.Current) {
		if !strings.Contains(string(page), "`"+strings.TrimPrefix(name, "classical_")+"`") {
			t.Errorf("docs/lessons.md lacks the figure %s", name)
		}
	}
}

// A figure that is worked out under one name and declared under another would always read "none".
func TestEveryFigureOfAScreenIsDeclared(t *testing.T) {
	for sample, keys := range map[string]string{
		"nc-sids": "? league enter", "two-tests": "2 v", "penguins": "p 40 enter 4", "mozzarella": "4",
		"cars": "? tipping enter", "anscombe-3": "? bootstrap enter m", "anscombe-1": "? shuffle enter m",
	} {
		u, sources := start(t, sample).keys(keys), lesson.Sources{}
		u.host.Jobs.Inline = true
		for source := range screen.Each[ui.FactSource](u.screens.Current) {
			source.AddFacts(sources)
		}
		for _, facts := range sources {
			for name := range facts() {
				if sources[name] == nil {
					t.Errorf("%s is not declared", name)
				}
			}
		}
	}
}
