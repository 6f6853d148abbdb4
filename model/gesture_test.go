package model

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/lesson"
)

func (u *user) pressAt(x, y int) { u.mouseAt(tea.MouseActionPress, tea.MouseButtonLeft, x, y) }

func (u *user) moveTo(x, y int) { u.mouseAt(tea.MouseActionMotion, tea.MouseButtonLeft, x, y) }

func TestAPointDoesNotJumpWhenTheChartChangesInMidDrag(t *testing.T) {
	for name, change := range map[string]func(*user){
		"f":      func(u *user) { u.keys("f") },
		"F":      func(u *user) { u.keys("F") },
		"resize": func(u *user) { u.resize(120, 40) },
	} {
		u := start(t, "anscombe-1").keys("- -")
		x, y := u.cellOfRow(1)
		view := u.scatter().View
		u.pressAt(x, y)
		u.moveTo(x+5, y-3)
		held := u.row(1)
		change(u)
		if u.scatter().View == view {
			t.Fatalf("%s did not change the chart", name)
		}
		u.moveTo(x+5, y-3)
		if u.row(1) != held {
			t.Errorf("after %s the point jumped from %+v to %+v with the mouse still", name, held, u.row(1))
		}
		u.mouseAt(tea.MouseActionRelease, tea.MouseButtonNone, x, y)
		u.hasEdits(0) // back where it began
	}
}

func TestOneGestureAtATimeTakesTheArrows(t *testing.T) {
	u := start(t, "five-students").keys("y").sees("yours 250.0", "←→ tilt")
	u.keys("v up up").sees("yours 250.0", "stretch").keys("esc").sees("←→ tilt")
	u.keys("w").sees("put back").doesNotSee("4.5").keys("esc up").sees("←→ tilt").doesNotSee("yours 250.0").hasEdits(0)
}

func TestAnActionInMidDragPutsThePointDown(t *testing.T) {
	u := start(t, "anscombe-1")
	x, y := u.cellOfRow(1)
	u.pressAt(x, y)
	u.moveTo(x, y-2)
	held := u.row(1)
	u.keys("tab").hasEdits(1)
	u.moveTo(x, y+2)
	u.mouseAt(tea.MouseActionRelease, tea.MouseButtonNone, x, y+2)
	u.hasEdits(1)
	if u.row(1) != held {
		t.Errorf("the point went on from %+v to %+v", held, u.row(1))
	}
}

func TestAnExportedSimulationCreditsTheSeedThatMadeIt(t *testing.T) {
	seeded, err := lesson.Parse("seeded.toml", []byte("title = 'A'\n[[step]]\ntext = 'a'\nscreen = 'mean'\nseed = 77"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		keys, seed string
		lesson     *lesson.Lesson
	}{{"2", "seed 41", nil}, {"2 r", "seed 42", nil}, {"6 r r", "seed 43", nil}, {"", "seed 77", seeded}} {
		u := startWith(t, Config{Data: builtIn(t, "cars"), Seed: 41, Lesson: c.lesson}).keys(c.keys).sees(c.seed)
		if credit := u.screens.Current.Figure().Credit; credit != "Simulated, with "+c.seed {
			t.Errorf("after %q the screen says %s, and the figure %q", c.keys, c.seed, credit)
		}
	}
}
