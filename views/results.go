package views

import (
	"fulcrum/internal/doc"
	"fulcrum/views/scheme"
)

// LeastForResults is the lowest area that has room for a band of results above its charts.
const LeastForResults = 15

// resultBand is results side by side in large digits, each under its label.
type resultBand struct {
	box     Rect
	results []doc.Result
}

// WithResults puts a band of results at the top of an area, and returns what is left.
func WithResults(area Rect, results []doc.Result) (Widget, Rect) {
	rows := 4
	if area.H >= 30 {
		rows = 7
	}
	box, rest := area.SplitY(rows)
	return resultBand{box, results[:min(len(results), max(1, area.W/20))]}, rest
}

func (b resultBand) draw(f *Frame) {
	boxes := b.box.Grid(len(b.results), 1)
	digits := f.SmallFont()
	if tall := f.TallFont(); b.box.H > len(tall) && b.fits(f.Theme, tall, boxes[0].W-2) {
		digits = tall
	}
	for i, r := range b.results {
		box := boxes[i]
		box.Y += (box.H - len(digits)) / 2
		write := func(row int, span doc.Span) {
			width := min(f.width(span.Text), box.W-1)
			f.write(box.X+(box.W-width)/2, box.Y+row, width, span)
		}
		rows, ok := digits.Set(r.Figure)
		if !ok || f.width(rows[0]) >= box.W {
			rows = []string{"", r.Figure}
		}
		write(0, doc.Span{r.Label, doc.Key})
		for row, text := range rows {
			write(1+row, doc.Span{text, doc.Strong})
		}
	}
}

func (b resultBand) fits(t *Theme, digits scheme.Font, width int) bool {
	for _, r := range b.results {
		if rows, ok := digits.Set(r.Figure); ok && t.width(rows[0]) > width {
			return false
		}
	}
	return true
}
