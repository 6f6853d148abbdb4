package model

import (
	"slices"
	"testing"

	"fulcrum/model/workbench"
)

// follower adopts what a user shows, by way of the bytes that are stored for a guest.
func (u *user) follower() *user {
	u.Helper()
	other := start(u.TB, "cars")
	other.bench().Show(u.bench().Data)
	if unread := other.screens.Current.Restore(u.screens.Current.Encode()); unread != nil {
		u.Fatal(unread)
	}
	other.resize(80, 24)
	return other
}

// R: without rows 34 and 30 of stars the slope is 0.1564.
func TestTippingTakesRowsOutAndDropsNothing(t *testing.T) {
	u := start(t, "stars").keys("? tipping enter").sees("Removing 2 of 47 rows is enough", "0 of 2 out")
	u.keys("right right right").sees("2 of 2 out", "0.1564").keys("left").sees("Without row 34 (giant)", "1 of 2 out")
	u.follower().sees("Without row 34 (giant)")
	u.keys("right enter").doesNotSee("rows to take out").hasEdits(0)
	if got := u.bench().Selection(); !slices.Equal(got, []int{29, 33}) {
		t.Errorf("the selection is %v", got)
	}
}

func TestTippingFollowsEditsAndTheGoal(t *testing.T) {
	u := start(t, "stars").keys("? tipping enter")
	u.click(u.cellOfRow(34))
	u.keys("d").sees("0 of 1 out").keys("u down").sees("take p below 0.05")
	u.keys("esc").doesNotSee("rows to take out")
	u.keys("? tipping enter b").doesNotSee("rows to take out")
	start(t, "cars").keys("? tipping enter").sees("No set of up to half the rows").keys("end").sees("25 of 25 out")
}

func TestTippingSearchesInTheBackgroundAndCanBeLeft(t *testing.T) {
	u := start(t, "galton")
	u.slow = true
	u.keys("? tipping enter").sees("Searching").keys("esc").idle()
	u.doesNotSee("rows to take out").keys("? tipping enter end").idle()
	u.sees("192 of 192 out")
}

func TestTippingIsRefusedPastTheLimitAndWhileHidden(t *testing.T) {
	u := startWith(t, Config{Data: builtIn(t, "galton"), Limits: workbench.Limits{People: 200}})
	u.keys("? tipping enter").sees("at most 200 rows")
	start(t, "stars").keys("? tipping enter #").doesNotSee("rows to take out")
}
