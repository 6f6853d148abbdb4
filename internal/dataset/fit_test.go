package dataset

import (
	"encoding/json"
	"slices"
	"testing"

	"fulcrum/internal/table"
)

func TestAStoredAnalysisWithoutARoleHasNoColumnForIt(t *testing.T) {
	var got Analysis
	err := json.Unmarshal([]byte(`{"x":0,"y":1,"label":-1,"group":-1,"size":-1,"control":2,"log_x":false,"log_y":false}`), &got)
	if err != nil || got != Plotting(0, 1).With(RoleControl, 2) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAGuestGetsTheSameFitFromRenumberedColumns(t *testing.T) {
	numbers := func(name string, values ...float64) *table.Column { return table.Numbers(name, values) }
	d := FromColumns("test", numbers("secret", 1, 2, 3, 4), numbers("x", 1, 2, 3, 5), numbers("y", 2, 3, 7, 6),
		table.Texts("kind", []string{"a", "b", "a", "b"}), numbers("sd", 1, 2, 4, 1), numbers("age", 9, 7, 8, 8))
	a := Plotting(1, 2)
	a.Define(ParseDefinition("w = 1 / sd^2"))
	a.Weight, a.Degree = 6, 2
	if err := a.SetControls([]int{5, 3}, table.None); err != nil {
		t.Fatal(err)
	}
	d.SetAnalysis(a)
	guest := d.Now().GuestCopy(d.Now().SharedColumns(nil)).Now()
	if !slices.Equal(guest.Table.Names(), []string{"x", "y", "kind", "age", "w"}) || !slices.Equal(guest.Analysis.Controls(), []int{3, 2}) {
		t.Errorf("got %v and %+v", guest.Table.Names(), guest.Analysis)
	}
	if guest.Set.Moments() != d.Now().Set.Moments() || guest.Column(2).Kind != table.Text {
		t.Error("the guest's fit differs")
	}
}
