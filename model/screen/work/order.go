package work

import (
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/internal/explain/byhand"
)

// sortRows orders the rows that pass the filter and are not deleted. Those with no value to sort by come last.
func sortRows(key orderKey, terms []byhand.Term) []int32 {
	set := key.study.Set
	if key.sortBy > 0 {
		return set.Sorted(func(p points.Point) bool { return p.Visible() || set.Includes(p.Row) },
			func(p points.Point) float64 {
				value := math.NaN()
				if key.sortBy < firstTerm {
					value = [firstTerm]float64{1: p.X, 2: p.Y}[key.sortBy]
				} else if p.InFit() {
					value = terms[key.sortBy-firstTerm].Of(p).V
				}
				if key.descending {
					return -value
				}
				return value
			})
	}
	rows, all := make([]int32, 0, set.Len()), set.DeletedCount()+set.FilteredCount() == 0
	for row := range set.Len() {
		if all || set.Includes(row) {
			rows = append(rows, int32(row))
		}
	}
	if key.descending {
		slices.Reverse(rows)
	}
	return rows
}

// firstRows is the top of the table in the file's order, which is shown until the rows are sorted.
func firstRows(set *points.Set, most int) (rows []int32) {
	for row := 0; row < set.Len() && len(rows) < most; row++ {
		if set.Includes(row) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}
