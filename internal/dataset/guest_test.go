package dataset

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/points"
	"fulcrum/internal/table"
)

// patients is constructed. Its analysis is weight against age, by ward, labelled by name.
func patients(t *testing.T, edits ...Edit) *Dataset {
	t.Helper()
	admitted := table.Numbers("admitted", []float64{19000, 19001, 19002, 19003})
	admitted.Kind = table.Date
	weight := table.Numbers("weight", []float64{61, 72, 83, 94})
	weight.Unit = "kg"
	all := table.New(
		table.Texts("name", []string{"Al", "Bo", "Cy", "Di"}), admitted, table.Numbers("age", []float64{10, 20, 30, 40}),
		weight, table.Texts("ward", []string{"east", "attic", "west", "east"}),
	)
	a := Plotting(2, 3)
	a.Label, a.Group, a.LogX = 0, 4, true
	d := New(&Source{Kind: FromFile, Name: "patients.csv", Path: "/private/patients.csv", Table: all}, a)
	for _, e := range edits {
		if err := d.Do(e); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func cellsOf(source *Source) string {
	var columns []string
	for _, c := range source.Table.Columns {
		var cells []string
		for row := range source.Table.Rows {
			cells = append(cells, c.Text(row))
		}
		columns = append(columns, c.Name+"="+strings.Join(cells, "|"))
	}
	return strings.Join(columns, " ")
}

var everyKindOfEdit = []Edit{
	{Op: Delete, Rows: points.Rows{1}},
	{Op: Move, Rows: points.Rows{0}, Cells: []Cell{{3, 65}}},
	{Op: Add, Rows: points.Rows{4}, Cells: []Cell{{2, 50}, {3, 99}}},
	{Op: Drop, Rows: points.Rows{2}},
}

func TestAGuestsCopyHoldsOnlyTheSharedColumnsAndTheCurrentRows(t *testing.T) {
	s := patients(t, everyKindOfEdit...).Settled()
	copied := s.GuestCopy(s.SharedColumns(nil))
	source, now := copied.Source(), copied.Now()
	if got, want := cellsOf(source), "age=10|30|40|50 weight=65|83|94|99 ward=east|west|east|"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if want := (Source{Kind: ForGuests, Name: "patients.csv (edited)", Table: source.Table}); !reflect.DeepEqual(*source, want) {
		t.Errorf("the source is %+v", source)
	}
	want := Plotting(0, 1)
	want.Group, want.LogX = 2, true
	if edits, _ := copied.History(); len(edits) > 0 || now.Analysis != want || !slices.Equal(now.Set.Dropped(), points.Rows{1}) {
		t.Errorf("the edits are %v, the analysis %+v, and the dropped rows %v", edits, now.Analysis, now.Set.Dropped())
	}
}

func TestExtraColumnsKeepTheirKindsAndRoles(t *testing.T) {
	s := patients(t).Settled()
	now := s.GuestCopy(s.SharedColumns([]int{1, 0})).Now()
	if now.Label(1) != "Bo" || now.Column(1).Kind != table.Date || now.Column(3).Unit != "kg" || now.Source.Name != "patients.csv" {
		t.Errorf("got %s, as %+v of %s", cellsOf(now.Source), now.Analysis, now.Source.Name)
	}
}

func TestAFollowersViewKeepsTheRowNumbersButNoOldValue(t *testing.T) {
	s := patients(t, everyKindOfEdit...).Settled()
	columns := s.SharedColumns(nil)
	view := s.GuestView(s.GuestSource(columns), columns)
	if got, want := cellsOf(view.Source()), "age=10||30|40|50 weight=65||83|94|99 ward=east||west|east|"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for row := range s.Set.Len() {
		if got, want := view.Now().Set.At(row), s.Set.At(row); got.State != want.State || want.Visible() && got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestWithoutPastNoUndoBringsAnOldValueBack(t *testing.T) {
	plot := FromColumns("class plot", table.Numbers("a", nil), table.Numbers("b", nil))
	for _, e := range []Edit{
		{Op: Add, Rows: points.Rows{0}, Cells: []Cell{{0, 1}, {1, 666}}}, {
			Op: Add, Rows: points.Rows{1}, Cells: []Cell{{0, 666}, {1, 666}},
		},
		{Op: Add, Rows: points.Rows{2}, Cells: []Cell{{0, 3}, {1, 4}}}, {Op: Move, Rows: points.Rows{0}, Cells: []Cell{{1, 2}}},
		{Op: Delete, Rows: points.Rows{1}}, {Op: Drop, Rows: points.Rows{2}},
	} {
		if err := plot.Do(e); err != nil {
			t.Fatal(err)
		}
	}
	d := plot.Settled().WithoutPast()
	want := []points.Point{{Row: 0, X: 1, Y: 2}, {Row: 2, X: 3, Y: 4, State: points.Dropped}}
	if set := d.Now().Set; set.Len() != 3 || set.At(0) != want[0] || set.At(1).State != points.Deleted || set.At(2) != want[1] {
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
		if err := plot.Do(Edit{Op: Add, Rows: points.Rows{row}, Cells: []Cell{{0, float64(row)}, {1, float64(row % 7)}}}); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		plot.Settled().WithoutPast()
	}
}
