package views

import (
	"fulcrum/internal/format"
	"fulcrum/internal/sim/tipping"
	"fulcrum/stats"
)

// TippingItems gives the stage's p-value, and for each goal the rows that are enough beside what is usual.
func TippingItems(r *tipping.Result, stage *tipping.Stage) []Item {
	items := []Item{Row{Label: Span{"classical p", Plain}, Cells: []Span{{format.Value(stage.P(&stage.Fit), format.P), purple}}}}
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

// Waiting stands in for a long piece of work, with a meter once its progress is known.
func Waiting(box Rect, title string, done, total int64, things string) Widget {
	p := &Panel{Box: box, Title: title + Pending}
	if total > 0 {
		p.Items = []Item{
			Meter{Share: stats.Defined(float64(done) / float64(total))},
			Text{format.Count(int(done)) + " of " + format.Count(int(total)) + " " + things, Plain},
		}
	}
	return p
}

// Section is a paragraph under a heading; nil if there is no text.
func Section(heading, text string) []Item {
	if text == "" {
		return nil
	}
	return []Item{Heading(heading), Text{text, Plain}}
}
