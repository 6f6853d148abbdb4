package compare

import (
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// heldFixedWork is what the view with columns held fixed has worked out.
type heldFixedWork struct {
	// shown is the partial that was last drawn, of the study shownOf; before is the one that an edit replaced.
	shown, before *explain.Partial
	shownOf       *explain.Study
	window        chart.Window // of the added-variable plot, which holds still through edits
	scroll        ui.Scroller
}

const (
	actAddControl   ui.ActionID = "add-control"
	actCoefficients ui.ActionID = "coefficients"
	actAsGroups     ui.ActionID = "as-groups"
)

func (c *Screen) hasControls() bool { return c.bench.Study.Analysis.Controls() != nil }

func (c *Screen) holdsFixed() bool { return c.View == heldFixed && c.hasControls() }

// whyNoColumn says why the view on show can take no column under the chosen fit.
func (c *Screen) whyNoColumn() string {
	if c.View != heldFixed {
		return ""
	}
	return explain.WhyNoControls(c.bench.Study.Fit.Model)
}

func (c *Screen) partialActions(menu ui.Menu) {
	menu.When(c.holdsFixed).Private().Add(actAddControl, "a", "Hold another column fixed too", c.addControl)
	menu.When(func() bool { return c.likelyCodes() != table.None }).Private().Add(actAsGroups, "g",
		"Hold a control fixed as groups, if its numbers are codes",
		func() { c.bench.SetAnalysis(c.bench.Study.Factored(c.likelyCodes())) })
	menu.When(c.holdsFixed).Add(actCoefficients, "t", "The table of coefficients, or the plots", ui.Toggle(&c.Table))
}

// likelyCodes is the control on show that is likeliest to hold codes for groups, or [table.None].
func (c *Screen) likelyCodes() int {
	p := c.held.shown
	switch {
	case !c.holdsFixed() || p == nil || c.held.shownOf != c.bench.Study || p.MayBeCodes == nil:
		return table.None
	case p.Codes != nil:
		return p.Codes.Column
	}
	return p.MayBeCodes[0]
}

func (c *Screen) addControl() {
	if role, free := c.bench.Study.Analysis.NextControl(); free {
		c.chooseColumn(role)
	} else {
		c.host.Warn("No more columns can be held fixed.")
	}
}

// notePartial keeps the last for comparison. The workbench has said what an edit did to the unadjusted line, which
// this view does not show.
func (c *Screen) notePartial(p *explain.Partial) {
	h, s := &c.held, c.bench.Study
	sameModel := h.shownOf != nil && h.shownOf.Loaded == s.Loaded && h.shownOf.Analysis == s.Analysis
	if sameModel && h.shownOf != s && c.bench.JustEdited && !c.host.Warned() {
		c.host.ClearNotice()
	}
	if p == nil || p == h.shown {
		return
	}
	all := chart.DataWindow(p.Left)
	if sameModel && h.shown.Why == "" {
		h.before, h.window = h.shown, chart.Window{X: h.window.X.Union(all.X), Y: h.window.Y.Union(all.Y)}
	} else {
		h.before, h.window = nil, all
	}
	h.shown, h.shownOf = p, s
}

func (c *Screen) composePartial(b *ui.Body, area views.Rect) {
	s := c.bench.Study
	if why := c.whyNoColumn(); why != "" {
		b.Hints = b.Hints[:1]
		b.Add(c.bench.Refusal(area, why))
		return
	}
	if !c.hasControls() {
		b.Add(c.needsColumn(area, "a third column to hold fixed", "mozzarella, ice-cream or shoe-reading"))
		return
	}
	b.Hints = []ui.Hint{
		b.Hints[0], b.Hints[1], actAddControl.As("another"), actCoefficients.As(ui.Either(c.Table, "plots", "table")),
		c.bench.DropHint(), c.bench.UndoHint(), ui.ActInfluential.As("most influential"), c.bench.NextHint(),
	}
	p := c.bench.Partial()
	c.notePartial(p)
	if p == nil {
		b.Add(views.Working(area))
		return
	}
	b.Message = c.partialMessage(p)
	table := views.NewPanel(area, panel.Coefficients(s, p, c.bench.Level))
	if c.Table {
		b.AddScrolled(table, &c.held.scroll)
		return
	}
	const plotRows = 18
	if rows := table.Height(c.host.Theme); p.Why == "" && area.H >= plotRows+rows && !c.bench.IsEnlarged() {
		area, table.Box = area.SplitY(area.H - rows)
		b.Add(table)
	} else if p.Why == "" && area.H >= 12 && !c.bench.IsEnlarged() {
		var foot views.Rect
		area, foot = area.SplitY(area.H - 1)
		b.Add(views.Strip{Box: foot.Inset(1, 0), Items: []doc.Block{panel.AdjustedSlope(s, p, c.bench.Level)}})
	}
	c.composePlots(b, area, p)
}

func (c *Screen) partialMessage(p *explain.Partial) doc.Message {
	switch rows := c.bench.Selection(); {
	case c.bench.Hidden.Any() && len(rows) > 0:
		return doc.Message{Text: format.Sentence(c.bench.SelectionName() + " selected")}
	case c.bench.JustEdited && c.held.before != nil && p.Why == "":
		return doc.Plain.Message(format.Phrasef("With that edit %s.", p.Held().Shift(&c.held.before.Fit, &p.Fit)))
	case c.bench.CheckedContrast() != nil && p.Why == "":
		return doc.Plain.Message(c.bench.SelectionText())
	case p.Codes != nil:
		offer := c.host.Sprintf(" Press %s to hold it fixed as groups.", actAsGroups)
		return doc.Message{Text: p.CodesText() + ui.Either(c.bench.ViewOnly, "", offer), Ink: doc.Warn}
	case c.Table && p.Why == "":
		return doc.Plain.Message(p.Summary())
	}
	return doc.Plain.Message(p.Summary().Then(p.CollinearText()))
}

func (c *Screen) composePlots(b *ui.Body, area views.Rect, p *explain.Partial) {
	s, selection := c.bench.Study, c.bench.Selection()
	slope := func(p *explain.Partial) string { return "slope " + format.Value(s.Rate(p.Fit.Slope), format.Fixed) }
	boxes := []views.Rect{area}
	if area.W >= 66 || c.bench.IsEnlarged() {
		boxes = area.Grid(2, 1)
		plain := charts.BeforeControl(s, p, c.Window)
		charts.MarkSelection(&plain, s, s.Set, selection, nil)
		r := "r " + format.Value(p.Plain.R, format.Unit)
		plot := c.addPlot(b, boxes[0], plain)
		if p.Plain.Model.HasR() {
			count := ", n " + format.Count(p.Plain.N)
			plot.Notes = []string{s.GroupFigures(&p.Plain) + count, r + count, r}
		}
	}
	left := charts.Leftovers(s, p)
	left.X.Range, left.Y.Range = c.held.window.X, c.held.window.Y
	if other := c.bench.CheckedContrast(); other != nil && p.Why == "" {
		left.AddLine(chart.Contrast, &other.Fit, ui.Either(other.With, "with", "without"))
	}
	charts.MarkSelection(&left, s, p.Left, selection, nil)
	plot := c.addPlot(b, boxes[len(boxes)-1], left)
	r := "r " + format.Value(p.Fit.R, format.Unit)
	plot.Title, plot.Notes = "left over, "+p.Control+" held fixed", []string{"partial " + r, r}
	if count := len(s.Analysis.Controls()); count > 1 {
		plot.Title = "left over, " + format.Count(count) + " held fixed"
	}
	if c.host.Theme.Overflows(plot.Title+"  "+r, plot.Box) {
		plot.Title = strings.TrimPrefix(plot.Title, "left over, ")
	}
	if a := p.Adjusted(c.bench.Level); a != nil {
		interval := " (" + s.RateInterval(a.Slope.CI, format.Number) + ")"
		plot.Notes = append([]string{"partial " + r + ", " + slope(p) + interval, "partial " + r + ", " + slope(p)},
			plot.Notes...)
	}
}
