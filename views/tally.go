package views

import (
	"fmt"

	"fulcrum/internal/doc"
)

func (t *Theme) tally(b doc.Tally, width int) (lines []line) {
	most, labelWidth, longest := 1, 0, 8
	for _, count := range b.Counts {
		most, labelWidth = max(most, count.N), max(labelWidth, min(t.width(count.Label), width/2))
	}
	if !b.Compact {
		longest = max(1, min(60, width-labelWidth-6))
	}
	var flow doc.Flow
	for _, count := range b.Counts {
		label := t.cut(count.Label, labelWidth)
		if b.Compact {
			label += ":"
		} else {
			label += spaces(labelWidth - t.width(label))
		}
		// One vote among many still shows.
		bar := t.bar(max(float64(count.N*longest)/float64(most), min(float64(count.N), 0.5)), longest, doc.Muted)[0]
		spans := []doc.Span{{label + " ", doc.Plain}, bar, {fmt.Sprintf(" %d ", count.N), doc.Strong}}
		flow, lines = append(flow, spans), append(lines, line{spans: spans})
	}
	if b.Compact {
		return t.lines(flow, width)
	}
	return lines
}
