// Package class is one person's part in a classroom: sharing data, following the teacher, the class plot, votes and
// the roster.
package class

import (
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/lesson"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/workbench"
)

// Room is one person's seat in a classroom. No method may block.
type Room interface {
	Lab
	Voting
	// Changed receives when State may have changed in a way that shows.
	Changed() <-chan struct{}
	// State also tells the room what this person is looking at from now on.
	State(Watching) RoomState
	// EditPlot changes the class plot of that source: a student adds or moves their
	// own point, and the teacher moves, drops, restores or deletes any. State shows it on return.
	EditPlot(*dataset.Source, dataset.Edit) error

	// These are for the teacher.
	Show(*Scene)
	// StartPlot begins an empty class plot, and returns the old one as it ended, or nil.
	StartPlot(x, y string) (old *Plot, err error)
	// UndoOnPlot takes back the teacher's last edit there, and returns it.
	UndoOnPlot() (dataset.Edit, error)
	FreezePlot(frozen bool)
	HideOnPlot(workbench.Hidden)
	// SetOpening changes what newcomers start on.
	SetOpening(Opening)
}

// MaxRows bounds the teacher's data, since every guest analyses them apart.
const MaxRows = 100_000

// Opening is what students start on: a part of the teacher's data as they were when the class began.
type Opening struct {
	Data     dataset.Snapshot
	Extra    []int       // the columns that are shared besides those in use
	Deleted  points.Rows // by the teacher since, and so left out
	Withheld bool        // students start on a sample instead, or on what a resumed class had
}

// Watching is what a person in a classroom is looking at.
type Watching int

// What can be watched.
const (
	OwnWork Watching = iota
	TheTeacher
	ThePlot
	TheRoster
)

// RoomState is what one person can see of the room.
type RoomState struct {
	Teacher bool
	// Taught says that the room has a teacher's screen.
	Taught bool
	// Greeting is said on arrival.
	Greeting string
	// Banner is a few phrases for the top of the screen, the most needed first.
	Banner []string
	// Details is the whole of how to join, or to come back.
	Details []string
	// Students counts those who are in, and Followers those who watch the teacher.
	Students, Followers int
	Scene               *Scene  // the teacher's latest; nil if there is none
	Plot                *Plot   // nil if there is none
	Opening             Opening // zero for a student
	Vote                *Vote   // nil if there is none

	Lessons []*lesson.Lesson       // those that are set
	Name    string                 // this student's; "" until they give it
	Marks   map[string]lesson.Mark // this student's, for written answers
	Due     time.Time              // zero if answers are never overdue
	// Listed says that the class has a list, and so is Closed for good.
	Listed bool
	// Closed says that no newcomer can join, and HoldsAnswers that the set lessons give no hint, verdict or solution.
	Closed, HoldsAnswers bool
	// MarksClosed says that the class is being gone over, so that the set lessons record nothing more.
	MarksClosed bool
	// Watched is the look of a teacher who is looking at this student's screen, or nil. Mirrored is that screen,
	// for the teacher.
	Watched  *display.Look
	Mirrored *display.Grid
}

func (s *RoomState) terms() lesson.Terms {
	switch {
	case s.Teacher:
		return lesson.Teaching
	case s.MarksClosed:
		return lesson.Closed
	case s.HoldsAnswers && s.Taught:
		return lesson.Delayed
	case s.HoldsAnswers:
		return lesson.Withheld
	}
	return lesson.Marked
}

// Plot is the class's points at one moment. It never changes.
type Plot struct {
	Data         *dataset.Dataset // only to be cloned
	Mine         int              // this student's row, or −1
	Measurements [2]Measurement
	Frozen       bool
	Hidden       workbench.Hidden // by the teacher
}
