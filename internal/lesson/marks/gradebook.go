package marks

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
)

// pointsPossible begins the row from which Canvas takes each new assignment's points.
const pointsPossible = "Points Possible"

// isCanvas reports whether the headings are those that Canvas's importer asks for.
func (h Headings) isCanvas() bool {
	return len(h) > 2 && (h[0] == "Student" || h[0] == "LastName") && h[len(h)-1] == "Section"
}

func pointsText(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// WriteGradebook writes the list's columns and each lesson's points, which are blank for a student who never came.
func (c *Class) WriteGradebook(w io.Writer) error {
	var titles []string
	possible := make([]string, len(c.Headings))
	for _, l := range c.Lessons {
		title := format.Clean(l.Title)
		if slices.Contains(titles, title) || slices.Contains(c.Headings, title) { // Canvas takes only the first
			title += ": " + format.Clean(l.ShortName())
		}
		titles, possible = append(titles, title), append(possible, pointsText(l.Tally(lesson.Progress{}).Possible))
	}
	top := [][]string{slices.Concat(c.Headings, titles)}
	if c.Headings.isCanvas() { // Moodle would take the row for a student's
		possible[0] = pointsPossible
		top = append(top, possible)
	}
	return c.writeListed(w, top, func(s *Student) []string {
		points := make([]string, len(c.Lessons))
		for i, l := range c.Lessons {
			if s.Came() {
				points[i] = pointsText(s.Tally(l).Points)
			}
		}
		return points
	})
}

// WriteCodes writes the list's columns and the personal codes, which are by student.
func (c *Class) WriteCodes(w io.Writer, codes map[int]string) error {
	return c.writeListed(w, [][]string{slices.Concat(c.Headings, []string{"code"})},
		func(s *Student) []string { return []string{codes[s.Number]} })
}

// writeListed adds a row for each student who has not been removed. It changes only a cell that would run as a
// formula, since an id such as 2027-041 must still match.
func (c *Class) writeListed(w io.Writer, rows [][]string, more func(*Student) []string) error {
	for _, s := range c.Students {
		if !s.Removed {
			rows = append(rows, slices.Concat(s.Listed, more(&s)))
		}
	}
	for _, row := range rows {
		for i := range row {
			row[i] = withoutFormula(row[i])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// Outstanding counts the written answers that have no points yet, and the answers that are overdue.
func (c *Class) Outstanding() (unmarked, overdue int) {
	for _, s := range c.Students {
		for _, l := range c.Lessons {
			if !s.Removed {
				late, _ := s.Overdue(l, c.Due)
				unmarked, overdue = unmarked+s.Tally(l).Unmarked, overdue+late
			}
		}
	}
	return unmarked, overdue
}
