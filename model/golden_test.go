package model

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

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

const keysIntroduction = `# Keys and mouse

<!-- Made from the actions by: go test ./model -update -->

The footer shows what is useful now. ` + "`?`" + ` lists every action, searches those of all screens, and runs the one
that you choose, so an action needs no key. Where two rows share a key, the first that applies
takes it. Wherever the arrows work, so do ` + "`h j k l`" + `, and Shift-arrows or ` + "`H J K L`" + ` take big steps.
[Lessons](lessons.md) call actions by name; they cannot run those marked †.

| Mouse | Action |
|---|---|
| Click a point | Select it, in any chart. Its value does not change |
| Click an empty place | Add a point, on Explore |
| Drag a point | Move it by the distance dragged, as one undo step |
| Drag from an empty place | Select a box of points |
| Right-click a point | Drop it, or bring it back |
| Wheel | Zoom, scroll, or turn the setting under the pointer |
| Click a tab, hint, setting or heading | Go there, run it, turn it, or sort by it |
`

func TestKeysPage(t *testing.T) {
	u := start(t, "cars")
	page := keysIntroduction
	section := func(title string, actions []ui.Action) {
		page += fmt.Sprintf("\n## %s\n\n| Key | Action | Name |\n|---|---|---|\n", title)
		for _, a := range actions {
			var names []string
			for _, key := range a.Keys {
				names = append(names, "`"+ui.KeyName(key)+"`")
			}
			if a.Steer != nil {
				names = []string{a.KeyName()}
			}
			var dagger string
			if a.Private || a.Steer != nil {
				dagger = " †"
			}
			page += fmt.Sprintf("| %s | %s | `%s`%s |\n", strings.Join(names, ", "), a.Help, a.ID, dagger)
		}
	}
	section("Points, on every screen that shows your data", u.bench().Actions())
	section("Charts, on every screen that has one", u.screens.Current.ChartActions())
	section("Everywhere", u.generalActions())
	for i, s := range u.screens.Current.All() {
		section(s.Title(), u.screens.Current.ActionsByScreen()[i])
	}
	section("In a lesson", u.tutor.Actions())
	section("In a classroom", append(u.class.Actions(), u.class.PlotActions()...))
	section("While following the teacher", u.keymap.following)
	golden(t, "../docs/keys.md", page)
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
