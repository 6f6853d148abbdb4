package classroom

import (
	"time"

	"fulcrum/internal/lesson/marks"
	"fulcrum/model/class"
	"fulcrum/model/workbench"
)

// The limits in docs/classroom.md and the package comment.
const (
	// MaxPeople bounds a simulation. It holds for the teacher too, whose
	// simulations are repeated by each follower.
	MaxPeople = 10_000

	maxEdits             = 1000
	maxPastedCells       = 20_000
	maxPastedBytes       = 64 << 10
	maxPlotPoints        = 500
	maxLessons, maxVotes = 20, 200
	maxEnrolled          = 1000 // rows of the marks

	maxColumns, maxLines = 400, 120 // of a window

	guessesAllowed = 3 // on one connection

	// A connection may send this many bytes a second, after a burst.
	inputRate, inputBurst = 64 << 10, 256 << 10
	// A guest's explorer may work for one part in workShare of the time, after a burst.
	workShare, workBurst = 5, time.Second
	// The guests' lines may swing this many times a second in all. A swing costs six more frames than a jump.
	swingRate = 10
)

// limits holds the bounds that tests lower, since they could not reach the usual ones.
type limits struct {
	guests    int // connected at once
	arriving  int // connections that have yet to reach an explorer
	absent    int // students whose work is kept while they are away; no code of a class list may lapse
	login     time.Duration
	idle      time.Duration
	guessStep time.Duration // see [loginThrottle]
}

func usualLimits() limits {
	return limits{guests: 200, arriving: 256, absent: marks.MaxListed, login: 2 * time.Minute, idle: 2 * time.Hour,
		guessStep: 250 * time.Millisecond}
}

func guestLimits() workbench.Limits {
	return workbench.Limits{Edits: maxEdits, People: MaxPeople, Cells: maxPastedCells, Rows: class.MaxRows}
}

// evictionIndex is the place of the entry to give up when a list, oldest first, is
// full: the oldest from the address that holds the most. A flood from one
// address so displaces only its own.
func evictionIndex[T any](list []T, address func(T) string) int {
	held, worst := map[string]int{}, 0
	for _, entry := range list {
		held[address(entry)]++
	}
	for i, entry := range list {
		if held[address(entry)] > held[address(list[worst])] {
			worst = i
		}
	}
	return worst
}
