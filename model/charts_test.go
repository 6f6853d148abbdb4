package model

import (
	"regexp"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/terminal/display"
	"fulcrum/views"
)

func inColour(t *testing.T, sample string) *user {
	return startWith(t, Config{Data: builtIn(t, sample),
		Theme: views.NewTheme(display.Look{Ground: display.Dark.Usual()})})
}

// pointColours is the colours of the half cells in a plot.
func (u *user) pointColours(p *views.Plot) map[display.Colour]bool {
	colours, frame := map[display.Colour]bool{}, u.Frame()
	for y := p.Area.Y; y < p.Area.Y+p.Area.H; y++ {
		for x := p.Area.X; x < p.Area.X+p.Area.W; x++ {
			if cell := frame.At(x, y); strings.ContainsRune("▀▄█", cell.Rune) {
				colours[cell.Foreground] = true
			}
		}
	}
	return colours
}

func TestEachGroupKeepsItsHueSideBySide(t *testing.T) {
	u := inColour(t, "penguins")
	onExplore, taken := u.pointColours(u.scatter()), map[display.Colour]bool{}
	plots := views.Plots(u.keys("4").page.Body)
	if len(plots) != 4 || plots[3].Title != "pooled" {
		t.Fatalf("three groups do not share the screen with the pooled rows:\n%s", u.View())
	}
	for _, p := range plots[:3] {
		shared := 0
		for colour := range u.pointColours(p) {
			if taken[colour] {
				t.Errorf("%s has a colour of another group", p.Title)
			}
			if onExplore[colour] {
				shared++
			}
			taken[colour] = true
		}
		if shared == 0 {
			t.Errorf("%s has none of its colours from Explore", p.Title)
		}
	}
}

func TestGroupsAreNamedWhereverTheyExplainAFinding(t *testing.T) {
	u := start(t, "penguins")
	u.resize(160, 48)
	u.sees("reversal:").keys("3").sees("Adelie", "Gentoo", "Chinstrap", "Groups may cause it").doesNotSee("parabola")
}

func TestAnASCIIKeyHasEveryMark(t *testing.T) {
	everyMark := regexp.MustCompile(`o ?1\+? O ?\d+\+? # ?\d+`)
	for _, width := range []int{46, 60, 80} {
		for _, screen := range []string{"1", "3"} {
			u := startWith(t, Config{Data: builtIn(t, "dutch-schools"), Theme: views.PlainTheme(true)})
			u.resize(width, 24)
			if view := u.keys("c g none enter " + screen).View(); regexp.MustCompile(`o ?1\+? #`).MatchString(view) ||
				width == 80 && !everyMark.MatchString(view) {
				t.Errorf("the key lacks a mark:\n%s", view)
			}
		}
	}
}

// The ten points lie on one line, a unit of x apart, so each must be drawn the same step above the last.
func TestAnscombesThirdSetIsDrawnStraight(t *testing.T) {
	u := start(t, "anscombe-3")
	offsets := map[int]bool{}
	for p := range u.bench().Study.Set.All() {
		if p.Y < 12 {
			offsets[int(2*u.scatter().View.Y.Position(p.Y))-int(p.X)] = true
		}
	}
	if len(offsets) != 1 {
		t.Errorf("the line of points is kinked:\n%s", u.View())
	}
}

func TestATallPanelIsNotDiagnosedWhileAPointMoves(t *testing.T) {
	u := start(t, "cars")
	u.resize(160, 48)
	u.keys("i enter").sees("Rows that matter most").keys("up").doesNotSee("Rows that matter most").keys("enter").sees("Rows that matter most")
}

func TestTheLastEditGivesWayToTheNextPoint(t *testing.T) {
	start(t, "mammals").keys("i d").sees("was 0.934").keys("tab").sees("without").doesNotSee("was 0.934")
}

func TestOnlyAGuessThatWasMadeIsQuoted(t *testing.T) {
	start(t, "cars").keys("2 enter enter enter").doesNotSee("You guessed")
	start(t, "cars").keys("2 enter enter left enter").sees("You guessed")
}

func TestWhatAPointDoesFitsAnOrdinaryTerminal(t *testing.T) {
	start(t, "mammals").keys("i").sees("0.934 → 0.955.")
}

func TestARefusalHasNoInvitationAboveIt(t *testing.T) {
	u := start(t, "cars").keys("^ ? shuffle enter").sees("only for the plain line", "to choose the fit")
	u.doesNotSee("Shuffle them").doesNotSee("shuffle once").keys("shift+tab").sees("only for the plain line").doesNotSee("Which is yours")
}

func TestTheLastKeyCoversNoTab(t *testing.T) {
	start(t, "cars").keys("P 2 enter").sees("8 Pairs", "? help enter")
}

func TestGroupsOfNumbersRiseAndNameTheirColumn(t *testing.T) {
	var request dataset.Request
	request.Columns.Group = "cyl"
	data := fromText(t, "x,y,cyl\n1,2,6\n2,3,4\n3,9,12\n4,5,6\n5,6,4\n6,11,12\n", request)
	startWith(t, Config{Data: data}).sees("a cyl 4 b cyl 6 c cyl 12")
}

func TestANarrowFooterKeepsEnter(t *testing.T) {
	u := start(t, "cars")
	u.resize(views.MinWidth, 20)
	u.keys("2").sees("enter next")
}

func TestNoLineOfHelpIsCut(t *testing.T) {
	const room = 58 // beside the keys, at 80 columns
	for _, group := range start(t, "cars").actionGroups() {
		for _, a := range group.actions {
			if group.title != "" && format.Width(a.Help) > room {
				t.Errorf("the help of %s is too long: %s", a.ID, a.Help)
			}
		}
	}
}
