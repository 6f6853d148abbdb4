// Package panel describes what the screens' panels say about a study.
package panel

import (
	"cmp"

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
	// Trace is the figures after each edit so far.
	Trace []dataset.Headline
	// Explains adds a few words on what each headline means.
	Explains bool
}

// Card words it.
func (c FitCard) Card() *doc.Card {
	s := c.Study
	card := &doc.Card{Title: "Fit", Kind: s.FitLabel(), Note: c.Note, Equation: c.equation()}
	for i, figure := range c.figures() {
		if h := c.headline(figure); figure.ID != explain.N.ID { // the chart's title has n
			h.Lesser = i > 2
			card.Headlines = append(card.Headlines, h)
		}
	}
	if s.IsWeighted() {
		card.Notes = []doc.Block{doc.Muted.Text(s.FitName())}
	}
	if s.UnadjustedText() != "" {
		card.Cautions = []doc.Block{doc.Warn.Text("nothing held fixed")}
	}
	return card
}

func (c FitCard) figures() []explain.Figure {
	all := c.Study.MainFigures()
	all[1], all[2] = all[2], all[1] // the slope comes between r and R²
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

func (c FitCard) headline(figure explain.Figure) doc.Headline {
	s, now := c.Study, figure.OfFit(&c.Study.Fit)
	h := doc.Headline{Result: doc.Result{Label: figure.Label, Figure: "?"}, Short: figure.Short}
	placesLine := figure.Scale != explain.UpToOne && figure.Scale != explain.Whole ||
		figure.Label == explain.Slope.Label
	if c.HideAll || c.HideLine && placesLine {
		return h
	}
	h.Figure, h.Path = s.Show(figure.Scale, now), pathOf(s, figure, c.Trace)
	switch {
	case c.Before != nil && (c.JustEdited || c.Other == nil):
		was := figure.OfFit(c.Before)
		h.Other, h.OtherInk = doc.Result{Label: "was", Figure: s.Show(figure.Scale, was)}, doc.Muted
		if now.OK() && was.OK() {
			h.Change = s.ShowChange(figure.Scale, was.V, now.V)
		}
	case c.Other != nil:
		h.Other = doc.Result{Label: c.OtherName, Figure: s.Show(figure.Scale, figure.OfFit(c.Other))}
		h.OtherInk = doc.OtherFitInk
	case c.Explains && now.OK() && !c.Standardised:
		h.Meaning = meaning(s, figure)
	}
	return h
}

// meaning reads a main figure in a few words; "" if it cannot be.
func meaning(s *explain.Study, figure explain.Figure) string {
	switch x, y := s.X, s.Y; {
	case figure.ID == explain.R.ID:
		return cmp.Or(s.RInWords(), "little or no trend")
	case figure.ID == explain.RSquared.ID:
		return format.Percent(s.Fit.RSquared.V) + " of y's variation"
	case figure.ID != explain.Slope.ID || x.Date || y.Date:
		return ""
	case x.Log || y.Log:
		return "on the log scale"
	case x.Unit != "" && y.Unit != "":
		return y.Unit.Many() + " per " + x.Unit.Step()
	}
	return "change in y per 1 of x"
}

// pathOf is empty for a figure that is not traced. A fifth of the scale of r fills a trace's height.
func pathOf(s *explain.Study, figure explain.Figure, trace []dataset.Headline) doc.Path {
	path := doc.Path{LeastSpan: 0.2}
	if figure.ID == explain.Slope.ID && s.Fit.SDX.V > 0 {
		path.LeastSpan *= s.Fit.SDY.V / s.Fit.SDX.V
	}
	for _, h := range trace {
		switch figure.ID {
		case explain.R.ID:
			path.Values = append(path.Values, h.R.V)
		case explain.Slope.ID:
			path.Values = append(path.Values, h.Slope.V)
		case explain.RSquared.ID:
			path.Values = append(path.Values, h.RSquared.V)
		}
	}
	return path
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

// Large is the paths of the headlines, drawn large.
func (c FitCard) Large(rows int) []doc.Block {
	blocks := []doc.Block{doc.Heading("Trace")}
	for _, figure := range c.figures() {
		if path := pathOf(c.Study, figure, c.Trace); path.Values != nil {
			from := c.Study.Show(figure.Scale, stats.Defined(path.Values[0]))
			blocks = append(blocks, doc.Trace{Path: path, Label: figure.Label, Ends: "from " + from, Rows: rows})
		}
	}
	return blocks
}

// ResultOf is a result that may have no value.
func ResultOf(label string, v stats.Value, form func(float64) string) doc.Result {
	return doc.Result{Label: label, Figure: format.Value(v, form)}
}

// row is a label and one figure, each in its ink.
func row(label string, labelInk doc.Ink, figure string, ink doc.Ink) doc.Row {
	return doc.Row{Label: doc.Span{label, labelInk}, Cells: []doc.Span{{figure, ink}}}
}
