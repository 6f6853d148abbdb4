package panel

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// PointItems describes one row. Its influence is that in checked, which is nil while it is pending.
func PointItems(s, checked *explain.Study, p points.Point, withInfluence bool) []doc.Block {
	title := "Row " + explain.RowNumber(p.Row)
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
	for _, f := range []explain.Figure{explain.Residual, explain.Leverage} {
		items = append(items, doc.Pair(f.Label, s.Show(f.Scale, f.OfRow(&in))))
	}
	if !withInfluence {
		return items
	}
	grades := []string{format.None, "small", "moderate", "large"}
	grade := grades[checked.Sway(p.Row)]
	if !in.CooksD.OK() {
		return append(items, doc.Pair("influence", grade), doc.Muted.Text(s.Why(in.CooksD.Why, &checked.Fit)))
	}
	return append(items, doc.Pair("influence", grade+" ("+format.Decimals(in.CooksD.V, 2)+")"))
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

// RestsOnItems lists the most influential rows, with the main figure that dropping each would leave. Those that a
// warning names are marked.
func RestsOnItems(s *explain.Study, d *explain.Diagnosis, selected, count int) []doc.Block {
	if d == nil || len(d.Influential) == 0 {
		return nil
	}
	figure := explain.Slope
	if !s.Fit.Model.HasSlope() {
		figure = explain.RSquared
	}
	var items []doc.Block
	for _, r := range d.Influential[:min(len(d.Influential), count)] {
		name, ink, without := "row "+explain.RowNumber(r.Row), doc.Plain, r.SlopeWithout
		if label := s.Label(r.Row); label != "" {
			name = explain.RowNumber(r.Row) + " " + format.Name(label)
		}
		switch {
		case r.Row == selected:
			ink = doc.Picked
		case d.Reliance.Rows.Has(r.Row):
			ink = doc.Warn
		}
		if !s.Fit.Model.HasSlope() {
			without = s.FitWithout(r.Row).RSquared
		}
		items = append(items, row(name, ink, s.Show(figure.Scale, without), ink))
	}
	items[0] = doc.Together{row("without", doc.Muted, figure.Label, doc.Muted),
		items[0]}
	if s.IsHeld() { // the card has only the drawn line's slope
		items[0] = doc.Together{doc.Pair("adjusted slope", s.Show(figure.Scale, s.Fit.Slope)), items[0]}
	}
	return append([]doc.Block{doc.Heading("Rows that matter most")}, items...)
}
