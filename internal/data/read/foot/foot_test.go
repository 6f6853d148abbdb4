package foot

import "testing"

// Package read tests whole files; these tests are of the arithmetic.

func TestSummariesAllowForRounding(t *testing.T) {
	terms := []float64{1.2, 2.5, 6.1, 3.3} // R: sum 13.1, mean 3.275, median 2.9, sd 2.0726
	for name, values := range map[string][2]float64{
		"Total:": {13.2, 14}, "grand total": {13, 12}, "State Totals": {13, 12}, "Mean": {3.3, 3.5},
		"median": {2.9, 3.1}, "Std. Dev": {2.07, 1.8}, "MAX": {6.1, 6.2}, "N": {4, 5}, "Mean (n = 4)": {3.3, 3.5},
	} {
		if s := summaryNamed([]byte(name)); s == nil || !s.holds(values[0], terms) || s.holds(values[1], terms) {
			t.Errorf("%s should hold for %v and not for %v", name, values[0], values[1])
		}
	}
	for _, name := range []string{"Maxine", "Totally", "Total Recall", "Mean Girls", "Possum", "", ":"} {
		if s := summaryNamed([]byte(name)); s != nil && s.weight > 0 {
			t.Errorf("%q is no summary", name)
		}
	}
}
