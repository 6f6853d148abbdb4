package chart

import (
	"slices"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
)

// groupLabel puts its column before a group that is a number, which alone would pass for a tick or a count: "cyl 4".
func groupLabel(s *explain.Study, name string) string {
	const longest = 8
	if column := s.Column(s.Analysis.Group); column.Kind == table.Number {
		return format.Cut(format.Name(column.Name), longest, "…") + " " + format.Name(name)
	}
	return format.Name(name)
}

// OneGroup is group i by itself with its line: one of a set of small multiples.
func OneGroup(s *explain.Study, groups *explain.Groups, i int, w Window) Chart {
	g := &groups.All[i]
	c := Chart{Title: groupLabel(s, g.Name), X: axisOf(s.X, w.X), Y: axisOf(s.Y, w.Y)}
	c.Clouds = []Cloud{Listed(Dropped, s.Set, g.Dropped, nil), Dots(Point, g.X, g.Y, g.Rows)}
	c.AddFit(&g.Fit, "")
	if len(groups.All) <= GroupRoles {
		c.Hue = Group(i)
	}
	return c
}

// Pooled is the rows that have a group with their one line, to stand beside each OneGroup.
// With hues, the points keep their groups' marks.
func Pooled(s *explain.Study, groups *explain.Groups, w Window, hues bool) Chart {
	c := Chart{Title: "pooled", X: axisOf(s.X, w.X), Y: axisOf(s.Y, w.Y)}
	for i := range groups.All {
		g, role := &groups.All[i], Point
		if hues && len(groups.All) <= GroupRoles {
			role = Group(i)
		}
		c.Clouds = append(c.Clouds, Listed(Dropped, s.Set, g.Dropped, nil), Dots(role, g.X, g.Y, g.Rows))
	}
	if !hues && len(groups.All) <= GroupRoles { // the usual colour is the first group's
		c.Hue = Ungrouped
	}
	c.AddFit(&groups.Pooled, "")
	return c
}

// Together is every point with the pooled line. As many groups as can be told
// apart, from the one numbered first, have a mark and a line of their own.
func Together(s *explain.Study, groups *explain.Groups, first int, w Window) Chart {
	c := against(s, w, ", by "+groups.Column)
	c.Clouds = []Cloud{DroppedOf(s.Set, nil), Dots(Faint, groups.Ungrouped.X, groups.Ungrouped.Y, groups.Ungrouped.Rows)}
	last := min(first+GroupRoles, len(groups.All))
	for i := range groups.All {
		if g := &groups.All[i]; i < first || i >= last {
			c.Clouds = append(c.Clouds, Dots(Faint, g.X, g.Y, g.Rows))
		}
	}
	for i := first; i < last; i++ {
		g, role := &groups.All[i], Group(i-first)
		c.AddCloud(Dots(role, g.X, g.Y, g.Rows), groupLabel(s, g.Name))
		if g.Fit.Exists() { // a little longer than the group, whose marks may cover the rest
			c.AddCurve(Curve{role, g.Fit.Line.At, Range{g.Fit.X.Min, g.Fit.X.Max}.Padded(0.25)}, "")
		}
	}
	c.sizeMarks(s)
	c.AddLine(Own, &s.Fit, "pooled")
	return c
}

// colourGroups redraws a chart's points in the marks that Together gives their groups.
func (c *Chart) colourGroups(s *explain.Study, groups *explain.Groups, place Placement) {
	if c.Empty != "" || len(c.Bars) > 0 {
		return
	}
	marked := groups.All[:min(GroupRoles, len(groups.All))]
	others := slices.Clone(groups.Ungrouped.Rows)
	for _, g := range groups.All[len(marked):] {
		others = append(others, g.Rows...)
	}
	c.Clouds = []Cloud{DroppedOf(s.Set, place), Listed(Faint, s.Set, points.RowsOf(others...), place)}
	for i, g := range marked {
		c.AddCloud(Listed(Group(i), s.Set, g.Rows, place), groupLabel(s, g.Name))
	}
	c.sizeMarks(s)
}

// GroupMeans is each group's mean point over the faint rows, with a line for each level.
func GroupMeans(s *explain.Study, groups *explain.Groups, w Window) Chart {
	c := against(s, w, ", as means by "+groups.Column)
	x, y := groups.MeanPoints()
	c.AddCloud(InFit(Faint, s.Set, nil), "")
	c.AddCloud(Dots(Chosen, x, y, nil), "group means")
	c.AddLine(Fit, &groups.Pooled, s.Shape()+" of rows")
	c.AddLine(Contrast, &groups.Means, s.Shape()+" of means")
	return c
}

// BeforeControl is the unadjusted fit of the rows that have a value of each control, for comparing with Leftovers.
func BeforeControl(s *explain.Study, p *explain.Partial, w Window) Chart {
	c := Scatter(s, w)
	if p.Lacking > 0 {
		c.Clouds, c.Legend = []Cloud{InFit(Point, p.Same, nil)}, nil
		c.sizeMarks(s)
	}
	c.AddFit(&p.Plain, "")
	return c
}

// Leftovers is what remains of x and y with the control column held fixed.
func Leftovers(s *explain.Study, p *explain.Partial) Chart {
	w := DataWindow(p.Left)
	c := Chart{
		Title: "what is left with " + p.Control + " held fixed",
		X:     Axis{Name: s.X.Name + ", left over", Range: w.X, Signed: true},
		Y:     Axis{Name: s.Y.Name + ", left over", Range: w.Y, Signed: true},
	}
	if p.Why != "" {
		c.Empty = p.Text()
		return c
	}
	c.Clouds = []Cloud{DroppedOf(p.Left, nil), InFit(Point, p.Left, nil)}
	c.sizeMarks(s)
	c.AddFit(&p.Fit, "")
	return c
}
