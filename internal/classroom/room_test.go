package classroom

import (
	"errors"
	"math"
	"net/netip"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/model/class"
)

func plotRoom() (*room, *dataset.Source) {
	r := newRoom(invitation{hosts: []netip.Addr{netip.IPv6Loopback()}}, true)
	must(r.teacher.StartPlot("x", "y"))
	return r, r.plot.data.Source()
}

func (r *room) newcomer() *seat {
	code := newCode(personalCodeLength)
	return r.enter(&student{code: code, key: keyOf(code)})
}

func at(op dataset.Op, row int, x, y float64) dataset.Edit {
	return dataset.Edit{Op: op, Rows: points.Rows{row},
		Cells: []dataset.Cell{{Column: 0, Value: x}, {Column: 1, Value: y}}}
}

func TestTheRoomHoldsThePlotsRules(t *testing.T) {
	r, plot := plotRoom()
	ann, bob := r.newcomer(), r.newcomer()
	try := func(who *seat, e dataset.Edit, want error) {
		t.Helper()
		if err := who.EditPlot(plot, e); !errors.Is(err, want) {
			t.Errorf("%v gave %v, want %v", e, err, want)
		}
	}
	try(ann, at(dataset.Add, 0, 1, 1), nil)
	try(bob, at(dataset.Move, 0, 9, 9), errOwnPoint)
	try(bob, dataset.Edit{Op: dataset.Add, Cells: []dataset.Cell{{Column: 0, Value: 1}}}, errHalfPoint)
	try(bob, at(dataset.Add, 0, 2, 2), nil) // made before Ann's arrived
	try(bob, at(dataset.Add, 2, 3, 3), nil) // a move
	for _, op := range []dataset.Op{dataset.Move, dataset.Drop, dataset.Restore, dataset.Delete, dataset.Reset} {
		try(bob, at(op, 0, 9, 9), errOwnPoint)
	}
	try(r.teacher, at(dataset.Add, 2, 9, 9), errModerates)
	if bob.EditPlot(plot, at(dataset.Move, 1, math.Inf(1), 0)) == nil {
		t.Error("an infinite value was taken")
	}
	if set := r.plot.data.Now().Set; set.Len() != 2 || set.At(0).X != 1 || set.At(1).X != 3 {
		t.Errorf("the plot has %d rows: %v, %v", set.Len(), set.At(0), set.At(1))
	}

	bob.FreezePlot(true)
	if _, err := bob.StartPlot("a", "b"); err == nil || r.plot.frozen {
		t.Error("a student did what only the teacher may")
	}
	r.teacher.FreezePlot(true)
	try(ann, at(dataset.Move, 0, 5, 5), errFrozen)
	try(r.teacher, dataset.Edit{Op: dataset.Delete, Rows: points.Rows{0}}, nil)
	r.teacher.FreezePlot(false)
	try(ann, at(dataset.Move, 0, 5, 5), errOwnPoint)
	try(ann, at(dataset.Add, 0, 5, 5), nil)
	for range maxPlotPoints - 3 {
		try(r.newcomer(), at(dataset.Add, 0, 5, 5), nil)
	}
	try(r.newcomer(), at(dataset.Add, 0, 5, 5), errPlotFull)
	must(r.teacher.StartPlot("x", "y"))
	try(ann, at(dataset.Add, 0, 5, 5), errOldPlot)
}

func TestAFloodOfMovesLeavesAShortHistoryAndARisingRevision(t *testing.T) {
	r, plot := plotRoom()
	seats := []*seat{r.newcomer(), r.newcomer(), r.newcomer()}
	for i, s := range seats {
		_ = s.EditPlot(plot, at(dataset.Add, 0, float64(i), 0))
	}
	_ = r.teacher.EditPlot(plot, dataset.Edit{Op: dataset.Drop, Rows: points.Rows{0}})
	_ = r.teacher.EditPlot(plot, dataset.Edit{Op: dataset.Delete, Rows: points.Rows{1}})
	revision := 0
	for i := range 1000 {
		_ = seats[2].EditPlot(plot, dataset.Edit{
			Op: dataset.Move, Rows: points.Rows{2}, Cells: []dataset.Cell{{Column: 1, Value: float64(i)}},
		})
		data := r.teacher.State(class.ThePlot).Plot.Data
		set := data.Clone().Now().Set
		if edits, _ := data.History(); len(edits) > 3+spareEdits || data.Revision() <= revision {
			t.Fatalf("move %d: %d edits, revision %d after %d", i, len(edits), data.Revision(), revision)
		}
		if set.At(0).State != points.Dropped || set.At(1).State != points.Deleted || set.At(2) != (points.Point{
			Row: 2, X: 2, Y: float64(i),
		}) {
			t.Fatalf("move %d: %v %v %v", i, set.At(0), set.At(1), set.At(2))
		}
		revision = data.Revision()
	}
}

func TestOnlyThoseWhoWatchAreWoken(t *testing.T) {
	r, plot := plotRoom()
	mover, watcher, follower, loner := r.newcomer(), r.newcomer(), r.newcomer(), r.newcomer()
	mover.State(class.ThePlot)
	watcher.State(class.ThePlot)
	follower.State(class.TheTeacher)
	_ = mover.EditPlot(plot, at(dataset.Add, 0, 1, 1))
	mover.State(class.ThePlot)
	if mover.stale || !watcher.stale || follower.stale || loner.stale {
		t.Error("a point should wake only those on the plot who have not seen it")
	}
	watcher.State(class.ThePlot)
	r.teacher.Show(&class.Scene{})
	if watcher.stale || !follower.stale || loner.stale {
		t.Error("a scene should wake only followers")
	}
	follower.leave()
	if loner.State(class.TheTeacher).Scene != nil {
		t.Error("a scene outlived its followers")
	}
}
