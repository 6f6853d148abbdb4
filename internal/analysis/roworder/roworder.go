// Package roworder reads from a table what its rows are in order of.
package roworder

import (
	"iter"
	"math"
	"regexp"
	"slices"
	"unicode"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// These bound what is read for signs of the order.
const (
	minRows, maxOrderRows, maxSpreadRows = 8, 1000, 20_000
	maxOrderColumns, maxTexts            = 50, 5
)

var coordinateName = regexp.MustCompile(`(?i)(^|[^a-z])(lat|latitude|lon|lng|longitude|easting|northing)($|[^a-z])`)

// CouldBeTime reports whether a column of times puts the rows in order, or else no column shows another
// order: that of categories, of repeated measures, or of a map. It reads the first rows and, since a category
// may fill those, some text from all over the table.
func CouldBeTime(s dataset.Snapshot) bool {
	t := s.Source.Table
	columns, first := upTo(min(len(t.Columns), maxOrderColumns)), upTo(min(t.Head(), maxOrderRows))
	byTime, byOther := signsOfOrder(s, columns, first, t.Columns)
	texts := slices.DeleteFunc(columns, func(j int) bool { return t.Columns[j].Kind != table.Text })
	if texts = texts[:min(len(texts), maxTexts)]; !byTime && !byOther && len(texts) > 0 && len(first) < t.Rows {
		rows, parts := t.Spread(texts, maxSpreadRows)
		_, byOther = signsOfOrder(s, texts, rows, parts)
	}
	return byTime || !byOther
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// signsOfOrder looks at those of some rows that are in the fit. parts holds the columns' cells in those rows.
func signsOfOrder(s dataset.Snapshot, columns, rows []int, parts []*table.Column) (byTime, byOther bool) {
	used := slices.DeleteFunc(upTo(len(rows)), func(i int) bool { return !s.Set.At(rows[i]).InFit() })
	if len(used) < minRows {
		return false, false
	}
	for place, j := range columns {
		c := parts[place]
		cells, values := make([]string, len(used)), make([]float64, len(used))
		for k, i := range used {
			if cells[k] = c.Text(i); i < len(c.Values) {
				values[k] = c.Values[i]
			}
		}
		byTime, byOther = byTime || IsByTime(s, j, values), byOther || showsOtherOrder(s, j, cells) ||
			isSortedBy(s, j, values)
	}
	return byTime, byOther
}

// isSortedBy reports whether another measure never falls and has ties, as the trend of a series seldom does.
func isSortedBy(s dataset.Snapshot, column int, values []float64) bool {
	rises, falls, repeats := Steps(slices.Values(values))
	return falls == 0 && repeats > 0 && rises > repeats && !s.IsTime(column) && column != s.Analysis.X
}

// showsOtherOrder judges some cells of a column, in the order of the rows.
func showsOtherOrder(s dataset.Snapshot, column int, cells []string) bool {
	c := s.Column(column)
	isText := c.Kind == table.Text
	stretches := slices.Compact(slices.Clone(cells))
	distinct := len(slices.Compact(slices.Sorted(slices.Values(stretches))))
	// Each value comes round again and again, as a dose does for one subject after another.
	startsAgain := distinct > 1 && 3*distinct <= len(cells) && comesRound(cells)
	switch {
	case column == s.Analysis.X && startsAgain:
		return true
	case s.IsTime(column), column == s.Analysis.Y:
		return false
	case coordinateName.MatchString(c.Name):
		return distinct > 1
	}
	// A number that changes once may mark an event in a series, and a name with digits may be a date.
	isSorted := len(stretches) == distinct && 2*distinct <= len(cells) && (distinct > 2 || isText && distinct == 2)
	namesRows := 10*distinct > 9*len(cells) && !slices.ContainsFunc([]rune(cells[0]), unicode.IsDigit)
	return isSorted || isText && (startsAgain || namesRows)
}

// comesRound reports whether nine cells in ten are followed by the same cell as the first of their value was,
// and by another value than their own.
func comesRound(cells []string) bool {
	follower, same := map[string]string{}, 0
	for i, next := range cells[1:] {
		if _, seen := follower[cells[i]]; !seen {
			follower[cells[i]] = next
		}
		if follower[cells[i]] == next && next != cells[i] {
			same++
		}
	}
	return 10*same >= 9*(len(cells)-1)
}

// IsByTime reports whether a column, with these values, is a time that gives each row a moment of its own, in order.
func IsByTime(s dataset.Snapshot, column int, values []float64) bool {
	if !s.IsTime(column) {
		return false
	}
	rises, falls, repeats := Steps(slices.Values(values))
	return repeats == 0 && (rises == 0) != (falls == 0)
}

// Steps counts how often some values rise, fall and repeat.
func Steps(values iter.Seq[float64]) (rises, falls, repeats int) {
	previous := math.NaN()
	for x := range values {
		switch {
		case x > previous:
			rises++
		case x < previous:
			falls++
		case x == previous:
			repeats++
		}
		previous = x
	}
	return rises, falls, repeats
}
