package guest

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

// patients is constructed. Its analysis is weight against age, by ward, labelled by name.
func patients(t *testing.T, edits ...dataset.Edit) *dataset.Dataset {
	t.Helper()
	admitted := table.Numbers("admitted", []float64{19000, 19001, 19002, 19003})
	admitted.Kind = table.Date
	weight := table.Numbers("weight", []float64{61, 72, 83, 94})
	weight.Unit = "kg"
	all := table.New(
		table.Texts("name", []string{"Al", "Bo", "Cy", "Di"}), admitted,
		table.Numbers("age", []float64{10, 20, 30, 40}),
		weight, table.Texts("ward", []string{"east", "attic", "west", "east"}),
	)
	a := dataset.Plotting(2, 3)
	a.Label, a.Group, a.LogX = 0, 4, true
	d := dataset.New(&dataset.Source{Kind: dataset.FromFile, Name: "patients.csv",
		Path: "/private/patients.csv", Table: all}, a)
	for _, e := range edits {
		if err := d.Do(e); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func cellsOf(source *dataset.Source) string {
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

var everyKindOfEdit = []dataset.Edit{
	{Op: dataset.Delete, Rows: points.Rows{1}},
	{Op: dataset.Move, Rows: points.Rows{0}, Cells: []dataset.Cell{{Column: 3, Value: 65}}},
	{Op: dataset.Add, Rows: points.Rows{4}, Cells: []dataset.Cell{{Column: 2, Value: 50}, {Column: 3, Value: 99}}},
	{Op: dataset.Drop, Rows: points.Rows{2}},
}

func TestAGuestsCopyHoldsOnlyTheSharedColumnsAndTheCurrentRows(t *testing.T) {
	s := patients(t, everyKindOfEdit...).Settled()
	copied := Copy(s, Columns(s, nil))
	source, now := copied.Source(), copied.Now()
	if got, want := cellsOf(source), "age=10|30|40|50 weight=65|83|94|99 ward=east|west|east|"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if want := (dataset.Source{Kind: dataset.Copied, Name: "patients.csv (edited)",
		Table: source.Table}); !reflect.DeepEqual(*source, want) {
		t.Errorf("the source is %+v", source)
	}
	want := dataset.Plotting(0, 1)
	want.Group, want.LogX = 2, true
	if edits, _ := copied.History(); len(edits) > 0 || now.Analysis != want ||
		!slices.Equal(now.Set.Dropped(), points.Rows{1}) {
		t.Errorf("the edits are %v, the analysis %+v, and the dropped rows %v", edits, now.Analysis, now.Set.Dropped())
	}
}

func TestExtraColumnsKeepTheirKindsAndRoles(t *testing.T) {
	s := patients(t).Settled()
	now := Copy(s, Columns(s, []int{1, 0})).Now()
	if now.Label(1) != "Bo" || now.Column(1).Kind != table.Date || now.Column(3).Unit != "kg" ||
		now.Source.Name != "patients.csv" {
		t.Errorf("got %s, as %+v of %s", cellsOf(now.Source), now.Analysis, now.Source.Name)
	}
}

func TestAFollowersViewKeepsTheRowNumbersButNoOldValue(t *testing.T) {
	s := patients(t, everyKindOfEdit...).Settled()
	columns := Columns(s, nil)
	view := View(s, ViewSource(s, columns), columns)
	if got, want := cellsOf(view.Source()), "age=10||30|40|50 weight=65||83|94|99 ward=east||west|east|"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for row := range s.Set.Len() {
		if got, want := view.Now().Set.At(row), s.Set.At(row); got.State != want.State ||
			want.Visible() && got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAGuestGetsTheSameFitFromRenumberedColumns(t *testing.T) {
	numbers := func(name string, values ...float64) *table.Column { return table.Numbers(name, values) }
	d := dataset.FromColumns("test", numbers("secret", 1, 2, 3, 4), numbers("x", 1, 2, 3, 5), numbers("y", 2, 3, 7, 6),
		table.Texts("kind", []string{"a", "b", "a", "b"}), numbers("sd", 1, 2, 4, 1), numbers("age", 9, 7, 8, 8))
	a := dataset.Plotting(1, 2)
	a.Define(dataset.ParseDefinition("w = 1 / sd^2"))
	a.Weight, a.Degree = 6, 2
	if err := a.SetControls([]int{5, 3}, table.None); err != nil {
		t.Fatal(err)
	}
	d.SetAnalysis(a)
	guest := Copy(d.Now(), Columns(d.Now(), nil)).Now()
	if !slices.Equal(guest.Table.Names(), []string{"x", "y", "kind", "age", "w"}) ||
		!slices.Equal(guest.Analysis.Controls(), []int{3, 2}) {
		t.Errorf("got %v and %+v", guest.Table.Names(), guest.Analysis)
	}
	if guest.Set.Moments() != d.Now().Set.Moments() || guest.Column(2).Kind != table.Text {
		t.Error("the guest's fit differs")
	}
}

func TestGuestsGetNeitherFilteredRowsNorTheColumnsBehindAFormula(t *testing.T) {
	now := ward(t, `hiv == "no"`).Now()
	columns := Columns(now, nil)
	for _, guest := range []dataset.Snapshot{Copy(now, columns).Now(),
		View(now, ViewSource(now, columns), columns).Now()} {
		told := cellsOf(guest.Source) + guest.DataTitle() + guest.Analysis.Computed + guest.Analysis.Where
		if strings.Contains(told, "hiv") || strings.Contains(told, "a / b") ||
			!slices.Equal(guest.Table.Names(), []string{"a", "ratio", "size"}) {
			t.Errorf("a guest is told: %s", told)
		}
		if a := guest.Values(0); !math.IsNaN(a[2]) || !math.IsNaN(a[3]) || guest.Set.Moments() != now.Set.Moments() {
			t.Errorf("a guest has %v", a)
		}
		if guest.Set.Verdict(2) != guest.Set.Verdict(3) || guest.Set.Verdict(2) == points.Passes || guest.Edited() {
			t.Error("withheld rows must look alike, and not like edits")
		}
	}
}

// ward has x = a, y = ratio, and a filter on a column that is not plotted.
func ward(t testing.TB, where string) *dataset.Dataset {
	source := &dataset.Source{Kind: dataset.FromFile, Name: "ward.csv", Table: table.New(
		table.Numbers("a", []float64{2, 4, 6, 8}), table.Numbers("b", []float64{1, 2, 0, 16}),
		table.Texts("hiv", []string{"no", "no", "yes", ""}),
	)}
	request := dataset.Request{Columns: dataset.Columns[string]{X: "a", Y: "ratio", Group: "size"},
		Settings: dataset.Settings{Where: where}}
	request.Define(dataset.ParseDefinition("ratio = a / b"),
		dataset.ParseDefinition(`size = ifelse(ratio > 1, "big", "small")`))
	d, err := dataset.Start(source, request)
	if err != nil {
		t.Fatal(err)
	}
	return d
}
