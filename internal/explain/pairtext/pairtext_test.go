package pairtext

import (
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/points"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The figures are R's: cor without the row, and cor of the residuals from lm(· ~ species).
func TestEachKindOfMisleadingRIsMarked(t *testing.T) {
	for sample, want := range map[string]string{
		"anscombe-1": "", "cars": "", "galton": "",
		"anscombe-2":   "The data bend, and r measures only the straight part.",
		"anscombe-4":   "One row makes this r: without row 8 there is none.",
		"florida-2000": "One row weakens this r: without row 50 (Palm Beach) it is 0.867.",
		"penguins":     "Groups reverse this r: among rows of the same species it is +0.528.",
	} {
		m := must(New(t.Context(), must(load.BuiltIn(sample, dataset.Request{})).Now(), false))
		if got := m.MarkText(m.At(0, 1)); got != want {
			t.Errorf("%s: %q, want %q", sample, got, want)
		}
	}
}

func TestDroppedAndFilteredRowsAreLeftOut(t *testing.T) {
	d := must(load.BuiltIn("penguins", dataset.Request{Settings: dataset.Settings{Where: `species == "Gentoo"`}}))
	row := d.Now().Set.Where(points.Point.InFit)[0]
	if err := d.Do(dataset.Edit{Op: dataset.Drop, Rows: points.Rows{row}}); err != nil {
		t.Fatal(err)
	}
	if m := must(New(t.Context(), d.Now(), false)); m.CountText() != "n = 122" || m.Marked() != nil {
		// Of 123 Gentoo with values.
		t.Errorf("%s, with marks %v", m.CountText(), m.Marked())
	}
}
