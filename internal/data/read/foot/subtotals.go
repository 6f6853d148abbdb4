package foot

import (
	"math"
	"regexp"
	"slices"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/table"
)

// totalName matches Subtotal, Grand total, "North Total" and "Total (all sites)".
var totalName = regexp.MustCompile(`(?i)^((sub|grand)[ -]?)?totals?\b|\b(sub-?)?totals?:?$|^(zwischen)?summe$|^sous-total\b`)

// meanName matches "Period 1 average".
var meanName = regexp.MustCompile(`(?i)\S (average|avg|mean):?$`)

// labelColumns is how many of the first text columns can call a row a total.
const labelColumns = 3

// HasSubtotals reports whether one of the first rows is called a total and has other rows below it.
func HasSubtotals(l *layout.Layout) bool {
	isNamed := func(r layout.Record) bool {
		for _, f := range r.Fields[:min(len(r.Fields), labelColumns)] {
			if len(f.Text) > len("sum") && (totalName.Match(f.Text) || l.Text.Complete && meanName.Match(f.Text)) {
				return true
			}
		}
		return false
	}
	first := slices.IndexFunc(l.Rows, isNamed)
	return first >= 0 && slices.ContainsFunc(l.Rows[first:], func(r layout.Record) bool { return !isNamed(r) })
}

// NamedTotals lists the rows that are called totals.
func NamedTotals(columns []*table.Column) []int { return rowsCalled(totalName, columns) }

func rowsCalled(name *regexp.Regexp, columns []*table.Column) (rows []int) {
	for _, c := range columns[:min(len(columns), labelColumns)] {
		for row, text := range c.Written.All {
			if name.MatchString(text) && !rating.MatchString(text) {
				rows = append(rows, row)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(rows)))
}

// agreeing counts a row's numbers, and those that pass a test against their column.
func agreeing(columns []*table.Column, row int, test func(v float64, column []float64) bool) (passed, all int) {
	for _, c := range columns {
		if c.Kind == table.Number && row < len(c.Values) && !math.IsNaN(c.Values[row]) {
			if all++; test(c.Values[row], c.Values) {
				passed++
			}
		}
	}
	return passed, all
}

// AreTotals reports whether most of the named rows sum the rows just above them, or just
// below, or all the others. One must sum several rows, since any row equals the sum of a copy.
func AreTotals(t *table.Table, named []int) bool {
	borneOut, ofSeveral := 0, false
	bounds := slices.Concat([]int{-1}, named, []int{t.Rows})
	for i, row := range named {
		sums, all := agreeing(t.Columns, row, func(v float64, column []float64) bool {
			parts := [][]float64{column[bounds[i]+1 : row], column[row+1 : bounds[i+2]]}
			if i == 0 || i == len(named)-1 {
				parts = append(parts, blanked(slices.Clone(column), named))
			}
			return slices.ContainsFunc(parts, func(part []float64) bool {
				terms := present(part)
				holds := len(terms) > 0 && isSum(v, terms)
				ofSeveral = ofSeveral || holds && len(terms) > 1 && v != 0
				return holds
			})
		})
		if all > 0 && 2*sums >= all {
			borneOut++
		}
	}
	return ofSeveral && 2*borneOut > len(named)
}

// GroupMeans lists the rows that are called a group's mean, and in two columns or more hold only the means of the
// rows since the last such. If there are known to be totals, a near value will do, since edits move the means.
func GroupMeans(columns []*table.Column, isKnown bool) (rows []int) {
	from := 0
	for _, row := range rowsCalled(meanName, columns) {
		means, all := agreeing(columns, row, func(v float64, column []float64) bool {
			terms := present(column[from:row])
			return len(terms) > 2 && (isMean(v, terms) || isKnown && isCentral(v, terms))
		})
		if from = row + 1; means > 1 && means == all {
			rows = append(rows, row)
		}
	}
	return rows
}

// Blank takes the values of some rows out of the columns.
func Blank(columns []*table.Column, rows []int) {
	for _, c := range columns {
		blanked(c.Values, rows)
	}
}

func blanked(values []float64, rows []int) []float64 {
	for _, row := range rows {
		if row < len(values) {
			values[row] = math.NaN()
		}
	}
	return values
}
