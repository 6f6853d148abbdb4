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

// AreTotals reports whether most of the named rows sum the rows just above them, or just
// below, or all the others. One must sum several rows, since any row equals the sum of a copy.
func AreTotals(columns []*table.Column, named []int) bool {
	var numbers, others [][]float64
	for _, c := range columns {
		if c.Kind == table.Number && len(named) > 0 && len(c.Values) > named[len(named)-1] {
			numbers, others = append(numbers, c.Values), append(others, present(blanked(slices.Clone(c.Values), named)))
		}
	}
	borneOut, ofSeveral := 0, false
	for i, row := range named {
		filled, sums := 0, 0
		for j, values := range numbers {
			if math.IsNaN(values[row]) {
				continue
			}
			filled++
			from, to := 0, len(values)
			if i > 0 {
				from = named[i-1] + 1
			}
			if i+1 < len(named) {
				to = named[i+1]
			}
			parts := [][]float64{present(values[from:row]), present(values[row+1 : to])}
			if i == 0 || i == len(named)-1 {
				parts = append(parts, others[j])
			}
			if at := slices.IndexFunc(parts, func(terms []float64) bool { return len(terms) > 0 && isSum(values[row], terms) }); at >= 0 {
				sums, ofSeveral = sums+1, ofSeveral || len(parts[at]) > 1 && values[row] != 0
			}
		}
		if filled > 0 && 2*sums >= filled {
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
		means, filled := 0, 0
		for _, c := range columns {
			if c.Kind == table.Number && row < len(c.Values) && !math.IsNaN(c.Values[row]) {
				filled++
				v, terms := c.Values[row], present(c.Values[from:row])
				if len(terms) > 2 && (isMean(v, terms) || isKnown && isCentral(v, terms)) {
					means++
				}
			}
		}
		if from = row + 1; means > 1 && means == filled {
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
