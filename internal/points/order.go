package points

import (
	"math"
	"slices"
)

// Keyed is a row with a value to order it by.
type Keyed struct {
	Key float64
	Row int
}

// Sort puts rows in rising order of key, with NaNs last. Ties are in row order.
func Sort(rows []Keyed) {
	slices.SortFunc(rows, func(a, b Keyed) int {
		switch {
		case a.Key < b.Key, math.IsNaN(b.Key) && !math.IsNaN(a.Key):
			return -1
		case a.Key > b.Key, math.IsNaN(a.Key) && !math.IsNaN(b.Key):
			return 1
		}
		return a.Row - b.Row
	})
}
