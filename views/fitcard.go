package views

import (
	"math"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// FitCard is the figures of a fit, beside those of another.
type FitCard struct {
	Study *explain.Study
	// Other is the fit that an action would give, and OtherName its heading.
	Other     *stats.Fit
	OtherName string
	// Before is the fit before the last edit. With room for only one more column, its changes are shown only if JustEdited.
	Before     *stats.Fit
	JustEdited bool
	// Standardised shows the line as it is in z-scores.
	Standardised bool
	// HideAll hides every figure, and HideLine those that would give the line away.
	HideAll, HideLine bool
	// Note goes in the border.
	Note string
}

type figure struct {
	label, short string
	of           func(*stats.Fit) stats.Value
	form         func(float64) string
	change       func(float64) string
	ofLine       bool
}

// shortSlopeName heads a narrow column of slopes: "slope", "slope/year", "slope, days".
func shortSlopeName(s *explain.Study) string {
	name := "slope"
	if s.Y.Date {
		name = "slope, " + s.Y.Per.Name.Many()
	}
	if s.X.Date {
		name += "/" + s.X.Per.Name.One()
	}
	return name
}

func (c FitCard) figures() []figure {
	unitChange := func(v float64) string {
		if math.Abs(v) < 0.0005 && math.Abs(v) > 1e-12 {
			return format.Signed(format.Digits(v, 1))
		}
		return format.Signed(format.Decimals(v, 3))
	}
	whole := func(v float64) string { return format.Count(int(v)) }
	r := func(f *stats.Fit) stats.Value { return f.R }
	s := c.Study
	slope := figure{shortSlopeName(s), "", func(f *stats.Fit) stats.Value { return s.Rate(f.Slope) }, format.Fixed, format.Change, true}
	height := func(f *stats.Fit) stats.Value { return f.Fitted(s.InterceptX()) }
	intercept := figure{
		"intercept", "icpt", height, s.Y.Mean, func(v float64) string { return format.Change(v / s.Y.Per.Days) }, true,
	}
	if s.X.Date {
		slope.short, intercept.label, intercept.short = "/"+s.X.Per.Name.One(), "at start", "start"
	}
	if c.Standardised {
		slope = figure{"slope", "", r, format.Unit, format.Change, true}
		intercept = figure{"intercept", "icpt", nil, format.Fixed, format.Change, true}
		intercept.of = func(f *stats.Fit) stats.Value {
			if !f.R.OK() {
				return f.R
			}
			return stats.Defined(0)
		}
	}
	all := []figure{
		{"r", "", r, format.Unit, unitChange, false},
		{"R²", "", func(f *stats.Fit) stats.Value { return f.RSquared }, format.Unit, unitChange, false},
		slope, intercept,
		{"n", "", func(f *stats.Fit) stats.Value { return stats.Defined(float64(f.N)) }, whole,
			func(v float64) string { return format.Signed(whole(v)) }, false},
	}
	if s.Fit.Model.HasCounts() {
		all[4].label, all[4].of = "cases", func(f *stats.Fit) stats.Value { return stats.Defined(float64(f.Cases())) }
	}
	if !s.Fit.Model.HasR() {
		return c.modelFigures(all)
	}
	return all
}

// columns is the headings after "now", and a figure's cells under all of them.
func (c FitCard) columns(fig figure, wide bool) (headings, cells []Span) {
	now := fig.of(&c.Study.Fit)
	var other, change, otherName, changeName Span
	if c.Other != nil {
		otherName, other = Span{c.OtherName, otherFitInk}, Span{format.Value(fig.of(c.Other), fig.form), otherFitInk}
	}
	if c.Before != nil {
		changeName = Span{"last edit", Muted}
		if c.JustEdited {
			changeName.Text = "change"
		}
		if before := fig.of(c.Before); before.OK() && now.OK() {
			moved := now.V - before.V
			if math.Abs(moved) < 1e-12*math.Abs(now.V) {
				moved = 0
			}
			change = Span{format.Value(stats.Defined(moved), fig.change), fitInk}
		}
	}
	value := Span{format.Value(now, fig.form), Strong}
	if c.HideAll || c.HideLine && fig.ofLine {
		value.Text, other, change = "?", Span{}, Span{}
	}
	switch nowName := (Span{"now", Muted}); {
	case wide:
		return []Span{nowName, changeName, otherName}, []Span{value, change, other}
	case c.Before != nil && c.JustEdited:
		return []Span{nowName, changeName}, []Span{value, change}
	default:
		return []Span{nowName, otherName}, []Span{value, other}
	}
}

// Side is the card as a side panel, with more items below it. The card gives up its gauges and gaps to make room
// for them. Any room that is left goes to the extra sections, in order; each is a heading and items that are shown whole.
func (c FitCard) Side(t *Theme, box Rect, folded bool, below []Item, extra ...[]Item) Widget {
	if folded {
		return Side(box, true, "", append(c.items(box, 0), below...))
	}
	p := &Panel{Box: box, Title: "Fit", Note: c.Note, More: "…"}
	if name := chart.FitLabel(c.Study); name != "" && !t.Overflows(p.Title+": "+name+"  "+c.Note, box) {
		p.Title += ": " + name
	}
	// As many large figures as fit, in the largest digits that do.
	for count := 3; t.Present && count > 0; count-- {
		p.Items = c.largeItems(count, box.H >= 28)
		if p.Height(t) <= box.H+1 {
			p.Items, p.More = append(p.Items, below...), ""
			p.fillWith(t, extra)
			return p
		}
	}
	p.Items = append(c.items(box, 0), below...)
	spare := box.H - p.Height(t)
	if spare < 2 { // nothing more would fit
		return p
	}
	p.Items = append(c.items(box, spare), below...)
	p.fillWith(t, extra)
	return p
}

// Results is r, the slope and R², as a presenter shows them.
func (c FitCard) Results() (results []Result) {
	figures := c.figures()
	for _, fig := range []figure{figures[0], figures[2], figures[1]} {
		_, cells := c.columns(fig, false)
		results = append(results, Result{fig.label, cells[0].Text})
	}
	return results
}

// items may take spare rows beyond the figures and the equation.
func (c FitCard) items(side Rect, spare int) []Item {
	var items []Item
	for i, fig := range c.figures() {
		headings, cells := c.columns(fig, side.W >= 44)
		if i == 0 {
			items = append(items, Row{Cells: headings})
		}
		items = append(items, Row{Label: Span{fig.label, Plain}, Short: fig.short, Cells: cells})
	}
	if spare >= 4 {
		items = append(items, Gap())
	}
	items = append(items, c.equation())
	if s := c.Study; s.IsWeighted() {
		items = append(items, Text{s.FitName(), Muted})
	}
	items = append(items, c.unadjusted()...)
	if spare >= 3 {
		items = append(items, Gap())
	}
	if fit := &c.Study.Fit; spare >= 2 && !c.HideAll {
		items = append(items, Meter{"R²  ", fit.RSquared})
		if fit.Model.HasR() {
			items = append(items, Dial{"r   ", fit.R})
		}
	}
	return items
}

// largeItems is r, the slope and R², the first count of them in large digits.
func (c FitCard) largeItems(count int, tall bool) []Item {
	var items []Item
	figures := c.figures()
	for i, fig := range []figure{figures[0], figures[2], figures[1]} {
		headings, cells := c.columns(fig, false)
		if i >= count {
			items = append(items, Row{Label: Span{fig.label, Strong}, Cells: cells})
			continue
		}
		large := Large{Label: fig.label, Figure: cells[0].Text, Tall: tall}
		if cells[1].Text != "" {
			large.aside = headings[1].Text + " " + cells[1].Text
		}
		items = append(items, large)
	}
	return append(append(items, c.equation()), c.unadjusted()...)
}

// unadjusted says that the card, and all that is under it, takes no account of the control columns.
func (c FitCard) unadjusted() []Item {
	if c.Study.UnadjustedText() == "" {
		return nil
	}
	return []Item{Text{"nothing held fixed", Warn}}
}

func (c FitCard) equation() Item {
	s, fit := c.Study, &c.Study.Fit
	switch missing := s.Missing(fit); {
	case missing != "":
		return Text{missing, Warn}
	case c.HideAll || c.HideLine:
		return Gap()
	case c.Standardised:
		return Text{"z(ŷ) = " + format.Unit(fit.R.V) + "·z(x)", fitInk}
	}
	return equationText{s.Equation(fit), fitInk}
}

// equationText is an equation that breaks, if it must, before its slope, or between a curve's terms.
type equationText Span

func (e equationText) lines(t *Theme, width int) []line {
	if strings.Contains(e.Text, "²") {
		return e.curveLines(t, width)
	}
	words := strings.SplitN(e.Text, " ", 4) // ŷ, =, the intercept and the rest
	if t.width(t.text(e.Text)) <= width || len(words) < 4 {
		return Text(e).lines(t, width)
	}
	return append(Text{strings.Join(words[:3], " "), e.Ink}.lines(t, width), Text{words[3], e.Ink}.lines(t, width)...)
}
