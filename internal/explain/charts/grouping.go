package charts

import (
	"fmt"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// Grouping is the group of each row of a table.
type Grouping struct {
	column     string
	codes      []int32
	names      []string
	labels     []string // of the groups that have marks
	incomplete bool     // some point has no group
}

// GroupingOf walks a study's group column.
func GroupingOf(s *explain.Study) *Grouping {
	g := &Grouping{column: s.ColumnName(s.Analysis.Group)}
	g.codes, g.names, _ = s.GroupCodes()
	for _, name := range g.names[:min(len(g.names), chart.GroupRoles)] {
		g.labels = append(g.labels, groupLabel(s, name))
	}
	for row, code := range g.codes {
		g.incomplete = g.incomplete || code < 0 && s.Set.At(row).Visible()
	}
	return g
}

// highlighted is the code of the group that stands out while one row is selected, or −1.
// One does only where there are too many groups to give each a hue.
func (g *Grouping) highlighted(selection points.Rows) int32 {
	if g == nil || len(g.names) <= chart.GroupRoles || len(selection) != 1 || selection[0] >= len(g.codes) {
		return -1
	}
	return g.codes[selection[0]]
}

// mark gives the plain points their groups' roles, and returns the keys. rows is the length of the data,
// which may have grown since the grouping was made. code is that of the group that stands out, or −1.
func (g *Grouping) mark(c *chart.Chart, rows int, code int32) (keys []chart.Key) {
	at := slices.IndexFunc(c.Clouds, func(cloud chart.Cloud) bool { return cloud.Role == chart.Point })
	if g == nil || len(g.names) < 2 || at < 0 {
		return nil
	}
	cloud := &c.Clouds[at]
	if code >= 0 {
		cloud.Split = chart.Split{Codes: g.codes, First: code, Roles: []chart.Role{chart.Group(2)}}
		return []chart.Key{{Role: chart.Group(2), Text: g.column + " " + format.Name(g.names[code])},
			{Role: chart.Point, Text: "the others"}}
	}
	if len(g.names) > chart.GroupRoles {
		return []chart.Key{{Role: chart.Point,
			Text: fmt.Sprintf("%s groups of %s", format.Count(len(g.names)), g.column)}}
	}
	cloud.Role, cloud.Split.Codes = chart.Ungrouped, g.codes
	for i, label := range g.labels {
		cloud.Split.Roles, keys = append(cloud.Split.Roles, chart.Group(i)),
			append(keys, chart.Key{Role: chart.Group(i), Text: label})
	}
	if g.incomplete || rows > len(g.codes) {
		keys = append(keys, chart.Key{Role: chart.Ungrouped, Text: "no group"})
	}
	return keys
}

// HasMarks reports whether each group has a mark of its own.
func (g *Grouping) HasMarks() bool {
	return g != nil && len(g.names) > 1 && len(g.names) <= chart.GroupRoles
}

// Mark gives the plain points their groups' marks, if each has one, and returns the keys. rows is the length of the
// data.
func (g *Grouping) Mark(c *chart.Chart, rows int) []chart.Key {
	if !g.HasMarks() {
		return nil
	}
	c.Clouds, c.Bars = slices.Clone(c.Clouds), slices.Clone(c.Bars)
	for i := range c.Bars { // the usual colour is the first group's
		c.Bars[i].Role = chart.Ungrouped
	}
	return g.mark(c, rows, -1)
}

// sizeMarks gives the points in the fit the study's size column or else its weights, if it has either.
func sizeMarks(c *chart.Chart, s *explain.Study) {
	column := s.Analysis.Size
	if column == table.None {
		column = s.Analysis.WeightColumn()
	}
	if column == table.None {
		return
	}
	size := &chart.Size{Name: s.ColumnName(column), Values: s.Values(column)}
	for i := range c.Clouds {
		if c.Clouds[i].Role != chart.Dropped {
			c.Clouds[i].Size = size
		}
	}
}
