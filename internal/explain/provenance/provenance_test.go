package provenance

import (
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
)

func TestNotesNameTheFilterAndWhatALogarithmLeavesOut(t *testing.T) {
	data := dataset.FromColumns("", table.Numbers("a", []float64{1, 2, 3, 4, 5}),
		table.Numbers("b", []float64{1, 0, 2, 5, 4}))
	a := data.Analysis()
	a.Where, a.LogY = "a < 5", true
	data.SetAnalysis(a)
	got := strings.Join(Notes(explain.New(data.Now())), " ")
	for _, want := range []string{"Only rows where a < 5. Kept: 4 of 5 rows.", "no logarithm: 1 row (2)."} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
}
