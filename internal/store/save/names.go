package save

import (
	"cmp"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
)

// withNamedColumns gives the axes' names to the columns of points that were drawn, which have none
// of their own. Other columns keep theirs, as do these if two would be alike or a formula could name them; the heading
// then holds the names.
func withNamedColumns(s *study.Study) *study.Study {
	if s.Source.Kind != dataset.Drawn || s.Analysis.HasFormulas() {
		return s
	}
	data, source, t := s.Snapshot, *s.Source, *s.Source.Table
	t.Columns = slices.Clone(t.Columns)
	for _, j := range []int{data.Analysis.X, data.Analysis.Y} {
		column := *t.Columns[j]
		column.Name = cmp.Or(data.Analysis.NameOf(j), column.Name)
		t.Columns[j] = &column
	}
	if names := slices.Sorted(slices.Values(t.Names())); len(slices.Compact(names)) < len(t.Columns) {
		return s
	}
	source.Table, data.Source, data.Table = &t, &source, &t
	data.Analysis.XName, data.Analysis.YName = "", ""
	return study.New(data)
}
