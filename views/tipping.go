package views

import (
	"fulcrum/internal/format"
	"fulcrum/internal/sim/tipping"
)

// TippingItems gives the stage's p-value, and for each goal the rows that are enough beside what is usual.
func TippingItems(r *tipping.Result, stage *tipping.Stage) []Item {
	items := []Item{Row{Label: Span{"classical p", Plain}, Cells: []Span{{format.Value(stage.P(&stage.Fit), format.P), otherFitInk}}}}
	for _, path := range []*tipping.Path{stage.Path, r.Paths[1-stage.Goal]} { // a low panel loses the other goal
		heading, ink := "To get "+path.Name(), Plain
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
			Row{Label: Span{"rows to take out", Muted}, Cells: []Span{{path.CountText(), ink}}},
			Row{Label: Span{"usual for this n, r", Muted}, Short: "usual number", Cells: []Span{{path.UsualText(), Plain}}})
	}
	return items
}
