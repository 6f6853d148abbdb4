package views

import (
	"cmp"

	"fulcrum/internal/doc"
)

// narrowSide is the width of the side panel on an 80-column terminal.
const narrowSide = 29

// WithSide splits a body into charts and a side panel. Where there is no room
// beside the charts, the panel folds into a strip above them.
func WithSide(body Rect) (charts, side Rect, folded bool) {
	return withSide(body, narrowSide, 35, 46)
}

// WithCard is WithSide for a card of figures, which needs less width than a table.
func WithCard(body Rect) (charts, side Rect, folded bool) { return withSide(body, 27, 29, 40) }

func withSide(body Rect, width, wider, widest int) (charts, side Rect, folded bool) {
	switch {
	case body.W < 66 || body.H < 11:
		rows := 1
		if body.H >= 12 {
			rows = 2
		}
		side, charts = body.SplitY(rows)
		return charts, side.Inset(1, 0), true
	case body.W >= 130:
		width = widest
	case body.W >= 100:
		width = wider
	}
	charts, side = body.SplitX(body.W - width)
	return charts, side, false
}

// Side is a side panel, or its rows run together where WithSide folded it.
func Side(box Rect, folded bool, title string, items []doc.Block) Widget {
	if !folded {
		return &Panel{Box: box, Title: title, Items: items}
	}
	var phrases doc.Flow
	for _, item := range items {
		row, _ := item.(doc.Row)
		if row.Label.Text = cmp.Or(row.Alone, row.Label.Text); row.Label.Text != "" && len(row.Cells) > 0 {
			phrase := []doc.Span{row.Label, {" ", doc.Plain}, row.Cells[0]}
			if more := row.Cells[len(row.Cells)-1]; len(row.Cells) > 1 && more.Text != "" &&
				len(phrases) < box.W*box.H/30 {
				phrase = append(phrase, doc.Span{" (" + more.Text + ")", more.Ink})
			}
			phrases = append(phrases, phrase)
		}
	}
	return Strip{box, []doc.Block{phrases}}
}
