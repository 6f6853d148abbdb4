package views

import (
	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/internal/format"
)

// TippingItems gives the stage's p-value, and for each goal the rows that are enough beside what is usual.
func TippingItems(r *tipping.Result, stage *tipping.Stage) []Item {
	items := []Item{Row{Label: Span{"classical p", Plain}, Cells: []Span{{format.Value(stage.P(&stage.Fit), format.P), otherFitInk}}}}
	for _, path := range []*tipping.Path{stage.Path, r.Paths[1-stage.Goal]} { // a low panel loses the other goal
		heading, ink := "To get "+tippingtext.Name(path), Plain
		if path.Goal == tipping.Sign {
			heading = "To flip the sign"
		}
		if path == stage.Path {
			heading = "[" + heading + "]"
		}
		if path.IsUnusual() {
			ink = Warn
		}
		items = append(items, Heading(heading),
			Row{Label: Span{"rows to take out", Muted}, Cells: []Span{{tippingtext.CountText(path), ink}}},
			Row{Label: Span{"usual for this n, r", Muted}, Short: "usual number", Cells: []Span{{tippingtext.UsualText(path), Plain}}})
	}
	return items
}
