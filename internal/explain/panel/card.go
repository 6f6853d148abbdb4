// Package panel describes what the screens' panels say about a study.
package panel

import (
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/doc"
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
	// Before is the fit before the last edit, and JustEdited says that the user has not yet turned to another point.
	Before     *stats.Fit
	JustEdited bool
	// Standardised shows the line as it is in z-scores.
	Standardised bool
	// HideAll hides every figure, and HideLine those that would give the line away.
	HideAll, HideLine bool
	Note              string
}

// Card words it.
func (c FitCard) Card() *doc.Card {
	s := c.Study
	card := &doc.Card{
		Title: "Fit", Kind: s.FitLabel(), Note: c.Note, PrefersChange: c.Before != nil &&
			c.JustEdited, Equation: c.equation(),
		Headings: doc.Row{Cells: []doc.Span{{"now", doc.Muted}, {"", doc.Muted}, {"", doc.OtherFitInk}}},
	}
	if card.PrefersChange {
		card.Headings.Cells[1].Text = "change"
	} else if c.Before != nil {
		card.Headings.Cells[1].Text = "last edit"
	}
	if c.Other != nil {
		card.Headings.Cells[2].Text = c.OtherName
	}
	for _, figure := range c.figures() {
		card.Rows = append(card.Rows, c.row(figure))
	}
	if s.IsWeighted() {
		card.Notes = []doc.Block{doc.Muted.Text(s.FitName())}
	}
	if s.UnadjustedText() != "" {
		card.Cautions = []doc.Block{doc.Warn.Text("nothing held fixed")}
	}
	if !c.HideAll {
		card.Gauges = []doc.Block{doc.Meter{Label: "R²  ", Share: s.Fit.RSquared.V}}
	}
	if !c.HideAll && s.Fit.Model.HasR() {
		card.Gauges = append(card.Gauges, doc.Dial{Label: "r   ", Value: s.Fit.R.V})
	}
	return card
}

func (c FitCard) figures() []explain.Figure {
	all := c.Study.MainFigures()
	for i, figure := range all {
		switch {
		case !c.Standardised:
		case figure.ID == explain.Slope.ID:
			all[i] = explain.R
			all[i].Label = explain.Slope.Label
		case figure.ID == explain.Intercept.ID:
			all[i] = explain.Intercept
			all[i].Scale, all[i].OfFit = explain.AnySize,
				func(f *stats.Fit) stats.Value { return stats.Value{Why: f.R.Why} }
		}
	}
	return all
}

func (c FitCard) row(figure explain.Figure) doc.Row {
	s, now := c.Study, figure.OfFit(&c.Study.Fit)
	cells := []doc.Span{{"?", doc.Strong}, {"", doc.FitInk}, {"", doc.OtherFitInk}}
	row := doc.Row{Label: doc.Span{figure.Label, doc.Plain}, Short: figure.Short, Cells: cells}
	placesLine := figure.Scale != explain.UpToOne && figure.Scale != explain.Whole ||
		figure.Label == explain.Slope.Label
	if c.HideAll || c.HideLine && placesLine {
		return row
	}
	cells[0].Text = s.Show(figure.Scale, now)
	if c.Before != nil && now.OK() && figure.OfFit(c.Before).OK() {
		cells[1].Text = s.ShowChange(figure.Scale, figure.OfFit(c.Before).V, now.V)
	}
	if c.Other != nil {
		cells[2].Text = s.Show(figure.Scale, figure.OfFit(c.Other))
	}
	return row
}

func (c FitCard) equation() doc.Block {
	s, fit := c.Study, &c.Study.Fit
	switch missing := s.Missing(fit); {
	case missing != "":
		return doc.Warn.Text(missing)
	case c.HideAll || c.HideLine:
		return doc.Gap()
	case c.Standardised:
		return doc.FitInk.Text("z(ŷ) = " + format.Unit(fit.R.V) + "·z(x)")
	}
	return doc.Equation{Terms: s.EquationTerms(fit), Ink: doc.FitInk}
}

// TwoFits is the main figures of two fits side by side.
func TwoFits(s *explain.Study, leftName string, left *stats.Fit, rightName string, right *stats.Fit) []doc.Block {
	blocks := []doc.Block{doc.Row{Cells: []doc.Span{{leftName, doc.Muted}, {rightName, doc.OtherFitInk}}}}
	for _, f := range s.MainFigures() {
		cells := []doc.Span{{s.Show(f.Scale, f.OfFit(left)), doc.Strong},
			{s.Show(f.Scale, f.OfFit(right)), doc.OtherFitInk}}
		blocks = append(blocks, doc.Row{Label: doc.Span{f.Label, doc.Plain}, Short: f.Short, Cells: cells})
	}
	return blocks
}

// Trace is r, the slope and R² over the edits so far, those of them that the fit has.
func Trace(s *explain.Study, trace []dataset.Headline, rows int) []doc.Block {
	blocks := []doc.Block{doc.Heading("Trace")}
	add := func(figure explain.Figure, of func(dataset.Headline) stats.Value) {
		block := doc.Trace{Label: figure.Label, Rows: rows}
		for _, h := range trace {
			block.Values = append(block.Values, of(h).V)
		}
		short := func(h dataset.Headline) string {
			v := of(h)
			if figure.Scale == explain.Rate {
				v = s.Rate(v)
			}
			return format.Value(v, func(v float64) string { return format.Digits(v, 2) })
		}
		switch last := len(trace) - 1; {
		case rows > 1 && last < 0:
			block.Ends = format.None
		case rows > 1:
			block.Ends = s.Show(figure.Scale, of(trace[0])) + " → " + s.Show(figure.Scale, of(trace[last]))
		case last > 0:
			block.Ends = " " + short(trace[0]) + "→" + short(trace[last])
		}
		blocks = append(blocks, block)
	}
	if s.Fit.Model.HasR() {
		add(explain.R, func(h dataset.Headline) stats.Value { return h.R })
	}
	if s.Fit.Model.HasSlope() {
		add(explain.Slope, func(h dataset.Headline) stats.Value { return h.Slope })
	}
	add(explain.RSquared, func(h dataset.Headline) stats.Value { return h.RSquared })
	return blocks
}

// ResultOf is a result that may have no value.
func ResultOf(label string, v stats.Value, form func(float64) string) doc.Result {
	return doc.Result{Label: label, Figure: format.Value(v, form)}
}
