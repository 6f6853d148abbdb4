package model

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/stats"
	"fulcrum/views"
)

// compare splits the data by a group column, or holds a third column fixed.
type compare struct {
	m *Model
	compareState

	groups  memo[*study.Study, *grouping]
	partial memo[*study.Study, *study.Partial]
	bins    [chart.MostMultiples]binsMemo[compareClouds]
	plots   []*views.Plot
	tabs    views.Tabs
	perPage int
}

type compareState struct {
	loaded *points.Set // what window was fitted to
	window chart.Window
	view   compareView
	first  int // the first group on the page
}

type compareView int

const (
	sideBySide compareView = iota
	together
	groupMeans
	heldFixed
	compareViews
)

type grouping struct {
	*study.Groups
	err error
}

type compareClouds struct {
	selected
	view  compareView
	first int
}

func newCompare(m *Model) *compare { return &compare{m: m} }

func (*compare) title() string { return "Compare" }

func (c *compare) state() any { return c.compareState }

func (c *compare) adopt(state any) { c.compareState = state.(compareState) }

func (c *compare) actions() []action {
	m := c.m
	all := []action{
		{id: "view", help: "Left and right change the view; up and down page through the groups", steer: c.steer},
		{id: "group-column", keys: keys("enter"), help: "Choose the column to group by, or to hold fixed", run: c.askColumn, private: true},
		{id: "fit-axes", keys: keys("f"), help: "Fit the axes to the data", run: func() { c.window = chart.DataWindow(m.study.Set) }},
		{id: "stop-predicting", keys: keys("esc"), help: "Stop predicting", run: func() { m.predict = nil }, when: func() bool { return m.predict != nil }},
	}
	for view, id := range []string{"side-by-side", "together", "group-means", "held-fixed"} {
		all = append(all, action{id: id, help: "Show the view: " + views.CompareViews()[view], run: func() { c.view = compareView(view) }})
	}
	return all
}

func (c *compare) steer(s step) {
	c.view = (c.view + compareView(s.x) + compareViews) % compareViews
	c.first -= s.y * c.perPage
}

func (c *compare) askColumn() {
	if c.view == heldFixed {
		c.m.askColumn(partNamed("control"))
	} else {
		c.m.askColumn(partNamed("group"))
	}
}

// currentGroups is nil while it is pending.
func (c *compare) currentGroups() *grouping {
	s := c.m.study
	return c.groups.current(c.m, s, c.m.within(quickToWalk), func() *grouping {
		groups, err := s.Groups()
		return &grouping{groups, err}
	})
}

// currentPartial is nil while it is pending. A control column must be chosen.
func (c *compare) currentPartial() *study.Partial {
	return c.partial.current(c.m, c.m.study, c.m.within(quickToWalk), c.m.study.Partial)
}

func (c *compare) compose(area views.Rect) body {
	m, s := c.m, c.m.study
	if c.loaded != s.Loaded {
		c.loaded, c.window, c.first = s.Loaded, chart.DataWindow(s.Set), 0
		if s.Analysis.Group == table.None && s.Analysis.Control != table.None {
			c.view = heldFixed
		} else if s.Analysis.Group != table.None && s.Analysis.Control == table.None && c.view == heldFixed {
			c.view = sideBySide
		}
	}
	top, rest := area.SplitY(1)
	c.tabs, c.plots, c.perPage = views.Tabs{Box: top, Names: views.CompareViews(), Active: int(c.view)}, nil, 0
	b := body{hints: []hint{{"view", "view"}, {"group-column", "group by"}, {"predict", "predict"}, {"next", "select"}, m.toDrop(), m.undoHint()}}
	b.add(c.tabs)
	if c.view == heldFixed {
		b.hints[1].label = "hold fixed"
		c.composePartial(&b, rest)
	} else {
		c.composeGroups(&b, rest)
	}
	if text := m.selectionText(); text != "" {
		b.say(text)
	}
	return b
}

func (c *compare) addPlot(b *body, box views.Rect, drawn chart.Chart) *views.Plot {
	p := views.NewPlot(box, drawn)
	c.bins[len(c.plots)].fill(c.m, p, compareClouds{c.m.selectedMany(), c.view, c.first}, c.m.within(quickToWalk))
	c.plots = append(c.plots, p)
	b.add(p)
	return p
}

func (c *compare) composeGroups(b *body, area views.Rect) {
	m, s := c.m, c.m.study
	if s.Analysis.Group == table.None {
		b.add(views.Notice(area, fmt.Sprintf("Press %s to choose a column that splits the rows into groups. Or press %s and open a sample that has one: anscombe, penguins, dutch-schools or risk-by-group.",
			m.keyFor("group-column"), m.keyFor("open"))))
		return
	}
	g := c.currentGroups()
	switch {
	case g == nil:
		b.add(views.Notice(area, "Working"+views.Pending))
		return
	case g.err != nil:
		b.add(views.Notice(area, format.Sentence(g.err.Error())))
		return
	case len(g.All) == 0:
		b.add(views.Notice(area, fmt.Sprintf("No point has a value of %s.", g.Column)))
		return
	}

	b.say(fmt.Sprintf("%s, from the column %s. Pooled: %s.", format.Plural(len(g.All), "group"), g.Column, chart.GroupFigures(s, &s.Fit)))
	if left := len(g.Ungrouped.Rows); left > 0 {
		b.message.Text += fmt.Sprintf(" In no group: %s.", format.Plural(left, "row"))
	}
	if g.Reversal != nil {
		b.message = views.Span{Text: g.Reversal.Text, Ink: views.Warn}
	}
	switch c.view {
	case sideBySide:
		c.composeMultiples(b, area, g.Groups)
	case together:
		c.composeTogether(b, area, g.Groups)
	default:
		charts, side, folded := views.WithSide(area)
		drawn := chart.GroupMeans(s, g.Groups, c.window)
		m.markSelection(&drawn, s.Set, nil)
		c.addPlot(b, charts, drawn)
		b.add(views.Side(side, folded, "Two levels", views.TwoFits(s, "rows", &s.Fit, "means", &g.Means)))
		b.say(s.MeansText(g.Groups))
	}
}

