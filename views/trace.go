package views

import (
	"math"
	"strings"

	ntcanvas "github.com/NimbleMarkets/ntcharts/canvas"
	"github.com/NimbleMarkets/ntcharts/sparkline"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
)

// sparkline draws a path as rows of columns, from its first value at the left to its last at the right.
func (t *Theme) sparkline(path doc.Path, width, height int) []string {
	rows := make([]string, height)
	span := chart.RangeOf(path.Values...)
	if width < 1 || span.IsEmpty() {
		return rows
	}
	span = span.With(span.Min + path.LeastSpan).Drawable()
	// The lowest value still shows, and the highest leaves a gap below the row above.
	const eighth = 0.125
	spark := sparkline.New(width, height, sparkline.WithMaxValue(float64(height)), sparkline.WithNoAutoMaxValue())
	for col, n := 0, len(path.Values); col < width; col++ {
		// A column that stands for many values shows the farthest from the start, so that no jump is lost.
		v := path.Values[min(n-1, ((col+1)*n-1)/width)]
		for _, other := range path.Values[col*n/width : (col+1)*n/width] {
			if col < width-1 && math.Abs(other-path.Values[0]) > math.Abs(v-path.Values[0]) {
				v = other
			}
		}
		if math.IsNaN(v) {
			spark.Push(0)
		} else {
			spark.Push(eighth + (float64(height)-2*eighth)*(v-span.Min)/span.Length())
		}
	}
	spark.DrawColumnsOnly()
	for y := range rows {
		var row strings.Builder
		for x := range width {
			char := ' '
			if drawn := spark.Canvas.Cell(ntcanvas.Point{X: x, Y: y}).Rune; drawn >= '▁' && drawn <= '█' {
				char = t.Column(eighth * float64(drawn-'▁'+1))
			}
			row.WriteRune(char)
		}
		rows[y] = row.String()
	}
	return rows
}

func (t *Theme) trace(s doc.Trace, width int) []line {
	lines := t.row(doc.Pair(s.Label, s.Ends), width)
	for _, row := range t.sparkline(s.Path, width, s.Rows) {
		lines = append(lines, line{spans: []doc.Span{{row, doc.FitInk}}})
	}
	return lines
}

// headline is a figure beside its trace, over what it is compared with or else what it means.
func (t *Theme) headline(h doc.Headline, width int) []line {
	column := max(15, width/2)
	pair := func(label, figure doc.Span) (spans []doc.Span, left int) {
		spans = []doc.Span{label, {spaces(max(1, column-t.width(label.Text+figure.Text))), doc.Plain}, figure}
		return spans, width - t.SpansWidth(spans)
	}
	if h.Short != "" && t.width(h.Label+h.Figure) >= width-4 {
		h.Label = h.Short
	}
	upper, left := pair(doc.Span{h.Label, doc.Strong}, doc.Span{h.Figure, doc.Strong})
	if h.Lesser {
		other := doc.Span{" " + h.Other.Labelled(), h.OtherInk}
		if upper[0].Ink, upper[2].Ink = doc.Muted, doc.Plain; t.width(other.Text) <= left {
			upper = append(upper, other)
		}
		return []line{{spans: upper}}
	}
	trace := doc.Span{" " + t.sparkline(h.Path, left-1, 1)[0], doc.FitInk}
	if len(h.Values) == 1 { // nothing has happened yet
		trace.Ink = doc.Muted
	}
	upper = append(upper, trace)
	if h.Other.Label == "" {
		return []line{{spans: upper}, {spans: []doc.Span{{t.cut(" "+h.Meaning, width), doc.Muted}}}}
	}
	lower, left := pair(doc.Span{" " + h.Other.Label, h.OtherInk}, doc.Span{h.Other.Figure, h.OtherInk})
	if left > t.width(h.Change) {
		lower = append(lower, doc.Span{" " + h.Change, doc.FitInk})
	}
	return []line{{spans: upper}, {spans: lower}}
}
