package class

import (
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/guest"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/workbench"
)

// Clusters are looked for in every column, and guests have only some. The teacher is asked to share a column that is
// found, and each side is told when their intervals may differ.

// privateColumn stands for a column that is not in a guest's table.
const privateColumn = table.None - 1

// clusterColumn is that of a workbench's latest diagnosis, or table.None.
func clusterColumn(bench *workbench.Workbench) int {
	if clusters := bench.Inference().Clusters(); clusters != nil {
		return clusters.Column
	}
	return table.None
}

// sharedClusters is the place of the teacher's column of clusters in a guest's table, table.None or privateColumn.
func (m *Member) sharedClusters() int {
	bench := m.screens.Bench()
	column := clusterColumn(bench)
	if column == table.None {
		return table.None
	}
	if at := slices.Index(guest.Columns(bench.Data.Settled(), m.sharing().extra), column); at >= 0 {
		return at
	}
	return privateColumn
}

// offerClusters asks once about each private column in which clusters are found.
func (m *Member) offerClusters(s *sharing, data dataset.Snapshot) {
	column := clusterColumn(m.screens.Bench())
	if slices.Contains(s.offeredClusters, column) {
		return
	}
	s.offeredClusters = append(s.offeredClusters, column)
	name := namesOf(data, []int{column})
	share := func() {
		s.extra = append(slices.Clip(s.extra), column)
		m.publishSharing(s, data)
	}
	dialog.Confirm(m.host, "Share "+name+" with the class?",
		"The rows come in clusters by "+name+". Students need its values, or their intervals will be "+
			"too narrow and their p-values too small.", "No, keep it private", "Yes, share it", share)
}

// clustersReminder is "" unless the teacher and the students may have different intervals for one plot.
func (m *Member) clustersReminder() string {
	bench, scene := m.screens.Bench(), m.followed
	switch {
	case m.choosesSharing():
		if m.sharing().allows(bench.Data.Settled()) && m.sharedClusters() == privateColumn {
			name := format.ShortName(bench.Study.Column(clusterColumn(bench)).Name, 16)
			return "Students' intervals cannot allow for clusters by " + name + ": not shared."
		}
	case !m.Following() || scene == nil || !scene.isPartial:
	case scene.clusters == privateColumn:
		return "The teacher's intervals may be wider: they allow for clusters not shared."
	case bench.Diagnosis() != nil && scene.clusters != clusterColumn(bench):
		return "The teacher's intervals may differ: other clusters were found here."
	}
	return ""
}
