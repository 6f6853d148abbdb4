package model

import (
	"strings"
	"testing"

	"fulcrum/views"
)

// In z-scores the slope is r.
func TestTheDialHasASlope(t *testing.T) {
	start(t, "cars").keys("6").sees("ŷ = 0 + 0.6·x").doesNotSee("none")
}

func TestScreensSayWhenNothingIsHeldFixed(t *testing.T) {
	u := start(t, "ice-cream").sees("nothing held fixed").keys("? tipping enter").sees("nothing held fixed")
	u.keys("? before-after enter").sees("Nothing is held fixed").keys("? shuffle enter").sees("Nothing is held fixed")
	start(t, "cars").doesNotSee("held fixed")
}

func TestACurveIsNotOfferedAColumnToHoldFixed(t *testing.T) {
	start(t, "cars").keys("^ 4 left left").sees("only for a straight line").doesNotSee("a third column").doesNotSee("enter hold fixed")
}

func TestASavedReportHasWhatIsOnShow(t *testing.T) {
	for keys, heading := range map[string]string{
		"? tipping enter": "The tipping point", "? before-after enter": "Before and after",
		"? bootstrap enter m": "Shuffling and resampling",
	} {
		for _, shown := range []bool{false, true} {
			f := newFolder(t)
			u := f.sit(t, "class.csv")
			if shown {
				u.keys(keys).idle()
			}
			u.keys("s t enter")
			if text := f.read("class-report.txt"); strings.Contains(text, heading) != shown {
				t.Errorf("%s, shown %v:\n%s", heading, shown, text)
			}
		}
	}
}

func TestTheSplitHasEveryGroupThatThereIsRoomFor(t *testing.T) {
	u := start(t, "penguins").keys("? before-after enter").sees("Gentoo┤", "Chinstrap┤")
	for height := 16; height <= 24; height++ {
		u.resize(80, height)
		for _, plot := range views.Plots(u.page.Body) {
			if rows := len(plot.Chart.Y.Named); rows > max(4, plot.Area.H) {
				t.Errorf("%d rows in %d lines:\n%s", rows, plot.Area.H, u.View())
			}
		}
	}
}
