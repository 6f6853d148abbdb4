package dataset

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/table"
)

// ward has x = a, y = ratio, and groups by a second computed column.
func ward(t testing.TB) *Dataset {
	source := &Source{Kind: FromFile, Name: "ward.csv", Table: table.New(
		table.Numbers("a", []float64{2, 4, 6, 8}), table.Numbers("b", []float64{1, 2, 0, 16}),
		table.Texts("hiv", []string{"no", "no", "yes", ""}),
	)}
	request := Request{Columns: Columns[string]{X: "a", Y: "ratio", Group: "size"}}
	request.Define(ParseDefinition("ratio = a / b"), ParseDefinition(`size = ifelse(ratio > 1, "big", "small")`))
	d, err := Start(source, request)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestComputedColumnsFollowEditsAndCannotBeMoved(t *testing.T) {
	d := ward(t)
	if set := d.Now().Set; set.At(2).Visible() || set.At(3).Y != 0.5 {
		t.Fatalf("6/0 is %v and 8/16 is %v", set.At(2).Y, set.At(3).Y)
	}
	if err := d.Do(d.Now().Place(3, 48, 0.5)); err != nil {
		t.Fatal(err)
	}
	now := d.Now()
	if _, groups := now.Groups(4); now.Set.At(3).Y != 3 || now.Values(3)[3] != 3 ||
		!slices.Equal(groups, []string{"big"}) {
		t.Errorf("48/16 is %v and %v, in groups %v", now.Set.At(3).Y, now.Values(3)[3], groups)
	}
	if err := d.Do(now.Place(0, 2, 9)); err == nil || !strings.Contains(err.Error(), "ratio is computed as a / b") {
		t.Errorf("got %v", err)
	}
	d.Undo()
	if y := d.Now().Set.At(3).Y; y != 0.5 {
		t.Errorf("after undo it is %v", y)
	}
}

func TestAFilterJudgesRowsAsTheyStand(t *testing.T) {
	d := ward(t)
	if err := d.Do(d.Now().Place(0, 7, 2)); err != nil {
		t.Fatal(err)
	}
	a := d.Analysis()
	a.Where = "a > 5"
	d.SetAnalysis(a)
	now := d.Now()
	if !now.Set.At(0).InFit() || now.Set.At(1).Visible() || now.Set.FilteredCount() != 1 ||
		now.Set.SkippedCount() != 1 {
		t.Errorf("filtered %d, skipped %d", now.Set.FilteredCount(), now.Set.SkippedCount())
	}
	if now.WhyHidden(now.Place(0, 5, 7)) == nil || now.WhyHidden(now.Place(0, 6, 7)) != nil {
		t.Error("only a move out of the filter is refused")
	}
}

// Each column is the sum of all before it, so following the names afresh would take 2³² steps.
func TestALongChainOfColumnsKnowsItsInputs(t *testing.T) {
	request, sum := Request{}, "a"
	for i := range maxComputed {
		name := "c" + strconv.Itoa(i)
		request.Define(Definition{name, sum})
		request.Columns.Y, sum = name, sum+" + "+name
	}
	d, err := Start(ward(t).Source(), request)
	if err != nil {
		t.Fatal(err)
	}
	now := d.Now()
	if inputs, y := now.Inputs(now.Analysis.Y), now.Set.At(0).Y; !slices.Equal(inputs, []int{0}) ||
		y != 1<<maxComputed {
		t.Errorf("its inputs are %v, and its first value %v", inputs, y)
	}
}

func TestWorkingOutAFormulaStopsWithItsContext(t *testing.T) {
	const rows = 50_000 // too few to be spread over cores
	ctx, cancel := context.WithCancel(t.Context())
	done := 0
	values := eachRow(ctx, rows, func(formula.Row) float64 {
		done++
		cancel()
		return 1
	})
	if done > rows/50 {
		t.Errorf("%d rows were worked out", done)
	}
	d := FromColumns("", table.Numbers("x", values), table.Numbers("y", values))
	a := d.Analysis()
	a.Where = "x > 0"
	if _, err := d.Analysed(ctx, a); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func BenchmarkFilterAMillionRows(b *testing.B) {
	const rows = 1_000_000
	kinds := []string{"Adelie", "Gentoo", "Chinstrap"}
	x := eachRow(b.Context(), rows, func(r formula.Row) float64 { return float64(r.Index % 7919) })
	species := eachRow(b.Context(), rows, func(r formula.Row) string { return kinds[r.Index%3] })
	d := FromColumns("", table.Numbers("x", x), table.Numbers("mass", x), table.Texts("species", species))
	a := d.Analysis()
	a.Where = `species == "Gentoo" and mass >= 5000`
	for b.Loop() {
		if err := a.Check(d.Source().Table); err != nil {
			b.Fatal(err)
		}
		d.Clone().SetAnalysis(a)
	}
}

func TestAnAddedPointJoinsOnlyTheRowsAmongWhichItWasAdded(t *testing.T) {
	d, err := Start(ward(t).Source(), Request{Settings: Settings{Where: `hiv == "no"`}})
	if err == nil {
		err = d.Do(d.Now().Completed(d.Now().Place(4, 5, 5)))
	}
	if err != nil {
		t.Fatal(err)
	}
	for where, want := range map[string]bool{`hiv == "no"`: true, `hiv == "yes"`: false, "a > 4": true, "": true} {
		a := d.Analysis()
		a.Where = where
		d.SetAnalysis(a)
		if got := d.Now().Set.At(4).InFit(); got != want {
			t.Errorf("where %s it is in the fit: %v", where, got)
		}
	}
}
