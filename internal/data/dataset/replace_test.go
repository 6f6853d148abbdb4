package dataset

import (
	"slices"
	"testing"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

func TestWithoutPastNoUndoBringsAnOldValueBack(t *testing.T) {
	plot := FromColumns("class plot", table.Numbers("a", nil), table.Numbers("b", nil))
	for _, e := range []Edit{
		{Op: Add, Rows: points.Rows{0}, Cells: []Cell{{0, 1}, {1, 666}}}, {
			Op: Add, Rows: points.Rows{1}, Cells: []Cell{{0, 666}, {1, 666}},
		},
		{Op: Add, Rows: points.Rows{2}, Cells: []Cell{{0, 3}, {1, 4}}},
		{Op: Move, Rows: points.Rows{0}, Cells: []Cell{{1, 2}}},
		{Op: Delete, Rows: points.Rows{1}}, {Op: Drop, Rows: points.Rows{2}},
	} {
		if err := plot.Do(e); err != nil {
			t.Fatal(err)
		}
	}
	d := plot.Settled().WithoutPast()
	want := []points.Point{{Row: 0, X: 1, Y: 2}, {Row: 2, X: 3, Y: 4, State: points.Dropped}}
	if set := d.Now().Set; set.Len() != 3 || set.At(0) != want[0] || set.At(1).State != points.Deleted ||
		set.At(2) != want[1] {
		t.Errorf("the points are %+v", slices.Collect(set.All()))
	}
	for undone := true; undone; _, undone = d.Undo() {
		if values := slices.Concat(d.Now().Values(0), d.Now().Values(1)); slices.Contains(values, 666) {
			t.Fatalf("the values are %v", values)
		}
	}
}

// BenchmarkWithoutPast is what each edit to a class plot of 100 points costs the room.
func BenchmarkWithoutPast(b *testing.B) {
	plot := FromColumns("class plot", table.Numbers("a", nil), table.Numbers("b", nil))
	for row := range 100 {
		if err := plot.Do(Edit{Op: Add, Rows: points.Rows{row},
			Cells: []Cell{{0, float64(row)}, {1, float64(row % 7)}}}); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		plot.Settled().WithoutPast()
	}
}
