package chart

import (
	"math"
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

// Size is what weighs the chart's points, or nil if they are counted.
func (c *Chart) Size() *Size {
	for _, cloud := range c.Clouds {
		if cloud.Size != nil {
			return cloud.Size
		}
	}
	return nil
}
