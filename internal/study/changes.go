package study

import (
	"strings"

	"fulcrum/internal/format"
)

// ChangesText counts the points that differ from the original data: "1 added, 2 moved". It is ""
// if none do, or there were no original data. Its time grows with the edits, and not with the rows.
func (s *Study) ChangesText() string {
	if s.Source.Table.Rows == 0 {
		return ""
	}
	all, moved := s.Alterations(), map[int]bool{}
	for _, m := range all.Moved {
		if m.Column == s.Analysis.X || m.Column == s.Analysis.Y {
			moved[m.Row] = true
		}
	}
	var parts []string
	for i, count := range []int{len(all.Added), len(moved), all.Deleted} {
		if count > 0 {
			parts = append(parts, format.Count(count)+[]string{" added", " moved", " deleted"}[i])
		}
	}
	return strings.Join(parts, ", ")
}

// LeftOutCount counts the rows that are out of the fit though the user did not drop them: "2 rows left out"; "" for none.
func (s *Study) LeftOutCount() string {
	count := s.Set.SkippedCount() + s.Source.Table.Reading.LeftOut
	if count == 0 {
		return ""
	}
	return format.Plural(count, "row") + " left out"
}
