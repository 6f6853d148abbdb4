package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

func threeColumns() *Dataset {
	return FromColumns("test", table.Numbers("a", []float64{1, 10, 100, -1}),
		table.Numbers("b", []float64{2, 4, 5, 9}), table.Numbers("c", []float64{7, 8, 9, 6}))
}

// fingerprint is every bit of every row, and of the fit.
func fingerprint(d *Dataset) string {
	set := d.Now().Set
	return fmt.Sprintf("%b %v", slices.Collect(set.All()), set.Moments())
}

func TestUndoAndRedoRestoreExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	d := threeColumns()
	states := []string{fingerprint(d)}
	for len(states) < 5*keepEvery {
		now := d.Now()
		row := random.IntN(now.Set.Len())
		e := []Edit{
			now.Place(row, random.NormFloat64()*1e9, random.NormFloat64()),
			now.Place(now.Set.Len(), random.Float64(), random.Float64()),
			{Op: Drop, Rows: points.Rows{row}}, {Op: Restore, Rows: points.Rows{row}},
			{Op: Delete, Rows: points.Rows{row}},
		}[random.IntN(5)]
		if random.IntN(40) == 0 {
			e = Edit{Op: Reset}
		}
		if d.Do(e) == nil {
			states = append(states, fingerprint(d))
		}
	}
	// A change of analysis replays the history, so there and back must change nothing.
	d.SetAnalysis(d.Analysis().Swapped())
	d.SetAnalysis(d.Analysis().Swapped())
	for i := len(states) - 1; i >= 0; i-- {
		if fingerprint(d) != states[i] {
			t.Fatalf("undoing to step %d gave other data", i)
		}
		d.Undo()
	}
	for i, want := range states[1:] {
		if d.Redo(); fingerprint(d) != want {
			t.Fatalf("redoing step %d gave other data", i+1)
		}
	}
}

func TestEditsBelongToCellsWhateverIsPlotted(t *testing.T) {
	d := threeColumns()
	analysis := d.Analysis()
	analysis.LogX = true
	d.SetAnalysis(analysis)
	if err := d.Do(d.Now().Place(1, 3, 4)); err != nil { // log10(a) from 1 to 3
		t.Fatal(err)
	}
	if skipped := d.Now().Set.SkippedCount(); skipped != 1 {
		t.Errorf("%d rows are left out, want only a = -1", skipped)
	}
	analysis.LogX, analysis.X, analysis.Y = false, 2, 0
	d.SetAnalysis(analysis)
	if got := d.Now().Set.At(1); got != (points.Point{Row: 1, X: 8, Y: 1000}) {
		t.Errorf("row 2 is %+v, want c = 8 and a = 1000", got)
	}
}

func TestASnapshotOutlivesUndoAndNewEdits(t *testing.T) {
	d := threeColumns()
	_ = d.Do(d.Now().Place(0, 50, 2))
	snapshot := d.Now()
	d.Undo()
	_ = d.Do(d.Now().Place(0, 60, 2))
	if got := snapshot.Values(0)[0]; got != 50 {
		t.Errorf("the snapshot's value became %v", got)
	}
}

func TestImpossibleEditsAreRefused(t *testing.T) {
	for _, e := range []Edit{
		{Op: Drop, Rows: points.Rows{4}}, {Op: Add, Rows: points.Rows{9}}, {Op: Move}, {Op: "fly"},
		{Op: Move, Rows: points.Rows{0}, Cells: []Cell{{0, math.Inf(1)}}},
		{Op: Move, Rows: points.Rows{0}, Cells: []Cell{{3, 1}}},
	} {
		if err := threeColumns().Do(e); err == nil {
			t.Errorf("%+v was accepted", e)
		}
	}
}
