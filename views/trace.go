package views

import (
	"slices"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// TraceItems is r, the slope and R² over the edits so far.
func TraceItems(s *explain.Study, trace []dataset.Headline, rows int) []Item {
	r, slope, r2 := spark{label: "r", form: format.Unit}, spark{label: "slope", form: format.Fixed}, spark{label: "R²", form: format.Unit}
	for _, h := range trace {
		r.values, slope.values, r2.values = append(r.values, h.R), append(slope.values, s.Rate(h.Slope)), append(r2.values, h.RSquared)
	}
	r.rows, slope.rows, r2.rows = rows, rows, rows
	switch {
	case !s.Fit.Model.HasSlope():
		return []Item{Heading("Trace"), r2}
	case !s.Fit.Model.HasIntercept():
		return []Item{Heading("Trace"), slope, r2}
	}
	return []Item{Heading("Trace"), r, slope, r2}
}

// spark is a figure's recent values as columns, from its lowest to its highest.
type spark struct {
	label  string
	form   func(float64) string
	values []stats.Value
	rows   int
}

func (s spark) lines(t *Theme, width int) []line {
	const labelWidth, rangeWidth = 6, 12
	length, span := max(1, width-labelWidth), chart.NoRange()
	if s.rows == 1 {
		length = max(1, length-rangeWidth)
	}
	// Where there are more values than columns, take them evenly, from the first to the last.
	values := make([]stats.Value, min(length, len(s.values)))
	for i := range values {
		values[i] = s.values[i*(len(s.values)-1)/max(1, len(values)-1)]
		span = span.With(values[i].V)
	}
	// The lowest value still shows, and the highest leaves a gap below the row above.
	floor, room := 0.125, span.Drawable()
	var lines []line
	for level := s.rows - 1; level >= 0; level-- {
		var row strings.Builder
		for _, v := range values {
			char := ' '
			if height := floor + (float64(s.rows)-2*floor)*(v.V-room.Min)/room.Length() - float64(level); height > 0 {
				char = t.column(min(height, 1))
			}
			row.WriteString(strings.Repeat(string(char), min(3, length/len(values))))
		}
		lines = append(lines, line{spans: []Span{{spaces(labelWidth), Plain}, {row.String(), fitInk}}})
	}
	if s.rows == 1 {
		lines[0].spans[0] = Span{s.label + spaces(labelWidth-t.width(s.label)), Muted}
		if len(values) > 1 {
			short := func(v float64) string { return format.Digits(v, 2) }
			ends := format.Value(values[0], short) + "→" + format.Value(values[len(values)-1], short)
			lines[0].spans = append(lines[0].spans, Span{" " + ends, Plain})
		}
		return lines
	}
	reach := format.None
	if len(values) > 0 {
		reach = format.Value(values[0], s.form) + " → " + format.Value(values[len(values)-1], s.form)
	}
	return slices.Concat(Pair(s.label, reach).lines(t, width), lines)
}
