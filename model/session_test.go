package model

import (
	"strings"
	"testing"
)

// comeBack closes the model, and starts another on what a class would keep of it.
func (u *user) comeBack() *user {
	u.Helper()
	if err := u.Close(); err != nil {
		u.Fatal(err)
	}
	return startWith(u.TB, Config{Earlier: u.Session(),
		Progress: u.tutor.Progress}).sees("Your work is as you left it.")
}

// frame is the screen after a key that does nothing but clear the notice.
func (u *user) frame() string { return u.keys("f12").View() }

func TestAStoredSessionComesBackToTheSameScreen(t *testing.T) {
	for _, keys := range []string{
		"i d T b + L K", "m z X p 2 enter", "p 0 enter", "y K K r enter", "v L L K enter", "# /",
		"o anscombe-3 enter i d u",
		"2 enter enter right enter", "2 D enter", "3 right enter", "c g enter 4 right", "5 S S down right",
		"6 left tab enter", "6 tab tab m", "6 shift+tab shift+tab shift+tab enter",
		"6 shift+tab shift+tab enter enter right enter",
		"6 shift+tab enter m", "6 shift+tab right m m up right", "2 D enter enter enter enter left",
		"? tipping enter right right",
		"7 j j", "7 enter n n a enter", "7 enter n n n n i d",
	} {
		u := start(t, "cars").keys(keys)
		before := u.frame()
		if after := u.comeBack().frame(); after != before {
			t.Errorf("after %q the screen was\n%s\nand came back as\n%s", keys, before, after)
		}
	}
}

func TestAStoredSessionKeepsEveryHistory(t *testing.T) {
	u := start(t, "cars").keys("i d o anscombe-3 enter i d tab d u 7 enter n n q 1").comeBack()
	u.sees("n = 10 of 11").keys("ctrl+r").sees("n = 9 of 11").keys("u u").sees("n = 11")
	u.keys("o cars down enter").sees("n = 49 of 50").keys("7").sees("at step 2 of 6")
}

func TestEditsToALessonsCopyOutliveADroppedLink(t *testing.T) {
	u := start(t, "cars").keys("7 " + strings.Repeat("j", 11) + " enter").sees("Your own data").keys("i d").comeBack()
	u.keys("tab d").sees("n = 48 of 50").keys("q 1").sees("n = 50").keys("o").sees("cars 2 edits")
}
