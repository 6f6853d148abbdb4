package views

import (
	"slices"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
)

func (t *Theme) trace(s doc.Trace, width int) []line {
	const labelWidth, rangeWidth = 6, 12
	length, span := max(1, width-labelWidth), chart.NoRange()
	if s.Rows == 1 {
		length = max(1, length-rangeWidth)
	}
	// Where there are more values than columns, take them evenly, from the first to the last.
	values := make([]float64, min(length, len(s.Values)))
	for i := range values {
		values[i] = s.Values[i*(len(s.Values)-1)/max(1, len(values)-1)]
		span = span.With(values[i])
	}
	// The lowest value still shows, and the highest leaves a gap below the row above.
	floor, room := 0.125, span.Drawable()
	var lines []line
	for level := s.Rows - 1; level >= 0; level-- {
		var row strings.Builder
		for _, v := range values {
			char := ' '
			if height := floor + (float64(s.Rows)-2*floor)*(v-room.Min)/room.Length() - float64(level); height > 0 {
				char = t.Column(min(height, 1))
			}
			row.WriteString(strings.Repeat(string(char), min(3, length/len(values))))
		}
		lines = append(lines, line{spans: []doc.Span{{spaces(labelWidth), doc.Plain}, {row.String(), doc.FitInk}}})
	}
	if s.Rows == 1 {
		lines[0].spans[0] = doc.Span{s.Label + spaces(labelWidth-t.width(s.Label)), doc.Muted}
		lines[0].spans = append(lines[0].spans, doc.Span{s.Ends, doc.Plain})
		return lines
	}
	return slices.Concat(t.row(doc.Pair(s.Label, s.Ends), width), lines)
}
