package explain

import (
	"fmt"
	"strconv"
	"strings"

	"fulcrum/internal/data/points"
	"fulcrum/internal/format"
)

// ChangesText counts the points that differ from the original data: "1 added, 2 moved". It is ""
// if none do, or there were no original data. Its time grows with the edits, and not with the rows.
func (s *Study) ChangesText() string {
	if s.Source.Table.Rows == 0 {
		return ""
	}
	added, moved, deleted := s.ChangeCounts()
	var parts []string
	for i, count := range []int{added, moved, deleted} {
		if count > 0 {
			parts = append(parts, format.Count(count)+[]string{" added", " moved", " deleted"}[i])
		}
	}
	return strings.Join(parts, ", ")
}

// LeftOutCount counts the rows that are out of the fit though the user did not drop them: "2 rows left out"; "" for
// none.
func (s *Study) LeftOutCount() string {
	count := s.Set.SkippedCount() + s.Source.Table.Reading.LeftOut
	if count == 0 {
		return ""
	}
	return format.Plural(count, "row") + " left out"
}

const maxListed = 5

// rowNumbers lists the first few rows: "2, 4 and 9", or "2 to 9".
func rowNumbers(rows points.Rows) string {
	if last := len(rows) - 1; last >= maxListed && rows[last]-rows[0] == last {
		return fmt.Sprintf("%d to %d", rows[0]+1, rows[last]+1)
	}
	return format.Some(rows, maxListed, RowNumber)
}

// RowNumber counts from 1.
func RowNumber(row int) string { return strconv.Itoa(row + 1) }

func rowList(rows points.Rows) string {
	if len(rows) == 1 {
		return "row " + rowNumbers(rows)
	}
	return "rows " + rowNumbers(rows)
}

// NotPositiveText names the rows that a logarithm leaves out.
func NotPositiveText(rows points.Rows) string {
	return fmt.Sprintf("Left out because zero and negative values have no logarithm: %s (%s).",
		format.Plural(len(rows), "row"), rowNumbers(rows))
}

// LeftOutText says which rows are not in the fit, and why; "" if all are. It walks the data.
func (s *Study) LeftOutText() string {
	total := s.RowCount()
	if total == s.Fit.N {
		return ""
	}
	notPositive, lacking := s.LeftOut()
	left := total - s.Fit.N
	var parts []string
	add := func(rows points.Rows, why string) {
		switch len(rows) {
		case 0:
		case left:
			parts = append(parts, fmt.Sprintf("%s (%s)", why, rowList(rows)))
		default:
			parts = append(parts, fmt.Sprintf("%s %s (%s)", format.Count(len(rows)), why, rowList(rows)))
		}
	}
	add(notPositive, "for a zero or negative value, which has no logarithm")
	add(lacking, "for lack of "+s.NeededText())
	add(s.Set.Dropped(), "dropped")
	return fmt.Sprintf("Left out: %s of %s, %s.",
		format.Count(left), format.Plural(total, "row"), strings.Join(parts, "; "))
}
