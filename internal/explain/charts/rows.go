package charts

import (
	"strconv"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
)

// markRows shows some rows in a role: as a cloud, or a single one as a mark with the label.
func markRows(c *chart.Chart, role chart.Role, set *points.Set, rows points.Rows, place chart.Placement, label string) {
	if len(rows) > 1 {
		c.AddCloud(chart.Listed(role, set, rows, place), "")
		return
	}
	p := set.At(rows[0])
	if role == chart.Selected && p.State == points.Dropped {
		role = chart.Dropped
	}
	c.AddMark(role, place.At(p), label)
}

// MarkSelection shows the selected rows of a study, where set has them. Several dropped rows keep their own mark.
func MarkSelection(c *chart.Chart, s *explain.Study, set *points.Set, rows points.Rows, place chart.Placement) {
	if len(rows) == 1 || len(rows) > 1 && !s.AllDropped(rows) {
		markRows(c, chart.Selected, set, rows, place, "")
	}
}

// Highlight returns the chart with some rows marked in a role. A single row is labelled with its number.
func (d Diagnostic) Highlight(role chart.Role, set *points.Set, rows points.Rows) Diagnostic {
	if d.Empty == "" && (len(rows) > 1 || len(rows) == 1 && set.At(rows[0]).Visible()) {
		markRows(&d.Chart, role, set, rows, d.Place, strconv.Itoa(rows[0]+1))
	}
	return d
}
