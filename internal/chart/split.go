package chart

import (
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
)

// Split gives a cloud's points roles by their rows, so that any number of groups take one pass.
// A row whose code is First + i has Roles[i]; any other has the cloud's role.
type Split struct {
	Codes []int32
	First int32
	Roles []Role
}

// part is 0 for a row in the cloud's own role, and i + 1 for one in Roles[i].
func (s *Split) part(row int) int {
	if uint(row) < uint(len(s.Codes)) {
		if i := int(s.Codes[row] - s.First); uint(i) < uint(len(s.Roles)) {
			return i + 1
		}
	}
	return 0
}

// Parts is the cloud as clouds of one role each.
func (c Cloud) Parts() []Cloud {
	if c.Split.Roles == nil {
		return []Cloud{c}
	}
	var parts []Cloud
	for part, role := range append([]Role{c.Role}, c.Split.Roles...) {
		parts = append(parts, Cloud{Role: role, Runs: c.Runs, Size: c.Size, Run: func(k int, spare *Run) Run {
			whole := c.read(k, new(Run))
			for i, x := range whole.X {
				if c.Split.part(whole.Row(i)) == part {
					spare.add(whole.Row(i), XY{x, whole.Y[i]})
				}
			}
			return *spare
		}})
	}
	return parts
}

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
	g := &Grouping{column: format.Name(s.Column(s.Analysis.Group).Name)}
	g.codes, g.names, _ = s.GroupCodes()
	for _, name := range g.names[:min(len(g.names), GroupRoles)] {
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
	if g == nil || len(g.names) <= GroupRoles || len(selection) != 1 || selection[0] >= len(g.codes) {
		return -1
	}
	return g.codes[selection[0]]
}

// mark gives the plain points of a chart of so many rows their groups' roles, and returns the keys.
// code is that of the group that stands out, or −1.
func (g *Grouping) mark(c *Chart, rows int, code int32) (keys []Key) {
	at := slices.IndexFunc(c.Clouds, func(cloud Cloud) bool { return cloud.Role == Point })
	if g == nil || len(g.names) < 2 || at < 0 {
		return nil
	}
	cloud := &c.Clouds[at]
	if code >= 0 {
		cloud.Split = Split{g.codes, code, []Role{Group(2)}}
		return []Key{{Group(2), g.column + " " + format.Name(g.names[code])}, {Point, "the others"}}
	}
	if len(g.names) > GroupRoles {
		return []Key{{Point, fmt.Sprintf("%s groups of %s", format.Count(len(g.names)), g.column)}}
	}
	cloud.Role, cloud.Split.Codes = Ungrouped, g.codes
	for i, label := range g.labels {
		cloud.Split.Roles, keys = append(cloud.Split.Roles, Group(i)), append(keys, Key{Group(i), label})
	}
	if g.incomplete || rows > len(g.codes) {
		keys = append(keys, Key{Ungrouped, "no group"})
	}
	return keys
}

// HasMarks reports whether each group has a mark of its own.
func (g *Grouping) HasMarks() bool { return g != nil && len(g.names) > 1 && len(g.names) <= GroupRoles }

// Mark gives the plain points of a chart of so many rows their groups' marks, if they have any, and returns the keys.
func (g *Grouping) Mark(c *Chart, rows int) []Key {
	if !g.HasMarks() {
		return nil
	}
	c.Clouds, c.Bars = slices.Clone(c.Clouds), slices.Clone(c.Bars)
	for i := range c.Bars { // the usual colour is the first group's
		c.Bars[i].Role = Ungrouped
	}
	return g.mark(c, rows, -1)
}

// Size is a column whose values take the place of the count of points.
type Size struct {
	Name   string
	Values []float64 // by row
}

// Of is a row's size: 0 if it has none.
func (s *Size) Of(row int) float64 {
	if uint(row) < uint(len(s.Values)) && !math.IsNaN(s.Values[row]) {
		return s.Values[row]
	}
	return 0
}

// sizeMarks gives the points in the fit the study's size column or else its weights, if it has either.
func (c *Chart) sizeMarks(s *explain.Study) {
	column := s.Analysis.Size
	if column == table.None {
		column = s.Analysis.WeightColumn()
	}
	if column == table.None {
		return
	}
	size := &Size{format.Name(s.Column(column).Name), s.Values(column)}
	for i := range c.Clouds {
		if c.Clouds[i].Role != Dropped {
			c.Clouds[i].Size = size
		}
	}
}

// Size is what weighs the chart's points, or nil if they are counted.
func (c *Chart) Size() *Size {
	for _, cloud := range c.Clouds {
		if cloud.Size != nil {
			return cloud.Size
		}
	}
	return nil
}
