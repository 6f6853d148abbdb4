package column

import "testing"

// Package read tests each question and its answers; these tests are of the rules' edges.

func TestWhenANumberLooksLikeACode(t *testing.T) {
	for _, c := range []struct {
		values []float64
		code   float64
		count  int
	}{
		{[]float64{1, 2, 3, -999, -999}, -999, 2},
		{[]float64{1, 2, 3, -999, 9999}, -999, 1},    // another code does not widen the range
		{[]float64{-800, 300, 900, -999}, -999, 0},   // losses
		{[]float64{199, 399, 799, 999}, 999, 0},      // prices
		{[]float64{18, 45, 80, 99, 99}, 99, 0},       // ages
		{[]float64{1, 3, 5, 99, 99}, 99, 2},          // a five-point scale
		{[]float64{26, 28, 31, -1, -1}, -1, 2},       // days in a month
		{[]float64{0, 1, 2, 3, 4, 5, -1, -1}, -1, 0}, // a scale that starts at -1
		{[]float64{1, 2, -999}, -999, 0},             // too few to tell
		{[]float64{1, 2, 3, 1000, 1000}, 1000, 0},    // an outlier
	} {
		if got := countIfCode(c.values, c.code); got != c.count {
			t.Errorf("%v: got %d", c.values, got)
		}
	}
}

func TestWhenTimesMayPassMidnight(t *testing.T) {
	for _, c := range []struct {
		hours []float64
		wrap  int
	}{
		{[]float64{22, 23, 0, 1}, 2},
		{[]float64{0, 8, 16, 0, 8, 16}, 3},
		{[]float64{23, 0.5, 22, 1}, 1},    // bedtimes
		{[]float64{8, 12, 17, 8, 12}, -1}, // office hours on two days
		{[]float64{17, 9, 12, 20, 6}, -1},
		{[]float64{23, 25, 1}, -1}, // durations
	} {
		for i := range c.hours {
			c.hours[i] /= 24
		}
		if wrap, _, _ := findMidnight(c.hours, func(int) bool { return true }); wrap != c.wrap {
			t.Errorf("%v days: got row %d, want %d", c.hours, wrap, c.wrap)
		}
	}
}
