package workbench

import (
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/model/job"
)

// Groups is the fit of each group, or why there is none.
type Groups struct {
	*explain.Groups
	Err error
}

// Groups is nil while it is pending.
func (w *Workbench) Groups() *Groups {
	s := w.Study
	return w.groups.Current(w.host.Jobs, s, w.Cost(job.Walk), func() *Groups {
		groups, err := s.Groups()
		return &Groups{groups, err}
	})
}

// groupingKey is all that the rows' groups depend on.
type groupingKey struct {
	loaded  *points.Set
	column  int
	deleted int
	edited  *explain.Study // only for a column that edits have changed
}

// Grouping gives the points their groups' marks. It is nil while it is pending,
// and while a lesson asks what the groups would give away.
func (w *Workbench) Grouping() *charts.Grouping {
	s := w.Study
	if s.Analysis.Group == table.None || !w.Shown().Conclusions {
		return nil
	}
	key := groupingKey{loaded: s.Loaded, column: s.Analysis.Group, deleted: s.Set.DeletedCount()}
	if s.IsComputed(key.column) || len(s.Changes(key.column)) > 0 {
		key.edited = s
	}
	code := func() *charts.Grouping { return charts.GroupingOf(s) }
	grouping, _ := w.grouping.Get(w.host.Jobs, key, w.Cost(job.Walk), code)
	// The groups from before an edit serve until the new ones come, so that the chart does not flicker.
	if last := w.grouping.Key(); last.loaded != key.loaded || last.column != key.column {
		return nil
	}
	return grouping
}

// GroupFinding is what the groups do to the slope, if that is a finding and quick to tell; else nil.
func (w *Workbench) GroupFinding() *explain.Finding {
	if w.Study.Analysis.Group == table.None || !w.Cost(job.Walk).Quick() {
		return nil
	}
	if g := w.Groups(); g != nil && g.Err == nil {
		return g.Finding
	}
	return nil
}
