package panel

import (
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// PointItems describes one row. Its influence is that in checked, which is nil while it is pending.
func PointItems(s, checked *explain.Study, p points.Point, withInfluence bool) []doc.Block {
	title := "Row " + strconv.Itoa(p.Row+1)
	if label := format.Name(s.Label(p.Row)); label != "" {
		title += " · " + label
	}
	items := append([]doc.Block{doc.Heading(title)}, PlaceItems(s, chart.XY{X: p.X, Y: p.Y})...)
	if s.IsWeighted() {
		items = append(items, doc.Pair(s.WeightName(), format.Datum(s.Set.Weight(p.Row))))
	}
	if !p.InFit() {
		off := format.Value(s.Fit.Residual(p.X, p.Y), s.Y.Change)
		return append(items, doc.Pair("off the "+s.Shape(), off), doc.Muted.Text("dropped from the fit"))
	}
	if checked == nil || !checked.Set.At(p.Row).InFit() {
		return items
	}
	in := checked.Influence(p.Row)
	items = append(items, heldNote(checked)...)
	add := func(f explain.Figure) { items = append(items, doc.Pair(f.Label, s.Show(f.Scale, f.OfRow(&in)))) }
	add(explain.Residual)
	add(explain.Leverage)
	if !withInfluence {
		return items
	}
	add(explain.CooksD)
	if !in.CooksD.OK() {
		items = append(items, doc.Muted.Text(s.Why(in.CooksD.Why, &checked.Fit)))
	}
	return items
}

// DroppedItems lists the dropped rows, which a crowded chart may not show.
func DroppedItems(s *explain.Study) []doc.Block {
	const maxNamed = 5
	if count := s.Set.DroppedCount(); count > maxNamed {
		return []doc.Block{doc.Heading("Dropped"), doc.Plain.Text(format.Plural(count, "row"))}
	}
	items := []doc.Block{doc.Heading("Dropped")}
	for _, row := range s.Set.Dropped() {
		items = append(items, doc.Line{{s.Name(row), doc.Plain}})
	}
	return items
}

// PlaceItems gives a place's x and y under their columns' names, in their own units.
func PlaceItems(s *explain.Study, at chart.XY) []doc.Block {
	return []doc.Block{doc.Pair(format.Name(s.X.Column), s.X.Plain(at.X)),
		doc.Pair(format.Name(s.Y.Column), s.Y.Plain(at.Y))}
}

// InfluenceItems lists the most influential rows, with the slope that dropping each would leave.
func InfluenceItems(s *explain.Study, d *explain.Diagnosis, selected int) []doc.Block {
	if d == nil || len(d.Influential) == 0 {
		return nil
	}
	row := func(label doc.Span, cooksD, without string, ink doc.Ink) doc.Row {
		return doc.Row{Label: label, Cells: []doc.Span{{cooksD, ink}, {without, ink}}, CellWidth: 11}
	}
	var items []doc.Block
	heading := "slope w/o"
	for _, r := range d.Influential[:min(len(d.Influential), 4)] {
		name, ink := strings.TrimSpace(strconv.Itoa(r.Row+1)+" "+format.Name(s.Label(r.Row))), doc.Plain
		if r.Row == selected {
			ink = doc.Picked
		}
		slope := format.Value(s.Rate(r.SlopeWithout), format.Fixed)
		if !s.Fit.Model.HasSlope() {
			slope, heading = format.Value(s.FitWithout(r.Row).RSquared, format.Unit), "R² w/o"
		}
		items = append(items, row(doc.Span{name, ink}, format.Value(r.CooksD, format.Fixed), slope, ink))
	}
	items[0] = doc.Together{row(doc.Span{"row", doc.Muted}, "Cook's D", heading, doc.Muted), items[0]}
	return slices.Concat([]doc.Block{doc.Heading("Most influential")}, heldNote(s), items)
}

// MostItems names the row that matters most, with the main figure without it.
func MostItems(s *explain.Study, d *explain.Diagnosis) []doc.Block {
	if d == nil || d.Most == nil {
		return nil
	}
	ink, figure := doc.Plain, explain.Slope
	if slices.Equal(d.Reliance.Rows, d.Most.Rows) {
		ink = doc.Warn
	}
	if !s.Fit.Model.HasSlope() {
		figure = explain.RSquared
	}
	items := []doc.Block{doc.Heading("Row that matters most"), doc.Line{{s.Name(d.Most.Rows...), ink}}}
	without := s.Show(figure.Scale, figure.OfFit(&d.Most.Fit))
	if s.IsHeld() { // the card has only the drawn line's slope
		return append(items, doc.Pair("adjusted slope", s.Show(figure.Scale, s.Fit.Slope)),
			doc.Pair("without it", without))
	}
	return append(items, doc.Pair(figure.Label+" without", without))
}
