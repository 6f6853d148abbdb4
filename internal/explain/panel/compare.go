package panel

import (
	"fmt"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// GroupNotes is a group's figures for a border of some width, longest first.
func GroupNotes(width int, s *explain.Study, fit *stats.Fit) []string {
	figures := s.GroupFigures(fit)
	name, strength := s.Strength(fit)
	if !strength.OK() {
		return []string{figures, "no " + name}
	}
	notes := []string{fmt.Sprintf("%s, n %s", figures, format.Count(fit.N)), figures}
	if width >= 60 {
		longest := fmt.Sprintf("%s %s, %s, n %s", name, format.Unit(strength.V), s.Equation(fit), format.Count(fit.N))
		return append([]string{longest}, notes...)
	}
	return notes
}

// GroupItems is each group's r and slope over the pooled and common ones. predictions is
// nil, or has one for each group and then the pooled one.
func GroupItems(s *explain.Study, groups []study.Group, common stats.Parallel,
	predictions []stats.Prediction) []doc.Block {
	columns := 2
	if !s.Fit.Model.HasSlope() { // it has no slope
		columns = 1
	}
	name, _ := s.Strength(&s.Fit)
	items := []doc.Block{doc.Row{Cells: []doc.Span{{name, doc.Muted}, {s.ShortSlopeName(), doc.Muted}}[:columns]}}
	var predicted []doc.Block
	for i := range len(groups) + 1 {
		row, fit := doc.Row{Label: doc.Span{"pooled", doc.Strong}, Group: new(doc.Pooled)}, &s.Fit
		if i < len(groups) {
			row.Label.Text, row.Group, fit = format.Name(groups[i].Name), new(i), &groups[i].Fit
		}
		_, strength := s.Strength(fit)
		row.CellWidth, row.Cells = 9, []doc.Span{{s.Show(explain.UpToOne, strength), doc.Plain},
			{s.Show(explain.Rate, fit.Slope), doc.Plain}}[:columns]
		items = append(items, row)
		if predictions != nil {
			value := doc.Span{format.Value(predictions[i].Y, s.Y.PlainEstimate), doc.Strong}
			if predictions[i].Extrapolation && predictions[i].Y.OK() {
				value = doc.Span{"outside data " + value.Text, doc.Warn}
			}
			row.CellWidth, row.Cells = 0, []doc.Span{value}
			predicted = append(predicted, row)
		}
	}
	if predictions == nil && !s.Fit.Model.HasR() {
		return items
	}
	if predictions == nil {
		return append(items, doc.Pair("common slope", s.Show(explain.Rate, common.Slope.Estimate)),
			doc.Row{
				Label: doc.Span{"equal slopes p", doc.Muted}, Short: "equal p",
				Cells: []doc.Span{{format.Value(common.EqualSlopesP, format.P), doc.Plain}},
			})
	}
	return append(append(items, doc.Heading("Predicted at "+s.X.Plain(predictions[0].X))), predicted...)
}

// Slopes is the common slope and the test of equal slopes, over a table of a page of the groups.
func Slopes(s *explain.Study, groups *explain.Groups, page []study.Group, level float64) doc.Doc {
	p := doc.Doc{Title: "Slopes by " + groups.Column, Note: s.Count()}
	if s.Edited() {
		p.Note += ", only illustrative"
	}
	p.Blocks = []doc.Block{
		s.GroupTable(page, level), doc.Gap(), doc.Plain.Text(s.CommonSlopeText(groups, level)),
		doc.Plain.Text(groups.EqualSlopesText(level)),
	}
	return p
}

// Pulls is a page of the groups in order of their influence on the pooled slope.
func Pulls(s *explain.Study, groups *explain.Groups, page []study.GroupPull) doc.Doc {
	pooled := &groups.Pooled
	table := doc.Table{Headings: []string{"group", "n", "own slope", "slope without", "change"}}
	for _, g := range page {
		change := format.None
		if g.Without.Slope.OK() {
			change = s.ShowChange(explain.Rate, pooled.Slope.V, g.Without.Slope.V)
		}
		table.Rows = append(table.Rows, []string{format.ShortName(g.Name, 24), format.Count(g.Fit.N),
			s.Show(explain.Rate, g.Fit.Slope), s.Show(explain.Rate, g.Without.Slope), change})
	}
	text := fmt.Sprintf("With every group the %s is %s. The first group moves it most.", s.SlopeNoun(),
		s.SlopeFigure(pooled.Slope.V))
	return doc.Doc{Title: "Influence by " + groups.Column, Note: s.Count(),
		Blocks: []doc.Block{table, doc.Gap(), doc.Plain.Text(text)}}
}

// Coefficients is the table of the model with columns held fixed, and what to know in reading it.
func Coefficients(s *explain.Study, p *explain.Partial, level float64) doc.Doc {
	d := doc.Doc{Title: "Coefficients, classical", Note: "n = " + format.Count(p.Plain.N)}
	if s.Edited() {
		d.Note += ", only illustrative"
	}
	if p.Why != "" {
		d.Blocks = []doc.Block{doc.Warn.Text(p.Text())}
		return d
	}
	d.Blocks = []doc.Block{doc.Plain.Text(p.SlopeText(level)), doc.Gap(), p.Table(level)}
	for _, note := range []doc.Text{doc.Warn.Text(p.CollinearText()), doc.Muted.Text(p.BasesText()),
		doc.Muted.Text(s.WeightsText())} {
		if note.Text != "" {
			d.Add(note)
		}
	}
	return d
}

// AdjustedSlope is one line with the adjusted slope and its interval, and the unadjusted slope if there is room. p
// must have one.
func AdjustedSlope(s *explain.Study, p *explain.Partial, level float64) doc.Flow {
	slope, label := p.Adjusted(level).Slope, format.Percent(level)
	if s.Edited() {
		label = "illustrative " + label
	}
	return doc.Flow{
		{{"adjusted " + s.SlopeName() + " ", doc.Muted},
			{s.Show(explain.Rate, slope.Estimate), doc.Strong}},
		{{label + " ", doc.Muted}, {s.RateInterval(slope.CI, format.Number), doc.Plain}},
		{{"unadjusted ", doc.Muted}, {s.Show(explain.Rate, p.Plain.Slope), doc.Plain}},
	}
}
