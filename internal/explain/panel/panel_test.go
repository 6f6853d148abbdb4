package panel

import (
	"fmt"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
)

func cars(t *testing.T, settings dataset.Settings) *explain.Study {
	data, err := load.BuiltIn("cars", dataset.Request{})
	if err != nil {
		t.Fatal(err)
	}
	analysis := data.Analysis()
	analysis.Settings = settings
	data.SetAnalysis(analysis)
	return explain.New(data.Now())
}

func rowsOf[B doc.Block](blocks []B) string {
	var all []string
	for _, block := range blocks {
		if row, ok := doc.Block(block).(doc.Row); ok {
			text := row.Label.Text
			for _, cell := range row.Cells {
				text += " " + cell.Text
			}
			all = append(all, strings.Join(strings.Fields(text), " "))
		}
	}
	return strings.Join(all, "; ")
}

// The figures are R's, for lm(dist ~ speed, cars): with and without row 49, with - 1, and with poly(speed, 2).
func TestTheCardShowsWhatEachFitHas(t *testing.T) {
	line := cars(t, dataset.Settings{})
	without := line.FitWithout(48)
	for want, card := range map[string]FitCard{
		"r 0.807 0.805; slope 3.932 3.640; R² 0.651 0.647; intercept -17.58 -14.00": {Study: line,
			Other: &without},
		"r 0.807; slope ?; R² 0.651; intercept ?": {Study: line,
			HideLine: true},
		"r ?; slope ?; R² ?; intercept ?": {Study: line,
			HideAll: true, Other: &without},
		"r 0.807; slope 0.807; R² 0.651; intercept 0": {Study: line,
			Standardised: true},
		"R² 0.667; a line's R² 0.651; typ. miss 15.18": {Study: cars(t,
			dataset.Settings{Degree: 2})},
	} {
		var rows []doc.Row
		for _, h := range card.Card().Headlines {
			rows = append(rows, h.Row())
		}
		if got := rowsOf(rows); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := fmt.Sprint((FitCard{Study: cars(t,
		dataset.Settings{Origin: true})}).Card().Results()[0]); got != "{slope 2.909}" {
		t.Errorf("through the origin the first figure is %s", got)
	}
}

// R: row 49 has the residual 43.201, the hat value 0.07398 and a Cook's D of 0.3404.
func TestARowsInfluenceCanBeKeptBack(t *testing.T) {
	s := cars(t, dataset.Settings{})
	const place = "speed_mph 24; stopping_distance_ft 120; residual +43.20; leverage 0.074"
	for withInfluence, want := range map[bool]string{false: place, true: place + "; influence small (0.34)"} {
		if got := rowsOf(PointItems(s, s, s.Set.At(48), withInfluence)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
