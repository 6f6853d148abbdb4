package design

import (
	"math"
	"slices"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// R's model.matrix(~ site + z + x), with the levels in order of appearance, has these rows less its intercept.
func TestACategoryHasATermForEachValueButItsFirst(t *testing.T) {
	data := dataset.FromColumns("", table.Numbers("x", []float64{1, 2, 3, 4}), table.Numbers("y", []float64{5, 6, 7, 8}),
		table.Texts("site", []string{"b", "a", "c", "a"}), table.Numbers("z", []float64{10, 20, 30, math.NaN()}))
	a := data.Analysis()
	a.Control, a.MoreControls[0] = 2, 3
	data.SetAnalysis(a)
	d := New(data.Now(), func(int) bool { return false })
	if tooMany := d.ListTerms(a.X); tooMany != nil || d.Terms[0] != (Term{Column: 2, Level: "a", Base: "b"}) {
		t.Fatalf("the terms are %+v", d.Terms)
	}
	var got []float64
	for row := range d.Rows() {
		got = append(got, row...)
	}
	if want := []float64{0, 0, 10, 1, 5, 1, 0, 20, 2, 6, 0, 1, 30, 3, 7}; !slices.Equal(got, want) {
		t.Errorf("the rows are %v, want %v", got, want)
	}
}
