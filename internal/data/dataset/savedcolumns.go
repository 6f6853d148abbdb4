package dataset

import (
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/data/table"
)

// storedColumnsText warns when a column that a saved file has for other programs is not what fulcrum works out,
// as when someone has changed it in R. It is "" if all agree, or if the analysis is no longer the saved one.
func (s Snapshot) storedColumnsText() string {
	saved, ok := savedAnalysis(s.Source.Table)
	if !ok || !slices.Equal(saved.Definitions(), s.Analysis.Definitions()) {
		return ""
	}
	stored := &s.Source.Table.Saved
	for _, c := range stored.StoredComputed {
		j := table.MatchName(s.Table.Names(), c.Name)
		if j == table.None || s.Column(j).Kind == table.Text {
			continue
		}
		values := s.Values(j)
		if row := firstDifference(c.Values, len(values), func(row int) float64 { return values[row] }); row >= 0 {
			return fmt.Sprintf("The file's %s is not used: in row %d it differs from its formula. "+
				"Rename the column to keep it as data.",
				table.Quote(c.Name), row+1)
		}
	}
	inFit := func(row int) float64 {
		if s.Set.At(row).InFit() {
			return 1
		}
		return 0
	}
	if c := stored.StoredInFit; c != nil && saved == s.Analysis {
		if row := firstDifference(c.Values, s.Set.Len(), inFit); row >= 0 {
			return fmt.Sprintf("The file's %s is not used: in row %d it differs from the fit. To leave rows out, "+
				"drop or filter them here.",
				table.Quote(c.Name), row+1)
		}
	}
	return ""
}

// firstDifference is the first row whose stored value is not the wanted one, to the digits that other programs
// write; or −1. A blank is passed over, since a row that was typed in later has one.
func firstDifference(stored []float64, rows int, want func(row int) float64) int {
	for row, v := range stored[:min(len(stored), rows)] {
		if !math.IsNaN(v) && !(math.Abs(v-want(row)) <= 1e-9*math.Abs(v)) {
			return row
		}
	}
	return -1
}
