package compare

import (
	"fmt"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

func (c *Screen) composeGroups(b *ui.Body, area views.Rect) {
	s := c.bench.Study
	if s.Analysis.Group == table.None {
		b.Add(c.needsColumn(area, "a column that splits the rows into groups",
			"anscombe, penguins, dutch-schools or risk-by-group"))
		return
	}
	g := c.bench.Groups()
	switch {
	case g == nil:
		b.Add(views.Working(area))
		return
	case g.Err != nil:
		b.Notice(area, format.Sentence(g.Err.Error()))
		return
	case len(g.All) == 0:
		b.Notice(area, fmt.Sprintf("No point has a value of %s.", g.Column))
		return
	}

	b.Say(explain.GroupCountText(g.Groups, s.GroupFigures(&s.Fit)))
	if g.Finding != nil {
		b.Warn(g.Finding.Text)
	}
	switch c.View {
	case sideBySide:
		c.composeMultiples(b, area, g.Groups)
	case together:
		c.composeTogether(b, area, g.Groups)
	case slopes:
		page := c.pageOf(b, g.Groups, slopesPerPage(area))
		if !c.showsRanks() {
			b.Add(views.NewPanel(area, panel.Slopes(s, g.Groups, page, c.bench.Level)))
		} else if pulls := c.pulls.Current(c.host.Jobs, g.Groups, job.Sort.Times(len(g.All)), g.ByPull); pulls != nil {
			b.Add(views.NewPanel(area, panel.Pulls(s, g.Groups, pulls[c.First:][:len(page)])))
		} else {
			b.Add(views.Working(area))
		}
	default:
		plots, side, folded := views.WithSide(area)
		drawn := charts.GroupMeans(s, g.Groups, c.Window)
		charts.MarkSelection(&drawn, s, s.Set, c.bench.Selection(), nil)
		c.addPlot(b, plots, drawn).Title = s.AxesTitle()
		b.Add(views.Side(side, folded, "Two levels", panel.TwoFits(s, "rows", &g.Pooled, "means", &g.Means)))
		b.Say(s.MeansText(g.Groups))
	}
}

func (c *Screen) showsRanks() bool { return c.View == slopes && c.Ranked && c.whyNotRanked() == "" }

func (c *Screen) toggleRanked() { c.View, c.Ranked, c.First = slopes, !c.showsRanks(), 0 }

func (c *Screen) whyNotRanked() string {
	switch s := c.bench.Study; {
	case s.Analysis.Group == table.None:
		return "choose a group column first"
	case !s.Fit.Slope.OK():
		return "there is no slope for a group to move"
	case !c.bench.Shown().Previews:
		return "that would give away what is hidden"
	}
	return ""
}

// pageOf is the groups on show.
func (c *Screen) pageOf(b *ui.Body, groups *explain.Groups, perPage int) []study.Group {
	c.perPage = perPage
	c.First = max(0, min(c.First, len(groups.All)-1)) / perPage * perPage
	page := groups.All[c.First:min(c.First+perPage, len(groups.All))]
	if len(page) < len(groups.All) {
		b.Tabs.Note = fmt.Sprintf("%d–%d of %d", c.First+1, c.First+len(page), len(groups.All))
		b.Hints = slices.Insert(b.Hints, 1, actView.UpDown("page"))
	}
	return page
}

// predictionOf is a fit's prediction at the chosen x, if one is chosen.
func (c *Screen) predictionOf(fit *stats.Fit) (stats.Prediction, bool) {
	if !c.bench.Predicting {
		return stats.Prediction{}, false
	}
	in := fit.Infer(c.bench.Level)
	return c.bench.Prediction(&in)
}

func isIn(g *study.Group, row int) bool { return g.Rows.Has(row) || g.Dropped.Has(row) }

// composeMultiples gives each group a chart, and a box that is left over to the pooled rows.
func (c *Screen) composeMultiples(b *ui.Body, area views.Rect, groups *explain.Groups) {
	s := c.bench.Study
	var keyBox views.Rect
	if c.bench.IsEnlarged() {
		b.Message.Text = s.AxesTitle() + ". " + b.Message.Text
	} else { // the panels' borders have room only for their groups
		var foot views.Rect
		names := doc.Line{{Text: "↑ " + s.Y.AxisName() + "   " + s.X.AxisName() + " →", Ink: doc.Strong}}
		width := c.host.Theme.SpansWidth(names) + 2
		area, foot = b.Foot(area, width)
		b.Add(views.Strip{Box: foot.Inset(1, 0), Items: []doc.Block{names}})
		_, keyBox = foot.SplitX(width)
	}
	boxes := multipleBoxes(area, len(groups.All))
	add := func(drawn chart.Chart, fit *stats.Fit, holds func(row int) bool) {
		selected := slices.DeleteFunc(slices.Clone(c.bench.Selection()), func(row int) bool { return !holds(row) })
		drawn = charts.Diagnostic{Chart: drawn}.Highlight(chart.Selected, s.Set, selected).Chart
		if p, ok := c.predictionOf(fit); ok {
			charts.AddPrediction(&drawn, s.Y, fit, p)
		}
		p := c.addPlot(b, boxes[len(b.Plots)], drawn)
		width := boxes[0].W // so that every panel words its figures alike
		if c.bench.IsEnlarged() {
			width = p.Box.W
		}
		p.Notes, p.KeyBox = panel.GroupNotes(width, s, fit), keyBox
	}
	for i, g := range c.pageOf(b, groups, len(boxes)) {
		add(charts.OneGroup(s, groups, c.First+i, c.Window), &g.Fit, func(row int) bool { return isIn(&g, row) })
	}
	if len(groups.All) < len(boxes) {
		grouped := func(row int) bool { return !isIn(&groups.Ungrouped, row) }
		add(charts.Pooled(s, groups, c.Window, c.host.Theme.HasHues()), &groups.Pooled, grouped)
	}
}

func (c *Screen) composeTogether(b *ui.Body, area views.Rect, groups *explain.Groups) {
	s := c.bench.Study
	page := c.pageOf(b, groups, chart.GroupRoles)
	plots, side, folded := views.WithSide(area)
	drawn := charts.Together(s, groups, c.First, c.Window)
	var predictions []stats.Prediction
	if pooled, ok := c.predictionOf(&s.Fit); ok {
		for i := range page {
			p, _ := c.predictionOf(&page[i].Fit)
			predictions = append(predictions, p)
		}
		predictions = append(predictions, pooled)
		drawn.AddUpright(chart.Guide, pooled.X)
		b.Say(s.GroupPredictionsText())
	}
	charts.MarkSelection(&drawn, s, s.Set, c.bench.Selection(), nil)
	p := c.addPlot(b, plots, drawn)
	// The side panel is its legend.
	p.Title, p.Bare = s.AxesTitle(), !folded && !c.bench.IsEnlarged()
	items := panel.GroupItems(s, page, groups.Parallel(c.bench.Level), predictions)
	if predictions == nil && s.Fit.Model.HasR() {
		items = append(items, c.host.Theme.GroupKey()...)
	}
	b.Add(views.Side(side, folded, "By "+groups.Column, items))
}
