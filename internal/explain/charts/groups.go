package charts

import (
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// groupLabel puts its column before a group that is a number, which alone would pass for a tick or a count: "cyl 4".
func groupLabel(s *explain.Study, name string) string {
	const longest = 8
	if column := s.Column(s.Analysis.Group); column.Kind == table.Number {
		return format.ShortName(column.Name, longest) + " " + format.Name(name)
	}
	return format.Name(name)
}

// OneGroup is group i by itself with its line: one of a set of small multiples.
func OneGroup(s *explain.Study, groups *explain.Groups, i int, w chart.Window) chart.Chart {
	g := &groups.All[i]
	c := chart.Chart{Title: groupLabel(s, g.Name), X: axisOf(s.X, w.X), Y: axisOf(s.Y, w.Y)}
	c.Clouds = []chart.Cloud{chart.Listed(chart.Dropped, s.Set, g.Dropped, nil),
		chart.Dots(chart.Point, g.X, g.Y, g.Rows)}
	c.AddFit(&g.Fit, "")
	if len(groups.All) <= chart.GroupRoles {
		c.Hue = chart.Group(i)
	}
	return c
}

// Pooled is the rows that have a group with their one line, to stand beside each OneGroup.
// With hues, the points keep their groups' marks.
func Pooled(s *explain.Study, groups *explain.Groups, w chart.Window, hues bool) chart.Chart {
	c := chart.Chart{Title: "pooled", X: axisOf(s.X, w.X), Y: axisOf(s.Y, w.Y)}
	for i := range groups.All {
		g, role := &groups.All[i], chart.Point
		if hues && len(groups.All) <= chart.GroupRoles {
			role = chart.Group(i)
		}
		c.Clouds = append(c.Clouds, chart.Listed(chart.Dropped, s.Set, g.Dropped, nil),
			chart.Dots(role, g.X, g.Y, g.Rows))
	}
	if !hues && len(groups.All) <= chart.GroupRoles { // the usual colour is the first group's
		c.Hue = chart.Ungrouped
	}
	c.AddFit(&groups.Pooled, "")
	return c
}

// Together is every point with the pooled line. As many groups as can be told
// apart, from the one numbered first, have a mark and a line of their own.
func Together(s *explain.Study, groups *explain.Groups, first int, w chart.Window) chart.Chart {
	c := against(s, w, ", by "+groups.Column)
	for i, g := range drawGroups(&c, s, groups, first, nil) {
		if g.Fit.Exists() { // a little longer than the group, whose marks may cover the rest
			c.AddCurve(chart.Curve{Role: chart.Group(i), At: g.Fit.Line.At,
				Span: chart.Range{Min: g.Fit.X.Min, Max: g.Fit.X.Max}.Padded(0.25)}, "")
		}
	}
	c.AddLine(chart.Own, &s.Fit, "pooled")
	return c
}

// drawGroups replaces a chart's points. As many groups as can be told apart, from the one numbered first, get a mark of
// their own and are returned.
func drawGroups(c *chart.Chart, s *explain.Study, groups *explain.Groups, first int,
	place chart.Placement) []study.Group {
	cloud := func(role chart.Role, g *study.Group) chart.Cloud {
		if place != nil {
			return chart.Listed(role, s.Set, g.Rows, place)
		}
		return chart.Dots(role, g.X, g.Y, g.Rows)
	}
	c.Clouds = []chart.Cloud{chart.DroppedOf(s.Set, place), cloud(chart.Faint, &groups.Ungrouped)}
	last := min(first+chart.GroupRoles, len(groups.All))
	for i := range groups.All {
		if i < first || i >= last {
			c.Clouds = append(c.Clouds, cloud(chart.Faint, &groups.All[i]))
		}
	}
	for i, g := range groups.All[first:last] {
		c.AddCloud(cloud(chart.Group(i), &g), groupLabel(s, g.Name))
	}
	sizeMarks(c, s)
	return groups.All[first:last]
}

// GroupMeans is each group's mean point over the faint rows, with a line for each level.
func GroupMeans(s *explain.Study, groups *explain.Groups, w chart.Window) chart.Chart {
	c := against(s, w, ", as means by "+groups.Column)
	x, y := groups.MeanPoints()
	c.AddCloud(chart.InFit(chart.Faint, s.Set, nil), "")
	c.AddCloud(chart.Dots(chart.Chosen, x, y, nil), "group means")
	c.AddLine(chart.Fit, &groups.Pooled, s.Shape()+" of rows")
	c.AddLine(chart.Contrast, &groups.Means, s.Shape()+" of means")
	return c
}

// BeforeControl is the unadjusted fit of the rows that have a value of each control, for comparing with Leftovers.
func BeforeControl(s *explain.Study, p *explain.Partial, w chart.Window) chart.Chart {
	c := Scatter(s, w)
	if p.Lacking > 0 {
		c.Clouds = []chart.Cloud{chart.InFit(chart.Point, p.Same, nil)}
		sizeMarks(&c, s)
	}
	c.AddFit(&p.Plain, "")
	return c
}

// Leftovers is what remains of x and y with the control column held fixed.
func Leftovers(s *explain.Study, p *explain.Partial) chart.Chart {
	w := chart.DataWindow(p.Left)
	c := chart.Chart{
		Title: "what is left with " + p.Control + " held fixed",
		X:     chart.Axis{Name: s.X.Name + ", left over", Range: w.X, Signed: true},
		Y:     chart.Axis{Name: s.Y.Name + ", left over", Range: w.Y, Signed: true},
	}
	if p.Why != "" {
		c.Empty = p.Text()
		return c
	}
	c.Clouds = Scatter(p.Held(), w).Clouds
	c.AddFit(&p.Fit, "")
	return c
}