// turnTo settles on a page of groups, and returns them.
func (c *compare) turnTo(b *body, groups *study.Groups, perPage int) []study.Group {
	c.perPage = perPage
	c.first = max(0, min(c.first, len(groups.All)-1)) / perPage * perPage
	page := groups.All[c.first:min(c.first+perPage, len(groups.All))]
	if len(page) < len(groups.All) {
		c.tabs.Note = fmt.Sprintf("%d–%d of %d ↑↓", c.first+1, c.first+len(page), len(groups.All))
		b.widgets[0], b.hints[0].label = c.tabs, "view, page"
	}
	return page
}

// predictionOf is a fit's prediction at the chosen x, if one is chosen.
func (c *compare) predictionOf(fit *stats.Fit) (stats.Prediction, bool) {
	if c.m.predict == nil {
		return stats.Prediction{}, false
	}
	in := fit.Infer(c.m.Level)
	return c.m.prediction(&in)
}

func (c *compare) composeMultiples(b *body, area views.Rect, groups *study.Groups) {
	m, s := c.m, c.m.study
	boxes := views.Multiples(area, len(groups.All))
	for i, g := range c.turnTo(b, groups, len(boxes)) {
		drawn := chart.OneGroup(s, &g, c.window)
		mine := slices.DeleteFunc(slices.Clone(m.selection.rows), func(row int) bool { return !g.Rows.Has(row) && !g.Dropped.Has(row) })
		drawn = chart.Diagnostic{Chart: drawn}.Highlight(chart.Selected, s.Set, mine).Chart
		if p, ok := c.predictionOf(&g.Fit); ok {
			drawn.AddPrediction(&g.Fit, p)
		}
		c.addPlot(b, boxes[i], drawn).Notes = views.GroupNotes(boxes[0], s, &g.Fit)
	}
	b.message.Text = s.Y.Name + " against " + s.X.Name + ". " + b.message.Text
	if groups.Reversal != nil {
		b.message.Text = groups.Reversal.Text
	}
}

func (c *compare) composeTogether(b *body, area views.Rect, groups *study.Groups) {
	m, s := c.m, c.m.study
	page := c.turnTo(b, groups, chart.GroupRoles)
	charts, side, folded := views.WithSide(area)
	drawn := chart.Together(s, groups, c.first, c.window)
	var predictions []stats.Prediction
	if pooled, ok := c.predictionOf(&s.Fit); ok {
		for i := range page {
			p, _ := c.predictionOf(&page[i].Fit)
			predictions = append(predictions, p)
		}
		predictions = append(predictions, pooled)
		drawn.Paths = append(drawn.Paths, chart.Upright(chart.Guide, pooled.X))
		b.say(fmt.Sprintf("What each line predicts for %s at one value of %s. Where they differ, the same x means different things in different groups.", s.Y.Name, s.X.Name))
	}
	m.markSelection(&drawn, s.Set, nil)
	p := c.addPlot(b, charts, drawn)
	p.Title, p.Bare = s.Y.Name+" against "+s.X.Name, !folded // the side panel is its legend
	b.add(views.Side(side, folded, "By "+groups.Column, views.GroupItems(m.theme, s, page, predictions)))
}

func (c *compare) composePartial(b *body, area views.Rect) {
	m, s := c.m, c.m.study
	if s.Analysis.Control == table.None {
		b.add(views.Notice(area, fmt.Sprintf("Press %s to choose a third numeric column to hold fixed. Or press %s and open a sample that has one: mozzarella, ice-cream or shoe-reading.",
			m.keyFor("group-column"), m.keyFor("open"))))
		return
	}
	partial := c.currentPartial()
	if partial == nil {
		b.add(views.Notice(area, "Working"+views.Pending))
		return
	}
	boxes := []views.Rect{area}
	if area.W >= 66 {
		boxes = area.Grid(2, 1)
		plain := chart.Scatter(s, c.window)
		plain.AddFit(&s.Fit, "")
		m.markSelection(&plain, s.Set, nil)
		c.addPlot(b, boxes[0], plain).Notes = []string{"r " + format.Value(s.Fit.R, format.Unit)}
	}
	left := chart.Leftovers(s, partial)
	m.markSelection(&left, partial.Left, nil)
	p := c.addPlot(b, boxes[len(boxes)-1], left)
	p.Title, p.Notes = "left over, "+partial.Control+" held fixed", []string{"partial r " + format.Value(partial.Fit.R, format.Unit), "r " + format.Value(partial.Fit.R, format.Unit)}
	b.say(partial.Text())
}

func (c *compare) mouse(e tea.MouseEvent) {
	if view, ok := c.tabs.At(e.X, e.Y); ok && isClick(e) {
		c.view = compareView(view)
	}
	c.first -= wheel(e) * c.perPage
	for _, p := range c.plots {
		c.m.pickOn(p, e)
	}
}
