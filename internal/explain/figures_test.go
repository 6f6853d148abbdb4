package explain

import (
	"slices"
	"testing"
)

func TestEachFigureHasOneSourceAndNamesOfItsOwn(t *testing.T) {
	keys, ids := map[string]bool{}, map[string]bool{}
	for _, f := range slices.Concat(FitFigures, RowFigures) {
		sources := slices.DeleteFunc([]bool{f.OfFit != nil, f.OfTest != nil, f.Interval != nil, f.OfRow != nil},
			func(has bool) bool { return !has })
		id := f.ID
		if f.Interval != nil && id != "" {
			id += "_low"
		}
		if len(sources) != 1 || f.Key+id == "" || keys[f.Key] || ids[id] {
			t.Errorf("the figure with the key %q and the id %q has %d sources, or a name that is taken",
				f.Key, f.ID, len(sources))
		}
		keys[f.Key], ids[id] = f.Key != "", id != ""
	}
}
